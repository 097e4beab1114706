//! Draws the view as an image, for terminals that show real pixels.

use glam::IVec2;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::Viewport3D;
use super::image::Image;
use super::render::Shot;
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

    /// Returns false if the frame must be drawn in glyphs.
    pub(super) fn draw_pixels(&mut self, cells: Window, visible: Rect, changed: bool, buffer: &mut Buffer) -> bool {
        if changed && self.encode_pixels(cells, visible).is_none() {
            self.cache.pixels.encoder.forget();
        }
        self.cache.pixels.encoder.write(visible, buffer)
    }

    fn encode_pixels(&mut self, cells: Window, visible: Rect) -> Option<()> {
        let screen = self.settings.screen;
        let (protocol, [width, height]) = screen.pixels().filter(|_| screen.glyphs() == Glyphs::Pixels)?;
        let cell = IVec2::new(width.into(), height.into());
        let size = cells.size * cell;
        if size.max_element() > Image::MAX_SIDE as i32
            || protocol == PixelProtocol::Kitty && visible.width.max(visible.height) > MOST_PLACEHOLDERS
        {
            return None;
        }
        let side = if self.settings.quality == Quality::Best { 2 } else { 1 };
        let target = &Target::pixels(Window { pane: cells.pane * cell, offset: cells.offset * cell, size }, side);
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
