//! ratatui sends nothing but cells. So an escape sequence rides in the symbol of one: its carrier.

use std::num::NonZeroU16;

use ratatui_core::buffer::{Buffer, Cell, CellDiffOption, CellWidth};
use ratatui_core::layout::Position;

pub(super) const STEP_RIGHT: &str = "\x1b[C";

/// Whether the sequence is sent before or after the cell's own symbol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Before,
    After,
}

/// A cell that has been loaded, and can be unloaded.
pub(crate) struct Carrier {
    at: Position,
    unloaded: Cell,
    /// Of its loaded symbol.
    length: usize,
}

impl Carrier {
    /// `sequence` leaves the cursor where it was. `None` outside the buffer.
    pub fn load(at: Position, sequence: &str, order: Order, buffer: &mut Buffer) -> Option<Self> {
        let cell = buffer.cell_mut(at)?;
        let unloaded = cell.clone();
        let own = if cell.diff_option == CellDiffOption::Skip { STEP_RIGHT } else { unloaded.symbol() };
        let parts = if order == Order::Before { [sequence, own] } else { [own, sequence] };
        fix_width(cell);
        cell.set_symbol(&parts.concat());
        Some(Self { at, length: cell.symbol().len(), unloaded })
    }

    /// What another widget has written there since stays.
    pub fn unload(self, buffer: &mut Buffer) {
        let Some(cell) = buffer.cell_mut(self.at) else { return };
        if cell.symbol().len() == self.length && cell.symbol().contains('\x1b') {
            cell.set_symbol(self.unloaded.symbol()).set_diff_option(self.unloaded.diff_option);
        } else if matches!(cell.diff_option, CellDiffOption::ForcedWidth(_)) && !cell.symbol().contains('\x1b') {
            cell.set_diff_option(CellDiffOption::None);
        }
    }
}

/// States the width that the cell has anyway. It then differs from the plain cell, and keeps that width under any symbol.
pub(super) fn fix_width(cell: &mut Cell) {
    let width = NonZeroU16::new(cell.cell_width()).unwrap_or(NonZeroU16::MIN);
    cell.set_diff_option(CellDiffOption::ForcedWidth(width));
}
