//! Turns one row of cells' samples into marks.

use fearless_simd::{Level, Simd, dispatch};
use glam::IVec2;

use super::glyph::Glyph;
use super::mark::Mark;
use super::patch::{Patch, mean_color};
use super::screen::{ColorDepth, Glyphs, Screen};
use super::shapes::Shapes;
use super::tone::{Paper, threshold};
use super::{ascii, braille, fit};
use crate::color::Rgb;
use crate::raster::canvas::{EMPTY, INK, SOLID, Sample, color_of, sample};

pub(crate) struct Encoder {
    level: Level,
    glyphs: Glyphs,
    grid: IVec2,
    shapes: &'static Shapes,
    colorless: bool,
    fine_lines: bool,
    background: Option<Rgb>,
    paper: Paper,
}

/// Whether lines that stand alone are drawn in braille. That needs a sample for each dot.
pub(crate) fn has_fine_lines(screen: &Screen, grid: IVec2) -> bool {
    screen.glyphs() == Glyphs::Braille || screen.fine_lines() && screen.glyphs().is_mosaic() && grid.y >= 4
}

impl Encoder {
    pub fn new(level: Level, screen: &Screen, grid: IVec2, background: Option<Rgb>) -> Self {
        let (glyphs, colorless) = (screen.glyphs(), screen.color_depth() == ColorDepth::None);
        let background = background.filter(|_| !colorless);
        let paper =
            if background.or(screen.backdrop()).is_some_and(Rgb::is_light) { Paper::Light } else { Paper::Dark };
        let shapes = Shapes::of(if glyphs.is_mosaic() { glyphs } else { Glyphs::Half }, grid);
        Self { level, glyphs, grid, shapes, colorless, fine_lines: has_fine_lines(screen, grid), background, paper }
    }

    /// `samples` start at the first sample of the cell `first`.
    pub fn row(&self, samples: &[Sample], stride: usize, first: IVec2, marks: &mut [Mark]) {
        match (self.grid.x, self.grid.y) {
            (1, _) if !self.colorless => self.halves(samples, stride, marks),
            (1, _) => self.cells::<1, 2>(samples, stride, first, marks),
            (_, 2) => self.cells::<2, 2>(samples, stride, first, marks),
            (_, 3) => self.cells::<2, 3>(samples, stride, first, marks),
            (_, 4) => self.cells::<2, 4>(samples, stride, first, marks),
            (_, 8) => self.cells::<4, 8>(samples, stride, first, marks),
            _ => self.cells::<8, 16>(samples, stride, first, marks),
        }
    }

    /// Two samples need no fitting.
    fn halves(&self, samples: &[Sample], stride: usize, marks: &mut [Mark]) {
        for ((mark, &top), &bottom) in marks.iter_mut().zip(samples).zip(&samples[stride..]) {
            *mark = match (top, bottom) {
                (EMPTY, EMPTY) => Mark::Blank,
                (_, EMPTY) => Mark::over(Glyph::UPPER_HALF, color_of(top)),
                (EMPTY, _) => Mark::over(Glyph::LOWER_HALF, color_of(bottom)),
                _ if top == bottom => Mark::Flat(color_of(top)),
                _ => Mark::Split { glyph: Glyph::UPPER_HALF, inside: color_of(top), outside: color_of(bottom) },
            };
        }
    }

    fn cells<const W: usize, const H: usize>(
        &self,
        samples: &[Sample],
        stride: usize,
        first: IVec2,
        marks: &mut [Mark],
    ) {
        dispatch!(self.level, simd => {
            for (column, mark) in marks.iter_mut().enumerate() {
                let patch = Patch::<W, H>::read(&samples[column * W..], stride);
                let (any, all) = patch.bits();
                *mark = if any == EMPTY {
                    Mark::Blank
                } else if !self.glyphs.is_mosaic() || self.colorless || self.fine_lines && any & SOLID == INK {
                    self.one_color(&patch, first + IVec2::X * column as i32)
                } else if any == all {
                    Mark::Flat(color_of(any))
                } else {
                    self.mosaic(simd, patch, all & INK == INK)
                };
            }
        });
    }

    #[inline(always)]
    fn mosaic<S: Simd, const W: usize, const H: usize>(
        &self,
        simd: S,
        mut patch: Patch<W, H>,
        is_covered: bool,
    ) -> Mark {
        if !is_covered && let Some(mark) = self.over_background(&mut patch) {
            return mark;
        }
        fit::two_colors(simd, self.shapes, &patch.sums(self.glyphs.dots().y as usize))
    }

    /// The mark for a silhouette, or `None` after filling the gaps in `patch` for a two-colour fit.
    #[inline(never)]
    fn over_background<const W: usize, const H: usize>(&self, patch: &mut Patch<W, H>) -> Option<Mark> {
        let filler = match self.background {
            Some(background) => background,
            None => {
                let sums = patch.sums(self.glyphs.dots().y as usize);
                if let Some(mark) = fit::silhouette(self.shapes, &sums, true) {
                    return Some(mark);
                }
                Rgb::from_levels(mean_color(sums.total))
            }
        };
        patch.fill_gaps(sample(SOLID, filler));
        None
    }

    #[inline(never)]
    fn one_color<const W: usize, const H: usize>(&self, patch: &Patch<W, H>, cell: IVec2) -> Mark {
        let is_ink = patch.is_only_ink();
        if is_ink && self.fine_lines {
            return braille::ink(&patch.sums(4));
        }
        let sums = patch.sums(self.glyphs.dots().y as usize);
        match self.glyphs {
            Glyphs::Ascii => ascii::encode(patch, &sums, self.paper),
            Glyphs::Braille => braille::shaded(&sums, cell, self.paper),
            _ => {
                let ink = if is_ink { 1.0 } else { self.paper.ink(mean_color(sums.total)) };
                let quarters = 1.3 + 3.1 * ink + 0.4 * (threshold(cell) - 0.5);
                fit::silhouette(self.shapes, &sums, false)
                    .unwrap_or(Mark::over(Glyph::shade(quarters as u8), Rgb::WHITE))
            }
        }
    }
}
