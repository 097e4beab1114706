//! Sets up eight triangles at once, one in each lane, and fills the small ones.
//!
//! At terminal size the set-up costs more than the samples do. A triangle within 4x4 samples
//! gets its whole coverage here, as 16 bits, so one that covers nothing costs no branch.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};

use super::canvas::{LANES, Strip};
use super::cover::{LANE_NUMBERS, write_nearer};
use super::edge::ONE;
use super::transform::{Projected, ceil};

/// Up to this size the edge functions fit in 32 bits, and testing the whole box beats
/// solving for each row's ends.
const SMALL: i32 = 40 * ONE;
const TINY: i32 = 4;

/// The function of the edge that faces one corner, at each triangle's first sample, and its steps.
#[derive(Clone, Copy)]
struct Edge<S: Simd> {
    value: i32x8<S>,
    right: i32x8<S>,
    down: i32x8<S>,
    bias: i32x8<S>,
}

#[derive(Clone, Copy)]
struct Point<S: Simd> {
    x: i32x8<S>,
    y: i32x8<S>,
}

impl<S: Simd> Edge<S> {
    /// `sign` is -1 for an anticlockwise triangle, whose edges are then walked the other way.
    #[inline(always)]
    fn new(simd: S, from: Point<S>, to: Point<S>, sign: i32x8<S>, start: Point<S>) -> Self {
        let (run, rise) = ((to.x - from.x) * sign, (to.y - from.y) * sign);
        let top_or_left = rise.simd_lt(0) | rise.simd_eq(0) & run.simd_gt(0);
        let bias = top_or_left.select(i32x8::splat(simd, 0), i32x8::splat(simd, -1));
        let value = run * (start.y * ONE - from.y) - rise * (start.x * ONE - from.x) + bias;
        Self { value, right: rise * -ONE, down: run * ONE, bias }
    }
}

pub(crate) struct Batch<S: Simd> {
    start: Point<S>,
    size: Point<S>,
    edges: [Edge<S>; 3],
    /// Depth is `base` plus the second and third edge function, each times its rise.
    base: f32x8<S>,
    rise: [f32x8<S>; 2],
    /// For a tiny triangle a bit for each covered sample, row by row; otherwise 0.
    coverage: i32x8<S>,
    /// A bit for each lane that may cover a sample, and for each that is too large to fill here.
    pub wanted: u32,
    pub large: u32,
}

#[inline(always)]
fn gather<S: Simd>(
    simd: S,
    projected: &Projected,
    triangles: &[[u8; 3]; LANES],
    corner: usize,
) -> (Point<S>, f32x8<S>) {
    let (mut x, mut y, mut depth) = ([0; LANES], [0; LANES], [0.0; LANES]);
    for (lane, triangle) in triangles.iter().enumerate() {
        let slot = usize::from(triangle[corner]);
        (x[lane], y[lane], depth[lane]) = (projected.x[slot], projected.y[slot], projected.depth[slot]);
    }
    (Point { x: i32x8::load_array(simd, x), y: i32x8::load_array(simd, y) }, f32x8::load_array(simd, depth))
}

impl<S: Simd> Batch<S> {
    /// A small triangle is dropped if its area times `back_sign` is positive.
    #[inline(always)]
    pub fn new(simd: S, projected: &Projected, triangles: &[[u8; 3]; LANES], strip: &Strip, back_sign: i32) -> Self {
        let (a, depth_a) = gather(simd, projected, triangles, 0);
        let (b, depth_b) = gather(simd, projected, triangles, 1);
        let (c, depth_c) = gather(simd, projected, triangles, 2);
        let min = Point { x: a.x.min(b.x).min(c.x), y: a.y.min(b.y).min(c.y) };
        let max = Point { x: a.x.max(b.x).max(c.x), y: a.y.max(b.y).max(c.y) };
        let start = Point { x: ceil(min.x).max(0), y: ceil(min.y).max(strip.rows.start) };
        let size = Point { x: ceil(max.x).min(strip.width) - start.x, y: ceil(max.y).min(strip.rows.end) - start.y };

        // The lanes of large triangles overflow from here on, and are not used.
        let area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        let sign = (area >> 31) | 1;
        let edges = [
            Edge::new(simd, b, c, sign, start),
            Edge::new(simd, c, a, sign, start),
            Edge::new(simd, a, b, sign, start),
        ];
        let scale = f32x8::splat(simd, 1.0) / (area * sign).to_float::<f32x8<S>>();
        let rise = [(depth_b - depth_a) * scale, (depth_c - depth_a) * scale];
        // The bias must not reach the depth.
        let base =
            depth_a - edges[1].bias.to_float::<f32x8<S>>() * rise[0] - edges[2].bias.to_float::<f32x8<S>>() * rise[1];

        let large = (max.x - min.x).max(max.y - min.y).simd_gt(SMALL);
        let small = !large & area.simd_ne(0) & (area * back_sign).simd_le(0);
        let tiny = small & size.x.max(size.y).simd_le(TINY);
        let mut coverage = i32x8::splat(simd, 0);
        if tiny.any_true() {
            coverage = tiny.select(covered(simd, &edges, size), coverage);
        }
        let wanted = size.x.min(size.y).simd_gt(0) & (large | small & !tiny | coverage.simd_ne(0));
        Self {
            start,
            size,
            edges,
            base,
            rise,
            coverage,
            wanted: wanted.to_bitmask() as u32,
            large: large.to_bitmask() as u32,
        }
    }

    /// Fills a wanted lane that is not large. Returns whether any sample was written.
    #[inline(always)]
    pub fn fill(&self, simd: S, lane: usize, strip: &mut Strip, tag: u32) -> bool {
        let first = strip.index(self.start.x[lane], self.start.y[lane]);
        if self.coverage[lane] == 0 {
            return self.fill_rows(simd, lane, first, strip, tag);
        }
        let (mut coverage, mut written) = (self.coverage[lane], false);
        while coverage != 0 {
            let bit = coverage.trailing_zeros() as i32;
            let (x, y) = (bit % TINY, bit / TINY);
            let weight = |edge: &Edge<S>| (edge.value[lane] + edge.right[lane] * x + edge.down[lane] * y) as f32;
            let depth = weight(&self.edges[1]) * self.rise[0][lane]
                + weight(&self.edges[2]) * self.rise[1][lane]
                + self.base[lane];
            let index = first + y as usize * strip.stride + x as usize;
            let nearer = depth > strip.depth[index];
            strip.depth[index] = std::hint::select_unpredictable(nearer, depth, strip.depth[index]);
            strip.samples[index] = std::hint::select_unpredictable(nearer, tag, strip.samples[index]);
            written |= nearer;
            coverage &= coverage - 1;
        }
        written
    }

    #[inline(always)]
    fn fill_rows(&self, simd: S, lane: usize, first: usize, strip: &mut Strip, tag: u32) -> bool {
        let (lanes, [a, b, c]) = (i32x8::load_array(simd, LANE_NUMBERS), &self.edges);
        let (rise_b, rise_c, base) = (self.rise[0][lane], self.rise[1][lane], self.base[lane]);
        let mut written = mask32x8::splat(simd, false);
        for x in (0..self.size.x[lane]).step_by(LANES) {
            let columns = lanes + x;
            let within = columns.simd_lt(self.size.x[lane]);
            let mut weight_a = columns * a.right[lane] + a.value[lane];
            let mut weight_b = columns * b.right[lane] + b.value[lane];
            let mut weight_c = columns * c.right[lane] + c.value[lane];
            let mut index = first + x as usize;
            for _ in 0..self.size.y[lane] {
                let inside = (weight_a | weight_b | weight_c).simd_ge(0) & within;
                let depth = weight_b.to_float::<f32x8<S>>() * rise_b + weight_c.to_float::<f32x8<S>>() * rise_c + base;
                written |= write_nearer(simd, strip, index, inside, depth, tag);
                weight_a += a.down[lane];
                weight_b += b.down[lane];
                weight_c += c.down[lane];
                index += strip.stride;
            }
        }
        written.any_true()
    }
}

/// A sample is outside if any edge function, or the room that is left in the box, is negative.
#[inline(always)]
fn covered<S: Simd>(simd: S, [a, b, c]: &[Edge<S>; 3], size: Point<S>) -> i32x8<S> {
    let (mut row, mut coverage) = ([a.value, b.value, c.value], i32x8::splat(simd, 0));
    for y in 0..TINY {
        let (mut weights, rows_left) = (row, size.y - (y + 1));
        for x in 0..TINY {
            let outside = (weights[0] | weights[1] | weights[2] | rows_left | (size.x - (x + 1))) >> 31;
            coverage |= !outside & (1 << (y * TINY + x));
            weights = [weights[0] + a.right, weights[1] + b.right, weights[2] + c.right];
        }
        row = [row[0] + a.down, row[1] + b.down, row[2] + c.down];
    }
    coverage
}
