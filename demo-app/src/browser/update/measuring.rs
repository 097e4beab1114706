//! The ruler, by mouse and by keys.

use ratatui::layout::Position;
use ratatui_viewport3d::viewport::Snap;
use ratatui_viewport3d::{Key, Viewport3D};

use super::tools;
use crate::browser::state::State;
use crate::browser::state::page::{Overlay, Tone};
use crate::browser::state::ruler::Ruler;

pub(super) fn toggle(state: &mut State) {
    state.viewer.ruler = state.viewer.ruler.is_none().then(Ruler::default);
    if state.viewer.ruler.is_some() {
        tools::show_model(state);
        state.viewer.come_to_rest();
    }
    state.viewer.annotate();
}

/// Changes the ruler, if it is out, and its picture.
fn change(state: &mut State, change: impl FnOnce(&mut Ruler)) {
    state.viewer.ruler.as_mut().map(change);
    state.viewer.annotate();
}

pub(super) fn clear(state: &mut State) {
    change(state, Ruler::clear);
}

/// The pane under the cursor, or else the last.
fn view_in_use(state: &State) -> Option<&Viewport3D> {
    let cursor = state.viewer.ruler.as_ref()?.cursor;
    let views = state.model_views();
    views.iter().find(|view| cursor.is_some_and(|cell| view.area().contains(cell))).or(views.last()).copied()
}

/// The aim follows after the next frame, so that a quick mouse costs one search for each. Returns whether the ruler is out.
pub(super) fn hover(state: &mut State, cell: Position) -> bool {
    let Some(ruler) = &mut state.viewer.ruler else { return false };
    ruler.cursor = Some(cell);
    ruler.is_steered_by_keys = false;
    true
}

/// It starts from what is aimed at, or else from the middle.
pub(super) fn move_cursor(state: &mut State, key: Key) {
    let Some((view, ruler)) = view_in_use(state).zip(state.viewer.ruler.as_ref()) else { return };
    let area = state.model_views().iter().fold(view.area(), |all, view| all.union(view.area()));
    let middle = Position::new(view.area().x + view.area().width / 2, view.area().y + view.area().height / 2);
    let aimed_at = ruler.aim.and_then(|aim| view.project(aim.point)).map(|projected| projected.cell);
    let Position { x, y } = ruler.cursor.filter(|&cell| area.contains(cell)).or(aimed_at).unwrap_or(middle);
    let moved = match key {
        Key::Up => Position::new(x, y.saturating_sub(1)),
        Key::Down => Position::new(x, y.saturating_add(1)),
        Key::Left => Position::new(x.saturating_sub(1), y),
        _ => Position::new(x.saturating_add(1), y),
    };
    if let Some(ruler) = &mut state.viewer.ruler {
        ruler.cursor = Some(if area.contains(moved) { moved } else { Position::new(x, y) });
        ruler.is_steered_by_keys = true;
    }
}

pub(super) fn aim_at_circle(state: &mut State, steps: isize) {
    let Some((view, ruler)) = view_in_use(state).zip(state.viewer.ruler.as_ref()) else { return };
    let circles = view.circles();
    if circles.is_empty() {
        return state.tell(Tone::Plain, "No whole circle shows from here");
    }
    let current = circles.iter().position(|circle| Some(*circle) == ruler.aim);
    let next = current.map_or(steps.min(0), |current| current as isize + steps).rem_euclid(circles.len() as isize);
    change(state, |ruler| {
        ruler.aim = Some(circles[next as usize]);
        ruler.cursor = None;
        ruler.aimed_for = None;
    });
}

/// What the cursor is on or, without one, the circle that a key has gone to.
fn target(state: &State) -> Option<Snap> {
    let ruler = state.viewer.ruler.as_ref()?;
    ruler.cursor.map_or(ruler.aim, |cell| view_in_use(state)?.snap(cell))
}

pub(super) fn pick(state: &mut State) {
    match target(state) {
        Some(end) => {
            state.notice = None;
            change(state, |ruler| ruler.add(end));
        }
        None => state.tell(Tone::Plain, "Aim at the model first, with the mouse, the arrows or n"),
    }
}

/// Aims anew if the cursor or the camera has moved. Returns whether that has changed the picture.
pub(super) fn follow_cursor(state: &mut State) -> bool {
    let Some((view, ruler)) = view_in_use(state).zip(state.viewer.ruler.as_ref()) else { return false };
    let sight = ruler.cursor.map(|cell| (cell, view.area(), view.camera().state()));
    if sight == ruler.aimed_for || state.is_moving() || !matches!(state.overlay, Overlay::None) {
        return false;
    }
    let aim = target(state);
    let has_changed = aim != ruler.aim;
    state.viewer.ruler.iter_mut().for_each(|ruler| ruler.aimed_for = sight);
    if has_changed {
        change(state, |ruler| ruler.aim = aim);
    }
    has_changed
}

/// For a drag, which turns the model, and for a picture that is to be saved.
pub(super) fn drop_aim(state: &mut State) {
    if state.viewer.ruler.as_ref().is_some_and(|ruler| ruler.aim.is_some() || ruler.cursor.is_some()) {
        change(state, |ruler| (ruler.aim, ruler.cursor, ruler.aimed_for) = (None, None, None));
    }
}
