//! The popup of the command palette, or of the list of clips.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::rows::Rows;
use crate::browser::state::picker::{Picker, Topic};

const PALETTE_WIDTH: u16 = 58;
const MOST_PALETTE_ROWS: usize = 15;

pub struct Popup {
    pub area: Rect,
    pub input: Rect,
    pub rows: Rows,
}

pub fn clips_width(body: Rect) -> u16 {
    (body.width / 3).clamp(28, 44).min(body.width)
}

impl Popup {
    /// Clips are listed at the side, so that the one that plays can be seen.
    pub fn of(picker: &Picker, body: Rect) -> Self {
        let area = match picker.topic {
            Topic::Commands => {
                let rows = picker.count().clamp(2, MOST_PALETTE_ROWS);
                let across = body.centered_horizontally(Length(PALETTE_WIDTH));
                Rect { y: body.y + body.height / 10, height: rows as u16 + 3, ..across }.intersection(body)
            }
            Topic::Clips(_) => Rect { width: clips_width(body), ..body },
        };
        let [input, rows] = Layout::vertical([Length(1), Fill(1)]).areas(area.inner(Margin::new(1, 1)));
        Self { area, input, rows: Rows::new(rows, picker.scroll, picker.cursor, picker.count()) }
    }
}
