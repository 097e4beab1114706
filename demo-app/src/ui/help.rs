//! Every key, in as many columns as fit.

use ratatui::Frame;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph};

use super::theme::Theme;
use crate::keymap::GROUPS;
use crate::state::{Overlay, State};

const COLUMN: u16 = 31;
const MOUSE: [(&str, &str); 3] = [("Drag", "Orbit"), ("Right drag", "Pan"), ("Wheel", "Zoom to the cursor")];

pub fn draw(frame: &mut Frame, state: &mut State, theme: &Theme, window: Rect) {
    let Overlay::Help { scroll } = &mut state.overlay else { return };
    let row = |keys: &str, label: &'static str| {
        Line::from(vec![Span::styled(format!("{keys:>10}  "), theme.accent), label.into()])
    };
    let heading = |title: &'static str| Line::styled(format!("{:12}{title}", ""), theme.muted.bold());
    let mut sections: Vec<Vec<Line>> = Vec::new();
    for group in GROUPS {
        let rows = group.commands.iter().map(|command| row(&command.keys(), command.label));
        sections.push([heading(group.title)].into_iter().chain(rows).collect());
    }
    sections.rotate_right(1);
    sections.push([heading("Mouse")].into_iter().chain(MOUSE.map(|(keys, label)| row(keys, label))).collect());

    // Each section goes to the column that is shortest so far.
    let mut columns = vec![Vec::<Line>::new(); usize::from(window.width.saturating_sub(4) / COLUMN).clamp(1, 4)];
    for section in sections {
        if let Some(column) = columns.iter_mut().min_by_key(|column| column.len()) {
            column.extend((!column.is_empty()).then(Line::default).into_iter().chain(section));
        }
    }
    let rows = columns.iter().map(Vec::len).max().unwrap_or(0) as u16;
    // Slivers of the panels behind it would only be clutter.
    let width = Some(columns.len() as u16 * COLUMN + 4).filter(|width| width + 24 <= window.width);
    let area = window.centered(Length(width.unwrap_or(window.width)), Length(rows + 2));
    let inner = area.inner(Margin::new(2, 1));
    let hidden = rows.saturating_sub(inner.height);
    *scroll = hidden.min(*scroll);
    let footer = if hidden > 0 { " ↑↓ scroll  Esc close " } else { " Esc close " };
    frame.render_widget(Clear, area);
    frame.render_widget(
        theme.panel("Help", area).border_style(theme.accent).title_bottom(Line::from(footer).right_aligned()),
        area,
    );
    for (number, column) in (0..).zip(columns) {
        let place = Rect { x: inner.x + number * COLUMN, width: COLUMN, ..inner }.intersection(inner);
        frame.render_widget(Paragraph::new(column).scroll((*scroll, 0)), place);
    }
}
