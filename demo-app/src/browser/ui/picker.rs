//! The command palette, or the list of clips.

use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;

use super::theme::Theme;
use super::{message, status};
use crate::browser::layout::picker::Popup;
use crate::browser::state::picker::{Choice, Picker, Topic};
use crate::{names, text};

pub fn draw(frame: &mut Frame, picker: &Picker, theme: &Theme, Popup { area, input, rows }: &Popup) {
    let title = if picker.topic == Topic::Commands { "Commands" } else { "Clips" };
    let count = Line::styled(format!(" {} ", picker.count()), theme.muted).right_aligned();
    frame.render_widget(Clear, *area);
    frame.render_widget(theme.panel(title, *area).border_style(theme.accent).title_bottom(count), *area);
    let advice = if picker.input.value().is_empty() { "type to search" } else { "" };
    status::draw_input(
        frame,
        Span::styled(" > ", theme.accent.bold()),
        &picker.input,
        Span::styled(advice, theme.muted),
        *input,
    );
    if picker.count() == 0 {
        message::draw(frame, "Nothing matches", theme.muted, rows.area);
    }
    let others: Vec<&str> =
        rows.places.clone().filter_map(|place| Some(picker.get(place)?.label.split_once(' ')?.1)).collect();
    for (place, row, choice) in rows.iter().filter_map(|(place, row)| Some((place, row, picker.get(place)?))) {
        let is_selected = place == picker.cursor;
        let tint = |style| if is_selected { Style::new() } else { style };
        let keys = if picker.topic == Topic::Commands { format!("{:>11} ", choice.keys) } else { " ".into() };
        let room = usize::from(row.width).saturating_sub(text::width(&choice.note) + text::width(&keys) + 2);
        let label = label(picker, choice, &others, room);
        let gap = " ".repeat(room - text::width(&label) + 1);
        let line = Line::from(vec![
            format!(" {label}{gap}").into(),
            Span::styled(&choice.note, tint(theme.muted)),
            Span::styled(keys, tint(theme.accent)),
        ]);
        frame.render_widget(if is_selected { line.style(theme.selected) } else { line }, row);
    }
}

/// A clip keeps its number, and the words in which its name differs from the `others`.
fn label(picker: &Picker, choice: &Choice, others: &[&str], columns: usize) -> String {
    match choice.label.split_once(' ').filter(|(number, _)| picker.topic != Topic::Commands && number.len() < columns) {
        Some((number, name)) => {
            format!("{number} {}", names::distinct(name, others.iter().copied(), columns - number.len() - 1))
        }
        None => text::shortened(&choice.label, columns),
    }
}
