//! Fragments in, light out.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};
use glam::Vec3;

use super::attributes::SurfacePoints;
use super::cavity_map::CavityMap;
use super::fragments::{FacetPoints, Fragments, only};
use super::lights::{CameraLights, Exposure};
use super::occlusion::Occlusion;
use super::reflectance::LitPoints;
use super::shadow::ShadowMap;
use crate::lanes::{Vec3x16, in_memory};
use crate::raster::frame::Frame;
use crate::raster::plan::ShadingModel;
use crate::raster::target::Tile;
use crate::raster::target::buffers::{Band, DepthMap};
use crate::raster::target::sample::{SOLID, Sample};
use crate::raster::visibility::facets::Facets;

/// The opacity that an X-ray surface gains as it turns edge on.
const X_RAY_RIM: f32 = 0.6;

/// More facets than this have left the cache by the time they are shaded. They are then looked for
/// at samples this far apart.
const MOST_CACHED_FACETS: usize = 1000;
const PREFETCH_STEP: usize = 4;

/// A facet that has one colour wherever it is in the open.
#[derive(Default)]
pub(crate) struct EvenColor {
    facet: Sample,
    color: Sample,
}

/// What shading reads.
pub(crate) struct Shader<'a> {
    pub frame: &'a Frame<'a>,
    pub depth: DepthMap<'a>,
    pub occlusion: Occlusion<'a>,
    pub shadows: Option<ShadowMap<'a>>,
    lights: &'a CameraLights,
}

impl<'a> Shader<'a> {
    pub fn new(
        frame: &'a Frame<'a>,
        lights: &'a CameraLights,
        depth: DepthMap<'a>,
        cavities: &'a CavityMap,
        shadows: Option<ShadowMap<'a>>,
    ) -> Self {
        Self { frame, depth, occlusion: Occlusion::new(frame, depth, cavities), shadows, lights }
    }

    /// Call it before shading some rows. It pays only in pixels, which outgrow the cache.
    #[inline]
    pub fn prefetch(&self, facets: &Facets, band: &Band, rows: Range<i32>) {
        if self.frame.target.tile == Tile::Pixel {
            band.prefetch(rows.clone(), self.depth);
            if facets.list.len() > MOST_CACHED_FACETS {
                rows.step_by(PREFETCH_STEP)
                    .for_each(|y| facets.prefetch(band.drawn_samples(y).iter().step_by(PREFETCH_STEP)));
            }
        }
    }

    #[inline(always)]
    pub fn exposure<S: Simd>(&self, points: &FacetPoints<S>, openness: f32x16<S>) -> Exposure<S> {
        let main_light = match &self.shadows {
            Some(shadows) => shadows.light_on_surface(self.frame.view, points),
            None => f32x16::splat(openness.simd, 1.0),
        };
        Exposure { openness, main_light }
    }

    /// The samples that sixteen opaque fragments give. Most of a flat face in the open needs no
    /// shading: it has the colour that `last` remembers for its facet.
    #[inline(always)]
    pub fn color<S: Simd>(
        &self,
        facets: &Facets,
        points: &FacetPoints<S>,
        openness: f32x16<S>,
        lanes: mask32x16<S>,
        last: &mut EvenColor,
    ) -> u32x16<S> {
        let (simd, ids, exposure) = (openness.simd, points.fragments.facets, &self.exposure(points, openness));
        let (facet, is_open) = (in_memory(&ids.to_array())[0], (openness * exposure.main_light).simd_eq(1.0));
        let is_even = (ids.simd_eq(facet) & (is_open | !lanes)).all_true();
        if is_even && facet == last.facet {
            return u32x16::splat(simd, last.color);
        }
        let colors = self.shade(facets, points, exposure).0.to_levels().pack() | SOLID;
        if is_even && facets.list[facet as usize].is_even() && self.lights.is_distant() {
            *last = EvenColor { facet, color: only(lanes, colors)[0] };
        }
        colors
    }

    /// As [`Self::shade`], for fragments that are in no hollow and no shadow.
    #[inline(always)]
    pub fn shade_in_the_open<S: Simd>(&self, facets: &Facets, fragments: Fragments<S>) -> (Vec3x16<S>, f32x16<S>) {
        let one = f32x16::splat(fragments.x.simd, 1.0);
        self.shade(
            facets,
            &FacetPoints::of(self.frame.view, facets, fragments),
            &Exposure { openness: one, main_light: one },
        )
    }

    /// The linear light and the alpha of sixteen fragments. It is large, so all passes share one copy.
    #[inline(never)]
    pub fn shade<S: Simd>(
        &self,
        facets: &Facets,
        points: &FacetPoints<S>,
        exposure: &Exposure<S>,
    ) -> (Vec3x16<S>, f32x16<S>) {
        let simd = exposure.openness.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let surface = &SurfacePoints::at(simd, self.frame, facets, points);
                let model = self.frame.plan.shading_model;
                let light = match model {
                    ShadingModel::Normals => {
                        let middle = Vec3x16::splat(simd, Vec3::splat(127.5));
                        return (middle.plus(surface.normal, middle.x).to_light(), surface.alpha);
                    }
                    ShadingModel::XRay { glow, least_alpha } => {
                        let grazing = f32x16::splat(simd, 1.0) - surface.normal.z.abs();
                        return (Vec3x16::splat(simd, glow), (grazing * grazing).mul_add(X_RAY_RIM, least_alpha));
                    }
                    _ if surface.unlit.all_true() => return (surface.color, surface.alpha),
                    ShadingModel::Material | ShadingModel::Toon => {
                        LitPoints::new(self.lights, self.frame.view, points, surface, *exposure)
                    }
                };
                let reflected = match model {
                    ShadingModel::Toon => light.reflected_in_bands(),
                    _ => light.reflected(self.frame.view, points),
                };
                (surface.color.select(surface.unlit, reflected + surface.emissive), surface.alpha)
            },
        )
    }
}
