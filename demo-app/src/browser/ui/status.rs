//! The bottom line: a prompt, a notice, or the most useful keys.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::theme::Theme;
use crate::browser::layout::{Layout, bars};
use crate::browser::state::State;
use crate::browser::state::page::{Overlay, Prompt, Purpose};
use crate::text;

pub fn draw(frame: &mut Frame, state: &State, theme: &Theme, Layout { status, hints, .. }: &Layout) {
    frame.buffer_mut().set_style(*status, theme.bar);
    if let Overlay::Prompt(prompt) = &state.overlay {
        return draw_prompt(frame, prompt, theme, *status);
    }
    if let Some(message) = bars::message(state) {
        let text = text::shortened(&message.text, usize::from(status.width).saturating_sub(2));
        frame.render_widget(Line::styled(text + " ", theme.tone(message.tone)).right_aligned(), *status);
    }
    for hint in hints {
        let spans = [
            Span::styled(format!(" {}", hint.keys), theme.accent),
            Span::styled(format!(" {} ", hint.label), theme.muted),
        ];
        frame.render_widget(Line::from_iter(spans), hint.area);
    }
}

fn draw_prompt(frame: &mut Frame, prompt: &Prompt, theme: &Theme, area: Rect) {
    let (label, advice) = match prompt.purpose {
        Purpose::Filter => (" Filter ", "Enter keeps, Esc clears"),
        Purpose::GoTo => (" Go to ", "Tab completes"),
        Purpose::MinWall { .. } => (" Walls thinner than ", "in mm, or the file's own units; empty for none"),
        Purpose::Save { .. } => (" Save as ", ""),
    };
    let (hint, style) =
        if prompt.hint.is_empty() { (advice, theme.muted) } else { (prompt.hint.as_str(), theme.warning) };
    draw_input(frame, Span::styled(label, theme.accent.bold()), &prompt.input, Span::styled(hint, style), area);
}

/// A line that is being typed, between a label and a hint, with the terminal's cursor in it.
pub fn draw_input(frame: &mut Frame, label: Span, input: &tui_input::Input, hint: Span, area: Rect) {
    // A warning must be seen, even behind a long path.
    let kept_for_hint = (hint.width() + 2).min(usize::from(area.width) / 2);
    let indent = label.width();
    let room = usize::from(area.width).saturating_sub(indent + 1 + kept_for_hint);
    let scroll = input.visual_scroll(room);
    let value = input.value();
    let start = value
        .char_indices()
        .map(|(index, _)| index)
        .find(|&index| text::width(&value[..index]) >= scroll)
        .unwrap_or(value.len());
    frame.render_widget(Line::from(vec![label, text::printable(&value[start..]).into(), "   ".into(), hint]), area);
    frame.set_cursor_position((area.x + (indent + input.visual_cursor().saturating_sub(scroll)) as u16, area.y));
}
