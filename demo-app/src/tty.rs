//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode on the alternate screen, until this is dropped.
pub struct Tty(Terminal<CrosstermBackend<BufWriter<Stdout>>>);

impl Tty {
    pub fn take() -> io::Result<Self> {
        // Large enough that a frame is one write.
        let tty = Self(Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 20, io::stdout())))?);
        IS_TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, terminal::Clear(terminal::ClearType::All), EnableMouseCapture)?;
        // Old Windows consoles have no such mode, and deliver a paste as keys.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(tty)
    }

    /// The next frame is sent whole.
    pub fn clear(&mut self) -> io::Result<()> {
        // `Terminal::clear` would ask for the cursor, and wait for the answer.
        let area = self.0.size()?.into();
        self.0.resize(area)
    }

    /// Sends `prefix` and one frame, which the terminal shows all at once.
    pub fn draw(&mut self, prefix: &str, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        queue!(self.0.backend_mut(), BeginSynchronizedUpdate)?;
        self.0.backend_mut().write_all(prefix.as_bytes())?;
        self.0.draw(draw)?;
        execute!(self.0.backend_mut(), EndSynchronizedUpdate)
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // If the terminal is gone, there is nothing to restore.
        let _ = execute!(io::stdout(), EndSynchronizedUpdate, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = terminal::disable_raw_mode();
    }
}

/// Gives the terminal back before a panic's message is printed. A loader's panic on a worker
/// becomes an error on the screen instead, and must print nothing.
pub fn restore_on_panic() {
    let (print, main_thread) = (std::panic::take_hook(), std::thread::current().id());
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().id() == main_thread {
            restore();
            print(panic);
        }
    }));
}

/// The last signal that asked the program to end or to stop.
pub struct Signals(Arc<AtomicUsize>);

#[cfg_attr(not(unix), allow(dead_code))]
pub enum Signal {
    Stop,
    End(i32),
}

impl Signals {
    pub fn listen() -> io::Result<Self> {
        let last = Arc::new(AtomicUsize::new(0));
        #[cfg(unix)]
        for signal in signal_hook::consts::TERM_SIGNALS.iter().chain(&[signal_hook::consts::SIGTSTP]) {
            signal_hook::flag::register_usize(*signal, Arc::clone(&last), *signal as usize)?;
        }
        // Even if it was being ignored: crossterm would read a terminal that is gone for ever.
        #[cfg(unix)]
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGHUP, Arc::new(true.into()))?;
        Ok(Self(last))
    }

    pub fn take(&self) -> Option<Signal> {
        match self.0.swap(0, Ordering::SeqCst) as i32 {
            0 => None,
            #[cfg(unix)]
            signal_hook::consts::SIGTSTP => Some(Signal::Stop),
            signal => Some(Signal::End(signal)),
        }
    }
}

/// Does what the signal would have done, now that the terminal is restored. After a stop, it
/// returns when the shell lets the program go on.
pub fn obey(signal: &Signal) -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(match signal {
        Signal::Stop => signal_hook::consts::SIGTSTP,
        Signal::End(signal) => *signal,
    })?;
    let _ = signal;
    Ok(())
}
