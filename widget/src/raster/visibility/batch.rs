//! Sets up sixteen triangles at once, one in each lane, and offers the small ones to a sink.
//!
//! At terminal size the set-up costs more than the samples do. A plain depth test needs no sink,
//! and has quicker ways to fill them: [`tiny`](super::tiny) and [`columns`](super::columns).

use fearless_simd::Simd;
use glam::IVec2;

use super::backs::Backs;
use super::facets::corners::Slots;
use super::sink::{BlockCoverage, Sink};
use crate::raster::buffers::blocks::{BLOCK, block_lanes};
use crate::raster::buffers::sample::Sample;
use crate::raster::geometry::transform::{Corners, Footprint, ScreenVertices, ceil};
use crate::raster::geometry::vertex::{ONE, SUBPIXEL_BITS};
use crate::raster::target::Region;
use crate::simd::lanes::LANES;
use crate::simd::vector::{F32x16, I32x16, Mask32x16};

/// Up to this size the edge functions fit in 32 bits, and testing the whole box beats
/// solving for each row's ends.
const SMALL: i32 = 96 * ONE;
/// The coverage of a triangle within this many samples each way fits in 16 bits.
pub(super) const TINY: i32 = 4;
/// Fewer in a batch do not repay the set-up of their own way of filling, and count as small.
const FEWEST_TINY: u32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Points<S: Simd> {
    pub x: I32x16<S>,
    pub y: I32x16<S>,
}

/// The function of the edge that faces one corner, at each triangle's first sample, and its steps.
#[derive(Clone, Copy)]
pub(super) struct EdgeFunctions<S: Simd> {
    pub value: I32x16<S>,
    pub right: I32x16<S>,
    pub down: I32x16<S>,
}

impl<S: Simd> EdgeFunctions<S> {
    /// Without its bias. `reversed` is -1 for an anticlockwise triangle, whose edges are then walked the other way,
    /// and otherwise 0.
    #[inline(always)]
    fn new(from: Corners<S>, to: Corners<S>, reversed: I32x16<S>, start: Points<S>) -> Self {
        let run = negated_where(reversed, to.x - from.x);
        let rise = negated_where(reversed, to.y - from.y);
        let value = run * ((start.y << SUBPIXEL_BITS) - from.y) - rise * ((start.x << SUBPIXEL_BITS) - from.x);
        Self { value, right: -rise << SUBPIXEL_BITS, down: run << SUBPIXEL_BITS }
    }

    /// The third of a triangle. All three add up to its `area` everywhere, which spares the dear multiplications.
    #[inline(always)]
    fn third(one: Self, other: Self, area: I32x16<S>) -> Self {
        Self {
            value: area - one.value - other.value,
            right: -(one.right + other.right),
            down: -(one.down + other.down),
        }
    }

    /// The same, with the samples that lie exactly on it left out, unless it is a top or a left edge.
    #[inline(always)]
    fn biased(self) -> Self {
        let is_top_or_left = self.right.simd_gt(0) | self.right.simd_eq(0) & self.down.simd_gt(0);
        Self { value: is_top_or_left.select(self.value, self.value - 1), ..self }
    }

    /// The same edges, seen from samples that lie these steps away.
    #[inline(always)]
    pub(super) fn moved(self, steps: Points<S>) -> Self {
        Self { value: self.value + self.right * steps.x + self.down * steps.y, ..self }
    }

    /// The function of one triangle's edge in its first block.
    #[inline(always)]
    fn in_block(&self, simd: S, lane: usize) -> I32x16<S> {
        let (columns, rows) = block_lanes(simd);
        columns * self.right[lane] + (-rows & self.down[lane]) + self.value[lane]
    }
}

/// `mask` is -1 or 0 in each lane.
#[inline(always)]
fn negated_where<S: Simd>(mask: I32x16<S>, value: I32x16<S>) -> I32x16<S> {
    (value ^ mask) - mask
}

/// How depth changes from one sample to the next, along x and y.
#[inline(always)]
fn depth_slopes<S: Simd>([_, b, c]: &[EdgeFunctions<S>; 3], [rise_b, rise_c]: [F32x16<S>; 2]) -> [F32x16<S>; 2] {
    [b.right.to_float() * rise_b + c.right.to_float() * rise_c, b.down.to_float() * rise_b + c.down.to_float() * rise_c]
}

pub(crate) struct TriangleBatch<S: Simd> {
    /// The first sample of each bounding box, and the one past its last.
    pub(super) start: Points<S>,
    pub(super) end: Points<S>,
    pub(super) edges: [EdgeFunctions<S>; 3],
    /// Depth is `base` plus the second and third edge function, each times its rise.
    base: F32x16<S>,
    rise: [F32x16<S>; 2],
    /// The triangles that may cover a sample, by their size. The small include the tiny.
    pub tiny: Mask32x16<S>,
    pub small: Mask32x16<S>,
    pub large: Mask32x16<S>,
    is_back: Mask32x16<S>,
    nearest: F32x16<S>,
}

impl<S: Simd> TriangleBatch<S> {
    #[inline(always)]
    pub fn new(simd: S, vertices: &ScreenVertices, triangles: &[Slots; LANES], limits: Region, backs: Backs) -> Self {
        let [a, b, c] = vertices.corners(simd, triangles);
        let min = Points { x: a.x.min(b.x).min(c.x), y: a.y.min(b.y).min(c.y) };
        let max = Points { x: a.x.max(b.x).max(c.x), y: a.y.max(b.y).max(c.y) };
        let start = Points { x: ceil(min.x), y: ceil(min.y) };
        let end = Points { x: ceil(max.x), y: ceil(max.y) };

        // The lanes of large triangles overflow from here on, and are not used.
        let area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        let reversed = area >> 31;
        let size = negated_where(reversed, area);
        let facing_b = EdgeFunctions::new(c, a, reversed, start);
        let facing_c = EdgeFunctions::new(a, b, reversed, start);
        let facing_a = EdgeFunctions::third(facing_b, facing_c, size);
        let edges = [facing_a.biased(), facing_b.biased(), facing_c.biased()];

        let scale = size.to_float().recip();
        let rise = [(b.depth - a.depth) * scale, (c.depth - a.depth) * scale];
        // The bias must not reach the depth.
        let bias_b: F32x16<S> = (edges[1].value - facing_b.value).to_float();
        let bias_c: F32x16<S> = (edges[2].value - facing_c.value).to_float();
        let mut base = a.depth - bias_b * rise[0] - bias_c * rise[1];
        let is_back = if backs.sign > 0 { area.simd_gt(0) } else { area.simd_lt(0) };
        if !backs.are_culled && is_back.any_true() {
            let [per_x, per_y] = depth_slopes(&edges, rise);
            let setback = a.depth * backs.setback[0] + (per_x.abs() + per_y.abs()) * backs.setback[1];
            base = is_back.select(base - setback, base);
        }

        let has_samples = start.x.max(limits.start.x).simd_lt(end.x.min(limits.end.x))
            & start.y.max(limits.start.y).simd_lt(end.y.min(limits.end.y));
        let large = (max.x - min.x).max(max.y - min.y).simd_gt(SMALL);
        let small = has_samples & !large & area.simd_ne(0) & !(is_back & Mask32x16::splat(simd, backs.are_culled));
        let tiny = (end.x - start.x).max(end.y - start.y).simd_le(TINY);
        let tiny = small & tiny & Mask32x16::splat(simd, tiny.to_bitmask().count_ones() >= FEWEST_TINY);
        Self {
            start,
            end,
            edges,
            base,
            rise,
            tiny,
            small,
            large: has_samples & large,
            is_back,
            nearest: a.depth.max(b.depth).max(c.depth),
        }
    }

    /// Whether all the small triangles show their backs. Those are mostly hidden, even where their cluster as a
    /// whole is not.
    #[inline(always)]
    pub fn has_only_backs(&self) -> bool {
        !(self.small & !self.is_back).any_true()
    }

    /// That of the small triangles.
    #[inline(always)]
    pub fn footprint(&self, simd: S) -> Footprint {
        let least = I32x16::splat(simd, i32::MIN);
        let most = I32x16::splat(simd, i32::MAX);
        let start = IVec2::new(
            self.small.select(self.start.x, most).reduce_min(),
            self.small.select(self.start.y, most).reduce_min(),
        );
        let end = IVec2::new(
            self.small.select(self.end.x, least).reduce_max(),
            self.small.select(self.end.y, least).reduce_max(),
        );
        let nearest = self.small.select(self.nearest, F32x16::splat(simd, 0.0)).reduce_max();
        Footprint { region: Region { start, end }, nearest }
    }

    /// The nearness at each triangle's first sample, and its steps along x and y.
    #[inline(always)]
    pub(super) fn depth_planes(&self) -> [F32x16<S>; 3] {
        let [_, b, c] = &self.edges;
        let [rise_b, rise_c] = self.rise;
        let [per_x, per_y] = depth_slopes(&self.edges, self.rise);
        [b.value.to_float() * rise_b + c.value.to_float() * rise_c + self.base, per_x, per_y]
    }

    /// Readies the small triangles to be filled within `limits`.
    #[inline(always)]
    pub fn in_blocks(&self, limits: Region) -> BlockBatch<S> {
        let start = Points {
            x: self.start.x.max(limits.start.x) & !(BLOCK.x - 1),
            y: self.start.y.max(limits.start.y) & !(BLOCK.y - 1),
        };
        let end = Points { x: self.end.x.min(limits.end.x), y: self.end.y.min(limits.end.y) };
        let [a, b, c] = self.edges;
        let steps = Points { x: start.x - self.start.x, y: start.y - self.start.y };
        BlockBatch(Self { start, end, edges: [a.moved(steps), b.moved(steps), c.moved(steps)], ..*self })
    }
}

/// A batch whose bounding boxes start on blocks.
pub(crate) struct BlockBatch<S: Simd>(TriangleBatch<S>);

impl<S: Simd> BlockBatch<S> {
    /// Fills one of the small triangles.
    #[inline(always)]
    pub fn fill(&self, simd: S, lane: usize, sink: &mut impl Sink, facet: Sample) {
        let TriangleBatch { start, end, edges: [a, b, c], base, rise, .. } = &self.0;
        let mut x = start.x[lane];
        let mut tops = [a.in_block(simd, lane), b.in_block(simd, lane), c.in_block(simd, lane)];
        loop {
            let mut y = start.y[lane];
            let [mut weight_a, mut weight_b, mut weight_c] = tops;
            loop {
                let lanes = (weight_a | weight_b | weight_c).simd_ge(0);
                let depth = weight_b.to_float() * rise[0][lane] + weight_c.to_float() * rise[1][lane] + base[lane];
                sink.offer(BlockCoverage { at: IVec2::new(x, y), lanes, depth, facet });
                y += BLOCK.y;
                if y >= end.y[lane] {
                    break;
                }
                weight_a += a.down[lane] * BLOCK.y;
                weight_b += b.down[lane] * BLOCK.y;
                weight_c += c.down[lane] * BLOCK.y;
            }
            x += BLOCK.x;
            if x >= end.x[lane] {
                return;
            }
            tops = [
                tops[0] + a.right[lane] * BLOCK.x,
                tops[1] + b.right[lane] * BLOCK.x,
                tops[2] + c.right[lane] * BLOCK.x,
            ];
        }
    }
}
