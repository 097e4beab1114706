//! How a screen takes images.

use crate::screen::route::{Multiplexer, Route};
use crate::screen::{Glyphs, PixelProtocol, Screen};

/// tmux drops a sequence of a mebibyte or more.
const MOST_BYTES_FOR_TMUX: usize = 1_000_000;
const BYTES_PER_PLACEHOLDER: usize = 4;
/// On average, over a pane that a model partly fills.
const BYTES_PER_GLYPH: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Format {
    pub protocol: PixelProtocol,
    /// The width and height of a cell in pixels.
    pub cell: [u16; 2],
    pub route: Route,
    /// For the image and the cells that go with it.
    pub(super) limit: Option<usize>,
}

/// How an image and the text over it are kept apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layering {
    /// The image shows in the cells that hold its placeholders.
    Placeholders,
    /// It takes the place of its cells, which are never written. The text is written after it.
    Painted,
    /// It floats over blank cells until it is deleted.
    Floating,
    /// It is written after the same picture in glyphs, which shows if a multiplexer drops the image. Multiplexers drop
    /// one as soon as text is written into it.
    OverGlyphs,
}

impl Format {
    /// `None` unless the screen asks for images and can show them.
    pub fn of(screen: &Screen) -> Option<Self> {
        let (protocol, cell) = screen.pixels().filter(|_| screen.glyphs() == Glyphs::Pixels)?;
        Some(Self { protocol, cell, route: screen.route, limit: screen.image_limit() })
    }

    pub fn layering(self) -> Layering {
        match self.protocol {
            PixelProtocol::Kitty => Layering::Placeholders,
            PixelProtocol::KittyPlaced => Layering::Floating,
            PixelProtocol::Sixel if self.route.multiplexer.is_some() => Layering::OverGlyphs,
            PixelProtocol::Sixel | PixelProtocol::Iterm2 => Layering::Painted,
        }
    }

    /// Whether text can show on the image.
    pub fn takes_text(self) -> bool {
        self.layering() != Layering::OverGlyphs
            || self.route.multiplexer == Some(Multiplexer::Tmux { keeps_holes: true })
    }

    /// Whether image may follow image. A multiplexer takes them all at once and queues them without end, and it
    /// also encodes each sixel image anew.
    pub fn takes_motion(self) -> bool {
        self.route.multiplexer.is_none() || self.protocol == PixelProtocol::Kitty && !self.route.is_remote
    }

    /// The longest sequence, if the image comes with so many cells.
    pub(super) fn most_bytes(self, cell_count: usize) -> usize {
        let cell_bytes = match self.layering() {
            Layering::Placeholders => BYTES_PER_PLACEHOLDER,
            Layering::OverGlyphs => BYTES_PER_GLYPH,
            Layering::Painted | Layering::Floating => 0,
        };
        let most = self.limit.map_or(usize::MAX, |limit| limit.saturating_sub(cell_bytes * cell_count));
        if self.is_in_tmux() { most.min(MOST_BYTES_FOR_TMUX) } else { most }
    }

    pub(super) fn is_in_tmux(self) -> bool {
        matches!(self.route.multiplexer, Some(Multiplexer::Tmux { .. }))
    }
}
