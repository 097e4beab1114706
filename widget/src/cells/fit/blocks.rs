//! Chooses the block glyph and the colours with the least squared error, for sixteen cells at once.

use fearless_simd::Simd;

use super::shapes::Shape;
use super::sums::{COLUMNS, CellSums, QUADRANTS, ROWS};
use crate::cells::fitted::FittedCell;
use crate::cells::glyph::Glyph;
use crate::color::Rgb;
use crate::raster::buffers::sample::color_of;
use crate::simd::lanes::{LANES, Vec3x16, set_lanes};
use crate::simd::vector::{F32x16, I32x16, Mask32x16};
use crate::simd::vectorized;

/// A split must remove this much squared error from each sample, or the cell stays one colour.
/// Less cannot be seen, costs bytes, and flickers between near ties.
const LEAST_GAIN: f32 = 2.0;
/// A later shape must beat an earlier one by more than rounding: as a factor on the gain, and as a
/// share of the cell.
const GAIN_TIE: f32 = 1.0001;
const AREA_TIE: f32 = 1e-3;
/// Leaving out a covered sample costs this much more than covering an empty one, so that
/// thin parts stay.
const LOSS_WEIGHT: f32 = 1.3;
/// A cell that is covered by this share always shows something.
const LEAST_SHOWN: f32 = 0.17;

/// A cell is veiled if its covered share is within these, and that of no row, column or quadrant
/// differs from it by more than this.
const VEIL_SHARES: [f32; 2] = [0.11, 0.86];
const MOST_UNEVEN_VEIL: f32 = 0.27;

/// Fits the cells of `lanes` with two colours. Their empty samples count as `filler`.
#[inline(always)]
pub(crate) fn two_colors<S: Simd>(
    shapes: &[Shape],
    sums: &CellSums<S>,
    filler: Vec3x16<S>,
    lanes: Mask32x16<S>,
    cells: &mut [FittedCell; LANES],
) {
    vectorized!(sums.total.covered.simd, {
        let simd = filler.x.simd;
        let count = sums.count;
        let total = sums.total.levels.plus(filler, -sums.total.covered + count);
        let mut best_gain = F32x16::splat(simd, LEAST_GAIN * count * count);
        let mut best_shape = I32x16::splat(simd, -1);
        let mut best_inside = total;
        let mut best_area = F32x16::splat(simd, 1.0);
        let has_gaps = (lanes & sums.total.covered.simd_lt(count)).any_true();
        for (number, shape) in (0..).zip(shapes) {
            let mut inside = shape.levels(sums);
            if has_gaps {
                inside = inside.plus(filler, -shape.covered(sums) + shape.area * count);
            }
            // `docs/math.md` derives the gain.
            let excess = inside.plus(total, F32x16::splat(simd, -shape.area));
            let gain = excess.dot(excess) * shape.gain_scale;
            let better = gain.simd_gt(best_gain * GAIN_TIE);
            best_gain = better.select(gain, best_gain);
            best_shape = better.select(I32x16::splat(simd, number), best_shape);
            best_inside = inside.select(better, best_inside);
            best_area = better.select(F32x16::splat(simd, shape.area), best_area);
        }
        let inside = (best_inside * (best_area * count).recip()).pack();
        let outside = ((total - best_inside) * (-best_area).mul_add(count, count).recip()).pack();
        let is_split = best_shape.simd_ge(0);
        for lane in set_lanes(lanes & !is_split) {
            cells[lane] = FittedCell::Flat(color_of(inside[lane]));
        }
        for lane in set_lanes(lanes & is_split) {
            let glyph = shapes[best_shape[lane] as usize].glyph;
            cells[lane] = FittedCell::Split { glyph, inside: color_of(inside[lane]), outside: color_of(outside[lane]) };
        }
    })
}

/// Finds the cells that are evenly but only partly covered, as by a fine fence, and gives them a
/// shade glyph. No block could show them. Returns their lanes. It needs the sums of rows and `columns`.
#[inline(always)]
pub(crate) fn veils<S: Simd>(
    sums: &CellSums<S>,
    columns: i32,
    lanes: Mask32x16<S>,
    cells: &mut [FittedCell; LANES],
) -> Mask32x16<S> {
    vectorized!(sums.total.covered.simd, {
        let share = sums.total.covered * sums.count.recip();
        let columns = columns as usize;
        let mut veiled = lanes & share.simd_gt(VEIL_SHARES[0]) & share.simd_lt(VEIL_SHARES[1]);
        for (first, count) in [(QUADRANTS, 4), (ROWS, 8), (COLUMNS, columns)] {
            for quarter in sums.parts[first..first + count].chunks(count / 4) {
                let mut own = F32x16::splat(share.simd, 0.0);
                for part in quarter {
                    own = part.covered.mul_add(4.0 / sums.count, own);
                }
                veiled &= (own - share).abs().simd_le(MOST_UNEVEN_VEIL);
            }
            if !veiled.any_true() {
                return veiled;
            }
        }
        let colors = sums.total.mean().pack();
        for lane in set_lanes(veiled) {
            let quarters = (4.0 * share[lane]).round().clamp(1.0, 3.0);
            let glyph = Glyph::shade(quarters as u8);
            let strength = (255.0 * 4.0 * share[lane] / quarters) as u8;
            cells[lane] = FittedCell::Over { glyph, color: color_of(colors[lane]), inverted: false, strength };
        }
        veiled
    })
}

/// The best shape so far for each silhouette.
struct Candidate<S: Simd> {
    error: F32x16<S>,
    /// Twice the shape's number, plus 1 for its complement; or `WHOLE`, or `NOTHING`.
    choice: I32x16<S>,
}

const WHOLE: i32 = -1;
const NOTHING: i32 = -2;

impl<S: Simd> Candidate<S> {
    /// `hits` are the covered samples that the shape holds.
    #[inline(always)]
    fn consider(&mut self, sums: &CellSums<S>, choice: i32, area: f32, hits: F32x16<S>) {
        let error = mismatch(sums, area, hits);
        let better = error.simd_lt(self.error - AREA_TIE);
        self.error = better.select(error, self.error);
        self.choice = better.select(I32x16::splat(hits.simd, choice), self.choice);
    }
}

/// The cost of a shape that holds `hits` of the covered samples, as a share of the cell.
#[inline(always)]
fn mismatch<S: Simd>(sums: &CellSums<S>, area: f32, hits: F32x16<S>) -> F32x16<S> {
    ((sums.total.covered - hits) * LOSS_WEIGHT - hits) * sums.count.recip() + area
}

/// For cells that are partly over the unknown background: the glyph nearest to the covered part,
/// in the colour of that part alone. Returns the lanes for which that would be the whole cell.
///
/// Shapes without a glyph of their own, such as the top three eighths, are the inverse of one
/// that has. They are used if `may_invert`.
#[inline(always)]
pub(crate) fn silhouettes<S: Simd>(
    shapes: &[Shape],
    sums: &CellSums<S>,
    may_invert: bool,
    lanes: Mask32x16<S>,
    cells: &mut [FittedCell; LANES],
) -> Mask32x16<S> {
    vectorized!(sums.total.covered.simd, {
        let simd = sums.total.covered.simd;
        let covered = sums.total.covered;
        let is_faint = covered.simd_lt(LEAST_SHOWN * sums.count);
        let mut best = Candidate {
            error: is_faint.select(mismatch(sums, 0.0, F32x16::splat(simd, 0.0)), mismatch(sums, 1.0, covered)),
            choice: is_faint.select(I32x16::splat(simd, NOTHING), I32x16::splat(simd, WHOLE)),
        };
        for (number, shape) in (0..).zip(shapes) {
            let hits = shape.covered(sums);
            best.consider(sums, 2 * number, shape.area, hits);
            if shape.complement.is_some() || may_invert {
                best.consider(sums, 2 * number + 1, 1.0 - shape.area, covered - hits);
            }
        }
        for lane in set_lanes(lanes & best.choice.simd_ge(0)) {
            let choice = best.choice[lane] as usize;
            cells[lane] = silhouette(&shapes[choice / 2], choice % 2 == 1, sums, lane);
        }
        lanes & best.choice.simd_eq(WHOLE)
    })
}

/// A shape or its complement, in the colour of the samples that it holds in one cell.
fn silhouette<S: Simd>(shape: &Shape, is_complement: bool, sums: &CellSums<S>, lane: usize) -> FittedCell {
    let mut sum = shape.sum_in_lane(sums, lane);
    let mut area = shape.area;
    if is_complement {
        sum = sums.total.in_lane(lane) - sum;
        area = 1.0 - area;
    }
    FittedCell::Over {
        glyph: shape.complement.filter(|_| is_complement).unwrap_or(shape.glyph),
        color: Rgb::from_levels(sum.truncate() / sum.w.max(f32::MIN_POSITIVE)),
        inverted: is_complement && shape.complement.is_none(),
        strength: (255.0 * sum.w / (sums.count * area) + 0.5) as u8,
    }
}
