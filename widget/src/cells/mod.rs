//! Samples in, a glyph and two colours for each cell out.

// Each module imports only from those in the groups above it.
pub(crate) mod glyph;
pub(crate) mod palette;
mod samples;
mod tone;

mod fitted;

pub(crate) mod fit;
mod low_bandwidth;
pub(crate) mod write;

pub(crate) mod encode;
pub(crate) mod swatch;

pub(crate) mod grid;

#[cfg(test)]
mod tests;
