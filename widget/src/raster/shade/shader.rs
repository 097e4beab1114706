//! Fragments in, light out.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};
use glam::Vec3;

use super::attributes::{Fragments, SurfacePoints, only};
use super::lighting::CameraLights;
use super::occlusion::Occlusion;
use crate::lanes::{Vec3x16, in_memory};
use crate::raster::frame::Frame;
use crate::raster::plan::ShadingModel;
use crate::raster::target::Tile;
use crate::raster::target::buffers::{Band, DepthMap};
use crate::raster::target::sample::{SOLID, Sample};
use crate::raster::visibility::facets::Facets;

/// The opacity that an X-ray surface gains as it turns edge on.
const X_RAY_RIM: f32 = 0.6;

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
    lights: &'a CameraLights,
}

impl<'a> Shader<'a> {
    pub fn new(frame: &'a Frame<'a>, lights: &'a CameraLights, depth: DepthMap<'a>) -> Self {
        Self { frame, depth, occlusion: Occlusion::new(frame, depth), lights }
    }

    /// Call it before shading some rows. It pays only in pixels, which outgrow the cache.
    #[inline]
    pub fn prefetch(&self, band: &Band, rows: Range<i32>) {
        if self.frame.target.tile == Tile::Pixel {
            band.prefetch(rows, self.depth, self.occlusion.reach);
        }
    }

    /// The samples that sixteen opaque fragments give. Most of a flat face in the open needs no
    /// shading: it has the colour that `last` remembers for its facet.
    #[inline(always)]
    pub fn color<S: Simd>(
        &self,
        facets: &Facets,
        fragments: &Fragments<S>,
        openness: f32x16<S>,
        lanes: mask32x16<S>,
        last: &mut EvenColor,
    ) -> u32x16<S> {
        let (simd, facet) = (openness.simd, in_memory(&fragments.facets.to_array())[0]);
        let is_even = (fragments.facets.simd_eq(facet) & (openness.simd_eq(1.0) | !lanes)).all_true();
        if is_even && facet == last.facet {
            return u32x16::splat(simd, last.color);
        }
        let colors = self.shade(facets, fragments, &openness).0.to_levels().pack() | SOLID;
        if is_even && facets.list[facet as usize].is_even() && self.lights.is_distant() {
            *last = EvenColor { facet, color: only(lanes, colors)[0] };
        }
        colors
    }

    /// The linear light and the alpha of sixteen fragments. It is large, so all passes share one copy.
    #[inline(never)]
    pub fn shade<S: Simd>(
        &self,
        facets: &Facets,
        fragments: &Fragments<S>,
        openness: &f32x16<S>,
    ) -> (Vec3x16<S>, f32x16<S>) {
        let simd = openness.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let surface = &SurfacePoints::at(simd, self.frame, facets, fragments);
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
                    ShadingModel::Lit | ShadingModel::Toon => {
                        self.lights.falling_on(self.frame.view, fragments, surface, *openness)
                    }
                };
                let reflected = match model {
                    ShadingModel::Toon => light.reflected_in_bands(surface),
                    _ => light.reflected(surface),
                };
                (surface.color.select(surface.unlit, reflected + surface.emissive), surface.alpha)
            },
        )
    }
}
