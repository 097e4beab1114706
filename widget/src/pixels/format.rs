//! How a screen takes images.

use crate::screen::route::{Multiplexer, Route};
use crate::screen::{Glyphs, PixelProtocol, Screen};

/// tmux drops a sequence of a mebibyte or more.
const MOST_BYTES_FOR_TMUX: usize = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Format {
    pub protocol: PixelProtocol,
    /// The width and height of a cell in pixels.
    pub cell: [u16; 2],
    pub route: Route,
    pub(super) most_bytes: usize,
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
        let mut format =
            Self { protocol, cell, route: screen.route, most_bytes: screen.image_limit().unwrap_or(usize::MAX) };
        if format.is_in_tmux() {
            format.most_bytes = format.most_bytes.min(MOST_BYTES_FOR_TMUX);
        }
        Some(format)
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

    pub(super) fn is_in_tmux(self) -> bool {
        matches!(self.route.multiplexer, Some(Multiplexer::Tmux { .. }))
    }
}
