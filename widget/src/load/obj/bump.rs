//! MTL's bump maps. Blender and others put a normal map where the format has a map of heights.

use std::ops::RangeInclusive;

use glam::Vec3;

use crate::material::texture::{Content, Texture};

/// From black to white is this share of the image's side. MTL does not say; this reads as fine relief.
const DEPTH: f32 = 0.012;
/// Normals point out of the surface, so their mean is far into the blue, and heights are grey. Many
/// files give a photograph as heights, but hardly one with this much blue and these reds and greens.
const MEAN_NORMAL: [RangeInclusive<u8>; 3] = [32..=224, 32..=224, 200..=255];
const LEAST_TINT: u8 = 40;

/// `image` itself if it holds normals, and otherwise the normals of its heights.
pub(super) fn normal_map(image: &Texture) -> Texture {
    let mean @ [red, green, blue, _] = image.mean_texel();
    if MEAN_NORMAL.iter().zip(mean).all(|(levels, level)| levels.contains(&level))
        && blue.saturating_sub(red.min(green)) >= LEAST_TINT
    {
        return image.clone();
    }
    let size @ [columns, rows] = image.size();
    let height = |x: usize, y: usize| {
        let [red, green, blue, _] = image.mips().texels[y % rows * columns + x % columns].to_le_bytes().map(f32::from);
        (red + green + blue) / (3.0 * 255.0)
    };
    let normal = |index: usize| {
        let (x, y) = (index % columns, index / columns);
        let rightward = (height(x + 1, y) - height(x + columns - 1, y)) * columns as f32;
        let upward = (height(x, y + rows - 1) - height(x, y + 1)) * rows as f32;
        let levels = Vec3::new(-rightward, -upward, 2.0 / DEPTH).normalize() * 127.5 + 128.0;
        [levels.x as u8, levels.y as u8, levels.z as u8, 255]
    };
    Texture::new(size, (0..columns * rows).map(normal), Content::Data)
}
