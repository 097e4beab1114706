//! A label's lines and their styles, owned and safe to print.

use ratatui_core::layout::Alignment;
use ratatui_core::style::Style;
use ratatui_core::text::Text;

use crate::basics::text::{printable, width};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct StyledText {
    /// With a newline between two lines.
    text: String,
    pieces: Vec<Piece>,
    pub columns: u16,
    pub rows: u16,
}

#[derive(Debug, Clone, PartialEq)]
struct Piece {
    bytes: std::ops::Range<usize>,
    column: u16,
    row: u16,
    style: Style,
}

/// Some text of one style, and where it starts in the whole.
pub(crate) struct StyledRun<'a> {
    pub text: &'a str,
    pub column: u16,
    pub row: u16,
    pub style: Style,
}

impl StyledText {
    /// The style of `text` as a whole is left to the caller.
    pub fn new(text: &Text) -> Self {
        let mut whole = Self::default();
        let mut widths = Vec::new();
        for (row, line) in (0..u16::MAX).zip(&text.lines) {
            if row > 0 {
                whole.text.push('\n');
            }
            let mut column: u16 = 0;
            for span in &line.spans {
                let start = whole.text.len();
                whole.text += &printable(&span.content);
                let style = line.style.patch(span.style);
                whole.pieces.push(Piece { bytes: start..whole.text.len(), column, row, style });
                column = column.saturating_add(width(&whole.text[start..]));
            }
            widths.push(column);
            whole.columns = whole.columns.max(column);
            whole.rows = row + 1;
        }
        for piece in &mut whole.pieces {
            let row = usize::from(piece.row);
            let spare = whole.columns - widths[row];
            piece.column += match text.lines[row].alignment.or(text.alignment) {
                Some(Alignment::Center) => spare / 2,
                Some(Alignment::Right) => spare,
                Some(Alignment::Left) | None => 0,
            };
        }
        whole
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn runs(&self) -> impl Iterator<Item = StyledRun<'_>> {
        self.pieces.iter().map(|&Piece { ref bytes, column, row, style }| StyledRun {
            text: &self.text[bytes.clone()],
            column,
            row,
            style,
        })
    }
}
