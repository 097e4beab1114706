//! Images with mip maps, and how they are sampled.

use std::fmt;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec4};

use super::builder::MeshError;
use crate::color;

/// An image to wrap around a mesh. It is cheap to clone.
#[derive(Clone)]
pub struct Texture(Arc<[Mip]>);

struct Mip {
    width: usize,
    height: usize,
    texels: Vec<[u8; 4]>,
}

impl Texture {
    /// An image from rows of sRGB and alpha bytes, top row first.
    ///
    /// # Errors
    /// If the image is empty, or `rgba` does not hold four bytes for each pixel.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Self, MeshError> {
        let (width, height) = (width as usize, height as usize);
        MeshError::check_length("bytes", rgba.len(), width.saturating_mul(height).saturating_mul(4))?;
        MeshError::check_length("pixels", width * height, (width * height).max(1))?;
        let mut mips = vec![Mip { width, height, texels: rgba.as_chunks().0.to_vec() }];
        while let Some(larger) = mips.last().filter(|mip| mip.texels.len() > 1) {
            mips.push(larger.halved());
        }
        Ok(Self(mips.into()))
    }

    pub(crate) fn identity(&self) -> usize {
        self.0.as_ptr() as usize
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.0.iter().map(|mip| size_of_val(&*mip.texels)).sum()
    }

    /// The mean colour, in linear light.
    pub(crate) fn mean(&self) -> Vec4 {
        color::decode(self.0[self.0.len() - 1].texels[0])
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Texture({}x{})", self.0[0].width, self.0[0].height)
    }
}

impl Mip {
    /// Averages in linear light, weighted by alpha so that clear texels do not tint the rest.
    fn halved(&self) -> Self {
        let (width, height) = (self.width.div_ceil(2), self.height.div_ceil(2));
        let mut texels = Vec::with_capacity(width * height);
        for y in 0..height {
            let rows = [2 * y, (2 * y + 1).min(self.height - 1)].map(|row| row * self.width);
            for x in 0..width {
                let (mut sum, mut weights) = (Vec4::ZERO, 0.0);
                for row in rows {
                    for column in [2 * x, (2 * x + 1).min(self.width - 1)] {
                        let texel = color::decode(self.texels[row + column]);
                        let weight = texel.w + 0.01;
                        sum += (texel * weight).with_w(texel.w);
                        weights += weight;
                    }
                }
                texels.push(color::encode(sum / Vec4::new(weights, weights, weights, 4.0)));
            }
        }
        Self { width, height, texels }
    }

    /// Bilinear filtering of the stored levels.
    #[inline]
    fn filtered(&self, uv: Vec2, wrap: [Wrap; 2]) -> Vec4 {
        let ([left, right], across) = wrap[0].neighbours(uv.x, self.width);
        let ([top, bottom], down) = wrap[1].neighbours(uv.y, self.height);
        let row = |y: usize| self.levels(left, y).lerp(self.levels(right, y), across);
        row(top).lerp(row(bottom), down)
    }

    #[inline]
    fn levels(&self, x: usize, y: usize) -> Vec4 {
        let [red, green, blue, alpha] = self.texels[y * self.width + x];
        Vec4::new(red.into(), green.into(), blue.into(), alpha.into())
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

impl Wrap {
    /// Brings a coordinate into 0 to 1.
    #[inline]
    fn fold(self, coordinate: f32) -> f32 {
        // `floor` is a library call on baseline x86-64.
        let fraction = |value: f32| {
            let part = value - (value as i32) as f32;
            if part < 0.0 { part + 1.0 } else { part }
        };
        match self {
            Self::Repeat => fraction(coordinate),
            Self::Clamp => coordinate,
            Self::Mirror => 1.0 - (fraction(coordinate * 0.5) * 2.0 - 1.0).abs(),
        }
        .clamp(0.0, 1.0)
    }

    /// The two texels around a folded coordinate, and the share of the second.
    #[inline]
    fn neighbours(self, coordinate: f32, size: usize) -> ([usize; 2], f32) {
        let place = coordinate * size as i32 as f32 + 0.5;
        let after = (place as i32 as usize).min(size);
        let (first, last) = if self == Self::Repeat { (size - 1, 0) } else { (0, size - 1) };
        let texels = [after.checked_sub(1).unwrap_or(first), if after == size { last } else { after }];
        (texels, place - after as i32 as f32)
    }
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

/// A texture coordinate and how it changes from one sample to the next.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Footprint {
    pub uv: Vec2,
    pub step_x: Vec2,
    pub step_y: Vec2,
}

impl TextureMap {
    pub fn new(texture: Texture) -> Self {
        Self { texture, transform: Affine2::IDENTITY, wrap: [Wrap::Repeat; 2], blocky: false }
    }

    /// Trilinear filtering. The result is in stored levels, from 0 to 255.
    #[inline]
    pub fn levels(&self, footprint: &Footprint) -> Vec4 {
        let mips = &*self.texture.0;
        let size = Vec2::new(mips[0].width as i32 as f32, mips[0].height as i32 as f32);
        let texels = |step: Vec2| (self.transform.matrix2 * step * size).length_squared();
        let longest = texels(footprint.step_x).max(texels(footprint.step_y));
        let uv = self.transform.transform_point2(footprint.uv);
        let uv = Vec2::new(self.wrap[0].fold(uv.x), self.wrap[1].fold(uv.y));
        if longest > 1.0 {
            // The bits of a float are close to its logarithm.
            let level = (longest.to_bits() - 1f32.to_bits()) as f32 / (1 << 24) as f32;
            let finer = (level as i32 as usize).min(mips.len() - 1);
            let coarser = (finer + 1).min(mips.len() - 1);
            let share = (level - finer as i32 as f32).min(1.0);
            mips[finer].filtered(uv, self.wrap).lerp(mips[coarser].filtered(uv, self.wrap), share)
        } else if self.blocky {
            let texel = (uv * size).min(size - 1.0);
            mips[0].levels(texel.x as usize, texel.y as usize)
        } else {
            mips[0].filtered(uv, self.wrap)
        }
    }

    /// The filtered colour in linear light, with alpha from 0 to 1.
    #[inline]
    pub fn color(&self, footprint: &Footprint) -> Vec4 {
        let levels = (self.levels(footprint) + 0.5).as_ivec4();
        color::decode([levels.x as u8, levels.y as u8, levels.z as u8, levels.w as u8])
    }
}
