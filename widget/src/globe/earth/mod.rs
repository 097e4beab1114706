//! The built-in map of land and sea. The README beside it tells where the data is from.

use std::iter::repeat_n;
use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use crate::color::Rgb;
use crate::material::texture::{Content, Texture};

const COASTS: &[u8] = include_bytes!("coasts.bin");
const COASTS_SIZE: [usize; 2] = [2048, 1024];
const COLORS: &[u8] = include_bytes!("colors.bin");
const COLORS_SIZE: [usize; 2] = [128, 64];

/// Far darker than any land, so that the two differ in few colours and in none.
const SEA: Rgb = Rgb(16, 62, 136);
/// The source is pale, as suits print. Each level is moved away from white by this factor.
const DEEPENING: Vec3 = Vec3::new(1.9, 1.4, 1.9);
/// It is then dimmed by this factor, so that routes and markers are the brightest things on the globe.
const DIMMING: f32 = 0.78;

/// It is made on first use, and shared by all globes.
pub(super) static MAP: LazyLock<Texture> = LazyLock::new(|| {
    let texel = |(index, is_land): (usize, bool)| {
        let [width, _] = COASTS_SIZE;
        if is_land { land_color(index % width, index / width) } else { SEA }.opaque()
    };
    Texture::new(COASTS_SIZE, land_mask().enumerate().map(texel), Content::Color)
});

fn land_mask() -> impl Iterator<Item = bool> {
    let runs = COASTS.as_chunks().0.iter().map(|&bytes| usize::from(u16::from_le_bytes(bytes)));
    runs.enumerate().flat_map(|(number, length)| repeat_n(number % 2 == 1, length))
}

/// At a texel of the mask, blended from the four nearest colours.
fn land_color(column: usize, row: usize) -> Rgb {
    let [width, height] = COLORS_SIZE;
    let scale = width as f32 / COASTS_SIZE[0] as f32;
    let place = (Vec2::new((column + COASTS_SIZE[0]) as f32, row as f32) + 0.5) * scale - 0.5;
    let place = place.max(Vec2::ZERO);
    let left = place.x as usize;
    let top = place.y as usize;
    let levels =
        |x: usize, y: usize| Vec3::from(COLORS.as_chunks().0[y.min(height - 1) * width + x % width].map(f32::from));
    let along_row = |y: usize| levels(left, y).lerp(levels(left + 1, y), place.x - left as f32);
    let pale = along_row(top).lerp(along_row(top + 1), place.y - top as f32);
    Rgb::from_levels((255.0 - (255.0 - pale) * DEEPENING).max(Vec3::ZERO) * DIMMING)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_data_fills_its_grids_and_three_tenths_of_the_world_are_land() {
        let [width, height] = COASTS_SIZE;
        assert_eq!(land_mask().count(), width * height);
        assert_eq!(COLORS.len(), 3 * COLORS_SIZE[0] * COLORS_SIZE[1]);

        let area = |index: usize| (((index / width) as f64 + 0.5) / height as f64 * std::f64::consts::PI).sin();
        let land: f64 = land_mask().enumerate().filter(|&(_, is_land)| is_land).map(|(index, _)| area(index)).sum();
        let share = land / (0..width * height).map(area).sum::<f64>();
        assert!((0.28..0.30).contains(&share), "{share}");
    }
}
