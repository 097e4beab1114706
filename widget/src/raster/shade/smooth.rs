//! Finds the runs of samples that lie on one smooth surface, from their depth alone.
//!
//! Where a scene has one plain, satin material, such a run changes too slowly for a cell to show
//! more than its quadrants. So it is shaded once for each 2x4 samples, and no facet is compared.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::IVec2;

use super::reflectance::is_satin;
use crate::lanes::LANES;
use crate::raster::frame::Frame;
use crate::raster::target::buffers::{Band, DepthMap};
use crate::raster::target::sample::are_facets;

/// The rows of samples in a smooth run. It is two vectors wide.
pub(super) const ROWS: i32 = 4;
/// Steeper slopes count as this one, so that a cliff does not pass for a surface that turns away.
const STEEPEST_SLOPE: f32 = 3.0;

pub(super) struct Smoothness {
    /// Along x and y: times a relative change in nearness, each gives the true slope.
    slope_scales: [f32; 2],
    /// The tangent of the most that the surface may turn at a sample.
    most_turn: f32,
}

impl Smoothness {
    /// `None` if more than the shape could make an edge in this frame, or if each cell counts.
    pub fn new(&Frame { draws, view, target, plan, .. }: &Frame) -> Option<Self> {
        let is_plain = matches!(&draws.materials[..], [only] if !only.is_painted() && is_satin(only));
        (is_plain && !target.is_small_pane()).then(|| Self {
            slope_scales: [view.slope_scale() * view.columns_per_row(), view.slope_scale()],
            most_turn: plan.normal_tolerance,
        })
    }

    /// Whether facets cover the run from `first` on, with no crease or cliff in it or at its border.
    #[inline(always)]
    pub fn holds<S: Simd>(&self, simd: S, band: &Band, depth: DepthMap, first: IVec2) -> bool {
        let mut excess = f32x16::splat(simd, -1.0);
        for left in [first, first + IVec2::X * LANES as i32] {
            let (mut above, mut here) = (depth.lanes(simd, left - IVec2::Y), depth.lanes(simd, left));
            let [across, down] = self.slope_scales;
            let (across, down) = (here.recip() * across, here.recip() * down);
            for row in 0..ROWS {
                let at = left + IVec2::Y * row;
                let ids = u32x16::from_slice(simd, &band.samples[band.index(at)..][..LANES]);
                if !are_facets(ids).all_true() {
                    return false;
                }
                let below = depth.lanes(simd, at + IVec2::Y);
                excess = excess.max(self.excess_turn([above, here, below], down));
                // A crease that crosses the run meets its top or its bottom row, or a column.
                if row == 0 || row == ROWS - 1 {
                    let beside = [depth.lanes(simd, at - IVec2::X), here, depth.lanes(simd, at + IVec2::X)];
                    excess = excess.max(self.excess_turn(beside, across));
                }
                (above, here) = (here, below);
            }
        }
        excess.simd_lt(0.0).all_true()
    }

    /// Positive where three samples in a line turn by too much. The tangent of the angle between
    /// the slopes `a` and `b` is `(a - b) / (1 + a * b)`.
    #[inline(always)]
    fn excess_turn<S: Simd>(&self, [before, here, after]: [f32x16<S>; 3], scale: f32x16<S>) -> f32x16<S> {
        let (a, b) = ((here - before) * scale, (after - here) * scale);
        (a * b).min(STEEPEST_SLOPE * STEEPEST_SLOPE).mul_add(-self.most_turn, (a - b).abs() - self.most_turn)
    }
}
