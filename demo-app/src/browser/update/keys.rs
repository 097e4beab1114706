//! A key goes to whatever lies on top: a prompt, a picker, the help, a menu, or else the page.

use crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui_viewport3d::{CalibrationOutcome, Key};

use super::actions::perform;
use super::{picker, prompt};
use crate::browser::action::Action;
use crate::browser::effect::Effect;
use crate::browser::keymap;
use crate::browser::state::State;
use crate::browser::state::page::{Overlay, Page};
use crate::cli::Auto;

/// The rows that the help scrolls for a page.
const HELP_PAGE: i16 = 8;

pub(super) fn press(state: &mut State, key: KeyEvent) {
    // A menu shows the keys' usual meanings, and so those hold while it is open.
    let modes = if matches!(state.overlay, Overlay::None) { state.modes() } else { Vec::new() };
    let action = keymap::action(key, &modes);
    state.notice = None;
    match &mut state.overlay {
        Overlay::None => action.into_iter().for_each(|action| perform(state, action)),
        Overlay::Prompt(_) => prompt::press(state, key),
        Overlay::Picker(_) => picker::press(state, key),
        Overlay::Help { scroll, shows_all } => match action {
            Some(Action::Help) if !*shows_all => (*scroll, *shows_all) = (0, true),
            Some(Action::Arrow(Key::Down) | Action::Step(1)) => *scroll += 1,
            Some(Action::Arrow(Key::Up) | Action::Step(-1)) => *scroll = scroll.saturating_sub(1),
            Some(Action::Page(pages)) => *scroll = scroll.saturating_add_signed(pages as i16 * HELP_PAGE),
            Some(action @ (Action::Quit | Action::Palette)) => perform(state, action),
            _ => state.overlay = Overlay::None,
        },
        Overlay::Menu { menu, row } => {
            let menus = keymap::menus().count();
            let rows = keymap::menu(*menu).len();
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
pub(super) fn choose(state: &mut State) {
    if let Overlay::Menu { menu, row } = state.overlay {
        let action = keymap::menu(menu)[row].action();
        if state.value_of(action).is_none() {
            state.overlay = Overlay::None;
        }
        perform(state, action);
    }
}

pub(super) fn calibrate(state: &mut State, event: &Event, action: Option<Action>) {
    let Page::Calibration(pane) = &mut state.page else { return };
    let before = pane.calibration();
    match pane.handle_event(event) {
        None if action == Some(Action::Quit) => return perform(state, Action::Quit),
        None if pane.calibration() != before => return state.ask(Effect::Clear),
        None => return,
        Some(CalibrationOutcome::Accepted(calibration)) => {
            state.options.cell_aspect = None;
            state.options.glyphs = Auto(None);
            state.ask(Effect::SaveCalibration(calibration));
        }
        Some(_) => state.notice = None,
    }
    state.turn_to(Page::Model);
    if state.only_calibrates {
        state.ask(Effect::Quit);
    }
}
