//! What there is to learn from a frame that has been drawn.

use std::time::Duration;

use ratatui_viewport3d::screen::ColorDepth;
use ratatui_viewport3d::{Glyphs, Screen, Viewport3D};

use crate::browser::state::State;
use crate::browser::state::page::Tone;

const FRAME_TIMES: usize = 32;

/// Returns whether it has brought up a notice, which the next frame must show.
pub(super) fn record(state: &mut State, took: Duration) -> bool {
    let views = state.drawn_views();
    let wants_pixels = |view: &Viewport3D| state.insists_on_pixels() && view.screen().glyphs() == Glyphs::Pixels;
    let problem = views.iter().find_map(|view| {
        let lacks_pixels = wants_pixels(view) && !view.is_in_pixels() && !view.is_refining() && !view.area().is_empty();
        view.build_failure()
            .or_else(|| lacks_pixels.then(|| format!("No pixels: {}", why_no_pixels(state, &view.screen()))))
    });
    let is_refining = views.iter().any(|view| view.is_refining());
    // A still frame only repeats the last picture, and says nothing of its cost.
    let is_telling = !views.is_empty() && (state.is_moving() || state.frames.times.is_empty());
    let frames = &mut state.frames;
    frames.is_refining = is_refining;
    if is_telling {
        frames.times.truncate(FRAME_TIMES);
        frames.times.push_front(took);
    }
    let had_problem = std::mem::replace(&mut frames.has_problem, problem.is_some());
    problem.filter(|_| !had_problem).map(|problem| state.tell(Tone::Problem, problem)).is_some()
}

fn why_no_pixels(state: &State, screen: &Screen) -> &'static str {
    match screen.pixel_protocol() {
        Some(_) if matches!(state.profile.name(), "tmux" | "zellij") => {
            "the multiplexer takes none under text, or this large"
        }
        Some(_) => "the pane is larger than this terminal's images",
        None if screen.color_depth() == ColorDepth::None => "colour is off",
        None => state.profile.pixel_advice().unwrap_or("this terminal, or its multiplexer, offers no images"),
    }
}
