//! Draws the view as an image, for terminals that show real pixels.

use glam::IVec2;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use super::changes::{Areas, Pace};
use crate::canvas::Image;
use crate::color::Rgb;
use crate::pixels::{Bitmap, MOST_PLACEHOLDERS, Pixels, SIXEL_BAND_ROWS};
use crate::raster::plan::Plan;
use crate::raster::target::{Target, Window};
use crate::screen::{Glyphs, PixelProtocol, Quality, Screen};
use crate::viewport::content::Content;
use crate::viewport::frame::Frame;
use crate::viewport::text_layer::TextLayer;

#[derive(Default)]
pub(in crate::viewport) struct PixelOutput {
    pub encoder: Pixels,
    rgba: Vec<u8>,
    /// The pixels in a cell, and in a row of the image.
    cell: IVec2,
    width: i32,
}

impl PixelOutput {
    /// The colour in the middle of a cell, if the scene covers that.
    pub fn color_at(&self, cell: IVec2) -> Option<Rgb> {
        let at = cell * self.cell + self.cell / 2;
        let &[red, green, blue, alpha] = self.rgba.as_chunks().0.get((at.y * self.width + at.x) as usize)?;
        (alpha == u8::MAX).then_some(Rgb(red, green, blue))
    }

    /// Leaves the encoder without an image if the frame must be drawn in glyphs. Returns whether a frame at rest
    /// would be better.
    pub fn encode(&mut self, frame: &mut Frame, content: Content, cells: Window, areas: Areas, pace: Pace) -> bool {
        let settings = content.settings;
        let Some((protocol, cell)) = image_format(&settings.screen, areas.visible) else {
            self.encoder.forget();
            return false;
        };
        let size = cells.size * cell;
        let window = Window { pane: cells.pane * cell, offset: cells.offset * cell, size };
        let mut target = match (pace, settings.quality) {
            (Pace::SavingBytes, _) => {
                self.encoder.forget();
                return true;
            }
            (_, Quality::Fast) | (Pace::Moving, Quality::Balanced) => Target::pixels(window, 1),
            (_, Quality::Balanced) => Target::pixels(window, 2).coarsely_shaded(),
            (_, Quality::Best) => Target::pixels(window, 2),
        };
        target.point_unit *= cell.x as f32 / 8.0;
        let is_sixel = protocol == PixelProtocol::Sixel;
        // Sixel has no partly clear pixels, and cannot erase the last frame by drawing clear ones.
        let background = if is_sixel { settings.behind() } else { settings.background };
        let plan = &Plan::new(&settings.raster_options(), &target);
        frame.rasterize(content, plan, areas.pane.height.into()).resolve(background, &mut self.rgba);
        self.cell = cell;
        self.width = size.x;

        // A sixel band that reached past the pane could scroll the screen.
        let height = if is_sixel { size.y - size.y % SIXEL_BAND_ROWS as i32 } else { size.y };
        match Bitmap::new(size.x as u32, height as u32, &self.rgba) {
            Some(bitmap) => self.encoder.encode(protocol, bitmap, areas.visible.as_size()),
            None => self.encoder.forget(),
        }
        pace == Pace::Moving && settings.quality == Quality::Balanced
    }

    /// Returns false if the last frame is no image.
    pub fn write(&mut self, text: &TextLayer, visible: Rect, buffer: &mut Buffer) -> bool {
        self.encoder.lies_under_text = text.touches_row(visible.bottom() - 1);
        self.encoder.write(visible, buffer)
    }
}

/// The protocol and the pixels of a cell, if the screen asks for an image and can show one this large.
fn image_format(screen: &Screen, visible: Rect) -> Option<(PixelProtocol, IVec2)> {
    let (protocol, [width, height]) = screen.pixels().filter(|_| screen.glyphs() == Glyphs::Pixels)?;
    let cell = IVec2::new(width.into(), height.into());
    let size = IVec2::new(visible.width.into(), visible.height.into()) * cell;
    let largest = screen.largest_image.map_or(IVec2::MAX, |sides| sides.map(i32::from).into());
    let is_too_large = size.cmpgt(largest.min(IVec2::splat(Image::MAX_SIDE as i32))).any()
        || protocol == PixelProtocol::Kitty && visible.width.max(visible.height) > MOST_PLACEHOLDERS;
    (!is_too_large).then_some((protocol, cell))
}
