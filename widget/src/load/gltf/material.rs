//! glTF materials.

use glam::{Vec3, Vec4};

use super::data::Data;
use super::maps::Maps;
use super::material_schema::{self, MaterialExtensions, MetallicRoughness, SpecularGlossiness, Transmission};
use crate::basics::text::printable;
use crate::load::context::Context;
use crate::material::texture::Content;
use crate::material::{Alpha, Material, ScaledMap, fraction};

/// Glass is shown as see-through, without refraction. The clearest loses this share of its opacity.
const CLEAREST_GLASS: f32 = 0.75;

/// The material, and the number of the texture coordinates that its maps use.
pub(super) fn read(
    source: &material_schema::Material,
    data: &mut Data,
    context: &mut Context,
) -> (Material, Option<u32>) {
    let absent = (MetallicRoughness::default(), MaterialExtensions::default());
    let pbr = source.pbr_metallic_roughness.as_ref().unwrap_or(&absent.0);
    let extensions = source.extensions.as_ref().unwrap_or(&absent.1);
    let (color, color_texture) = match &extensions.specular_glossiness {
        Some(old) => (old.diffuse_factor, &old.diffuse_texture),
        None => (pbr.base_color_factor, &pbr.base_color_texture),
    };
    let color = Vec4::from(color.unwrap_or([1.0; 4]).map(|channel| fraction(channel, 1.0)));
    let (alpha, opacity, content) = match (source.alpha_mode.as_deref(), source.alpha_cutoff.unwrap_or(0.5)) {
        (Some("BLEND"), _) => (Alpha::Blend, color.w, Content::Color),
        (Some("MASK"), cutoff) => {
            (Alpha::Mask(cutoff), color.w, Content::Mask((255.0 * cutoff / color.w).ceil() as u8))
        }
        _ => (Alpha::Ignored, 1.0, Content::Color),
    };
    let name = printable(source.name.as_deref().unwrap_or_default());
    let maps = &mut Maps { material_name: &name, uv_set: None, data, context };
    let mut material = Material {
        name: name.clone(),
        color: Some(color.truncate()),
        opacity,
        alpha,
        unlit: extensions.unlit.is_some(),
        double_sided: source.double_sided,
        color_map: maps.read(color_texture, content),
        emissive_map: maps.read(&source.emissive_texture, Content::Color),
        ..Material::default()
    };
    // Here and below: a factor that was meant to scale a missing map would spoil the whole surface.
    if source.emissive_texture.is_some() == material.emissive_map.is_some() {
        let strength = extensions.emissive_strength.as_ref().and_then(|glow| glow.emissive_strength).unwrap_or(1.0);
        material.emissive =
            Vec3::from(source.emissive_factor.map(|channel| fraction(channel, 0.0))) * strength.clamp(0.0, 1000.0);
    }
    match &extensions.specular_glossiness {
        Some(old) => set_specular_glossiness(&mut material, old, maps),
        None => set_metallic_roughness(&mut material, pbr, maps),
    }
    let scale = source.normal_texture.as_ref().and_then(|usage| usage.scale).unwrap_or(1.0);
    material.normal_map = maps.read(&source.normal_texture, Content::Data).map(|map| ScaledMap { map, scale });
    let scale = fraction(source.occlusion_texture.as_ref().and_then(|usage| usage.strength).unwrap_or(1.0), 1.0);
    material.occlusion_map = maps.read(&source.occlusion_texture, Content::Data).map(|map| ScaledMap { map, scale });
    if let Some(glass) = &extensions.transmission {
        set_transmission(&mut material, glass, maps);
    }
    (material, maps.uv_set)
}

fn set_metallic_roughness(material: &mut Material, source: &MetallicRoughness, maps: &mut Maps) {
    material.metallic_roughness_map = maps.read(&source.metallic_roughness_texture, Content::Data);
    material.roughness = fraction(source.roughness_factor.unwrap_or(1.0), 1.0);
    if source.metallic_roughness_texture.is_some() == material.metallic_roughness_map.is_some() {
        material.metallic = fraction(source.metallic_factor.unwrap_or(1.0), 0.0);
    }
}

fn set_specular_glossiness(material: &mut Material, source: &SpecularGlossiness, maps: &mut Maps) {
    material.specular_glossiness_map = maps.read(&source.specular_glossiness_texture, Content::Color);
    if source.specular_glossiness_texture.is_some() == material.specular_glossiness_map.is_some() {
        material.specular =
            Vec3::from(source.specular_factor.unwrap_or([1.0; 3]).map(|channel| fraction(channel, 1.0)));
        material.roughness = 1.0 - fraction(source.glossiness_factor.unwrap_or(1.0), 1.0);
    }
}

fn set_transmission(material: &mut Material, source: &Transmission, maps: &mut Maps) {
    let scale = CLEAREST_GLASS * fraction(source.transmission_factor, 0.0);
    if scale > 0.0 && !matches!(material.alpha, Alpha::Mask(_)) {
        material.alpha = Alpha::Blend;
        match maps.read(&source.transmission_texture, Content::Data) {
            Some(map) => material.transmission_map = Some(ScaledMap { map, scale }),
            None => material.opacity *= 1.0 - scale,
        }
    }
}
