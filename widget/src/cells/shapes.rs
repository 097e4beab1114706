//! The ways that the glyphs of a set can split a cell in two.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{IVec2, Vec4};

use super::glyph::Glyph;
use super::patch::{COLUMNS, QUADRANTS, ROWS, Sums, TILES};
use super::screen::Glyphs;

/// Shapes scored at once.
pub(crate) const BATCH: usize = 8;

#[derive(Debug, Clone)]
pub(crate) struct Shape {
    pub glyph: Glyph,
    /// The glyph that fills the rest of the cell, if there is one.
    pub complement: Option<Glyph>,
    /// The share of the cell that it fills.
    pub area: f32,
    /// It fills these parts of [`Sums`]: a bit for each, counted from `first_part`.
    first_part: usize,
    members: u8,
}

impl Shape {
    /// The sum of the samples under the glyph.
    #[inline]
    pub fn sum(&self, sums: &Sums) -> Vec4 {
        let (mut sum, mut members) = (Vec4::ZERO, self.members);
        while members != 0 {
            sum += sums.parts[self.first_part + members.trailing_zeros() as usize];
            members &= members - 1;
        }
        sum
    }
}

/// Up to eight shapes over the same parts, as a matrix. A shape's column, times the parts' sums,
/// gives a colour whose squared length is the error that the shape removes (`docs/math.md`).
#[derive(Debug)]
pub(crate) struct Batch {
    pub parts: Range<usize>,
    pub weights: [[f32; BATCH]; 8],
    pub first_shape: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Shapes {
    pub list: Vec<Shape>,
    pub batches: Vec<Batch>,
}

impl Shapes {
    /// The shapes of a mosaic set on a grid of samples. The commonest glyphs come first, and win ties.
    pub fn of(glyphs: Glyphs, grid: IVec2) -> &'static Self {
        static TABLES: [[OnceLock<Shapes>; 3]; 4] = [const { [const { OnceLock::new() }; 3] }; 4];
        let dots = glyphs.dots();
        let set = if glyphs == Glyphs::Half { 0 } else { dots.y as usize - 1 };
        TABLES[set][(grid.y / 8) as usize].get_or_init(|| {
            let mut shapes = Self::default();
            if glyphs == Glyphs::Half {
                shapes.add(QUADRANTS, 4, [(0b0011, Glyph::UPPER_HALF, Some(Glyph::LOWER_HALF))]);
                return shapes;
            }
            if grid.y >= 8 || dots.y == 2 {
                shapes.add_mosaics(QUADRANTS, 2);
            }
            if grid.y >= 8 {
                shapes.add_eighths(grid.x as u8);
            }
            if dots.y > 2 {
                shapes.add_mosaics(TILES, dots.y);
            }
            shapes
        })
    }

    /// One of each pattern and its complement.
    fn add_mosaics(&mut self, first_part: usize, rows: i32) {
        let all = u8::MAX >> (8 - 2 * rows);
        let mosaic = |pattern: u8| {
            let mut drawn =
                [pattern, all ^ pattern].into_iter().filter_map(|bits| Some((bits, Glyph::mosaic(rows, bits)?)));
            drawn.next().map(|(bits, glyph)| (bits, glyph, drawn.next().map(|(_, complement)| complement)))
        };
        self.add(first_part, 2 * rows as usize, (1..=all / 2).filter_map(mosaic));
    }

    fn add_eighths(&mut self, columns: u8) {
        let lower = |count: u8| {
            (u8::MAX << (8 - count), Glyph::lower_eighths(count), (count == 7).then_some(Glyph::UPPER_EIGHTH))
        };
        self.add(ROWS, 8, [1, 2, 3, 5, 6, 7].map(lower));
        let left = |count: u8| {
            let eighths = count * 8 / columns;
            (u8::MAX >> (8 - count), Glyph::left_eighths(eighths), (eighths == 7).then_some(Glyph::RIGHT_EIGHTH))
        };
        self.add(COLUMNS, columns.into(), (1..columns).filter(|&count| 2 * count != columns).map(left));
    }

    fn add(
        &mut self,
        first_part: usize,
        part_count: usize,
        shapes: impl IntoIterator<Item = (u8, Glyph, Option<Glyph>)>,
    ) {
        let start = self.list.len();
        self.list.extend(shapes.into_iter().map(|(members, glyph, complement)| Shape {
            glyph,
            complement,
            area: members.count_ones() as f32 / part_count as f32,
            first_part,
            members,
        }));
        for (number, shapes) in self.list[start..].chunks(BATCH).enumerate() {
            let weight = |part: usize, shape: &Shape| {
                (f32::from(shape.members >> part & 1) - shape.area) / (shape.area * (1.0 - shape.area)).sqrt()
            };
            let weights = std::array::from_fn(|part| {
                std::array::from_fn(|lane| shapes.get(lane).map_or(0.0, |shape| weight(part, shape)))
            });
            self.batches.push(Batch {
                parts: first_part..first_part + part_count,
                weights,
                first_shape: start + number * BATCH,
            });
        }
    }
}
