//! Takes the answers of a terminal that was too slow for the first query, and of one that has attached to tmux since.
//!
//! crossterm drops a late fence without a word. But bytes that come and yield no event can only be
//! such an answer, and so show that the terminal can now be asked again.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event;

use super::query::{self, Outcome, Query};
use super::{TerminalProfile, port};

/// A terminal that stays silent is prompted no more often than this.
pub(super) const MOST_PROMPTS: u8 = 3;

/// How often the news from tmux is looked at.
const TMUX_CHECK: Duration = Duration::from_millis(200);
const RESIZE_CHECK: Duration = Duration::from_millis(50);
/// With its `use-dev-tty` feature, crossterm does not look at all unless it is given some time.
const GLANCE: Duration = Duration::from_millis(1);

/// Why [`TerminalProfile::poll`] returned.
///
/// ```no_run
/// # use ratatui_viewport3d::{Polled, TerminalProfile, Viewport3D};
/// # use std::time::Duration;
/// # use ratatui::crossterm::event;
/// # let (mut profile, mut view) = (TerminalProfile::detect(), Viewport3D::new());
/// match profile.poll(Duration::from_millis(30))? {
///     Polled::Event => _ = view.handle_event(&event::read()?),
///     Polled::LateAnswer | Polled::NewScreen => view.set_screen(profile.screen()),
///     _ => {}
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Polled {
    /// crossterm has an event to read.
    Event,
    /// The time is over.
    Timeout,
    /// The terminal has answered at last, or another has attached to tmux. Hand the new [`TerminalProfile::screen`] to the viewports,
    /// handle [`TerminalProfile::take_typed`], and draw the whole screen anew.
    LateAnswer,
    /// Something has changed in tmux. Hand the new [`TerminalProfile::screen`] to the viewports, and draw a frame.
    NewScreen,
}

/// How the query stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Awaiting {
    Nothing,
    /// A fence is on its way.
    Fence,
    /// None is, or it may have been dropped among keys. One is sent once the keys stop.
    Quiet,
}

impl TerminalProfile {
    /// Waits as crossterm's `event::poll` does. Call it in place of that, and a terminal that was too
    /// slow for [`Self::detect`] still gets its best picture. So does one that attaches to tmux later.
    ///
    /// # Errors
    /// As `event::poll`.
    pub fn poll(&mut self, timeout: Duration) -> io::Result<Polled> {
        if self.tmux.is_none() {
            return self.poll_input(timeout);
        }
        let start = Instant::now();
        loop {
            if let Some(change) = self.follow_tmux() {
                return Ok(change);
            }
            let left = timeout.saturating_sub(start.elapsed());
            let polled = self.poll_input(left.min(TMUX_CHECK))?;
            if polled != Polled::Timeout || left <= TMUX_CHECK {
                return Ok(polled);
            }
        }
    }

    fn follow_tmux(&mut self) -> Option<Polled> {
        let news = self.tmux.as_ref()?.news();
        let Some(before) = self.polled_news.replace(news.clone()) else { return Some(Polled::NewScreen) };
        if news.report.clients != before.report.clients && !news.report.clients.is_empty() {
            // The background and the font may differ.
            self.ask_again();
            return Some(Polled::LateAnswer);
        }
        (news != before).then_some(Polled::NewScreen)
    }

    fn ask_again(&mut self) {
        self.ask(Query { patience: query::LONG_PATIENCE, is_repeat: true, ..self.query() });
    }

    fn poll_input(&mut self, timeout: Duration) -> io::Result<Polled> {
        let polled = |has_event: bool| if has_event { Polled::Event } else { Polled::Timeout };
        if self.awaiting == Awaiting::Nothing {
            return event::poll(timeout.max(GLANCE)).map(polled);
        }
        let mut had_bytes = port::has_input(Duration::ZERO)?;
        let mut has_event = self.has_event(had_bytes)?;
        if !had_bytes && !has_event {
            if self.awaiting == Awaiting::Quiet && self.prompts_left > 0 {
                self.awaiting = Awaiting::Fence;
                self.prompts_left -= 1;
                query::send_fence()?;
            }
            // A resize is no byte, and only crossterm hears of it.
            let deadline = Instant::now() + timeout;
            loop {
                let left = deadline.saturating_duration_since(Instant::now());
                had_bytes = port::has_input(left.min(RESIZE_CHECK))?;
                has_event = self.has_event(had_bytes)?;
                if had_bytes || has_event || left <= RESIZE_CHECK {
                    break;
                }
            }
        }
        if had_bytes && !has_event {
            self.ask_again();
            return Ok(Polled::LateAnswer);
        }
        if had_bytes {
            self.awaiting = Awaiting::Quiet;
        }
        Ok(polled(has_event))
    }

    /// crossterm is given time only if it may have something, or it could drop an answer unseen.
    fn has_event(&mut self, has_bytes: bool) -> io::Result<bool> {
        let size =
            crossterm::terminal::window_size().ok().map(|size| [size.columns, size.rows, size.width, size.height]);
        let has_event =
            event::poll(if has_bytes || self.idle_at_size != Some(size) { GLANCE } else { Duration::ZERO })?;
        self.idle_at_size = (!has_event).then_some(size);
        Ok(has_event)
    }

    pub(super) fn ask(&mut self, query: Query) {
        self.awaiting = match query::ask(query) {
            Err(_) => Awaiting::Nothing,
            Ok(Outcome::Postponed) => Awaiting::Quiet,
            Ok(Outcome::Asked(replies)) => {
                // On Windows a late answer cannot be told from keys.
                let is_final = replies.fences > 0 || query.is_repeat || cfg!(windows);
                self.learn(replies);
                if is_final { Awaiting::Nothing } else { Awaiting::Fence }
            }
        };
    }
}
