//! Draws the view as an image, for terminals that show real pixels.

use glam::IVec2;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::Viewport3D;
use super::image::{Image, pixel_target};
use crate::cells::screen::{Glyphs, PixelProtocol, Quality};
pub(super) use crate::pixels::Pixels;
use crate::pixels::{Bitmap, MOST_PLACEHOLDERS};

impl Viewport3D {
    /// The escape sequence that frees this viewport's image in kitty, if it holds one. Print it
    /// before dropping a viewport that showed [`Glyphs::Pixels`]. A later frame sends the image anew.
    #[must_use]
    pub fn release_pixels(&mut self) -> Option<String> {
        self.studio.pixels.forget();
        self.studio.forget_frame();
        self.studio.pixels.release()
    }

    /// Returns false if the frame must be drawn in glyphs.
    pub(super) fn draw_pixels(&mut self, visible: Rect, changed: bool, buffer: &mut Buffer) -> bool {
        if changed && self.encode_pixels(visible).is_none() {
            self.studio.pixels.forget();
        }
        self.studio.pixels.write(visible, buffer)
    }

    fn encode_pixels(&mut self, visible: Rect) -> Option<()> {
        let screen = self.settings.screen;
        let (protocol, [width, height]) = screen.pixels().filter(|_| screen.glyphs() == Glyphs::Pixels)?;
        let (cells, cell) = (self.cell_target(visible), IVec2::new(width.into(), height.into()));
        let size = cells.size * cell;
        if size.max_element() > Image::MAX_SIDE as i32
            || protocol == PixelProtocol::Kitty && visible.width.max(visible.height) > MOST_PLACEHOLDERS
        {
            return None;
        }
        let side = if self.settings.quality == Quality::Best { 2 } else { 1 };
        let target = pixel_target(cells.pane * cell, cells.offset * cell, size, side);
        // Sixel has no partly clear pixels, and cannot erase the last frame by drawing clear ones.
        let background =
            if protocol == PixelProtocol::Sixel { self.settings.behind() } else { self.settings.background };
        let picture = self.studio.rasterize(&self.scene, &self.camera, &self.settings, &target, cells.pane.y.into());
        let mut image = Image::resolve(&picture, size, background);
        if protocol == PixelProtocol::Sixel {
            // Sixel comes in bands of six rows; one that reached past the pane could scroll the screen.
            image.height -= image.height % 6;
        }
        self.studio.pixels.encode(protocol, Bitmap::new(image.width, image.height, &image.rgba)?, visible.as_size());
        Some(())
    }
}
