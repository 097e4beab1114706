//! RGBA bytes in, cells that show them through a terminal's image protocol out.

mod iterm2;
mod kitty;
mod margins;
mod palette;
mod payload;
mod placeholders;
mod quantize;
mod sixel;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::num::NonZeroU16;
use std::ops::Range;

pub(crate) use placeholders::MOST_PLACEHOLDERS;
use ratatui_core::buffer::{Buffer, CellDiffOption};
use ratatui_core::layout::{Rect, Size};
pub(crate) use sixel::BAND_ROWS as SIXEL_BAND_ROWS;

use crate::screen::PixelProtocol;

/// An escape sequence is long, but the cell that carries it is still one column wide.
const ONE_COLUMN: CellDiffOption = CellDiffOption::ForcedWidth(NonZeroU16::MIN);

const ERASE_ONE_CELL: &[u8] = b"\x1b[X";

/// Red, green, blue and alpha. Alpha is not multiplied in.
type Pixel = [u8; 4];

/// At least one pixel, in whole rows from the top.
#[derive(Clone, Copy)]
pub(crate) struct Bitmap<'a> {
    width: usize,
    height: usize,
    pixels: &'a [Pixel],
    holes: &'a [Hole],
}

/// Pixels that a sixel image leaves unpainted. Text there would flicker, if each image painted over it until it was written again.
pub(crate) struct Hole {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl<'a> Bitmap<'a> {
    /// The first `height` rows of `rgba`; `None` if that is nothing, or more than it holds.
    pub fn new(width: u32, height: u32, rgba: &'a [u8]) -> Option<Self> {
        let (width, height) = (width as usize, height as usize);
        let pixels = rgba.as_chunks().0.get(..width.checked_mul(height)?)?;
        (!pixels.is_empty()).then_some(Self { width, height, pixels, holes: &[] })
    }

    /// Their columns lie within its own.
    pub fn with_holes(self, holes: &'a [Hole]) -> Self {
        Self { holes, ..self }
    }

    fn is_opaque(self) -> bool {
        self.rows().all(|row| row.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255)
    }

    fn rows(self) -> impl Iterator<Item = &'a [Pixel]> {
        self.pixels.chunks_exact(self.width)
    }
}

/// One viewport's image, and the scratch space that encodes the next.
pub(crate) struct Pixels {
    /// One for the viewport's life: kitty keeps every image that has an id of its own.
    id: u32,
    /// Whether kitty holds an image under the id.
    in_terminal: bool,
    /// The protocol of `sequence`; `None` while there is no image.
    protocol: Option<PixelProtocol>,
    sequence: Vec<u8>,
    /// The pane that the last image was for.
    cells: Size,
    /// Whether text that was written on its last row has gone.
    pub lies_under_text: bool,
    is_odd: bool,
    png: payload::Png,
    sixel: sixel::Encoder,
}

impl Default for Pixels {
    fn default() -> Self {
        // Random, since other programs share the terminal's ids. 24 bits fit in a colour.
        let id = (RandomState::new().hash_one(0) as u32 & 0xff_ffff).max(1);
        Self {
            id,
            in_terminal: false,
            protocol: None,
            sequence: Vec::new(),
            cells: Size::ZERO,
            lies_under_text: false,
            is_odd: true,
            png: Default::default(),
            sixel: Default::default(),
        }
    }
}

impl Pixels {
    /// Replaces the image with `bitmap`, which is to cover `cells`.
    pub fn encode(&mut self, protocol: PixelProtocol, bitmap: Bitmap, cells: Size) {
        let is_clean =
            self.protocol == Some(protocol) && self.cells == cells && !std::mem::take(&mut self.lies_under_text);
        self.cells = cells;
        self.is_odd = !self.is_odd;
        let Self { id, sequence, png, sixel, is_odd, .. } = self;
        sequence.clear();
        // ratatui sends only a cell that has changed, but the same image must paint over a label that has gone.
        if *is_odd && protocol != PixelProtocol::Kitty {
            sequence.extend(ERASE_ONE_CELL);
        }
        let written = match protocol {
            PixelProtocol::Kitty => kitty::transmit(bitmap, cells, *id, png, sequence),
            // A terminal without synchronized updates would show the erased pane, and flicker.
            // Whole bands stop short of the pane's bottom, so only there can text show under the image.
            PixelProtocol::Sixel if bitmap.is_opaque() => erase(cells, cells.height - u16::from(!is_clean), sequence)
                .and_then(|()| sixel.encode(bitmap, sequence)),
            PixelProtocol::Sixel => erase(cells, 0, sequence).and_then(|()| sixel.encode(bitmap, sequence)),
            PixelProtocol::Iterm2 => erase(cells, 0, sequence).and_then(|()| iterm2::encode(bitmap, png, sequence)),
        };
        self.protocol = written.is_ok().then_some(protocol);
    }

    pub fn has_image(&self) -> bool {
        self.protocol.is_some()
    }

    /// Leaves no image to write.
    pub fn forget(&mut self) {
        self.protocol = None;
    }

    /// Puts the image in `area`, which lies within the buffer. Returns false if there is none.
    pub fn write(&mut self, area: Rect, buffer: &mut Buffer) -> bool {
        let (Some(protocol), Ok(sequence)) = (self.protocol, str::from_utf8(&self.sequence)) else { return false };
        if protocol == PixelProtocol::Kitty {
            placeholders::write(self.id, area, buffer);
            prefix_first_cell(sequence, area, buffer);
            // kitty keeps the image, so the frames that repeat it need only the placeholders.
            self.sequence.clear();
            self.in_terminal = true;
        } else {
            for at in area.positions() {
                buffer[at].set_diff_option(CellDiffOption::Skip);
            }
            if let Some(cell) = buffer.cell_mut(area) {
                cell.set_symbol(sequence).set_diff_option(ONE_COLUMN);
            }
        }
        true
    }

    /// The sequence that frees the image in kitty, if it holds one.
    pub fn release(&mut self) -> Option<String> {
        std::mem::take(&mut self.in_terminal).then(|| kitty::deletion(self.id))
    }

    /// In the first frame without the image, its deletion rides on the pane's first cell.
    pub fn finish_frame(&mut self, area: Rect, buffer: &mut Buffer) {
        if self.protocol.is_none()
            && let Some(deletion) = self.release()
        {
            prefix_first_cell(&deletion, area, buffer);
        }
    }
}

fn prefix_first_cell(sequence: &str, area: Rect, buffer: &mut Buffer) {
    if let Some(cell) = buffer.cell_mut(area) {
        cell.set_symbol(&[sequence, cell.symbol()].concat()).set_diff_option(ONE_COLUMN);
    }
}

/// Blanks the rows of the pane from `first_row` on, or the last frame would show through. The cursor
/// starts and ends on the pane's first cell.
fn erase(cells: Size, first_row: u16, out: &mut Vec<u8>) -> io::Result<()> {
    if first_row >= cells.height {
        return Ok(());
    }
    if first_row > 0 {
        write!(out, "\x1b[{first_row}B")?;
    }
    write!(out, "\x1b[{}X", cells.width)?;
    // The cursor stops at the screen's last row: a step past the pane would bring it back too high.
    for _ in first_row + 1..cells.height {
        write!(out, "\x1b[B\x1b[{}X", cells.width)?;
    }
    if cells.height > 1 {
        write!(out, "\x1b[{}A", cells.height - 1)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    pub fn bitmap(width: usize, pixels: &[Pixel]) -> Bitmap<'_> {
        Bitmap::new(width as u32, (pixels.len() / width) as u32, pixels.as_flattened()).unwrap()
    }

    pub fn noise(count: usize, seed: u64) -> Vec<Pixel> {
        let mut random = fastrand::Rng::with_seed(seed);
        (0..count).map(|_| random.u32(..).to_le_bytes()).collect()
    }

    const PANE: Rect = Rect::new(2, 1, 3, 2);

    fn encoded(protocol: PixelProtocol) -> Pixels {
        let mut pixels = Pixels::default();
        pixels.encode(protocol, bitmap(6, &noise(36, 1)), PANE.as_size());
        pixels
    }

    fn frame(pixels: &mut Pixels) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 6, 4));
        pixels.write(PANE, &mut buffer);
        pixels.finish_frame(PANE, &mut buffer);
        buffer
    }

    #[test]
    fn a_bitmap_needs_all_of_its_pixels() {
        for (width, height) in [(0, 1), (1, 0), (2, 2), (u32::MAX, u32::MAX)] {
            assert!(Bitmap::new(width, height, &[0; 15]).is_none());
        }
        assert_eq!(Bitmap::new(1, 2, &[0; 15]).unwrap().rows().count(), 2);
    }

    #[test]
    fn kitty_gets_an_image_once_and_its_deletion_once() {
        let mut pixels = encoded(PixelProtocol::Kitty);
        assert!(frame(&mut pixels)[(2, 1)].symbol().starts_with("\x1b_Ga=T"));
        assert!(frame(&mut pixels)[(2, 1)].symbol().starts_with('\u{10eeee}'));
        pixels.forget();
        assert!(frame(&mut pixels)[(2, 1)].symbol().starts_with("\x1b_Ga=d"));
        assert_eq!(frame(&mut pixels)[(2, 1)].symbol(), " ");
    }

    #[test]
    fn an_opaque_sixel_paints_over_the_last_without_erasing_it() {
        let mut pixels = Pixels::default();
        let frames = [(255, 3), (255, 3), (0, 3), (255, 3), (255, 2)].map(|(alpha, width)| {
            pixels.encode(PixelProtocol::Sixel, bitmap(6, &[[9, 9, 9, alpha]; 36]), Size::new(width, 2));
            let text = String::from_utf8_lossy(&pixels.sequence);
            text.matches(&format!("\x1b[{width}X")).count()
        });
        assert_eq!(frames, [1, 0, 2, 0, 1], "rows erased");
    }

    #[test]
    fn a_painted_image_is_sent_again_even_if_it_is_the_same() {
        for protocol in [PixelProtocol::Sixel, PixelProtocol::Iterm2] {
            let mut pixels = encoded(protocol);
            let first = frame(&mut pixels);
            pixels.encode(protocol, bitmap(6, &noise(36, 1)), PANE.as_size());
            assert_ne!(frame(&mut pixels)[(2, 1)], first[(2, 1)]);
        }
    }

    #[test]
    fn painted_images_erase_their_pane_and_ride_on_its_first_cell() {
        for protocol in [PixelProtocol::Sixel, PixelProtocol::Iterm2] {
            let mut pixels = encoded(protocol);
            let buffer = frame(&mut pixels);
            assert!(buffer[(2, 1)].symbol().starts_with("\x1b[3X\x1b[B\x1b[3X\x1b[1A\x1b"));
            assert_eq!(buffer[(2, 1)].diff_option, ONE_COLUMN);
            assert_eq!(buffer.content.iter().filter(|cell| cell.diff_option == CellDiffOption::Skip).count(), 5);
            assert_eq!(frame(&mut pixels), buffer);
        }
    }
}
