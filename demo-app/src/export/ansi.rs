//! Cells as text with colour codes.

use std::fmt::Write as _;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};

/// One line for each row, with colour codes and nothing else. Each line ends with colours reset.
pub fn of(buffer: &Buffer) -> String {
    const PLAIN: (Color, Color, bool) = (Color::Reset, Color::Reset, false);
    let mut text = String::new();
    for row in buffer.content.chunks(buffer.area.width.max(1).into()) {
        let mut pen = PLAIN;
        let mut covered = 0;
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
