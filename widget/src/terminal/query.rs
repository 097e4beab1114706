//! Asks the terminal about itself, without a thread and within a deadline.
//!
//! There are two rounds, each fenced by DA1, which every terminal answers. The first asks only
//! what crossterm silently drops if the answer comes late. The second asks what would reach an
//! app as keystrokes, and so goes only to a terminal that has just answered.

// Only Unix sends a query.
#![cfg_attr(not(unix), allow(dead_code))]

use std::time::Duration;

use super::replies::Replies;

/// What a silent terminal costs.
pub(super) const PATIENCE: Duration = Duration::from_millis(250);
/// A real terminal that has not answered has not shown anything yet either, so waiting for it costs nothing.
pub(super) const LONG_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy)]
pub(super) struct Query {
    /// For the first round.
    pub patience: Duration,
    pub asks_background: bool,
    /// Fences of an earlier query may still be on their way, so their count proves nothing.
    pub is_repeat: bool,
}

#[derive(Debug)]
pub(super) enum Outcome {
    /// There is no terminal to ask.
    Impossible,
    /// Keys were waiting, so nothing was asked.
    Postponed,
    Asked(Replies),
}

#[cfg(not(unix))]
mod system {
    use super::{Duration, Outcome, Query};

    pub fn ask(_: Query) -> std::io::Result<Outcome> {
        Ok(Outcome::Impossible)
    }

    pub fn send_fence() -> std::io::Result<()> {
        Ok(())
    }

    pub fn has_input(_: Duration) -> std::io::Result<bool> {
        Ok(false)
    }
}

pub(super) use self::system::{ask, has_input, send_fence};

#[cfg(unix)]
mod system {
    use std::fs::File;
    use std::io::{self, Read, Write};
    use std::time::{Duration, Instant};

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::termios::{self, OptionalActions};

    use super::{Outcome, Query, Replies};

    const FENCE: &str = "\x1b[c";
    const CELL_SIZE: &str = "\x1b[16t";
    const VERSION: &str = "\x1b[>0q";
    const BACKGROUND: &str = "\x1b]11;?\x1b\\";
    const SIXEL_LIMITS: &str = "\x1b[?1;1;0S\x1b[?2;4;0S";
    /// Prints a concealed block between two reports of the cursor, and takes it away again.
    const BLOCK_WIDTH: &str = "\x1b7\x1b[6n\x1b[8m▀\x1b[6n\x1b8\x1b[2X";
    /// A terminal that has shown that it answers is waited for this long, since a late reply would leak.
    const SECOND_PATIENCE: Duration = Duration::from_secs(1);

    fn open() -> io::Result<File> {
        // By its own name if possible, because macOS cannot poll /dev/tty.
        let name = termios::ttyname(io::stdin(), Vec::new()).ok().and_then(|name| name.into_string().ok());
        let open = |path: &str| File::options().read(true).write(true).open(path);
        name.and_then(|name| open(&name).ok()).map_or_else(|| open("/dev/tty"), Ok)
    }

    pub fn ask(query: Query) -> io::Result<Outcome> {
        let terminal = open()?;
        // A background job would be stopped for touching the terminal.
        if termios::tcgetpgrp(&terminal)? != rustix::process::getpgrp() {
            return Ok(Outcome::Impossible);
        }
        let before = termios::tcgetattr(&terminal)?;
        let mut raw = before.clone();
        raw.make_raw();
        termios::tcsetattr(&terminal, OptionalActions::Now, &raw)?;
        let outcome = converse(&terminal, query);
        termios::tcsetattr(&terminal, OptionalActions::Now, &before)?;
        outcome
    }

    /// Asks for a sign of life, without waiting for it.
    pub fn send_fence() -> io::Result<()> {
        open()?.write_all(FENCE.as_bytes())
    }

    /// Whether there are bytes to read, or some come within `wait`. It takes none.
    pub fn has_input(wait: Duration) -> io::Result<bool> {
        is_readable(&open()?, wait)
    }

    fn converse(mut terminal: &File, query: Query) -> io::Result<Outcome> {
        // Input cannot be put back once read. Type-ahead is worth more than the answers, which
        // the window size and the environment mostly give as well.
        if is_readable(terminal, Duration::ZERO)? {
            return Ok(Outcome::Postponed);
        }
        let start = Instant::now();
        let mut received = Vec::new();
        terminal.write_all([CELL_SIZE, FENCE].concat().as_bytes())?;
        let first = listen(terminal, &mut received, |replies| replies.fences > 0, start + query.patience)?;
        if first.fences == 0 {
            return Ok(Outcome::Asked(first));
        }
        let only_if = |is_asked: bool, question: &'static str| if is_asked { question } else { "" };
        let optional = [only_if(query.asks_background, BACKGROUND), only_if(first.has_sixel, SIXEL_LIMITS)];
        terminal.write_all([VERSION, optional[0], optional[1], BLOCK_WIDTH, FENCE].concat().as_bytes())?;
        let is_done = |replies: &Replies| {
            replies.fences >= 2 && replies.is_fenced && (!query.is_repeat || replies.columns.len() >= 2)
        };
        listen(terminal, &mut received, is_done, Instant::now() + SECOND_PATIENCE + start.elapsed()).map(Outcome::Asked)
    }

    /// One byte at a time, so that nothing after the fence is taken from the app.
    fn listen(
        mut terminal: &File,
        received: &mut Vec<u8>,
        is_done: impl Fn(&Replies) -> bool,
        deadline: Instant,
    ) -> io::Result<Replies> {
        const MOST_BYTES: usize = 2048;
        loop {
            let replies = Replies::parse(received);
            let deadline = if replies.unfinished { deadline + Duration::from_millis(30) } else { deadline };
            let mut byte = [0];
            if is_done(&replies)
                || received.len() >= MOST_BYTES
                || !is_readable(terminal, deadline.saturating_duration_since(Instant::now()))?
                || terminal.read(&mut byte)? == 0
            {
                return Ok(replies);
            }
            received.extend(byte);
        }
    }

    fn is_readable(terminal: &File, wait: Duration) -> io::Result<bool> {
        let deadline = Instant::now() + wait;
        loop {
            let wait =
                Timespec::try_from(deadline.saturating_duration_since(Instant::now())).map_err(io::Error::other)?;
            let mut watched = [PollFd::new(terminal, PollFlags::IN)];
            match poll(&mut watched, Some(&wait)) {
                Err(rustix::io::Errno::INTR) => {}
                Ok(_) if watched[0].revents().contains(PollFlags::NVAL) => {
                    return Err(io::ErrorKind::Unsupported.into());
                }
                ready => return Ok(ready? > 0),
            }
        }
    }
}
