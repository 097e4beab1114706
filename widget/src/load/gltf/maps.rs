//! The textures of one glTF material, with their samplers and transforms.

use std::io;

use glam::{Affine2, Vec2};
use gltf::json::extensions::texture::TextureTransform;
use gltf::json::material::{NormalTexture, OcclusionTexture};
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{Index, Value, deserialize};

use super::data::{Data, entry, fetch, file_name};
use crate::load::context::Context;
use crate::load::error::Result;
use crate::model::texture::{Content, TextureMap, Wrap};
use crate::model::warning::WarningKind;

const TRANSFORM: &str = "KHR_texture_transform";

/// A material's use of a texture. The gltf crate has three types for that.
pub(super) struct Reference {
    index: Index<gltf::json::Texture>,
    uv_set: u32,
    transform: Option<TextureTransform>,
}

impl From<&Info> for Reference {
    fn from(info: &Info) -> Self {
        let transform = info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.clone());
        Self { index: info.index, uv_set: info.tex_coord, transform }
    }
}

impl From<&NormalTexture> for Reference {
    fn from(info: &NormalTexture) -> Self {
        let transform = info.extensions.as_ref().and_then(|extensions| parsed(extensions.others.get(TRANSFORM)?));
        Self { index: info.index, uv_set: info.tex_coord, transform }
    }
}

impl From<&OcclusionTexture> for Reference {
    fn from(info: &OcclusionTexture) -> Self {
        let transform = info.extensions.as_ref().and_then(|extensions| parsed(extensions.others.get(TRANSFORM)?));
        Self { index: info.index, uv_set: info.tex_coord, transform }
    }
}

fn parsed(transform: &Value) -> Option<TextureTransform> {
    deserialize::from_value(transform.clone()).ok()
}

pub(super) struct Maps<'a, 'b, 'c> {
    pub material_name: &'a str,
    /// The set of texture coordinates of the first map. A mesh keeps only one.
    pub uv_set: Option<u32>,
    pub data: &'a mut Data<'b>,
    pub context: &'a mut Context<'c>,
}

impl Maps<'_, '_, '_> {
    /// `None`, with a warning, for a texture that cannot be used.
    pub fn read(&mut self, reference: Option<impl Into<Reference>>, content: Content) -> Result<Option<TextureMap>> {
        let Some(Reference { index, uv_set, transform }) = reference.map(Into::into) else { return Ok(None) };
        let Self { material_name, data, context, .. } = self;
        let uv_set = transform.as_ref().and_then(|transform| transform.tex_coord).unwrap_or(uv_set);
        if *self.uv_set.get_or_insert(uv_set) != uv_set {
            context.warn(
                WarningKind::Unsupported,
                format_args!("material {material_name}: a texture on a second set of coordinates is left out"),
            );
            return Ok(None);
        }
        let (root, source) = (data.root, entry(&data.root.textures, index, "texture")?);
        let Some(image) = root.images.get(source.source.value()) else {
            context.warn(
                WarningKind::MissingTexture,
                format_args!("texture {index} is left out: it has no PNG or JPEG image"),
            );
            return Ok(None);
        };
        let name =
            image.uri.as_deref().and_then(file_name).map_or_else(|| format!("image {}", source.source), Into::into);
        let texture = context.texture(&name, content, |context| match (&image.uri, image.buffer_view) {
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
        if let Some(TextureTransform { scale, rotation, offset, .. }) = transform {
            // The rotation is anticlockwise in a space whose v runs down.
            map.transform =
                Affine2::from_scale_angle_translation(Vec2::from(scale.0), -rotation.0, Vec2::from(offset.0));
        }
        Ok(Some(map))
    }
}
