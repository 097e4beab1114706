//! Darkens each point by how far back it is, and by the nearer points around it, so that a cloud
//! reads as a shape without normals (eye-dome lighting, Boucheny 2009).

use fearless_simd::Simd;
use glam::IVec2;

use crate::raster::buffers::sample::{AWAITS_LIGHT, KIND, hold, marked_lit};
use crate::raster::buffers::{Band, DepthMap};
use crate::raster::frame::Frame;
use crate::raster::geometry::point_shape::PointShape;
use crate::raster::geometry::view::View;
use crate::raster::plan::Plan;
use crate::raster::target::{Target, Tile};
use crate::simd::dispatch;
use crate::simd::lanes::{LANES, Vec3x16};
use crate::simd::vector::{F32x16, U32x16};

/// The brightness of a point at the target's depth, and what it gains a scene's radius nearer.
const MIDDLE_BRIGHTNESS: f32 = 0.82;
const DEPTH_CUE: f32 = 0.2;
/// The distances of the rings of neighbours, in halves of a point's size. Pixels take all, since
/// they would show the noise of one.
const RINGS: [i32; 3] = [4, 6, 3];
/// The weights put the light at the upper left, as for surfaces.
const NEIGHBOURS: [(IVec2, f32); 4] = [(IVec2::NEG_X, 0.22), (IVec2::NEG_Y, 0.31), (IVec2::X, 0.02), (IVec2::Y, 0.02)];
/// A steeper slope to a neighbour is a silhouette, which must neither glare nor go black.
const STEEPEST_FALL: f32 = -0.55;
const STEEPEST_RISE: f32 = 1.5;

/// No neighbour is farther aside than this.
pub(crate) fn margin(view: &View, target: &Target, plan: &Plan) -> usize {
    (RINGS.into_iter().fold(0, i32::max) * PointShape::largest(view, target, plan).x / 2) as usize
}

pub(crate) fn light(frame: &Frame, depth: DepthMap, band: &mut Band) {
    let Frame { view, target, plan, queues, .. } = *frame;
    if queues.clouds.is_empty() && queues.cloud_rims.is_empty() && !plan.shows_vertices() {
        return;
    }
    let clouds = frame.instances.iter().filter(|instance| !instance.data().geometry.points.is_empty());
    let sizes = clouds.map(|cloud| PointShape::of_cloud(cloud, view, target, plan, false).size);
    let size = sizes.fold(target.point_dots.size, IVec2::max);
    let rings = &RINGS.map(|halves| size * halves / 2)[..if target.tile == Tile::Pixel { RINGS.len() } else { 1 }];
    dispatch!(frame.simd_level, simd => {
        for y in band.rows() {
            for at in band.drawn_runs(y, LANES) {
                let index = band.index(at);
                light_run(simd, view, depth, rings, at, &mut band.samples[index..index + LANES]);
            }
        }
    });
}

#[inline(always)]
fn light_run<S: Simd>(simd: S, view: &View, depth: DepthMap, rings: &[IVec2], at: IVec2, samples: &mut [u32]) {
    let colors = U32x16::from_slice(simd, samples);
    let are_points = hold(colors, AWAITS_LIGHT);
    if !are_points.any_true() {
        return;
    }
    // What shows through a pinhole in a surface is lit as that surface, or it would be a black speck.
    let mut around = F32x16::splat(simd, f32::MAX);
    for (direction, _) in NEIGHBOURS {
        around = around.min(depth.lanes(simd, at + direction * rings[0]));
    }
    let center = depth.lanes(simd, at).max(around);
    let mut shade = F32x16::splat(simd, 0.0);
    let per_nearness = center.recip() * view.slope_scale();
    for &step in rings {
        for (direction, weight) in NEIGHBOURS {
            let other = depth.lanes(simd, at + direction * step);
            // A gap says nothing of the slope, and would light up every point of a sparse cloud.
            let slope = (other.simd_gt(0.0).select(other, center) - center) * per_nearness * (step.y as f32).recip();
            shade += slope.max(STEEPEST_FALL).min(STEEPEST_RISE) * (weight / rings.len() as f32);
        }
    }
    let relief = ((center - 1.0) * view.relief_scale()).max(-1.0).min(1.0);
    let alone = relief * DEPTH_CUE + MIDDLE_BRIGHTNESS;
    let lit = (Vec3x16::unpack(colors) * (alone - alone * shade).min(1.0)).pack() | marked_lit(colors & KIND);
    are_points.select(lit, colors).store_slice(samples);
}
