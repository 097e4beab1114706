//! What the surface is like at sixteen fragments, after its material's maps: normal, colour and finish.

use fearless_simd::Simd;
use glam::{Vec3, Vec4};

use super::fragments::FacetPoints;
use super::paint::PaintPoints;
use super::tables::Entries;
use super::texture::{self, PER_LEVEL, TextureCoordinates};
use crate::material::{Material, ScaledMap};
use crate::raster::frame::Frame;
use crate::raster::geometry::material::DrawMaterial;
use crate::raster::visibility::facets::Facets;
use crate::simd::lanes::{Vec3x16, in_memory, set_lanes};
use crate::simd::vector::{F32x16, Mask32x16};

#[derive(Clone, Copy)]
pub(crate) struct SurfacePoints<S: Simd> {
    /// A unit vector in camera space.
    pub normal: Vec3x16<S>,
    /// Linear light.
    pub color: Vec3x16<S>,
    pub alpha: F32x16<S>,
    pub emissive: Vec3x16<S>,
    pub metallic: F32x16<S>,
    pub roughness: F32x16<S>,
    /// What the part that is not metal mirrors, head on.
    pub specular: Vec3x16<S>,
    /// From the occlusion map: 1 in the open.
    pub openness: F32x16<S>,
    pub unlit: Mask32x16<S>,
}

impl<S: Simd> SurfacePoints<S> {
    #[inline(always)]
    pub fn at(simd: S, frame: &Frame, facets: &Facets, points: &FacetPoints<S>) -> Self {
        let materials = Entries::new(&frame.draws.materials, points.materials);
        let (color, alpha) = Vec3x16::split(materials.read(simd, |material| material.color));
        let (emissive, metallic) =
            Vec3x16::split(materials.read(simd, |material| material.emissive.extend(material.metallic)));
        let (specular, roughness) =
            Vec3x16::split(materials.read(simd, |material| material.specular.extend(material.roughness)));
        let [unlit, has_colors, has_textures, openness] = materials.read(simd, |material: &DrawMaterial| {
            Vec4::new(material.unlit.into(), material.vertex_colors.into(), material.textures_of.is_some().into(), 1.0)
        });
        let normal = points.normal;
        let unlit = unlit.simd_gt(0.0);
        let mut surface = Self { normal, color, alpha, emissive, metallic, roughness, specular, openness, unlit };
        if points.paints.simd_eq(0).all_true() {
            return surface;
        }

        let paint = &PaintPoints::at(frame, facets, points, has_colors.simd_gt(0.0).any_true());
        surface.color = surface.color * paint.color;
        surface.alpha *= paint.alpha;
        let mut still_to_texture = has_textures.simd_gt(0.0);
        while let Some(lane) = set_lanes(still_to_texture).next() {
            let number = in_memory(&points.materials.to_array())[lane];
            let lanes = points.materials.simd_eq(number);
            let shown = &frame.draws.materials[number as usize];
            if let Some(material) = shown.textures_of.map(|instance| frame.instances[instance as usize].material()) {
                if shown.shows_finish {
                    surface.apply_finish(simd, material, &paint.coordinates, lanes);
                }
                if shown.shows_relief {
                    surface.apply_relief(material, facets, points, paint, lanes);
                }
            }
            still_to_texture &= !lanes;
        }
        surface
    }

    #[inline(always)]
    fn apply_finish(&mut self, simd: S, material: &Material, at: &TextureCoordinates<S>, lanes: Mask32x16<S>) {
        if let Some(map) = &material.color_map {
            let texels = texture::sample(simd, map, at);
            self.color = (self.color * texels.color.to_light()).select(lanes, self.color);
            self.alpha = lanes.select(self.alpha * texels.alpha * PER_LEVEL, self.alpha);
        }
        if let Some(map) = &material.emissive_map {
            let texels = texture::sample(simd, map, at);
            self.emissive = (self.emissive * texels.color.to_light()).select(lanes, self.emissive);
        }
        if let Some(map) = &material.metallic_roughness_map {
            let texels = texture::sample(simd, map, at);
            self.roughness = lanes.select(self.roughness * texels.color.y * PER_LEVEL, self.roughness);
            self.metallic = lanes.select(self.metallic * texels.color.z * PER_LEVEL, self.metallic);
        }
        if let Some(map) = &material.specular_glossiness_map {
            let texels = texture::sample(simd, map, at);
            self.specular = (self.specular * texels.color.to_light()).select(lanes, self.specular);
            self.roughness =
                lanes.select((self.roughness - 1.0).mul_add(texels.alpha * PER_LEVEL, 1.0), self.roughness);
        }
        if let Some(ScaledMap { map, scale }) = &material.transmission_map {
            let kept = texture::sample(simd, map, at).color.x.mul_add(-scale * PER_LEVEL, 1.0);
            self.alpha = lanes.select(self.alpha * kept, self.alpha);
        }
    }

    #[inline(always)]
    fn apply_relief(
        &mut self,
        material: &Material,
        facets: &Facets,
        points: &FacetPoints<S>,
        paint: &PaintPoints<S>,
        lanes: Mask32x16<S>,
    ) {
        let simd = self.alpha.simd;
        let normal = self.normal;
        if let Some(ScaledMap { map, scale }) = &material.normal_map {
            let planes = Entries::new(&facets.tangents, paint.tangents).read_plane(simd, |plane| plane);
            let tangent = planes.xyz_at(points.offset);
            let tangent = tangent.plus(normal, -tangent.dot(normal)).normalized();
            let lean = texture::sample(simd, map, &paint.coordinates).color - Vec3x16::splat(simd, Vec3::splat(127.5));
            let upward = planes.value[3].simd_lt(0.0).select(-lean.y, lean.y);
            // Some maps store only x and y, and leave z at 0.
            let height = (lean.x.mul_add(-lean.x, 127.5 * 127.5) - lean.y * lean.y).max(1.0).sqrt();
            let height = lean.z.simd_gt(0.0).select(lean.z, height);
            let leaning = (normal * height).plus(tangent, lean.x * *scale).plus(normal.cross(tangent), upward * *scale);
            self.normal = leaning.normalized().select(lanes, normal);
        }
        if let Some(ScaledMap { map, scale }) = &material.occlusion_map {
            let openness =
                texture::sample(simd, map, &paint.coordinates).color.x.mul_add(scale * PER_LEVEL, 1.0 - scale);
            self.openness = lanes.select(openness, self.openness);
        }
    }
}
