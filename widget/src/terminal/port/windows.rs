//! A Windows console. With virtual terminal input, each character of an answer comes as the press of a key.

use std::io;
use std::time::{Duration, Instant};

use crossterm_winapi::{Console, ConsoleMode, Handle, InputRecord};

/// The input mode without line editing, echo or Ctrl-C handling.
const ENABLE_VIRTUAL_TERMINAL_INPUT: u32 = 0x200;
/// Waiting on the console's handle would take unsafe code.
const INPUT_CHECK: Duration = Duration::from_millis(1);

/// In virtual terminal input mode, until it is dropped.
pub(in crate::terminal) struct Port {
    input: Console,
    mode: ConsoleMode,
    mode_before: u32,
}

impl Port {
    pub fn open() -> io::Result<Self> {
        // Only Windows Terminal is sure to answer, and here a late answer would come as keys.
        if std::env::var_os("WT_SESSION").is_none() || !crossterm::ansi_support::supports_ansi() {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let handle = Handle::current_in_handle()?;
        let mode = ConsoleMode::from(handle.clone());
        let mode_before = mode.mode()?;
        mode.set_mode(ENABLE_VIRTUAL_TERMINAL_INPUT)?;
        Ok(Self { input: handle.into(), mode, mode_before })
    }

    /// Keys cannot be told from other events without taking them. They are kept among the replies.
    pub fn has_type_ahead(&self) -> io::Result<bool> {
        Ok(false)
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        send(text)
    }

    /// Takes one character. Returns false if none comes in time.
    pub fn read(&mut self, wait: Duration, received: &mut Vec<u8>) -> io::Result<bool> {
        let deadline = Instant::now() + wait;
        while wait_for_event(&self.input, deadline)? {
            if let InputRecord::KeyEvent(key) = self.input.read_single_input_event()?
                && key.key_down
                && key.u_char != 0
            {
                received.extend(String::from_utf16_lossy(&[key.u_char]).as_bytes());
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        let _ = self.mode.set_mode(self.mode_before);
    }
}

/// Writes without a change of mode.
pub(in crate::terminal) fn send(text: &str) -> io::Result<()> {
    Console::from(Handle::current_out_handle()?).write_char_buffer(text.as_bytes()).map(drop)
}

/// Whether there are events to read, or some come within `wait`. It takes none.
pub(in crate::terminal) fn has_input(wait: Duration) -> io::Result<bool> {
    wait_for_event(&Handle::current_in_handle()?.into(), Instant::now() + wait)
}

fn wait_for_event(input: &Console, deadline: Instant) -> io::Result<bool> {
    while input.number_of_console_input_events()? == 0 {
        if Instant::now() >= deadline {
            return Ok(false);
        }
        std::thread::sleep(INPUT_CHECK);
    }
    Ok(true)
}
