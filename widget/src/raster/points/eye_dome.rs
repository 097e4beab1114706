//! Darkens each point by how far back it is, and by the nearer points around it, so that a cloud
//! reads as a shape without normals (eye-dome lighting, Boucheny 2009).

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, u32x16};
use glam::IVec2;

use crate::lanes::{LANES, Vec3x16};
use crate::raster::frame::Frame;
use crate::raster::target::Target;
use crate::raster::target::buffers::{Band, DepthMap};
use crate::raster::target::sample::{KIND, SOLID, STROKE};

/// The brightness of a point at the target's depth, and what it gains a scene's radius nearer.
const MIDDLE_BRIGHTNESS: f32 = 0.84;
const DEPTH_CUE: f32 = 0.3;
/// Neighbours are this many dots away, past the point's own size.
const NEIGHBOUR_DOTS: i32 = 2;
/// The weights put the light at the upper left, as for surfaces.
const NEIGHBOURS: [(IVec2, f32); 4] = [(IVec2::NEG_X, 0.13), (IVec2::NEG_Y, 0.19), (IVec2::X, 0.02), (IVec2::Y, 0.02)];
/// A steeper slope to a neighbour is a silhouette, which must neither glare nor go black.
const STEEPEST_FALL: f32 = -0.55;
const STEEPEST_RISE: f32 = 1.7;

/// No neighbour is farther aside than this.
pub(crate) fn margin(target: &Target) -> usize {
    (NEIGHBOUR_DOTS * target.point_dots.size.x) as usize
}

pub(crate) fn light(frame: &Frame, depth: DepthMap, band: &mut Band) {
    if frame.visits.clouds.is_empty() && frame.visits.cloud_rims.is_empty() && !frame.plan.shows_vertices() {
        return;
    }
    dispatch!(frame.simd_level, simd => {
        for y in band.rows() {
            for at in band.drawn_runs(y, LANES) {
                let index = band.index(at);
                light_run(simd, frame, depth, at, &mut band.samples[index..index + LANES]);
            }
        }
    });
}

#[inline(always)]
fn light_run<S: Simd>(simd: S, frame: &Frame, depth: DepthMap, at: IVec2, samples: &mut [u32]) {
    let colors = u32x16::from_slice(simd, samples);
    let are_points = colors.simd_ge(STROKE);
    if !are_points.any_true() {
        return;
    }
    let (center, step) =
        (f32x16::load_array(simd, *depth.run(depth.index(at))), frame.target.point_dots.size * NEIGHBOUR_DOTS);
    let (to_slope, mut shade) = (center.recip() * (frame.view.slope_scale() / step.y as f32), f32x16::splat(simd, 0.0));
    for (direction, weight) in NEIGHBOURS {
        let other = f32x16::load_array(simd, *depth.run(depth.index(at + direction * step)));
        shade += ((other - center) * to_slope).max(STEEPEST_FALL).min(STEEPEST_RISE) * weight;
    }
    let relief = ((center - 1.0) * frame.view.relief_scale()).max(-1.0).min(1.0);
    let alone = relief * DEPTH_CUE + MIDDLE_BRIGHTNESS;
    let brightness = colors.simd_ge(SOLID).select(alone - alone * shade, alone);
    are_points.select((Vec3x16::unpack(colors) * brightness).pack() | colors & KIND, colors).store_slice(samples);
}
