//! The line at the bottom in which a filter or a path is typed.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui_viewport3d::Archive;
use tui_input::backend::crossterm::EventHandler;

use super::files;
use crate::action::Action;
use crate::state::browser::Browser;
use crate::state::{Notice, Overlay, Page, Prompt, Purpose, State};
use crate::{catalog, export, text};

/// The height of a saved PNG. Its width follows the pane.
const PNG_HEIGHT: f32 = 1080.0;

pub(super) fn open(state: &mut State, action: Action) {
    let (purpose, text) = match action {
        Action::Filter => (Purpose::Filter, state.browser.filter().to_owned()),
        Action::GoTo => (Purpose::GoTo, String::new()),
        _ if state.viewer.current().is_none() => return state.notice = Notice::problem("There is no model to save"),
        _ => {
            // Only the model's own view is saved, so that is what the user should see.
            state.turn_to(Page::Model);
            let as_png = action == Action::SavePng;
            (
                Purpose::Save { as_png, overwrites: None },
                free_name(&state.viewer.name, if as_png { "png" } else { "ans" }),
            )
        }
    };
    state.overlay = Overlay::Prompt(Prompt { purpose, input: text.into(), hint: String::new() });
}

/// A name in the working folder that no file has yet.
fn free_name(model: &str, extension: &str) -> String {
    let stem = Path::new(model).file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (1..)
        .map(|number| if number == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{number}.{extension}") });
    names.find(|name| !Path::new(name).exists()).unwrap_or_default()
}

pub(super) fn press(state: &mut State, key: KeyEvent) {
    let Overlay::Prompt(mut prompt) = std::mem::replace(&mut state.overlay, Overlay::None) else { return };
    let typed = prompt.input.value().to_owned();
    prompt.hint.clear();
    match (key.code, &mut prompt.purpose) {
        (KeyCode::Esc, Purpose::Filter) => return state.browser.set_filter(""),
        (KeyCode::Enter, Purpose::Filter) if state.browser.selected().is_some_and(|entry| entry.source().is_none()) => {
            return files::enter(state);
        }
        (KeyCode::Esc, _) | (KeyCode::Enter, Purpose::Filter) => return,
        (KeyCode::Up, Purpose::Filter) => state.browser.move_to(state.browser.cursor().saturating_sub(1)),
        (KeyCode::Down, Purpose::Filter) => state.browser.move_to(state.browser.cursor() + 1),
        (KeyCode::Tab, Purpose::GoTo) => {
            let (completed, names) = catalog::complete(&typed, &state.browser.folder(), &state.lister);
            prompt.input = completed.into();
            prompt.hint = match names.len() {
                0 => "nothing starts so".into(),
                1 => String::new(),
                _ => names[..names.len().min(40)].join("  "),
            };
        }
        (KeyCode::Enter, Purpose::GoTo) => match catalog::resolve(&typed, &state.browser.folder()) {
            path if path.exists() || Archive::root_of(&path).is_some() => {
                files::open(state, &path);
                return;
            }
            _ => prompt.hint = "there is no such file or folder".into(),
        },
        (KeyCode::Enter, Purpose::Save { as_png, overwrites }) => {
            let path: PathBuf = catalog::resolve(&typed, Path::new(""));
            let may_replace = overwrites.as_ref() == Some(&path);
            if may_replace || !path.exists() {
                return state.notice = match save(state, &path, *as_png, may_replace) {
                    Ok(()) => Some(Notice::Plain(format!(
                        "Saved {}",
                        text::path(&std::path::absolute(&path).unwrap_or(path))
                    ))),
                    Err(cause) => Notice::problem(format_args!("{typed} cannot be saved: {cause}")),
                };
            }
            (*overwrites, prompt.hint) = (Some(path), "it exists: Enter again replaces it".into());
        }
        _ => edit(&mut prompt, &mut state.browser, [key]),
    }
    state.overlay = Overlay::Prompt(prompt);
}

/// The list is filtered once, however many keys there are.
pub(super) fn edit(prompt: &mut Prompt, browser: &mut Browser, keys: impl IntoIterator<Item = KeyEvent>) {
    let typed = prompt.input.value().to_owned();
    for key in keys {
        prompt.input.handle_event(&Event::Key(key));
        prompt.hint.clear();
        if let Purpose::Save { overwrites, .. } = &mut prompt.purpose {
            *overwrites = None;
        }
    }
    if matches!(prompt.purpose, Purpose::Filter) && prompt.input.value() != typed {
        browser.set_filter(prompt.input.value());
    }
}

fn save(state: &mut State, path: &Path, as_png: bool, may_replace: bool) -> Result<()> {
    state.release_page_pixels();
    let view = &mut state.viewer.view;
    let (width, height) = (view.area().width.max(1), view.area().height.max(1));
    let shape = f32::from(width) / (f32::from(height) * view.screen().cell_aspect().height_over_width());
    let bytes = if as_png {
        export::png(view, (PNG_HEIGHT * shape) as u32, PNG_HEIGHT as u32)?
    } else {
        export::ansi(view, width, height).into_bytes()
    };
    Ok(if may_replace { File::create(path) } else { File::create_new(path) }?.write_all(&bytes)?)
}
