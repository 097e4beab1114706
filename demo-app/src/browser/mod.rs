//! Starts the browser, for each of the commands that open it.

// Each module imports only from those in the groups above it.
pub(crate) mod action;
pub(crate) mod worker;

pub(crate) mod effect;
pub(crate) mod event;
pub(crate) mod keymap;

pub(crate) mod state;

pub(crate) mod layout;

pub(crate) mod ui;
pub(crate) mod update;

mod runtime;

mod event_loop;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use clap::CommandFactory;
use ratatui_viewport3d::TerminalProfile;

use self::action::Action;
use self::effect::Effect;
use self::runtime::Runtime;
use self::state::State;
use self::state::browser::{Browser, Place};
use self::state::inspection::{Baseline, Inspection};
use self::state::page::{Notice, Tone};
use crate::cli::{Cli, UsageError, ViewOptions};
use crate::commands::diff::Pair;
use crate::commands::input;
use crate::files::catalog::{self, Lister, Sort};
use crate::files::config;
use crate::files::config::Settings;
use crate::files::reader::Reader;
use crate::terminal::signals::Signals;
use crate::terminal::tty::{self, RawMode};

pub fn browse(paths: &[PathBuf], no_spin: bool, mut options: ViewOptions) -> Result<()> {
    let is_command = |path: &&PathBuf| !path.exists() && Cli::command().find_subcommand(path).is_some();
    if let Some(command) = paths.first().filter(is_command) {
        bail!(UsageError(format!("options go after `{}`", command.display())));
    }
    options.suit_one_model()?;
    let advice = "browsing needs a terminal; use `viewport3d render FILE` to print a picture";
    ensure!(io::stdout().is_terminal(), UsageError(advice.into()));
    options.read.allowed_folders.extend(paths.iter().filter(|path| path.is_dir()).cloned());
    let prepare = |state: &mut State| {
        if no_spin || !state.settings.spin {
            state.viewer.come_to_rest();
        }
        suggest_calibration(state);
        if paths.is_empty() && state.browser.place != Place::Samples && state.notice.is_none() {
            state.tell(Tone::Quiet, format_args!("{} shows the samples", keymap::key_name(Action::Samples)));
        }
    };
    run(options, |sort, lister| first_list(paths, sort, lister), prepare).map(drop)
}

/// Returns what to print.
pub fn calibrate(options: ViewOptions) -> Result<String> {
    ensure!(io::stdout().is_terminal(), UsageError("calibrating needs a terminal".into()));
    let prepare = |state: &mut State| {
        state.only_calibrates = true;
        state.notice = None;
        update::perform(state, Action::Calibrate);
    };
    match run(options, |_, _| Ok(Browser::of_samples()), prepare)? {
        Some(Notice { tone: Tone::Problem, text }) => bail!(text),
        Some(Notice { tone: Tone::Plain, text }) => Ok(text + "\n"),
        _ => Ok(String::new()),
    }
}

pub fn compare(Pair { entries, before, remarks, .. }: Pair, is_side_by_side: bool, options: ViewOptions) -> Result<()> {
    let model = options.shown(&before.model);
    let name = entries[0].name.clone();
    let baseline = Baseline { model, name, source: entries[0].source().cloned(), remarks };
    let distance_map = options.color_map;
    let prepare = |state: &mut State| {
        state.viewer.inspection = Some(Inspection::compare(baseline.clone(), is_side_by_side));
        state.given_baseline = Some(baseline);
        state.distance_map = distance_map;
        state.settings.list = false;
        state.viewer.come_to_rest();
        state.browser.move_to(1);
    };
    run(options.without_lone_color_map(), |_, _| Ok(Browser::new(Place::Given, entries.into(), Sort::Name)), prepare)
        .map(drop)
}

/// Returns the last notice.
fn run(
    options: ViewOptions,
    list: impl FnOnce(Sort, &Lister) -> Result<Browser>,
    prepare: impl FnOnce(&mut State),
) -> Result<Option<Notice>> {
    let path = config::default_path();
    let ((stored, converters), fault) = match path.as_deref().map(config::load).transpose() {
        Ok(loaded) => (loaded.unwrap_or_default(), None),
        Err(error) => (Default::default(), Some(error)),
    };
    let settings = stored.overridden(&options);
    let reader = Arc::new(Reader { converters, allowed_folders: options.read.allowed_folders.clone() });
    let browser = list(settings.sort, &Lister { reader: Arc::clone(&reader), shows_all: settings.all_files })?;
    // The theme and the widget leave colours out themselves. crossterm would spoil the picture.
    crossterm::style::force_color_output(true);
    tty::restore_on_panic();
    tty::restore_on_abort()?;
    let signals = Signals::listen()?;
    // Raw from here on, so that a late answer to the query is not echoed.
    let raw_mode = RawMode::enter().context("there is no terminal to read keys from")?;
    let mut profile = TerminalProfile::detect().preferring_pixels();
    // In tmux, pixels are chosen from the first poll on. It takes no event.
    profile.poll(std::time::Duration::ZERO)?;
    let mut state = State::new(profile.clone(), options, settings, reader, browser);
    profile.calibration_error().inspect(|error| state.tell(Tone::Problem, error));
    fault.as_ref().inspect(|error| state.tell(Tone::Problem, error));
    prepare(&mut state);
    let mut runtime = Runtime::new(state, profile, path.filter(|_| fault.is_none()));
    event_loop::run(&mut runtime, raw_mode, &signals)?;
    Ok(runtime.state.notice)
}

fn first_list(paths: &[PathBuf], sort: Sort, lister: &Lister) -> Result<Browser> {
    Ok(match paths {
        [] => {
            let here = catalog::open(Path::new("."), sort, lister).map(Browser::of);
            here.ok().filter(Browser::has_models).unwrap_or_else(Browser::of_samples)
        }
        [path] if path != Path::new("-") => Browser::of(
            catalog::open(path, sort, lister).with_context(|| format!("{} cannot be listed", path.display()))?,
        ),
        _ => {
            Browser::new(Place::Given, paths.iter().map(|path| input::entry(path)).collect::<Result<_>>()?, Sort::Name)
        }
    })
}

/// Once, and only where the shape of a cell is a guess.
fn suggest_calibration(state: &mut State) {
    let before = state.settings;
    let is_known = state.profile.is_cell_aspect_confirmed() || state.options.cell_aspect.is_some();
    if !is_known && !before.calibration_suggested && state.notice.is_none() {
        state.settings = Settings { calibration_suggested: true, ..before };
        state.ask(Effect::SaveSettings { before, after: state.settings });
        state.tell(
            Tone::Quiet,
            format_args!("Cell shape is a guess: {} calibrates", keymap::key_name(Action::Calibrate)),
        );
    }
}
