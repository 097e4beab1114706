//! Fills small triangles into the depth buffer, down columns that are eight samples wide.
//!
//! A column starts where its triangle does, so most triangles need only one.

use std::hint::black_box;

use fearless_simd::Simd;

use super::batch::{EdgeFunctions, Points, TriangleBatch};
use crate::raster::buffers::Band;
use crate::raster::buffers::sample::Sample;
use crate::simd::lanes::{lane_numbers, set_lanes};
use crate::simd::vector::{F32x8, F32x16, I32x8, I32x16, Mask32x16, U32x8};

/// No band is narrower.
const WIDTH: usize = 8;

/// Sixteen triangles, cut to a band. Columns count from each triangle's first sample.
struct Columns<S: Simd> {
    /// In the first row that is filled.
    edges: [EdgeFunctions<S>; 3],
    /// From [`TriangleBatch::depth_planes`]. They do not depend on the band, so neither does the depth.
    depth_planes: [F32x16<S>; 3],
    /// The first row that is filled, counted from the triangle's own.
    top: F32x16<S>,
    /// The index of column 0 in that row, and in the row past the last.
    rows: [I32x16<S>; 2],
    /// The first column to fill, and the one past the last.
    columns: [I32x16<S>; 2],
    /// From here on, a column would reach out of the band.
    last_start: I32x16<S>,
}

impl<S: Simd> TriangleBatch<S> {
    /// Writes the samples of some small triangles that are nearest so far. Those that show take the
    /// ids from `first_id` on, and have their bits set in the result.
    #[inline(always)]
    pub fn fill_columns(&self, lanes: Mask32x16<S>, band: &mut Band, depth: &mut [f32], first_id: Sample) -> u64 {
        let Self { start, end, edges: [a, b, c], .. } = self;
        let limits = band.region;
        let top = start.y.max(limits.start.y);
        let bottom = end.y.min(limits.end.y);
        let steps = Points { x: I32x16::splat(top.simd, 0), y: top - start.y };
        let stride = band.stride as i32;
        let columns = Columns {
            edges: [a.moved(steps), b.moved(steps), c.moved(steps)],
            depth_planes: self.depth_planes(),
            top: steps.y.to_float(),
            rows: [(top - limits.start.y) * stride + start.x, (bottom - limits.start.y) * stride + start.x],
            columns: [start.x.max(limits.start.x) - start.x, end.x.min(limits.end.x) - start.x],
            last_start: -start.x + (limits.end.x - WIDTH as i32),
        };
        // In memory, where each lane is one load away.
        let columns = black_box(&columns);
        let mut shown = 0;
        let mut id = first_id;
        let samples = &mut band.samples[..depth.len()];
        let stride = band.stride;
        for lane in set_lanes(lanes) {
            let shows = columns.fill(lane, (depth, samples), stride, id);
            shown |= u64::from(shows) << lane;
            id += u32::from(shows);
        }
        shown
    }
}

impl<S: Simd> Columns<S> {
    /// Returns whether any sample was written.
    #[inline(always)]
    fn fill(&self, lane: usize, (depth, samples): (&mut [f32], &mut [Sample]), stride: usize, id: Sample) -> bool {
        let Self { edges: [a, b, c], depth_planes: [first_depth, per_x, per_y], .. } = self;
        let simd = self.top.simd;
        let down = [a.down[lane], b.down[lane], c.down[lane]];
        let per_y = per_y[lane];
        let ids = U32x8::splat(simd, id);
        let mut written = U32x8::splat(simd, !id);
        let mut next = self.columns[0][lane];
        loop {
            let left = next.min(self.last_start[lane]);
            let x: I32x8<S> = lane_numbers(simd).split().0 + left;
            let mut weights = [
                x * a.right[lane] + a.value[lane],
                x * b.right[lane] + b.value[lane],
                x * c.right[lane] + c.value[lane],
            ];
            let above = x.to_float() * per_x[lane] + first_depth[lane];
            let mut y = F32x8::splat(simd, self.top[lane]);
            let mut index = (self.rows[0][lane] + left) as usize;
            // The second limit never binds, but spares the loop its bounds checks.
            let end = ((self.rows[1][lane] + left) as usize).min(depth.len().saturating_sub(WIDTH - 1));
            while index < end {
                let depth = &mut depth[index..index + WIDTH];
                let samples = &mut samples[index..index + WIDTH];
                let inside = (weights[0] | weights[1] | weights[2]).simd_ge(0);
                let nearness = inside.select(y * per_y + above, F32x8::splat(simd, 0.0));
                let before = F32x8::from_slice(simd, depth);
                let nearer = nearness.simd_gt(before);
                nearness.max(before).store_slice(depth);
                nearer.select(ids, U32x8::from_slice(simd, samples)).store_slice(samples);
                written = nearer.select(ids, written);
                weights = [weights[0] + down[0], weights[1] + down[1], weights[2] + down[2]];
                y += 1.0;
                index += stride;
            }
            next += WIDTH as i32;
            if next >= self.columns[1][lane] {
                return written.simd_eq(ids).any_true();
            }
        }
    }
}
