//! Asks the terminal about itself, without a thread and within a deadline.
//!
//! There are two rounds, each fenced by DA1, which every terminal answers. The first asks only
//! what crossterm silently drops if the answer comes late. The second asks what would reach an
//! app as keystrokes, and so goes only to a terminal that has just answered.

use std::io;
use std::time::{Duration, Instant};

use super::port::{self, Port};
use super::replies::Replies;

const FENCE: &str = "\x1b[c";
const CELL_SIZE: &str = "\x1b[16t";
const VERSION: &str = "\x1b[>0q";
const BACKGROUND: &str = "\x1b]11;?\x1b\\";
const SIXEL_LIMITS: &str = "\x1b[?1;1;0S\x1b[?2;4;0S";
/// Prints a concealed block between two reports of the cursor, and takes it away again.
const BLOCK_WIDTH: &str = "\x1b7\x1b[6n\x1b[8m▀\x1b[6n\x1b8\x1b[2X";

/// A terminal that has shown that it answers is waited for this long, since a late reply would leak.
const SECOND_PATIENCE: Duration = Duration::from_secs(1);
/// What a silent terminal costs.
pub(super) const PATIENCE: Duration = Duration::from_millis(250);
/// A real terminal that has not answered has not shown anything yet either, so waiting for it costs nothing.
pub(super) const LONG_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy)]
pub(super) struct Query {
    /// For the first round.
    pub patience: Duration,
    pub asks_background: bool,
    /// Whether to ask if it reads images from files.
    #[cfg(feature = "pixels")]
    pub asks_files: bool,
    /// Fences of an earlier query may still be on their way, so their count proves nothing.
    pub is_repeat: bool,
}

#[derive(Debug)]
pub(super) enum Outcome {
    /// Keys were waiting, so nothing was asked.
    Postponed,
    Asked(Replies),
}

/// Asks for a sign of life, without waiting for it.
pub(super) fn send_fence() -> io::Result<()> {
    port::send(FENCE)
}

/// Fails if there is no terminal to ask.
pub(super) fn ask(query: Query) -> io::Result<Outcome> {
    let port = &mut Port::open()?;
    // Input cannot be put back once read. Type-ahead is worth more than the answers, which
    // the window size and the environment mostly give as well.
    if port.has_type_ahead()? {
        return Ok(Outcome::Postponed);
    }
    let start = Instant::now();
    let mut received = Vec::new();
    port.write(&[CELL_SIZE, FENCE].concat())?;
    let first = listen(port, &mut received, &|replies| replies.fences > 0, start + query.patience)?;
    if first.fences == 0 {
        return Ok(Outcome::Asked(first));
    }

    let mut questions = String::from(VERSION);
    questions.extend(query.asks_background.then_some(BACKGROUND));
    questions.extend(first.has_sixel.then_some(SIXEL_LIMITS));
    #[cfg(feature = "pixels")]
    let probe = query.asks_files.then(crate::pixels::kitty::files::Probe::new).and_then(Result::ok);
    #[cfg(feature = "pixels")]
    questions.extend(probe.as_ref().map(|probe| probe.question.as_str()));
    questions.extend([BLOCK_WIDTH, FENCE]);
    port.write(&questions)?;
    let is_done = |replies: &Replies| {
        replies.fences >= 2 && replies.is_fenced && (!query.is_repeat || replies.columns.len() >= 2)
    };
    listen(port, &mut received, &is_done, Instant::now() + SECOND_PATIENCE + start.elapsed()).map(Outcome::Asked)
}

fn listen(
    port: &mut Port,
    received: &mut Vec<u8>,
    is_done: &dyn Fn(&Replies) -> bool,
    deadline: Instant,
) -> io::Result<Replies> {
    const MOST_BYTES: usize = 2048;
    loop {
        let replies = Replies::parse(received);
        let deadline = if replies.unfinished { deadline + Duration::from_millis(30) } else { deadline };
        let wait = deadline.saturating_duration_since(Instant::now());
        if is_done(&replies) || received.len() >= MOST_BYTES || !port.read(wait, received)? {
            return Ok(replies);
        }
    }
}
