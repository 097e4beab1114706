//! Ambient occlusion, read from the depth around each sample.
//!
//! Neighbours are taken in opposite pairs, and each is measured by how steeply it rises above the
//! surface's tangent plane. A near pair that rises on the whole finds a crease. A pair that rises
//! on both sides finds a hole, and the far pairs look only for that: so the floor of a hole is
//! dark all over, not a bright disc in a dark ring, and nothing that stands out gets a wide halo.
//!
//! The neighbours lie at a share of the model's size, so cells and pixels show the same shade.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16};
use glam::{IVec2, Vec2, Vec3};

use super::fragments::FacetPoints;
use super::outline::CLIFF;
use crate::lanes::{LANES, Vec3x16, saturate};
use crate::raster::frame::Frame;
use crate::raster::geometry::view::View;
use crate::raster::target::buffers::DepthMap;
use crate::raster::target::{ShadingRate, Target, Tile};

/// The distances of the pairs, as shares of the reach. The first is level, and each is turned further.
const DISTANCES: [f32; 6] = [0.62, 0.17, 0.95, 0.26, 0.78, 0.38];
/// Pairs up to this share of the reach look for creases too.
const CREASE_REACH: f32 = 0.5;
/// Cells take each pair once. Finer pictures would show the steps, so there each pair is repeated,
/// turned by a share of the angle to the next and scaled.
const COPIES: [(f32, f32); 4] = [(0.0, 1.0), (0.5, 0.86), (0.25, 1.05), (0.75, 0.93)];
/// The farthest neighbour, as shares of the scene's radius and, at most, of the pane's height.
const REACH_OF_SCENE: f32 = 0.2;
const REACH_OF_PANE: f32 = 0.12;
/// A gentler bend casts no shade, which keeps the facets of a smooth surface from showing.
const LEAST_BEND: f32 = 0.06;
/// Slopes count within these limits. The lower lets a plane cancel out under a smoothed normal,
/// but keeps a drop on one side, or the background, from hiding a wall on the other.
const SLOPES: [f32; 2] = [-0.35, 1.2];
/// A pair begins to count for a hole at the first slope, so that a shallow recess is not mottled,
/// and counts in full from the second.
const HOLE_SLOPES: [f32; 2] = [0.13, 0.45];
/// A hole's shade sets in between these shares of the pairs. So one pair that lands on two bosses
/// leaves no ghost of them, and the floor of a pocket is even.
const HOLE_SHARES: [f32; 2] = [0.02, 0.34];
/// The shade that a hole then has, and what it gains if all pairs find it.
const HOLE_SHADE: f32 = 0.62;
const DEEP_HOLE_SHADE: f32 = 0.7;
/// A surface is taken to face the eye at least this much, so that the background stays below it.
const LEAST_FACING: f32 = 0.2;
/// The shade changes slowly, and costs more than all the lighting. So rows within a share of the
/// reach may share it, up to this many, unless their normals differ by more than this cosine.
const SHARED_IN_CELLS: f32 = 0.2;
const SHARED_IN_PIXELS: f32 = 0.08;
const MOST_SHARED_ROWS: i32 = 8;
const SAME_SURFACE_COSINE: f32 = 0.5;

#[derive(Debug, Clone, Copy, Default)]
struct Pair {
    /// In the depth map.
    step: isize,
    /// The same in camera space, at the target's depth, and one over its length.
    offset: Vec2,
    scale: f32,
    crease_weight: f32,
}

pub(crate) struct Occlusion<'a> {
    depth: DepthMap<'a>,
    view: &'a View,
    pairs: [Pair; DISTANCES.len() * COPIES.len()],
    pair_count: usize,
    strength: f32,
    /// How many rows of samples may share one value.
    pub rows_at_a_time: i32,
    /// Neighbours are read only from rows that are multiples of this, so that a large image's stay in the cache.
    row_grid: i32,
    /// No neighbour is more rows away than this.
    pub reach: i32,
    /// The share of its nearness by which a surface may change from one row of fragments to the next.
    cliff: f32,
}

/// The openness of the last run of fragments, and the surface that it was found on.
pub(crate) struct RowAbove<S: Simd> {
    depth: f32x16<S>,
    normal: Vec3x16<S>,
    openness: f32x16<S>,
}

impl<S: Simd> RowAbove<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let one = f32x16::splat(simd, 1.0);
        Self { depth: f32x16::splat(simd, f32::MIN), normal: Vec3x16::splat(simd, Vec3::ZERO), openness: one }
    }

    /// Its own openness if the `lanes` are all on its surface, and otherwise what `find` gives.
    #[inline(always)]
    pub fn shared_or(
        &mut self,
        occlusion: &Occlusion,
        points: &FacetPoints<S>,
        lanes: mask32x16<S>,
        find: impl FnOnce() -> f32x16<S>,
    ) -> f32x16<S> {
        let (depth, normal) = (points.fragments.depth, points.normal);
        let is_same = (self.depth - depth).abs().simd_le(depth * occlusion.cliff)
            & normal.dot(self.normal).simd_ge(SAME_SURFACE_COSINE);
        if occlusion.pair_count > 0 && !(is_same | !lanes).all_true() {
            let openness = lanes.select(find(), self.openness);
            *self =
                Self { depth: lanes.select(depth, self.depth), normal: normal.select(lanes, self.normal), openness };
        }
        self.openness
    }
}

/// No neighbour is farther aside than this, whatever the zoom.
pub(crate) fn margin(view: &View, target: &Target) -> usize {
    (longest_reach(target) * view.columns_per_row()) as usize + target.edge_dots.size.x as usize + 1
}

fn longest_reach(target: &Target) -> f32 {
    REACH_OF_PANE * target.samples().y as f32
}

/// A power of two, so that bands divide into them.
fn shared_rows(reach: f32, target: &Target) -> i32 {
    let (rows, least) = (target.samples_per_tile.y, if target.shading_rate == ShadingRate::Quads { 2 } else { 1 });
    let most = match target.tile {
        Tile::Cell if target.shading_rate == ShadingRate::Samples => 1,
        Tile::Cell => ((SHARED_IN_CELLS * reach) as i32).min(rows / 2),
        Tile::Pixel => ((SHARED_IN_PIXELS * reach) as i32).clamp(2 * least, 3 * rows + least),
    };
    1 << most.clamp(least, MOST_SHARED_ROWS).ilog2()
}

impl<'a> Occlusion<'a> {
    pub fn new(frame: &Frame<'a>, depth: DepthMap<'a>) -> Self {
        let Frame { view, target, .. } = *frame;
        let scene_rows = view.focal.y * (view.lens.scene_radius / view.lens.distance) as f32;
        let (reach, strength) = ((REACH_OF_SCENE * scene_rows).min(longest_reach(target)), frame.plan.cavity_strength);
        let pair_count = match target.tile {
            _ if strength == 0.0 => 0,
            Tile::Cell if target.samples_per_tile.y <= 8 => DISTANCES.len(),
            Tile::Cell | Tile::Pixel => DISTANCES.len() * COPIES.len(),
        };
        let rows_at_a_time = shared_rows(reach, target);
        let row_grid = if target.tile == Tile::Pixel && SHARED_IN_PIXELS * reach >= rows_at_a_time as f32 {
            rows_at_a_time
        } else {
            1
        };
        let pairs = std::array::from_fn(|index| {
            let (number, copy) = (index % DISTANCES.len(), index / DISTANCES.len());
            let ((turn, stretch), distance) = (COPIES[copy], DISTANCES[(number + copy) % DISTANCES.len()]);
            let direction = Vec2::from_angle((number as f32 + turn) * std::f32::consts::PI / DISTANCES.len() as f32);
            let grid = Vec2::new(1.0, row_grid as f32);
            let samples =
                (direction * reach * distance * stretch * Vec2::new(view.columns_per_row(), 1.0) / grid).round() * grid;
            let offset = samples / view.focal * Vec2::new(1.0, -1.0);
            let scale = if samples == Vec2::ZERO { 0.0 } else { offset.length_recip() };
            Pair {
                step: depth.step(samples.as_ivec2()),
                offset,
                scale,
                crease_weight: (distance <= CREASE_REACH).into(),
            }
        });
        Self {
            depth,
            view,
            pairs,
            pair_count,
            strength,
            rows_at_a_time,
            row_grid,
            reach: (reach as i32 + row_grid - 1) & -row_grid,
            cliff: CLIFF * target.samples_per_tile.y.max(rows_at_a_time) as f32 / view.slope_scale(),
        }
    }

    /// From 1 in the open toward 0 in a hollow, for sixteen samples in a row.
    #[inline(always)]
    pub fn at_samples<S: Simd>(&self, first: IVec2, points: &FacetPoints<S>) -> f32x16<S> {
        let simd = points.paints.simd;
        self.openness(
            first,
            points,
            [f32x16::splat(simd, 0.0); 2],
            #[inline(always)]
            |index| f32x16::load_array(simd, *self.depth.run(index)),
        )
    }

    /// The same for sixteen quads in a row. The points lie `within` samples of their top left.
    #[inline(always)]
    pub fn in_quads<S: Simd>(&self, first: IVec2, points: &FacetPoints<S>, within: [f32x16<S>; 2]) -> f32x16<S> {
        let simd = points.paints.simd;
        self.openness(
            first,
            points,
            within,
            #[inline(always)]
            |index| {
                let run = self.depth.run::<{ 2 * LANES }>(index);
                f32x16::from_slice(simd, &run[..LANES]).unzip_low(f32x16::from_slice(simd, &run[LANES..]))
            },
        )
    }

    /// The same for sixteen samples that lie anywhere, which is slower.
    #[inline(always)]
    pub fn anywhere<S: Simd>(&self, points: &FacetPoints<S>) -> f32x16<S> {
        let (x, y) = (points.fragments.x, points.fragments.y);
        let top = y.to_int::<i32x16<S>>() & -self.row_grid;
        let steps = self.depth.steps(x.to_int(), top);
        self.openness(
            IVec2::ZERO,
            points,
            [f32x16::splat(x.simd, 0.0), y - top.to_float::<f32x16<S>>()],
            #[inline(always)]
            |index| self.depth.gather(steps + index as i32),
        )
    }

    /// `docs/math.md` derives the height of a neighbour above the tangent plane.
    #[inline(always)]
    fn openness<S: Simd>(
        &self,
        first: IVec2,
        FacetPoints { fragments, normal, .. }: &FacetPoints<S>,
        [right, down]: [f32x16<S>; 2],
        nearness: impl Fn(usize) -> f32x16<S>,
    ) -> f32x16<S> {
        let (top, view, zero) = (first.y & -self.row_grid, self.view, f32x16::splat(right.simd, 0.0));
        let (index, down) = (self.depth.index(first.with_y(top)), down + (first.y - top) as f32);
        let (mut creases, mut holes) = (zero, zero);
        let facing = normal.dot(view.toward_eye([fragments.x, fragments.y])).max(LEAST_FACING) * view.depth_span;
        let per_nearness = facing / fragments.depth;
        let base = normal.y * down * view.focal.y.recip() - normal.x * right * view.focal.x.recip() - facing;
        for pair in &self.pairs[..self.pair_count] {
            let aside = normal.x.mul_add(pair.offset.x, normal.y * pair.offset.y);
            let one = nearness(index.wrapping_add_signed(pair.step)).mul_add(per_nearness, base + aside) * pair.scale;
            let other =
                nearness(index.wrapping_add_signed(-pair.step)).mul_add(per_nearness, base - aside) * pair.scale;
            let (lower, higher) = (one.min(other).max(SLOPES[0]) - LEAST_BEND, one.max(other).min(SLOPES[1]));
            creases = saturate(lower + higher).mul_add(pair.crease_weight, creases);
            holes += lower.max(HOLE_SLOPES[0]).min(HOLE_SLOPES[1]);
        }
        let per_pair = (self.pair_count.max(1) as f32).recip();
        let holes = ((holes * per_pair - HOLE_SLOPES[0]) * (HOLE_SLOPES[1] - HOLE_SLOPES[0]).recip()).max(0.0);
        let onset = saturate((holes - HOLE_SHARES[0]) * (HOLE_SHARES[1] - HOLE_SHARES[0]).recip());
        let smoothstep = onset * onset * onset.mul_add(-2.0, 3.0);
        let shade = smoothstep.mul_add(HOLE_SHADE, (holes * holes).mul_add(DEEP_HOLE_SHADE, creases * per_pair));
        shade.mul_add(self.strength, 1.0).recip()
    }
}
