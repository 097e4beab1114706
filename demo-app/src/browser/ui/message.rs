//! What stands in the middle of a pane that has nothing else to show.

use ratatui::Frame;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Paragraph, Wrap};

use super::theme::Theme;
use crate::text;

pub fn draw(frame: &mut Frame, message: &str, style: Style, area: Rect) {
    let width = area.width.saturating_sub(2).clamp(1, 64);
    let rows = (text::width(message) as u16).div_ceil(width) + 1;
    frame.render_widget(
        Paragraph::new(message).style(style).centered().wrap(Wrap { trim: true }),
        area.centered(Length(width), Length(rows)),
    );
}

pub fn draw_progress(frame: &mut Frame, theme: &Theme, doing: &str, share: f32, area: Rect) {
    let bar = area.centered(Length(area.width.saturating_sub(2).min(44)), Length(1));
    frame.render_widget(theme.gauge(format!("{doing} {:3.0}%", share * 100.0), share), bar);
}
