//! Chooses how to write a cell of a picture, by rate-distortion: the least sum of bytes and of error.

use std::sync::LazyLock;

use ratatui_core::buffer::Cell;
use ratatui_core::style::Color;
use rustc_hash::FxHashMap;

use super::pen::Pen;
use crate::cells::glyph::Glyph;
use crate::color::Rgb;

/// The squared error in a cell, summed over its channels, that is worth one byte. Set with the benchmark's `bytes`
/// section: 0.4 takes a tenth more bytes, and 0.8 starts to show as blotches on smooth surfaces.
const ERROR_PER_BYTE: f32 = 0.6;

/// About what each part of a cell takes.
const COLOR_BYTES: f32 = 16.0;
const SEQUENCE_BYTES: f32 = 2.0;
const REVERSAL_BYTES: f32 = 2.5;
const BLOCK_BYTES: f32 = 3.0;
const SPACE_BYTES: f32 = 1.0;
/// For the cursor to step over a cell that is left as it is.
const STEP_BYTES: f32 = 3.0;

static MASKS: LazyLock<FxHashMap<&str, u64>> =
    LazyLock::new(|| Glyph::all().filter_map(|(glyph, symbol)| Some((symbol, glyph.mask()?))).collect());

/// What a block glyph or a space looks like in true colour.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Mosaic {
    /// The samples, of 8x8, that are `inside`.
    mask: u64,
    inside: Rgb,
    outside: Rgb,
}

/// One way to write a mosaic.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stroke {
    pub pen: Pen,
    /// What then shows. If it is flat, a space is written in place of the glyph.
    pub shows: Mosaic,
    /// Its bytes, and its error in bytes.
    cost: f32,
}

fn distance_squared(one: Rgb, other: Rgb) -> f32 {
    one.levels().distance_squared(other.levels())
}

fn share(mask: u64) -> f32 {
    mask.count_ones() as f32 / 64.0
}

fn true_color(color: Color) -> Option<Rgb> {
    if let Color::Rgb(red, green, blue) = color { Some(Rgb(red, green, blue)) } else { None }
}

impl Mosaic {
    pub fn of(cell: &Cell) -> Option<Self> {
        let outside = true_color(cell.bg).filter(|_| cell.modifier.is_empty())?;
        if cell.symbol() == " " {
            return Some(Self::flat(outside));
        }
        Some(Self { mask: *MASKS.get(cell.symbol())?, inside: true_color(cell.fg)?, outside })
    }

    fn flat(color: Rgb) -> Self {
        Self { mask: 0, inside: color, outside: color }
    }

    pub fn is_flat(self) -> bool {
        self.mask == 0
    }

    /// In bytes.
    fn error_of(self, shown: Self) -> f32 {
        let mut error = 0.0;
        for (wanted_mask, wanted) in [(self.mask, self.inside), (!self.mask, self.outside)] {
            error += share(wanted_mask & shown.mask) * distance_squared(wanted, shown.inside);
            error += share(wanted_mask & !shown.mask) * distance_squared(wanted, shown.outside);
        }
        error / ERROR_PER_BYTE
    }

    /// The best way to write it after `pen`. `None` if it is better to leave what is `shown`.
    pub fn stroke(self, pen: Pen, shown: Option<Self>) -> Option<Stroke> {
        let cost_of_leaving = shown.map_or(f32::MAX, |shown| self.error_of(shown) + STEP_BYTES);
        let mean = self.outside.levels().lerp(self.inside.levels(), share(self.mask));
        let mut best: Option<Stroke> = None;
        for form in [Self::flat(Rgb::from_levels(mean)), self] {
            // Reverse video swaps the colours, as the inverse glyph would, and asks nothing of the font.
            for is_reversed in [pen.is_reversed, !pen.is_reversed] {
                let mut stroke = form.written_with(pen, is_reversed);
                stroke.cost += self.error_of(stroke.shows);
                if stroke.cost < best.map_or(cost_of_leaving, |best| best.cost) {
                    best = Some(stroke);
                }
            }
        }
        best
    }

    /// Keeps each colour of the pen that is near enough. The cost is that of the bytes alone.
    fn written_with(self, pen: Pen, is_reversed: bool) -> Stroke {
        let (mut ink, mut paper) = if is_reversed { (pen.bg, pen.fg) } else { (pen.fg, pen.bg) };
        let mut cost = if self.is_flat() { SPACE_BYTES } else { BLOCK_BYTES };
        let mut choose = |held: &mut Color, wanted: Rgb, mask: u64| {
            let is_near = |held: &Rgb| share(mask) * distance_squared(*held, wanted) <= COLOR_BYTES * ERROR_PER_BYTE;
            true_color(*held).filter(is_near).unwrap_or_else(|| {
                if mask != 0 {
                    *held = wanted.into();
                    cost += COLOR_BYTES;
                }
                wanted
            })
        };
        let inside = choose(&mut ink, self.inside, self.mask);
        let outside = choose(&mut paper, self.outside, !self.mask);
        let (fg, bg) = if is_reversed { (paper, ink) } else { (ink, paper) };
        let next = Pen { fg, bg, is_reversed };
        if is_reversed != pen.is_reversed {
            cost += REVERSAL_BYTES;
        }
        if next != pen {
            cost += SEQUENCE_BYTES;
        }
        Stroke { pen: next, shows: Self { inside, outside, ..self }, cost }
    }
}
