//! The part of a long list that is on the screen.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

pub struct Rows {
    pub area: Rect,
    /// The places in the list that the area's rows show.
    pub places: Range<usize>,
}

impl Rows {
    /// `first` is where they started before.
    pub fn new(area: Rect, first: usize, cursor: usize, total: usize) -> Self {
        let first = scrolled(first, cursor, area.height.into(), total);
        Self { area, places: first..total.min(first + usize::from(area.height)) }
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, Rect)> {
        self.places.clone().zip(self.area.rows())
    }

    pub fn at(&self, cell: Position) -> Option<usize> {
        self.iter().find(|(_, row)| row.contains(cell)).map(|(place, _)| place)
    }
}

/// The first of `visible` rows, moved as little as possible to keep `cursor` among them.
pub fn scrolled(first: usize, cursor: usize, visible: usize, total: usize) -> usize {
    let margin = usize::from(visible > 6);
    first
        .min(cursor.saturating_sub(margin))
        .max((cursor + margin + 1).saturating_sub(visible))
        .min(total.saturating_sub(visible))
}
