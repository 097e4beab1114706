//! The list of keys.

use ratatui::Frame;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph};

use super::theme::Theme;
use crate::browser::layout::help::{Help, Row};

pub fn draw(frame: &mut Frame, theme: &Theme, help: &Help) {
    let more = if help.shows_all { "" } else { " ? all keys " };
    let scroll = if help.can_scroll { " ↑↓ scroll " } else { "" };
    let footer = Line::from(format!("{more}{scroll} Esc close ")).right_aligned();
    frame.render_widget(Clear, help.area);
    frame.render_widget(theme.panel("Help", help.area).border_style(theme.accent).title_bottom(footer), help.area);
    let line = |row: &Row| match row {
        Row::Blank => Line::default(),
        Row::Heading(title) => Line::styled(format!("{:12}{title}", ""), theme.muted.bold()),
        Row::Keys(keys, label) => {
            Line::from(vec![Span::styled(format!("{keys:>10}  "), theme.accent), Span::raw(*label)])
        }
    };
    for (area, rows) in &help.columns {
        frame.render_widget(Paragraph::new(rows.iter().map(line).collect::<Vec<_>>()).scroll((help.scroll, 0)), *area);
    }
}
