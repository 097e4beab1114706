//! Draws the view as an image, for terminals that show real pixels.

use glam::IVec2;
use ratatui_core::layout::Rect;

use super::changes::{Areas, Pace};
use crate::canvas::Image;
use crate::color::Rgb;
use crate::pixels::{Bitmap, Hole, MOST_PLACEHOLDERS, Pixels, SIXEL_BAND_ROWS};
use crate::raster::plan::Plan;
use crate::raster::target::{Target, Window};
use crate::screen::{Glyphs, PixelProtocol, Quality, Screen};
use crate::viewport::content::Content;
use crate::viewport::frame::Frame;
use crate::viewport::text::layer::TextLayer;

#[derive(Default)]
pub(in crate::viewport) struct PixelOutput {
    pub encoder: Pixels,
    rgba: Vec<u8>,
    /// The pixels in a cell, and in a row of the image.
    cell: IVec2,
    width: i32,
    /// The pixels under the text.
    holes: Vec<Hole>,
    /// The text on the pane's last row.
    last_row: Vec<Rect>,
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
        frame.rasterize(content, plan, areas.pane.as_size()).resolve(background, &mut self.rgba);
        frame.lay_out_text(content, areas.pane, areas.text);
        self.cell = cell;
        self.width = size.x;
        self.note_text(&frame.labels.layer, areas.visible);

        // A sixel band that reached past the pane could scroll the screen.
        let height = if is_sixel { size.y - size.y % SIXEL_BAND_ROWS as i32 } else { size.y };
        match Bitmap::new(size.x as u32, height as u32, &self.rgba) {
            Some(bitmap) => self.encoder.encode(protocol, bitmap.with_holes(&self.holes), areas.visible.as_size()),
            None => self.encoder.forget(),
        }
        pace == Pace::Moving && settings.quality == Quality::Balanced
    }

    fn note_text(&mut self, text: &TextLayer, visible: Rect) {
        // The image lives in the pane's first cell, so text there is not written.
        let written = || {
            let within = text.areas().map(|cells| cells.intersection(visible));
            within.filter(|cells| !cells.is_empty() && !cells.contains(visible.as_position()))
        };
        let pixels = |cells: u16, side: i32| usize::from(cells) * side as usize;
        self.holes.clear();
        self.holes.extend(written().map(|cells| Hole {
            columns: pixels(cells.x - visible.x, self.cell.x)..pixels(cells.right() - visible.x, self.cell.x),
            rows: pixels(cells.y - visible.y, self.cell.y)..pixels(cells.bottom() - visible.y, self.cell.y),
        }));

        let on_last_row = || written().filter(|cells| cells.bottom() == visible.bottom());
        self.encoder.lies_under_text |= self.last_row.iter().any(|&old| on_last_row().all(|new| new != old));
        self.last_row.clear();
        self.last_row.extend(on_last_row());
    }
}

/// xterm scrolls when a sixel image touches the screen's last row, so such a pane ends above that.
pub(super) fn without_scrolling(screen: &Screen, pane: Rect, whole: Rect) -> Rect {
    let is_sixel = matches!(image_format(screen, pane.intersection(whole)), Some((PixelProtocol::Sixel, _)));
    if is_sixel {
        Rect { height: pane.height.min(whole.bottom().saturating_sub(pane.y).saturating_sub(1)), ..pane }
    } else {
        pane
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
