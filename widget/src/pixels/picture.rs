//! A pane's pixels, and the escape sequence that shows them at the cursor.

use std::io;
use std::ops::Range;

use ratatui_core::layout::Size;

use super::bitmap::{Bitmap, Pixel};
use super::format::{Format, Layering};
use super::kitty::commands::{self, Medium};
#[cfg(feature = "terminal")]
use super::kitty::files::Files;
use super::kitty::id::ImageId;
use super::payload::Png;
use super::quantize::Quantizer;
use super::{iterm2, margins, sixel};
use crate::screen::PixelProtocol;

/// A draft starts with the first, which is enough for the shades of a model. A stream of drafts goes down the list while
/// they are over their budget. Sixel pays most for each colour.
const DRAFT_COLORS: [usize; 5] = [48, 32, 22, 16, 12];
/// The budget: under 300 kB a second at 30 frames, or more in a pane of over 24x10 cells of 10x20 pixels.
const DRAFT_BYTES: usize = 9_600;
const PIXELS_PER_DRAFT_BYTE: usize = 5;

/// From the best to the fewest bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fidelity {
    /// Lossless, in a file that is gone once it has been read.
    InFile,
    /// Lossless, or in sixel with all the colours that it has.
    Full,
    /// A small palette, without dithering.
    Draft,
    /// A draft of half the width and height, which the terminal enlarges.
    Halved,
}

impl Fidelity {
    fn lower(self, protocol: PixelProtocol) -> Option<Self> {
        match self {
            Self::InFile | Self::Full => Some(Self::Draft),
            Self::Draft => (protocol == PixelProtocol::Kitty).then_some(Self::Halved),
            Self::Halved => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Encoding {
    pub format: Format,
    pub cells: Size,
    pub fidelity: Fidelity,
}

/// With the scratch space that encodes the next.
#[derive(Default)]
pub(super) struct Picture {
    /// One for the pane's life: kitty keeps every image that has an id of its own.
    pub id: ImageId,
    /// Row by row, as wide as the pane.
    pub rgba: Vec<u8>,
    /// `None` while there is no image.
    pub encoding: Option<Encoding>,
    /// For each cell, whether the sequence leaves it clear.
    pub holes: Vec<bool>,
    /// Whether all other pixels are painted.
    pub is_opaque: bool,
    /// For each row, the cells that the image needs.
    pub spans: Vec<Range<usize>>,
    pub sequence: Vec<u8>,
    /// Into [`DRAFT_COLORS`].
    draft_step: usize,
    holed: Vec<Pixel>,
    halved: Vec<Pixel>,
    quantizer: Quantizer,
    png: Png,
    sixel: sixel::Encoder,
    #[cfg(feature = "terminal")]
    files: Files,
}

impl Picture {
    /// Lowers the fidelity until the sequence is short enough. It leaves no image if none is.
    pub fn encode(&mut self, wanted: Encoding, holes: &[bool]) {
        self.holes.clear();
        self.holes.extend(holes);
        let format = wanted.format;
        let budget = DRAFT_BYTES.max(self.rgba.len() / size_of::<Pixel>() / PIXELS_PER_DRAFT_BYTE);
        let was_draft = self.encoding.is_some_and(|last| last.fidelity == Fidelity::Draft);
        if wanted.fidelity != Fidelity::Draft {
            self.draft_step = 0;
        } else if was_draft && self.sequence.len() > budget {
            self.draft_step = (self.draft_step + 1).min(DRAFT_COLORS.len() - 1);
        }
        self.find_spans(wanted);
        let most_bytes = format.most_bytes(self.spans.iter().map(Range::len).sum());
        let fidelities = std::iter::successors(Some(wanted.fidelity), |fidelity| fidelity.lower(format.protocol));
        let mut encodings = fidelities.map(|fidelity| Encoding { fidelity, ..wanted });
        self.encoding = encodings.find(|&encoding| self.write(encoding).is_ok() && self.sequence.len() <= most_bytes);
    }

    /// Deletes the files that the terminal has not read.
    pub fn delete_files(&mut self) {
        #[cfg(feature = "terminal")]
        drop(std::mem::take(&mut self.files));
    }

    /// Where bytes are limited, the clear ends of a row get no placeholders.
    fn find_spans(&mut self, Encoding { format, cells, .. }: Encoding) {
        self.spans.clear();
        if format.limit.is_none() || format.layering() != Layering::Placeholders {
            return self.spans.resize(cells.height.into(), 0..cells.width.into());
        }
        let [cell_width, cell_height] = format.cell.map(usize::from);
        let width = usize::from(cells.width) * cell_width;
        for row_of_cells in self.rgba.as_chunks().0.chunks(width * cell_height) {
            let drawn =
                row_of_cells.chunks(width).map(|row| margins::between(row, [0; 4])).filter(|span| !span.is_empty());
            let all = drawn.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end)).unwrap_or(0..0);
            self.spans.push(all.start / cell_width..all.end.div_ceil(cell_width));
        }
    }

    /// Encodes the same image with other holes. It is too late for glyphs to stand in, so there is no limit.
    pub fn cut(&mut self, holes: &[bool]) {
        self.holes.clear();
        self.holes.extend(holes);
        self.encoding = self.encoding.filter(|&encoding| self.write(encoding).is_ok());
    }

    fn write(&mut self, Encoding { format, cells, fidelity }: Encoding) -> io::Result<()> {
        let [cell_width, cell_height] = format.cell.map(usize::from);
        let columns = usize::from(cells.width);
        let mut height = usize::from(cells.height) * cell_height;
        if format.protocol == PixelProtocol::Sixel {
            // A band that reached past the pane could scroll the screen.
            height -= height % sixel::BAND_ROWS;
        }
        let mut bitmap = Bitmap::new(columns * cell_width, height, &self.rgba).ok_or(io::ErrorKind::InvalidInput)?;
        self.is_opaque = bitmap.is_opaque();
        if self.holes.contains(&true) {
            let holes = (0..self.holes.len()).filter(|&index| self.holes[index]);
            let span = |cell: usize, side: usize| cell * side..(cell + 1) * side;
            let mut spans = holes.map(|index| [span(index % columns, cell_width), span(index / columns, cell_height)]);
            bitmap = bitmap.with_holes(&mut spans, &mut self.holed);
        }
        if fidelity == Fidelity::Halved {
            bitmap = bitmap.halved(&mut self.halved);
        }

        let out = &mut self.sequence;
        out.clear();
        let draft_colors = (fidelity >= Fidelity::Draft).then_some(DRAFT_COLORS[self.draft_step]);
        if format.protocol == PixelProtocol::Sixel {
            return self.sixel.encode(bitmap, draft_colors, &mut self.quantizer, out);
        }
        let margin = if format.protocol == PixelProtocol::Kitty { commands::clear_margin(bitmap, cells) } else { 0 };
        let kept = margin..bitmap.width - margin;
        if let Some(color_count) = draft_colors {
            self.png.encode_indexed(bitmap, kept, color_count, &mut self.quantizer)?;
        } else {
            // On shaded models PNG is both quicker and smaller than raw pixels at zlib's fastest level.
            self.png.encode(bitmap, kept)?;
        }
        let png = self.png.file();
        if format.protocol == PixelProtocol::Iterm2 {
            return iterm2::transmit(png, bitmap, out);
        }
        #[cfg(feature = "terminal")]
        if fidelity == Fidelity::InFile
            && let Some(path) = self.files.offer(png)
        {
            return commands::transmit(Medium::TemporaryFile(path), cells, self.id, format, out);
        }
        commands::transmit(Medium::Direct(png), cells, self.id, format, out)
    }
}
