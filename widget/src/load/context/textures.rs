//! The model's images, each decoded once.

use std::io;

use super::Context;
use crate::load::error::Result;
use crate::material::texture::{Content, Texture};
use crate::model::warning::WarningKind;

impl Context<'_> {
    /// Says how many images are to come, so that the first are not kept larger than the last.
    pub fn expect_textures(&mut self, count: usize) {
        if !self.is_nested() {
            self.texels.announced = count as u64;
        }
    }

    fn decode_texture(&mut self, name: &str, bytes: &[u8], content: Content) -> Result<Texture> {
        self.go_on()?;
        let texture = self.texels.decode(name, bytes, content, &self.limits)?;
        self.spend_unpacked(texture.heap_bytes() as u64).map(|()| texture)
    }

    /// The image called `name`, decoded once. If that fails, there is a warning instead.
    pub fn texture(
        &mut self,
        name: &str,
        content: Content,
        read: impl FnOnce(&mut Self) -> io::Result<Vec<u8>>,
    ) -> Option<Texture> {
        let key = (self.nested_in.clone(), name.to_owned(), content);
        if let Some(known) = self.textures.get(&key) {
            return known.clone();
        }
        let texture = read(self).and_then(|bytes| self.decode_texture(name, &bytes, content).map_err(io::Error::other));
        let texture = texture
            .inspect_err(|cause| {
                self.warn(WarningKind::MissingTexture, format_args!("texture {name} is left out: {cause}"))
            })
            .ok();
        self.textures.insert(key, texture.clone());
        texture
    }
}
