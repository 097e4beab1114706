//! FBX materials. ufbx maps each program's shaders to one physically based set.

use std::collections::HashMap;

use glam::{Affine2, DAffine3, Vec2, Vec3};

use super::convert::{affine, id};
use crate::basics::text::printable;
use crate::load::context::Context;
use crate::material::texture::{Content, TextureMap, Transparency, Wrap};
use crate::material::{Alpha, Material, ScaledMap, fraction};
use crate::mesh::Mesh;

/// Phong exponents are often left at a default that would make a mirror.
const SMOOTHEST_PHONG: f32 = 0.35;

/// The model's index of each material, for meshes with texture coordinates and without.
#[derive(Default)]
pub(super) struct Materials(HashMap<Option<(usize, bool, bool)>, usize>);

impl Materials {
    pub fn index(&mut self, source: Option<&ufbx::Material>, mesh: &Mesh, context: &mut Context) -> usize {
        let vertices = &mesh.data().geometry.vertices;
        let has_uvs = !vertices.uvs.is_empty();
        let has_colors = !vertices.colors.is_empty();
        *self.0.entry(source.map(|source| (id(&source.element), has_uvs, has_colors))).or_insert_with(|| {
            let mut material = source.map_or_else(Material::default, |source| read(source, has_uvs, context));
            // Vertex colours stand in for the material's, which is then a default grey.
            material.color = material.color.filter(|_| !has_colors);
            context.add_material(material)
        })
    }
}

fn number(map: &ufbx::MaterialMap) -> Option<f32> {
    map.has_value.then_some(map.value_vec4.x as f32)
}

fn color(map: &ufbx::MaterialMap) -> Option<Vec3> {
    let ufbx::Vec4 { x, y, z, .. } = map.value_vec4;
    map.has_value.then(|| Vec3::from([x, y, z].map(|channel| fraction(channel as f32, 1.0))))
}

fn read(source: &ufbx::Material, has_uvs: bool, context: &mut Context) -> Material {
    let pbr = &source.pbr;
    let is_physical = source.features.pbr.enabled;
    let mut texture =
        |map: &ufbx::MaterialMap, content| texture_map(map.texture.as_deref().filter(|_| has_uvs)?, content, context);
    let plain = Material::default();
    let mut material =
        Material {
            name: printable(&source.element.name),
            color: color(&pbr.base_color),
            roughness: fraction(number(&pbr.roughness).unwrap_or(plain.roughness), plain.roughness)
                .max(if is_physical { 0.0 } else { SMOOTHEST_PHONG }),
            metallic: fraction(number(&pbr.metalness).filter(|_| pbr.metalness.texture.is_none()).unwrap_or(0.0), 0.0),
            color_map: texture(&pbr.base_color, Content::Color),
            emissive_map: texture(&pbr.emission_color, Content::Color),
            normal_map: texture(&pbr.normal_map, Content::Data).map(|map| ScaledMap { map, scale: 1.0 }),
            ..plain
        }
        .with_opacity(opacity(source));
    // A texture replaces the colour that it is connected to.
    if material.color_map.is_some() {
        material.color = None;
    }
    let glow = if material.emissive_map.is_some() {
        Some(Vec3::ONE)
    } else {
        color(&pbr.emission_color).filter(|_| pbr.emission_color.texture.is_none())
    };
    material.emissive = glow.unwrap_or_default() * fraction(number(&pbr.emission_factor).unwrap_or(1.0), 0.0);
    let has_alpha_map = [&pbr.opacity, &source.fbx.transparency_color, &source.fbx.transparency_factor]
        .iter()
        .any(|map| map.texture.is_some());
    if has_alpha_map
        && material.color_map.as_ref().is_some_and(|map| map.texture.transparency() != Transparency::Opaque)
    {
        material.alpha = Alpha::Blend;
    }
    material
}

/// Programs disagree on `TransparencyFactor` and `TransparentColor`, but most also write `Opacity`.
fn opacity(source: &ufbx::Material) -> f32 {
    let stated = source.element.props.find_prop("Opacity").map(|prop| prop.value_vec4.x as f32);
    let clear = number(&source.fbx.transparency_factor).zip(color(&source.fbx.transparency_color));
    let worked_out = clear.map(|(factor, color)| 1.0 - factor * color.element_sum() / 3.0);
    // No one exports what cannot be seen: 0 is a program that counts the other way, or a map's stand-in.
    number(&source.pbr.opacity).or(stated).or(worked_out).filter(|&opacity| opacity > 0.0).unwrap_or(1.0)
}

fn texture_map(texture: &ufbx::Texture, content: Content, context: &mut Context) -> Option<TextureMap> {
    // A layered texture or a shader shows its first image.
    let file = texture.file_textures.first()?;
    let name = [&file.relative_filename, &file.filename, &file.absolute_filename, &file.element.name]
        .into_iter()
        .find(|name| !name.is_empty())?;
    let decoded = context.texture(name, content, |context| match file.content.is_empty() {
        true => context.companion(name),
        false => Ok(file.content.to_vec()),
    })?;
    let mut map = TextureMap::new(decoded);
    map.wrap =
        [file.wrap_u, file.wrap_v].map(|mode| if mode == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat });
    if file.has_uv_transform {
        // It speaks of coordinates whose v runs upward.
        let mut own = affine(&file.texture_to_uv);
        let flip = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);
        // Blender writes the inverses of its scale and of its rotation.
        if matches!(file.element.scene.metadata.exporter, ufbx::Exporter::BlenderBinary | ufbx::Exporter::BlenderAscii)
        {
            let (scale, rotation, shift) = own.to_scale_rotation_translation();
            own = DAffine3::from_scale_rotation_translation(scale.recip(), rotation.inverse(), shift);
        }
        let [x, y, shift] = [own.x_axis, own.y_axis, own.translation].map(|column| column.truncate().as_vec2());
        map.transform = flip * Affine2::from_cols(x, y, shift) * flip;
    }
    Some(map)
}
