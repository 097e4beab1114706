//! The samples of sixteen cells, a cell to a lane, summed over the parts that glyphs are made of.

use fearless_simd::Simd;
use glam::{IVec2, Vec3, Vec4};

use crate::cells::samples::CellSamples;
use crate::raster::buffers::sample::{EMPTY, GRID, PackedSum, hold};
use crate::simd::lanes::{LANES, Vec3x16, columns};
use crate::simd::vector::{F32x16, Mask32x16, U32x16};
use crate::simd::vectorized;

/// Where each way to divide a cell starts, in [`CellSums::parts`].
pub(crate) const ROWS: usize = 0;
pub(crate) const COLUMNS: usize = 8;
/// These are two columns of two, three and four rows.
pub(crate) const QUADRANTS: usize = 16;
pub(crate) const SEXTANTS: usize = 20;
pub(crate) const OCTANTS: usize = 26;
const PARTS: usize = 34;
/// No glyph divides a cell more finely than in eighths.
const MOST_STRIPS: usize = 8;

/// The levels of some samples, and how many of them are covered.
#[derive(Clone, Copy)]
pub(crate) struct Sum<S: Simd> {
    pub levels: Vec3x16<S>,
    pub covered: F32x16<S>,
}

impl<S: Simd> Sum<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self { levels: Vec3x16::splat(simd, Vec3::ZERO), covered: F32x16::splat(simd, 0.0) }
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
        let factor = F32x16::splat(self.covered.simd, factor);
        Self { levels: self.levels.plus(other.levels, factor), covered: other.covered.mul_add(factor, self.covered) }
    }

    /// The mean colour of the covered samples.
    #[inline(always)]
    pub fn mean(&self) -> Vec3x16<S> {
        self.levels * self.covered.max(f32::MIN_POSITIVE).recip()
    }

    /// One cell's levels, and its count.
    #[inline(always)]
    pub fn in_lane(&self, lane: usize) -> Vec4 {
        self.levels.lane(lane).extend(self.covered[lane])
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

/// The bits that any sample has, and those that all have, in each of the sixteen cells from `first` on.
#[inline(always)]
pub(crate) fn any_and_all<S: Simd>(simd: S, first: &CellSamples) -> [U32x16<S>; 2] {
    // Down the rows, while neighbours in a row are still in neighbouring lanes.
    let mut runs = [[U32x16::splat(simd, 0); 2]; MOST_STRIPS];
    let mut count = first.grid.x as usize;
    for (number, run) in runs[..count].iter_mut().enumerate() {
        let mut any = U32x16::splat(simd, 0);
        let mut all = U32x16::splat(simd, !0);
        for y in 0..first.grid.y as usize {
            let samples = U32x16::from_slice(simd, &first.samples[y * first.stride + number * LANES..][..LANES]);
            any |= samples;
            all &= samples;
        }
        *run = [any, all];
    }
    // Then across, by pairs.
    while count > 1 {
        count /= 2;
        for pair in 0..count {
            let (any_even, any_odd) = runs[2 * pair][0].deinterleave(runs[2 * pair + 1][0]);
            let (all_even, all_odd) = runs[2 * pair][1].deinterleave(runs[2 * pair + 1][1]);
            runs[pair] = [any_even | any_odd, all_even & all_odd];
        }
    }
    runs[0]
}

/// The finest sums, from which all parts are made.
struct Strips<S: Simd> {
    /// The left and the right half, each in rows of samples or in eighths if those are fewer.
    halves: [[PackedSum<S>; MOST_STRIPS]; 2],
    columns: [PackedSum<S>; MOST_STRIPS],
}

impl<S: Simd> Strips<S> {
    /// This loop alone is compiled for each width of a cell.
    #[inline(always)]
    fn set<const WIDTH: usize>(&mut self, simd: S, first: &CellSamples, without_grid: Mask32x16<S>) {
        vectorized!(simd, {
            let zero = PackedSum::zero(simd);
            let mut column_sums = [zero; WIDTH];
            let height = first.grid.y as usize;
            let has_grid = without_grid.any_true();
            for y in 0..height {
                let mut row = columns::<S, WIDTH>(simd, &first.samples[y * first.stride..]);
                if has_grid {
                    for samples in &mut row {
                        *samples = (without_grid & hold(*samples, GRID)).select(U32x16::splat(simd, EMPTY), *samples);
                    }
                }
                let band = if height > MOST_STRIPS { y / 2 } else { y };
                let continues_band = height > MOST_STRIPS && y % 2 == 1;
                let mut halves = if continues_band { [self.halves[0][band], self.halves[1][band]] } else { [zero; 2] };
                for (x, &samples) in row.iter().enumerate() {
                    let sum = PackedSum::of(samples);
                    halves[2 * x / WIDTH] = halves[2 * x / WIDTH].plus(sum);
                    column_sums[x] = column_sums[x].plus(sum);
                }
                [self.halves[0][band], self.halves[1][band]] = halves;
            }
            self.columns[..WIDTH].copy_from_slice(&column_sums);
        });
    }
}

pub(crate) struct CellSums<S: Simd> {
    pub parts: [Sum<S>; PARTS],
    pub total: Sum<S>,
    /// How many samples a cell has.
    pub count: f32,
    strips: Strips<S>,
}

impl<S: Simd> CellSums<S> {
    #[inline(always)]
    pub fn new(simd: S, grid: IVec2) -> Self {
        let zeros = [PackedSum::zero(simd); MOST_STRIPS];
        Self {
            parts: [Sum::zero(simd); PARTS],
            total: Sum::zero(simd),
            count: grid.element_product() as f32,
            strips: Strips { halves: [zeros; 2], columns: zeros },
        }
    }

    /// Takes the sixteen cells from `first` on. Those `without_grid` leave out the samples of the ground grid.
    #[inline(always)]
    pub fn set(&mut self, first: &CellSamples, without_grid: Mask32x16<S>, divisions: Divisions) {
        let simd = self.total.covered.simd;
        match first.grid.x {
            1 => self.strips.set::<1>(simd, first, without_grid),
            2 => self.strips.set::<2>(simd, first, without_grid),
            4 => self.strips.set::<4>(simd, first, without_grid),
            _ => self.strips.set::<8>(simd, first, without_grid),
        }
        self.divide(first.grid, divisions);
    }

    /// Eighths are summed only on a grid that has them.
    #[inline(always)]
    fn divide(&mut self, grid: IVec2, divisions: Divisions) {
        let Strips { halves, columns } = &self.strips;
        let columns = &columns[..grid.x as usize];
        let bands = MOST_STRIPS.min(grid.y as usize);
        self.total = Sum::of(columns);
        if bands == MOST_STRIPS {
            let [left, right] = halves;
            for band in 0..MOST_STRIPS {
                self.parts[ROWS + band] = Sum::of(&[left[band], right[band]]);
            }
            for (x, &column) in columns.iter().enumerate() {
                self.parts[COLUMNS + x] = Sum::of(&[column]);
            }
        }
        for (side, half) in halves.iter().enumerate() {
            set_rows(&mut self.parts[QUADRANTS + side..], &half[..bands], 2);
            if divisions.octants && bands >= 4 {
                set_rows(&mut self.parts[OCTANTS + side..], &half[..bands], 4);
            }
            if divisions.sextants && bands == 3 {
                set_rows(&mut self.parts[SEXTANTS + side..], &half[..bands], 3);
            } else if divisions.sextants {
                // The thirds pass through the third and the sixth eighth.
                let upper = Sum::of(&half[2..3]);
                let lower = Sum::of(&half[5..6]);
                self.parts[SEXTANTS + side] = Sum::of(&half[..2]).plus(upper, 2.0 / 3.0);
                self.parts[SEXTANTS + 2 + side] = Sum::of(&half[3..5]).plus(upper, 1.0 / 3.0).plus(lower, 1.0 / 3.0);
                self.parts[SEXTANTS + 4 + side] = Sum::of(&half[6..]).plus(lower, 2.0 / 3.0);
            }
        }
    }

    /// One cell's eight dots of braille, each as from [`Sum::lane`]. Octants must have been summed.
    #[inline(always)]
    pub fn dots(&self, lane: usize) -> [Vec4; 8] {
        std::array::from_fn(|dot| self.parts[OCTANTS + dot].lane(lane, self.count / 8.0))
    }
}

/// Divides one half of the cell into `rows`, which are every other one of the `parts`.
#[inline(always)]
fn set_rows<S: Simd>(parts: &mut [Sum<S>], half: &[PackedSum<S>], rows: usize) {
    for row in 0..rows {
        parts[2 * row] = Sum::of(&half[row * half.len() / rows..(row + 1) * half.len() / rows]);
    }
}
