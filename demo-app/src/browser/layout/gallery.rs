//! The gallery's grid of tiles.

use std::ops::Range;

use ratatui::layout::{Position, Rect, Size};

use super::rows::scrolled;

pub struct Tiles {
    pub area: Rect,
    pub columns: usize,
    /// With its frame.
    pub size: Size,
    /// The places in the list that are on the screen.
    pub places: Range<usize>,
}

/// The columns and rows of tiles: the fewest that hold `count`, but no tile smaller than reads well.
fn grid(area: Rect, count: usize) -> (u16, u16) {
    let smallest = (area.width / 8).clamp(24, 30);
    let most_columns = (area.width / smallest).max(1);
    let rows_for =
        |columns: u16| ((f32::from(area.height) / (f32::from(area.width / columns) * 0.4) + 0.25) as u16).max(1);
    let columns = (most_columns.min(3)..most_columns)
        .find(|&columns| usize::from(columns) * usize::from(rows_for(columns)) >= count)
        .unwrap_or(most_columns);
    (columns, rows_for(columns))
}

impl Tiles {
    /// `scroll` is the row of tiles that was first before.
    pub fn of(area: Rect, count: usize, cursor: usize, scroll: usize) -> Self {
        let (columns, rows) = grid(area, count);
        let size = Size::new(area.width / columns, area.height / rows);
        let columns = usize::from(columns);
        let first = columns * scrolled(scroll, cursor / columns, rows.into(), count.div_ceil(columns));
        Self { area, columns, size, places: first..count.min(first + columns * usize::from(rows)) }
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, Rect)> {
        let Size { width, height } = self.size;
        let columns = self.columns as u16;
        let left = self.area.x + (self.area.width - width * columns) / 2;
        let top = self.area.y;
        let tile = move |number: u16| {
            Rect::new(left + number % columns * width, top + number / columns * height, width, height)
        };
        self.places.clone().zip((0..u16::MAX).map(tile))
    }

    pub fn at(&self, cell: Position) -> Option<usize> {
        self.iter().find(|(_, tile)| tile.contains(cell)).map(|(place, _)| place)
    }
}
