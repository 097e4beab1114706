//! What the legends of charts and of models both draw: swatches, text, and a colour bar that lies flat.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Modifier, Style};

use crate::basics::text::width;
use crate::cells::swatch::Swatches;
use crate::color::Rgb;
use crate::plot::axis::ticks::{Ruler, Tick};
use crate::screen::Screen;

pub(crate) const LYING_ROWS: u16 = 2;
const LONGEST_BAR: u16 = 48;

pub(in crate::plot) struct Canvas<'a> {
    pub swatches: Swatches,
    pub text: Style,
    pub buffer: &'a mut Buffer,
}

impl<'a> Canvas<'a> {
    /// For a legend that has `area`, which lies within the buffer, to itself.
    pub fn cleared(screen: Screen, background: Option<Rgb>, area: Rect, buffer: &'a mut Buffer) -> Self {
        let swatches = Swatches::new(screen.without_pixels(), background);
        area.positions().for_each(|cell| swatches.clear(&mut buffer[cell]));
        let text = background.map_or(Style::new(), |background| Style::new().fg(swatches.color(background.ink())));
        Self { swatches, text, buffer }
    }

    /// The title and the bar, with the ticks in the row below. `fill` paints a cell for a share of the range.
    pub fn draw_lying_bar(&mut self, ruler: Ruler, area: Rect, fill: impl Fn(&mut Self, Position, f32)) {
        let title = ruler.title();
        let lead = width(&title).saturating_add(1).min(area.width / 2);
        let length = (area.width - lead).saturating_sub(4).min(LONGEST_BAR);
        let left = area.x + (area.width - lead - length) / 2;
        self.write(
            Position::new(left, area.y),
            &title,
            self.text.patch(Modifier::BOLD),
            Rect { x: left, width: lead, ..area },
        );
        for column in 0..length {
            let share = f32::from(column) / f32::from(length.max(2) - 1);
            fill(self, Position::new(left + lead + column, area.y), share);
        }
        let columns = |tick: &Tick| {
            let middle = left + lead + cell_at(tick, length);
            let width = width(&tick.text).min(area.width);
            Rect::new(middle.saturating_sub(width / 2).clamp(area.x, area.right() - width), area.y + 1, width, 1)
        };
        let are_apart = |pair: &[Tick]| {
            let [one, other] = [columns(&pair[0]), columns(&pair[1])];
            other.x.saturating_sub(one.right()) > 1 || one.x.saturating_sub(other.right()) > 1
        };
        for tick in ruler.ticks(usize::from(length / 5).max(2), |ticks| ticks.windows(2).all(are_apart)) {
            self.write(columns(&tick).as_position(), &tick.text, self.text, area);
        }
    }

    pub fn fill(&mut self, at: Position, halves: [Rgb; 2], area: Rect) {
        if let Some(cell) = self.buffer.cell_mut(at).filter(|_| area.contains(at)) {
            self.swatches.fill(cell, halves);
        }
    }

    pub fn write(&mut self, at: Position, text: &str, style: Style, area: Rect) {
        let area = area.intersection(self.buffer.area);
        if area.contains(at) {
            self.buffer.set_stringn(at.x, at.y, text, (area.right() - at.x).into(), style);
        }
    }
}

/// Which of a bar's cells a tick is at.
pub(in crate::plot) fn cell_at(tick: &Tick, cells: u16) -> u16 {
    (tick.share * f64::from(cells.saturating_sub(1))).round() as u16
}
