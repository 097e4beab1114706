//! The list of folders and models.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::theme::Theme;
use crate::action::Action;
use crate::state::browser::Browser;
use crate::state::{Spot, State};
use crate::{keymap, text};

/// Where the selection is among the entries, and what filters them.
pub fn position(browser: &Browser) -> String {
    let (count, filter) = (browser.shown().len(), browser.filter());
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

pub fn draw(frame: &mut Frame, state: &mut State, theme: &Theme, area: Rect) {
    if area.is_empty() {
        return;
    }
    let browser = &mut state.browser;
    let block =
        theme.panel(&browser.title(), area).title_bottom(Line::styled(position(browser), theme.muted).right_aligned());
    let inner = block.inner(area);
    frame.render_widget(block, area);
    state.spots.push((area, Spot::Entries));
    let has_note = browser.left_out > 0 && inner.height > 1;
    let [inner, note] = Layout::vertical([Fill(1), Length(has_note.into())]).areas(inner);
    let words = format!("{} left out: {}", text::count(browser.left_out), keymap::key_name(Action::AllFiles));
    let words = if usize::from(note.width) >= words.len() + 7 { words + " shows" } else { words };
    frame.render_widget(Line::styled(format!(" {words}"), theme.muted), note);
    state.spots.push((note, Spot::Action(Action::AllFiles)));
    if browser.selected().is_none() {
        return frame.render_widget(
            Paragraph::new(why_empty(browser)).style(theme.muted).centered().wrap(Wrap { trim: true }),
            inner,
        );
    }

    let count = browser.shown().len();
    browser.scroll = super::scrolled(browser.scroll, browser.cursor(), inner.height.into(), count);
    for ((index, entry), row) in browser.shown().enumerate().skip(browser.scroll).zip(inner.rows()) {
        let size = entry.size.filter(|_| inner.width >= 20).map(text::bytes).unwrap_or_default();
        let room = usize::from(inner.width).saturating_sub(size.len() + 3);
        let name = text::shortened(&entry.name, room);
        let gap = " ".repeat(room - text::width(&name) + 1);
        let is_selected = index == browser.cursor();
        let (name_style, size_style) = match (is_selected, entry.source()) {
            (true, _) => (Style::new(), Style::new()),
            (false, None) => (theme.accent, theme.muted),
            (false, Some(_)) if state.lister.is_other(entry) => (theme.muted, theme.muted),
            (false, Some(_)) => (Style::new(), theme.muted),
        };
        let line =
            Line::from(vec![" ".into(), Span::styled(name, name_style), gap.into(), Span::styled(size, size_style)]);
        frame.render_widget(if is_selected { line.style(theme.selected) } else { line }, row);
        state.spots.push((row, Spot::Entry(index)));
    }
}
