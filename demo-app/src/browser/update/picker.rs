//! Keys and clicks in the command palette and the list of clips.

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::backend::crossterm::EventHandler;

use super::actions::perform;
use super::{choices, measuring, prompt, tools};
use crate::browser::action::Action;
use crate::browser::keymap::Scope;
use crate::browser::state::State;
use crate::browser::state::page::Overlay;
use crate::browser::state::picker::Topic;

const PAGE: isize = 10;

pub(super) fn press(state: &mut State, key: KeyEvent) {
    match key.code {
        KeyCode::Esc => cancel(state),
        KeyCode::Enter => choose(state),
        KeyCode::Up => step(state, -1),
        KeyCode::Down | KeyCode::Tab => step(state, 1),
        KeyCode::PageUp => step(state, -PAGE),
        KeyCode::PageDown => step(state, PAGE),
        _ => edit(state, [key]),
    }
}

pub(super) fn paste(state: &mut State, text: &str) {
    edit(state, prompt::pasted_keys(text));
}

fn edit(state: &mut State, keys: impl IntoIterator<Item = KeyEvent>) {
    let Overlay::Picker(picker) = &mut state.overlay else { return };
    let typed = picker.input.value().to_owned();
    keys.into_iter().for_each(|key| _ = picker.input.handle_event(&Event::Key(key)));
    if picker.input.value() != typed {
        picker.search();
        step(state, 0);
    }
}

/// A clip plays as soon as it is selected.
pub(super) fn step(state: &mut State, rows: isize) {
    let Overlay::Picker(picker) = &mut state.overlay else { return };
    picker.step(rows);
    if let Some(action @ Action::ShowClip(_)) = picker.get(picker.cursor).map(|choice| choice.action) {
        perform(state, action);
    }
}

pub(super) fn cancel(state: &mut State) {
    if let Overlay::Picker(picker) = std::mem::replace(&mut state.overlay, Overlay::None)
        && let Topic::Clips(before) = picker.topic
    {
        perform(state, Action::ShowClip(before));
    }
}

/// A command of a tool opens that tool first.
pub(super) fn choose(state: &mut State) {
    let Overlay::Picker(picker) = std::mem::replace(&mut state.overlay, Overlay::None) else { return };
    let Some(choice) = picker.get(picker.cursor) else { return state.overlay = Overlay::Picker(picker) };
    match choice.scope {
        scope if state.modes().contains(&scope) => {}
        Scope::Tool(tool) => tools::toggle(state, tool),
        Scope::Measuring => measuring::toggle(state),
        Scope::Menu | Scope::Always => {}
    }
    if choice.value.is_none() {
        return perform(state, choice.action);
    }
    for _ in choices::values(choice.action) {
        if state.value_of(choice.action) != choice.value {
            state.notice = None;
            perform(state, choice.action);
        }
    }
}
