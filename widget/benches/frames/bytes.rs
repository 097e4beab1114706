//! The whole frame of a spinning model, from the scene to the bytes for the terminal.

use std::cell::RefCell;
use std::io::{self, Write};
use std::time::Duration;

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;
use ratatui_viewport3d::screen::PixelProtocol;
use ratatui_viewport3d::terminal::CompactBackend;
use ratatui_viewport3d::{Glyphs, Lod, Quality, Rgb, Screen, Viewport3D};

use crate::paint::{self, CELL, decibels};
use crate::replay::Replay;
use crate::subject::Subject;
use crate::timing::{Contender, PANE, race};

/// The app's, in radians a second.
const SPIN: f32 = 0.55;
const FRAME: Duration = Duration::from_millis(33);
const FRAMES: u32 = 300;
const FRAMES_PER_CHECK: u32 = 25;
const SMALL_PANE: Rect = Rect::new(0, 0, 24, 10);

/// What a backend has written.
#[derive(Default)]
struct Wire(RefCell<Vec<u8>>);

impl Write for &Wire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A spinning model, and what ratatui's `Terminal` does with its frames.
struct App<B> {
    view: Viewport3D,
    backend: B,
    last: Buffer,
}

impl<B: Backend> App<B> {
    fn new(subject: &Subject, screen: Screen, pane: Rect, backend: B) -> Self {
        let screen = screen.with_backdrop(Rgb::BLACK);
        let view = Viewport3D::new().with_model(subject.model.clone()).with_screen(screen).with_spin(SPIN);
        Self { view, backend, last: Buffer::empty(pane) }
    }

    /// `buffer` is blank, and is left holding the frame before.
    fn draw(&mut self, buffer: &mut Buffer) {
        self.view.advance(FRAME);
        self.view.render(self.last.area, buffer);
        self.backend.draw(self.last.diff_iter(buffer)).expect("a vector takes all bytes");
        std::mem::swap(&mut self.last, buffer);
    }

    /// The kilobytes of a frame, and the PSNR against a pixel render of what those show.
    fn spin(mut self, wire: &Wire, is_judged: bool) -> (f64, f64) {
        let mut terminal = Replay::new(self.last.area);
        let mut bytes = 0;
        let mut error = 0.0;
        for frame in 0..=FRAMES {
            self.draw(&mut Buffer::empty(self.last.area));
            let sent = wire.0.take();
            terminal.take(&sent);
            // The first frame is sent whole.
            bytes += if frame > 0 { sent.len() } else { 0 };
            if is_judged && frame % FRAMES_PER_CHECK == 1 {
                let truth = self.view.clone().with_quality(Quality::Best).with_lod(Lod::Off);
                error += error_against(&terminal.shown(), &mut truth.with_background(Rgb::BLACK));
            }
        }
        (bytes as f64 / f64::from(FRAMES) / 1000.0, decibels(error / f64::from(FRAMES / FRAMES_PER_CHECK)))
    }

    fn contender<'a>(mut self, wire: &'a Wire) -> Contender<'a>
    where
        B: 'a,
    {
        Box::new(move |_, buffer| {
            self.draw(buffer);
            wire.0.borrow_mut().clear();
        })
    }
}

pub fn cells_and_pixels(subjects: &[Subject]) {
    ratatui::crossterm::style::force_color_output(true);
    let wire = &Wire::default();
    println!("| Model | `CrosstermBackend` | `CompactBackend` | With low bandwidth |\n| --- | --- | --- | --- |");
    for subject in subjects {
        let plain = || App::new(subject, Screen::default(), PANE, CrosstermBackend::new(wire));
        let compact = |is_low: bool| {
            let mut app = App::new(subject, Screen::default(), PANE, CompactBackend::new(wire));
            app.view.set_low_bandwidth(is_low);
            app
        };
        let results = [plain().spin(wire, true), compact(false).spin(wire, true), compact(true).spin(wire, true)];
        let times = race([plain().contender(wire), compact(false).contender(wire), compact(true).contender(wire)]);
        print!("| {} |", subject.name);
        for ((kilobytes, psnr), milliseconds) in results.into_iter().zip(times) {
            print!(" {kilobytes:.1} kB, {psnr:.2} dB, {milliseconds:.2} ms |");
        }
        println!();
    }

    println!("\n| Model in 24x10 cells | kitty | sixel | iTerm2 |\n| --- | --- | --- | --- |");
    for subject in subjects {
        print!("| {} |", subject.name);
        for protocol in [PixelProtocol::Kitty, PixelProtocol::Sixel, PixelProtocol::Iterm2] {
            let screen = Screen::default().with_glyphs(Glyphs::Pixels).with_pixels(protocol, [10, 20]);
            // Sixel keeps off the screen's last row, so the screen has one more.
            let area = Rect { height: SMALL_PANE.height + u16::from(protocol == PixelProtocol::Sixel), ..SMALL_PANE };
            let (kilobytes, _) = App::new(subject, screen, area, CrosstermBackend::new(wire)).spin(wire, false);
            print!(" {:.0} kB/s |", kilobytes / FRAME.as_secs_f64());
        }
        println!();
    }
}

/// Against a render with 8x16 pixels for each cell.
fn error_against(cells: &Buffer, truth: &mut Viewport3D) -> f64 {
    let image = truth.render_image(u32::from(PANE.width) * 8, u32::from(PANE.height) * 16);
    let mut total = 0.0;
    for at in PANE.positions() {
        for (pixel, color) in paint::pixels(&cells[at]).enumerate() {
            let x = usize::from(at.x) * 8 + pixel % CELL[0];
            let y = usize::from(at.y) * 16 + (2 * (pixel / CELL[0]) + 1) * 8 / CELL[1];
            let channels = color.unwrap_or_default().into_iter().zip(&image.rgba[4 * (y * image.width as usize + x)..]);
            total += channels.map(|(shown, &wanted)| f64::from(shown.abs_diff(wanted)).powi(2)).sum::<f64>();
        }
    }
    total / (cells.content.len() * CELL[0] * CELL[1] * 3) as f64
}
