//! A ratatui backend that writes pictures in fewer bytes.

mod pen;

mod mosaic;

mod encoder;

use std::io::{self, Write};

use crossterm::style::Colored;
use ratatui_core::backend::{Backend, ClearType, WindowSize};
use ratatui_core::buffer::Cell;
use ratatui_core::layout::{Position, Size};
use ratatui_crossterm::CrosstermBackend;

use self::encoder::Encoder;

/// Takes the place of ratatui's `CrosstermBackend`, and sends a moving picture in about half the bytes.
///
/// It writes only the colour that has changed. In cells of blocks or spaces in true colour, it also keeps a colour that is
/// within a few levels of the one that is asked for. Text and even areas keep their exact colours.
///
/// ```no_run
/// use ratatui::Terminal;
/// use ratatui_viewport3d::terminal::CompactBackend;
///
/// ratatui::init();
/// let mut terminal = Terminal::new(CompactBackend::new(std::io::stdout()))?;
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// An app that turns on ratatui's `scrolling-regions` feature must turn on this crate's too.
#[derive(Debug)]
pub struct CompactBackend<W: Write> {
    crossterm: CrosstermBackend<W>,
    encoder: Encoder,
}

impl<W: Write> CompactBackend<W> {
    /// A backend that writes to `writer`, which is most often `std::io::stdout()`.
    #[must_use]
    pub fn new(writer: W) -> Self {
        Self { crossterm: CrosstermBackend::new(writer), encoder: Encoder::default() }
    }

    fn send_encoded(&mut self) -> io::Result<()> {
        self.encoder.lift_pen();
        let sent = self.crossterm.write_all(&self.encoder.bytes);
        self.encoder.bytes.clear();
        sent
    }

    /// crossterm's backend, for a command that moves or erases cells.
    fn rearranging(&mut self) -> &mut CrosstermBackend<W> {
        self.encoder.forget_all();
        &mut self.crossterm
    }
}

/// Under `NO_COLOR`, and in an old Windows console, crossterm writes no colour sequences.
fn writes_color_sequences() -> bool {
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    !Colored::ansi_color_disabled_memoized()
}

impl<W: Write> Write for CompactBackend<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.crossterm.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Write::flush(&mut self.crossterm)
    }
}

impl<W: Write> Backend for CompactBackend<W> {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, content: I) -> io::Result<()> {
        if !writes_color_sequences() {
            return self.rearranging().draw(content);
        }
        let mut content = content.peekable();
        while let Some(&(x, y, cell)) = content.peek() {
            if Encoder::takes(cell) {
                self.encoder.push(Position { x, y }, cell);
                content.next();
            } else {
                self.send_encoded()?;
                let styled = std::iter::from_fn(|| content.next_if(|(.., cell)| !Encoder::takes(cell)));
                self.crossterm.draw(styled.inspect(|&(x, y, cell)| self.encoder.forget(Position { x, y }, cell)))?;
            }
        }
        self.send_encoded()
    }

    fn append_lines(&mut self, count: u16) -> io::Result<()> {
        self.rearranging().append_lines(count)
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        self.crossterm.hide_cursor()
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        self.crossterm.show_cursor()
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        self.crossterm.get_cursor_position()
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.crossterm.set_cursor_position(position)
    }

    fn clear(&mut self) -> io::Result<()> {
        self.rearranging().clear()
    }

    fn clear_region(&mut self, clear_type: ClearType) -> io::Result<()> {
        self.rearranging().clear_region(clear_type)
    }

    fn size(&self) -> io::Result<Size> {
        self.crossterm.size()
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        self.crossterm.window_size()
    }

    fn flush(&mut self) -> io::Result<()> {
        Backend::flush(&mut self.crossterm)
    }

    #[cfg(feature = "scrolling-regions")]
    fn scroll_region_up(&mut self, region: std::ops::Range<u16>, line_count: u16) -> io::Result<()> {
        self.rearranging().scroll_region_up(region, line_count)
    }

    #[cfg(feature = "scrolling-regions")]
    fn scroll_region_down(&mut self, region: std::ops::Range<u16>, line_count: u16) -> io::Result<()> {
        self.rearranging().scroll_region_down(region, line_count)
    }
}
