//! What one cell shows, before it meets the terminal's palette.

use super::glyph::Glyph;
use crate::color::Rgb;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum FittedCell {
    /// Nothing of the scene.
    #[default]
    Blank,
    /// One colour all over.
    Flat(Rgb),
    /// A glyph in one colour, and the rest of the cell in another.
    Split { glyph: Glyph, inside: Rgb, outside: Rgb },
    /// A glyph over the background. If `inverted`, the colour goes around the glyph instead.
    /// `strength` is how much of that part the scene covers, out of 255.
    Over { glyph: Glyph, color: Rgb, inverted: bool, strength: u8 },
}

impl FittedCell {
    pub fn over(glyph: Glyph, color: Rgb) -> Self {
        Self::Over { glyph, color, inverted: false, strength: u8::MAX }
    }
}
