//! Fills the triangles that cover only a few samples.
//!
//! A mispredicted branch costs more than such a triangle does, so the samples of a whole batch
//! are written in one loop.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::batch::{Points, TINY, TriangleBatch};
use crate::raster::buffers::Band;
use crate::raster::buffers::sample::Sample;
use crate::raster::target::Region;
use crate::simd::lanes::{LANES, lane_numbers, set_bits};
use crate::simd::vector::{F32x16, I32x16, U32x16, U64x4};

const TINY_SAMPLES: usize = (TINY * TINY) as usize;

impl<S: Simd> TriangleBatch<S> {
    /// Writes the samples of the tiny triangles that are nearest so far. Those that show take the
    /// ids from `first_id` on, and have their bits set in the result.
    #[inline(always)]
    pub fn fill_tiny(&self, simd: S, band: &mut Band, depth: &mut [f32], first_id: Sample) -> u64 {
        let [first_depth, per_x, per_y] = self.depth_planes();
        let stride = band.stride as i32;
        let size = (self.end.x - self.start.x).max(self.end.y - self.start.y);
        let places = Points { x: lane_numbers(simd) & (TINY - 1), y: lane_numbers(simd) >> TINY.ilog2() };
        let firsts = (self.start.y - band.region.start.y) * stride + self.start.x;
        let offsets = places.y * stride + places.x;
        let coverage = match (self.tiny & size.simd_gt(TINY / 2)).any_true() {
            true => self.tiny_coverage::<TINY>(simd),
            false => self.tiny_coverage::<{ TINY / 2 }>(simd),
        };
        let coverage = self.tiny.select(coverage & self.tiny_samples_within(simd, band.region), I32x16::splat(simd, 0));
        let (low, high) = coverage.bitcast::<U32x16<S>>().split();

        let columns: F32x16<S> = places.x.to_float();
        let rows: F32x16<S> = places.y.to_float();
        let samples = &mut band.samples[..depth.len()];
        let mut shown = 0u32;
        for (first_lane, four) in (0..).step_by(4).zip(low.narrow(high).bitcast::<U64x4<S>>().to_array()) {
            for bit in set_bits(four) {
                let lane = (first_lane + bit / TINY_SAMPLES) % LANES;
                let place = bit % TINY_SAMPLES;
                let index = (firsts[lane] + offsets[place]) as usize;
                let nearness = first_depth[lane] + per_y[lane] * rows[place] + per_x[lane] * columns[place];
                let is_nearer = nearness > depth[index];
                let id = first_id + (shown & !(1 << lane)).count_ones();
                depth[index] = select_unpredictable(is_nearer, nearness, depth[index]);
                samples[index] = select_unpredictable(is_nearer, id, samples[index]);
                shown |= u32::from(is_nearer) << lane;
            }
        }
        shown.into()
    }

    /// A bit for each covered sample, row by row, of triangles within `SIDE` samples.
    #[inline(always)]
    fn tiny_coverage<const SIDE: i32>(&self, simd: S) -> I32x16<S> {
        let [a, b, c] = &self.edges;
        let mut row = [a.value, b.value, c.value];
        let mut coverage = I32x16::splat(simd, 0);
        for y in 0..SIDE {
            let mut weights = row;
            for x in 0..SIDE {
                // A sample is outside if any edge function is negative.
                let is_outside = (weights[0] | weights[1] | weights[2]) >> 31;
                coverage |= !is_outside & 1 << (y * TINY + x);
                weights = [weights[0] + a.right, weights[1] + b.right, weights[2] + c.right];
            }
            row = [row[0] + a.down, row[1] + b.down, row[2] + c.down];
        }
        coverage
    }

    /// The same bits for the samples that lie within `limits`.
    #[inline(always)]
    fn tiny_samples_within(&self, simd: S, limits: Region) -> I32x16<S> {
        const FIRST_ROW: i32 = 0x000f;
        const FIRST_COLUMN: i32 = 0x1111;
        let mut bits = I32x16::splat(simd, !0);
        let has_room = self.start.x.simd_ge(limits.start.x)
            & self.start.y.simd_ge(limits.start.y)
            & self.end.x.simd_le(limits.end.x)
            & self.end.y.simd_le(limits.end.y);
        if (has_room | !self.tiny).all_true() {
            return bits;
        }
        for step in 0..TINY {
            let x = self.start.x + step;
            let y = self.start.y + step;
            bits = (x.simd_ge(limits.start.x) & x.simd_lt(limits.end.x)).select(bits, bits & !(FIRST_COLUMN << step));
            bits = (y.simd_ge(limits.start.y) & y.simd_lt(limits.end.y))
                .select(bits, bits & !(FIRST_ROW << (step * TINY)));
        }
        bits
    }
}
