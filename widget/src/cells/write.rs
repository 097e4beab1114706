//! Puts fitted cells into a ratatui buffer, in the colours that the terminal has.

use ratatui_core::buffer::Cell;
use ratatui_core::style::{Color, Modifier};

use super::fitted::FittedCell;
use super::glyph::Glyph;
use super::palette::{ANSI_16, ANSI_256, Palette};
use crate::color::Rgb;
use crate::screen::{ColorDepth, Screen};

/// With few colours, a split whose sides are closer than this, in levels, is better spent on a
/// mixture of two of them.
const FAINT_SPLIT_256: f32 = 51.0;
const FAINT_SPLIT_16: f32 = 90.0;

pub(crate) struct Writer {
    cells: &'static [Cell],
    depth: ColorDepth,
    palette: Option<&'static Palette>,
    backdrop: Option<Rgb>,
    /// What the app says that its own colours in the cells are.
    painted: Option<Rgb>,
    background: Option<Rgb>,
}

impl Writer {
    pub fn new(screen: &Screen, background: Option<Rgb>) -> Self {
        let depth = screen.color_depth();
        let palette = match depth {
            ColorDepth::Ansi256 => Some(&*ANSI_256),
            ColorDepth::Ansi16 => Some(&*ANSI_16),
            ColorDepth::TrueColor | ColorDepth::None => None,
        };
        Self { cells: Glyph::cells(), depth, palette, backdrop: screen.backdrop(), painted: None, background }
    }

    pub fn over_painted(self, painted: Option<Rgb>) -> Self {
        Self { painted, ..self }
    }

    /// The terminal's nearest colour.
    #[inline]
    pub fn color(&self, color: Rgb) -> Color {
        match self.palette {
            Some(palette) => palette.mixture(color).nearest,
            None if self.depth == ColorDepth::None => Color::Reset,
            None => color.into(),
        }
    }

    /// Fills a cell that shows nothing of the scene, if there is a background to fill it with.
    #[inline]
    pub fn clear(&self, cell: &mut Cell) {
        if let Some(background) = self.background {
            self.set(cell, Glyph::SPACE, Color::Reset, self.color(background));
        }
    }

    #[inline]
    pub fn write(&self, cell: &mut Cell, fitted: FittedCell) {
        match (fitted, self.palette) {
            (FittedCell::Blank, _) => self.clear(cell),
            // The backend sends both colours if either changes; the default one is the shortest.
            (FittedCell::Flat(color), None) => self.set(cell, Glyph::SPACE, Color::Reset, color.into()),
            (FittedCell::Split { glyph, inside, outside }, None) => {
                self.set(cell, glyph, inside.into(), outside.into())
            }
            (FittedCell::Flat(color), Some(palette)) => self.mix(cell, palette, color),
            (FittedCell::Split { glyph, inside, outside }, Some(palette)) => {
                let fg = self.color(inside);
                let bg = self.color(outside);
                let faint = if self.depth == ColorDepth::Ansi16 { FAINT_SPLIT_16 } else { FAINT_SPLIT_256 };
                if fg == bg || inside.levels().distance(outside.levels()) < faint {
                    let color = if glyph == Glyph::SPACE {
                        outside.levels()
                    } else {
                        inside.levels().midpoint(outside.levels())
                    };
                    self.mix(cell, palette, Rgb::from_levels(color));
                } else {
                    self.set(cell, glyph, fg, bg);
                }
            }
            (FittedCell::Over { glyph, color, inverted, strength }, _) => {
                self.over(cell, glyph, color, inverted, strength)
            }
        }
    }

    fn over(&self, cell: &mut Cell, glyph: Glyph, color: Rgb, inverted: bool, strength: u8) {
        let bg = self.background.map_or(cell.bg, |background| self.color(background));
        let behind = match bg {
            Color::Rgb(red, green, blue) => Some(Rgb(red, green, blue)),
            Color::Reset => self.backdrop,
            _ => self.painted,
        };
        let blend = |behind: Rgb| Rgb::from_levels(behind.levels().lerp(color.levels(), f32::from(strength) / 255.0));
        let fg = if self.depth == ColorDepth::None { cell.fg } else { self.color(behind.map_or(color, blend)) };
        match (inverted, bg) {
            (false, _) => self.set(cell, glyph, fg, bg),
            // Only reverse video can draw a glyph in the terminal's own background colour.
            (true, Color::Reset) => {
                self.set(cell, glyph, fg, bg);
                cell.modifier = Modifier::REVERSED;
            }
            (true, _) => self.set(cell, glyph, bg, fg),
        }
    }

    /// The dither depends on the colour alone, so it holds still.
    fn mix(&self, cell: &mut Cell, palette: &Palette, color: Rgb) {
        let mixture = palette.mixture(color);
        let fg = if mixture.quarters == 0 { Color::Reset } else { mixture.second };
        self.set(cell, Glyph::shade(mixture.quarters), fg, mixture.first);
    }

    /// Even a copy of a symbol is dear, so the commonest are constants.
    #[inline(always)]
    fn set(&self, cell: &mut Cell, glyph: Glyph, fg: Color, bg: Color) {
        match glyph {
            Glyph::SPACE => *cell = Cell::EMPTY,
            Glyph::UPPER_HALF => *cell = const { Cell::new("▀") },
            _ => cell.clone_from(glyph.cell(self.cells)),
        }
        cell.fg = fg;
        cell.bg = bg;
    }
}
