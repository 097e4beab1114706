//! The actions on the picture's style that are more than one setting.

use clap::ValueEnum;

use super::files;
use crate::browser::action::{Action, next, next_or_auto};
use crate::browser::keymap;
use crate::browser::state::State;
use crate::browser::state::page::Tone;
use crate::cli::Auto;
use crate::subject::coloring::{self, Coloring, MapName};

/// In eighths of a cell's width. The steps from "auto" start in the middle, where a cloud's own size mostly lies.
const POINT_SIZES: [f32; 9] = [1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0];
const USUAL_POINT_SIZE: f32 = 4.0;

pub(super) fn recolor(state: &mut State, action: Action) {
    let model = state.viewer.subject().map(|subject| subject.model.clone()).unwrap_or_default();
    let choices = coloring::choices(&model);
    let coloring = &mut state.viewer.coloring;
    if action == Action::CycleColorBy || coloring.by.is_none() {
        coloring.by = next_or_auto(choices, coloring.by.as_deref()).map(str::to_owned);
    } else {
        coloring.map = next(MapName::value_variants(), coloring.map);
    }
    files::repaint(state);
}

pub(super) fn hold_color_range(state: &mut State) {
    let viewer = &mut state.viewer;
    if viewer.coloring.held.take().is_some() {
        return files::repaint(state);
    }
    viewer.coloring.held = viewer.painted.color_range().map(|(name, range)| (name.to_owned(), range));
    if viewer.coloring.held.is_none() {
        let key = keymap::key_name(Action::CycleColorBy);
        state.tell(Tone::Plain, format_args!("There is no colour bar to hold: {key} colours by a value"));
    }
}

pub(super) fn resize_points(state: &mut State, steps: isize) {
    let current = state.options.point_size.unwrap_or(USUAL_POINT_SIZE);
    let larger = POINT_SIZES.into_iter().find(|&size| size > current);
    let smaller = POINT_SIZES.into_iter().rfind(|&size| size < current);
    let size = if steps > 0 { larger } else { smaller }.unwrap_or(current);
    state.options.point_size = Some(size);
    state.tell(Tone::Plain, format_args!("Point size: {size}"));
}

pub(super) fn reset(state: &mut State) {
    state.settings = state.settings.with_default_style();
    state.options.glyphs = Auto(None);
    state.options.color = Auto(None);
    state.options.point_size = None;
    state.viewer.section = None;
    if std::mem::take(&mut state.viewer.coloring) != Coloring::default() {
        files::repaint(state);
    }
    state.tell(Tone::Plain, "The style is back to its defaults");
}
