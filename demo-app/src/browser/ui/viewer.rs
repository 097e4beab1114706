//! The model's pane: one view or several, or its progress or error.

use ratatui::Frame;
use ratatui::text::Line;

use super::theme::Theme;
use super::{list, message};
use crate::browser::layout::panels::Panels;
use crate::browser::state::State;
use crate::browser::state::viewer::{PATIENCE, Status};
use crate::figure;

pub fn draw(frame: &mut Frame, state: &State, theme: &Theme, panels: &Panels) {
    let viewer = &state.viewer;
    let picture = panels.picture;
    let block = theme.panel(if viewer.name.is_empty() { "Model" } else { &viewer.name }, panels.frame);
    let position = Line::styled(list::position(&state.browser), theme.muted).right_aligned();
    frame.render_widget(if panels.list.is_some() { block } else { block.title_bottom(position) }, panels.frame);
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
        }
    }
}
