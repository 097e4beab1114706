//! Draws the state. Each panel has its own file; this one shares out the space.

mod dashboard;
mod footer;
mod gallery;
mod help;
mod list;
mod menu;
mod narrow;
mod stats;
mod status;
mod theme;
mod viewer;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use self::theme::Theme;
use crate::state::{Overlay, Page, Purpose, State};

/// Narrower than this, the model has the window to itself.
const WIDTH_FOR_LIST: u16 = 68;
/// From this width on, the stats have a column of their own.
const WIDTH_FOR_TWO_PANELS: u16 = 132;

pub fn draw(frame: &mut Frame, state: &mut State) {
    draw_page(frame, state);
    if state.profile.has_wide_blocks() {
        narrow::replace_ambiguous(frame.buffer_mut());
    }
}

fn draw_page(frame: &mut Frame, state: &mut State) {
    let (theme, window) = (&Theme::new(&state.screen()), frame.area());
    state.spots.clear();
    if let Page::Calibration(pane) = &mut state.page {
        let block = theme.panel("Calibrate", window);
        let inner = if window.height >= 16 { block.inner(window) } else { window };
        if inner != window {
            frame.render_widget(block, window);
        }
        return frame.render_widget(&mut **pane, inner);
    }

    let has_top = !state.is_alone || matches!(state.overlay, Overlay::Menu { .. });
    let has_bottom = !state.is_alone || matches!(state.overlay, Overlay::Prompt(_));
    let [top, body, bottom] =
        Layout::vertical([Length(has_top.into()), Fill(1), Length(has_bottom.into())]).areas(window);
    match state.page {
        Page::Gallery => gallery::draw(frame, state, theme, body),
        Page::Dashboard(_) => dashboard::draw(frame, state, theme, body),
        _ => draw_panels(frame, state, theme, body),
    }
    status::draw(frame, state, theme, bottom);
    menu::draw(frame, state, theme, top, body);
    help::draw(frame, state, theme, window);
}

fn draw_panels(frame: &mut Frame, state: &mut State, theme: &Theme, body: Rect) {
    let is_filtering = matches!(&state.overlay, Overlay::Prompt(prompt) if prompt.purpose == Purpose::Filter);
    let has_room = !state.is_alone && body.width >= WIDTH_FOR_LIST;
    let has_list = is_filtering || has_room && state.settings.list;
    let has_stats = has_room && state.settings.stats && body.height >= 12;
    let side = (body.width / 5).clamp(if has_stats { 28 } else { 22 }, 38).min(body.width / 2);

    let is_stacked = has_list && body.width < WIDTH_FOR_TWO_PANELS;
    let widths =
        [Length(if has_list { side } else { 0 }), Fill(1), Length(if has_stats && !is_stacked { side } else { 0 })];
    let [mut left, middle, mut right] = Layout::horizontal(widths).areas(body);
    if has_stats && is_stacked && body.height >= 20 {
        let spare = body.height.saturating_sub(state.browser.shown().len().min(500) as u16 + 2);
        [left, right] = Layout::vertical([Fill(1), Length(spare.clamp(10, 19).min(body.height - 7))]).areas(left);
    }
    viewer::draw(frame, state, theme, middle, has_list);
    list::draw(frame, state, theme, left);
    stats::draw(frame, state, theme, right);
}

/// The first of `visible` rows, moved as little as possible to keep `cursor` among them.
fn scrolled(first: usize, cursor: usize, visible: usize, total: usize) -> usize {
    let margin = usize::from(visible > 6);
    first
        .min(cursor.saturating_sub(margin))
        .max((cursor + margin + 1).saturating_sub(visible))
        .min(total.saturating_sub(visible))
}
