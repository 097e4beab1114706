//! For terminals that draw characters of ambiguous width two cells wide, which would shift every row.

use ratatui::buffer::{Buffer, CellDiffOption};
use unicode_width::UnicodeWidthStr;

/// Replaces each of those with the nearest in ASCII.
pub fn replace_ambiguous(buffer: &mut Buffer) {
    // The cells of an image have a width of their own.
    for cell in buffer.content.iter_mut().filter(|cell| !matches!(cell.diff_option, CellDiffOption::ForcedWidth(_))) {
        if let Some(first) = cell.symbol().chars().next().filter(|_| cell.symbol().width_cjk() > cell.symbol().width())
        {
            cell.set_char(nearest_ascii(first));
        }
    }
}

fn nearest_ascii(character: char) -> char {
    match character {
        '─' | '━' => '-',
        '│' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '▁'..='▃' => '_',
        '\u{2580}'..='\u{259f}' => '#',
        '←' => '<',
        '→' | '▶' => '>',
        '↑' => '^',
        '↓' => 'v',
        '×' => 'x',
        '●' | '■' => '*',
        '○' | '°' => 'o',
        'Ø' => 'D',
        '…' | '·' => '.',
        _ => '?',
    }
}
