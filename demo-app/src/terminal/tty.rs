//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};
use ratatui::layout::Size;
use ratatui::{Frame, Terminal};
use ratatui_viewport3d::terminal::CompactBackend;
use ratatui_viewport3d::viewport::Compositor;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
/// Since the last frame. ratatui gives no way to ask its writer.
static BYTES_WRITTEN: AtomicUsize = AtomicUsize::new(0);

/// Raw mode, until this is dropped.
pub struct RawMode(());

impl RawMode {
    pub fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode().map(Self)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        restore();
    }
}

/// Whether the terminal has gone, as it does when its window closes or its connection drops.
pub fn has_hung_up() -> bool {
    !io::stdout().is_terminal()
}

/// Standard output, which swallows what is written after a hang-up. ratatui would panic over it.
struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count =
            io::stdout().write(bytes).or_else(|error| if has_hung_up() { Ok(bytes.len()) } else { Err(error) })?;
        BYTES_WRITTEN.fetch_add(count, Ordering::Relaxed);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().or_else(|error| if has_hung_up() { Ok(()) } else { Err(error) })
    }
}

/// The terminal in raw mode on the alternate screen, until this is dropped.
pub struct Tty {
    terminal: Terminal<CompactBackend<BufWriter<Output>>>,
    compositor: Compositor,
    _raw_mode: RawMode,
}

impl Tty {
    pub fn take(raw_mode: RawMode) -> io::Result<Self> {
        // Large enough that a frame is one write.
        let terminal = Terminal::new(CompactBackend::new(BufWriter::with_capacity(1 << 20, Output)))?;
        IS_TAKEN.store(true, Ordering::SeqCst);
        execute!(io::stdout(), EnterAlternateScreen, terminal::Clear(terminal::ClearType::All), EnableMouseCapture)?;
        // Old Windows consoles have no such mode, and deliver a paste as keys.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(Self { terminal, compositor: Compositor::new(), _raw_mode: raw_mode })
    }

    pub fn size(&self) -> io::Result<Size> {
        self.terminal.size()
    }

    /// Sends one frame, which the terminal shows all at once, and returns its bytes. Unless it `is_whole`, only its
    /// changes are sent.
    pub fn draw(&mut self, is_whole: bool, draw: impl FnOnce(&mut Frame)) -> io::Result<usize> {
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        if is_whole {
            // `Terminal::clear` would ask for the cursor, and wait for the answer.
            self.terminal.resize(self.size()?.into())?;
        }
        self.terminal.draw(|frame| {
            draw(frame);
            self.compositor.finish(frame.buffer_mut());
        })?;
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)?;
        Ok(BYTES_WRITTEN.swap(0, Ordering::Relaxed))
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        let _ = Output.write_all(self.compositor.release_pixels().as_bytes());
    }
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // If the terminal is gone, there is nothing to restore.
        let _ = execute!(io::stdout(), EndSynchronizedUpdate, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
    }
    let _ = terminal::disable_raw_mode();
}

/// Gives the terminal back before a panic's message is printed. A panic on a worker
/// becomes an error on the screen instead, and must print nothing.
pub fn restore_on_panic() {
    let print = std::panic::take_hook();
    let main_thread = std::thread::current().id();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().id() == main_thread {
            restore();
            print(panic);
        }
    }));
}

/// Gives the terminal back when a signal ends the program on the spot, as one does when memory or the stack runs
/// out. Call it before raw mode is entered.
#[cfg(unix)]
pub fn restore_on_abort() -> io::Result<()> {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGABRT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
    use signal_hook::low_level::{emulate_default_handler, register};

    /// Ends any sequence that was cut short, and then does what [`restore`] does.
    const SEQUENCE: &[u8] =
        b"\x18\x1b\\\x1b[?2026l\x1b[?1006l\x1b[?1015l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1049l\x1b[?25h\x1b[?2004l\x1b[0m";
    const LAST_WORDS: &[u8] = b"viewport3d: aborted, most likely for lack of memory\n";
    let terminal = rustix::stdio::stdout();
    for signal in [SIGABRT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ] {
        let modes = tcgetattr(terminal)?;
        let give_back = move || {
            let _ = tcsetattr(terminal, OptionalActions::Now, &modes);
            if IS_TAKEN.swap(false, Ordering::SeqCst) {
                let _ = rustix::io::write(terminal, SEQUENCE);
                let _ = rustix::io::write(rustix::stdio::stderr(), if signal == SIGABRT { LAST_WORDS } else { b"" });
            }
            let _ = emulate_default_handler(signal);
        };
        // SAFETY: The handler takes no lock and allocates nothing. It makes only calls that POSIX allows in one.
        #[allow(unsafe_code)]
        unsafe { register(signal, give_back) }?;
    }
    Ok(())
}

/// Windows has no such signals.
#[cfg(not(unix))]
pub fn restore_on_abort() -> io::Result<()> {
    Ok(())
}
