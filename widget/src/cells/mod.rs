//! Samples in, a glyph and two colours for each cell out.

mod ascii;
mod braille;
pub(crate) mod encode;
mod fit;
mod fitted;
mod glyph;
pub(crate) mod grid;
mod line_overlay;
mod low_bandwidth;
pub(crate) mod palette;
mod samples;
pub(crate) mod screen;
mod shapes;
mod sums;
pub(crate) mod swatch;
#[cfg(test)]
mod tests;
mod tone;
pub(crate) mod write;
