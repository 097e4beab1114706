//! Finds the runs of samples that lie on one smooth surface, from their depth alone.
//!
//! Where a scene has one satin material, no facets need be compared in such a run. Without a texture it also changes too
//! slowly for a cell to show more than its quadrants, or for two pixels to differ, so 2x4 samples are shaded as one.

use fearless_simd::Simd;
use glam::IVec2;

use super::light::reflectance::is_satin;
use crate::raster::buffers::sample::are_facets;
use crate::raster::buffers::{Band, DepthMap};
use crate::raster::frame::Frame;
use crate::simd::lanes::LANES;
use crate::simd::vector::{F32x16, Mask32x16, U32x16};
use crate::simd::vectorized;

/// The rows of samples in a smooth run. It is two vectors wide.
pub(super) const ROWS: i32 = 4;
/// Steeper slopes count as this one, so that a cliff does not pass for a surface that turns away.
const STEEPEST_SLOPE: f32 = 3.0;

pub(super) struct Smoothness {
    /// Along x and y: times a relative change in nearness, each gives the true slope.
    slope_scales: [f32; 2],
    /// The tangent of the most that the surface may turn at a sample.
    most_turn: f32,
    /// The rows of samples that are shaded as one.
    pub rows_at_a_time: i32,
}

impl Smoothness {
    /// `None` if more than the shape could make an edge in this frame, or if each cell counts.
    pub fn new(&Frame { draws, view, target, plan, .. }: &Frame) -> Option<Self> {
        let is_plain = matches!(&draws.materials[..], [only] if !only.vertex_colors && is_satin(only));
        (is_plain && !target.is_small_pane()).then(|| Self {
            slope_scales: [view.slope_scale() * view.columns_per_row(), view.slope_scale()],
            most_turn: plan.normal_tolerance,
            rows_at_a_time: if draws.materials[0].is_painted() { 2 } else { ROWS },
        })
    }

    /// Whether facets cover the run from `first` on, with no crease or cliff in it or at its border.
    #[inline(always)]
    pub fn holds<S: Simd>(&self, simd: S, band: &Band, depth: DepthMap, first: IVec2) -> bool {
        vectorized!(simd, {
            for row in 0..ROWS {
                let ids = &band.samples[band.index(first + IVec2::Y * row)..][..2 * LANES];
                let left = U32x16::from_slice(simd, &ids[..LANES]);
                let right = U32x16::from_slice(simd, &ids[LANES..]);
                if !(are_facets(left) & are_facets(right)).all_true() {
                    return false;
                }
            }
            let mut is_smooth = Mask32x16::splat(simd, true);
            for left in [first, first + IVec2::X * LANES as i32] {
                let mut column = [F32x16::splat(simd, 0.0); ROWS as usize + 2];
                for (row, nearness) in column.iter_mut().enumerate() {
                    *nearness = depth.lanes(simd, left + IVec2::Y * (row as i32 - 1));
                }
                let distance = column[1].recip();
                let [across, down] = self.slope_scales;
                is_smooth &= self.turns_little(column, distance * down);
                // A crease that crosses the run meets its top or its bottom row, or a column.
                for row in [0, ROWS - 1] {
                    let at = left + IVec2::Y * row;
                    let here = column[row as usize + 1];
                    let beside = [depth.lanes(simd, at - IVec2::X), here, depth.lanes(simd, at + IVec2::X)];
                    is_smooth &= self.turns_little(beside, distance * across);
                }
            }
            is_smooth.all_true()
        })
    }

    /// Where a line of samples turns little at each of them. The tangent of the angle between the
    /// slopes `a` and `b` is `(a - b) / (1 + a * b)`; the first and last slopes stand for all in the divisor.
    #[inline(always)]
    fn turns_little<S: Simd, const N: usize>(&self, nearness: [F32x16<S>; N], scale: F32x16<S>) -> Mask32x16<S> {
        let first = nearness[1] - nearness[0];
        let mut last = first;
        let mut bend = F32x16::splat(scale.simd, 0.0);
        for pair in nearness[1..].windows(2) {
            let step = pair[1] - pair[0];
            bend = bend.max((step - last).abs());
            last = step;
        }
        let steepness = (first * scale * (last * scale)).min(STEEPEST_SLOPE * STEEPEST_SLOPE);
        (bend * scale).simd_lt(steepness.mul_add(self.most_turn, self.most_turn))
    }
}
