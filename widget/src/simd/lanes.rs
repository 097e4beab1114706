//! Vector arithmetic: sixteen samples, triangles or cells at once, one in each lane.
//!
//! [`crate::simd`] tells how such code gets the processor's wider instructions.

use std::ops::{Add, Mul, Sub};

use fearless_simd::Simd;
use glam::{Mat3A, Vec3, Vec4};

use super::transpose::transposed;
pub(crate) use super::vector::LANES;
use super::vector::{F32x16, I32x16, Mask32x16, U32x16};
use crate::color::{LEVEL_OF_ROOT, LIGHT_OF_LEVEL, TOE_END, TOE_SLOPE};

/// 0, 1, 2 and so on.
#[inline(always)]
pub(crate) fn lane_numbers<S: Simd>(simd: S) -> I32x16<S> {
    I32x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// The numbers of the lanes that are set, from the lowest.
#[inline(always)]
pub(crate) fn set_lanes<S: Simd>(mask: Mask32x16<S>) -> impl Iterator<Item = usize> {
    set_bits(mask.to_bitmask()).map(|lane| lane % LANES)
}

#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The entry of `table` for each lane. It must have some; an index past the end takes the last entry.
#[inline(always)]
pub(crate) fn gathered<S: Simd, T: Copy + Default>(table: &[T], indices: U32x16<S>) -> [T; LANES] {
    let mut entries = [T::default(); LANES];
    let last = u32::try_from(table.len() - 1).unwrap_or(u32::MAX);
    let indices = indices.min(last).to_array();
    let indices = in_memory(&indices);
    for lane in 0..LANES {
        entries[lane] = table[indices[lane] as usize];
    }
    entries
}

/// The same, as a vector.
#[inline(always)]
pub(crate) fn gather<S: Simd>(table: &[u32], indices: U32x16<S>) -> U32x16<S> {
    U32x16::load_array(indices.simd, gathered(table, indices))
}

/// For each lane, the entries of `table` at `upper` and after it, then those at `lower` and after it. It must have two,
/// and an index past the end takes the last two.
#[inline(always)]
pub(crate) fn gather_squares<S: Simd, T: Copy>(
    table: &[T],
    [upper, lower]: [I32x16<S>; 2],
    to_float: impl Fn(T) -> f32,
) -> [F32x16<S>; 4] {
    let last = u32::try_from(table.len() - 2).unwrap_or(u32::MAX);
    let firsts = [upper.bitcast::<U32x16<S>>().min(last).to_array(), lower.bitcast::<U32x16<S>>().min(last).to_array()];
    let [uppers, lowers] = std::hint::black_box(&firsts);
    transposed(
        upper.simd,
        #[inline(always)]
        |lane| {
            let upper = &table[uppers[lane] as usize..uppers[lane] as usize + 2];
            let lower = &table[lowers[lane] as usize..lowers[lane] as usize + 2];
            Vec4::new(to_float(upper[0]), to_float(upper[1]), to_float(lower[0]), to_float(lower[1]))
        },
    )
}

/// Lanes are quicker to load one by one than to extract from a register, which the compiler prefers.
#[inline(always)]
pub(crate) fn in_memory<T>(lanes: &[T; LANES]) -> &[T; LANES] {
    std::hint::black_box(lanes)
}

#[inline(always)]
pub(crate) fn splat4<S: Simd>(simd: S, value: Vec4) -> [F32x16<S>; 4] {
    let [x, y, z, w] = value.to_array();
    [F32x16::splat(simd, x), F32x16::splat(simd, y), F32x16::splat(simd, z), F32x16::splat(simd, w)]
}

/// Reads sixteen groups of `W` neighbouring values, a group to a lane. Entry `n` of the result
/// holds the `n`th value of each group.
#[inline(always)]
pub(crate) fn columns<S: Simd, const W: usize>(simd: S, values: &[u32]) -> [U32x16<S>; W] {
    let values = &values[..W * LANES];
    let mut vectors = [U32x16::splat(simd, 0); W];
    if !W.is_power_of_two() {
        for (column, vector) in vectors.iter_mut().enumerate() {
            *vector = U32x16::load_array(simd, std::array::from_fn(|lane| values[lane * W + column]));
        }
        return vectors;
    }
    for (number, vector) in vectors.iter_mut().enumerate() {
        *vector = U32x16::from_slice(simd, &values[number * LANES..][..LANES]);
    }
    for _ in 0..W.ilog2() {
        let mixed = vectors;
        for pair in 0..W / 2 {
            (vectors[pair], vectors[W / 2 + pair]) = mixed[2 * pair].deinterleave(mixed[2 * pair + 1]);
        }
    }
    vectors
}

/// For values under 2³¹, which convert faster as signed ones.
#[inline(always)]
pub(crate) fn to_float<S: Simd>(values: U32x16<S>) -> F32x16<S> {
    values.bitcast::<I32x16<S>>().to_float()
}

/// Rounds levels to bytes. The clamp is on integers, where it also holds for what NaN converts to.
#[inline(always)]
pub(crate) fn to_byte<S: Simd>(level: F32x16<S>) -> U32x16<S> {
    (level + 0.5).to_int().max(0).min(255).bitcast()
}

#[inline(always)]
pub(crate) fn saturate<S: Simd>(value: F32x16<S>) -> F32x16<S> {
    value.max(0.0).min(1.0)
}

/// From `from` at a share of 0 to `to` at 1.
#[inline(always)]
pub(crate) fn lerp<S: Simd>(from: F32x16<S>, to: F32x16<S>, share: F32x16<S>) -> F32x16<S> {
    (to - from).mul_add(share, from)
}

/// Sixteen directions, positions or colours.
#[derive(Clone, Copy)]
pub(crate) struct Vec3x16<S: Simd> {
    pub x: F32x16<S>,
    pub y: F32x16<S>,
    pub z: F32x16<S>,
}

impl<S: Simd> Vec3x16<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: Vec3) -> Self {
        Self { x: F32x16::splat(simd, value.x), y: F32x16::splat(simd, value.y), z: F32x16::splat(simd, value.z) }
    }

    /// The first three of four components, and the fourth.
    #[inline(always)]
    pub fn split([x, y, z, w]: [F32x16<S>; 4]) -> (Self, F32x16<S>) {
        (Self { x, y, z }, w)
    }

    /// `self` in the lanes of `mask`, and `other` in the rest.
    #[inline(always)]
    pub fn select(self, mask: Mask32x16<S>, other: Self) -> Self {
        Self { x: mask.select(self.x, other.x), y: mask.select(self.y, other.y), z: mask.select(self.z, other.z) }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x[lane], self.y[lane], self.z[lane])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> F32x16<S> {
        self.x.mul_add(other.x, self.y.mul_add(other.y, self.z * other.z))
    }

    #[inline(always)]
    pub fn cross(self, Self { x, y, z }: Self) -> Self {
        Self { x: self.y * z - self.z * y, y: self.z * x - self.x * z, z: self.x * y - self.y * x }
    }

    /// From `self` at a share of 0 to `other` at 1.
    #[inline(always)]
    pub fn lerp(self, other: Self, share: F32x16<S>) -> Self {
        self.plus(other - self, share)
    }

    #[inline(always)]
    pub fn transformed(self, matrix: &Mat3A) -> Self {
        let simd = self.x.simd;
        (Self::splat(simd, matrix.x_axis.into()) * self.x)
            .plus(Self::splat(simd, matrix.y_axis.into()), self.y)
            .plus(Self::splat(simd, matrix.z_axis.into()), self.z)
    }

    #[inline(always)]
    pub fn length_squared(self) -> F32x16<S> {
        self.dot(self)
    }

    /// Zero stays zero.
    #[inline(always)]
    pub fn normalized(self) -> Self {
        self * (self.dot(self) + 1e-30).sqrt().recip()
    }

    /// `self + other * factor`.
    #[inline(always)]
    pub fn plus(self, other: Self, factor: F32x16<S>) -> Self {
        Self {
            x: other.x.mul_add(factor, self.x),
            y: other.y.mul_add(factor, self.y),
            z: other.z.mul_add(factor, self.z),
        }
    }

    /// The three low bytes, as levels from 0 to 255.
    #[inline(always)]
    pub fn unpack(bytes: U32x16<S>) -> Self {
        Self { x: to_float(bytes & 255), y: to_float(bytes >> 8 & 255), z: to_float(bytes >> 16 & 255) }
    }

    /// The inverse of [`Self::unpack`]. The high byte is 0.
    #[inline(always)]
    pub fn pack(self) -> U32x16<S> {
        to_byte(self.x) | to_byte(self.y) << 8 | to_byte(self.z) << 16
    }

    /// Linear light to sRGB levels.
    #[inline(always)]
    pub fn to_levels(self) -> Self {
        Self { x: level_of(self.x), y: level_of(self.y), z: level_of(self.z) }
    }

    /// sRGB levels to linear light.
    #[inline(always)]
    pub fn to_light(self) -> Self {
        Self { x: light_of(self.x), y: light_of(self.y), z: light_of(self.z) }
    }
}

#[inline(always)]
fn level_of<S: Simd>(light: F32x16<S>) -> F32x16<S> {
    light.simd_lt(TOE_END).select(light * TOE_SLOPE, quartic(LEVEL_OF_ROOT, light.min(1.0).sqrt()))
}

#[inline(always)]
fn light_of<S: Simd>(level: F32x16<S>) -> F32x16<S> {
    level.simd_lt(TOE_END * TOE_SLOPE).select(level * TOE_SLOPE.recip(), quartic(LIGHT_OF_LEVEL, level * (1.0 / 255.0)))
}

#[inline(always)]
fn quartic<S: Simd>([c0, c1, c2, c3, c4]: [f32; 5], x: F32x16<S>) -> F32x16<S> {
    x.mul_add(c4, c3).mul_add(x, c2).mul_add(x, c1).mul_add(x, c0)
}

macro_rules! by_component {
    ($trait:ident, $method:ident) => {
        impl<S: Simd> $trait for Vec3x16<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { x: self.x.$method(other.x), y: self.y.$method(other.y), z: self.z.$method(other.z) }
            }
        }
    };
}

by_component!(Add, add);
by_component!(Sub, sub);
by_component!(Mul, mul);

impl<S: Simd> Mul<F32x16<S>> for Vec3x16<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: F32x16<S>) -> Self {
        self * Self { x: factor, y: factor, z: factor }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::simd::dispatch;

    #[test]
    fn every_level_survives_the_trip_through_linear_light() {
        for first in (0..256).step_by(LANES) {
            let greys: [u32; LANES] = std::array::from_fn(|lane| (first + lane as u32) * 0x01_0101);
            let after = dispatch!(Level::new(), simd => {
                Vec3x16::unpack(U32x16::load_array(simd, greys)).to_light().to_levels().pack().to_array()
            });
            assert_eq!(after, greys);
        }
    }

    #[test]
    fn a_limit_takes_the_place_of_nan() {
        for level in [Level::baseline(), Level::new()] {
            let found = dispatch!(level, simd => {
                let nan = F32x16::splat(simd, f32::NAN);
                [nan.max(2.0)[0], nan.min(3.0)[0], saturate(nan)[0]]
            });
            assert_eq!(found, [2.0, 3.0, 0.0]);
        }
    }

    #[test]
    fn each_lane_gets_its_own_group() {
        fn check<const W: usize>() {
            let values: Vec<u32> = (0..(W * LANES) as u32).collect();
            let found = dispatch!(Level::new(), simd => columns::<_, W>(simd, &values).map(|column| column.to_array()));
            assert!(values.iter().all(|&value| found[value as usize % W][value as usize / W] == value), "{W}");
        }
        [check::<1>, check::<2>, check::<3>, check::<4>, check::<8>].iter().for_each(|check| check());
    }
}
