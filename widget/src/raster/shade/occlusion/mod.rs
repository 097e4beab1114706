//! Ambient occlusion: how open to the light each fragment is.
//!
//! Cells measure each fragment's [cavity](super::cavity) in the depth buffer. Pixels read it from a
//! [`CavityMap`].

pub(crate) mod cavity;
pub(crate) mod cavity_map;

use fearless_simd::Simd;
use glam::{IVec2, Vec3};

use self::cavity::{DepthPlaces, Kernel, Spread, TangentPlanes};
use self::cavity_map::CavityMap;
use super::fragments::{FacetPoints, Fragments};
use super::outline::CLIFF;
use crate::raster::buffers::DepthMap;
use crate::raster::frame::Frame;
use crate::raster::geometry::view::View;
use crate::raster::target::{ShadingRate, Target, Tile};
use crate::simd::lanes::Vec3x16;
use crate::simd::vector::{F32x16, Mask32x16};

/// From this reach on, in samples, the shade changes slowly enough for two rows of quads to share it,
/// unless their normals differ by more than this cosine.
const REACH_FOR_SHARING: f32 = 20.0;
const SAME_SURFACE_COSINE: f32 = 0.5;
/// How many copies of the neighbours finely sampled cells take, and those of a small pane. Others take one.
const FINE_COPIES: usize = 4;
const SMALL_PANE_COPIES: usize = 3;

pub(crate) struct Occlusion<'a> {
    view: &'a View,
    depth: DepthMap<'a>,
    kernel: Kernel,
    map: Option<&'a CavityMap>,
    strength: f32,
    /// How many rows of samples may share one value.
    pub rows_at_a_time: i32,
    /// Whether a quad's second surface takes a [`borrowed`] openness. Its own would take scattered reads.
    pub is_borrowed: bool,
    /// The share of its nearness by which a surface may change from one row of fragments to the next.
    cliff: f32,
}

/// Where sixteen fragments in a row lie.
pub(super) struct Run<'a, S: Simd> {
    pub first: IVec2,
    pub spread: Spread<'a, S>,
    /// How many samples to the right of its place, and below it, each one is.
    pub within: [F32x16<S>; 2],
}

/// The openness of the last run of fragments, and the surface that it was found on.
pub(crate) struct RowAbove<S: Simd> {
    depth: F32x16<S>,
    normal: Vec3x16<S>,
    openness: F32x16<S>,
}

impl<S: Simd> RowAbove<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let one = F32x16::splat(simd, 1.0);
        Self { depth: F32x16::splat(simd, f32::MIN), normal: Vec3x16::splat(simd, Vec3::ZERO), openness: one }
    }
}

/// For points at a `depth` in a run of quads: the `openness` of the closest in depth among the
/// `leaders` of the same quad and the two beside it.
#[inline(always)]
pub(super) fn borrowed<S: Simd>(depth: F32x16<S>, leaders: F32x16<S>, openness: F32x16<S>) -> F32x16<S> {
    let mut least_gap = (leaders - depth).abs();
    let mut best = openness;
    let outside = F32x16::splat(depth.simd, f32::MAX);
    for (leaders, openness) in [
        (leaders.slide::<1>(outside), openness.slide::<1>(openness)),
        (outside.slide::<15>(leaders), openness.slide::<15>(openness)),
    ] {
        let gap = (leaders - depth).abs();
        best = gap.simd_lt(least_gap).select(openness, best);
        least_gap = gap.min(least_gap);
    }
    best
}

/// No neighbour in the depth buffer is farther aside than this, whatever the zoom.
pub(crate) fn margin(view: &View, target: &Target) -> usize {
    let reach = if target.tile == Tile::Cell { cavity::longest_reach(target) * view.columns_per_row() } else { 0.0 };
    reach as usize + target.edge_dots.size.x as usize + 1
}

impl<'a> Occlusion<'a> {
    /// `map` is up to date if the plan uses one.
    pub fn new(&Frame { view, target, plan, .. }: &Frame<'a>, depth: DepthMap<'a>, map: &'a CavityMap) -> Self {
        let is_fine = target.samples_per_tile.y > 8;
        let copies = match is_fine {
            true => FINE_COPIES,
            false if target.is_small_pane() => SMALL_PANE_COPIES,
            false => 1,
        };
        Self {
            view,
            depth,
            kernel: Kernel::new(view, target, copies, 1, depth.step(IVec2::Y) as usize),
            map: plan.has_cavity_map.then_some(map),
            strength: plan.cavity_strength,
            rows_at_a_time: match (target.tile, target.shading_rate) {
                (Tile::Pixel, ShadingRate::Samples) => 1,
                (_, ShadingRate::Quads) if cavity::reach(view, target) >= REACH_FOR_SHARING => 4,
                (_, ShadingRate::Quads) => 2,
                (Tile::Cell, ShadingRate::Samples) if is_fine => 2,
                (Tile::Cell, ShadingRate::Samples) => 1,
            },
            is_borrowed: target.tile == Tile::Cell && !target.is_small_pane(),
            cliff: CLIFF * target.samples_per_tile.y as f32 / view.slope_scale(),
        }
    }

    /// From 1 in the open toward 0 in a hollow.
    #[inline(always)]
    pub(super) fn found<S: Simd>(&self, run: Run<S>, points: &FacetPoints<S>) -> F32x16<S> {
        let simd = points.paints.simd;
        let shade = match self.map {
            _ if self.strength == 0.0 => return F32x16::splat(simd, 1.0),
            Some(map) => map.at(self.view, points),
            None => {
                let first = self.depth.index(run.first);
                let places = DepthPlaces { simd, depths: self.depth.values(), first, spread: run.spread };
                self.kernel.shade(self.view, &TangentPlanes::of(self.view, points), &run.within, &places)
            }
        };
        self.openness(shade)
    }

    /// The same for sixteen samples that lie anywhere.
    #[inline(always)]
    pub fn anywhere<S: Simd>(&self, points: &FacetPoints<S>) -> F32x16<S> {
        let Fragments { x, y, .. } = *points.fragments;
        let steps = self.depth.steps(x.to_int(), y.to_int());
        let spread = Spread::Scattered(&steps);
        self.found(Run { first: IVec2::ZERO, spread, within: [F32x16::splat(x.simd, 0.0); 2] }, points)
    }

    /// The openness of the run `above`, if the `lanes` are all on its surface. Otherwise it is found, and replaces that.
    #[inline(always)]
    pub(super) fn shared_or_found<S: Simd>(
        &self,
        run: Run<S>,
        points: &FacetPoints<S>,
        lanes: Mask32x16<S>,
        above: &mut RowAbove<S>,
    ) -> F32x16<S> {
        if self.strength == 0.0 {
            return above.openness;
        }
        let depth = points.fragments.depth;
        let is_same = (above.depth - depth).abs().simd_le(depth * self.cliff)
            & points.normal.dot(above.normal).simd_ge(SAME_SURFACE_COSINE);
        if !(is_same | !lanes).all_true() {
            above.openness = lanes.select(self.found(run, points), above.openness);
            above.depth = lanes.select(depth, above.depth);
            above.normal = points.normal.select(lanes, above.normal);
        }
        above.openness
    }

    #[inline(always)]
    fn openness<S: Simd>(&self, shade: F32x16<S>) -> F32x16<S> {
        shade.mul_add(self.strength, 1.0).recip()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::simd::dispatch;

    #[test]
    fn a_second_surface_borrows_from_its_own_side_of_a_cliff() {
        // A near, open surface leads the first eight quads, and a far, shaded one the rest.
        let halves = |left: f32, right: f32| std::array::from_fn(|lane| if lane < 8 { left } else { right });
        let found = dispatch!(Level::new(), simd => {
            let lanes = |left, right| F32x16::load_array(simd, halves(left, right));
            borrowed(lanes(1.01, 1.99), lanes(2.0, 1.0), lanes(0.9, 0.4)).to_array()
        });
        assert_eq!(found[6..10], [0.9, 0.4, 0.9, 0.4]);
        assert_eq!([found[0], found[15]], [0.9, 0.4], "the ends of a run are not neighbours");
    }
}
