//! glTF materials.

use glam::{Vec3, Vec4};
use gltf::json::extensions::material::{PbrSpecularGlossiness, Transmission};
use gltf::json::material::{AlphaMode, PbrMetallicRoughness};
use gltf::json::validation::Checked;

use super::data::Data;
use super::maps::Maps;
use crate::load::context::Context;
use crate::load::error::Result;
use crate::model::material::{Alpha, Material, ScaledMap, fraction};
use crate::model::texture::Content;
use crate::text::printable;

/// Glass is shown as see-through, without refraction. The clearest loses this share of its opacity.
const CLEAREST_GLASS: f32 = 0.75;

/// The material, and the number of the texture coordinates that its maps use.
pub(super) fn read(
    source: &gltf::json::Material,
    data: &mut Data,
    context: &mut Context,
) -> Result<(Material, Option<u32>)> {
    let (pbr, extensions) = (&source.pbr_metallic_roughness, source.extensions.clone().unwrap_or_default());
    let (color, color_info) = match &extensions.pbr_specular_glossiness {
        Some(old) => (old.diffuse_factor.0, &old.diffuse_texture),
        None => (pbr.base_color_factor.0, &pbr.base_color_texture),
    };
    let color = Vec4::from(color.map(|channel| fraction(channel, 1.0)));
    let (alpha, opacity, content) = match (source.alpha_mode, source.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0)) {
        (Checked::Valid(AlphaMode::Blend), _) => (Alpha::Blend, color.w, Content::Color),
        (Checked::Valid(AlphaMode::Mask), cutoff) => {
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
        color_map: maps.read(color_info.as_ref(), content)?,
        emissive_map: maps.read(source.emissive_texture.as_ref(), Content::Color)?,
        ..Material::default()
    };
    // Here and below: a factor that was meant to scale a missing map would spoil the whole surface.
    if source.emissive_texture.is_some() == material.emissive_map.is_some() {
        let strength = extensions.emissive_strength.map_or(1.0, |glow| glow.emissive_strength.0.clamp(0.0, 1000.0));
        material.emissive = Vec3::from(source.emissive_factor.0.map(|channel| fraction(channel, 0.0))) * strength;
    }
    match &extensions.pbr_specular_glossiness {
        Some(old) => set_specular_glossiness(&mut material, old, maps)?,
        None => set_metallic_roughness(&mut material, pbr, maps)?,
    }
    if let Some(info) = &source.normal_texture {
        material.normal_map = maps.read(Some(info), Content::Data)?.map(|map| ScaledMap { map, scale: info.scale });
    }
    if let Some(info) = &source.occlusion_texture {
        let scale = fraction(info.strength.0, 1.0);
        material.occlusion_map = maps.read(Some(info), Content::Data)?.map(|map| ScaledMap { map, scale });
    }
    if let Some(glass) = &extensions.transmission {
        set_transmission(&mut material, glass, maps)?;
    }
    Ok((material, maps.uv_set))
}

fn set_metallic_roughness(material: &mut Material, source: &PbrMetallicRoughness, maps: &mut Maps) -> Result<()> {
    material.metallic_roughness_map = maps.read(source.metallic_roughness_texture.as_ref(), Content::Data)?;
    material.roughness = fraction(source.roughness_factor.0, 1.0);
    if source.metallic_roughness_texture.is_some() == material.metallic_roughness_map.is_some() {
        material.metallic = fraction(source.metallic_factor.0, 0.0);
    }
    Ok(())
}

fn set_specular_glossiness(material: &mut Material, source: &PbrSpecularGlossiness, maps: &mut Maps) -> Result<()> {
    material.specular_glossiness_map = maps.read(source.specular_glossiness_texture.as_ref(), Content::Color)?;
    if source.specular_glossiness_texture.is_some() == material.specular_glossiness_map.is_some() {
        material.specular = Vec3::from(source.specular_factor.0.map(|channel| fraction(channel, 1.0)));
        material.roughness = 1.0 - fraction(source.glossiness_factor.0, 1.0);
    }
    Ok(())
}

fn set_transmission(material: &mut Material, source: &Transmission, maps: &mut Maps) -> Result<()> {
    let scale = CLEAREST_GLASS * fraction(source.transmission_factor.0, 0.0);
    if scale > 0.0 && !matches!(material.alpha, Alpha::Mask(_)) {
        material.alpha = Alpha::Blend;
        match maps.read(source.transmission_texture.as_ref(), Content::Data)? {
            Some(map) => material.transmission_map = Some(ScaledMap { map, scale }),
            None => material.opacity *= 1.0 - scale,
        }
    }
    Ok(())
}
