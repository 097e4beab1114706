//! Moving among folders, loading the selection, and following changes to files.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ratatui_viewport3d::Model;

use crate::browser::action::Action;
use crate::browser::effect::Effect;
use crate::browser::event::Watched;
use crate::browser::keymap;
use crate::browser::state::State;
use crate::browser::state::browser::{Browser, Place};
use crate::browser::state::page::{Overlay, Page, Tone};
use crate::browser::state::peek::Peek;
use crate::browser::state::viewer::Status;
use crate::browser::worker::loaded::{Failure, Loaded};
use crate::browser::worker::message::{Job, JobKind, Unlisted};
use crate::files::catalog::{MOST_FOUND, Opened, Target};
use crate::files::stamp::Stamp;
use crate::text;

/// Has a folder or a file's folder listed. Keys wait for the new list.
pub(super) fn open(state: &mut State, path: PathBuf, selected: Option<Target>) {
    state.listing_wait = Some(Default::default());
    state.ask(Effect::Start(Job::Open { path, selected, sort: state.settings.sort, lister: state.lister() }));
}

pub(super) fn stop_waiting(state: &mut State) {
    state.listing_wait = None;
    [JobKind::Listing, JobKind::Completion].into_iter().for_each(|kind| state.ask(Effect::Cancel(kind)));
}

/// If it could not be listed, the old list stays, and so does a prompt that asked for it.
pub(super) fn show_folder(state: &mut State, outcome: Result<Opened, Unlisted>) {
    match (outcome, &mut state.overlay) {
        (Ok(opened), _) => {
            state.ask(Effect::Cancel(JobKind::Search));
            state.gallery.forget_all();
            state.browser = Browser::of(opened);
            state.overlay = Overlay::None;
        }
        (Err(failure), Overlay::Prompt(prompt)) => prompt.hint = failure.cause.to_string(),
        (Err(Unlisted { path, cause }), _) => state.tell(Tone::Problem, format_args!("{}: {cause}", text::path(&path))),
    }
}

pub(super) fn enter(state: &mut State) {
    match state.browser.selected().map(|entry| entry.target.clone()) {
        Some(Target::Folder(folder)) => open(state, folder, None),
        Some(Target::Model(_)) if matches!(state.page, Page::Gallery) => state.turn_to(Page::Model),
        Some(Target::Model(_)) => state.is_alone ^= true,
        None => {}
    }
}

/// From a folder to its parent; from anywhere else to the folder itself.
pub(super) fn go_up(state: &mut State) {
    let folder = state.browser.folder();
    let parent = folder.parent().filter(|_| matches!(state.browser.place, Place::Folder(_)));
    open(state, parent.unwrap_or(&folder).to_owned(), Some(Target::Folder(folder)));
}

/// Or leaves them again, for the working folder.
pub(super) fn show_samples(state: &mut State) {
    if state.browser.place == Place::Samples {
        return go_up(state);
    }
    [JobKind::Search, JobKind::Listing].into_iter().for_each(|kind| state.ask(Effect::Cancel(kind)));
    state.browser = Browser::of_samples();
}

/// Has the selected folder listed, if the model's pane is free to show it.
pub(super) fn peek_at_selection(state: &mut State) {
    let is_free = matches!(state.page, Page::Model) && state.modes().is_empty();
    match state.browser.selected().filter(|_| is_free).map(|entry| (&entry.target, &entry.name)) {
        Some((Target::Folder(folder), _)) if state.peek.as_ref().is_some_and(|peek| peek.folder == *folder) => {}
        Some((Target::Folder(folder), name)) => {
            let job = Job::Peek(folder.clone(), state.settings.sort, state.lister());
            state.peek = Some(Peek { folder: folder.clone(), name: name.clone(), listing: None });
            state.ask(Effect::Start(job));
        }
        _ if state.peek.take().is_some() => state.ask(Effect::Cancel(JobKind::Peek)),
        _ => {}
    }
}

/// Opens the selected folder at one of its entries.
pub(super) fn open_peeked(state: &mut State, place: usize) {
    if let Some(peek) = &state.peek {
        open(state, peek.folder.clone(), peek.entries().get(place).map(|entry| entry.target.clone()));
    }
}

pub(super) fn search(state: &mut State) {
    let folder = state.browser.folder();
    state.browser = Browser::new(Place::Below(folder.clone()), Vec::new(), state.settings.sort);
    state.browser.is_searching = true;
    state.ask(Effect::Cancel(JobKind::Listing));
    state.ask(Effect::Start(Job::Search(folder, state.lister())));
}

pub(super) fn end_search(state: &mut State) {
    state.browser.is_searching = false;
    if state.browser.shown().len() == MOST_FOUND {
        state.tell(Tone::Plain, format_args!("The search stopped at {} models", text::count(MOST_FOUND)));
    }
}

/// Starts to load the selected model, unless that is done or under way. Where there is none to select, none is shown.
pub(super) fn load_selection(state: &mut State) {
    let viewer = &mut state.viewer;
    let browser = &state.browser;
    match browser.selected().and_then(|entry| Some((entry, entry.source()?))) {
        Some((entry, source)) if viewer.wanted.as_ref() != Some(source) && !state.only_calibrates => {
            viewer.wanted = Some(source.clone());
            viewer.name = entry.name.clone();
            viewer.stamp = Stamp::default();
            reload(state, false);
        }
        None if viewer.wanted.is_some() && !browser.is_searching && !browser.has_models() => {
            viewer.clear();
            [JobKind::Model, JobKind::Inspection].into_iter().for_each(|kind| state.ask(Effect::Cancel(kind)));
        }
        _ => {}
    }
}

fn reload(state: &mut State, is_forced: bool) {
    if let Some(source) = state.viewer.wanted.clone() {
        state.ask(Effect::Start(Job::Load { source, afresh: is_forced, coloring: state.viewer.coloring() }));
        state.viewer.status = Status::Loading(0.0, Duration::ZERO);
        state.is_reload_forced = is_forced;
    }
}

/// Has the model coloured as the viewer now asks.
pub(super) fn repaint(state: &mut State) {
    let viewer = &state.viewer;
    match viewer.shown.clone().filter(|_| viewer.current().is_some() && !matches!(viewer.status, Status::Loading(..))) {
        Some(loaded) => state.ask(Effect::Start(Job::Paint(loaded, viewer.coloring()))),
        None => reload(state, false),
    }
}

/// Returns whether the screen has changed already.
pub(super) fn follow_change(state: &mut State, watched: Watched, stamp: Stamp) -> bool {
    match &watched {
        Watched::Model => {
            state.viewer.stamp = stamp;
            reload(state, false);
            list_again(state, true);
        }
        Watched::Folder => {
            state.browser.stamp = stamp;
            list_again(state, true);
        }
        Watched::Thumbnail(target) => state.gallery.forget(target),
    }
    watched != Watched::Folder
}

/// Reads the list, the thumbnails and the model anew.
pub(super) fn refresh(state: &mut State) {
    list_again(state, false);
    state.peek = None;
    state.gallery.forget_all();
    reload(state, true);
}

pub(super) fn list_again(state: &mut State, keeps_selected: bool) {
    if let (Place::Folder(folder), None) = (state.browser.place.clone(), &state.listing_wait) {
        let selected = state.browser.selected().cloned();
        let sort = state.settings.sort;
        let lister = state.lister();
        state.ask(Effect::Start(Job::Reopen { folder, selected, keeps_selected, sort, lister }));
    }
}

/// Returns whether anything has changed.
pub(super) fn show_same_folder(state: &mut State, outcome: Result<Opened, String>) -> bool {
    outcome.map(|opened| state.browser.renew(opened)).unwrap_or_else(|cause| {
        state.tell(Tone::Problem, cause);
        true
    })
}

pub(super) fn show_failure(state: &mut State, Failure { cause, line, mut stamp }: Failure) {
    let viewer = &mut state.viewer;
    stamp.add(viewer.subject().map_or(&[], |subject| subject.model.companions()));
    let line = line.map_or_else(String::new, |line| format!(":{line}"));
    viewer.stamp = stamp;
    viewer.status = Status::Failed(format!("{}{line}: {cause}", viewer.name));
}

pub(super) fn show(state: &mut State, loaded: Arc<Loaded>, painted: Result<Model, String>) {
    let viewer = &mut state.viewer;
    let model = &loaded.subject.model;
    viewer.stamp = loaded.stamp.clone();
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
    // A folder may hold models that the names were never meant for.
    if let Some(mistake) =
        state.options.mistake_for(model).filter(|_| model.nodes().len() > 1 && state.given_baseline.is_none())
    {
        state.tell(Tone::Plain, mistake);
    }
    if let Some(mistake) = state.options.clip.number_in(model).err().filter(|_| state.viewer.shown.is_none()) {
        state.tell(Tone::Plain, mistake);
    }
    let painted = painted.unwrap_or_else(|why| {
        state.tell(Tone::Quiet, format_args!("In its own colours: {why}"));
        model.clone()
    });
    state.viewer.show(loaded, painted, &state.options);
}
