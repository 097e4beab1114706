//! What the surface is like at sixteen fragments: its normal, colour and finish.
//!
//! Each lane may be on a facet of its own, and of any material.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};
use glam::Vec4;

use super::texture::{self, TextureCoordinates};
use crate::lanes::{LANES, Vec3x16, in_memory, saturate, set_lanes, splat4, transposed};
use crate::model::material::Material;
use crate::raster::frame::Frame;
use crate::raster::geometry::material::DrawMaterial;
use crate::raster::visibility::facets::{Facets, Plane, SPHERICAL};

/// Sixteen places on facets.
#[derive(Clone, Copy)]
pub(crate) struct Fragments<S: Simd> {
    pub facets: u32x16<S>,
    /// A sample that the facet covers, and its nearness there.
    pub x: f32x16<S>,
    pub y: f32x16<S>,
    pub depth: f32x16<S>,
    /// From that sample to the centroid of all that the fragment stands for.
    pub to_centroid: [f32x16<S>; 2],
    /// How many samples across textures are filtered.
    pub width: f32,
}

impl<S: Simd> Fragments<S> {
    /// Each stands for one sample.
    #[inline(always)]
    pub fn at_samples(facets: u32x16<S>, x: f32x16<S>, y: f32x16<S>, depth: f32x16<S>) -> Self {
        Self { facets, x, y, depth, to_centroid: [f32x16::splat(x.simd, 0.0); 2], width: 1.0 }
    }
}

/// `values` in the `lanes`, of which there must be some. The other lanes repeat one of those, so
/// that they cost no reads of their own.
#[inline(always)]
pub(crate) fn only<S: Simd>(lanes: mask32x16<S>, values: u32x16<S>) -> u32x16<S> {
    let first = values[lanes.to_bitmask().trailing_zeros() as usize % LANES];
    lanes.select(values, u32x16::splat(values.simd, first))
}

#[derive(Clone, Copy)]
pub(crate) struct SurfacePoints<S: Simd> {
    /// A unit vector in camera space.
    pub normal: Vec3x16<S>,
    /// Linear light.
    pub color: Vec3x16<S>,
    pub alpha: f32x16<S>,
    pub emissive: Vec3x16<S>,
    pub metallic: f32x16<S>,
    pub roughness: f32x16<S>,
    pub unlit: mask32x16<S>,
}

/// The entries of a table that the lanes name.
enum Entries<'a, T> {
    /// A large triangle, or one material: the common case is the cheap one.
    Same(&'a T),
    Each([&'a T; LANES]),
}

impl<'a, T> Entries<'a, T> {
    #[inline(always)]
    fn new<S: Simd>(table: &'a [T], indices: u32x16<S>) -> Self {
        let numbers = indices.to_array();
        let (numbers, is_same) = (in_memory(&numbers), indices.simd_eq(indices.rotate_elements_left::<1>()).all_true());
        let first = &table[numbers[0] as usize];
        if is_same {
            return Self::Same(first);
        }
        let mut entries = [first; LANES];
        for (entry, &index) in entries.iter_mut().zip(numbers) {
            *entry = &table[index as usize];
        }
        Self::Each(entries)
    }

    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, field: impl Fn(&T) -> Vec4) -> [f32x16<S>; 4] {
        match self {
            Self::Same(entry) => splat4(simd, field(entry)),
            Self::Each(entries) => transposed(simd, |lane| field(entries[lane])),
        }
    }

    #[inline(always)]
    fn read_plane<S: Simd>(&self, simd: S, plane: impl Fn(&T) -> &Plane) -> Planes<S> {
        Planes {
            value: self.read(simd, |entry| plane(entry).value),
            per_x: self.read(simd, |entry| plane(entry).per_x),
            per_y: self.read(simd, |entry| plane(entry).per_y),
        }
    }
}

struct Planes<S: Simd> {
    value: [f32x16<S>; 4],
    per_x: [f32x16<S>; 4],
    per_y: [f32x16<S>; 4],
}

impl<S: Simd> Planes<S> {
    #[inline(always)]
    fn at(&self, component: usize, [x, y]: [f32x16<S>; 2]) -> f32x16<S> {
        self.per_x[component].mul_add(x, self.per_y[component].mul_add(y, self.value[component]))
    }

    #[inline(always)]
    fn xyz_at(&self, offset: [f32x16<S>; 2]) -> Vec3x16<S> {
        Vec3x16 { x: self.at(0, offset), y: self.at(1, offset), z: self.at(2, offset) }
    }
}

impl<S: Simd> SurfacePoints<S> {
    #[inline(always)]
    pub fn at(simd: S, frame: &Frame, facets: &Facets, fragments: &Fragments<S>) -> Self {
        let entries = Entries::new(&facets.list, fragments.facets);
        let [origin_x, origin_y, reach, form] = entries.read(simd, |facet| facet.origin_and_reach);
        let [right, down] = fragments.to_centroid;
        let offset = [right.mul_add(reach, fragments.x - origin_x), down.mul_add(reach, fragments.y - origin_y)];
        let normals = entries.read_plane(simd, |facet| &facet.normal);
        let (material_numbers, paint_numbers): (u32x16<S>, u32x16<S>) =
            (normals.value[3].bitcast(), normals.per_x[3].bitcast());

        let materials = Entries::new(&frame.draws.materials, material_numbers);
        let (color, alpha) = Vec3x16::split(materials.read(simd, |material| material.color));
        let (emissive, unlit) =
            Vec3x16::split(materials.read(simd, |material| material.emissive.extend(material.unlit.into())));
        let [metallic, roughness, has_colors, has_textures] = materials.read(simd, |material: &DrawMaterial| {
            Vec4::new(
                material.metallic,
                material.roughness,
                material.vertex_colors.into(),
                material.textures_of.is_some().into(),
            )
        });
        let mut normal = normals.xyz_at(offset);
        if form.simd_eq(SPHERICAL).any_true() {
            let bulge = (-normal.length_squared() + 1.0).max(0.0).sqrt();
            let toward_eye = frame.view.toward_eye([fragments.x, fragments.y]).normalized();
            normal = normal.plus(toward_eye, bulge).select(form.simd_eq(SPHERICAL), normal);
        }
        let normal = normal.normalized();
        let mut surface = Self { normal, color, alpha, emissive, metallic, roughness, unlit: unlit.simd_gt(0.0) };
        if paint_numbers.simd_eq(0).all_true() {
            return surface;
        }

        let paints = Entries::new(&facets.paints, paint_numbers);
        let uvs = paints.read_plane(simd, |paint| &paint.uv);
        let w = uvs.at(2, offset).recip();
        if has_colors.simd_gt(0.0).any_true() {
            let colors = paints.read_plane(simd, |paint| &paint.color);
            let color = colors.xyz_at(offset) * w;
            surface.color =
                surface.color * Vec3x16 { x: saturate(color.x), y: saturate(color.y), z: saturate(color.z) };
            surface.alpha *= saturate(colors.at(3, offset) * w);
        }
        let ([u, v], scale) = ([uvs.at(0, offset) * w, uvs.at(1, offset) * w], w * fragments.width);
        let coordinates = TextureCoordinates {
            uv: [u, v],
            per_x: [(uvs.per_x[0] - u * uvs.per_x[2]) * scale, (uvs.per_x[1] - v * uvs.per_x[2]) * scale],
            per_y: [(uvs.per_y[0] - u * uvs.per_y[2]) * scale, (uvs.per_y[1] - v * uvs.per_y[2]) * scale],
        };
        let mut still_to_texture = has_textures.simd_gt(0.0);
        while let Some(lane) = set_lanes(still_to_texture).next() {
            let number = in_memory(&material_numbers.to_array())[lane];
            let lanes = material_numbers.simd_eq(number);
            if let Some(instance) = frame.draws.materials[number as usize].textures_of {
                surface.apply_textures(simd, frame.instances[instance as usize].material(), &coordinates, lanes);
            }
            still_to_texture &= !lanes;
        }
        surface
    }

    #[inline(always)]
    fn apply_textures(&mut self, simd: S, material: &Material, at: &TextureCoordinates<S>, lanes: mask32x16<S>) {
        const PER_LEVEL: f32 = 1.0 / 255.0;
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
    }
}
