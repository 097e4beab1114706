//! The view as square pixels.

use glam::{IVec2, Vec4};

use super::Viewport3D;
use crate::cells::screen::Quality;
use crate::color::Rgb;
use crate::raster::Picture;
use crate::raster::canvas::{Dots, EMPTY, color_of};
use crate::raster::view::Target;

const MOST_SAMPLES: i32 = 1 << 26;

/// Rows of sRGB and alpha bytes, top row first. See [`Viewport3D::render_image`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Four bytes for each pixel. Alpha is not multiplied in.
    pub rgba: Vec<u8>,
}

impl Image {
    /// The longest side that [`Viewport3D::render_image`] makes.
    pub const MAX_SIDE: u32 = 8192;

    /// Averages the samples of each tile. Empty ones are `background`, or clear.
    pub(super) fn resolve(picture: &Picture, size: IVec2, background: Option<Rgb>) -> Self {
        let blank = background.map_or([0; 4], Rgb::opaque);
        let mut pixels = vec![blank; size.element_product() as usize];
        let (grid, behind) =
            (picture.samples_per_tile, background.map_or(Vec4::ZERO, |color| color.levels().extend(1.0)));
        for y in 0..picture.tiles.y {
            let row = &mut pixels[((picture.first_tile.y + y) * size.x + picture.first_tile.x) as usize..];
            for (x, pixel) in (0..picture.tiles.x).zip(row) {
                let mut sum = Vec4::ZERO;
                for line in y * grid.y..(y + 1) * grid.y {
                    for &sample in
                        &picture.samples[line as usize * picture.stride + (x * grid.x) as usize..][..grid.x as usize]
                    {
                        sum += if sample == EMPTY { behind } else { color_of(sample).levels().extend(1.0) };
                    }
                }
                if sum.w > 0.0 {
                    let Rgb(red, green, blue) = Rgb::from_levels(sum.truncate() / sum.w);
                    *pixel = [red, green, blue, (sum.w * 255.0 / grid.element_product() as f32).round() as u8];
                }
            }
        }
        Self { width: size.x as u32, height: size.y as u32, rgba: pixels.into_flattened() }
    }
}

/// A target of one tile for each pixel, with up to `side` by `side` samples in it.
pub(super) fn pixel_target(pane: IVec2, offset: IVec2, size: IVec2, side: i32) -> Target {
    let fits =
        |side: &i32| size.element_product() <= MOST_SAMPLES / (side * side) && size.max_element() * side <= 16_384;
    let grid = IVec2::splat((1..=side).rfind(fits).unwrap_or(1));
    let dots = Dots::new(IVec2::ONE, grid);
    Target {
        pane,
        offset,
        size,
        samples_per_tile: grid,
        ink: dots,
        fine: dots,
        splat: dots,
        grain: grid.y as f32,
        shows_bands: true,
    }
}

impl Viewport3D {
    /// Draws the view in square pixels, fitted as a pane of that shape would be.
    ///
    /// Sides are kept within 1 to [`Image::MAX_SIDE`]. Without a background, uncovered pixels
    /// are clear. Labels and other text are left out.
    #[must_use]
    pub fn render_image(&mut self, width: u32, height: u32) -> Image {
        let size = IVec2::from([width, height].map(|side| side.clamp(1, Image::MAX_SIDE) as i32));
        self.place_scene();
        let mut camera = self.camera.clone();
        camera.pane_shape = f64::from(size.x) / f64::from(size.y);
        let side = match self.settings.quality {
            Quality::Fast => 1,
            Quality::Balanced => 2,
            Quality::Best => 3,
        };
        let (target, rows) = (pixel_target(size, IVec2::ZERO, size, side), f64::from(size.y) / 16.0);
        let picture = self.studio.rasterize(&self.scene, &camera, &self.settings, &target, rows);
        Image::resolve(&picture, size, self.settings.background)
    }
}
