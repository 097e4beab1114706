//! The menu bar, and the open menu.

use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear};

use super::theme::Theme;
use crate::browser::keymap;
use crate::browser::layout::bars::{MenuBar, OpenMenu};
use crate::browser::state::State;
use crate::browser::state::browser::Place;
use crate::text;

pub fn draw(frame: &mut Frame, state: &State, theme: &Theme, bar: &MenuBar) {
    frame.buffer_mut().set_style(bar.area, theme.bar);
    frame.render_widget(Span::styled(" viewport3d ", theme.accent.bold()), bar.name);
    for (number, (group, &title)) in keymap::menus().zip(&bar.titles).enumerate() {
        let is_open = bar.open.as_ref().is_some_and(|open| open.menu == number);
        frame.render_widget(
            Span::styled(format!(" {} ", group.title), if is_open { theme.selected } else { Style::new() }),
            title,
        );
    }
    let (place, style) = match &state.browser.place {
        _ if bar.names_model => (
            format!("{} {}", state.viewer.name, crate::browser::ui::list::position(&state.browser).trim_end()),
            Style::new().bold(),
        ),
        Place::Folder(folder) | Place::Below(folder) => (text::path(folder), theme.muted),
        Place::Samples | Place::Given => Default::default(),
    };
    let place = text::shortened(&place, usize::from(bar.rest.width).saturating_sub(2)) + " ";
    frame.render_widget(Line::styled(place, style).right_aligned(), bar.rest);
    bar.open.iter().for_each(|open| draw_open(frame, state, theme, open));
}

fn draw_open(frame: &mut Frame, state: &State, theme: &Theme, &OpenMenu { menu, chosen, area, ref rows }: &OpenMenu) {
    frame.render_widget(Clear, area);
    frame.render_widget(Block::bordered().border_type(BorderType::Rounded).border_style(theme.accent), area);
    for (number, row) in rows.iter() {
        let command = &keymap::menu(menu)[number];
        let value = state.value_of(command.action()).unwrap_or_default();
        let key = command.bindings[0].0.name();
        let gap = usize::from(row.width).saturating_sub(command.label.len() + value.len() + 8);
        let tint = |style| if number == chosen { Style::new() } else { style };
        let label = format!(" {}{}", command.label, " ".repeat(gap));
        let line = Line::from(vec![
            label.into(),
            Span::styled(value, tint(theme.muted)),
            Span::styled(format!("{key:>6} "), tint(theme.accent)),
        ]);
        frame.render_widget(if number == chosen { line.style(theme.selected) } else { line }, row);
    }
}
