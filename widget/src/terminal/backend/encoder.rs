//! Changed cells in, the bytes that show them out.

use ratatui_core::buffer::{Cell, CellDiffOption, CellWidth};
use ratatui_core::layout::Position;
use ratatui_core::style::{Color, Modifier};

use super::mosaic::Mosaic;
use super::pen::Pen;
use crate::color::sgr::push_number;

#[derive(Debug, Default)]
pub(super) struct Encoder {
    pub bytes: Vec<u8>,
    pen: Pen,
    cursor: Option<Cursor>,
    /// By row and column, the mosaics that the terminal is known to show.
    shown: Vec<Vec<Option<Mosaic>>>,
    /// The mosaic that the last cell asked for.
    last_wanted: Option<Mosaic>,
}

#[derive(Debug, Clone, Copy)]
struct Cursor {
    at: Position,
    /// False once it has passed a symbol whose width terminals disagree on.
    is_certain: bool,
}

impl Encoder {
    /// Whether the cell has no style but colours and reverse video.
    pub fn takes(cell: &Cell) -> bool {
        (cell.modifier - Modifier::REVERSED).is_empty()
    }

    pub fn push(&mut self, at: Position, cell: &Cell) {
        let wanted = Mosaic::of(cell);
        // Two flat cells of one colour are an even area, such as a panel, where the smallest step would show.
        let is_even = std::mem::replace(&mut self.last_wanted, wanted) == wanted && wanted.is_some_and(Mosaic::is_flat);
        let pen = self.pen;
        let shown = self.shown_at(at);
        match wanted.filter(|_| !is_even && cell.diff_option == CellDiffOption::None) {
            Some(wanted) => {
                if let Some(stroke) = wanted.stroke(pen, *shown) {
                    *shown = Some(stroke.shows);
                    self.write(at, stroke.pen, if stroke.shows.is_flat() { " " } else { cell.symbol() });
                }
            }
            None => {
                self.forget(at, cell);
                *self.shown_at(at) = wanted.filter(|_| cell.diff_option == CellDiffOption::None);
                let is_reversed = cell.modifier.contains(Modifier::REVERSED);
                // In xterm a block spills into a blank cell that is written with the same pen.
                let hides_foreground = cell.symbol() == " " && !is_reversed && cell.bg != Color::Reset;
                let fg = if hides_foreground { pen.fg } else { cell.fg };
                self.write(at, Pen { fg, bg: cell.bg, is_reversed }, cell.symbol());
            }
        }
    }

    /// Leaves the terminal's colours at their defaults, for whatever writes next.
    pub fn lift_pen(&mut self) {
        self.pen.change_to(Pen::default(), &mut self.bytes);
        self.cursor = None;
        self.last_wanted = None;
    }

    /// Notes that `cell` has taken the place of whatever was known there.
    pub fn forget(&mut self, at: Position, cell: &Cell) {
        // An image may now lie over any cell.
        if cell.symbol().contains('\x1b') {
            self.forget_all();
        }
        for x in at.x..at.x.saturating_add(cell.cell_width().max(1)) {
            *self.shown_at(Position { x, ..at }) = None;
        }
    }

    pub fn forget_all(&mut self) {
        self.shown.iter_mut().for_each(Vec::clear);
    }

    fn shown_at(&mut self, at: Position) -> &mut Option<Mosaic> {
        let (x, y) = (usize::from(at.x), usize::from(at.y));
        if self.shown.len() <= y {
            self.shown.resize_with(y + 1, Vec::new);
        }
        let row = &mut self.shown[y];
        if row.len() <= x {
            row.resize(x + 1, None);
        }
        &mut row[x]
    }

    fn write(&mut self, at: Position, pen: Pen, symbol: &str) {
        let is_certain = self.move_to(at) && is_one_column_everywhere(symbol);
        self.pen.change_to(pen, &mut self.bytes);
        self.bytes.extend(symbol.as_bytes());
        self.cursor = Some(Cursor { at: Position { x: at.x.saturating_add(1), ..at }, is_certain });
    }

    /// Returns whether the cursor is certain to be there.
    fn move_to(&mut self, to: Position) -> bool {
        let out = &mut self.bytes;
        match self.cursor {
            Some(Cursor { at, is_certain }) if at == to => return is_certain,
            Some(Cursor { at, is_certain: true }) if at.y == to.y && at.x < to.x => {
                out.extend(b"\x1b[");
                if to.x - at.x > 1 {
                    push_number((to.x - at.x).into(), out);
                }
                out.push(b'C');
            }
            _ => {
                out.extend(b"\x1b[");
                push_number(usize::from(to.y) + 1, out);
                out.push(b';');
                push_number(usize::from(to.x) + 1, out);
                out.push(b'H');
            }
        }
        true
    }
}

/// ASCII, the old blocks and braille. A terminal gives sextants and octants no width if it does not know them.
fn is_one_column_everywhere(symbol: &str) -> bool {
    matches!(symbol.parse(), Ok(' '..='~' | '\u{2580}'..='\u{259f}' | '\u{2800}'..='\u{28ff}'))
}
