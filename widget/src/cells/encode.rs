//! Turns one row of cells' samples into glyphs and colours, sixteen cells at a time.

use crate::simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd::{Level, mask32x16, u32x16};
use glam::IVec2;

use super::fitted::FittedCell;
use super::glyph::Glyph;
use super::samples::CellSamples;
use super::screen::{ColorDepth, Glyphs, Screen, Seams};
use super::shapes::{self, Shape};
use super::sums::{CellSums, Divisions};
use super::tone::{Polarity, shade_quarters};
use super::{ascii, braille, fit, line_overlay};
use crate::color::Rgb;
use crate::lanes::{LANES, Vec3x16, columns, set_bits, set_lanes};
use crate::raster::target::sample::{EMPTY, GRID, GROUND, SOLID, STROKE, Sample, color_of, hold};

/// How the cells of surfaces are made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Method {
    /// A block glyph in two colours.
    Mosaic,
    /// Block glyphs for the outline, and shades inside it.
    ColorlessMosaic,
    Braille,
    Ascii,
}

pub(crate) struct Encoder {
    level: Level,
    grid: IVec2,
    method: Method,
    shapes: &'static [Shape],
    seams: Seams,
    divisions: Divisions,
    braille_lines: bool,
    finds_veils: bool,
    background: Option<Rgb>,
    polarity: Polarity,
}

/// Whether lines that stand alone are drawn in braille. That needs a sample for each dot.
pub(crate) fn has_braille_lines(screen: &Screen, grid: IVec2) -> bool {
    screen.glyphs() == Glyphs::Braille || screen.fine_lines() && screen.glyphs().is_mosaic() && grid.y >= 4
}

/// Up to sixteen cells in a row.
#[derive(Clone, Copy)]
struct Group<'a> {
    /// From the first sample of the cell `first` on.
    samples: &'a [Sample],
    stride: usize,
    first: IVec2,
}

impl Encoder {
    pub fn new(level: Level, screen: &Screen, grid: IVec2, background: Option<Rgb>) -> Self {
        let (glyphs, colorless) = (screen.glyphs(), screen.color_depth() == ColorDepth::None);
        let (background, braille_lines) = (background.filter(|_| !colorless), has_braille_lines(screen, grid));
        // Hiding a seam takes two colours.
        let seams = if colorless { Seams::None } else { screen.seams() };
        Self {
            level,
            grid,
            method: match glyphs {
                Glyphs::Ascii => Method::Ascii,
                Glyphs::Braille => Method::Braille,
                Glyphs::Half | Glyphs::Blocks | Glyphs::Sextant | Glyphs::Octant | Glyphs::Pixels => {
                    if colorless {
                        Method::ColorlessMosaic
                    } else {
                        Method::Mosaic
                    }
                }
            },
            shapes: shapes::of(if glyphs.is_mosaic() { glyphs } else { Glyphs::Half }, grid, seams),
            seams,
            divisions: Divisions {
                sextants: glyphs == Glyphs::Sextant,
                octants: matches!(glyphs, Glyphs::Octant | Glyphs::Braille),
            },
            braille_lines,
            finds_veils: false,
            background,
            polarity: Polarity::on(background.or(screen.backdrop())),
        }
    }

    /// Only masks make veils. Elsewhere a ragged silhouette would flicker into one.
    pub fn with_cutouts(self, has_cutouts: bool) -> Self {
        Self { finds_veils: has_cutouts && self.grid.y >= 8, ..self }
    }

    /// `samples` start at the first sample of the cell `first`, and reach a whole group past the last.
    pub fn row(&self, samples: &[Sample], stride: usize, first: IVec2, cells: &mut [FittedCell]) {
        let row = Group { samples, stride, first };
        match (self.grid.x, self.grid.y) {
            (1, _) if self.method == Method::Mosaic && self.seams == Seams::None => halves(samples, stride, cells),
            (1, _) => self.groups::<1, 2>(row, cells),
            (_, 2) => self.groups::<2, 2>(row, cells),
            (_, 3) => self.groups::<2, 3>(row, cells),
            (_, 4) => self.groups::<2, 4>(row, cells),
            (_, 8) => self.groups::<4, 8>(row, cells),
            _ => self.groups::<8, 16>(row, cells),
        }
    }

    fn groups<const W: usize, const H: usize>(&self, row: Group, cells: &mut [FittedCell]) {
        dispatch!(self.level, simd => {
            let mut sums = CellSums::new(simd, W * H);
            for (column, cells) in (0..).step_by(LANES).zip(cells.chunks_mut(LANES)) {
                let group = Group { samples: &row.samples[column * W..], first: row.first + IVec2::X * column as i32, ..row };
                let mut fitted = [FittedCell::Blank; LANES];
                self.group::<_, W, H>(simd, group, &mut sums, &mut fitted);
                cells.copy_from_slice(&fitted[..cells.len()]);
            }
        });
    }

    #[inline(always)]
    fn group<S: Simd, const W: usize, const H: usize>(
        &self,
        simd: S,
        group: Group,
        sums: &mut CellSums<S>,
        cells: &mut [FittedCell; LANES],
    ) {
        let (mut any, mut all) = (u32x16::splat(simd, 0), u32x16::splat(simd, !0));
        let mut samples = [[any; W]; H];
        for (y, row) in samples.iter_mut().enumerate() {
            *row = columns(simd, &group.samples[y * group.stride..]);
            for samples in *row {
                (any, all) = (any | samples, all & samples);
            }
        }
        let (has_lines, has_solid, has_ground) =
            (hold(any, STROKE) | hold(any, GRID), hold(any, SOLID), hold(any, GROUND));
        let (mut lanes, strokes) = (any.simd_ne(EMPTY), has_lines & !(has_solid | has_ground));
        let mixed = has_lines & !strokes | hold(any, STROKE) & hold(any, GRID);
        if self.method == Method::Mosaic && self.braille_lines && mixed.any_true() {
            let overlaid = mixed & (hold(any, STROKE) | !has_solid);
            self.overlay_lines(group, overlaid.to_bitmask(), hold(any, STROKE).to_bitmask(), cells);
            lanes &= !overlaid;
        }
        // The grid gives way to a line, a point or a silhouette, whose colour it would dull.
        let crossed = mixed & hold(any, GRID) & !has_ground;
        if crossed.any_true() {
            for samples in samples.as_flattened_mut() {
                *samples = (crossed & hold(*samples, GRID)).select(u32x16::splat(simd, EMPTY), *samples);
            }
        }
        if self.method == Method::Mosaic {
            // A cell that one surface covers evenly needs no search.
            let even = lanes & any.simd_eq(all) & !(strokes & mask32x16::splat(simd, self.braille_lines));
            for lane in set_lanes(even) {
                cells[lane] = FittedCell::Flat(color_of(any[lane]));
            }
            lanes &= !even;
        }
        if lanes.any_true() {
            let octants = self.divisions.octants || self.braille_lines && (lanes & strokes).any_true();
            sums.set(simd, &samples, Divisions { octants, ..self.divisions });
            self.fit(group, sums, &[lanes, strokes], cells);
        }
    }

    /// Of the `lanes`, those `with_strokes` show those, and the rest the grid.
    #[inline(never)]
    fn overlay_lines(&self, group: Group, lanes: u64, with_strokes: u64, cells: &mut [FittedCell; LANES]) {
        for lane in set_bits(lanes) {
            let kind = if with_strokes >> lane & 1 == 1 { STROKE } else { GRID };
            cells[lane] = line_overlay::fit(&self.samples_of(group, lane), kind, self.background);
        }
    }

    #[inline(always)]
    fn samples_of<'a>(&self, group: Group<'a>, lane: usize) -> CellSamples<'a> {
        CellSamples { samples: &group.samples[lane * self.grid.x as usize..], stride: group.stride, grid: self.grid }
    }

    /// Takes the lanes to fit, and those that hold only lines or lone points. It does not depend on
    /// the grid, so all grids share one copy.
    #[inline(never)]
    fn fit<S: Simd>(
        &self,
        group: Group,
        sums: &CellSums<S>,
        &[mut lanes, strokes]: &[mask32x16<S>; 2],
        cells: &mut [FittedCell; LANES],
    ) {
        let simd = sums.total.covered.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                if self.braille_lines {
                    for lane in set_lanes(lanes & strokes) {
                        cells[lane] = braille::stroke(&sums.dots(lane), sums.total.lane(lane, sums.count).truncate());
                    }
                    lanes &= !strokes;
                }
                let partial = lanes & sums.total.covered.simd_lt(sums.count);
                if matches!(self.method, Method::Mosaic | Method::ColorlessMosaic)
                    && self.background.is_none()
                    && partial.any_true()
                {
                    let veiled = if self.finds_veils {
                        fit::veils(sums, self.grid.x, partial, cells)
                    } else {
                        partial & !partial
                    };
                    lanes = lanes & !partial
                        | fit::silhouettes(self.shapes, sums, self.method == Method::Mosaic, partial & !veiled, cells);
                }
                if self.method == Method::Mosaic && lanes.any_true() {
                    let filler = match self.background {
                        Some(background) => Vec3x16::splat(simd, background.levels()),
                        None => sums.total.mean(),
                    };
                    return fit::two_colors(self.shapes, sums, filler, lanes, cells);
                }
                for lane in set_lanes(lanes) {
                    cells[lane] = self.one_color(group, sums, lane, strokes.to_bitmask() >> lane & 1 == 1);
                }
            },
        );
    }

    #[inline(always)]
    fn one_color<S: Simd>(&self, group: Group, sums: &CellSums<S>, lane: usize, is_stroke: bool) -> FittedCell {
        let (whole, cell) = (sums.total.lane(lane, sums.count), group.first + IVec2::X * lane as i32);
        let samples = self.samples_of(group, lane);
        match self.method {
            Method::Ascii if is_stroke => ascii::line(&samples, whole.truncate()),
            Method::Ascii => ascii::surface(&samples, whole.truncate(), whole.w, self.polarity),
            Method::Braille => braille::shaded(&sums.dots(lane), whole.truncate(), cell, self.polarity),
            Method::Mosaic | Method::ColorlessMosaic => {
                let ink = if is_stroke { 1.0 } else { self.polarity.ink(whole.truncate()) };
                FittedCell::over(Glyph::shade(shade_quarters(ink, cell)), Rgb::WHITE)
            }
        }
    }
}

/// Two samples need no fitting.
fn halves(samples: &[Sample], stride: usize, cells: &mut [FittedCell]) {
    for ((cell, &top), &bottom) in cells.iter_mut().zip(samples).zip(&samples[stride..]) {
        *cell = match (top, bottom) {
            (EMPTY, EMPTY) => FittedCell::Blank,
            (_, EMPTY) => FittedCell::over(Glyph::UPPER_HALF, color_of(top)),
            (EMPTY, _) => FittedCell::over(Glyph::LOWER_HALF, color_of(bottom)),
            _ if top == bottom => FittedCell::Flat(color_of(top)),
            _ => FittedCell::Split { glyph: Glyph::UPPER_HALF, inside: color_of(top), outside: color_of(bottom) },
        };
    }
}
