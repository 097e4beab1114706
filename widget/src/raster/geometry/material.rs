//! A material as one frame shows it: after the object's own colour and the look.

use glam::{Vec3, Vec4};

use super::instances::Instance;
use crate::model::material::Alpha;
use crate::raster::plan::MaterialOverride;

/// Terracotta, in linear light.
const CLAY_COLOR: Vec4 = Vec4::new(0.72, 0.36, 0.22, 1.0);
const CLAY_ROUGHNESS: f32 = 0.85;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct DrawMaterial {
    /// Linear light and opacity.
    pub color: Vec4,
    pub emissive: Vec3,
    pub metallic: f32,
    pub roughness: f32,
    pub unlit: bool,
    pub alpha: Alpha,
    pub vertex_colors: bool,
    /// An instance whose material has the textures, if any are used.
    pub textures_of: Option<u32>,
}

impl DrawMaterial {
    /// `number` is that of `instance`.
    pub fn new(instance: &Instance, number: u32, look: MaterialOverride) -> Self {
        let (material, vertices) = (instance.material(), &instance.data().geometry.vertices);
        let (vertex_colors, has_uvs) = (!vertices.colors.is_empty(), !vertices.uvs.is_empty());
        let shows_texture = has_uvs && instance.tint.is_none();
        let own = Self {
            color: material.base_color(vertex_colors || has_uvs && material.color_map.is_some()),
            emissive: material.emissive,
            metallic: material.metallic,
            roughness: material.roughness,
            unlit: material.unlit || look == MaterialOverride::Unlit,
            alpha: match material.alpha {
                _ if look == MaterialOverride::Opaque => Alpha::Ignored,
                Alpha::Ignored if shows_texture => material.texture_alpha,
                alpha => alpha,
            },
            vertex_colors,
            textures_of: (has_uvs && material.maps().next().is_some()).then_some(number),
        };
        let plain = |color: Vec4| Self { color, emissive: Vec3::ZERO, vertex_colors: false, textures_of: None, ..own };
        let clay = |alpha| Self { metallic: 0.0, roughness: CLAY_ROUGHNESS, unlit: false, alpha, ..plain(CLAY_COLOR) };
        match (look, instance.tint) {
            (MaterialOverride::XRay, _) => clay(Alpha::Blend),
            (_, Some(tint)) => plain(tint.to_linear().extend(own.color.w)),
            (MaterialOverride::Clay, None) => clay(Alpha::Ignored),
            _ => own,
        }
    }

    /// Whether the colour varies across a triangle.
    #[inline]
    pub fn is_painted(&self) -> bool {
        self.vertex_colors || self.textures_of.is_some()
    }
}
