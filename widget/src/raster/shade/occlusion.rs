//! Ambient occlusion and outlines, read from the depth around each sample.
//!
//! On a flat surface the nearness of two opposite neighbours averages to that of the sample.
//! If they are nearer the sample is in a hollow, and if much farther it is on a silhouette.
//! The neighbours lie at a share of the model's size, so cells and pixels show the same shade.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};
use glam::{IVec2, Vec2};

use crate::lanes::{LANES, saturate};
use crate::raster::frame::Frame;
use crate::raster::geometry::view::View;
use crate::raster::target::buffers::DepthMap;
use crate::raster::target::{Target, Tile};

/// The distances of the pairs of neighbours, as shares of the reach.
const DISTANCES: [f32; 6] = [1.0, 0.4, 0.7, 0.9, 0.3, 0.55];
/// Cells take each pair once. Finer pictures would show the steps, so there each pair is repeated,
/// turned by a share of the angle to the next and moved by a share of the reach.
const COPIES: [(f32, f32); 4] = [(0.25, 0.0), (0.75, -0.07), (0.0, 0.04), (0.5, -0.035)];
/// The farthest neighbour, as shares of the scene's radius and, at most, of the pane's height.
const REACH_OF_SCENE: f32 = 0.085;
const REACH_OF_PANE: f32 = 0.05;
/// Samples are taken to be no further from square than this, which keeps the margin small.
const WIDEST_SAMPLE: f32 = 20.0;
/// A gentler bend casts no shade, which keeps the facets of a smooth surface from showing.
const LEAST_BEND: f32 = 0.03;
/// A drop behind an edge of this many times the step across it is a silhouette.
pub(crate) const CLIFF: f32 = 5.0;
/// An outline is darkest from this many cliffs on, and begins one cliff before.
const OUTLINE_DROP: f32 = 1.6;
const OUTLINE_LIGHT: f32 = 0.1;

#[derive(Debug, Clone, Copy, Default)]
struct Pair {
    /// In the depth map.
    step: isize,
    /// From a relative difference in nearness to a slope.
    scale: f32,
}

pub(crate) struct Occlusion<'a> {
    depth: DepthMap<'a>,
    pairs: [Pair; DISTANCES.len() * COPIES.len()],
    pair_count: usize,
    strength: f32,
    outline: [Pair; 2],
    /// How many rows of fragments may share one value.
    pub rows_at_a_time: i32,
    /// No neighbour is more rows away than this.
    pub reach: i32,
    /// The share of its nearness by which a surface may change from one row of fragments to the next.
    cliff: f32,
}

/// The openness of the last run of fragments, and the nearness that it was found at.
pub(crate) struct RowAbove<S: Simd> {
    depth: f32x16<S>,
    pub openness: f32x16<S>,
}

impl<S: Simd> RowAbove<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self { depth: f32x16::splat(simd, f32::MIN), openness: f32x16::splat(simd, 1.0) }
    }

    #[inline(always)]
    pub fn set(&mut self, lanes: mask32x16<S>, depth: f32x16<S>, openness: f32x16<S>) {
        *self = Self { depth: lanes.select(depth, self.depth), openness: lanes.select(openness, self.openness) };
    }

    /// Whether the `lanes` are on the same surface as it is, and so may share its openness.
    #[inline(always)]
    pub fn serves(&self, occlusion: &Occlusion, depth: f32x16<S>, lanes: mask32x16<S>) -> bool {
        ((self.depth - depth).abs().simd_le(depth * occlusion.cliff) | !lanes).all_true()
    }
}

/// No neighbour is farther aside than this, whatever the zoom.
pub(crate) fn margin(view: &View, target: &Target) -> usize {
    (longest_reach(target) * columns_per_row(view)) as usize + target.edge_dots.size.x as usize + 1
}

fn longest_reach(target: &Target) -> f32 {
    REACH_OF_PANE * target.samples().y as f32
}

fn columns_per_row(view: &View) -> f32 {
    (view.focal.x / view.focal.y).clamp(WIDEST_SAMPLE.recip(), WIDEST_SAMPLE)
}

impl<'a> Occlusion<'a> {
    pub fn new(frame: &Frame, depth: DepthMap<'a>) -> Self {
        let Frame { view, target, .. } = *frame;
        let columns_per_row = columns_per_row(view);
        let pair = |offset: IVec2| {
            let rows = Vec2::new(offset.x as f32 / columns_per_row, offset.y as f32).length();
            Pair { step: depth.step(offset), scale: view.slope_scale() / rows.max(1.0) }
        };
        let scene_rows = view.focal.y * (view.lens.scene_radius / view.lens.distance) as f32;
        let reach = (REACH_OF_SCENE * scene_rows).min(longest_reach(target));
        let pairs = std::array::from_fn(|index| {
            let (number, copy) = (index % DISTANCES.len(), index / DISTANCES.len());
            let (turn, shift) = COPIES[copy];
            let direction = Vec2::from_angle((number as f32 + turn) * std::f32::consts::PI / DISTANCES.len() as f32);
            let length = reach * (DISTANCES[(number + 2 * copy) % DISTANCES.len()] + shift).min(1.0);
            pair((direction * length * Vec2::new(columns_per_row, 1.0)).round().as_ivec2())
        });
        let (strength, dot) = (frame.plan.cavity_strength, target.edge_dots.size);
        let pair_count = match target.tile {
            _ if strength == 0.0 => 0,
            Tile::Cell if target.samples_per_tile.y <= 8 => DISTANCES.len(),
            Tile::Cell | Tile::Pixel => pairs.len(),
        };
        let strength = strength / pair_count.max(1) as f32;
        // The shade changes over many pixels, and its many pairs cost more than all the lighting.
        let rows_at_a_time = if target.tile == Tile::Pixel { 2 } else { 1 };
        let cliff = CLIFF * target.samples_per_tile.y as f32 / view.slope_scale();
        Self {
            depth,
            pairs,
            pair_count,
            strength,
            rows_at_a_time,
            reach: reach as i32,
            cliff,
            outline: [pair(dot * IVec2::X), pair(dot * IVec2::Y)],
        }
    }

    /// From 1 in the open toward 0 in a hollow, for sixteen samples in a row.
    #[inline(always)]
    pub fn at_samples<S: Simd>(&self, first: IVec2, center: f32x16<S>) -> f32x16<S> {
        let index = self.depth.index(first);
        self.openness(
            center,
            #[inline(always)]
            |pair| self.opposites(center.simd, index, pair),
        )
    }

    /// The same for one sample of each of sixteen quads in a row.
    #[inline(always)]
    pub fn in_quads<S: Simd>(
        &self,
        first: IVec2,
        center: f32x16<S>,
        is_right: mask32x16<S>,
        is_lower: mask32x16<S>,
    ) -> f32x16<S> {
        let (upper, lower) = (self.depth.index(first), self.depth.index(first + IVec2::Y));
        let has_lower = is_lower.any_true();
        self.openness(
            center,
            #[inline(always)]
            |pair| {
                let sum = self.opposites_in_quads(center.simd, upper, pair, is_right);
                if has_lower {
                    is_lower.select(self.opposites_in_quads(center.simd, lower, pair, is_right), sum)
                } else {
                    sum
                }
            },
        )
    }

    /// `opposites` gives the sum of the nearness of a pair.
    #[inline(always)]
    fn openness<S: Simd>(&self, center: f32x16<S>, opposites: impl Fn(&Pair) -> f32x16<S>) -> f32x16<S> {
        let (twice, mut shade) = (center + center, f32x16::splat(center.simd, 0.0));
        let inverse = twice.recip();
        for pair in &self.pairs[..self.pair_count] {
            shade += saturate(((opposites(pair) - twice) * inverse).mul_add(pair.scale, -LEAST_BEND));
        }
        shade.mul_add(self.strength, 1.0).recip()
    }

    /// The factor that darkens those of sixteen samples in a row that are just inside a silhouette.
    #[inline(always)]
    pub fn outline<S: Simd>(&self, first: IVec2, center: f32x16<S>) -> f32x16<S> {
        let ([across, down], index, twice) = (&self.outline, self.depth.index(first), center + center);
        let slope = ((self.opposites(center.simd, index, across) - twice) * across.scale)
            .min((self.opposites(center.simd, index, down) - twice) * down.scale);
        saturate((slope / center).mul_add(1.0 / CLIFF, OUTLINE_DROP)).mul_add(1.0 - OUTLINE_LIGHT, OUTLINE_LIGHT)
    }

    #[inline(always)]
    fn opposites<S: Simd>(&self, simd: S, index: usize, pair: &Pair) -> f32x16<S> {
        f32x16::load_array(simd, *self.depth.run(index.wrapping_add_signed(pair.step)))
            + f32x16::load_array(simd, *self.depth.run(index.wrapping_add_signed(-pair.step)))
    }

    #[inline(always)]
    fn opposites_in_quads<S: Simd>(&self, simd: S, index: usize, pair: &Pair, is_right: mask32x16<S>) -> f32x16<S> {
        let one = self.depth.run::<{ 2 * LANES }>(index.wrapping_add_signed(pair.step));
        let other = self.depth.run::<{ 2 * LANES }>(index.wrapping_add_signed(-pair.step));
        let first = f32x16::from_slice(simd, &one[..LANES]) + f32x16::from_slice(simd, &other[..LANES]);
        let (left, right) =
            first.deinterleave(f32x16::from_slice(simd, &one[LANES..]) + f32x16::from_slice(simd, &other[LANES..]));
        is_right.select(right, left)
    }
}
