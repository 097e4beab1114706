//! A material's images, one by one.

use super::Material;
use super::texture::{Texture, TextureMap};
use crate::basics::choice::choice;

choice! {
    /// What an image does in a [`Material`].
    ///
    /// ```
    /// # use ratatui_viewport3d::material::MapKind;
    /// # let material = ratatui_viewport3d::Material::default();
    /// for (kind, texture) in MapKind::ALL.iter().filter_map(|&kind| Some((kind, material.map(kind)?))) {
    ///     let [width, height] = texture.original_size();
    ///     println!("{kind}: {}, {width}x{height}", texture.name());
    /// }
    /// ```
    MapKind {
        /// It multiplies the colour.
        Color = "colour",
        /// It adds fine relief.
        Normal = "normal",
        /// Its green multiplies the roughness, and its blue the metalness.
        MetallicRoughness = "metal-rough",
        /// Its colour is the specular one, and its alpha the glossiness.
        SpecularGlossiness = "spec-gloss",
        /// Its red shades the surface.
        Occlusion = "occlusion",
        /// It multiplies the glow.
        Emissive = "emissive",
        /// Its red makes the surface clear.
        Transmission = "transmission",
    }
}

/// # Looking at its maps
impl Material {
    fn laid_map(&self, kind: MapKind) -> Option<&TextureMap> {
        match kind {
            MapKind::Color => self.color_map.as_ref(),
            MapKind::Normal => self.normal_map.as_ref().map(|scaled| &scaled.map),
            MapKind::MetallicRoughness => self.metallic_roughness_map.as_ref(),
            MapKind::SpecularGlossiness => self.specular_glossiness_map.as_ref(),
            MapKind::Occlusion => self.occlusion_map.as_ref().map(|scaled| &scaled.map),
            MapKind::Emissive => self.emissive_map.as_ref(),
            MapKind::Transmission => self.transmission_map.as_ref().map(|scaled| &scaled.map),
        }
    }

    /// Its image of one kind, if it has one.
    #[must_use]
    pub fn map(&self, kind: MapKind) -> Option<&Texture> {
        self.laid_map(kind).map(|map| &map.texture)
    }

    /// An unlit, solid material that shows only that image, where this one lays it. See
    /// [`Model::with_materials`](crate::Model::with_materials).
    #[must_use]
    pub fn showing_map(&self, kind: MapKind) -> Option<Self> {
        Some(Self { color_map: Some(self.laid_map(kind)?.clone()), unlit: true, ..Self::default() })
    }
}
