//! One pane's image, and its place among the cells of a buffer.
//!
//! A frame [reserves](PaneImage::reserve) the pane's cells, writes its labels, and [loads](PaneImage::load) the image on a
//! carrier. A compositor unloads it, and [composes](PaneImage::compose) it with all that has been drawn over the pane since.

use std::fmt::Write;
use std::ops::Range;

use ratatui_core::buffer::{Buffer, Cell, CellDiffOption, CellWidth};
use ratatui_core::layout::{Position, Rect, Size};
use ratatui_core::style::Color;

use super::carrier::{Carrier, Order, STEP_RIGHT, fix_width};
use super::format::{Format, Layering};
use super::kitty::commands;
use super::kitty::placeholders::{self, PLACEHOLDER};
use super::picture::{Encoding, Fidelity, Picture};
use crate::color::sgr::{Layer, push_color};
use crate::screen::route::Multiplexer;

const SAVE_CURSOR: &str = "\x1b7";
const RESTORE_CURSOR: &str = "\x1b8";
/// The cells under a painted image hold one of these private characters, by which each pane knows its own. Icon fonts use
/// other ranges.
const MARKERS: Range<u32> = 0x10_0000..0x10_8000;

#[derive(Default)]
pub(crate) struct PaneImage {
    picture: Picture,
    area: Rect,
    /// The cells as they were reserved.
    reserved: Vec<Cell>,
    /// For each cell, whether a label covers it, and whether another widget did in the last frame.
    under_labels: Vec<bool>,
    under_widgets: Vec<bool>,
    /// As they were in the last frame, the cells that cannot change without a new image.
    watched: Vec<Cell>,
    delivery: Delivery,
    carrier: Option<Carrier>,
    /// What frees the image, while the terminal holds it.
    deletion: Option<String>,
    /// The deletion that goes out with this frame.
    due_deletion: Option<String>,
    /// Whether zellij holds the image.
    is_in_zellij: bool,
}

/// ratatui sends only cells that have changed, but the same bytes may have to be sent again.
#[derive(Default)]
struct Delivery {
    is_due: bool,
    /// Flips in each frame that delivers, and shows in the cells that it must send.
    is_odd: bool,
    has_flipped: bool,
    /// Whether text may lie under the image's last row, for the next delivery and for the last.
    must_erase: bool,
    erases: bool,
}

impl Delivery {
    fn settle(&mut self) {
        if std::mem::take(&mut self.is_due) {
            let is_first = !std::mem::replace(&mut self.has_flipped, true);
            self.is_odd ^= is_first;
            self.erases = std::mem::take(&mut self.must_erase) || self.erases && !is_first;
        }
    }
}

impl PaneImage {
    /// For the pixels of the next image, row by row.
    pub fn rgba_mut(&mut self) -> &mut Vec<u8> {
        &mut self.picture.rgba
    }

    /// The pixel in the middle of a cell of the buffer.
    pub fn pixel_at(&self, at: Position) -> Option<[u8; 4]> {
        let [width, height] = self.format()?.cell.map(usize::from);
        let x = usize::from(at.x.checked_sub(self.area.x)?) * width + width / 2;
        let y = usize::from(at.y.checked_sub(self.area.y)?) * height + height / 2;
        self.picture.rgba.as_chunks().0.get(y * usize::from(self.area.width) * width + x).copied()
    }

    /// `None` while there is no image.
    pub fn format(&self) -> Option<Format> {
        self.picture.encoding.map(|encoding| encoding.format)
    }

    /// The cells of the image; none while there is no image.
    pub fn area(&self) -> Rect {
        self.format().map_or(Rect::ZERO, |_| self.area)
    }

    /// Makes an image of the pixels, for `area`, which has `labels` over it.
    pub fn encode(&mut self, format: Format, fidelity: Fidelity, area: Rect, labels: &mut dyn Iterator<Item = Rect>) {
        if self.area != area {
            self.under_widgets.clear();
        }
        self.delivery.must_erase |= self.area != area || self.format() != Some(format);
        self.delivery.is_due = true;
        self.area = area;
        self.under_widgets.resize(area.area() as usize, false);
        self.under_labels.clear();
        self.under_labels.resize(area.area() as usize, false);
        for at in labels.flat_map(|label| label.intersection(area).positions()) {
            self.under_labels[usize::from(at.y - area.y) * usize::from(area.width) + usize::from(at.x - area.x)] = true;
        }
        let holes = self.holes_for(format);
        self.note_last_row(&holes);
        self.picture.encode(Encoding { format, cells: area.as_size(), fidelity }, &holes);
    }

    /// Leaves no image to write.
    pub fn forget(&mut self) {
        self.picture.encoding = None;
    }

    /// For an image that is no longer on the screen. Returns what frees it, if the terminal holds it.
    pub fn withdraw(&mut self) -> Option<String> {
        self.picture.delete_files();
        self.delivery.must_erase = true;
        self.delivery.is_due = true;
        self.deletion.take()
    }

    /// For an image that is no longer on the screen: whether the whole screen must be cleared. zellij only blanks an image
    /// under text, and goes on sending it to its terminal with every change.
    pub fn take_remains(&mut self) -> bool {
        std::mem::take(&mut self.is_in_zellij)
    }

    /// Marks the cells as the image's own.
    pub fn reserve(&mut self, buffer: &mut Buffer) {
        self.delivery.has_flipped = false;
        let Some(layering) = self.format().map(Format::layering) else { return };
        let id = self.picture.id;
        let marker = char::from_u32(MARKERS.start + u32::from(u16::from_be_bytes([id.high_byte, id.color_index])));
        self.reserved.clear();
        for at in self.area.positions() {
            let cell = &mut buffer[at];
            match layering {
                Layering::Painted => _ = cell.set_char(marker.unwrap_or(' ')).set_diff_option(CellDiffOption::Skip),
                Layering::Floating => fix_width(cell.set_symbol(" ").set_diff_option(CellDiffOption::None)),
                Layering::Placeholders => self.write_placeholder(self.reserved.len(), cell),
                Layering::OverGlyphs => fix_width(cell),
            }
            self.reserved.push(cell.clone());
        }
    }

    fn write_placeholder(&self, index: usize, cell: &mut Cell) {
        let width = usize::from(self.area.width);
        let (column, row) = (index % width, index / width);
        let span = &self.picture.spans[row];
        if span.contains(&column) {
            // Where bytes are not limited, each stands alone, so that a popup needs no compositor.
            let is_limited = self.format().is_some_and(|format| format.limit.is_some());
            let follows_another =
                column > span.start && !self.under_labels[index - 1] && !self.under_widgets[index - 1];
            placeholders::write(self.picture.id, (!(is_limited && follows_another)).then_some([column, row]), cell);
        } else {
            cell.set_symbol(" ");
        }
        fix_width(cell.set_diff_option(CellDiffOption::None));
    }

    /// In the first frame without an image, its deletion rides on the first cell of `pane`.
    pub fn load(&mut self, pane: Rect, buffer: &mut Buffer) {
        self.due_deletion = self.deletion.take().filter(|_| self.format().is_none());
        self.carrier = match (self.format(), &self.due_deletion) {
            (Some(format), _) => self.deliver(format, buffer),
            (None, Some(deletion)) => Carrier::load(pane.as_position(), deletion, Order::Before, buffer),
            (None, None) => None,
        };
    }

    pub fn unload(&mut self, buffer: &mut Buffer) {
        if let Some(carrier) = self.carrier.take() {
            carrier.unload(buffer);
        }
        self.deletion = self.deletion.take().or(self.due_deletion.take());
    }

    /// Notes what other widgets have drawn over the unloaded image, such as `later_images`. Returns whether any of it can be shown.
    pub fn find_cover(&mut self, later_images: &[Rect], buffer: &mut Buffer) -> bool {
        let Some(format) = self.format().filter(|_| self.area.intersection(buffer.area) == self.area) else {
            return false;
        };
        for (index, at) in self.area.positions().enumerate() {
            // Such a cell is the other pane's to look after.
            if later_images.iter().any(|image| image.contains(at)) {
                self.under_widgets[index] = true;
                continue;
            }
            let cell = &mut buffer[at];
            let reserved = &self.reserved[index];
            let is_covered = cell.symbol() != reserved.symbol() || cell.diff_option != reserved.diff_option;
            self.under_widgets[index] = is_covered && !self.under_labels[index];
            if is_covered && !belongs_to_an_image(cell) {
                drop_reservation(cell, reserved);
            } else if !is_covered && format.layering() == Layering::Placeholders {
                // Its neighbour may be covered now. And its colour names the image, though an app may dim its whole screen.
                self.write_placeholder(index, cell);
            }
        }
        if !format.takes_text() && self.under_widgets.contains(&true) {
            for (at, reserved) in self.area.positions().zip(&self.reserved) {
                if !later_images.iter().any(|image| image.contains(at)) {
                    drop_reservation(&mut buffer[at], reserved);
                }
            }
            return false;
        }
        self.covered().any(|is_covered| !is_covered)
    }

    /// Loads the image again, with holes for what [covers](Self::find_cover) it. Each that is sent in this frame adds its
    /// area to `repainted`, since it may erase those that lie over it.
    pub fn compose(&mut self, repainted: &mut Vec<Rect>, buffer: &mut Buffer) {
        let Some(format) = self.format() else { return };
        self.delivery.is_due |= repainted.iter().any(|area| area.intersects(self.area));
        let holes = self.holes_for(format);
        if holes != self.picture.holes {
            self.note_last_row(&holes);
            self.picture.cut(&holes);
            self.delivery.is_due = true;
        }
        let watched_area = match format.layering() {
            Layering::OverGlyphs => self.area,
            Layering::Painted => Rect::from((written_at(self.area.as_position(), buffer), Size::new(1, 1))),
            Layering::Placeholders | Layering::Floating => Rect::ZERO,
        };
        let watched = || watched_area.positions().map(|at| &buffer[at]);
        if !watched().eq(&self.watched) {
            self.watched = watched().cloned().collect();
            self.delivery.is_due = true;
        }
        self.carrier = self.deliver(format, buffer);
        if self.delivery.has_flipped && format.layering() == Layering::Painted {
            repainted.push(self.area);
        }
        self.is_in_zellij = format.route.multiplexer == Some(Multiplexer::Zellij);
    }

    fn covered(&self) -> impl Iterator<Item = bool> {
        self.under_labels.iter().zip(&self.under_widgets).map(|(by_label, by_widget)| by_label | by_widget)
    }

    /// Text would flicker if each image painted over it, or would not show at all.
    fn holes_for(&self, format: Format) -> Vec<bool> {
        let has_holes = format.takes_text() && format.layering() != Layering::Placeholders;
        if has_holes { self.covered().collect() } else { Vec::new() }
    }

    fn note_last_row(&mut self, holes: &[bool]) {
        let width = usize::from(self.area.width);
        self.delivery.must_erase |= holes.rchunks(width).next() != self.picture.holes.rchunks(width).next();
    }

    fn deliver(&mut self, format: Format, buffer: &mut Buffer) -> Option<Carrier> {
        self.delivery.settle();
        let mut sequence = SAVE_CURSOR.repeat(1 + usize::from(self.delivery.is_odd));
        let first = self.area.as_position();
        let mut at = written_at(first, buffer);
        let mut order = Order::Before;
        if at != first {
            sequence += STEP_RIGHT;
        }
        match format.layering() {
            Layering::Placeholders | Layering::Floating => {
                self.deletion = Some(commands::deletion(self.picture.id, format));
            }
            Layering::Painted => {
                self.write_erasure(&mut sequence);
                self.renew_text(buffer);
            }
            Layering::OverGlyphs => {
                let _ = write!(sequence, "\x1b[{};{}H", first.y + 1, first.x + 1);
                at = written_at(Position::new(self.area.right() - 1, self.area.bottom() - 1), buffer);
                order = Order::After;
            }
        }
        sequence.extend([str::from_utf8(&self.picture.sequence).ok()?, RESTORE_CURSOR]);
        Carrier::load(at, &sequence, order, buffer)
    }

    /// A terminal without synchronized updates shows an erased pane, and flickers. An opaque image needs no erasing, except
    /// in the last row, which sixel's bands do not fill.
    fn write_erasure(&self, out: &mut String) {
        let cells = self.area.as_size();
        let first_row = if self.picture.is_opaque { cells.height - u16::from(self.delivery.erases) } else { 0 };
        if first_row < cells.height {
            erase(cells, first_row, self.reserved[0].bg, out);
        }
    }

    /// Has the text sent again after each new image. In some terminals even clear pixels take its place.
    fn renew_text(&self, buffer: &mut Buffer) {
        let covered = self.area.positions().zip(self.covered()).filter(|&(_, is_covered)| is_covered);
        for (at, _) in covered.filter(|_| self.delivery.is_odd) {
            if buffer[at].diff_option == CellDiffOption::None {
                fix_width(&mut buffer[at]);
            }
        }
    }
}

fn belongs_to_an_image(cell: &Cell) -> bool {
    let is_marker = |first: char| first == PLACEHOLDER || MARKERS.contains(&first.into());
    cell.symbol().starts_with(is_marker) || cell.symbol().contains('\x1b')
}

/// A widget that is drawn without `Clear` changes only some fields of a cell.
fn drop_reservation(cell: &mut Cell, reserved: &Cell) {
    if cell.diff_option != CellDiffOption::AlwaysUpdate {
        cell.set_diff_option(CellDiffOption::None);
    }
    if reserved.symbol().starts_with(PLACEHOLDER) && cell.fg == reserved.fg {
        cell.fg = Color::Reset;
    }
}

/// The cell itself, unless a wide character reaches into it. ratatui then writes only that.
fn written_at(at: Position, buffer: &Buffer) -> Position {
    let before = Position { x: at.x.saturating_sub(1), ..at };
    if buffer.cell(before).is_some_and(|cell| cell.cell_width() > 1) { before } else { at }
}

/// Blanks the rows of the pane from `first_row` on. The cursor starts and ends on the pane's first cell.
fn erase(cells: Size, first_row: u16, background: Color, out: &mut String) {
    let mut parameters = Vec::new();
    push_color(Layer::Background, background, &mut parameters);
    let _ = write!(out, "\x1b[0;{}m", String::from_utf8_lossy(&parameters));
    if first_row > 0 {
        let _ = write!(out, "\x1b[{first_row}B");
    }
    let _ = write!(out, "\x1b[{}X", cells.width);
    // The cursor stops at the screen's last row: a step past the pane would bring it back too high.
    for _ in first_row + 1..cells.height {
        let _ = write!(out, "\x1b[B\x1b[{}X", cells.width);
    }
    if cells.height > 1 {
        let _ = write!(out, "\x1b[{}A", cells.height - 1);
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU16;

    use super::*;
    use crate::screen::{Glyphs, PixelProtocol, Screen};

    const PANE: Rect = Rect::new(2, 1, 3, 2);
    const PAINTED: [PixelProtocol; 2] = [PixelProtocol::Sixel, PixelProtocol::Iterm2];

    fn encode(image: &mut PaneImage, protocol: PixelProtocol, alpha: u8, area: Rect) {
        let screen = Screen::default().with_glyphs(Glyphs::Pixels).with_pixels(protocol, [2, 3]);
        *image.rgba_mut() = [9, 9, 9, alpha].repeat(6 * area.area() as usize);
        image.encode(Format::of(&screen).unwrap(), Fidelity::Full, area, &mut std::iter::empty());
    }

    fn frame(image: &mut PaneImage) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 6, 4));
        image.reserve(&mut buffer);
        image.load(PANE, &mut buffer);
        buffer
    }

    #[test]
    fn kitty_gets_an_image_once_and_its_deletion_once() {
        let image = &mut PaneImage::default();
        encode(image, PixelProtocol::Kitty, 255, PANE);
        let first = frame(image);
        assert!(first[(2, 1)].symbol().contains("\x1b_Ga=T"));
        assert_eq!(first.diff(&frame(image)), []);
        image.forget();
        assert!(frame(image)[(2, 1)].symbol().starts_with("\x1b_Ga=d"));
        assert_eq!(frame(image)[(2, 1)].symbol(), " ");
    }

    #[test]
    fn an_opaque_sixel_paints_over_the_last_without_erasing_it() {
        let image = &mut PaneImage::default();
        let frames = [(255, 3), (255, 3), (0, 3), (255, 3), (255, 2)].map(|(alpha, width)| {
            encode(image, PixelProtocol::Sixel, alpha, Rect { width, ..PANE });
            frame(image)[(2, 1)].symbol().matches(&format!("\x1b[{width}X")).count()
        });
        assert_eq!(frames, [1, 0, 2, 0, 1], "rows erased");
    }

    #[test]
    fn a_painted_image_is_sent_again_even_if_it_is_the_same() {
        for protocol in PAINTED {
            let image = &mut PaneImage::default();
            let [first, second] = [(); 2].map(|()| {
                encode(image, protocol, 200, PANE);
                frame(image)
            });
            assert_ne!(first[(2, 1)], second[(2, 1)]);
        }
    }

    #[test]
    fn painted_images_erase_their_pane_and_ride_on_its_first_cell() {
        for protocol in PAINTED {
            let image = &mut PaneImage::default();
            encode(image, protocol, 200, PANE);
            let buffer = frame(image);
            let sequence = buffer[(2, 1)].symbol().trim_start_matches(SAVE_CURSOR);
            assert!(sequence.starts_with("\x1b[0;49m\x1b[3X\x1b[B\x1b[3X\x1b[1A\x1b"));
            assert_eq!(buffer[(2, 1)].diff_option, CellDiffOption::ForcedWidth(NonZeroU16::MIN));
            assert_eq!(buffer.content.iter().filter(|cell| cell.diff_option == CellDiffOption::Skip).count(), 5);
            assert_eq!(frame(image), buffer);
        }
    }
}
