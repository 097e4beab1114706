//! Patches of colour outside the picture, made as its cells are, so that a legend matches it.

use glam::IVec2;
use ratatui_core::buffer::Cell;
use ratatui_core::style::Color;

use super::fit::ascii;
use super::fitted::FittedCell;
use super::glyph::Glyph;
use super::tone::{Polarity, shade_quarters};
use super::write::Writer;
use crate::color::Rgb;
use crate::screen::{ColorDepth, Glyphs, Screen};

pub(crate) struct Swatches {
    writer: Writer,
    screen: Screen,
    polarity: Polarity,
}

impl Swatches {
    pub fn new(screen: Screen, background: Option<Rgb>) -> Self {
        Self {
            writer: Writer::new(&screen, background),
            polarity: Polarity::on(background.or(screen.backdrop())),
            screen,
        }
    }

    pub fn is_ascii(&self) -> bool {
        self.screen.glyphs() == Glyphs::Ascii
    }

    /// The terminal's nearest colour.
    pub fn color(&self, color: Rgb) -> Color {
        self.writer.color(color)
    }

    /// Paints a cell with the background, if there is one.
    pub fn clear(&self, cell: &mut Cell) {
        self.writer.clear(cell);
    }

    pub fn fill(&self, cell: &mut Cell, [upper, lower]: [Rgb; 2]) {
        let levels = upper.levels().midpoint(lower.levels());
        let fitted = match self.screen.color_depth() {
            _ if self.is_ascii() => ascii::interior(levels, self.polarity),
            ColorDepth::None => {
                FittedCell::over(Glyph::shade(shade_quarters(self.polarity.ink(levels), IVec2::X)), upper)
            }
            _ if upper == lower => FittedCell::Flat(upper),
            _ => FittedCell::Split { glyph: Glyph::UPPER_HALF, inside: upper, outside: lower },
        };
        self.writer.write(cell, fitted);
    }
}
