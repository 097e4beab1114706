//! Draws the state where the layout says. It changes nothing outside the viewports.

mod dashboard;
mod footer;
mod gallery;
mod help;
mod list;
mod menu;
mod message;
mod narrow;
mod picker;
mod stats;
mod status;
mod theme;
mod tools;
mod viewer;

use ratatui::Frame;

use self::theme::Theme;
use super::layout::{Body, Layout};
use super::state::State;
use super::state::page::{Overlay, Page};

pub fn draw(frame: &mut Frame, state: &State, layout: &Layout) {
    let theme = &Theme::new(&state.screen());
    match (&layout.body, &state.page) {
        (Body::Calibration(area), Page::Calibration(pane)) => {
            if *area != layout.window {
                frame.render_widget(theme.panel("Calibrate", layout.window), layout.window);
            }
            frame.render_widget(&**pane, *area);
        }
        (Body::Dashboard(areas), Page::Dashboard(dashboard)) => dashboard::draw(frame, state, dashboard, theme, areas),
        (Body::Gallery(tiles), _) => gallery::draw(frame, state, theme, tiles),
        (Body::Panels(panels), _) => {
            viewer::draw(frame, state, theme, panels);
            footer::draw(frame, state, theme, &panels.footer);
            panels.list.iter().for_each(|area| list::draw(frame, state, theme, area));
            panels.tool.iter().for_each(|area| tools::draw(frame, &state.viewer, theme, area));
            stats::draw(frame, state, theme, panels.stats);
        }
        (Body::Calibration(_) | Body::Dashboard(_), _) => {}
    }
    status::draw(frame, state, theme, layout);
    menu::draw(frame, state, theme, &layout.menu);
    if let (Overlay::Picker(list), Some(popup)) = (&state.overlay, &layout.picker) {
        picker::draw(frame, list, theme, popup);
    }
    layout.help.iter().for_each(|area| help::draw(frame, theme, area));
    if state.profile.has_wide_blocks() {
        narrow::replace_ambiguous(frame.buffer_mut());
    }
}
