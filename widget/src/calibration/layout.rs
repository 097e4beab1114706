//! Where the parts of the calibration pane go. As space shrinks, the samples lose their
//! pictures, and the figures drop away from the right.

use ratatui_core::layout::{Rect, Size};

/// It shows all parts, and with a border it fits a terminal of 80 by 24.
pub(super) const PREFERRED_SIZE: Size = Size::new(74, 22);

pub(super) struct Areas {
    pub heading: Rect,
    /// The circle, the square and the sphere. Those that do not fit are empty.
    pub figures: [Rect; 3],
    pub value: Rect,
    pub samples: Rect,
    pub names: Rect,
    pub keys: Rect,
}

/// Each figure has room to be this many times wider than high, in cells.
const WIDEST: f32 = 2.7;

impl Areas {
    pub fn new(area: Rect) -> Self {
        let gap = u16::from(area.height >= 16);
        let sample_rows = if area.height >= 21 && area.width >= 56 { (area.height / 6).clamp(4, 7) } else { 0 };
        let mut rest = area;
        let mut take_bottom = |rows: u16| {
            let rows = rows.min(rest.height);
            rest.height -= rows;
            Rect { y: rest.bottom(), height: rows, ..rest }
        };
        let [keys, _, names, samples, _, value, _] =
            [if area.width < 96 { 2 } else { 1 }, gap, 1, sample_rows, gap, 1, gap].map(&mut take_bottom);
        let heading = Rect { height: rest.height.min(1), ..rest };
        let top = (1 + gap).min(rest.height);
        rest = Rect { y: rest.y + top, height: rest.height - top, ..rest };

        let rows_for = |count: u16| rest.height.min((f32::from(rest.width / count) / WIDEST) as u16);
        let count = (2..=3).rfind(|&count| rows_for(count) >= rest.height.min(6)).unwrap_or(2);
        let width = (rest.width / count).min((f32::from(rows_for(count)) * 1.2 * WIDEST) as u16);
        let height = rows_for(count);
        let left = rest.x + (rest.width - width * count) / 2;
        let y = rest.y + (rest.height - height) / 2;
        let figure =
            |number: u16| if number < count { Rect::new(left + number * width, y, width, height) } else { Rect::ZERO };
        Self { heading, figures: [0, 1, 2].map(figure), value, samples, names, keys }
    }
}
