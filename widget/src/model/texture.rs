//! Images with mip levels, and how a material lays them on.

use std::fmt;
use std::sync::Arc;

use glam::{Affine2, Vec4};

use super::builder::MeshError;
use crate::color;

/// An image to wrap around a mesh. It is cheap to clone.
#[derive(Clone)]
pub struct Texture(Arc<MipChain>);

/// An image and ever smaller copies of it, down to one texel. Each has half the sides of the one
/// before, rounded up.
pub(crate) struct MipChain {
    pub width: u32,
    pub height: u32,
    /// Where each mip level starts in `texels`.
    pub starts: Vec<u32>,
    /// Red in the low byte, then green, blue and alpha.
    pub texels: Vec<u32>,
    transparency: Transparency,
}

/// What an image's alpha holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Transparency {
    Opaque,
    /// Each texel is opaque or clear.
    Cutout,
    Partial,
}

impl Texture {
    /// An image from rows of sRGB and alpha bytes, top row first.
    ///
    /// # Errors
    /// If the image is empty, or `rgba` does not hold four bytes for each pixel.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Self, MeshError> {
        let size = [width as usize, height as usize];
        MeshError::check_length("bytes", rgba.len(), size[0].saturating_mul(size[1]).saturating_mul(4))?;
        MeshError::check_length("pixels", rgba.len() / 4, (rgba.len() / 4).max(1))?;
        let halved = |size: &[usize; 2]| (*size != [1, 1]).then(|| size.map(|side| side.div_ceil(2)));
        let sizes: Vec<[usize; 2]> = std::iter::successors(Some(size), halved).collect();
        let mut texels = Vec::with_capacity(sizes.iter().map(|[width, height]| width * height).sum());
        texels.extend(rgba.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        let mut starts = vec![0];
        for &[width, height] in &sizes[..sizes.len() - 1] {
            starts.push(texels.len() as u32);
            push_next_level(&mut texels, width, height);
        }
        let transparency = |texel: &[u8; 4]| match texel[3] {
            u8::MAX => Transparency::Opaque,
            0 => Transparency::Cutout,
            _ => Transparency::Partial,
        };
        let transparency = rgba.as_chunks().0.iter().map(transparency).fold(Transparency::Opaque, Ord::max);
        Ok(Self(Arc::new(MipChain { width, height, starts, texels, transparency })))
    }

    #[inline]
    pub(crate) fn mips(&self) -> &MipChain {
        &self.0
    }

    pub(crate) fn transparency(&self) -> Transparency {
        self.0.transparency
    }

    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0) as usize
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.0.texels)
    }

    /// The mean colour, in linear light.
    pub(crate) fn mean(&self) -> Vec4 {
        color::decode(self.0.texels[self.0.texels.len() - 1].to_le_bytes())
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Texture({}x{})", self.0.width, self.0.height)
    }
}

/// Halves the level that `texels` ends with. It averages in linear light, weighted by alpha so
/// that clear texels do not tint the rest.
fn push_next_level(texels: &mut Vec<u32>, width: usize, height: usize) {
    /// Lets four clear texels keep their mean colour.
    const LEAST_WEIGHT: f32 = 0.01;
    let start = texels.len() - width * height;
    for y in 0..height.div_ceil(2) {
        let rows = [2 * y, (2 * y + 1).min(height - 1)].map(|row| start + row * width);
        for x in 0..width.div_ceil(2) {
            let (mut sum, mut weights) = (Vec4::ZERO, 0.0);
            for row in rows {
                for column in [2 * x, (2 * x + 1).min(width - 1)] {
                    let texel = color::decode(texels[row + column].to_le_bytes());
                    let weight = texel.w + LEAST_WEIGHT;
                    sum += (texel * weight).with_w(texel.w);
                    weights += weight;
                }
            }
            texels.push(u32::from_le_bytes(color::encode(sum / Vec4::new(weights, weights, weights, 4.0))));
        }
    }
}

/// What lies beyond the edge of an image.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(any(feature = "gltf", feature = "3mf")), allow(dead_code))]
pub(crate) enum Wrap {
    Repeat,
    Clamp,
    Mirror,
}

/// A texture and the way that a material lays it on.
#[derive(Debug, Clone)]
pub(crate) struct TextureMap {
    pub texture: Texture,
    pub transform: Affine2,
    pub wrap: [Wrap; 2],
    /// Enlarged texels stay square, as palettes and pixel art need.
    pub blocky: bool,
}

impl TextureMap {
    pub fn new(texture: Texture) -> Self {
        Self { texture, transform: Affine2::IDENTITY, wrap: [Wrap::Repeat; 2], blocky: false }
    }
}
