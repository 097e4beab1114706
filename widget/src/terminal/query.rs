//! Asks the terminal about itself, without a thread and within a deadline.
//!
//! There are two rounds, each fenced by DA1, which every terminal answers. The first asks only
//! what crossterm silently drops if the answer comes late. The second asks what would reach an
//! app as keystrokes, and so goes only to a terminal that has just answered promptly.

use super::replies::Replies;

#[cfg(not(unix))]
pub(super) fn ask(_asks_background: bool) -> Replies {
    Replies::default()
}

#[cfg(unix)]
pub(super) fn ask(asks_background: bool) -> Replies {
    unix::ask(asks_background).unwrap_or_default()
}

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io::{self, Read, Write};
    use std::time::{Duration, Instant};

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::termios::{self, OptionalActions};

    use super::Replies;

    const PATIENCE: Duration = Duration::from_millis(250);
    /// The second round takes as long as the first, and must end within `PATIENCE` too.
    const PROMPT: Duration = Duration::from_millis(110);

    pub fn ask(asks_background: bool) -> io::Result<Replies> {
        // By its own name if possible, because macOS cannot poll /dev/tty.
        let name = termios::ttyname(io::stdin(), Vec::new()).ok().and_then(|name| name.into_string().ok());
        let open = |path: &str| File::options().read(true).write(true).open(path);
        let terminal = name.and_then(|name| open(&name).ok()).map_or_else(|| open("/dev/tty"), Ok)?;
        // A background job would be stopped for touching the terminal.
        if termios::tcgetpgrp(&terminal)? != rustix::process::getpgrp() {
            return Ok(Replies::default());
        }
        let before = termios::tcgetattr(&terminal)?;
        let mut raw = before.clone();
        raw.make_raw();
        termios::tcsetattr(&terminal, OptionalActions::Now, &raw)?;
        let replies = converse(&terminal, asks_background);
        termios::tcsetattr(&terminal, OptionalActions::Now, &before)?;
        replies
    }

    fn converse(mut terminal: &File, asks_background: bool) -> io::Result<Replies> {
        // Input cannot be put back once read. Type-ahead is worth more than the answers, which
        // the window size and the environment mostly give as well.
        if is_readable(terminal, Duration::ZERO)? {
            return Ok(Replies::default());
        }
        let (start, mut received) = (Instant::now(), Vec::new());
        terminal.write_all(b"\x1b[16t\x1b[c")?;
        let mut replies = listen(terminal, &mut received, 1, start + PATIENCE)?;
        if replies.fences == 1 && start.elapsed() < PROMPT {
            terminal.write_all(if asks_background { b"\x1b[>0q\x1b]11;?\x1b\\\x1b[c" } else { b"\x1b[>0q\x1b[c" })?;
            // It has shown that it answers, so waiting is better than leaking a late reply.
            replies = listen(terminal, &mut received, 2, start + 4 * PATIENCE)?;
        }
        Ok(replies)
    }

    /// One byte at a time, so that nothing after the fence is taken from the app.
    fn listen(mut terminal: &File, received: &mut Vec<u8>, fences: usize, deadline: Instant) -> io::Result<Replies> {
        const MOST_BYTES: usize = 2048;
        loop {
            let replies = Replies::parse(received);
            let deadline = if replies.unfinished { deadline + Duration::from_millis(30) } else { deadline };
            let mut byte = [0];
            if replies.fences >= fences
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
