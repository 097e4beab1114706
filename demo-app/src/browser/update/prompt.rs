//! The line at the bottom in which a filter, a path or a size is typed.

use std::path::{Path, PathBuf};

use crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui_viewport3d::Image;
use tui_input::backend::crossterm::EventHandler;

use super::{files, tools};
use crate::browser::effect::{Effect, Picture};
use crate::browser::layout::Layout;
use crate::browser::state::State;
use crate::browser::state::inspection::Inspection;
use crate::browser::state::page::{Overlay, Page, Prompt, Purpose, Tone};
use crate::browser::worker::message::Job;
use crate::cli::{self, Size};
use crate::figure::{self, Figure};
use crate::files::catalog;
use crate::subject::{difference, findings};

/// The height of a saved PNG. Its width follows the pane.
const PNG_HEIGHT: u16 = 1080;
/// In millimetres: two lines from the usual nozzle.
const USUAL_MIN_WALL: f64 = 0.8;
const LONGEST_PASTE: usize = 1024;
const MOST_COMPLETIONS: usize = 40;

pub(super) fn open(state: &mut State, purpose: Purpose) {
    let text = match purpose {
        Purpose::Filter => state.browser.filter().to_owned(),
        Purpose::MinWall { .. } => state.options.min_wall.unwrap_or(USUAL_MIN_WALL).to_string(),
        Purpose::GoTo | Purpose::Save { .. } => String::new(),
    };
    state.overlay = Overlay::Prompt(Prompt { purpose, input: text.into(), hint: String::new() });
}

pub(super) fn open_to_save(state: &mut State, as_png: bool) {
    if state.viewer.current().is_none() || state.peek.is_some() {
        return state.tell(Tone::Problem, "There is no model to save");
    }
    // The user should see what is saved.
    if !matches!(state.page, Page::FourViews(_)) {
        state.turn_to(Page::Model);
    }
    open(state, Purpose::Save { as_png, overwrites: None });
    let name = Path::new(Path::new(&state.viewer.name).file_name().unwrap_or_default());
    state.ask(Effect::SuggestName(name.with_extension(if as_png { "png" } else { "ans" })));
}

pub(super) fn suggest(state: &mut State, name: String) {
    if let Overlay::Prompt(prompt) = &mut state.overlay {
        prompt.input = name.into();
    }
}

pub(super) fn warn_of(state: &mut State, existing: PathBuf) {
    if let Overlay::Prompt(Prompt { purpose: Purpose::Save { overwrites, .. }, hint, .. }) = &mut state.overlay {
        *overwrites = Some(existing);
        *hint = "it exists: Enter again replaces it".into();
    }
}

pub(super) fn complete(state: &mut State, text: String, names: &[String]) {
    if let Overlay::Prompt(prompt) = &mut state.overlay {
        prompt.input = text.into();
        prompt.hint = match names.len() {
            0 => "nothing starts so".into(),
            1 => String::new(),
            _ => names[..names.len().min(MOST_COMPLETIONS)].join("  "),
        };
    }
}

/// Pasted text is only ever typed, and only one line of it.
pub(super) fn pasted_keys(text: &str) -> impl Iterator<Item = KeyEvent> {
    let line = text.trim().chars().take_while(|character| !character.is_control()).take(LONGEST_PASTE);
    line.map(|character| KeyCode::Char(character).into())
}

pub(super) fn paste(state: &mut State, text: &str) {
    edit(state, pasted_keys(text));
}

/// Nothing at all turns the search for thin walls off.
fn set_min_wall(state: &mut State, typed: &str) {
    let thickness = Some(typed).filter(|typed| !typed.trim().is_empty()).map(cli::thickness).transpose();
    match (thickness, &mut state.overlay) {
        (Err(mistake), Overlay::Prompt(prompt)) => prompt.hint = mistake.into(),
        (thickness, _) => {
            state.options.min_wall = thickness.unwrap_or_default();
            state.overlay = Overlay::None;
            tools::switch(state, Some(Inspection::check()));
        }
    }
}

pub(super) fn press(state: &mut State, key: KeyEvent) {
    let Overlay::Prompt(prompt) = &state.overlay else { return };
    let typed = prompt.input.value().to_owned();
    let base = state.browser.folder();
    match (key.code, prompt.purpose.clone()) {
        (KeyCode::Esc, purpose) => {
            if purpose == Purpose::Filter {
                state.browser.set_filter("");
            }
            state.overlay = Overlay::None;
        }
        (KeyCode::Enter, Purpose::Filter) => {
            state.overlay = Overlay::None;
            if state.browser.selected().is_some_and(|entry| entry.source().is_none()) {
                files::enter(state);
            }
        }
        (KeyCode::Up, Purpose::Filter) => state.browser.move_to(state.browser.cursor().saturating_sub(1)),
        (KeyCode::Down, Purpose::Filter) => state.browser.move_to(state.browser.cursor() + 1),
        (KeyCode::Tab, Purpose::GoTo) => {
            state.listing_wait = Some(Default::default());
            state.ask(Effect::Start(Job::Complete { typed, base, lister: state.lister() }));
        }
        (KeyCode::Enter, Purpose::GoTo) => files::open(state, catalog::resolve(&typed, &base), None),
        (KeyCode::Enter, Purpose::MinWall { .. }) => set_min_wall(state, &typed),
        (KeyCode::Enter, Purpose::Save { as_png, overwrites }) => {
            let path = catalog::resolve(&typed, Path::new(""));
            let may_replace = overwrites.as_ref() == Some(&path);
            let size = picture_size(state, as_png);
            state.ask(Effect::SavePicture(Box::new(Picture {
                figure: figure_on_show(state),
                path,
                may_replace,
                inputs: state.viewer.stamp.paths().map(Path::to_owned).collect(),
                as_png,
                size,
            })));
        }
        _ => edit(state, [key]),
    }
}

/// The list is filtered once, however many keys there are.
fn edit(state: &mut State, keys: impl IntoIterator<Item = KeyEvent>) {
    let Overlay::Prompt(prompt) = &mut state.overlay else { return };
    let typed = prompt.input.value().to_owned();
    for key in keys {
        if let Purpose::MinWall { is_offered } = &mut prompt.purpose
            && std::mem::take(is_offered)
            && matches!(key.code, KeyCode::Char('0'..='9' | '.'))
        {
            prompt.input.reset();
        }
        prompt.input.handle_event(&Event::Key(key));
    }
    prompt.hint.clear();
    match &mut prompt.purpose {
        Purpose::Save { overwrites, .. } => *overwrites = None,
        Purpose::Filter if prompt.input.value() != typed => state.browser.set_filter(prompt.input.value()),
        Purpose::Filter | Purpose::GoTo | Purpose::MinWall { .. } => {}
    }
}

/// What the model's pane shows, with what a tool has found as its caption.
fn figure_on_show(state: &State) -> Figure {
    let viewer = &state.viewer;
    let caption = viewer.subject().map(|subject| subject.units()).and_then(|units| {
        viewer.ruler.as_ref().and_then(|ruler| ruler.result(units)).or_else(|| match viewer.inspection.as_ref()? {
            Inspection::Check(check) => Some(findings::verdict(&check.work.result()?.report)),
            Inspection::Compare(compare) => Some(difference::summary(&compare.work.result()?.comparison, units)),
            Inspection::Materials(_) => viewer.selected_material().map(|(model, row)| row.describe(model)),
            Inspection::Parts(_) => None,
        })
    });
    Figure {
        views: state.model_views().into_iter().cloned().collect(),
        titles: state.view_titles(),
        key: viewer.key().clone(),
        caption: caption.unwrap_or_default(),
        is_unfitted_sheet: false,
        free_angles: [None; 2],
    }
}

/// Of the shape of the pane and its legend.
fn picture_size(state: &State, as_png: bool) -> Size {
    let layout = Layout::of(state, state.window);
    let area = layout.panels().map_or(state.window, |panels| panels.picture.union(panels.footer.legend));
    let width = (f32::from(PNG_HEIGHT) * figure::shape(area, &state.viewer.view)).clamp(1.0, Image::MAX_SIDE as f32);
    if as_png { Size((width as u16).max(1), PNG_HEIGHT) } else { Size(area.width.max(1), area.height.max(1)) }
}
