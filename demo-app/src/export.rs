//! A drawn view as ANSI text or as a PNG.

use std::fmt::Write as _;

use anyhow::Result;
use image::ImageEncoder;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Modifier};
use ratatui::widgets::Widget;
use ratatui_viewport3d::{ColorLegend, Viewport3D};

use crate::legend;

/// One line for each row, with colour codes and nothing else. The model's legend takes the last ones.
/// Each line ends with colours reset.
pub fn ansi(view: &mut Viewport3D, width: u16, height: u16) -> String {
    let (screen, mut buffer) = (view.screen(), Buffer::empty(Rect::new(0, 0, width, height)));
    view.set_screen(screen.without_pixels());
    let model = view.scene().iter().next().map(|(_, object)| object.model().clone()).unwrap_or_default();
    let legend = ColorLegend::new(&model, view);
    let legend_rows = legend::rows(&legend, buffer.area.as_size());
    let [picture, below] = Layout::vertical([Fill(1), Length(legend_rows)]).areas(buffer.area);
    view.render(picture, &mut buffer);
    // With low bandwidth, only a second frame is exact.
    if view.is_refining() {
        buffer.reset();
        view.render(picture, &mut buffer);
    }
    legend.render(below, &mut buffer);
    view.set_screen(screen);

    const PLAIN: (Color, Color, bool) = (Color::Reset, Color::Reset, false);
    let mut text = String::new();
    for row in buffer.content.chunks(width.max(1).into()) {
        let (mut pen, mut covered) = (PLAIN, 0);
        for cell in row {
            // The cell after a wide character is part of it.
            if covered > 0 {
                covered -= 1;
                continue;
            }
            let symbol = cell.symbol().rsplit("\x1b\\").next().unwrap_or_default();
            covered = crate::text::width(symbol).saturating_sub(1);
            let reversed = cell.modifier.contains(Modifier::REVERSED);
            let wanted = (if symbol == " " && !reversed { pen.0 } else { cell.fg }, cell.bg, reversed);
            // lf and fzf miss the codes that undo one attribute, so all are undone at once.
            let undoes = |now: Color, next: Color| now != next && next == Color::Reset;
            if undoes(pen.0, wanted.0) || undoes(pen.1, wanted.1) || pen.2 && !reversed {
                text.push_str("\x1b[0m");
                pen = PLAIN;
            }
            let codes = [
                (wanted.0 != pen.0).then(|| code(wanted.0, 30)),
                (wanted.1 != pen.1).then(|| code(wanted.1, 40)),
                (wanted.2 != pen.2).then(|| "7".into()),
            ];
            if wanted != pen {
                let _ = write!(text, "\x1b[{}m", codes.into_iter().flatten().collect::<Vec<_>>().join(";"));
            }
            text.push_str(symbol);
            pen = wanted;
        }
        text.push_str(if pen == PLAIN { "\n" } else { "\x1b[0m\n" });
    }
    text
}

/// `base` is 30 for the foreground and 40 for the background.
fn code(color: Color, base: usize) -> String {
    use Color::*;
    let named = [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    match (color, named.iter().position(|&named| named == color)) {
        (Rgb(red, green, blue), _) => format!("{};2;{red};{green};{blue}", base + 8),
        (Indexed(index), _) => format!("{};5;{index}", base + 8),
        (_, Some(number)) => (base + number % 8 + 60 * (number / 8)).to_string(),
        _ => (base + 9).to_string(),
    }
}

pub fn png(view: &mut Viewport3D, width: u32, height: u32) -> Result<Vec<u8>> {
    let (image, mut bytes) = (view.render_image(width, height), Vec::new());
    image::codecs::png::PngEncoder::new(&mut bytes).write_image(
        &image.rgba,
        image.width,
        image.height,
        image::ExtendedColorType::Rgba8,
    )?;
    Ok(bytes)
}
