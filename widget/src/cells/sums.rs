//! The samples of sixteen cells, a cell to a lane, summed over the parts that glyphs are made of.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::{Vec3, Vec4};

use crate::lanes::Vec3x16;
use crate::raster::target::sample::PackedSum;

/// Where each way to divide a cell starts, in [`CellSums::parts`].
pub(crate) const ROWS: usize = 0;
pub(crate) const COLUMNS: usize = 8;
/// These are two columns of two, three and four rows.
pub(crate) const QUADRANTS: usize = 16;
pub(crate) const SEXTANTS: usize = 20;
pub(crate) const OCTANTS: usize = 26;
const PARTS: usize = 34;

/// The levels of some samples, and how many of them are covered.
#[derive(Clone, Copy)]
pub(crate) struct Sum<S: Simd> {
    pub levels: Vec3x16<S>,
    pub covered: f32x16<S>,
}

impl<S: Simd> Sum<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self { levels: Vec3x16::splat(simd, Vec3::ZERO), covered: f32x16::splat(simd, 0.0) }
    }

    #[inline(always)]
    fn of(sums: &[PackedSum<S>]) -> Self {
        let mut all = sums[0];
        for &sum in &sums[1..] {
            all = all.plus(sum);
        }
        let (levels, covered) = all.unpacked();
        Self { levels, covered }
    }

    /// `self + other * factor`.
    #[inline(always)]
    pub fn plus(self, other: Self, factor: f32) -> Self {
        let factor = f32x16::splat(self.covered.simd, factor);
        Self { levels: self.levels.plus(other.levels, factor), covered: other.covered.mul_add(factor, self.covered) }
    }

    /// The mean colour of the covered samples.
    #[inline(always)]
    pub fn mean(&self) -> Vec3x16<S> {
        self.levels * self.covered.max(f32::MIN_POSITIVE).recip()
    }

    /// One cell's mean colour, and the covered share of its `count` samples.
    #[inline(always)]
    pub fn lane(&self, lane: usize, count: f32) -> Vec4 {
        (self.levels.lane(lane) / self.covered[lane].max(f32::MIN_POSITIVE)).extend(self.covered[lane] / count)
    }
}

/// The divisions that are summed only for the glyphs that need them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Divisions {
    pub sextants: bool,
    pub octants: bool,
}

pub(crate) struct CellSums<S: Simd> {
    pub parts: [Sum<S>; PARTS],
    pub total: Sum<S>,
    /// How many samples a cell has.
    pub count: f32,
}

impl<S: Simd> CellSums<S> {
    #[inline(always)]
    pub fn new(simd: S, count: usize) -> Self {
        Self { parts: [Sum::zero(simd); PARTS], total: Sum::zero(simd), count: count as f32 }
    }

    /// Eighths are summed only on a grid that has them.
    #[inline(always)]
    pub fn set<const W: usize, const H: usize>(
        &mut self,
        simd: S,
        samples: &[[u32x16<S>; W]; H],
        divisions: Divisions,
    ) {
        // The left and the right half, each in rows of samples or in eighths if those are fewer.
        let (mut halves, mut columns) = ([[PackedSum::zero(simd); 8]; 2], [PackedSum::zero(simd); W]);
        let (bands, per_band) = (H.min(8), H.div_ceil(8));
        for (y, row) in samples.iter().enumerate() {
            for (x, &samples) in row.iter().enumerate() {
                let (sum, half) = (PackedSum::of(samples), &mut halves[2 * x / W][y / per_band]);
                (columns[x], *half) = (columns[x].plus(sum), half.plus(sum));
            }
        }
        self.total = Sum::of(&columns);
        if H >= 8 {
            for (band, (&left, &right)) in halves[0].iter().zip(&halves[1]).enumerate() {
                self.parts[ROWS + band] = Sum::of(&[left, right]);
            }
            for (x, column) in columns.into_iter().enumerate() {
                self.parts[COLUMNS + x] = Sum::of(&[column]);
            }
        }
        for (side, half) in halves.iter().enumerate() {
            self.set_rows(QUADRANTS + side, &half[..bands], 2);
            if divisions.octants && bands >= 4 {
                self.set_rows(OCTANTS + side, &half[..bands], 4);
            }
            if divisions.sextants && bands == 3 {
                self.set_rows(SEXTANTS + side, &half[..bands], 3);
            } else if divisions.sextants {
                // The thirds pass through the third and the sixth eighth.
                let (upper, lower) = (Sum::of(&half[2..3]), Sum::of(&half[5..6]));
                self.parts[SEXTANTS + side] = Sum::of(&half[..2]).plus(upper, 2.0 / 3.0);
                self.parts[SEXTANTS + 2 + side] = Sum::of(&half[3..5]).plus(upper, 1.0 / 3.0).plus(lower, 1.0 / 3.0);
                self.parts[SEXTANTS + 4 + side] = Sum::of(&half[6..]).plus(lower, 2.0 / 3.0);
            }
        }
    }

    /// Divides one half of the cell into `rows` parts.
    #[inline(always)]
    fn set_rows(&mut self, first: usize, half: &[PackedSum<S>], rows: usize) {
        for row in 0..rows {
            let bands: Range<usize> = row * half.len() / rows..(row + 1) * half.len() / rows;
            self.parts[first + 2 * row] = Sum::of(&half[bands]);
        }
    }

    /// One cell's eight dots of braille, each as from [`Sum::lane`]. Octants must have been summed.
    #[inline(always)]
    pub fn dots(&self, lane: usize) -> [Vec4; 8] {
        std::array::from_fn(|dot| self.parts[OCTANTS + dot].lane(lane, self.count / 8.0))
    }
}
