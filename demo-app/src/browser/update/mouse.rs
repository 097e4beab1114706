//! The mouse: on menus, on lists, on sliders and on the viewports.

use crossterm::event::{Event, MouseButton, MouseEvent, MouseEventKind as Kind};
use ratatui::layout::Position;

use super::actions::perform;
use super::{files, keys, measuring, picker, tools};
use crate::browser::action::Action;
use crate::browser::layout::footer::Slider;
use crate::browser::layout::{Body, Layout, Spot};
use crate::browser::state::State;
use crate::browser::state::inspection::Inspection;
use crate::browser::state::page::{Overlay, Page};
use crate::figure::sheet;

/// Returns whether anything may have changed.
pub(super) fn handle(state: &mut State, mouse: MouseEvent) -> bool {
    let cell = Position::new(mouse.column, mouse.row);
    let layout = Layout::of(state, state.window);
    let is_press = mouse.kind == Kind::Down(MouseButton::Left);
    let wheel = match mouse.kind {
        Kind::ScrollDown => 1,
        Kind::ScrollUp => -1,
        _ => 0,
    };
    match (&mut state.overlay, layout.spot_at(cell)) {
        (Overlay::Picker(_), _) if wheel != 0 => picker::step(state, wheel),
        (Overlay::Picker(list), Some(Spot::Picker(Some(place)))) if is_press => {
            list.cursor = place;
            picker::choose(state);
        }
        (Overlay::Picker(_), Some(Spot::Picker(_))) => return false,
        (Overlay::Picker(_), _) if is_press => picker::cancel(state),
        (Overlay::Picker(_), _) => return false,
        (Overlay::Menu { row, .. }, Some(Spot::MenuRow(under))) => {
            let has_moved = std::mem::replace(row, under) != under;
            if !is_press {
                return has_moved;
            }
            keys::choose(state);
        }
        (Overlay::Menu { menu, .. }, Some(Spot::MenuTitle(under))) if is_press && *menu == under => {
            state.overlay = Overlay::None
        }
        (_, Some(Spot::MenuTitle(menu))) if is_press => state.overlay = Overlay::Menu { menu, row: 0 },
        (Overlay::Help { scroll, .. }, _) if wheel != 0 => *scroll = scroll.saturating_add_signed(wheel as i16),
        (Overlay::Menu { .. } | Overlay::Help { .. }, _) if is_press => state.overlay = Overlay::None,
        (Overlay::Menu { .. } | Overlay::Help { .. }, _) => return false,
        (_, Some(Spot::Action(action))) if is_press => {
            state.notice = None;
            perform(state, action);
        }
        (_, Some(Spot::Entries(Some(place)))) if is_press && place == state.browser.cursor() => {
            perform(state, Action::Enter)
        }
        (_, Some(Spot::Entries(Some(place)))) if is_press => state.browser.move_to(place),
        (_, Some(Spot::Entries(_))) if wheel != 0 => {
            perform(state, Action::Step(wheel * layout.entries().map_or(1, |(in_a_row, _)| in_a_row as isize)))
        }
        (_, Some(Spot::Peek(Some(place)))) if is_press => files::open_peeked(state, place),
        (_, Some(Spot::Peek(_))) => return false,
        (_, Some(Spot::Tool(Some(place)))) if is_press => tools::choose_row(state, place),
        (_, Some(Spot::Tool(_))) if wheel != 0 => tools::step_rows(state, wheel),
        (_, Some(Spot::Slider(slider, share))) if is_press || mouse.kind == Kind::Drag(MouseButton::Left) => {
            slide(state, slider, share)
        }
        (_, Some(Spot::Slider(Slider::Layers, _))) if wheel != 0 => perform(state, Action::Layer(-wheel)),
        _ => return steer(state, &layout, mouse, cell),
    }
    true
}

fn slide(State { viewer, .. }: &mut State, slider: Slider, share: f32) {
    match slider {
        Slider::Timeline => {
            viewer.seconds = viewer.current_clip().map_or(0.0, |clip| clip.seconds()) * share;
            viewer.is_playing = false;
            viewer.pose();
        }
        Slider::Layers => viewer.show_layers((viewer.painted.layer_count() as f32 * share).round() as usize),
        Slider::Joint => _ = tools::move_joint(viewer, |_, [low, high], _| low + (high - low) * share),
    }
}

/// A press and a release without a drag between them is a click.
fn steer(state: &mut State, layout: &Layout, mouse: MouseEvent, cell: Position) -> bool {
    let is_click = mouse.kind == Kind::Up(MouseButton::Left) && state.click == Some(cell);
    state.click = (mouse.kind == Kind::Down(MouseButton::Left)).then_some(cell);
    let is_aiming = (is_click || mouse.kind == Kind::Moved) && measuring::hover(state, cell);
    match mouse.kind {
        Kind::Drag(_) => measuring::drop_aim(state),
        _ if is_click && is_aiming => measuring::pick(state),
        _ if is_click && layout.panels().is_some() => tools::click(state, cell),
        _ => {}
    }
    let viewer = &mut state.viewer;
    let has_moved = match (&mut state.page, &layout.body, &mut viewer.inspection) {
        (Page::Dashboard(dashboard), Body::Dashboard(areas), _) => {
            if is_click {
                dashboard.click(cell);
            }
            if matches!(mouse.kind, Kind::Down(_) | Kind::ScrollUp | Kind::ScrollDown) {
                dashboard.in_use =
                    areas.shown().find(|(_, area)| area.contains(cell)).map_or(dashboard.in_use, |(pane, _)| pane);
            }
            let in_chart = dashboard.track.handle_event(&Event::Mouse(mouse)) || dashboard.track.needs_redraw();
            let views = [&mut dashboard.world, &mut dashboard.attitude, &mut viewer.view];
            views.into_iter().fold(in_chart, |has_moved, view| view.handle_mouse(mouse) || has_moved)
        }
        (Page::FourViews(four), ..) => {
            // The other three would no longer be what their titles say.
            let would_turn = matches!(mouse.kind, Kind::Down(MouseButton::Left) | Kind::Drag(MouseButton::Left));
            let mut takers =
                four.views.iter_mut().enumerate().filter(|(number, _)| *number == sheet::FREE || !would_turn);
            let moved = takers.find_map(|(number, view)| view.handle_mouse(mouse).then_some(number));
            moved.inspect(|&leader| sheet::zoom_like(&mut four.views, leader)).is_some()
        }
        (.., Some(Inspection::Compare(compare))) if compare.is_side_by_side => {
            let in_baseline = compare.view.handle_mouse(mouse);
            if in_baseline {
                viewer.view.camera_mut().set_state(compare.view.camera().state());
            }
            in_baseline || viewer.view.handle_mouse(mouse)
        }
        _ => viewer.steered_view().handle_mouse(mouse),
    };
    has_moved || is_click || is_aiming
}
