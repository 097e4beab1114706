//! A terminal device.

use std::fs::File;
use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::termios::{self, OptionalActions, Termios};

/// In raw mode, until it is dropped.
pub(in crate::terminal) struct Port {
    terminal: File,
    modes_before: Termios,
}

impl Port {
    pub fn open() -> io::Result<Self> {
        let terminal = open()?;
        // A background job would be stopped for touching the terminal.
        if termios::tcgetpgrp(&terminal)? != rustix::process::getpgrp() {
            return Err(io::ErrorKind::ResourceBusy.into());
        }
        let modes_before = termios::tcgetattr(&terminal)?;
        let mut raw = modes_before.clone();
        raw.make_raw();
        termios::tcsetattr(&terminal, OptionalActions::Now, &raw)?;
        Ok(Self { terminal, modes_before })
    }

    pub fn has_type_ahead(&self) -> io::Result<bool> {
        is_readable(&self.terminal, Duration::ZERO)
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.terminal.write_all(text.as_bytes())
    }

    /// Takes one byte, so that nothing after a fence is taken from the app. Returns false if none comes in time.
    pub fn read(&mut self, wait: Duration, received: &mut Vec<u8>) -> io::Result<bool> {
        let mut byte = [0];
        let has_come = is_readable(&self.terminal, wait)? && self.terminal.read(&mut byte)? > 0;
        received.extend(has_come.then_some(byte[0]));
        Ok(has_come)
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        let _ = termios::tcsetattr(&self.terminal, OptionalActions::Now, &self.modes_before);
    }
}

/// Writes without a change of mode.
pub(in crate::terminal) fn send(text: &str) -> io::Result<()> {
    open()?.write_all(text.as_bytes())
}

/// Whether there are bytes to read, or some come within `wait`. It takes none.
pub(in crate::terminal) fn has_input(wait: Duration) -> io::Result<bool> {
    is_readable(&open()?, wait)
}

fn open() -> io::Result<File> {
    // By its own name if possible, because macOS cannot poll /dev/tty.
    let name = termios::ttyname(io::stdin(), Vec::new()).ok().and_then(|name| name.into_string().ok());
    let open = |path: &str| File::options().read(true).write(true).open(path);
    name.and_then(|name| open(&name).ok()).map_or_else(|| open("/dev/tty"), Ok)
}

fn is_readable(terminal: &File, wait: Duration) -> io::Result<bool> {
    let deadline = Instant::now() + wait;
    loop {
        let wait = Timespec::try_from(deadline.saturating_duration_since(Instant::now())).map_err(io::Error::other)?;
        let mut watched = [PollFd::new(terminal, PollFlags::IN)];
        match poll(&mut watched, Some(&wait)) {
            Err(rustix::io::Errno::INTR) => {}
            Ok(_) if watched[0].revents().contains(PollFlags::NVAL) => return Err(io::ErrorKind::Unsupported.into()),
            ready => return Ok(ready? > 0),
        }
    }
}
