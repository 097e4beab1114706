//! Keeps text from files and callers from acting on the terminal.

/// `text` with control characters and direction overrides replaced by `�`.
pub(crate) fn printable(text: &str) -> String {
    let acts = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(acts, "\u{fffd}")
}
