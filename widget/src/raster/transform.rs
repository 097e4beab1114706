//! A cluster's vertices onto the canvas, eight at a time, and the rejection of its triangles
//! that fall between the samples. At terminal size that is most of them.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use glam::{IVec2, Mat4, Vec4, Vec4Swizzles};

use super::clip::GUARD;
use super::edge::{Corner, ONE, SUBPIXEL_BITS};
use crate::model::clusters::{Block, CLUSTER_SIZE, Cluster, LANES};

/// Every one-byte index is in range, so none is checked.
const SLOTS: usize = 256;

/// The vertices of one cluster.
#[derive(Debug, Clone)]
#[repr(align(32))]
pub(crate) struct Projected {
    pub x: [i32; SLOTS],
    pub y: [i32; SLOTS],
    pub depth: [f32; SLOTS],
    inverse_w: [f32; SLOTS],
    /// The next sample at or after the vertex, kept within the strip: x low and y high.
    next_sample: [i32; SLOTS],
}

impl Default for Projected {
    fn default() -> Self {
        Self { x: [0; SLOTS], y: [0; SLOTS], depth: [0.0; SLOTS], inverse_w: [0.0; SLOTS], next_sample: [0; SLOTS] }
    }
}

/// The samples that a cluster can cover, and its greatest nearness.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reach {
    pub start: IVec2,
    pub end: IVec2,
    pub nearest: f32,
}

impl Reach {
    /// A looser reach that needs no vertex. `None` if the ball comes too near. `limits` are as
    /// for [`Projected::fill`].
    #[inline(always)]
    pub fn of_ball(cluster: &Cluster, matrix: &Mat4, near_w: f32, [first, last]: [IVec2; 2]) -> Option<Self> {
        let center = *matrix * cluster.center.extend(1.0);
        let projected = center / center.w;
        // How fast x, y and nearness, each times w, and w itself can change with the position.
        let slope = |axis: Vec4| (axis - projected.with_w(0.0) * axis.w).map(|value| value * value);
        let slack =
            (slope(matrix.x_axis) + slope(matrix.y_axis) + slope(matrix.z_axis)).map(f32::sqrt) * cluster.radius;
        let half = slack / (center.w - slack.w);
        let sample = |at: Vec4| at.xy().as_ivec2().clamp(first, last);
        (center.w - slack.w >= near_w && half.is_finite()).then(|| Self {
            start: sample(projected - half),
            end: sample(projected + half + 1.0),
            nearest: projected.z + half.z,
        })
    }
}

impl Projected {
    /// Projects `blocks`. Returns `None` if some vertex needs clipping; such a vertex gets
    /// a depth of 0. `limits` are the first sample of the strip, and the one past its last.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        blocks: &[Block],
        matrix: &Mat4,
        near_w: f32,
        limits: [IVec2; 2],
    ) -> Option<Reach> {
        let [start, end] = limits;
        let rows = matrix.transpose().to_cols_array_2d();
        let (mut min_x, mut min_y) = (i32x8::splat(simd, i32::MAX), i32x8::splat(simd, i32::MAX));
        let (mut max_x, mut max_y) = (i32x8::splat(simd, 0), i32x8::splat(simd, 0));
        let mut nearest = f32x8::splat(simd, 0.0);
        let mut all_inside = nearest.simd_eq(0.0);
        for (index, block) in blocks.iter().enumerate().take(CLUSTER_SIZE / LANES) {
            let position =
                [f32x8::load_array(simd, block.x), f32x8::load_array(simd, block.y), f32x8::load_array(simd, block.z)];
            let w = dot(&rows[3], &position);
            let inverse_w = f32x8::splat(simd, 1.0) / w;
            let (x, y) = (dot(&rows[0], &position) * inverse_w, dot(&rows[1], &position) * inverse_w);
            let inside = w.simd_ge(near_w) & x.abs().simd_le(GUARD) & y.abs().simd_le(GUARD);
            let depth = inside.select(dot(&rows[2], &position) * inverse_w, f32x8::splat(simd, 0.0));
            let x: i32x8<S> = (x * ONE as f32).round_ties_even().to_int();
            let y: i32x8<S> = (y * ONE as f32).round_ties_even().to_int();
            let next_x = ceil(x).max(start.x).min(end.x);
            let next_y = ceil(y).max(start.y).min(end.y);

            let lanes = index * LANES..(index + 1) * LANES;
            x.store_slice(&mut self.x[lanes.clone()]);
            y.store_slice(&mut self.y[lanes.clone()]);
            depth.store_slice(&mut self.depth[lanes.clone()]);
            inverse_w.store_slice(&mut self.inverse_w[lanes.clone()]);
            (next_x | next_y << 16).store_slice(&mut self.next_sample[lanes]);
            (min_x, max_x) = (min_x.min(next_x), max_x.max(next_x));
            (min_y, max_y) = (min_y.min(next_y), max_y.max(next_y));
            nearest = nearest.max(depth);
            all_inside &= inside;
        }
        if !all_inside.all_true() {
            return None;
        }
        Some(Reach {
            start: IVec2::new(min_x.reduce_min(), min_y.reduce_min()),
            end: IVec2::new(max_x.reduce_max(), max_y.reduce_max()),
            nearest: nearest.reduce_max(),
        })
    }

    #[inline(always)]
    pub fn corner(&self, slot: u8) -> Corner {
        let slot = usize::from(slot);
        Corner { at: IVec2::new(self.x[slot], self.y[slot]), depth: self.depth[slot], inverse_w: self.inverse_w[slot] }
    }

    /// Copies to `kept` the triangles whose bounding box holds a sample of the strip, and returns
    /// them in eights. The last eight are filled up with triangles that have no area.
    ///
    /// A box holds none if all three corners have the same next column or the same next row.
    /// Both are tested at once on the packed coordinates, and the loop has no branch.
    #[inline(always)]
    pub fn keep_promising<'a>(&self, triangles: &[[u8; 3]], kept: &'a mut [[u8; 3]; SLOTS]) -> &'a [[[u8; 3]; LANES]] {
        let mut count = 0u8;
        for &[a, b, c] in triangles {
            let first = self.next_sample[usize::from(a)];
            let differs = (first ^ self.next_sample[usize::from(b)]) | (first ^ self.next_sample[usize::from(c)]);
            kept[usize::from(count)] = [a, b, c];
            count += u8::from((differs & 0xffff != 0) & (differs >> 16 != 0));
        }
        let count = usize::from(count);
        kept[count..count + LANES].fill([0; 3]);
        kept[..count.next_multiple_of(LANES)].as_chunks().0
    }
}

/// The next sample at or after each of eight fixed-point coordinates.
#[inline(always)]
pub(crate) fn ceil<S: Simd>(fixed: i32x8<S>) -> i32x8<S> {
    (fixed + (ONE - 1)) >> SUBPIXEL_BITS
}

/// No fused multiply-add: the result must not depend on the processor.
#[inline(always)]
fn dot<S: Simd>(row: &[f32; 4], [x, y, z]: &[f32x8<S>; 3]) -> f32x8<S> {
    *x * row[0] + *y * row[1] + *z * row[2] + row[3]
}
