//! Chooses the block glyph and the colours with the least squared error for a cell.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use glam::Vec4;

use super::glyph::Glyph;
use super::mark::Mark;
use super::patch::{Sums, mean_color};
use super::shapes::Shapes;
use crate::color::Rgb;

/// A split must remove this much squared error from each sample, or the cell stays one colour.
/// Less cannot be seen, costs bytes, and flickers between near ties.
const LEAST_GAIN: f32 = 2.0;
/// Leaving out a covered sample costs this much more than covering an empty one, so that
/// thin parts stay.
const LOSS_WEIGHT: f32 = 1.3;
/// A cell that is covered by this share always shows something.
const LEAST_SHOWN: f32 = 0.17;

/// For a cell that is covered all over.
#[inline(always)]
pub(crate) fn two_colors<S: Simd>(simd: S, shapes: &Shapes, sums: &Sums) -> Mark {
    let (mut best_gain, mut best_shape) = (f32x8::splat(simd, 0.0), i32x8::splat(simd, 0));
    for batch in &shapes.batches {
        let [mut red, mut green, mut blue] = [f32x8::splat(simd, 0.0); 3];
        for (part, weights) in sums.parts[batch.parts.clone()].iter().zip(&batch.weights) {
            let weights = f32x8::load_array(simd, *weights);
            red = weights.mul_add(part.x, red);
            green = weights.mul_add(part.y, green);
            blue = weights.mul_add(part.z, blue);
        }
        let gain = red.mul_add(red, green.mul_add(green, blue * blue));
        let better = gain.simd_gt(best_gain * 1.0001);
        best_gain = better.select(gain, best_gain);
        best_shape = better.select(i32x8::splat(simd, batch.first_shape as i32), best_shape);
    }
    let gain = best_gain.reduce_max();
    if gain <= LEAST_GAIN * sums.count * sums.count {
        return Mark::Flat(Rgb::from_levels(sums.total.truncate() / sums.count));
    }
    let lane = best_gain.simd_eq(gain).to_bitmask().trailing_zeros() as usize;
    let shape = &shapes.list[best_shape[lane] as usize + lane];
    let inside = shape.sum(sums);
    let mean = |sum: Vec4, area: f32| Rgb::from_levels(sum.truncate() / (area * sums.count));
    Mark::Split {
        glyph: shape.glyph,
        inside: mean(inside, shape.area),
        outside: mean(sums.total - inside, 1.0 - shape.area),
    }
}

/// For a cell that is partly over the unknown background: the glyph nearest to the covered
/// part, in the colour of that part alone. `None` if that glyph is the whole cell.
///
/// Shapes without a glyph of their own, such as the top three eighths, are the inverse of one
/// that has. They are used if `may_invert`.
pub(crate) fn silhouette(shapes: &Shapes, sums: &Sums, may_invert: bool) -> Option<Mark> {
    let scale = 1.0 / (255.0 * sums.count);
    let covered = sums.total.w * scale;
    let error = |area: f32, hit: f32| area - hit + LOSS_WEIGHT * (covered - hit);
    let (mut least, mut best) = (error(1.0, covered), None);
    if covered < LEAST_SHOWN {
        (least, best) = (error(0.0, 0.0), Some(Mark::Blank));
    }
    for shape in &shapes.list {
        let inside = shape.sum(sums);
        let mut consider = |glyph: Glyph, inverted: bool, area: f32, sum: Vec4| {
            let error = error(area, sum.w * scale);
            if error < least - 1e-3 {
                let strength = (sum.w * scale / area * 255.0 + 1.5) as u8;
                (least, best) =
                    (error, Some(Mark::Over { glyph, color: Rgb::from_levels(mean_color(sum)), inverted, strength }));
            }
        };
        consider(shape.glyph, false, shape.area, inside);
        if shape.complement.is_some() || may_invert {
            consider(
                shape.complement.unwrap_or(shape.glyph),
                shape.complement.is_none(),
                1.0 - shape.area,
                sums.total - inside,
            );
        }
    }
    best
}
