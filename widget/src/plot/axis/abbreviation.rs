//! Shortens the names of ticks so that they can still be told apart.

use ratatui_core::style::Style;
use ratatui_core::text::Span;
use rustc_hash::FxHashSet;

use crate::basics::text::width;

/// A word that is cut to this many letters reads as an abbreviation, such as `Wed`, and needs no ellipsis.
const BARE_COLUMNS: u16 = 3;

/// The names in at most `columns` each, unless two that differ would then look the same.
pub(in crate::plot) fn shortened(names: &[&str], columns: u16) -> Option<Vec<String>> {
    let distinct = names.iter().collect::<FxHashSet<_>>().len();
    let room = columns.saturating_sub(1);
    // Names may differ at their start, at both ends, or at their end.
    [room, room / 2, 0].into_iter().find_map(|head| {
        let short: Vec<String> = names.iter().map(|name| cut(name, columns, head)).collect();
        (short.iter().collect::<FxHashSet<_>>().len() == distinct).then_some(short)
    })
}

/// Keeps `head` columns of the start, and as much of the end as there is then room for.
fn cut(name: &str, columns: u16, head: u16) -> String {
    if width(name) <= columns {
        return name.to_owned();
    }
    let span = Span::raw(name);
    let letters: Vec<&str> = span.styled_graphemes(Style::new()).map(|grapheme| grapheme.symbol).collect();
    let start = |columns: u16| letters[..count_within(letters.iter(), columns)].concat();
    let tail = columns.saturating_sub(head + 1);
    if tail == 0 && columns <= BARE_COLUMNS && start(columns).chars().all(char::is_alphabetic) {
        return start(columns);
    }
    let end = letters[letters.len() - count_within(letters.iter().rev(), tail)..].concat();
    format!("{}…{}", start(head).trim_end(), end.trim_start())
}

fn count_within<'a>(letters: impl Iterator<Item = &'a &'a str>, columns: u16) -> usize {
    let mut used: u16 = 0;
    let fits = |letter: &&&str| {
        used = used.saturating_add(width(letter));
        used <= columns
    };
    letters.take_while(fits).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_differs_is_kept() {
        let short = |names: &[&str], columns| shortened(names, columns).map(|names| names.join(" "));
        assert_eq!(short(&["Monday", "Tuesday"], 3).unwrap(), "Mon Tue");
        assert_eq!(short(&["checkout", "search", "ads"], 6).unwrap(), "check… search ads");
        assert_eq!(short(&["eu-west-1", "eu-west-2", "us-west-1"], 6).unwrap(), "eu…t-1 eu…t-2 us…t-1");
        assert_eq!(short(&["rack-117", "rack-217"], 4).unwrap(), "…117 …217");
        assert_eq!(short(&["東京都庁", "大阪府庁"], 6).unwrap(), "東京… 大阪…");
        assert_eq!(short(&["aaa1aaa", "aaa2aaa"], 3), None);
    }
}
