//! Depth fog: what is farther away fades into the backdrop.

use glam::DVec3;

use crate::raster::buffers::sample::{EMPTY, KIND};
use crate::raster::buffers::{Band, DepthMap};
use crate::raster::frame::Frame;
use crate::simd::dispatch;
use crate::simd::lanes::{LANES, Vec3x16};
use crate::simd::vector::{F32x16, U32x16};

/// The fog thickens between these depths, in radii behind the centre. Little shows of a scene's very front or back.
const START: f64 = -0.75;
const END: f64 = 0.55;

/// The ball in the world through which the fog thickens.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FogBall {
    pub center: DVec3,
    pub radius: f64,
}

/// Mixes the backdrop into all surfaces, points and lines that have been drawn, by up to the plan's share.
pub(crate) fn draw(frame: &Frame, depth: DepthMap, band: &mut Band, ball: FogBall) {
    let view = frame.view;
    let strength = frame.plan.fog;
    let middle = view.distance_ahead(ball.center);
    // From inside the scene, the fog starts at the eye.
    let start = (middle + START * ball.radius).max(view.lens.near());
    let length = (END - START) * ball.radius;
    let per_z = (-view.lens.distance / length) as f32;
    let at_eye = (-start / length) as f32;
    let has_lines = !frame.queues.lines.is_empty() || frame.plan.edge_style().is_some();
    dispatch!(frame.simd_level, simd => {
        let backdrop = Vec3x16::splat(simd, frame.plan.backdrop.levels());
        for y in band.rows() {
            for at in band.drawn_runs(y, LANES) {
                let index = band.index(at);
                let samples = U32x16::from_slice(simd, &band.samples[index..][..LANES]);
                let mut nearness = depth.lanes(simd, at);
                if has_lines {
                    nearness = nearness.max(F32x16::from_slice(simd, &band.line_depth[index..][..LANES]));
                }
                let is_drawn = samples.simd_ne(EMPTY) & nearness.simd_gt(0.0);
                if is_drawn.any_true() {
                    let share = (view.camera_z(nearness) * per_z + at_eye).max(0.0).min(1.0) * strength;
                    let fogged = Vec3x16::unpack(samples).lerp(backdrop, share).pack() | samples & KIND;
                    is_drawn.select(fogged, samples).store_slice(&mut band.samples[index..][..LANES]);
                }
            }
        }
    });
}
