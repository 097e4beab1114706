//! What a terminal shows of the bytes that the compact backend writes.

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::CellDiffOption;
use ratatui::style::{Color, Modifier, Style};
use ratatui_viewport3d::terminal::CompactBackend;

use crate::replay::Replay;
use crate::*;

/// The bytes for these frames, from crossterm's backend and from the compact one.
fn written(frames: &[Buffer]) -> [Vec<u8>; 2] {
    ratatui::crossterm::style::force_color_output(true);
    let [mut plain, mut compact] = [Vec::new(), Vec::new()];
    let mut backends = (CrosstermBackend::new(&mut plain), CompactBackend::new(&mut compact));
    let mut last = &Buffer::empty(frames[0].area);
    for frame in frames {
        backends.0.draw(last.diff_iter(frame)).unwrap();
        backends.1.draw(last.diff_iter(frame)).unwrap();
        last = frame;
    }
    drop(backends);
    [plain, compact]
}

fn shown(area: Rect, bytes: &[u8]) -> Buffer {
    let mut terminal = Replay::new(area);
    terminal.take(bytes);
    terminal.shown()
}

fn one_row(cells: &[(&str, Color, Color)]) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 20, 2));
    for (x, &(symbol, fg, bg)) in (0..).zip(cells) {
        buffer[(x, 0)].set_symbol(symbol).set_fg(fg).set_bg(bg);
    }
    buffer
}

#[test]
fn a_spinning_model_takes_far_fewer_bytes_and_looks_the_same() {
    let mut view = Viewport3D::new().with_model(hills(40));
    let frames: Vec<Buffer> = (0..20)
        .map(|_| {
            view.camera_mut().orbit(0.02, 0.0);
            draw(&mut view, 100, 30)
        })
        .collect();
    let [plain, compact] = written(&frames);
    assert!(compact.len() * 10 < plain.len() * 6, "{} bytes for {}", compact.len(), plain.len());
    let psnr = paint::decibels(paint::squared_error(&shown(frames[0].area, &compact), &frames[19]));
    assert!(psnr > 48.0, "{psnr} dB");
}

#[test]
fn text_of_any_style_and_width_is_shown_as_crossterm_shows_it() {
    let mut random = fastrand::Rng::with_seed(27);
    let colors =
        [Color::Reset, Color::Red, Color::White, Color::Indexed(99), Color::Rgb(9, 9, 9), Color::Rgb(9, 9, 10)];
    let area = Rect::new(0, 0, 30, 5);
    let mut frames = Vec::new();
    for _ in 0..40 {
        let mut buffer = Buffer::empty(area);
        for _ in 0..12 {
            let modifier = random.choice([Modifier::empty(), Modifier::REVERSED, Modifier::BOLD]).unwrap();
            let style = Style::new().fg(random.choice(colors).unwrap()).bg(random.choice(colors).unwrap());
            let text = random.choice(["word", "日本", "──", "⣿⠁", "é"]).unwrap();
            buffer.set_string(random.u16(..24), random.u16(..5), text, style.add_modifier(modifier));
        }
        frames.push(buffer);
        let [mut plain, mut compact] = written(&frames).map(|bytes| shown(area, &bytes));
        for cell in plain.content.iter_mut().chain(&mut compact.content).filter(|cell| cell.symbol() == " ") {
            cell.fg = if cell.modifier.is_empty() { Color::Reset } else { cell.fg };
        }
        assert_eq!(plain, compact);
    }
}

#[test]
fn an_even_area_gets_its_exact_colour() {
    let grey = |level| (" ", Color::Reset, Color::Rgb(level, level, level));
    let frame = one_row(&[grey(30), grey(31), grey(31), grey(31)]);
    let [_, compact] = written(std::slice::from_ref(&frame));
    assert_eq!(shown(frame.area, &compact)[(3, 0)].bg, Color::Rgb(31, 31, 31));
}

#[test]
fn a_cell_is_written_again_after_an_image_has_covered_it() {
    let block = one_row(&[("a", Color::Reset, Color::Reset), ("▀", Color::Rgb(200, 0, 0), Color::Rgb(0, 0, 200))]);
    let mut image = one_row(&[]);
    image[(0, 0)].set_symbol("\x1bPq\x1b\\").set_diff_option(CellDiffOption::ForcedWidth(std::num::NonZeroU16::MIN));
    image[(1, 0)].set_diff_option(CellDiffOption::Skip);
    let [_, compact] = written(&[block.clone(), image, block]);
    assert_eq!(String::from_utf8(compact).unwrap().matches('▀').count(), 2);
}
