//! Cavities and silhouettes, read from the depth around each sample.
//!
//! On a flat surface the nearness of two opposite neighbours averages to that of the sample.
//! If they are nearer the sample is in a hollow, and if much farther it is on a silhouette.
//! The neighbours lie at a share of the model's size, so cells and pixels show the same shade.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::{IVec2, Vec2};

use super::canvas::{DepthMap, LANES};
use super::options::{Look, Options};
use super::view::{Target, View};
use super::wide::saturate;

/// The distances of the pairs of neighbours, as shares of the reach.
const DISTANCES: [f32; 6] = [1.0, 0.4, 0.7, 0.9, 0.3, 0.55];
/// Where bands would show, each pair becomes this many, spread around it.
const SPREAD: usize = 4;
/// The farthest neighbour, as shares of the scene's radius and, at most, of the pane's height.
const REACH_OF_SCENE: f32 = 0.085;
const REACH_OF_PANE: f32 = 0.05;
/// A drop behind an edge of this many times the step across it is a silhouette.
pub(crate) const CLIFF: f32 = 5.0;

#[derive(Debug, Clone, Copy, Default)]
struct Pair {
    offset: IVec2,
    /// From a relative difference in nearness to a slope.
    scale: f32,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Occlusion {
    cavity: [Pair; DISTANCES.len() * SPREAD],
    pairs: usize,
    /// 0 if cavities are not shaded.
    strength: f32,
    outline: Option<[Pair; 2]>,
}

impl Occlusion {
    pub fn new(view: &View, target: &Target, options: &Options) -> Self {
        let columns_per_row = Self::columns_per_row(view);
        let pair = |offset: IVec2| {
            let rows = Vec2::new(offset.x as f32 / columns_per_row, offset.y as f32).length();
            Pair { offset, scale: view.slope_scale() / rows.max(1.0) }
        };
        let scene_rows = view.focal.y * (view.lens.scene_radius / view.lens.distance) as f32;
        let reach = (REACH_OF_SCENE * scene_rows).min(Self::longest_reach(target));
        let cavity = std::array::from_fn(|index| {
            let (number, copy) = (index % DISTANCES.len(), index / DISTANCES.len());
            let turn = number as f32 + [0.25, 0.75, 0.0, 0.5][copy];
            let direction = Vec2::from_angle(turn * std::f32::consts::PI / DISTANCES.len() as f32);
            let length =
                reach * (DISTANCES[(number + 2 * copy) % DISTANCES.len()] + [0.0, -0.07, 0.04, -0.035][copy]).min(1.0);
            pair((direction * length * Vec2::new(columns_per_row, 1.0)).round().as_ivec2())
        });
        let strength = match options.look {
            _ if !options.occlusion || !options.is_lit() => 0.0,
            Look::Studio => 2.2,
            Look::Clay => 3.2,
            Look::Toon | Look::XRay => 0.0,
        };
        let dot = target.fine.size();
        let outline = options.has_outlines().then(|| [pair(dot * IVec2::X), pair(dot * IVec2::Y)]);
        let pairs = DISTANCES.len() * if target.shows_bands { SPREAD } else { 1 };
        Self { cavity, pairs, strength, outline }
    }

    /// No neighbour is farther aside than this, whatever the zoom.
    pub fn margin(view: &View, target: &Target) -> usize {
        (Self::longest_reach(target) * Self::columns_per_row(view)) as usize + target.fine.size().x as usize + 1
    }

    fn longest_reach(target: &Target) -> f32 {
        REACH_OF_PANE * (target.size.y * target.samples_per_tile.y) as f32
    }

    fn columns_per_row(view: &View) -> f32 {
        (view.focal.x / view.focal.y).clamp(0.05, 20.0)
    }

    /// From 1 in the open toward 0 in a hollow, for the eight samples from `index`.
    #[inline(always)]
    pub fn openness<S: Simd>(&self, simd: S, depth: &DepthMap, index: usize, center: f32x8<S>) -> f32x8<S> {
        let mut shade = f32x8::splat(simd, 0.0);
        if self.strength > 0.0 {
            let inverse = center.recip();
            for pair in &self.cavity[..self.pairs] {
                // The constant keeps the facets of a smooth surface from showing.
                shade += saturate((bend(simd, depth, index, pair, center) * inverse).mul_add(0.5 * pair.scale, -0.03));
            }
        }
        shade.mul_add(self.strength / self.pairs as f32, 1.0).recip()
    }

    /// The factor that darkens the samples just inside a silhouette, if outlines are on.
    #[inline(always)]
    pub fn outline<S: Simd>(&self, simd: S, depth: &DepthMap, index: usize, center: f32x8<S>) -> Option<f32x8<S>> {
        let [across, down] = self.outline.as_ref()?;
        let drop = (bend(simd, depth, index, across, center) * across.scale)
            .min(bend(simd, depth, index, down, center) * down.scale);
        Some(saturate((drop / center).mul_add(1.0 / CLIFF, 1.6)).mul_add(0.9, 0.1))
    }
}

/// The sum of two opposite neighbours, less twice the centre.
#[inline(always)]
fn bend<S: Simd>(simd: S, depth: &DepthMap, index: usize, pair: &Pair, center: f32x8<S>) -> f32x8<S> {
    let step = pair.offset.y as isize * depth.extent.stride as isize + pair.offset.x as isize;
    load(simd, depth, index.wrapping_add_signed(step)) + load(simd, depth, index.wrapping_add_signed(-step))
        - center
        - center
}

#[inline(always)]
fn load<S: Simd>(simd: S, depth: &DepthMap, index: usize) -> f32x8<S> {
    match depth.values.get(index..).and_then(<[f32]>::first_chunk::<LANES>) {
        Some(values) => f32x8::load_array(simd, *values),
        None => f32x8::splat(simd, 0.0),
    }
}
