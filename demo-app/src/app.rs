//! Starts the browser, and runs its loop: take all input, let time pass, draw if needed.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::CommandFactory;
use crossterm::event;
use ratatui_viewport3d::{Polled, TerminalProfile};

use crate::action::Action;
use crate::catalog::{self, Entry, Lister, Sort, Source};
use crate::cli::{Cli, ViewOptions};
use crate::commands::{UsageError, read_standard_input};
use crate::pacer::{FRAME, Pacer, Reason, SentFrame};
use crate::state::browser::{Browser, Place};
use crate::state::{Notice, Request, State};
use crate::tty::{self, Signal, Signals, Tty};
use crate::{config, converters, keymap, ui, update};

/// How often workers are heard from while one is busy.
const WORKER_CHECK: Duration = Duration::from_millis(15);
/// How often files and signals are looked at.
const FILE_CHECK: Duration = Duration::from_millis(200);

pub fn browse(paths: &[PathBuf], options: ViewOptions) -> Result<String> {
    let is_command = |path: &&PathBuf| !path.exists() && Cli::command().find_subcommand(path).is_some();
    if let Some(command) = paths.first().filter(is_command) {
        bail!(UsageError(format!("options go after `{}`", command.display())));
    }
    let advice = "browsing needs a terminal; use `viewport3d render FILE` to print a picture";
    ensure!(io::stdout().is_terminal(), UsageError(advice.into()));
    let mut state = start(paths, options)?;
    update::files::load_selection(&mut state);
    if !state.profile.is_cell_aspect_confirmed()
        && state.options.cell_aspect.is_none()
        && !state.settings.calibration_suggested
        && state.notice.is_none()
    {
        let before = state.settings;
        state.settings.calibration_suggested = true;
        // If this cannot be stored, the hint comes again, which does no harm.
        let _ = state.settings_path.as_ref().map(|path| state.settings.save_changes(&before, path));
        state.notice =
            Some(Notice::Quiet(format!("Cell shape is a guess: {} calibrates", keymap::key_name(Action::Calibrate))));
    }
    run(&mut state).map(|()| String::new())
}

pub fn calibrate(options: ViewOptions) -> Result<String> {
    ensure!(io::stdout().is_terminal(), UsageError("calibrating needs a terminal".into()));
    let mut state = start(&[], options)?;
    (state.only_calibrates, state.notice) = (true, None);
    update::perform(&mut state, Action::Calibrate);
    run(&mut state)?;
    match state.notice {
        Some(Notice::Problem(problem)) => bail!(problem),
        Some(Notice::Plain(outcome)) => Ok(outcome + "\n"),
        _ => Ok(String::new()),
    }
}

fn start(paths: &[PathBuf], options: ViewOptions) -> Result<State> {
    let path = config::default_path();
    let ((stored, converters), fault) = match path.as_deref().map(config::load).transpose() {
        Ok(loaded) => (loaded.unwrap_or_default(), None),
        Err(error) => (Default::default(), Some(error)),
    };
    let settings = stored.overridden(&options);
    let lister = Lister { converters: converters.into(), shows_all: settings.all_files };
    let browser = first_list(paths, settings.sort, &lister)?;
    // The theme and the widget leave colours out themselves. crossterm would spoil the picture.
    crossterm::style::force_color_output(true);
    // Raw from here on, so that a late answer to the query is not echoed.
    crossterm::terminal::enable_raw_mode().context("there is no terminal to read keys from")?;
    let mut state = State::new(TerminalProfile::detect().preferring_pixels(), options, settings, lister, browser);
    state.notice = state.profile.calibration_error().and_then(Notice::problem);
    match fault {
        None => state.settings_path = path,
        Some(error) => state.notice = Notice::problem(error),
    }
    Ok(state)
}

fn first_list(paths: &[PathBuf], sort: Sort, lister: &Lister) -> Result<Browser> {
    let entry = |path: &PathBuf| match path == Path::new("-") {
        true => Ok(Entry::unfiled("standard input", Source::Piped(read_standard_input()?.into()))),
        false => Ok(Entry::at(path.clone(), path.file_name().map_or(path, Path::new))),
    };
    match paths {
        [] => Ok(Browser::new(Place::Samples, catalog::samples(), Sort::Name)),
        [path] if path != Path::new("-") => {
            Browser::open(path, sort, lister).with_context(|| format!("{} cannot be listed", path.display()))
        }
        _ => Ok(Browser::new(Place::Given, paths.iter().map(entry).collect::<Result<_>>()?, Sort::Name)),
    }
}

fn run(state: &mut State) -> Result<()> {
    tty::restore_on_panic();
    let signals = Signals::listen()?;
    handle_typed(state);
    loop {
        let mut tty = Tty::take()?;
        let signal = interact(state, &mut tty, &signals);
        if !matches!(signal, Ok(Some(Signal::Stop))) {
            converters::stop_all();
        }
        let signal = signal?;
        state.release_page_pixels();
        io::stdout().write_all(std::mem::take(&mut state.pending_output).as_bytes())?;
        drop(tty);
        match signal {
            Some(signal) => tty::obey(&signal)?,
            None => return Ok(()),
        }
        state.profile.refresh();
    }
}

/// The keys that were typed while the terminal was asked.
fn handle_typed(state: &mut State) {
    for event in state.profile.take_typed() {
        update::handle_event(state, &event);
    }
}

/// Runs until the user quits, or until there is a signal to obey.
fn interact(state: &mut State, tty: &mut Tty, signals: &Signals) -> Result<Option<Signal>> {
    let mut pacer = Pacer::new();
    let (mut clock, mut files_checked, mut is_stale) = (Instant::now(), Instant::now(), true);
    let mut showed_motion = false;
    loop {
        let check = if state.is_waiting() { WORKER_CHECK } else { FILE_CHECK };
        let wait =
            reason_to_draw(state, is_stale, state.is_moving()).map_or(check, |reason| pacer.wait(reason).min(check));
        let polled = if state.request.is_none() { state.profile.poll(wait)? } else { Polled::Timeout };
        if polled == Polled::LateAnswer {
            // What was said of the terminal may no longer hold.
            (state.notice, state.viewports, is_stale) = (None, Default::default(), true);
            state.release_page_pixels();
            handle_typed(state);
            tty.clear()?;
        }
        // Time passes before the input is handled, so that a pause does not count as spinning.
        update::advance(state, std::mem::replace(&mut clock, Instant::now()).elapsed());
        let was_moving = state.is_moving();
        while polled == Polled::Event
            && state.request.is_none()
            && clock.elapsed() < FRAME
            && event::poll(Duration::ZERO)?
        {
            is_stale |= update::handle_event(state, &event::read()?);
        }
        match (state.request.take(), signals.take()) {
            (Some(Request::Quit), _) => return Ok(None),
            (Some(Request::Suspend), _) => return Ok(Some(Signal::Stop)),
            (None, Some(signal)) => return Ok(Some(signal)),
            (None, None) => {}
        }
        while let Some(message) = state.workers.receive() {
            is_stale |= !matches!(message, crate::worker::Message::Progress(_));
            update::files::receive(state, message);
        }
        if files_checked.elapsed() >= FILE_CHECK {
            is_stale |= update::files::follow_changes(state);
            files_checked = Instant::now();
        }

        // The frame after a glide's last step must still be drawn.
        is_stale |= showed_motion && !was_moving;
        if let Some(reason) = reason_to_draw(state, is_stale, was_moving).filter(|&reason| pacer.wait(reason).is_zero())
        {
            is_stale = draw(state, tty, &mut pacer, reason)?;
            showed_motion = state.is_moving();
        }
    }
}

fn reason_to_draw(state: &State, is_stale: bool, is_moving: bool) -> Option<Reason> {
    let reasons =
        [(is_stale, Reason::Answer), (is_moving, Reason::Motion), (state.viewports.needs_redraw, Reason::Refinement)];
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}

/// Returns whether the frame brought up a notice, which the next must show.
fn draw(state: &mut State, tty: &mut Tty, pacer: &mut Pacer, reason: Reason) -> Result<bool> {
    let (start, prefix) = (Instant::now(), std::mem::take(&mut state.pending_output));
    let (before, mut drawn) = (std::mem::take(&mut state.viewports), start);
    state.is_link_slow = pacer.is_link_slow();
    tty.draw(&prefix, |frame| {
        ui::draw(frame, state);
        drawn = Instant::now();
    })?;
    let (is_in_pixels, saves_bytes) = (state.viewports.is_in_pixels, state.saves_bytes());
    pacer.frame_sent(&SentFrame { reason, start, drawn, is_in_pixels, saves_bytes });
    let problem = state.viewports.problem.as_ref().filter(|_| before.problem.is_none());
    state.notice = problem.and_then(Notice::problem).or(state.notice.take());
    Ok(problem.is_some())
}
