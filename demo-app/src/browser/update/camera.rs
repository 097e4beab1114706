//! The actions that move a camera. Which one, depends on the page.

use ratatui_viewport3d::CameraAction;
use ratatui_viewport3d::camera::Preset;

use crate::browser::state::State;
use crate::browser::state::dashboard::Pane;
use crate::browser::state::page::Page;
use crate::browser::state::viewer::{GLIDE, SPIN_SPEED};
use crate::figure::sheet;

pub(super) fn steer(state: &mut State, action: CameraAction) {
    match &mut state.page {
        Page::Dashboard(dashboard) if dashboard.in_use == Pane::Track => dashboard.track.apply(action),
        Page::Dashboard(dashboard) => {
            dashboard.view_in_use().map_or(&mut state.viewer.view, |(view, _)| view).apply(action)
        }
        Page::FourViews(four) => {
            four.views[sheet::FREE].apply(action);
            sheet::zoom_like(&mut four.views, sheet::FREE);
        }
        _ => state.viewer.steered_view().apply(action),
    }
}

pub(super) fn glide_to(state: &mut State, preset: Preset) {
    let view = match &mut state.page {
        Page::Dashboard(dashboard) => dashboard.view_in_use().map(|(view, _)| view),
        Page::FourViews(four) => four.views.get_mut(sheet::FREE),
        _ => None,
    };
    view.unwrap_or(&mut state.viewer.view)
        .camera_mut()
        .set_spin(0.0)
        .glide(GLIDE, |camera| _ = camera.set_preset(preset));
}

pub(super) fn reset(state: &mut State) {
    if let Page::Dashboard(dashboard) = &mut state.page {
        if dashboard.in_use == Pane::Track {
            return dashboard.track.apply(CameraAction::Reset);
        }
        if let Some((view, home)) = dashboard.view_in_use() {
            view.camera_mut().glide(GLIDE, |camera| _ = camera.set_state(home));
            return;
        }
    }
    if state.viewer.image().is_some() {
        return state.viewer.compose();
    }
    state.viewer.refit();
    state.viewer.view.camera_mut().glide(GLIDE, |camera| _ = camera.reset());
}

/// One key brings everything to rest. The four views never spin, so there it only plays and pauses.
pub(super) fn toggle_spin(State { viewer, page, .. }: &mut State) {
    viewer.is_playing = if let Page::FourViews(_) = page { !viewer.is_playing } else { !viewer.is_spinning() };
    viewer.view.camera_mut().set_spin(if viewer.is_playing { SPIN_SPEED } else { 0.0 });
}

/// A slow link takes only a few frames a second, and at full speed the model would jump from one to the next.
pub(super) fn pace_spin(State { viewer, allowance, .. }: &mut State) {
    const SLOW_LINK_SPIN: f32 = SPIN_SPEED / 3.0;
    let speed = if allowance.saves_bytes { SLOW_LINK_SPIN } else { SPIN_SPEED };
    let spin = viewer.view.camera().spin();
    if spin != 0.0 && spin != speed {
        viewer.view.camera_mut().set_spin(speed);
    }
}
