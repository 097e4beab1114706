//! Moving among folders, loading the selection, and taking what the workers send.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use ratatui_viewport3d::Model;

use crate::action::Action;
use crate::catalog::{MOST_FOUND, Target};
use crate::coloring::Coloring;
use crate::state::browser::{Browser, Place};
use crate::state::viewer::Status;
use crate::state::{Notice, Page, State};
use crate::worker::Message;
use crate::worker::loading::{Job, Loaded};
use crate::worker::stamp::Watch;
use crate::{keymap, text};

/// Opens a folder or a file. If it cannot be listed, the old list stays.
pub fn open(state: &mut State, path: &Path) -> bool {
    match Browser::open(path, state.settings.sort, &state.lister) {
        Ok(browser) => {
            state.workers.stop_searching();
            state.gallery.forget();
            state.browser = browser;
            true
        }
        Err(cause) => {
            state.notice = Notice::problem(format_args!("{}: {cause}", text::path(path)));
            false
        }
    }
}

pub(super) fn enter(state: &mut State) {
    match state.browser.selected().map(|entry| entry.target.clone()) {
        Some(Target::Folder(folder)) => drop(open(state, &folder)),
        Some(Target::Model(_)) if matches!(state.page, Page::Gallery) => state.turn_to(Page::Model),
        Some(Target::Model(_)) => state.is_alone ^= true,
        None => {}
    }
}

/// From a folder to its parent; from anywhere else to the folder itself.
pub(super) fn go_up(state: &mut State) {
    let folder = state.browser.folder();
    let parent = folder.parent().filter(|_| matches!(state.browser.place, Place::Folder(_)));
    if open(state, parent.unwrap_or(&folder)) {
        state.browser.select(&Target::Folder(folder));
    }
}

pub(super) fn search(state: &mut State) {
    let folder = state.browser.folder();
    state.browser = Browser::new(Place::Below(folder.clone()), Vec::new(), state.settings.sort);
    state.browser.is_searching = true;
    state.workers.search(folder, state.lister.clone());
    super::prompt::open(state, Action::Filter);
}

/// Starts to load the selected model, unless that is done or under way.
pub fn load_selection(state: &mut State) {
    let Some((entry, source)) = state.browser.selected().and_then(|entry| Some((entry, entry.source()?))) else {
        return;
    };
    let viewer = &mut state.viewer;
    if viewer.wanted.as_ref() != Some(source) && !state.only_calibrates {
        (viewer.wanted, viewer.name, viewer.watch) = (Some(source.clone()), entry.name.clone(), Watch::default());
        reload(state, false);
    }
}

fn reload(state: &mut State, is_forced: bool) {
    if let Some(source) = state.viewer.wanted.clone() {
        state.workers.load(Job::Load { source, afresh: is_forced }, coloring(state));
        state.viewer.status = Status::Loading(0.0, Duration::ZERO);
        (state.is_load_pending, state.is_reload_forced) = (true, is_forced);
    }
}

fn coloring(state: &State) -> Coloring {
    Coloring { up: state.viewer.up, ..state.viewer.coloring.clone() }
}

/// Has the model coloured as the viewer now asks.
pub(super) fn repaint(state: &mut State) {
    match state
        .viewer
        .shown
        .clone()
        .filter(|_| state.viewer.current().is_some() && !matches!(state.viewer.status, Status::Loading(..)))
    {
        Some(loaded) => {
            state.workers.load(Job::Paint(loaded), coloring(state));
            state.is_load_pending = true;
        }
        None => reload(state, false),
    }
}

/// Looks for changes to the model's files and to the folder. Returns whether there were any.
pub fn follow_changes(state: &mut State) -> bool {
    let model_changed = state.viewer.watch.has_changed();
    if model_changed {
        reload(state, false);
    }
    let list_changed = (state.browser.has_folder_changed() || model_changed) && list_again(state, true);
    load_selection(state);
    state.gallery.follow_files() || model_changed || list_changed
}

/// Reads the list, the thumbnails and the model anew.
pub(super) fn refresh(state: &mut State) {
    list_again(state, false);
    state.gallery.forget();
    reload(state, true);
}

pub(super) fn list_again(state: &mut State, keeps_selected: bool) -> bool {
    state.browser.list_again(&state.lister, keeps_selected).unwrap_or_else(|cause| {
        state.notice = Notice::problem(format_args!("{}: {cause}", text::path(&state.browser.folder())));
        true
    })
}

pub fn receive(state: &mut State, message: Message) {
    let viewer = &mut state.viewer;
    match message {
        Message::Progress(share) => {
            if let Status::Loading(done, _) = &mut viewer.status {
                *done = share.max(*done);
            }
        }
        Message::Loaded(loaded, painted) => show(state, loaded, painted),
        Message::Failed(mut failure) => {
            failure.stamp.add(viewer.current().map_or(&[], |loaded| loaded.model.companions()));
            viewer.watch = Watch::new(failure.stamp);
            let line = failure.line.map_or_else(String::new, |line| format!(":{line}"));
            viewer.status = Status::Failed(format!("{}{line}: {}", viewer.name, failure.cause));
        }
        Message::LoadEnded => state.is_load_pending = false,
        Message::Thumbnail(source, thumbnail) => state.gallery.insert(source, thumbnail),
        Message::Found(entries) => state.browser.add(entries),
        Message::SearchEnded => {
            state.browser.is_searching = false;
            if state.browser.shown().len() == MOST_FOUND {
                state.notice = Some(Notice::Plain(format!("The search stopped at {} models", text::count(MOST_FOUND))));
            }
        }
    }
    load_selection(state);
}

fn show(state: &mut State, loaded: Arc<Loaded>, painted: Result<Model, String>) {
    let viewer = &mut state.viewer;
    viewer.watch = Watch::new(loaded.stamp.clone());
    if !state.is_reload_forced && viewer.current().is_some_and(|before| loaded.looks_cut_off_beside(before)) {
        let advice =
            format!("{} looks half written; {} shows it anyway", viewer.name, keymap::key_name(Action::Reload));
        return viewer.status = Status::Failed(advice);
    }
    if viewer.current().is_none() && !state.settings.keep_camera {
        viewer.view.camera_mut().reset();
        state.options.aim(&mut viewer.view);
    }
    viewer.status = Status::Ready;
    let mistake = state.options.joints.iter().find_map(|joint| joint.mistake_for(&loaded.model));
    if let Some(mistake) = mistake.filter(|_| !loaded.model.joints().is_empty()) {
        state.notice = Some(Notice::Plain(mistake));
    }
    let painted = painted.unwrap_or_else(|why| {
        state.notice = Some(Notice::Quiet(format!("In its own colours: {}", text::printable(&why))));
        loaded.model.clone()
    });
    viewer.show(loaded, painted, &state.options.joints);
}
