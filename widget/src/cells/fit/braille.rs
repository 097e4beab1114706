//! Cells of eight dots.

use glam::{IVec2, Vec3, Vec4};

use crate::cells::fitted::FittedCell;
use crate::cells::glyph::Glyph;
use crate::cells::tone::{Polarity, threshold};
use crate::color::Rgb;

/// The darkest surface keeps this share of its dots.
const SPARSEST: f32 = 0.32;
/// A dot belongs to a surface that covers this share of it.
const COVERED: f32 = 0.45;

fn pattern(is_on: impl Iterator<Item = bool>) -> u8 {
    is_on.enumerate().fold(0, |bits, (dot, on)| bits | u8::from(on) << dot)
}

/// Lines and lone points: every dot that they touch. Each of `dots` is a mean colour and a covered
/// share; `levels` is the mean colour of the cell.
pub(crate) fn stroke(dots: &[Vec4; 8], levels: Vec3) -> FittedCell {
    FittedCell::over(Glyph::braille(pattern(dots.iter().map(|dot| dot.w > 0.0))), Rgb::from_levels(levels))
}

/// A surface, dithered by its brightness. Dots on its outline are always on.
pub(crate) fn shaded(dots: &[Vec4; 8], levels: Vec3, cell: IVec2, polarity: Polarity) -> FittedCell {
    let is_covered = |dot: usize| dots[dot].w >= COVERED;
    let is_on = |dot: usize| {
        let neighbours = [dot ^ 1, if dot < 2 { dot } else { dot - 2 }, if dot >= 6 { dot } else { dot + 2 }];
        let at = cell * IVec2::new(2, 4) + IVec2::new(dot as i32 % 2, dot as i32 / 2);
        let density = SPARSEST + (1.0 - SPARSEST) * polarity.ink(dots[dot].truncate());
        is_covered(dot) && (density > threshold(at) || !neighbours.into_iter().all(is_covered))
    };
    match pattern((0..8).map(is_on)) {
        0 => FittedCell::Blank,
        on => FittedCell::over(Glyph::braille(on), polarity.stroke_color(levels)),
    }
}
