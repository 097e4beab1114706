//! The bottom line: a prompt, a notice, or the most useful keys.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::theme::Theme;
use crate::action::Action;
use crate::state::{Notice, Overlay, Prompt, Purpose, Spot, State};
use crate::{keymap, text};

/// The most needed come first, since the last go when the window is narrow.
const HINTS: [(Action, &str); 9] = [
    (Action::Help, "help"),
    (Action::Quit, "quit"),
    (Action::OpenMenu, "menu"),
    (Action::Step(1), "next"),
    (Action::Spin, "spin"),
    (Action::Filter, "filter"),
    (Action::Gallery, "gallery"),
    (Action::CycleShading, "shading"),
    (Action::Alone, "model alone"),
];

pub fn draw(frame: &mut Frame, state: &mut State, theme: &Theme, area: Rect) {
    frame.buffer_mut().set_style(area, theme.bar);
    if let Overlay::Prompt(prompt) = &state.overlay {
        return draw_prompt(frame, prompt, theme, area);
    }
    let (notice, style) = match &state.notice {
        Some(Notice::Quiet(notice)) => (notice.as_str(), theme.muted),
        Some(Notice::Plain(notice)) => (notice.as_str(), Style::new()),
        Some(Notice::Problem(notice)) => (notice.as_str(), theme.error),
        None => ("", Style::new()),
    };
    let notice = text::shortened(notice, usize::from(area.width).saturating_sub(2));
    let end = area.right().saturating_sub(text::width(&notice) as u16 + 1);
    frame.render_widget(Line::styled(notice + " ", style).right_aligned(), area);

    let mut x = area.x;
    for (action, label) in HINTS {
        let hint = Line::from(vec![
            " ".into(),
            Span::styled(keymap::key_name(action), theme.accent),
            Span::styled(format!(" {label} "), theme.muted),
        ]);
        let place = Rect { x, width: hint.width() as u16, ..area };
        if place.right() > end {
            break;
        }
        frame.render_widget(hint, place);
        state.spots.push((place, Spot::Action(action)));
        x = place.right();
    }
}

fn draw_prompt(frame: &mut Frame, prompt: &Prompt, theme: &Theme, area: Rect) {
    let (label, advice) = match prompt.purpose {
        Purpose::Filter => (" Filter ", "Enter keeps, Esc clears"),
        Purpose::GoTo => (" Go to ", "Tab completes"),
        Purpose::Save { .. } => (" Save as ", ""),
    };
    let (hint, style) =
        if prompt.hint.is_empty() { (advice, theme.muted) } else { (prompt.hint.as_str(), theme.warning) };
    // A warning must be seen, even behind a long path.
    let kept_for_hint = (text::width(&prompt.hint) + 2).min(usize::from(area.width) / 2);
    let room = usize::from(area.width).saturating_sub(label.len() + 1 + kept_for_hint);
    let scroll = prompt.input.visual_scroll(room);
    let value = prompt.input.value();
    let start = value
        .char_indices()
        .map(|(index, _)| index)
        .find(|&index| text::width(&value[..index]) >= scroll)
        .unwrap_or(value.len());
    let line = vec![
        Span::styled(label, theme.accent.bold()),
        text::printable(&value[start..]).into(),
        Span::styled(format!("   {hint}"), style),
    ];
    frame.render_widget(Line::from(line), area);
    frame.set_cursor_position((
        area.x + (label.len() + prompt.input.visual_cursor().saturating_sub(scroll)) as u16,
        area.y,
    ));
}
