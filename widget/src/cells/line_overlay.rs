//! Cells that hold both a fine line and some of a surface.
//!
//! A block glyph would make the line as thick as a block, or lose it. So it stays in braille, and
//! the surface becomes the cell's background.

use glam::{IVec2, Vec4};

use super::fitted::FittedCell;
use super::glyph::Glyph;
use super::samples::CellSamples;
use crate::color::Rgb;
use crate::raster::target::sample::{EMPTY, GRID, KIND, Sample, color_of};

/// `line_kind` is that of the samples that become dots. There must be some.
pub(super) fn fit(samples: &CellSamples, line_kind: Sample, background: Option<Rgb>) -> FittedCell {
    // Sums of levels, with their counts.
    let (mut line, mut surface, mut empty, mut pattern) = (Vec4::ZERO, Vec4::ZERO, 0.0, 0);
    let dot_size = (samples.grid / IVec2::new(2, 4)).max(IVec2::ONE);
    let shift = IVec2::new(dot_size.x.ilog2() as i32, dot_size.y.ilog2() as i32);
    for (at, sample) in samples.iter() {
        if sample & KIND == line_kind {
            let dot = at >> shift;
            (line, pattern) = (line + color_of(sample).levels().extend(1.0), pattern | 1 << (2 * dot.y + dot.x));
        } else if sample == EMPTY {
            empty += 1.0;
        } else if sample & KIND != GRID {
            surface += color_of(sample).levels().extend(1.0);
        }
    }
    let mean = |sum: Vec4| Rgb::from_levels(sum.truncate() / sum.w);
    let (glyph, inside) = (Glyph::braille(pattern), mean(line));
    match background {
        _ if surface.w == 0.0 => FittedCell::over(glyph, inside),
        Some(background) => {
            FittedCell::Split { glyph, inside, outside: mean(surface + background.levels().extend(1.0) * empty) }
        }
        None if surface.w >= empty => FittedCell::Split { glyph, inside, outside: mean(surface) },
        None => FittedCell::over(glyph, inside),
    }
}
