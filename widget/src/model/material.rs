//! What a surface is made of.

use glam::{Vec3, Vec4};

use super::texture::{Texture, TextureMap, Transparency};
use crate::color::Rgb;

/// The colour and finish of a surface.
///
/// The default has no colour of its own: it shows the mesh's vertex colours or the texture, and
/// a neutral tone that suits dark and light terminals if there are neither.
///
/// ```
/// # use ratatui_viewport3d::{Material, Mesh, Model, Rgb};
/// let brass = Material::new(Rgb(225, 175, 80)).with_metallic(1.0).with_roughness(0.3);
/// let ring = Model::new(Mesh::torus(1.0, 0.3), brass);
/// ```
#[derive(Debug, Clone)]
pub struct Material {
    pub(crate) name: String,
    /// Linear light.
    pub(crate) color: Option<Vec3>,
    /// The colour in the file's own terms, where they are not linear values from 0 to 1.
    pub(crate) written_color: Option<Vec3>,
    pub(crate) opacity: f32,
    pub(crate) alpha: Alpha,
    /// Stands in for an `alpha` that is ignored. Only [`Self::with_texture`] sets it, since files
    /// say for themselves what their textures' alpha means.
    pub(crate) texture_alpha: Alpha,
    pub(crate) metallic: f32,
    pub(crate) roughness: f32,
    pub(crate) emissive: Vec3,
    pub(crate) unlit: bool,
    pub(crate) color_map: Option<TextureMap>,
    pub(crate) emissive_map: Option<TextureMap>,
    /// Roughness in green and metalness in blue.
    pub(crate) metallic_roughness_map: Option<TextureMap>,
}

/// What a surface does with its alpha.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Alpha {
    Ignored,
    /// The surface is solid where alpha reaches the cutoff, and absent elsewhere.
    Mask(f32),
    Blend,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            color: None,
            written_color: None,
            opacity: 1.0,
            alpha: Alpha::Ignored,
            texture_alpha: Alpha::Ignored,
            metallic: 0.0,
            roughness: 0.5,
            emissive: Vec3::ZERO,
            unlit: false,
            color_map: None,
            emissive_map: None,
            metallic_roughness_map: None,
        }
    }
}

/// `value` clamped to 0 to 1, or `fallback` for NaN.
pub(crate) fn fraction(value: f32, fallback: f32) -> f32 {
    if value.is_nan() { fallback } else { value.clamp(0.0, 1.0) }
}

impl Material {
    /// A satin surface of this colour.
    #[must_use]
    pub fn new(color: impl Into<Rgb>) -> Self {
        Self { color: Some(color.into().to_linear()), ..Self::default() }
    }

    /// Sets how much of what lies behind is hidden, from 0 (clear) to 1 (solid, the default).
    #[must_use]
    pub fn with_opacity(mut self, opacity: f32) -> Self {
        self.opacity = fraction(opacity, 1.0);
        self.alpha = if self.opacity < 1.0 { Alpha::Blend } else { Alpha::Ignored };
        self
    }

    /// Sets how much like a metal the surface is, from 0 (the default) to 1.
    #[must_use]
    pub fn with_metallic(mut self, metallic: f32) -> Self {
        self.metallic = fraction(metallic, 0.0);
        self
    }

    /// Sets the finish, from 0 (polished) to 1 (matte). The default is 0.5.
    #[must_use]
    pub fn with_roughness(mut self, roughness: f32) -> Self {
        self.roughness = fraction(roughness, 0.5);
        self
    }

    /// Makes the surface glow with this colour, whatever the lights.
    #[must_use]
    pub fn with_emissive(mut self, color: impl Into<Rgb>) -> Self {
        self.emissive = color.into().to_linear();
        self
    }

    /// Shows the colour as it is, without lighting.
    #[must_use]
    pub fn with_unlit(mut self, unlit: bool) -> Self {
        self.unlit = unlit;
        self
    }

    /// Multiplies the colour by an image, on meshes that have texture coordinates. The image's
    /// alpha multiplies the opacity.
    #[must_use]
    pub fn with_texture(mut self, texture: Texture) -> Self {
        self.texture_alpha = match texture.transparency() {
            Transparency::Opaque => Alpha::Ignored,
            Transparency::Cutout => Alpha::Mask(0.5),
            Transparency::Partial => Alpha::Blend,
        };
        self.color_map = Some(TextureMap::new(texture));
        self
    }

    /// The name that the file gives it; empty if there is none. It holds no control characters.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The base colour as it looks, if the material has one.
    #[must_use]
    pub fn color(&self) -> Option<Rgb> {
        self.color.map(Rgb::from_linear)
    }

    /// The base colour in the file's own numbers, if it has one. They are linear light in glTF and
    /// MTL, and sRGB in 3MF. For a material that you made, they are linear light.
    #[must_use]
    pub fn diffuse(&self) -> Option<[f32; 3]> {
        self.written_color.or(self.color).map(Into::into)
    }

    /// From 0 (clear) to 1 (solid).
    #[must_use]
    pub fn opacity(&self) -> f32 {
        self.opacity
    }

    pub(crate) fn maps(&self) -> impl Iterator<Item = &TextureMap> {
        [&self.color_map, &self.emissive_map, &self.metallic_roughness_map].into_iter().flatten()
    }

    /// The factor for vertex colours and textures if the surface is `painted` with either,
    /// and otherwise the colour of the surface.
    pub(crate) fn base_color(&self, painted: bool) -> Vec4 {
        const NEUTRAL: Vec3 = Vec3::new(0.62, 0.47, 0.33);
        self.color.unwrap_or(if painted { Vec3::ONE } else { NEUTRAL }).extend(self.opacity)
    }
}
