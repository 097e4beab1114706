//! The mouse: on menus, on the list, and on the viewports.

use crossterm::event::{Event, MouseButton, MouseEvent, MouseEventKind as Kind};
use ratatui::layout::{Position, Rect};

use super::{choose, files, perform};
use crate::action::Action;
use crate::state::{Notice, Overlay, Page, Spot, State};

/// Returns whether anything may have changed.
pub(super) fn handle(state: &mut State, mouse: MouseEvent) -> bool {
    let cell = Position::new(mouse.column, mouse.row);
    let (area, spot) = state.spot_at(cell).unzip();
    let is_press = mouse.kind == Kind::Down(MouseButton::Left);
    let wheel = match mouse.kind {
        Kind::ScrollDown => 1,
        Kind::ScrollUp => -1,
        _ => 0,
    };
    match (&mut state.overlay, spot) {
        (Overlay::Menu { row, .. }, Some(Spot::MenuRow(under))) => {
            let has_moved = std::mem::replace(row, under) != under;
            if !is_press {
                return has_moved;
            }
            choose(state);
        }
        (Overlay::Menu { menu, .. }, Some(Spot::MenuTitle(under))) if is_press && *menu == under => {
            state.overlay = Overlay::None
        }
        (_, Some(Spot::MenuTitle(menu))) if is_press => state.overlay = Overlay::Menu { menu, row: 0 },
        (Overlay::Help { scroll }, _) if wheel != 0 => *scroll = scroll.saturating_add_signed(wheel as i16),
        (Overlay::Menu { .. } | Overlay::Help { .. }, _) if is_press => state.overlay = Overlay::None,
        (Overlay::Menu { .. } | Overlay::Help { .. }, _) => return false,
        (_, Some(Spot::Action(action))) if is_press => {
            state.notice = None;
            perform(state, action);
        }
        (_, Some(Spot::Entry(index))) if is_press && index == state.browser.cursor() => perform(state, Action::Enter),
        (_, Some(Spot::Entry(index))) if is_press => state.browser.move_to(index),
        (_, Some(Spot::Entry(_) | Spot::Entries)) if wheel != 0 => {
            let row = if matches!(state.page, Page::Gallery) { state.gallery.columns as isize } else { 1 };
            perform(state, Action::Step(wheel * row));
        }
        (_, Some(Spot::Timeline)) if is_press || mouse.kind == Kind::Drag(MouseButton::Left) => {
            scrub(state, area.unwrap_or_default(), cell)
        }
        (_, Some(Spot::Layers)) if is_press || mouse.kind == Kind::Drag(MouseButton::Left) => {
            let layers = state.viewer.painted.layers() as f32;
            state.viewer.show_layers((layers * share_along(area.unwrap_or_default(), cell)).round() as usize);
        }
        (_, Some(Spot::Layers)) if wheel != 0 => perform(state, Action::Layer(-wheel)),
        _ => return steer(state, mouse, cell),
    }
    files::load_selection(state);
    true
}

fn share_along(bar: Rect, cell: Position) -> f32 {
    f32::from(cell.x - bar.x) / f32::from(bar.width.max(2) - 1)
}

fn scrub(state: &mut State, bar: Rect, cell: Position) {
    let viewer = &mut state.viewer;
    let length = viewer.current_clip().map_or(0.0, |clip| clip.seconds());
    (viewer.is_playing, viewer.seconds) = (false, length * share_along(bar, cell));
    viewer.pose();
}

/// A press and a release without a drag between them is a click.
fn steer(state: &mut State, mouse: MouseEvent, cell: Position) -> bool {
    let is_click = mouse.kind == Kind::Up(MouseButton::Left) && state.click == Some(cell);
    state.click = (mouse.kind == Kind::Down(MouseButton::Left)).then_some(cell);
    let four_views = matches!(state.page, Page::FourViews);
    if is_click
        && !matches!(state.page, Page::Dashboard(_))
        && let Some(report) = state.viewer.measure_at(cell, four_views)
    {
        state.notice = Some(Notice::Plain(report));
    }
    let viewer = &mut state.viewer;
    let (payload, mut has_changed) = (viewer.view.area(), is_click);
    let mut views = vec![&mut viewer.view];
    match &mut state.page {
        Page::Dashboard(dashboard) => {
            if is_click {
                dashboard.click(cell);
            }
            if matches!(mouse.kind, Kind::Down(_) | Kind::ScrollUp | Kind::ScrollDown) {
                let under = dashboard.panes(payload).find(|(_, area)| area.contains(cell));
                dashboard.in_use = under.map_or(dashboard.in_use, |(pane, _)| pane);
            }
            has_changed |= dashboard.track.handle_event(&Event::Mouse(mouse)) || dashboard.track.needs_redraw();
            views.extend([&mut dashboard.world, &mut dashboard.attitude]);
        }
        Page::FourViews => views.extend(&mut viewer.side_views),
        _ => {}
    }
    views.into_iter().fold(has_changed, |changed, view| view.handle_mouse(mouse) || changed)
}
