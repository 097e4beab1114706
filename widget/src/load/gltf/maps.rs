//! The textures of one glTF material, with their samplers and transforms.

use std::io;

use glam::{Affine2, Vec2};

use super::buffers::{fetch, file_name};
use super::data::Data;
use super::material_schema::{TextureTransform, TextureUse};
use crate::load::context::Context;
use crate::load::error::{LoadError, Result};
use crate::material::texture::{Content, TextureMap, Wrap};
use crate::model::warning::WarningKind;

/// OpenGL's numbers.
const NEAREST: u32 = 9728;
const CLAMP_TO_EDGE: u32 = 33_071;
const MIRRORED_REPEAT: u32 = 33_648;

pub(super) struct Maps<'a, 'b, 'c> {
    pub material_name: &'a str,
    /// The set of texture coordinates of the first map. A mesh keeps only one.
    pub uv_set: Option<u32>,
    pub data: &'a mut Data<'b>,
    pub context: &'a mut Context<'c>,
}

impl Maps<'_, '_, '_> {
    /// `None`, with a warning, for a texture that cannot be used.
    pub fn read(&mut self, usage: &Option<TextureUse>, content: Content) -> Option<TextureMap> {
        let usage = usage.as_ref()?;
        let transform = usage.extensions.as_ref().and_then(|extensions| extensions.transform.as_ref());
        let uv_set = transform.and_then(|transform| transform.tex_coord).unwrap_or(usage.tex_coord);
        if *self.uv_set.get_or_insert(uv_set) != uv_set {
            let warning =
                format_args!("material {}: a texture on a second set of coordinates is left out", self.material_name);
            self.context.warn(WarningKind::Unsupported, warning);
            return None;
        }
        let mut map = self.texture(usage.index, content).unwrap_or_else(|cause| {
            self.context
                .warn(WarningKind::MissingTexture, format_args!("texture {} is left out: {cause}", usage.index));
            None
        })?;
        if let Some(&TextureTransform { scale, rotation, offset, .. }) = transform {
            // The rotation is anticlockwise in a space whose v runs down.
            map.transform =
                Affine2::from_scale_angle_translation(scale.map_or(Vec2::ONE, Vec2::from), -rotation, offset.into());
        }
        Some(map)
    }

    fn texture(&mut self, index: usize, content: Content) -> Result<Option<TextureMap>> {
        let Self { data, context, .. } = self;
        let root = data.root;
        let texture = data.root.textures.get(index, "texture")?;
        let [webp, ktx2] = texture
            .extensions
            .as_ref()
            .map_or([None; 2], |it| [&it.webp, &it.ktx2].map(|image| Some(image.as_ref()?.source)));
        // Beside an extension's image, the plain one is a fallback, which may be coarser.
        let readable = webp.filter(|_| cfg!(feature = "webp")).or(ktx2.filter(|_| cfg!(feature = "ktx2")));
        let source = readable.or(texture.source).or(webp).or(ktx2);
        let source = source.ok_or_else(|| LoadError::invalid("it has no image in a format that is read"))?;
        let image = root.images.get(source, "image")?;
        let name = match (image.uri.as_deref().and_then(file_name), image.buffer_view) {
            (_, Some(view)) => match &image.name {
                Some(name) => format!("{name} (buffer view {view})"),
                None => format!("in buffer view {view}"),
            },
            (Some(name), None) => name.into(),
            (None, None) => format!("image {source}"),
        };
        let decoded = context.texture(&name, content, |context| match (&image.uri, image.buffer_view) {
            (_, Some(view)) => data.buffers.view(view, context).map(<[u8]>::to_vec).map_err(io::Error::other),
            (Some(uri), None) => fetch(uri, context),
            (None, None) => Err(io::Error::other("it has no data")),
        });
        let Some(mut map) = decoded.map(TextureMap::new) else { return Ok(None) };
        if let Some(sampler) = texture.sampler.and_then(|sampler| root.samplers.get(sampler, "sampler").ok()) {
            map.blocky = sampler.mag_filter == Some(NEAREST);
            map.wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
                Some(CLAMP_TO_EDGE) => Wrap::Clamp,
                Some(MIRRORED_REPEAT) => Wrap::Mirror,
                _ => Wrap::Repeat,
            });
        }
        Ok(Some(map))
    }
}
