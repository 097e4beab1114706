//! Every character that a picture may use, with the part of the cell that it fills.

use std::sync::LazyLock;

use glam::IVec2;
use ratatui_core::buffer::Cell;
use ratatui_core::symbols::braille::BRAILLE;
use ratatui_core::symbols::pixel::{OCTANTS, QUADRANTS, SEXTANTS};

/// An index into the table of characters. Patterns of dots run row by row from the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Glyph(u16);

const FIRST_QUADRANT: u16 = 128;
const FIRST_SEXTANT: u16 = FIRST_QUADRANT + 16;
const FIRST_OCTANT: u16 = FIRST_SEXTANT + 64;
const FIRST_BRAILLE: u16 = FIRST_OCTANT + 256;
const FIRST_OTHER: u16 = FIRST_BRAILLE + 256;
const OTHERS: &str = "▁▂▃▄▅▆▇▏▎▍▌▋▊▉▔▕░▒▓";

/// Copying a finished cell takes a seventh of the time of `Cell::set_char`.
static CELLS: LazyLock<Vec<Cell>> = LazyLock::new(|| {
    let ascii = (0..128).map(|code| char::from(code).max(' '));
    ascii.chain(QUADRANTS).chain(SEXTANTS).chain(OCTANTS).chain(BRAILLE).chain(OTHERS.chars()).map(Cell::from).collect()
});

impl Glyph {
    pub const SPACE: Self = Self::ascii(b' ');
    pub const FULL: Self = Self(FIRST_QUADRANT + 15);
    pub const UPPER_HALF: Self = Self(FIRST_QUADRANT + 0b0011);
    pub const LOWER_HALF: Self = Self(FIRST_QUADRANT + 0b1100);
    pub const UPPER_EIGHTH: Self = Self(FIRST_OTHER + 14);
    pub const RIGHT_EIGHTH: Self = Self(FIRST_OTHER + 15);

    pub const fn ascii(character: u8) -> Self {
        Self(character as u16 & 127)
    }

    /// The mosaic that is two dots wide and `rows` high: 2, 3 or 4.
    ///
    /// The four lone corners lie outside the octants' own range of Unicode, and kitty 0.41 draws a
    /// missing-glyph box for them. They are `None`.
    pub fn mosaic(rows: i32, pattern: u8) -> Option<Self> {
        let is_stray = rows == 4 && matches!(OCTANTS[usize::from(pattern)], '\u{1cea0}'..='\u{1ceab}');
        (!is_stray).then(|| Self([FIRST_QUADRANT, FIRST_SEXTANT, FIRST_OCTANT][rows as usize - 2] + u16::from(pattern)))
    }

    pub fn braille(pattern: u8) -> Self {
        Self(FIRST_BRAILLE + u16::from(pattern))
    }

    /// From 1 to 7 eighths.
    pub fn lower_eighths(count: u8) -> Self {
        Self(FIRST_OTHER + u16::from(count) - 1)
    }

    /// From 1 to 7 eighths.
    pub fn left_eighths(count: u8) -> Self {
        Self(FIRST_OTHER + 6 + u16::from(count))
    }

    /// An even texture of 0 to 4 quarters.
    pub fn shade(quarters: u8) -> Self {
        match quarters {
            0 => Self::SPACE,
            1..=3 => Self(FIRST_OTHER + 15 + u16::from(quarters)),
            _ => Self::FULL,
        }
    }

    /// The table that [`Self::cell`] reads.
    pub fn cells() -> &'static [Cell] {
        &CELLS
    }

    #[inline]
    pub fn cell(self, cells: &[Cell]) -> &Cell {
        &cells[usize::from(self.0)]
    }

    /// About how much of its cell a block glyph fills; 0 for other glyphs.
    pub fn filled_share(self) -> f32 {
        self.mask().unwrap_or(0).count_ones() as f32 / 64.0
    }

    /// One bit for each of 8x8 samples that a block glyph fills. `None` for other glyphs.
    pub fn mask(self) -> Option<u64> {
        let bit = |number: i32| {
            let is_filled = self.fills(IVec2::new(number % 8, number / 8), IVec2::splat(8))?;
            Some(u64::from(is_filled) << number)
        };
        (0..64).map(bit).sum()
    }

    /// Every glyph, with its symbol.
    #[cfg(feature = "backend")]
    pub fn all() -> impl Iterator<Item = (Self, &'static str)> {
        (0..).map(Self).zip(CELLS.iter().map(Cell::symbol))
    }

    /// Whether a block glyph fills the sample `at` of a grid. `None` for other glyphs.
    pub fn fills(self, at: IVec2, grid: IVec2) -> Option<bool> {
        let part = |parts: IVec2| (2 * at + 1) * parts / (2 * grid);
        let dot = |first: u16, rows: i32| {
            let dot = part(IVec2::new(2, rows));
            (self.0 - first) >> (2 * dot.y + dot.x) & 1 == 1
        };
        let eighth = part(IVec2::splat(8));
        let other = i32::from(self.0) - i32::from(FIRST_OTHER);
        match (self.0, other) {
            _ if self == Self::SPACE => Some(false),
            (FIRST_QUADRANT..FIRST_SEXTANT, _) => Some(dot(FIRST_QUADRANT, 2)),
            (FIRST_SEXTANT..FIRST_OCTANT, _) => Some(dot(FIRST_SEXTANT, 3)),
            (FIRST_OCTANT..FIRST_BRAILLE, _) => Some(dot(FIRST_OCTANT, 4)),
            (_, 0..7) => Some(eighth.y >= 7 - other),
            (_, 7..14) => Some(eighth.x <= other - 7),
            (_, 14) => Some(eighth.y == 0),
            (_, 15) => Some(eighth.x == 7),
            _ => None,
        }
    }
}
