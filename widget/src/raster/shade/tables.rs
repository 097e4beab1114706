//! Reads the entries of a table into vector lanes, each lane from an entry of its own.

use fearless_simd::Simd;
use glam::Vec4;

use crate::raster::visibility::facets::Plane;
use crate::simd::lanes::{LANES, Vec3x16, in_memory, splat4};
use crate::simd::transpose::transposed;
use crate::simd::vector::{F32x16, U32x16};

/// The entries of a table that the lanes name.
pub(super) enum Entries<'a, T> {
    /// A large triangle, or one material: the common case is the cheap one.
    Same(&'a T),
    Each([&'a T; LANES]),
}

impl<'a, T> Entries<'a, T> {
    #[inline(always)]
    pub fn new<S: Simd>(table: &'a [T], indices: U32x16<S>) -> Self {
        let numbers = indices.to_array();
        let numbers = in_memory(&numbers);
        let is_same = indices.simd_eq(numbers[0]).all_true();
        let first = &table[numbers[0] as usize];
        if is_same {
            return Self::Same(first);
        }
        let mut entries = [first; LANES];
        for lane in 1..LANES {
            entries[lane] = &table[numbers[lane] as usize];
        }
        Self::Each(entries)
    }

    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, field: impl Fn(&T) -> Vec4) -> [F32x16<S>; 4] {
        match self {
            Self::Same(entry) => splat4(simd, field(entry)),
            Self::Each(entries) => transposed(simd, |lane| field(entries[lane])),
        }
    }

    #[inline(always)]
    pub fn read_plane<S: Simd>(&self, simd: S, plane: impl Fn(&T) -> &Plane) -> Planes<S> {
        Planes {
            value: self.read(simd, |entry| plane(entry).value),
            per_x: self.read(simd, |entry| plane(entry).per_x),
            per_y: self.read(simd, |entry| plane(entry).per_y),
        }
    }
}

pub(super) struct Planes<S: Simd> {
    pub value: [F32x16<S>; 4],
    pub per_x: [F32x16<S>; 4],
    pub per_y: [F32x16<S>; 4],
}

impl<S: Simd> Planes<S> {
    #[inline(always)]
    pub fn at(&self, component: usize, [x, y]: [F32x16<S>; 2]) -> F32x16<S> {
        self.per_x[component].mul_add(x, self.per_y[component].mul_add(y, self.value[component]))
    }

    #[inline(always)]
    pub fn xyz_at(&self, offset: [F32x16<S>; 2]) -> Vec3x16<S> {
        Vec3x16 { x: self.at(0, offset), y: self.at(1, offset), z: self.at(2, offset) }
    }
}
