//! Cells of eight dots.

use glam::IVec2;

use super::glyph::Glyph;
use super::mark::Mark;
use super::patch::{Sums, mean_color};
use super::tone::{Paper, threshold};
use crate::color::Rgb;

/// The darkest surface keeps this share of its dots.
const SPARSEST: f32 = 0.32;

fn pattern(is_on: impl Iterator<Item = bool>) -> u8 {
    is_on.enumerate().fold(0, |bits, (dot, on)| bits | u8::from(on) << dot)
}

/// Lines and lone points: every dot that they touch.
pub(crate) fn ink(sums: &Sums) -> Mark {
    let dots = pattern(sums.dots().iter().map(|dot| dot.w > 0.0));
    Mark::over(Glyph::braille(dots), Rgb::from_levels(mean_color(sums.total)))
}

/// A surface, dithered by its brightness. Dots on its outline are always on.
pub(crate) fn shaded(sums: &Sums, cell: IVec2, paper: Paper) -> Mark {
    let dots = sums.dots();
    let is_covered = |dot: usize| sums.dot_coverage(dots[dot]) >= 0.45;
    let is_on = |dot: usize| {
        let neighbours = [dot ^ 1, if dot < 2 { dot } else { dot - 2 }, if dot >= 6 { dot } else { dot + 2 }];
        let at = cell * IVec2::new(2, 4) + IVec2::new(dot as i32 % 2, dot as i32 / 2);
        let density = SPARSEST + (1.0 - SPARSEST) * paper.ink(mean_color(dots[dot]));
        is_covered(dot) && (density > threshold(at) || !neighbours.into_iter().all(is_covered))
    };
    match pattern((0..8).map(is_on)) {
        0 => Mark::Blank,
        on => Mark::over(Glyph::braille(on), paper.stroke_color(mean_color(sums.total))),
    }
}
