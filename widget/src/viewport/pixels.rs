//! Draws the view as an image, for terminals that show real pixels.

use glam::IVec2;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::Viewport3D;
use super::render::{FrameCache, Pace, Shot};
use crate::canvas::Image;
use crate::cells::screen::{Glyphs, PixelProtocol, Quality};
use crate::color::Rgb;
use crate::pixels::{Bitmap, MOST_PLACEHOLDERS, Pixels, SIXEL_BAND_ROWS};
use crate::raster::plan::Plan;
use crate::raster::target::{Target, Window};

#[derive(Default)]
pub(super) struct PixelCache {
    pub encoder: Pixels,
    rgba: Vec<u8>,
    /// The pixels in a cell, and in a row of the image.
    cell: IVec2,
    width: i32,
}

impl PixelCache {
    /// The colour in the middle of a cell, if the scene covers that.
    pub fn color_at(&self, cell: IVec2) -> Option<Rgb> {
        let at = cell * self.cell + self.cell / 2;
        let &[red, green, blue, alpha] = self.rgba.as_chunks().0.get((at.y * self.width + at.x) as usize)?;
        (alpha == u8::MAX).then_some(Rgb(red, green, blue))
    }
}

impl Viewport3D {
    /// The escape sequence that frees this viewport's image in kitty, if it holds one. Print it
    /// before dropping a viewport that showed [`Glyphs::Pixels`]. A later frame sends the image anew.
    #[must_use]
    pub fn release_pixels(&mut self) -> Option<String> {
        let mut cache = self.cache.lock();
        cache.pixels.encoder.forget();
        cache.shown = None;
        cache.pixels.encoder.release()
    }

    /// Whether the last frame was an image. With [`Glyphs::Pixels`] it is not if the terminal has none,
    /// if the pane is too large for it, or while [low bandwidth](Self::set_low_bandwidth) puts it off.
    #[must_use]
    pub fn is_in_pixels(&self) -> bool {
        self.cache.lock().pixels.encoder.has_image()
    }
}

impl FrameCache {
    /// Returns false if the frame must be drawn in glyphs.
    pub(super) fn draw_pixels(&mut self, shot: Shot, cells: Window, visible: Rect, pace: Pace) -> bool {
        if self.encode_pixels(shot, cells, visible, pace).is_none() {
            self.pixels.encoder.forget();
        }
        self.pixels.encoder.has_image()
    }

    /// Returns false if the last frame is no image.
    pub(super) fn write_pixels(&mut self, visible: Rect, buffer: &mut Buffer) -> bool {
        self.pixels.encoder.lies_under_text = self.labels.layer.touches_row(visible.bottom() - 1);
        self.pixels.encoder.write(visible, buffer)
    }

    fn encode_pixels(&mut self, shot: Shot, cells: Window, visible: Rect, pace: Pace) -> Option<()> {
        let screen = shot.settings.screen;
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
        self.is_inexact =
            pace == Pace::SavingBytes || pace == Pace::Moving && shot.settings.quality == Quality::Balanced;
        let mut target = match (pace, shot.settings.quality) {
            (Pace::SavingBytes, _) => return None,
            (_, Quality::Fast) | (Pace::Moving, Quality::Balanced) => Target::pixels(window, 1),
            (_, Quality::Balanced) => Target::pixels(window, 2).coarsely_shaded(),
            (_, Quality::Best) => Target::pixels(window, 2),
        };
        target.point_unit *= f32::from(width) / 8.0;
        let target = &target;
        // Sixel has no partly clear pixels, and cannot erase the last frame by drawing clear ones.
        let background =
            if protocol == PixelProtocol::Sixel { shot.settings.behind() } else { shot.settings.background };
        (self.pixels.cell, self.pixels.width) = (cell, size.x);
        let PixelCache { encoder, rgba, .. } = &mut self.pixels;
        let plan = &Plan::new(&shot.settings.raster_options(), target);
        self.renderer.render(shot, &self.instances, target, plan).resolve(background, rgba);
        // A sixel band that reached past the pane could scroll the screen.
        let height = if protocol == PixelProtocol::Sixel { size.y - size.y % SIXEL_BAND_ROWS as i32 } else { size.y };
        encoder.encode(protocol, Bitmap::new(size.x as u32, height as u32, rgba)?, visible.as_size());
        Some(())
    }
}
