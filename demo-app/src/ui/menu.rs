//! The menu bar, and the open menu.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear};

use super::theme::Theme;
use crate::state::browser::Place;
use crate::state::{Overlay, Spot, State};
use crate::{keymap, text};

const WIDTH: u16 = 36;

pub fn draw(frame: &mut Frame, state: &mut State, theme: &Theme, bar: Rect, body: Rect) {
    frame.buffer_mut().set_style(bar, theme.bar);
    let open = if let Overlay::Menu { menu, row } = state.overlay { Some((menu, row)) } else { None };
    let mut x = bar.x;
    if bar.width >= 60 {
        frame.render_widget(Span::styled(" viewport3d ", theme.accent.bold()), bar);
        x += 13;
    }
    // In a small window the model's pane has no title, and the names make way for it.
    let is_small = frame.area().height < 16;
    for (number, group) in
        keymap::menus().enumerate().take(if is_small && open.is_none() && bar.width < 60 { 1 } else { usize::MAX })
    {
        let title = Rect { x, width: group.title.len() as u16 + 2, ..bar }.intersection(bar);
        let row = open.filter(|&(menu, _)| menu == number).map(|(_, row)| row);
        frame.render_widget(
            Span::styled(format!(" {} ", group.title), if row.is_some() { theme.selected } else { Style::new() }),
            title,
        );
        state.spots.push((title, Spot::MenuTitle(number)));
        if let Some(row) = row {
            let area = Rect::new(title.x, body.y, WIDTH, group.commands.len() as u16 + 2).clamp(body);
            draw_open(frame, state, theme, group, row, area);
        }
        x = title.right();
    }

    let browser = &state.browser;
    let place = match &browser.place {
        _ if is_small && open.is_some() => String::new(),
        _ if is_small => format!("{} {}", state.viewer.name, super::list::position(browser).trim_end()),
        Place::Folder(folder) | Place::Below(folder) => text::path(folder),
        Place::Samples | Place::Given => String::new(),
    };
    let rest = Rect { x, width: bar.right().saturating_sub(x), ..bar };
    let place = text::shortened(&place, usize::from(rest.width).saturating_sub(2)) + " ";
    frame.render_widget(
        Line::styled(place, if is_small { Style::new().bold() } else { theme.muted }).right_aligned(),
        rest,
    );
}

fn draw_open(frame: &mut Frame, state: &mut State, theme: &Theme, group: &keymap::Group, chosen: usize, area: Rect) {
    frame.render_widget(Clear, area);
    frame.render_widget(Block::bordered().border_type(BorderType::Rounded).border_style(theme.accent), area);
    let inner = area.inner(Margin::new(1, 1));
    let first = super::scrolled(0, chosen, inner.height.into(), group.commands.len());
    for ((number, command), row) in group.commands.iter().enumerate().skip(first).zip(inner.rows()) {
        let (value, key) = (state.value_of(command.action()).unwrap_or_default(), command.bindings[0].0.name());
        let gap = usize::from(row.width).saturating_sub(command.label.len() + value.len() + 8);
        let tint = |style| if number == chosen { Style::new() } else { style };
        let label = format!(" {}{}", command.label, " ".repeat(gap));
        let line = Line::from(vec![
            label.into(),
            Span::styled(value, tint(theme.muted)),
            Span::styled(format!("{key:>6} "), tint(theme.accent)),
        ]);
        frame.render_widget(if number == chosen { line.style(theme.selected) } else { line }, row);
        state.spots.push((row, Spot::MenuRow(number)));
    }
}
