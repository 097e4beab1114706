//! An event in; a changed state and some effects out. Nothing here touches a file or the terminal.

// Each module imports only from those above it.
mod files;
mod tools;

mod camera;
mod measuring;
mod prompt;
mod style;

mod choices;

mod actions;

mod picker;

mod keys;

mod frames;
mod mouse;
mod settle;

use std::time::Duration;

use crossterm::event::{Event as Input, KeyCode, KeyModifiers};

pub use self::actions::perform;
use super::action::Action;
use super::effect::Effect;
use super::event::Event;
use super::keymap;
use super::state::State;
use super::state::page::{Overlay, Page, Tone};
use super::state::viewer::Status;
use super::worker::message::{JobKind, Message};

/// More than anyone types while a folder opens.
const MOST_HELD_INPUT: usize = 4096;

pub fn update(state: &mut State, event: Event) -> Vec<Effect> {
    if apply(state, event) {
        state.ask(Effect::Draw);
    }
    settle::settle(state);
    state.take_effects()
}

/// Returns whether the screen may have changed, other than by motion.
fn apply(state: &mut State, event: Event) -> bool {
    match event {
        Event::Input(input) => return take_joined_input(state, input),
        Event::Resized(size) => state.window = size.into(),
        Event::Elapsed(elapsed) => {
            advance(state, elapsed);
            let Some(wait) = &mut state.listing_wait else { return false };
            let was_long = wait.is_long();
            wait.waited += elapsed;
            return wait.is_long() != was_long;
        }
        Event::Worker(message) => return receive(state, message),
        Event::Changed(watched, stamp) => return files::follow_change(state, watched, stamp),
        Event::Drawn(took) => {
            let has_notice = frames::record(state, took);
            return measuring::follow_cursor(state) || has_notice;
        }
        Event::Allowed(allowance) => state.allowance = allowance,
        Event::Profile { profile, is_late_answer } => {
            state.profile = *profile;
            if is_late_answer {
                // What was said of the terminal may no longer hold.
                (state.notice, state.frames) = Default::default();
                state.ask(Effect::Clear);
            }
        }
        Event::Told(outcome) => tell(state, outcome),
        Event::NameSuggested(name) => prompt::suggest(state, name),
        Event::FileExists(path) => prompt::warn_of(state, path),
        Event::PictureSaved(outcome) => {
            state.overlay = Overlay::None;
            tell(state, outcome);
        }
    }
    true
}

fn tell(state: &mut State, outcome: Result<String, String>) {
    match outcome {
        Ok(report) => state.tell(Tone::Plain, report),
        Err(problem) => state.tell(Tone::Problem, problem),
    }
}

fn take_joined_input(state: &mut State, input: Input) -> bool {
    let is_editing = matches!(state.overlay, Overlay::Prompt(_) | Overlay::Picker(_));
    let key = input.as_key_press_event().map(keymap::without_alt_gr);
    let Some(second) = key.and_then(|key| keymap::after_escape(key, is_editing)) else {
        return take_input(state, input);
    };
    take_input(state, Input::Key(KeyCode::Esc.into()));
    settle::settle(state);
    take_input(state, Input::Key(second));
    true
}

fn take_input(state: &mut State, input: Input) -> bool {
    let key = input.as_key_event().filter(|key| !key.is_release()).map(keymap::without_alt_gr);
    let action = key.and_then(|key| keymap::action(key, &[]));
    let is_control = key.is_some_and(|key| key.modifiers.contains(KeyModifiers::CONTROL));
    let interrupt = action.filter(|action| is_control && matches!(action, Action::Quit | Action::Suspend));
    if input.is_resize() {
        state.ask(Effect::RefreshProfile);
    } else if let Some(interrupt) = interrupt {
        perform(state, interrupt);
    } else if let Some(wait) = &mut state.listing_wait {
        if key.is_some_and(|key| key.code == KeyCode::Esc) && wait.is_long() {
            files::stop_waiting(state);
            return true;
        }
        if (key.is_some() || input.is_paste()) && wait.held_input.len() < MOST_HELD_INPUT {
            wait.held_input.push(input);
        }
        return false;
    } else if let Input::Paste(text) = &input {
        prompt::paste(state, text);
        picker::paste(state, text);
    } else if matches!(state.page, Page::Calibration(_)) {
        keys::calibrate(state, &input, action);
    } else if let Input::Mouse(mouse) = input {
        return mouse::handle(state, mouse);
    } else if let Some(key) = key {
        keys::press(state, key);
    } else {
        return false;
    }
    true
}

fn receive(state: &mut State, message: Message) -> bool {
    match message {
        Message::Progress(JobKind::Inspection, share) => tools::show_progress(state, share),
        Message::Progress(_, share) => {
            if let Status::Loading(done, _) = &mut state.viewer.status {
                *done = share;
            }
            return false;
        }
        Message::Ended(JobKind::Listing) => return false,
        Message::Ended(JobKind::Search) => files::end_search(state),
        Message::Ended(_) => {}
        Message::Panicked(kind, cause) => report_panic(state, kind, format!("A fault in viewport3d: {cause}")),
        Message::Loaded(loaded, painted) => files::show(state, loaded, painted),
        Message::Failed(failure) => files::show_failure(state, failure),
        Message::Thumbnail(target, thumbnail) => state.gallery.insert(target, thumbnail),
        Message::Checked(outcome) => tools::show_findings(state, outcome),
        Message::Compared(outcome) => tools::show_difference(state, outcome),
        Message::Reopened(outcome) => return files::show_same_folder(state, outcome),
        Message::Peeked(listing) => {
            if let Some(peek) = &mut state.peek {
                peek.listing = Some(listing);
            }
        }
        Message::Found(entries) => state.browser.add(entries),
        Message::Opened(outcome) => {
            files::show_folder(state, outcome);
            release_input(state);
        }
        Message::Completed(text, names) => {
            prompt::complete(state, text, &names);
            release_input(state);
        }
    }
    true
}

fn release_input(state: &mut State) {
    for input in state.listing_wait.take().into_iter().flat_map(|wait| wait.held_input) {
        settle::settle(state);
        take_input(state, input);
    }
}

fn report_panic(state: &mut State, kind: JobKind, cause: String) {
    state.tell(Tone::Problem, &cause);
    match kind {
        JobKind::Model => state.viewer.status = Status::Failed(cause),
        JobKind::Thumbnails => state.gallery.fail(cause),
        JobKind::Inspection => {
            tools::show_findings(state, Err(cause.clone()));
            tools::show_difference(state, Err(cause));
        }
        JobKind::Listing | JobKind::Completion => files::stop_waiting(state),
        JobKind::Peek | JobKind::Search => {}
    }
}

fn advance(state: &mut State, elapsed: Duration) {
    if let Status::Loading(_, waited) = &mut state.viewer.status {
        *waited += elapsed;
    }
    match &mut state.page {
        Page::Calibration(pane) => pane.advance(elapsed),
        Page::FourViews(sheet) => sheet.views.iter_mut().for_each(|view| view.advance(elapsed)),
        Page::Dashboard(dashboard) => {
            let is_paused = !state.viewer.is_spinning();
            dashboard.advance_cameras(elapsed, is_paused);
            if !is_paused {
                dashboard.advance(elapsed);
            }
        }
        Page::Model | Page::Gallery => {}
    }
    state.viewer.advance(elapsed);
}
