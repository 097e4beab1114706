//! Real pixels in the terminal, through ratatui-image.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU16;
use std::sync::LazyLock;

use glam::IVec2;
use image::RgbaImage;
use ratatui_core::buffer::{Buffer, CellDiffOption};
use ratatui_core::layout::Rect;
use ratatui_core::widgets::Widget;
use ratatui_image::protocol::Protocol;
use ratatui_image::protocol::iterm2::Iterm2;
use ratatui_image::protocol::kitty::Kitty;
use ratatui_image::protocol::sixel::Sixel;

use super::Viewport3D;
use super::image::{Image, pixel_target};
use crate::cells::screen::{Glyphs, PixelProtocol, Quality};

/// kitty's placeholders can number no more rows and columns than this.
const MOST_PLACEHOLDERS: u16 = 297;
const PLACEHOLDER: char = '\u{10eeee}';

/// The marks that stand for 0, 1, 2 and so on. ratatui-image keeps its table private, but
/// writes it down the side of a tall image.
static NUMBER_MARKS: LazyLock<Vec<char>> = LazyLock::new(|| {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 1, MOST_PLACEHOLDERS));
    if let Ok(image) = Kitty::new(RgbaImage::new(1, 1).into(), buffer.area.as_size(), 1, false, false, false) {
        ratatui_image::Image::new(&Protocol::Kitty(image)).render(buffer.area, &mut buffer);
    }
    buffer.content.iter().filter_map(|cell| cell.symbol().split_once(PLACEHOLDER)?.1.chars().next()).collect()
});

/// A bare placeholder takes its place from its left neighbour, so a label or a popup would
/// blank the rest of its row.
fn number_placeholders(area: Rect, buffer: &mut Buffer) {
    let mut symbol = String::new();
    for (row, &row_mark) in area.rows().zip(&*NUMBER_MARKS) {
        for (at, &column_mark) in row.positions().zip(&*NUMBER_MARKS).skip(1) {
            symbol.clear();
            symbol.extend([PLACEHOLDER, row_mark, column_mark]);
            buffer[at].set_symbol(&symbol);
        }
    }
}

pub(super) struct Pixels {
    /// One for the viewport's life: kitty keeps every image that has an id of its own.
    id: u32,
    encoded: Option<Protocol>,
    /// Whether kitty holds an image under the id.
    in_terminal: bool,
}

impl Default for Pixels {
    fn default() -> Self {
        // Random, since other programs share the terminal's ids. 24 bits fit in a colour.
        let id = (RandomState::new().hash_one(0) as u32 & 0xff_ffff).max(1);
        Self { id, encoded: None, in_terminal: false }
    }
}

impl Pixels {
    fn release(&mut self) -> Option<String> {
        std::mem::take(&mut self.in_terminal).then(|| format!("\x1b_Ga=d,d=I,q=2,i={}\x1b\\", self.id))
    }

    /// In the first frame without the image, its deletion rides on the pane's first cell.
    pub fn finish_frame(&mut self, visible: Rect, buffer: &mut Buffer) {
        if self.encoded.is_none()
            && let Some(deletion) = self.release()
        {
            let cell = &mut buffer[(visible.x, visible.y)];
            cell.set_symbol(&(deletion + cell.symbol())).set_diff_option(CellDiffOption::ForcedWidth(NonZeroU16::MIN));
        }
    }
}

impl Viewport3D {
    /// The escape sequence that frees this viewport's image in kitty, if it holds one. Print it
    /// before dropping a viewport that showed [`Glyphs::Pixels`]. A later frame sends the image anew.
    #[must_use]
    pub fn release_pixels(&mut self) -> Option<String> {
        self.studio.pixels.encoded = None;
        self.studio.forget_frame();
        self.studio.pixels.release()
    }

    /// Returns false if the frame must be drawn in glyphs.
    pub(super) fn draw_pixels(&mut self, visible: Rect, changed: bool, buffer: &mut Buffer) -> bool {
        if changed {
            self.studio.pixels.encoded = self.encode_pixels(visible);
        }
        let pixels = &mut self.studio.pixels;
        let Some(encoded) = &pixels.encoded else { return false };
        ratatui_image::Image::new(encoded).render(visible, buffer);
        if matches!(encoded, Protocol::Kitty(_)) {
            pixels.in_terminal = true;
            number_placeholders(visible, buffer);
        }
        true
    }

    fn encode_pixels(&mut self, visible: Rect) -> Option<Protocol> {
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
        image.rgba.truncate((image.width * image.height * 4) as usize);
        let image =
            RgbaImage::from_raw(image.width, image.height, image.rgba).filter(|image| image.height() > 0)?.into();
        match protocol {
            PixelProtocol::Kitty => {
                Kitty::new(image, visible.as_size(), self.studio.pixels.id, false, true, false).map(Protocol::Kitty)
            }
            PixelProtocol::Sixel => Sixel::new(image, visible.as_size(), false).map(Protocol::Sixel),
            PixelProtocol::Iterm2 => Iterm2::new(image, visible.as_size(), false).map(Protocol::ITerm2),
        }
        .ok()
    }
}
