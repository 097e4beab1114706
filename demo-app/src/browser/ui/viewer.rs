//! The model's pane: one view or several, its progress or error, or what a folder holds.

use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;

use super::theme::Theme;
use super::{gallery, list, message};
use crate::browser::layout::panels::Panels;
use crate::browser::state::State;
use crate::browser::state::peek::Peek;
use crate::browser::state::viewer::{PATIENCE, Status};
use crate::figure;

pub fn draw(frame: &mut Frame, state: &State, theme: &Theme, panels: &Panels) {
    let viewer = &state.viewer;
    let picture = panels.picture;
    let title = state.peek.as_ref().map_or_else(|| viewer.name.clone(), Peek::title);
    let block = theme.panel(if title.is_empty() { "Model" } else { &title }, panels.frame);
    let position = Line::styled(list::position(&state.browser), theme.muted).right_aligned();
    frame.render_widget(if panels.list.is_some() { block } else { block.title_bottom(position) }, panels.frame);
    if let Some((peek, tiles)) = state.peek.as_ref().zip(panels.peek.as_ref()) {
        return gallery::draw_peek(frame, state, theme, peek, tiles);
    }
    match &viewer.status {
        Status::Failed(error) if viewer.current().is_none() => message::draw(frame, error, theme.error, picture),
        Status::Loading(share, waited) if viewer.current().is_none() && *waited > PATIENCE => {
            message::draw_progress(frame, theme, "Loading", *share, picture)
        }
        Status::Ready if viewer.shown.is_none() => {
            let advice = if state.browser.has_models() { "Select a model" } else { "Open a folder with models" };
            message::draw(frame, &format!("{advice}, or press ? for help"), theme.muted, picture)
        }
        _ => {
            for (title, &pane) in state.view_titles().iter().zip(&panels.panes) {
                frame.render_widget(theme.panel(title, pane), pane);
            }
            for (view, &pane) in state.model_views().into_iter().zip(&panels.panes) {
                frame.render_widget(view, figure::inside(pane, panels.panes.len()));
            }
            if let Some(cursor) =
                viewer.ruler.as_ref().and_then(|ruler| ruler.cursor.filter(|_| ruler.is_steered_by_keys))
            {
                let cell = Rect::from((cursor, Size::new(1, 1))).intersection(picture);
                frame.render_widget(Clear, cell);
                frame.render_widget(Span::styled("+", theme.accent.reversed().bold()), cell);
            }
        }
    }
}
