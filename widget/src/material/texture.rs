//! Images with mip levels, and how a material lays them on.

use std::fmt;
use std::sync::Arc;

use glam::{Affine2, Vec4};

use crate::basics::mesh_error::MeshError;
use crate::color;

/// An image to wrap around a mesh. It is cheap to clone.
///
/// ```
/// # use ratatui_viewport3d::{Material, Mesh, Model, Rgb, Texture};
/// let checks = Texture::from_rgba(2, 2, [[255; 4], [0, 0, 0, 255], [0, 0, 0, 255], [255; 4]].as_flattened())?;
/// let floor = Model::new(Mesh::plane(4.0, 4.0), Material::new(Rgb::WHITE).with_texture(checks));
/// # Ok::<(), ratatui_viewport3d::MeshError>(())
/// ```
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
    name: String,
    /// Before a loader scaled it down.
    original_size: [u32; 2],
}

/// What an image's bytes mean, which decides how its mip levels are averaged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(not(feature = "gltf"), allow(dead_code))]
pub(crate) enum Content {
    /// sRGB and alpha.
    Color,
    /// The same, for a mask that is solid from this level of alpha on. In the smaller mip levels,
    /// alpha is the share that is solid.
    Mask(u8),
    /// Plain numbers, such as normals or roughness.
    Data,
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
        Ok(Self::new(size, rgba.as_chunks().0.iter().copied(), Content::Color))
    }

    /// `pixels` fill `size`, which is not empty.
    pub(crate) fn new(size: [usize; 2], pixels: impl Iterator<Item = [u8; 4]>, content: Content) -> Self {
        let sizes = level_sizes(size);
        let mut texels = Vec::with_capacity(sizes.iter().map(|[width, height]| width * height).sum());
        texels.extend(pixels.map(u32::from_le_bytes));
        Self::with_mip_levels(&sizes, texels, content)
    }

    /// `texels` hold the level of the first of the `sizes`.
    fn with_mip_levels(sizes: &[[usize; 2]], mut texels: Vec<u32>, content: Content) -> Self {
        let size = sizes[0];
        let transparency = |texel: &u32| match texel >> 24 {
            255 => Transparency::Opaque,
            0 => Transparency::Cutout,
            _ => Transparency::Partial,
        };
        let transparency = texels.iter().map(transparency).fold(Transparency::Opaque, Ord::max);
        let mut starts = vec![0];
        for &size in &sizes[..sizes.len() - 1] {
            let is_first = starts.len() == 1;
            starts.push(texels.len() as u32);
            match content {
                Content::Mask(cutoff) if is_first => {
                    let solid =
                        |[red, green, blue, alpha]: [u8; 4]| [red, green, blue, 255 * u8::from(alpha >= cutoff)];
                    push_next_level(&mut texels, size, |four| mean_color(four.map(solid)));
                }
                Content::Color | Content::Mask(_) => push_next_level(&mut texels, size, mean_color),
                Content::Data => push_next_level(&mut texels, size, mean_data),
            }
        }
        let original_size @ [width, height] = size.map(|side| side as u32);
        Self(Arc::new(MipChain { width, height, starts, texels, transparency, name: String::new(), original_size }))
    }

    /// Notes where an image that has just been decoded came from.
    #[cfg(feature = "textures")]
    pub(crate) fn with_source(mut self, name: &str, original_size: [u32; 2]) -> Self {
        if let Some(chain) = Arc::get_mut(&mut self.0) {
            chain.name = crate::basics::text::printable(name);
            chain.original_size = original_size;
        }
        self
    }

    /// What the model's file calls it, which is mostly a file name; empty for one that was made in code. It holds no
    /// control characters.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The width and the height of the image in pixels. A loader may keep a very large one at less.
    #[must_use]
    pub fn original_size(&self) -> [u32; 2] {
        self.0.original_size
    }

    /// The same image, with mip levels that suit plain numbers.
    pub(crate) fn to_data(&self) -> Self {
        let size = self.size();
        Self::new(size, self.0.texels[..size[0] * size[1]].iter().map(|texel| texel.to_le_bytes()), Content::Data)
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        [self.0.width as usize, self.0.height as usize]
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
        color::decode(self.mean_texel())
    }

    /// The smallest mip level.
    pub(crate) fn mean_texel(&self) -> [u8; 4] {
        self.0.texels[self.0.texels.len() - 1].to_le_bytes()
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Texture({}x{})", self.0.width, self.0.height)
    }
}

/// From `size` down to one texel.
fn level_sizes(size: [usize; 2]) -> Vec<[usize; 2]> {
    let halved = |&[width, height]: &[usize; 2]| (width * height > 1).then(|| [width.div_ceil(2), height.div_ceil(2)]);
    std::iter::successors(Some(size), halved).collect()
}

/// Halves the level that `texels` ends with.
fn push_next_level(texels: &mut Vec<u32>, [width, height]: [usize; 2], mean: impl Fn([[u8; 4]; 4]) -> [u8; 4]) {
    let start = texels.len() - width * height;
    for y in 0..height.div_ceil(2) {
        let [upper, lower] = [2 * y, (2 * y + 1).min(height - 1)].map(|row| start + row * width);
        for x in 0..width.div_ceil(2) {
            let left = 2 * x;
            let right = (2 * x + 1).min(width - 1);
            let four = [upper + left, upper + right, lower + left, lower + right];
            texels.push(u32::from_le_bytes(mean(four.map(|index| texels[index].to_le_bytes()))));
        }
    }
}

/// In linear light, weighted by alpha so that clear texels do not tint the rest.
#[inline]
fn mean_color(texels: [[u8; 4]; 4]) -> [u8; 4] {
    /// Lets four clear texels keep their mean colour.
    const LEAST_WEIGHT: f32 = 0.01;
    let mut sum = Vec4::ZERO;
    let mut weights = 0.0;
    for texel in texels.map(color::decode) {
        let weight = texel.w + LEAST_WEIGHT;
        sum += (texel * weight).with_w(texel.w);
        weights += weight;
    }
    color::encode(sum / Vec4::new(weights, weights, weights, 4.0))
}

/// Ties round to even, or the numbers would creep up from level to level.
#[inline]
fn mean_data(texels: [[u8; 4]; 4]) -> [u8; 4] {
    std::array::from_fn(|channel| {
        let sum: u16 = texels.iter().map(|texel| u16::from(texel[channel])).sum();
        ((sum + 1 + (sum >> 2 & 1)) >> 2) as u8
    })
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
