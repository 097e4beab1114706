//! What a surface is made of.
//!
//! A [`Material`] has a colour, an opacity and a finish, and may lay [textures](Texture) on a mesh.
//!
//! ```
//! use ratatui_viewport3d::{Material, Mesh, Model, Rgb};
//!
//! let steel = Material::new(Rgb(200, 205, 215)).with_metallic(1.0).with_roughness(0.25);
//! let ring = Model::new(Mesh::torus(1.0, 0.4), steel);
//! ```

mod maps;
pub(crate) mod texture;

use glam::{Vec3, Vec4};

pub use self::maps::MapKind;
pub use self::texture::Texture;
use self::texture::{TextureMap, Transparency};
use crate::color::{OptionalColor, Rgb};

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
    /// The light that the part that is not metal mirrors, when seen head on.
    pub(crate) specular: Vec3,
    /// Multiplies `specular` by its colour, and one less the roughness by its alpha.
    pub(crate) specular_glossiness_map: Option<TextureMap>,
    /// In tangent space. The scale multiplies the lean of its normals.
    pub(crate) normal_map: Option<ScaledMap>,
    /// Its red is the share of light that reaches the surface, applied as far as the scale says.
    pub(crate) occlusion_map: Option<ScaledMap>,
    /// Its red, times the scale, is the share of the opacity that is lost.
    pub(crate) transmission_map: Option<ScaledMap>,
    pub(crate) double_sided: bool,
    /// Whether vertex colours are shading, and so stay when an object or an instance has a colour of its own.
    pub(crate) has_baked_shading: bool,
}

/// A map, and how strongly it acts.
#[derive(Debug, Clone)]
pub(crate) struct ScaledMap {
    pub map: TextureMap,
    pub scale: f32,
}

/// The share of light that plastic, glass and most other things but metal mirror head on.
pub(crate) const DIELECTRIC_SPECULAR: Vec3 = Vec3::splat(0.04);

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
            specular: DIELECTRIC_SPECULAR,
            specular_glossiness_map: None,
            normal_map: None,
            occlusion_map: None,
            transmission_map: None,
            double_sided: true,
            has_baked_shading: false,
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
    pub fn new(color: impl OptionalColor) -> Self {
        Self { color: color.into_rgb().map(Rgb::to_linear), ..Self::default() }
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
    pub fn with_emissive(mut self, color: impl OptionalColor) -> Self {
        self.emissive = color.into_rgb().map_or(Vec3::ZERO, Rgb::to_linear);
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

    /// Adds fine relief from a normal map in tangent space, as glTF has them: red leans to the
    /// image's right, and green to its top. It needs texture coordinates, as the other maps do.
    #[must_use]
    pub fn with_normal_map(mut self, texture: Texture) -> Self {
        self.normal_map = Some(ScaledMap { map: TextureMap::new(texture.to_data()), scale: 1.0 });
        self
    }

    /// Shades the surface by an image's red, from 0 (no ambient light reaches it) to 255 (all does).
    #[must_use]
    pub fn with_occlusion_map(mut self, texture: Texture) -> Self {
        self.occlusion_map = Some(ScaledMap { map: TextureMap::new(texture.to_data()), scale: 1.0 });
        self
    }

    /// Multiplies the roughness by an image's green, and the metalness by its blue.
    #[must_use]
    pub fn with_metallic_roughness_map(mut self, texture: Texture) -> Self {
        self.metallic_roughness_map = Some(TextureMap::new(texture.to_data()));
        self
    }

    /// With `false`, a triangle shows only from the side where its corners run anticlockwise, so
    /// that a room can be seen into. Both sides show at first.
    #[must_use]
    pub fn with_double_sided(mut self, double_sided: bool) -> Self {
        self.double_sided = double_sided;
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
    /// in Blender's MTL, and sRGB in other MTL, 3MF and URDF. For a material that you made, they are linear light.
    #[must_use]
    pub fn diffuse(&self) -> Option<[f32; 3]> {
        self.written_color.or(self.color).map(Into::into)
    }

    /// From 0 (clear) to 1 (solid).
    #[must_use]
    pub fn opacity(&self) -> f32 {
        self.opacity
    }

    /// How much like a metal it is, from 0 to 1.
    #[must_use]
    pub fn metallic(&self) -> f32 {
        self.metallic
    }

    /// From 0 (polished) to 1 (matte).
    #[must_use]
    pub fn roughness(&self) -> f32 {
        self.roughness
    }

    /// The colour that it glows with.
    #[must_use]
    pub fn emissive(&self) -> Rgb {
        Rgb::from_linear(self.emissive)
    }

    /// Whether it is shown without lighting.
    #[must_use]
    pub fn is_unlit(&self) -> bool {
        self.unlit
    }

    /// Whether both sides of a triangle show.
    #[must_use]
    pub fn is_double_sided(&self) -> bool {
        self.double_sided
    }

    /// The image that multiplies its colour.
    #[must_use]
    pub fn texture(&self) -> Option<&Texture> {
        self.color_map.as_ref().map(|map| &map.texture)
    }

    /// The image of its fine relief.
    #[must_use]
    pub fn normal_map(&self) -> Option<&Texture> {
        self.normal_map.as_ref().map(|scaled| &scaled.map.texture)
    }

    /// The image that shades it.
    #[must_use]
    pub fn occlusion_map(&self) -> Option<&Texture> {
        self.occlusion_map.as_ref().map(|scaled| &scaled.map.texture)
    }

    /// The image that multiplies its roughness and metalness.
    #[must_use]
    pub fn metallic_roughness_map(&self) -> Option<&Texture> {
        self.metallic_roughness_map.as_ref().map(|map| &map.texture)
    }

    /// Without any gleam, which on a chart or a map would be read as data.
    pub(crate) fn matte(color: Rgb) -> Self {
        Self { specular: Vec3::ZERO, ..Self::new(color).with_roughness(1.0) }
    }

    pub(crate) fn has_relief(&self) -> bool {
        self.normal_map.is_some() || self.occlusion_map.is_some()
    }

    pub(crate) fn maps(&self) -> impl Iterator<Item = &TextureMap> {
        let plain = [&self.color_map, &self.emissive_map, &self.metallic_roughness_map, &self.specular_glossiness_map];
        let scaled = [&self.normal_map, &self.occlusion_map, &self.transmission_map];
        plain.into_iter().flatten().chain(scaled.into_iter().flatten().map(|scaled| &scaled.map))
    }

    /// The factor for vertex colours and textures if the surface is `painted` with either,
    /// and otherwise the colour of the surface.
    pub(crate) fn base_color(&self, painted: bool) -> Vec4 {
        const NEUTRAL: Vec3 = Vec3::new(0.78, 0.61, 0.44);
        self.color.unwrap_or(if painted { Vec3::ONE } else { NEUTRAL }).extend(self.opacity)
    }
}
