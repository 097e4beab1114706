//! The ways that the glyphs of a set can split a cell in two.

use std::sync::OnceLock;

use fearless_simd::Simd;
use glam::{IVec2, Vec4};

use super::sums::{COLUMNS, CellSums, OCTANTS, QUADRANTS, ROWS, SEXTANTS};
use crate::cells::glyph::Glyph;
use crate::screen::{Glyphs, Seams};
use crate::simd::lanes::{Vec3x16, set_bits};
use crate::simd::vector::F32x16;

#[derive(Debug, Clone)]
pub(crate) struct Shape {
    pub glyph: Glyph,
    /// The glyph that fills the rest of the cell, if there is one.
    pub complement: Option<Glyph>,
    /// The share of the cell that it fills.
    pub area: f32,
    /// One over the area times that of the rest.
    pub gain_scale: f32,
    /// A bit for each of the [`CellSums::parts`] that it fills.
    parts: u64,
    /// The same for the rest of the cell.
    other_parts: u64,
}

impl Shape {
    /// The summed levels of the samples under the glyph.
    #[inline(always)]
    pub fn levels<S: Simd>(&self, sums: &CellSums<S>) -> Vec3x16<S> {
        let mut levels = sums.parts[self.parts.trailing_zeros() as usize].levels;
        for part in set_bits(self.parts & (self.parts - 1)) {
            levels = levels + sums.parts[part].levels;
        }
        levels
    }

    /// How many of those samples are covered.
    #[inline(always)]
    pub fn covered<S: Simd>(&self, sums: &CellSums<S>) -> F32x16<S> {
        let mut covered = F32x16::splat(sums.total.covered.simd, 0.0);
        for part in set_bits(self.parts) {
            covered += sums.parts[part].covered;
        }
        covered
    }

    /// Both, for one cell.
    #[inline]
    pub fn sum_in_lane<S: Simd>(&self, sums: &CellSums<S>, lane: usize) -> Vec4 {
        let mut sum = Vec4::ZERO;
        for part in set_bits(self.parts) {
            sum += sums.parts[part].in_lane(lane);
        }
        sum
    }

    /// The same split, by a glyph that keeps off the edge where the font leaves a gap. The cell's
    /// background then fills that edge. An upright split cannot, but its gap is only a notch.
    fn hiding(self, seams: Seams) -> Option<Self> {
        const GRID: IVec2 = IVec2::new(8, 24);
        let row = |glyph: Glyph, y: i32| (0..GRID.x).map(move |x| glyph.fills(IVec2::new(x, y), GRID) == Some(true));
        let edge = match seams {
            Seams::None => return Some(self),
            Seams::Above => 0,
            Seams::Below => GRID.y - 1,
        };
        let is_upright = |glyph: Glyph| (1..GRID.y).all(|y| row(glyph, y).eq(row(glyph, 0)));
        let hides = |shape: &Self| {
            row(shape.glyph, edge).all(|is_filled| !is_filled) || is_upright(shape.glyph) && shape.area <= 0.5
        };
        let reversed = self.complement.map(|glyph| Self {
            glyph,
            area: 1.0 - self.area,
            parts: self.other_parts,
            other_parts: self.parts,
            ..self
        });
        [Some(self), reversed].into_iter().flatten().find(hides).map(|shape| Self { complement: None, ..shape })
    }
}

/// The shapes of a mosaic set on a grid of samples. The commonest glyphs come first, and win ties.
pub(crate) fn of(glyphs: Glyphs, grid: IVec2, seams: Seams) -> &'static [Shape] {
    /// `fast`, `balanced` and `best` have under 8, 8 and 16 rows.
    const GRIDS: usize = 3;
    static TABLES: [[[OnceLock<Vec<Shape>>; Seams::ALL.len()]; GRIDS]; Glyphs::ALL.len()] =
        [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
    TABLES[glyphs as usize][(grid.y / 8) as usize][seams as usize]
        .get_or_init(|| all(glyphs, grid).into_iter().filter_map(|shape| shape.hiding(seams)).collect())
}

fn all(glyphs: Glyphs, grid: IVec2) -> Vec<Shape> {
    if glyphs == Glyphs::Half {
        return vec![shape(QUADRANTS, 4, 0b0011, Glyph::UPPER_HALF, Some(Glyph::LOWER_HALF))];
    }
    let mut shapes = Vec::new();
    let rows = glyphs.dots().y;
    if grid.y >= 8 || rows == 2 {
        shapes.extend(mosaics(QUADRANTS, 2));
    }
    if grid.y >= 8 {
        shapes.extend(eighths(grid.x as u8));
    }
    if rows > 2 {
        shapes.extend(mosaics(if rows == 3 { SEXTANTS } else { OCTANTS }, rows));
    }
    shapes
}

/// `members` has a bit for each of the `count` parts from `first` on.
fn shape(first: usize, count: u8, members: u8, glyph: Glyph, complement: Option<Glyph>) -> Shape {
    let area = members.count_ones() as f32 / f32::from(count);
    let [parts, other_parts] = [members, !members & u8::MAX >> (8 - count)].map(|bits| u64::from(bits) << first);
    Shape { glyph, complement, area, gain_scale: (area * (1.0 - area)).recip(), parts, other_parts }
}

/// One of each pattern and its complement.
fn mosaics(first: usize, rows: i32) -> impl Iterator<Item = Shape> {
    let all = u8::MAX >> (8 - 2 * rows);
    (1..=all / 2).filter_map(move |pattern| {
        let mut drawn =
            [pattern, all ^ pattern].into_iter().filter_map(|bits| Some((bits, Glyph::mosaic(rows, bits)?)));
        let (bits, glyph) = drawn.next()?;
        Some(shape(first, 2 * rows as u8, bits, glyph, drawn.next().map(|(_, complement)| complement)))
    })
}

/// Halves are left to the quadrants.
fn eighths(columns: u8) -> impl Iterator<Item = Shape> {
    let lower = |count: u8| {
        shape(ROWS, 8, u8::MAX << (8 - count), Glyph::lower_eighths(count), (count == 7).then_some(Glyph::UPPER_EIGHTH))
    };
    let left = move |count: u8| {
        let eighths = count * 8 / columns;
        let complement = (eighths == 7).then_some(Glyph::RIGHT_EIGHTH);
        shape(COLUMNS, columns, u8::MAX >> (8 - count), Glyph::left_eighths(eighths), complement)
    };
    [1, 2, 3, 5, 6, 7].into_iter().map(lower).chain((1..columns).filter(move |&count| 2 * count != columns).map(left))
}
