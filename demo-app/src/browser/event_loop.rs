//! The loop: take all input, let time pass, hear from the workers, and draw if needed.

use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event;
use ratatui_viewport3d::Polled;

use super::event::Event;
use super::layout::Layout;
use super::runtime::{Exit, Runtime};
use super::ui;
use crate::files::converters;
use crate::files::stamp::Watcher;
use crate::terminal::pacer::{FRAME, Pacer, Reason, SentFrame};
use crate::terminal::signals::{Signal, Signals};
use crate::terminal::tty::{self, RawMode, Tty};

/// How often workers are heard from while one is busy.
const WORKER_CHECK: Duration = Duration::from_millis(15);
/// How often files, signals and the terminal itself are looked at.
const FILE_CHECK: Duration = Duration::from_millis(200);
/// crossterm's `use-dev-tty` reader does not look for input at all unless it is given some time.
const GLANCE: Duration = Duration::from_micros(100);

/// Runs until the user quits or the terminal goes, and through any stop in between.
pub fn run(runtime: &mut Runtime, mut raw_mode: RawMode, signals: &Signals) -> Result<()> {
    loop {
        let mut tty = Tty::take(raw_mode)?;
        let exit = interact(runtime, &mut tty, signals);
        if !matches!(exit, Ok(Exit::Signal(Signal::Stop | Signal::StopJob))) {
            converters::stop_all();
        }
        if tty::has_hung_up() {
            return Ok(());
        }
        drop(tty);
        match exit? {
            Exit::Signal(signal) => signals.obey(signal)?,
            Exit::Quit => return Ok(()),
        }
        raw_mode = RawMode::enter()?;
        runtime.profile.refresh();
    }
}

fn interact(runtime: &mut Runtime, tty: &mut Tty, signals: &Signals) -> Result<Exit> {
    let mut pacer = Pacer::new(&runtime.profile);
    let mut watcher = Watcher::new();
    let mut clock = Instant::now();
    let mut files_checked = Instant::now();
    let mut showed_motion = false;
    runtime.dispatch(Event::Resized(tty.size()?));
    runtime.share_profile(false);
    while !tty::has_hung_up() {
        share_allowance(runtime, &pacer);
        let check = if runtime.workers.is_busy() { WORKER_CHECK } else { FILE_CHECK };
        let wait =
            reason_to_draw(runtime, runtime.state.is_moving()).map_or(check, |reason| pacer.wait(reason).min(check));
        let polled = if runtime.exit.is_none() { runtime.profile.poll(wait)? } else { Polled::Timeout };
        if matches!(polled, Polled::LateAnswer | Polled::NewScreen) {
            pacer.follow(&runtime.profile);
            runtime.share_profile(polled == Polled::LateAnswer);
            share_allowance(runtime, &pacer);
        }
        // Time passes before the input is handled, so that a pause does not count as spinning.
        runtime.dispatch(Event::Elapsed(std::mem::replace(&mut clock, Instant::now()).elapsed()));
        let was_moving = runtime.state.is_moving();
        while polled == Polled::Event && runtime.exit.is_none() && clock.elapsed() < FRAME && event::poll(GLANCE)? {
            runtime.dispatch(Event::Input(event::read()?));
        }
        if let Some(exit) = runtime.exit.take().or_else(|| signals.take().map(Exit::Signal)) {
            return Ok(exit);
        }
        while let Some(message) = runtime.workers.receive() {
            runtime.dispatch(Event::Worker(message));
        }
        if files_checked.elapsed() >= FILE_CHECK {
            let changes = watcher.changes(runtime.state.watched());
            changes.into_iter().for_each(|(watched, stamp)| runtime.dispatch(Event::Changed(watched, stamp)));
            files_checked = Instant::now();
        }

        // The frame after a glide's last step must still be drawn.
        runtime.is_stale |= showed_motion && !was_moving;
        if reason_to_draw(runtime, was_moving).is_some_and(|reason| pacer.wait(reason).is_zero()) {
            draw(runtime, tty, &mut pacer)?;
            showed_motion = runtime.state.is_moving();
        }
    }
    Ok(Exit::Quit)
}

fn reason_to_draw(Runtime { is_stale, state, .. }: &Runtime, is_moving: bool) -> Option<Reason> {
    let reasons =
        [(*is_stale, Reason::Change), (is_moving, Reason::Motion), (state.frames.is_refining, Reason::Refinement)];
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}

fn draw(runtime: &mut Runtime, tty: &mut Tty, pacer: &mut Pacer) -> Result<()> {
    let size = tty.size()?;
    if size != runtime.state.window.as_size() {
        runtime.dispatch(Event::Resized(size));
    }
    let start = Instant::now();
    let state = &runtime.state;
    let mut drawn = start;
    let bytes = tty.draw(std::mem::take(&mut runtime.must_clear), |frame| {
        ui::draw(frame, state, &Layout::of(state, frame.area()));
        drawn = Instant::now();
    })?;
    let is_in_pixels = state.drawn_views().iter().any(|view| view.is_in_pixels());
    pacer.await_receipt(&SentFrame {
        start,
        drawn,
        bytes,
        window_cells: size.area() as usize,
        is_in_pixels,
        insists_on_pixels: state.insists_on_pixels(),
        saves_bytes: state.saves_bytes(),
    });
    runtime.is_stale = false;
    runtime.dispatch(Event::Drawn(drawn - start));
    Ok(())
}

/// Only a new one, since each event lays the screen out again.
fn share_allowance(runtime: &mut Runtime, pacer: &Pacer) {
    let allowance = pacer.allowance();
    if allowance != runtime.state.allowance {
        runtime.dispatch(Event::Allowed(allowance));
    }
}
