//! Silhouettes, read from the depth around each sample.
//!
//! On a flat surface the nearness of two opposite neighbours averages to that of the sample. If
//! they are much farther, it is on a silhouette.

use fearless_simd::Simd;
use glam::IVec2;

use crate::raster::buffers::DepthMap;
use crate::raster::frame::Frame;
use crate::simd::lanes::saturate;
use crate::simd::vector::F32x16;

/// A drop behind an edge of this many times the step across it is a silhouette.
pub(crate) const CLIFF: f32 = 5.0;
/// An outline is darkest from this many cliffs on, and begins one cliff before.
const OUTLINE_DROP: f32 = 1.6;
const OUTLINE_LIGHT: f32 = 0.1;

/// The factor that darkens those of sixteen samples in a row that are just inside a silhouette.
#[inline(always)]
pub(super) fn darkening<S: Simd>(frame: &Frame, depth: DepthMap, first: IVec2, center: F32x16<S>) -> F32x16<S> {
    let dot = frame.target.edge_dots.size;
    let view = frame.view;
    let mut slope = F32x16::splat(center.simd, f32::MAX);
    for (step, length) in [(dot * IVec2::X, dot.x as f32 / view.focal.x), (dot * IVec2::Y, dot.y as f32 / view.focal.y)]
    {
        let sum = depth.lanes(center.simd, first + step) + depth.lanes(center.simd, first - step);
        slope = slope.min((sum - center - center) * (view.depth_span / length));
    }
    saturate((slope / center).mul_add(1.0 / CLIFF, OUTLINE_DROP)).mul_add(1.0 - OUTLINE_LIGHT, OUTLINE_LIGHT)
}
