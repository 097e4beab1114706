//! Sets up sixteen triangles at once, one in each lane, and fills the small ones.
//!
//! At terminal size the set-up costs more than the samples do, and many triangles fall between
//! the samples. Those are dropped here, without a branch for each.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16};
use glam::IVec2;

use super::corners::Slots;
use super::sink::{BlockCoverage, Sink};
use crate::lanes::LANES;
use crate::raster::geometry::transform::{Corners, SLOTS, ScreenVertices, ceil};
use crate::raster::geometry::vertex::ONE;
use crate::raster::target::Region;
use crate::raster::target::blocks::{BLOCK, block_lanes};
use crate::raster::target::sample::Sample;

/// Up to this size the edge functions fit in 32 bits, and testing the whole box beats
/// solving for each row's ends.
const SMALL: i32 = 96 * ONE;
/// A triangle within this many samples each way is tested at them all before it is filled.
const TINY: i32 = 3;

/// Copies to `kept` the triangles whose bounding box holds a sample, and returns them in
/// sixteens. The last are filled up with triangles that have no area.
///
/// A box holds none if all three corners have the same next column or the same next row.
/// Both are tested at once on the packed coordinates, and the loop has no branch.
#[inline(always)]
pub(crate) fn near_samples<'a>(
    vertices: &ScreenVertices,
    triangles: &[Slots],
    kept: &'a mut [Slots; SLOTS],
) -> &'a [[Slots; LANES]] {
    let (next, mut count) = (&vertices.next_sample, 0u8);
    for &[a, b, c] in triangles {
        let first = next[usize::from(a)];
        let differs = (first ^ next[usize::from(b)]) | (first ^ next[usize::from(c)]);
        kept[usize::from(count)] = [a, b, c];
        count += u8::from((differs & 0xffff != 0) & (differs >> 16 != 0));
    }
    let count = usize::from(count);
    kept[count..count + LANES].fill([0; 3]);
    kept[..count.next_multiple_of(LANES)].as_chunks().0
}

#[derive(Clone, Copy)]
struct Points<S: Simd> {
    x: i32x16<S>,
    y: i32x16<S>,
}

/// The function of the edge that faces one corner, at some sample, and its steps.
#[derive(Clone, Copy)]
struct Edges<S: Simd> {
    value: i32x16<S>,
    right: i32x16<S>,
    down: i32x16<S>,
    bias: i32x16<S>,
}

impl<S: Simd> Edges<S> {
    /// `sign` is -1 for an anticlockwise triangle, whose edges are then walked the other way.
    #[inline(always)]
    fn new(simd: S, from: Corners<S>, to: Corners<S>, sign: i32x16<S>, start: Points<S>) -> Self {
        let (run, rise) = ((to.x - from.x) * sign, (to.y - from.y) * sign);
        let top_or_left = rise.simd_lt(0) | rise.simd_eq(0) & run.simd_gt(0);
        let bias = top_or_left.select(i32x16::splat(simd, 0), i32x16::splat(simd, -1));
        let value = run * (start.y * ONE - from.y) - rise * (start.x * ONE - from.x) + bias;
        Self { value, right: rise * -ONE, down: run * ONE, bias }
    }

    /// The function of one triangle's edge, at these offsets from its first sample.
    #[inline(always)]
    fn at(&self, lane: usize, offsets: Points<S>) -> i32x16<S> {
        offsets.x * self.right[lane] + offsets.y * self.down[lane] + self.value[lane]
    }
}

pub(crate) struct TriangleBatch<S: Simd> {
    /// The first sample of each bounding box, and the one past its last.
    start: Points<S>,
    end: Points<S>,
    edges: [Edges<S>; 3],
    /// Depth is `base` plus the second and third edge function, each times its rise.
    base: f32x16<S>,
    rise: [f32x16<S>; 2],
    /// The triangles that may cover a sample: those to fill here, and those too large for that.
    pub small: mask32x16<S>,
    pub large: mask32x16<S>,
}

impl<S: Simd> TriangleBatch<S> {
    /// A small triangle is dropped if its area times `back_sign` is positive.
    #[inline(always)]
    pub fn new(simd: S, vertices: &ScreenVertices, triangles: &[Slots; LANES], limits: Region, back_sign: i32) -> Self {
        let [a, b, c] = vertices.corners(simd, triangles);
        let min = Points { x: a.x.min(b.x).min(c.x), y: a.y.min(b.y).min(c.y) };
        let max = Points { x: a.x.max(b.x).max(c.x), y: a.y.max(b.y).max(c.y) };
        let start = Points { x: ceil(min.x).max(limits.start.x), y: ceil(min.y).max(limits.start.y) };
        let end = Points { x: ceil(max.x).min(limits.end.x), y: ceil(max.y).min(limits.end.y) };

        // The lanes of large triangles overflow from here on, and are not used.
        let area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        let sign = (area >> 31) | 1;
        let edges = [
            Edges::new(simd, b, c, sign, start),
            Edges::new(simd, c, a, sign, start),
            Edges::new(simd, a, b, sign, start),
        ];
        let scale = f32x16::splat(simd, 1.0) / (area * sign).to_float::<f32x16<S>>();
        let rise = [(b.depth - a.depth) * scale, (c.depth - a.depth) * scale];
        // The bias must not reach the depth.
        let base =
            a.depth - edges[1].bias.to_float::<f32x16<S>>() * rise[0] - edges[2].bias.to_float::<f32x16<S>>() * rise[1];

        let (width, height) = (end.x - start.x, end.y - start.y);
        let (has_samples, large) = (width.min(height).simd_gt(0), (max.x - min.x).max(max.y - min.y).simd_gt(SMALL));
        let mut small = has_samples & !large & area.simd_ne(0) & (area * back_sign).simd_le(0);
        let tiny = small & width.max(height).simd_le(TINY);
        if tiny.any_true() {
            small &= !(tiny & misses_first_samples(simd, &edges));
        }
        Self { start, end, edges, base, rise, small, large: has_samples & large }
    }

    /// Fills one of the small triangles. Returns whether any sample was written.
    #[inline(always)]
    pub fn fill(&self, simd: S, lane: usize, sink: &mut impl Sink, facet: Sample) -> bool {
        let [a, b, c] = &self.edges;
        let (start, end) =
            (IVec2::new(self.start.x[lane], self.start.y[lane]), IVec2::new(self.end.x[lane], self.end.y[lane]));
        let (columns, rows) = block_lanes(simd);
        let (mut x, top) = (start.x & !(BLOCK.x - 1), start.y & !(BLOCK.y - 1));
        let mut written = mask32x16::splat(simd, false);
        loop {
            let offsets = Points { x: columns + (x - start.x), y: rows + (top - start.y) };
            let (mut weight_a, mut weight_b, mut weight_c) =
                (a.at(lane, offsets), b.at(lane, offsets), c.at(lane, offsets));
            let mut y = top;
            loop {
                let lanes = (weight_a | weight_b | weight_c).simd_ge(0);
                let depth = weight_b.to_float::<f32x16<S>>() * self.rise[0][lane]
                    + weight_c.to_float::<f32x16<S>>() * self.rise[1][lane]
                    + self.base[lane];
                written |= sink.offer(BlockCoverage { at: IVec2::new(x, y), lanes, depth, facet });
                y += BLOCK.y;
                if y >= end.y {
                    break;
                }
                weight_a += a.down[lane] * BLOCK.y;
                weight_b += b.down[lane] * BLOCK.y;
                weight_c += c.down[lane] * BLOCK.y;
            }
            x += BLOCK.x;
            if x >= end.x {
                return written.any_true();
            }
        }
    }
}

/// The triangles that cover none of the `TINY` by `TINY` samples from their first on.
#[inline(always)]
fn misses_first_samples<S: Simd>(simd: S, [a, b, c]: &[Edges<S>; 3]) -> mask32x16<S> {
    // A sample is outside if any edge function is negative.
    let (mut row, mut all_outside) = ([a.value, b.value, c.value], i32x16::splat(simd, -1));
    for _ in 0..TINY {
        let mut weights = row;
        for _ in 0..TINY {
            all_outside &= weights[0] | weights[1] | weights[2];
            weights = [weights[0] + a.right, weights[1] + b.right, weights[2] + c.right];
        }
        row = [row[0] + a.down, row[1] + b.down, row[2] + c.down];
    }
    all_outside.simd_lt(0)
}
