//! A figure as the bytes of a file: ANSI text, or a still or turning image.

mod ansi;
mod encode;

use std::f32::consts::TAU;

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};
use ratatui_viewport3d::{Image, Rgb, Screen};

pub use self::encode::ImageFormat;
use crate::cli::Size;
use crate::figure::{self, Areas, Figure, sheet};
use crate::text;

/// An image's text is sized so that about this many lines would fill it, but is never too small to read.
const TEXT_ROWS: f32 = 36.0;
const LEAST_ROW_PIXELS: f32 = 14.0;
/// What a clear image is taken to be seen against. The library guesses the same.
const DARK: Rgb = Rgb(24, 24, 28);

/// The size is in cells.
pub fn text(mut figure: Figure, Size(width, height): Size) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let areas = figure.areas(buffer.area);
    let count = figure.views.len();
    if figure.is_unfitted_sheet {
        let shape = figure::shape(figure::inside(areas.panes[0], count), &figure.views[0]);
        sheet::fit(&mut figure.views, shape, figure.free_angles);
    }
    for (view, &pane) in figure.views.iter_mut().zip(&areas.panes) {
        view.set_screen(view.screen().without_pixels());
        view.prepare();
        view.render(figure::inside(pane, count), &mut buffer);
    }
    draw_around(&figure, &areas, &mut buffer);
    ansi::of(&buffer)
}

/// The size is in pixels. Several `frames` make one turn.
pub fn image(mut figure: Figure, size: Size, format: ImageFormat, frames: u16) -> Result<Vec<u8>> {
    for view in &mut figure.views {
        // The terminal's glyphs and colours have no bearing on an image.
        view.set_screen(Screen::default().with_backdrop(view.screen().backdrop()));
        // A line that is meant to stand out must do so among many more pixels too.
        let marks: Vec<_> =
            view.scene().iter().map(|(id, object)| (id, object.line_width())).filter(|mark| mark.1 > 1).collect();
        for (id, width) in marks {
            view.scene_mut().set_line_width(id, (f32::from(width) * row_pixels(size) / LEAST_ROW_PIXELS) as u8);
        }
        view.prepare();
    }
    let frame = |_| {
        let image = draw_image(&mut figure, size);
        figure.views[0].camera_mut().orbit(TAU / f32::from(frames), 0.0);
        image
    };
    encode::encode((0..frames).map(frame), size, format)
}

fn row_pixels(Size(width, height): Size) -> f32 {
    (f32::from(width.min(height)) / TEXT_ROWS).max(LEAST_ROW_PIXELS)
}

/// It is laid out in cells, like the text, and each cell then stands for some pixels.
fn draw_image(figure: &mut Figure, size @ Size(width, height): Size) -> Image {
    let [columns, rows] =
        [2.0 * f32::from(width), height.into()].map(|side| (side / row_pixels(size)).round().max(1.0) as u16);
    let mut around = Buffer::empty(Rect::new(0, 0, columns, rows));
    let areas = figure.areas(around.area);
    let count = figure.views.len();
    let background = figure.views[0].background();
    let pixels = |x: u16, y: u16| {
        [(x, width, columns), (y, height, rows)]
            .map(|(at, side, cells)| u32::from(at) * u32::from(side) / u32::from(cells))
    };
    let cells = figure::inside(areas.panes[0], count).as_size();
    let [pane_width, pane_height] = pixels(cells.width, cells.height);
    if std::mem::take(&mut figure.is_unfitted_sheet) {
        sheet::fit(&mut figure.views, pane_width as f32 / pane_height as f32, figure.free_angles);
    }
    let mut image = Image::new(width.into(), height.into(), background);
    for (view, &pane) in figure.views.iter_mut().zip(&areas.panes) {
        let pane = figure::inside(pane, count);
        let [left, top] = pixels(pane.x, pane.y);
        image.paste(&view.render_labeled_image(pane_width, pane_height, cells), left, top);
    }
    draw_around(figure, &areas, &mut around);
    image.draw_buffer(&around, background.or(figure.views[0].screen().backdrop()).unwrap_or(DARK));
    image
}

/// The frames, the legend and the caption.
fn draw_around(figure: &Figure, areas: &Areas, buffer: &mut Buffer) {
    for (title, &pane) in figure.titles.iter().zip(&areas.panes) {
        let title = format!(" {} ", text::shortened(title, usize::from(pane.width).saturating_sub(4)));
        let frame = Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().dim());
        frame.title(Span::styled(title, Style::new().not_dim().bold())).render(pane, buffer);
    }
    figure.legend().render(areas.legend, buffer);
    Line::from(text::shortened(&figure.caption, areas.caption.width.into())).centered().render(areas.caption, buffer);
}
