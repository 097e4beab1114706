//! What the command palette and the list of clips offer.

use ratatui_viewport3d::camera::Projection;
use ratatui_viewport3d::viewport::{Edges, Look};
use ratatui_viewport3d::{Quality, Shading};

use crate::browser::action::Action;
use crate::browser::keymap::{GROUPS, Scope};
use crate::browser::state::State;
use crate::browser::state::page::{Overlay, Tone};
use crate::browser::state::picker::{Choice, Picker, Topic};
use crate::files::catalog::Sort;
use crate::subject::clips;

pub(super) fn open_palette(state: &mut State) {
    let mut choices = Vec::new();
    for (group, command) in GROUPS.iter().flat_map(|group| group.commands.iter().map(move |command| (group, command))) {
        let action = command.action();
        let choice = |label: String, note: String, value| Choice {
            synonyms: format!("{} {} {}", group.title, synonyms(action), label.to_lowercase().replace("our", "or")),
            label,
            note,
            keys: command.keys(),
            action,
            value,
            scope: group.scope,
        };
        let place = if matches!(group.scope, Scope::Menu | Scope::Always) { "" } else { group.title };
        choices.push(choice(command.label.into(), state.value_of(action).unwrap_or(place.to_lowercase()), None));
        for value in values(action) {
            choices.push(choice(format!("{}: {value}", command.label), String::new(), Some(value)));
        }
    }
    state.overlay = Overlay::Picker(Picker::new(Topic::Commands, choices));
}

/// Those that an action steps through, as [`State::value_of`] words them.
pub(super) fn values(action: Action) -> Vec<String> {
    fn named(all: &[impl ToString]) -> Vec<String> {
        all.iter().map(ToString::to_string).collect()
    }
    match action {
        Action::CycleShading => named(Shading::ALL),
        Action::CycleLook => named(Look::ALL),
        Action::CycleEdges => named(Edges::ALL),
        Action::CycleQuality => named(Quality::ALL),
        Action::CycleProjection => named(Projection::ALL),
        Action::CycleSort => named(Sort::ALL),
        _ => Vec::new(),
    }
}

/// What other programs call it.
fn synonyms(action: Action) -> &'static str {
    match action {
        Action::SavePng => "screenshot export image picture",
        Action::Quit => "exit close",
        Action::Spin | Action::SpinAtStart => "rotate turntable stop pause still",
        Action::ResetCamera => "fit home frame",
        Action::ResetStyle => "defaults restore",
        Action::CycleGlyphs => "pixels braille ascii blocks sixel",
        Action::CycleColorBy | Action::CycleColorMap => "height intensity attribute",
        Action::PointSize(_) => "size cloud",
        Action::Occlusion => "ambient occlusion",
        Action::CycleSection | Action::MoveSection(_) => "cut slice cross clipping",
        Action::Clips | Action::CycleClip(_) => "animations",
        Action::Layer(_) | Action::OneLayer => "gcode",
        Action::Check => "holes watertight manifold overhang",
        Action::ThinWalls => "thickness check",
        Action::Parts => "tree assembly hierarchy outliner",
        Action::Materials => "maps images missing",
        Action::Compare => "diff",
        Action::Measure => "ruler caliper distance diameter radius angle thickness hole bolt circle",
        Action::Gallery => "thumbnails tiles",
        Action::Alone => "full screen",
        Action::Palette => "palette",
        Action::Help => "keys shortcuts",
        _ => "",
    }
}

pub(super) fn open_clips(state: &mut State) {
    let viewer = &state.viewer;
    let Some(model) = viewer.current_clip().and(viewer.subject()).map(|subject| &subject.model) else {
        return state.tell(Tone::Plain, "There is no animation to play");
    };
    let choices = model.clips().iter().enumerate().map(|(number, clip)| Choice {
        label: clips::title(model, number),
        synonyms: String::new(),
        note: format!("{:.2} s", clip.seconds()),
        keys: String::new(),
        action: Action::ShowClip(number),
        value: None,
        scope: Scope::Always,
    });
    let mut picker = Picker::new(Topic::Clips(viewer.clip), choices.collect());
    picker.cursor = viewer.clip;
    state.overlay = Overlay::Picker(picker);
    state.viewer.is_playing = true;
}
