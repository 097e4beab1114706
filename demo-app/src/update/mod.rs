//! Events, messages and time in; a changed state out.

mod actions;
pub mod files;
mod mouse;
mod prompt;

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui_viewport3d::CalibrationOutcome;

pub use self::actions::perform;
use crate::action::Action;
use crate::cli::Auto;
use crate::keymap;
use crate::state::viewer::Status;
use crate::state::{Notice, Overlay, Page, Request, State};

const LONGEST_PASTE: usize = 1024;

/// Returns whether anything may have changed.
pub fn handle_event(state: &mut State, event: &Event) -> bool {
    let key = event.as_key_event().filter(|key| !key.is_release());
    let action = key.and_then(keymap::action);
    let is_control = key.is_some_and(|key| key.modifiers.contains(crossterm::event::KeyModifiers::CONTROL));
    match (event, key, action) {
        (Event::Resize(..), ..) => state.profile.refresh(),
        (.., Some(action @ (Action::Quit | Action::Suspend))) if is_control => perform(state, action),
        (Event::Paste(text), ..) => paste(state, text),
        _ if matches!(state.page, Page::Calibration(_)) => calibrate(state, event, action),
        (Event::Mouse(mouse), ..) => return mouse::handle(state, *mouse),
        (_, Some(key), _) => press(state, key, action),
        _ => return false,
    }
    files::load_selection(state);
    true
}

pub fn advance(state: &mut State, elapsed: Duration) {
    if let Status::Loading(_, waited) = &mut state.viewer.status {
        *waited += elapsed;
    }
    match &mut state.page {
        Page::Calibration(pane) => pane.advance(elapsed),
        Page::Dashboard(dashboard) => {
            let is_paused = !state.viewer.is_spinning();
            dashboard.advance_cameras(elapsed, is_paused);
            if !is_paused {
                dashboard.advance(elapsed);
            }
        }
        _ => {}
    }
    state.viewer.advance(elapsed);
}

/// Only a prompt takes pasted text, and only one line of it.
fn paste(state: &mut State, text: &str) {
    let line = text.trim().chars().take_while(|character| !character.is_control()).take(LONGEST_PASTE);
    if let Overlay::Prompt(prompt) = &mut state.overlay {
        prompt::edit(prompt, &mut state.browser, line.map(|character| KeyCode::Char(character).into()));
    }
}

fn press(state: &mut State, key: KeyEvent, action: Option<Action>) {
    state.notice = None;
    match &mut state.overlay {
        Overlay::None => action.into_iter().for_each(|action| perform(state, action)),
        Overlay::Prompt(_) => prompt::press(state, key),
        Overlay::Help { scroll } => match action {
            Some(Action::Arrow(ratatui_viewport3d::Key::Down) | Action::Step(1)) => *scroll += 1,
            Some(Action::Arrow(ratatui_viewport3d::Key::Up) | Action::Step(-1)) => *scroll = scroll.saturating_sub(1),
            Some(Action::Page(pages)) => *scroll = scroll.saturating_add_signed(pages as i16 * 8),
            Some(Action::Quit) => perform(state, Action::Quit),
            _ => state.overlay = Overlay::None,
        },
        Overlay::Menu { menu, row } => {
            let (menus, rows) = (keymap::menus().count(), keymap::GROUPS[*menu].commands.len());
            match (key.code, action) {
                (KeyCode::Left, _) => (*menu, *row) = ((*menu + menus - 1) % menus, 0),
                (KeyCode::Right | KeyCode::Tab, _) => (*menu, *row) = ((*menu + 1) % menus, 0),
                (KeyCode::Up | KeyCode::Char('k'), _) => *row = (*row + rows - 1) % rows,
                (KeyCode::Down | KeyCode::Char('j'), _) => *row = (*row + 1) % rows,
                (KeyCode::Enter, _) => choose(state),
                (_, Some(Action::Back | Action::OpenMenu)) => state.overlay = Overlay::None,
                (_, Some(action)) => {
                    state.overlay = Overlay::None;
                    perform(state, action);
                }
                (_, None) => {}
            }
        }
    }
}

/// Does the highlighted row of the open menu. The menu stays open to show a changed value.
fn choose(state: &mut State) {
    if let Overlay::Menu { menu, row } = state.overlay {
        let action = keymap::GROUPS[menu].commands[row].action();
        if state.value_of(action).is_none() || action == Action::Measure {
            state.overlay = Overlay::None;
        }
        perform(state, action);
    }
}

fn calibrate(state: &mut State, event: &Event, action: Option<Action>) {
    let Page::Calibration(pane) = &mut state.page else { return };
    match pane.handle_event(event) {
        None if action == Some(Action::Quit) => return perform(state, Action::Quit),
        None => return,
        Some(CalibrationOutcome::Accepted(calibration)) => {
            (state.options.cell_aspect, state.options.glyphs) = (None, Auto(None));
            state.notice = match state.profile.save(calibration) {
                Ok(()) => Some(Notice::Plain(format!(
                    "Saved: cell aspect {}, {} glyphs",
                    calibration.cell_aspect, calibration.glyphs
                ))),
                Err(error) => Notice::problem(error),
            };
        }
        Some(_) => state.notice = None,
    }
    state.turn_to(Page::Model);
    if state.only_calibrates {
        state.request = Some(Request::Quit);
    }
}
