//! The list of folders and models.

use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::theme::Theme;
use crate::browser::action::Action;
use crate::browser::keymap;
use crate::browser::layout::panels::List;
use crate::browser::state::State;
use crate::browser::state::browser::Browser;
use crate::{names, text};

/// Where the selection is among the entries, and what filters them.
pub fn position(browser: &Browser) -> String {
    let count = browser.shown().len();
    let filter = browser.filter();
    let filter = if filter.is_empty() { String::new() } else { format!("/{}  ", text::shortened(filter, 10)) };
    format!(" {filter}{}/{count}{} ", (browser.cursor() + 1).min(count), if browser.is_searching { "…" } else { "" })
}

pub fn why_empty(browser: &Browser) -> &'static str {
    match browser.filter() {
        _ if browser.is_searching => "Searching…",
        "" => "No models here",
        _ => "Nothing matches",
    }
}

pub fn draw(frame: &mut Frame, state: &State, theme: &Theme, List { area, rows, note }: &List) {
    let browser = &state.browser;
    let position = Line::styled(position(browser), theme.muted).right_aligned();
    frame.render_widget(theme.panel(&browser.title(), *area).title_bottom(position), *area);
    let words = format!("{} left out: {}", text::count(browser.left_out), keymap::key_name(Action::AllFiles));
    let words = if usize::from(note.width) >= words.len() + 7 { words + " shows" } else { words };
    frame.render_widget(Line::styled(format!(" {words}"), theme.muted), *note);
    if browser.selected().is_none() {
        let reason = Paragraph::new(why_empty(browser)).style(theme.muted).centered().wrap(Wrap { trim: true });
        return frame.render_widget(reason, rows.area);
    }
    for ((index, row), entry) in rows.iter().zip(browser.shown_in(rows.places.clone())) {
        let size = entry.size.filter(|_| row.width >= 20).map(text::bytes).unwrap_or_default();
        let room = usize::from(row.width).saturating_sub(size.len() + 3);
        let name = names::distinct(&entry.name, browser.names_near(index), room);
        let gap = " ".repeat(room - text::width(&name) + 1);
        let is_selected = index == browser.cursor();
        let (name_style, size_style) = match (is_selected, entry.source()) {
            (true, _) => (Style::new(), Style::new()),
            (false, None) => (theme.accent, theme.muted),
            (false, Some(_)) if entry.is_other => (theme.muted, theme.muted),
            (false, Some(_)) => (Style::new(), theme.muted),
        };
        let line =
            Line::from(vec![" ".into(), Span::styled(name, name_style), gap.into(), Span::styled(size, size_style)]);
        frame.render_widget(if is_selected { line.style(theme.selected) } else { line }, row);
    }
}
