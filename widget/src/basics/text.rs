//! Keeps text from files and callers from acting on the terminal, and measures it.

use ratatui_core::text::Span;

/// `text` with control characters and direction overrides replaced by `�`.
pub(crate) fn printable(text: &str) -> String {
    let acts = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(acts, "\u{fffd}")
}

/// The cells that `text` takes.
pub(crate) fn width(text: &str) -> u16 {
    Span::raw(text).width().try_into().unwrap_or(u16::MAX)
}
