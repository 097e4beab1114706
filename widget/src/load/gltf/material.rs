//! glTF materials and their textures.

use std::io;

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked;

use super::data::{Data, entry, fetch, file_name};
use crate::load::context::Context;
use crate::load::error::Result;
use crate::model::material::{Alpha, Material, fraction};
use crate::model::texture::{TextureMap, Wrap};
use crate::text::printable;

/// The material, and the number of the texture coordinates that its maps use.
pub(super) fn read(
    source: &gltf::json::Material,
    data: &mut Data,
    context: &mut Context,
) -> Result<(Material, Option<u32>)> {
    let (pbr, extensions) = (&source.pbr_metallic_roughness, source.extensions.clone().unwrap_or_default());
    let (color, color_info, metallic_roughness_info, metallic, roughness) = match &extensions.pbr_specular_glossiness {
        Some(old) => (old.diffuse_factor.0, &old.diffuse_texture, &None, 0.0, (1.0 - old.glossiness_factor.0).max(0.3)),
        None => (
            pbr.base_color_factor.0,
            &pbr.base_color_texture,
            &pbr.metallic_roughness_texture,
            pbr.metallic_factor.0,
            pbr.roughness_factor.0,
        ),
    };
    let name = printable(source.name.as_deref().unwrap_or_default());
    let mut uv_set = None;
    let mut map = |info: &Option<Info>| match info {
        Some(info) if *uv_set.get_or_insert(set_of(info)) == set_of(info) => texture_map(info, data, context),
        Some(_) => {
            context.warn(format_args!("material {name}: a texture on a second set of coordinates is left out"));
            Ok(None)
        }
        None => Ok(None),
    };
    let (color_map, emissive_map, metallic_roughness_map) =
        (map(color_info)?, map(&source.emissive_texture)?, map(metallic_roughness_info)?);

    let color = Vec4::from(color.map(|channel| fraction(channel, 1.0)));
    let strength = extensions.emissive_strength.map_or(1.0, |glow| glow.emissive_strength.0.clamp(0.0, 1000.0));
    let (alpha, opacity) =
        match (source.alpha_mode, extensions.transmission.map(|glass| fraction(glass.transmission_factor.0, 0.0))) {
            (Checked::Valid(AlphaMode::Blend), _) => (Alpha::Blend, color.w),
            (Checked::Valid(AlphaMode::Mask), _) => {
                (Alpha::Mask(source.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0)), color.w)
            }
            // Glass is shown as see-through, without refraction.
            (_, Some(transmission)) if transmission > 0.0 => (Alpha::Blend, 1.0 - 0.75 * transmission),
            _ => (Alpha::Ignored, 1.0),
        };
    // A factor that was meant to scale a missing map would light up, or plate, the whole surface.
    let lost = |info: &Option<Info>, map: &Option<TextureMap>| info.is_some() && map.is_none();
    let glow = Vec3::from(source.emissive_factor.0.map(|channel| fraction(channel, 0.0))) * strength;
    let material = Material {
        name,
        color: Some(color.truncate()),
        written_color: None,
        opacity,
        alpha,
        texture_alpha: Alpha::Ignored,
        metallic: if lost(metallic_roughness_info, &metallic_roughness_map) { 0.0 } else { fraction(metallic, 0.0) },
        roughness: fraction(roughness, 1.0),
        emissive: if lost(&source.emissive_texture, &emissive_map) { Vec3::ZERO } else { glow },
        unlit: extensions.unlit.is_some(),
        color_map,
        emissive_map,
        metallic_roughness_map,
    };
    Ok((material, uv_set))
}

fn set_of(info: &Info) -> u32 {
    info.extensions
        .as_ref()
        .and_then(|extensions| extensions.texture_transform.as_ref()?.tex_coord)
        .unwrap_or(info.tex_coord)
}

fn texture_map(info: &Info, data: &mut Data, context: &mut Context) -> Result<Option<TextureMap>> {
    let root = data.root;
    let source = entry(&root.textures, info.index, "texture")?;
    let Some(image) = root.images.get(source.source.value()) else {
        context.warn(format_args!("texture {} is left out: it has no PNG or JPEG image", info.index));
        return Ok(None);
    };
    let name = image.uri.as_deref().and_then(file_name).map_or_else(|| format!("image {}", source.source), Into::into);
    let texture = context.texture(&name, |context| match (&image.uri, image.buffer_view) {
        (_, Some(view)) => data.view(view, context).map(<[u8]>::to_vec).map_err(io::Error::other),
        (Some(uri), None) => fetch(uri, context),
        (None, None) => Err(io::Error::other("it has no data")),
    });
    let Some(mut map) = texture.map(TextureMap::new) else { return Ok(None) };
    if let Some(sampler) = source.sampler.map(|sampler| entry(&root.samplers, sampler, "sampler")).transpose()? {
        map.blocky = sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest));
        map.wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
            Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
    }
    if let Some(transform) = info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref()) {
        // The rotation is anticlockwise in a space whose v runs down.
        map.transform = Affine2::from_scale_angle_translation(
            Vec2::from(transform.scale.0),
            -transform.rotation.0,
            Vec2::from(transform.offset.0),
        );
    }
    Ok(Some(map))
}
