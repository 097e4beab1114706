//! Draws the view as an image, for terminals that show real pixels.

use glam::IVec2;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::Viewport3D;
use super::image::Image;
use super::render::{Pace, Shot};
use crate::cells::screen::{Glyphs, PixelProtocol, Quality};
use crate::pixels::{Bitmap, MOST_PLACEHOLDERS, Pixels, SIXEL_BAND_ROWS};
use crate::raster::plan::Plan;
use crate::raster::target::{Target, Window};

#[derive(Default)]
pub(super) struct PixelCache {
    pub encoder: Pixels,
    rgba: Vec<u8>,
}

impl Viewport3D {
    /// The escape sequence that frees this viewport's image in kitty, if it holds one. Print it
    /// before dropping a viewport that showed [`Glyphs::Pixels`]. A later frame sends the image anew.
    #[must_use]
    pub fn release_pixels(&mut self) -> Option<String> {
        self.cache.pixels.encoder.forget();
        self.cache.shown = None;
        self.cache.pixels.encoder.release()
    }

    /// Whether the last frame was an image. With [`Glyphs::Pixels`] it is not if the terminal has none,
    /// if the pane is too large for it, or while [low bandwidth](Self::set_low_bandwidth) puts it off.
    #[must_use]
    pub fn is_in_pixels(&self) -> bool {
        self.cache.pixels.encoder.has_image()
    }

    /// Returns false if the frame must be drawn in glyphs. Without a `pace`, the last one is repeated.
    pub(super) fn draw_pixels(
        &mut self,
        cells: Window,
        visible: Rect,
        pace: Option<Pace>,
        buffer: &mut Buffer,
    ) -> bool {
        if pace.is_some_and(|pace| self.encode_pixels(cells, visible, pace).is_none()) {
            self.cache.pixels.encoder.forget();
        }
        self.cache.pixels.encoder.lies_under_text = self.cache.labels.touch_row(visible.bottom() - 1);
        self.cache.pixels.encoder.write(visible, buffer)
    }

    fn encode_pixels(&mut self, cells: Window, visible: Rect, pace: Pace) -> Option<()> {
        let screen = self.settings.screen;
        let (protocol, [width, height]) = screen.pixels().filter(|_| screen.glyphs() == Glyphs::Pixels)?;
        let cell = IVec2::new(width.into(), height.into());
        let (size, largest) =
            (cells.size * cell, screen.largest_image.map_or(IVec2::MAX, |sides| sides.map(i32::from).into()));
        if size.cmpgt(largest.min(IVec2::splat(Image::MAX_SIDE as i32))).any()
            || protocol == PixelProtocol::Kitty && visible.width.max(visible.height) > MOST_PLACEHOLDERS
        {
            return None;
        }
        let window = Window { pane: cells.pane * cell, offset: cells.offset * cell, size };
        self.cache.is_inexact =
            pace == Pace::SavingBytes || pace == Pace::Moving && self.settings.quality == Quality::Balanced;
        let mut target = match (pace, self.settings.quality) {
            (Pace::SavingBytes, _) => return None,
            (_, Quality::Fast) | (Pace::Moving, Quality::Balanced) => Target::pixels(window, 1),
            (_, Quality::Balanced) => Target::pixels(window, 2).coarsely_shaded(),
            (_, Quality::Best) => Target::pixels(window, 2),
        };
        target.point_unit *= f32::from(width) / 8.0;
        let target = &target;
        // Sixel has no partly clear pixels, and cannot erase the last frame by drawing clear ones.
        let background =
            if protocol == PixelProtocol::Sixel { self.settings.behind() } else { self.settings.background };
        let Self { scene, camera, settings, cache, .. } = self;
        let shot = Shot { scene, instances: &cache.instances, camera, settings, pane_rows: cells.pane.y.into() };
        let PixelCache { encoder, rgba } = &mut cache.pixels;
        cache.renderer.render(shot, target, &Plan::new(&settings.raster_options(), target)).resolve(background, rgba);
        // A sixel band that reached past the pane could scroll the screen.
        let height = if protocol == PixelProtocol::Sixel { size.y - size.y % SIXEL_BAND_ROWS as i32 } else { size.y };
        encoder.encode(protocol, Bitmap::new(size.x as u32, height as u32, rgba)?, visible.as_size());
        Some(())
    }
}
