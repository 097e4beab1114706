//! Turns one row of cells' samples into glyphs and colours, sixteen cells at a time.

use fearless_simd::{Level, Simd};
use glam::IVec2;

use super::fit::shapes::{self, Shape};
use super::fit::sums::{CellSums, Divisions, any_and_all};
use super::fit::{ascii, blocks, braille, line_overlay};
use super::fitted::FittedCell;
use super::glyph::Glyph;
use super::samples::CellSamples;
use super::tone::{Polarity, shade_quarters};
use crate::color::Rgb;
use crate::raster::buffers::sample::{EMPTY, GRID, GROUND, SOLID, STROKE, Sample, color_of, hold};
use crate::screen::{ColorDepth, Glyphs, Screen, Seams};
use crate::simd::lanes::{LANES, Vec3x16, set_bits, set_lanes};
use crate::simd::vector::Mask32x16;
use crate::simd::{dispatch, vectorized};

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

/// The samples of some cells in a row.
#[derive(Clone, Copy)]
pub(crate) struct CellRun<'a> {
    /// From the first sample of the cell `first` on. They reach sixteen cells past the last.
    pub samples: &'a [Sample],
    pub stride: usize,
    pub first: IVec2,
}

impl Encoder {
    pub fn new(level: Level, screen: &Screen, grid: IVec2, background: Option<Rgb>) -> Self {
        let glyphs = screen.glyphs();
        let colorless = screen.color_depth() == ColorDepth::None;
        let background = background.filter(|_| !colorless);
        let braille_lines = has_braille_lines(screen, grid);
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

    pub fn rows(&self, rows: &mut dyn Iterator<Item = (CellRun, &mut [FittedCell])>) {
        if self.grid.x == 1 && self.method == Method::Mosaic && self.seams == Seams::None {
            rows.for_each(|(row, cells)| halves(row.samples, row.stride, cells));
        } else {
            dispatch!(self.level, simd => self.groups(simd, rows));
        }
    }

    #[inline(always)]
    fn groups<S: Simd>(&self, simd: S, rows: &mut dyn Iterator<Item = (CellRun, &mut [FittedCell])>) {
        let mut sums = CellSums::new(simd, self.grid);
        for (row, cells) in rows {
            for (number, cells) in cells.chunks_mut(LANES).enumerate() {
                let column = number * LANES;
                let samples = &row.samples[column * self.grid.x as usize..];
                let group = CellRun { samples, first: row.first + IVec2::X * column as i32, ..row };
                let mut fitted = [FittedCell::Blank; LANES];
                self.group(simd, group, &mut sums, &mut fitted);
                cells.copy_from_slice(&fitted[..cells.len()]);
            }
        }
    }

    #[inline(always)]
    fn group<S: Simd>(&self, simd: S, group: CellRun, sums: &mut CellSums<S>, cells: &mut [FittedCell; LANES]) {
        let samples = self.samples_of(group, 0);
        let [any, all] = any_and_all(simd, &samples);
        let has_lines = hold(any, STROKE) | hold(any, GRID);
        let has_solid = hold(any, SOLID);
        let has_ground = hold(any, GROUND);
        let mut lanes = any.simd_ne(EMPTY);
        let strokes = has_lines & !(has_solid | has_ground);
        let mixed = has_lines & !strokes | hold(any, STROKE) & hold(any, GRID);
        if self.method == Method::Mosaic && self.braille_lines && mixed.any_true() {
            let overlaid = mixed & (hold(any, STROKE) | !has_solid);
            self.overlay_lines(group, overlaid.to_bitmask(), hold(any, STROKE).to_bitmask(), cells);
            lanes &= !overlaid;
        }
        // The grid gives way to a line, a point or a silhouette, whose colour it would dull.
        let crossed = mixed & hold(any, GRID) & !has_ground;
        if self.method == Method::Mosaic {
            // A cell that one surface covers evenly needs no search.
            let even = lanes & any.simd_eq(all) & !(strokes & Mask32x16::splat(simd, self.braille_lines));
            for lane in set_lanes(even) {
                cells[lane] = FittedCell::Flat(color_of(any[lane]));
            }
            lanes &= !even;
        }
        if lanes.any_true() {
            let octants = self.divisions.octants || self.braille_lines && (lanes & strokes).any_true();
            sums.set(&samples, crossed, Divisions { octants, ..self.divisions });
            self.fit(group, sums, &[lanes, strokes], cells);
        }
    }

    /// Of the `lanes`, those `with_strokes` show those, and the rest the grid.
    #[inline(never)]
    fn overlay_lines(&self, group: CellRun, lanes: u64, with_strokes: u64, cells: &mut [FittedCell; LANES]) {
        for lane in set_bits(lanes) {
            let kind = if with_strokes >> lane & 1 == 1 { STROKE } else { GRID };
            cells[lane] = line_overlay::fit(&self.samples_of(group, lane), kind, self.background);
        }
    }

    #[inline(always)]
    fn samples_of<'a>(&self, group: CellRun<'a>, lane: usize) -> CellSamples<'a> {
        CellSamples { samples: &group.samples[lane * self.grid.x as usize..], stride: group.stride, grid: self.grid }
    }

    /// Takes the lanes to fit, and those that hold only lines or lone points.
    #[inline(always)]
    fn fit<S: Simd>(
        &self,
        group: CellRun,
        sums: &CellSums<S>,
        &[mut lanes, strokes]: &[Mask32x16<S>; 2],
        cells: &mut [FittedCell; LANES],
    ) {
        let simd = sums.total.covered.simd;
        vectorized!(simd, {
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
                    blocks::veils(sums, self.grid.x, partial, cells)
                } else {
                    partial & !partial
                };
                lanes = lanes & !partial
                    | blocks::silhouettes(self.shapes, sums, self.method == Method::Mosaic, partial & !veiled, cells);
            }
            if self.method == Method::Mosaic && lanes.any_true() {
                let filler = match self.background {
                    Some(background) => Vec3x16::splat(simd, background.levels()),
                    None => sums.total.mean(),
                };
                return blocks::two_colors(self.shapes, sums, filler, lanes, cells);
            }
            for lane in set_lanes(lanes) {
                cells[lane] = self.one_color(group, sums, lane, strokes.to_bitmask() >> lane & 1 == 1);
            }
        });
    }

    #[inline(always)]
    fn one_color<S: Simd>(&self, group: CellRun, sums: &CellSums<S>, lane: usize, is_stroke: bool) -> FittedCell {
        let whole = sums.total.lane(lane, sums.count);
        let cell = group.first + IVec2::X * lane as i32;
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
