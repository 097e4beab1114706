//! Fragments in, light out.

use fearless_simd::Simd;
use glam::Vec3;

use super::attributes::SurfacePoints;
use super::fragments::{FacetPoints, Fragments, only};
use super::light::lights::{CameraLights, Exposure};
use super::light::reflectance::{LitPoints, is_satin, reflected_by_satin};
use super::occlusion::Occlusion;
use super::occlusion::cavity_map::CavityMap;
use super::paint::PaintPoints;
use super::shadow::ShadowMap;
use super::texture::{self, PER_LEVEL};
use crate::raster::buffers::sample::{SOLID, Sample};
use crate::raster::buffers::{Band, DepthMap};
use crate::raster::frame::Frame;
use crate::raster::geometry::material::DrawMaterial;
use crate::raster::plan::ShadingModel;
use crate::raster::target::Tile;
use crate::raster::visibility::facets::Facets;
use crate::simd::lanes::{Vec3x16, in_memory, splat4};
use crate::simd::vector::{F32x16, Mask32x16, U32x16};
use crate::simd::vectorized;

/// The opacity that an X-ray surface gains as it turns edge on.
const X_RAY_RIM: f32 = 0.6;

/// The rows of samples that are fetched into the cache together.
const PREFETCHED_ROWS: i32 = 8;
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

    /// Call it before shading the rows from `top` on. It pays only in pixels, which outgrow the cache.
    pub fn prefetch(&self, facets: &Facets, band: &Band, top: i32) {
        if self.frame.target.tile != Tile::Pixel || top % PREFETCHED_ROWS != 0 {
            return;
        }
        let rows = top..band.rows().end.min(top + PREFETCHED_ROWS);
        band.prefetch(rows.clone(), self.depth);
        if facets.list.len() > MOST_CACHED_FACETS {
            for y in rows.step_by(PREFETCH_STEP) {
                facets.prefetch(band.drawn_samples(y).iter().step_by(PREFETCH_STEP));
            }
        }
    }

    #[inline(always)]
    pub fn exposure<S: Simd>(&self, points: &FacetPoints<S>, openness: F32x16<S>) -> Exposure<S> {
        let main_light = match &self.shadows {
            Some(shadows) => shadows.light_on_surface(self.frame.view, points),
            None => F32x16::splat(openness.simd, 1.0),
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
        openness: F32x16<S>,
        lanes: Mask32x16<S>,
        last: &mut EvenColor,
    ) -> U32x16<S> {
        let simd = openness.simd;
        let ids = points.fragments.facets;
        let exposure = &self.exposure(points, openness);
        let facet = in_memory(&ids.to_array())[0];
        let is_open = (openness * exposure.main_light).simd_eq(1.0);
        let is_even = (ids.simd_eq(facet) & (is_open | !lanes)).all_true();
        if is_even && facet == last.facet {
            return U32x16::splat(simd, last.color);
        }
        let colors = vectorized!(simd, self.shade(facets, points, exposure).0.to_levels().pack() | SOLID);
        if is_even && facets.list[facet as usize].is_even() && self.lights.is_distant() {
            *last = EvenColor { facet, color: only(lanes, colors)[0] };
        }
        colors
    }

    /// As [`Self::shade`], for fragments that are in no hollow and no shadow.
    #[inline(always)]
    pub fn shade_in_the_open<S: Simd>(&self, facets: &Facets, fragments: &Fragments<S>) -> (Vec3x16<S>, F32x16<S>) {
        let one = F32x16::splat(fragments.x.simd, 1.0);
        self.shade(
            facets,
            &FacetPoints::of(self.frame.view, facets, fragments),
            &Exposure { openness: one, main_light: one },
        )
    }

    /// The linear light and the alpha of sixteen fragments.
    #[inline(always)]
    pub fn shade<S: Simd>(
        &self,
        facets: &Facets,
        points: &FacetPoints<S>,
        exposure: &Exposure<S>,
    ) -> (Vec3x16<S>, F32x16<S>) {
        let first = in_memory(&points.materials.to_array())[0];
        let material = &self.frame.draws.materials[first as usize];
        let has_short_path = self.frame.plan.shading_model == ShadingModel::Material
            && self.lights.is_distant()
            && is_satin(material)
            && !(material.unlit || material.has_other_maps)
            && points.materials.simd_eq(first).all_true();
        match has_short_path {
            true => self.shade_satin(material, facets, points, exposure),
            false => self.shade_any(facets, points, exposure),
        }
    }

    /// For the commonest case: one satin material, with no map but that of its colour, in distant light.
    #[inline(always)]
    fn shade_satin<S: Simd>(
        &self,
        material: &DrawMaterial,
        facets: &Facets,
        points: &FacetPoints<S>,
        exposure: &Exposure<S>,
    ) -> (Vec3x16<S>, F32x16<S>) {
        let simd = exposure.openness.simd;
        vectorized!(simd, {
            let (mut color, mut alpha) = Vec3x16::split(splat4(simd, material.color));
            if material.is_painted() {
                let paint = PaintPoints::at(self.frame, facets, points, material.vertex_colors);
                color = color * paint.color;
                alpha *= paint.alpha;
                if let Some(map) = material.color_map(self.frame.instances) {
                    let texels = texture::sample(simd, map, &paint.coordinates);
                    color = color * texels.color.to_light();
                    alpha = alpha * texels.alpha * PER_LEVEL;
                }
            }
            let reflected = reflected_by_satin(material, color, self.lights, points.normal, exposure);
            (reflected + Vec3x16::splat(simd, material.emissive), alpha)
        })
    }

    #[inline(always)]
    fn shade_any<S: Simd>(
        &self,
        facets: &Facets,
        points: &FacetPoints<S>,
        exposure: &Exposure<S>,
    ) -> (Vec3x16<S>, F32x16<S>) {
        let simd = exposure.openness.simd;
        vectorized!(simd, {
            let surface = &SurfacePoints::at(simd, self.frame, facets, points);
            let model = self.frame.plan.shading_model;
            let light = match model {
                ShadingModel::Normals => {
                    let middle = Vec3x16::splat(simd, Vec3::splat(127.5));
                    return (middle.plus(surface.normal, middle.x).to_light(), surface.alpha);
                }
                ShadingModel::XRay { glow, least_alpha } => {
                    let grazing = F32x16::splat(simd, 1.0) - surface.normal.z.abs();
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
        })
    }
}
