//! Fills a triangle's samples with its depth and a tag, where it is the nearest so far.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8, u32x8};

use super::canvas::{LANES, Strip};
use super::edge::Triangle;
use super::transform::Reach;

pub(crate) const LANE_NUMBERS: [i32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7];

/// A row at a time, for a triangle of any size. Returns whether any sample was written.
#[inline(always)]
pub(crate) fn fill<S: Simd>(simd: S, triangle: &Triangle, strip: &mut Strip, tag: u32) -> bool {
    let plane = triangle.depth_plane();
    let lanes = i32x8::load_array(simd, LANE_NUMBERS);
    let rise = lanes.to_float::<f32x8<S>>() * plane.slope.x as f32;
    let mut written = mask32x8::splat(simd, false);
    for (y, span) in triangle.spans(strip.rows.clone(), strip.width) {
        for x in span.clone().step_by(LANES) {
            let depth = (rise + plane.at(x, y)).max(plane.least).min(plane.most);
            written |= write_nearer(simd, strip, strip.index(x, y), lanes.simd_lt(span.end - x), depth, tag);
        }
    }
    written.any_true()
}

#[inline(always)]
pub(crate) fn write_nearer<S: Simd>(
    simd: S,
    strip: &mut Strip,
    index: usize,
    inside: mask32x8<S>,
    depth: f32x8<S>,
    tag: u32,
) -> mask32x8<S> {
    let (depths, tags) = (&mut strip.depth[index..index + LANES], &mut strip.samples[index..index + LANES]);
    let before = f32x8::from_slice(simd, depths);
    let nearer = inside & depth.simd_gt(before);
    nearer.select(depth, before).store_slice(depths);
    nearer.select(u32x8::splat(simd, tag), u32x8::from_slice(simd, tags)).store_slice(tags);
    nearer
}

/// Whether something nearer already covers every sample that a cluster can reach.
#[inline(always)]
pub(crate) fn is_hidden<S: Simd>(simd: S, reach: &Reach, strip: &Strip) -> bool {
    // Interpolation can round a little past the nearest corner.
    let nearest = reach.nearest * 1.000_01;
    let lanes = i32x8::load_array(simd, LANE_NUMBERS);
    for y in reach.start.y..reach.end.y {
        for x in (reach.start.x..reach.end.x).step_by(LANES) {
            let index = strip.index(x, y);
            let exposed = f32x8::from_slice(simd, &strip.depth[index..index + LANES]).simd_le(nearest);
            if (exposed & lanes.simd_lt(reach.end.x - x)).any_true() {
                return false;
            }
        }
    }
    true
}
