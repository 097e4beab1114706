//! How deep in a crease or a hole a point lies, from the depth around it.
//!
//! Neighbours are taken in opposite pairs, and each is measured by how steeply it rises above the
//! surface's tangent plane. A near pair that rises on the whole finds a crease.
//!
//! The wall that shades a hole is mostly hidden, so a hole is found by a vote. A pair is for it if
//! the point lies behind the line between the two, and neither is near the point's own plane. So a
//! hole is dark all over, not a bright disc in a dark ring, and a boss gets no wide halo.
//!
//! The neighbours lie at a share of the model's size, so cells and pixels show the same shade.

use fearless_simd::Simd;
use glam::Vec2;

use crate::raster::geometry::view::View;
use crate::raster::shade::fragments::FacetPoints;
use crate::raster::target::Target;
use crate::simd::lanes::{LANES, gathered, saturate};
use crate::simd::vector::{F32x16, I32x16};
use crate::simd::vectorized;

/// The distances of the pairs, as shares of the reach. The first is level, and each is turned further.
const DISTANCES: [f32; 6] = [0.62, 0.17, 0.95, 0.26, 0.78, 0.38];
/// Pairs up to this share of the reach look for creases too.
const CREASE_REACH: f32 = 0.5;
/// The pairs can be repeated, for a smoother shade. Each copy is turned by a share of the angle to
/// the next pair, and scaled.
const COPIES: [(f32, f32); 6] = [(0.0, 1.0), (0.5, 0.86), (0.17, 1.05), (0.67, 0.93), (0.33, 0.8), (0.83, 0.97)];
pub(crate) const ALL_COPIES: usize = COPIES.len();
/// The farthest neighbour, as shares of the scene's radius and, at most, of the pane's height.
const REACH_OF_SCENE: f32 = 0.2;
const REACH_OF_PANE: f32 = 0.12;
/// A gentler bend is no crease, which keeps the facets of a smooth surface from showing.
const LEAST_BEND: f32 = 0.2;
/// For a crease, slopes count within these limits. The lower lets a plane cancel out under a smoothed
/// normal, but keeps a drop on one side, or the background, from hiding a wall on the other.
const CREASE_SLOPES: [f32; 2] = [-0.35, 1.2];
/// A pair's vote grows as the slope from the point up to its middle goes through the first range, and
/// that of its lower neighbour off the tangent plane through the second. Gentle dents stay below both.
const HOLE_SLOPES: [f32; 2] = [0.05, 0.22];
const OFF_PLANE_SLOPES: [f32; 2] = [0.13, 0.3];
/// Unless one of a pair rises more steeply than this, it finds neither a crease nor a hole. Most pairs end there.
const LEAST_RISE: f32 = (LEAST_BEND / 2.0).min(OFF_PLANE_SLOPES[0]);
/// A hole's shade sets in between these shares of the votes. So a pair that lands on two bosses
/// leaves no ghost of them.
const HOLE_SHARES: [f32; 2] = [0.08, 0.45];
/// How much a hole shades, and how much creases would if all pairs found them.
const HOLE_SHADE: f32 = 0.85;
const CREASE_SHADE: f32 = 1.35;
/// A surface is taken to face the eye at least this much, so that the background stays below it.
const LEAST_FACING: f32 = 0.2;
/// That tilts the plane of a surface that faces it less, until it seems to bend. So creases fade out there.
const FACING_FOR_CREASES: [f32; 2] = [0.13, 0.18];

/// How far away the farthest neighbour is, in rows of samples.
pub(crate) fn reach(view: &View, target: &Target) -> f32 {
    (REACH_OF_SCENE * view.focal.y * (view.lens.scene_radius / view.lens.distance) as f32).min(longest_reach(target))
}

/// The same at any zoom.
pub(crate) fn longest_reach(target: &Target) -> f32 {
    REACH_OF_PANE * target.samples().y as f32
}

/// The tangent planes of sixteen points.
#[derive(Clone, Copy)]
pub(crate) struct TangentPlanes<S: Simd> {
    pub nearness: F32x16<S>,
    /// The x and y of the normal, and its part toward the eye.
    pub normal: [F32x16<S>; 2],
    pub facing: F32x16<S>,
}

impl<S: Simd> TangentPlanes<S> {
    #[inline(always)]
    pub fn of(view: &View, FacetPoints { fragments, normal, .. }: &FacetPoints<S>) -> Self {
        let facing = normal.dot(view.toward_eye([fragments.x, fragments.y]));
        Self { nearness: fragments.depth, normal: [normal.x, normal.y], facing }
    }

    /// How the height above them, in the units of camera space at the target, grows with nearness, with
    /// each sample to the right, and with each down. `docs/math.md` derives it.
    #[inline(always)]
    pub fn height_slopes(&self, view: &View) -> [F32x16<S>; 3] {
        let [x, y] = self.normal;
        [
            self.facing.max(LEAST_FACING) * view.depth_span / self.nearness,
            x * view.focal.x.recip(),
            y * -view.focal.y.recip(),
        ]
    }
}

/// Sixteen places in a buffer of depths.
#[derive(Clone, Copy)]
pub(crate) struct DepthPlaces<'a, S: Simd> {
    pub simd: S,
    /// It ends in a run of empty ones.
    pub depths: &'a [f32],
    pub first: usize,
    pub spread: Spread<'a, S>,
}

/// How sixteen places follow from the first.
#[derive(Clone, Copy)]
pub(crate) enum Spread<'a, S: Simd> {
    Adjacent,
    EveryOther,
    /// Each is this many steps on. That is the slowest to read.
    Scattered(&'a I32x16<S>),
}

impl<S: Simd> DepthPlaces<'_, S> {
    /// The depths one step away. Any step outside the buffer, backwards too, lands in its empty end.
    #[inline(always)]
    fn read(&self, step: isize) -> F32x16<S> {
        let index = self.first.wrapping_add_signed(step);
        let run = &self.depths[index.min(self.depths.len() - 2 * LANES)..][..2 * LANES];
        let left = F32x16::from_slice(self.simd, &run[..LANES]);
        match self.spread {
            Spread::Adjacent => left,
            Spread::EveryOther => left.unzip_low(F32x16::from_slice(self.simd, &run[LANES..])),
            Spread::Scattered(steps) => {
                F32x16::load_array(self.simd, gathered(self.depths, (*steps + index as i32).bitcast()))
            }
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Pair {
    /// In the depth that is read.
    step: isize,
    /// The same in samples, and one over its length in camera space.
    offset: Vec2,
    scale: f32,
    finds_creases: bool,
}

/// Where the neighbours are.
pub(crate) struct Kernel {
    pairs: [Pair; DISTANCES.len() * COPIES.len()],
    count: usize,
}

impl Kernel {
    /// For depths that lie `spacing` samples apart, in rows of `stride`.
    pub fn new(view: &View, target: &Target, copies: usize, spacing: i32, stride: usize) -> Self {
        let mut pairs = [Pair::default(); _];
        let count = DISTANCES.len() * copies;
        let reach = reach(view, target) * Vec2::new(view.columns_per_row(), 1.0) / spacing as f32;
        for (index, pair) in pairs.iter_mut().enumerate().take(count) {
            let number = index % DISTANCES.len();
            let copy = index / DISTANCES.len();
            let (turn, stretch) = COPIES[copy];
            let distance = DISTANCES[(number + copy) % DISTANCES.len()];
            let direction = Vec2::from_angle((number as f32 + turn) * std::f32::consts::PI / DISTANCES.len() as f32);
            let steps = (direction * reach * distance * stretch).round();
            let offset = steps * spacing as f32;
            *pair = Pair {
                step: steps.y as isize * stride as isize + steps.x as isize,
                offset,
                scale: if steps == Vec2::ZERO { 0.0 } else { (offset / view.focal).length_recip() },
                finds_creases: distance <= CREASE_REACH,
            };
        }
        Self { pairs, count }
    }

    /// 0 in the open, and about 1 in a hole. The points lie `within` samples of their `places`.
    #[inline(always)]
    pub fn shade<S: Simd>(
        &self,
        view: &View,
        planes: &TangentPlanes<S>,
        within: &[F32x16<S>; 2],
        places: &DepthPlaces<S>,
    ) -> F32x16<S> {
        vectorized!(places.simd, {
            let [right, down] = *within;
            let [per_nearness, per_x, per_y] = planes.height_slopes(view);
            let zero = F32x16::splat(right.simd, 0.0);
            let facing = planes.facing.max(LEAST_FACING);
            let base = -per_x.mul_add(right, per_y.mul_add(down, facing * view.depth_span));
            // Heights above the plane are depths times the facing, which the vote takes out again.
            let to_mean_slope = (facing + facing).approximate_recip();
            let mut creases = zero;
            let mut votes = zero;
            let places = *places;
            for pair in &self.pairs[..self.count] {
                let aside = per_x.mul_add(pair.offset.x, per_y * pair.offset.y);
                let one = places.read(pair.step).mul_add(per_nearness, base + aside) * pair.scale;
                let other = places.read(-pair.step).mul_add(per_nearness, base - aside) * pair.scale;
                let lower = one.min(other);
                let higher = one.max(other);
                if !higher.simd_gt(LEAST_RISE).any_true() {
                    continue;
                }
                if pair.finds_creases {
                    creases += saturate(lower.max(CREASE_SLOPES[0]) + higher.min(CREASE_SLOPES[1]) - LEAST_BEND);
                }
                votes +=
                    saturate(ramp((one + other) * to_mean_slope, HOLE_SLOPES).min(ramp(lower.abs(), OFF_PLANE_SLOPES)));
            }
            let per_pair = (self.count as f32).recip();
            let creases = creases * saturate(ramp(planes.facing, FACING_FOR_CREASES));
            let onset = saturate(ramp(votes * per_pair, HOLE_SHARES));
            (onset * onset * onset.mul_add(-2.0, 3.0)).mul_add(HOLE_SHADE, creases * (per_pair * CREASE_SHADE))
        })
    }
}

/// 0 at the start of a range, and 1 at its end.
#[inline(always)]
fn ramp<S: Simd>(value: F32x16<S>, [start, end]: [f32; 2]) -> F32x16<S> {
    value.mul_add((end - start).recip(), -start / (end - start))
}
