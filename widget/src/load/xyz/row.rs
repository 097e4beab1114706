//! One line of text as numbers.

use crate::load::numbers;

/// A NaN that no number in a file parses to.
pub(super) const TEXT: f64 = f64::from_bits(f64::NAN.to_bits() + 1);

/// Blanks, semicolons or commas part the numbers. A comma between digits, where blanks or semicolons
/// part at least three numbers, is a decimal one. A word or an empty field becomes [`TEXT`].
pub(super) fn parse_row(line: &str, values: &mut Vec<f64>) {
    let blank_parted = || line.split([' ', '\t', ';']).filter(|word| !word.is_empty());
    let has_parting_commas = line.contains(',')
        && (blank_parted().count() < 3 || blank_parted().any(|word| word.starts_with(',') || word.ends_with(',')));
    let parting = if has_parting_commas { Some(',') } else { line.contains(';').then_some(';') };
    let line = line.split(" #").next().unwrap_or_default().trim_end_matches([',', ';']);
    let number = |word: &str| numbers::parse(word.trim().trim_matches('"')).unwrap_or(TEXT);
    values.clear();
    match parting {
        Some(mark) => values.extend(line.split(mark).map(number)),
        None => values.extend(line.split_ascii_whitespace().map(number)),
    }
}

pub(super) fn is_text(value: f64) -> bool {
    value.to_bits() == TEXT.to_bits()
}
