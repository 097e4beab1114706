//! The ways to fit a glyph and its colours to the samples of a cell.

pub(crate) mod ascii;
pub(crate) mod blocks;
pub(crate) mod braille;
pub(crate) mod line_overlay;
pub(crate) mod shapes;
pub(crate) mod sums;
