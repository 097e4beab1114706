//! Where the words of a name start and end.

/// Whether a word starts at `next`: after a separator, at a capital in camel case, or between letters and digits.
pub(super) fn starts_word(last: Option<char>, next: char) -> bool {
    let is_turn = |last: char| last.is_numeric() != next.is_numeric() || last.is_lowercase() && next.is_uppercase();
    next.is_alphanumeric() && last.is_none_or(|last| !last.is_alphanumeric() || is_turn(last))
}

/// Each word with the separators after it, so that together they are the whole name. Digits stay with the letters
/// before them, since `v2` or `M6` says nothing in pieces.
pub(super) fn split(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut start = 0;
    let mut last = None;
    for (index, character) in name.char_indices() {
        let is_suffix = character.is_numeric() && last.is_some_and(char::is_alphabetic);
        if index > 0 && starts_word(last, character) && !is_suffix {
            words.push(&name[start..index]);
            start = index;
        }
        last = Some(character);
    }
    words.push(&name[start..]);
    words
}
