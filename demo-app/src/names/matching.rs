//! Which names match what has been typed, and how well.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::words::starts_word;

/// From the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    /// But for its folders and its extension.
    WholeName,
    WholeWord,
    StartOfWord,
    Substring,
    /// The starts of words that follow each other, perhaps without their vowels: `brkt` for `break_test`.
    Abbreviation,
}

/// A character in lower case and without its accent.
#[derive(Clone, Copy)]
struct Letter {
    plain: char,
    starts_word: bool,
}

impl Letter {
    fn ends_folder(self) -> bool {
        matches!(self.plain, '/' | '\\')
    }
}

fn letters(text: &str) -> Vec<Letter> {
    let mut last = None;
    let letter = |character: char| Letter {
        plain: character.to_lowercase().next().unwrap_or(character),
        starts_word: starts_word(last.replace(character), character),
    };
    match text.is_ascii() {
        true => text.chars().map(letter).collect(),
        false => text.nfd().filter(|&character| !is_combining_mark(character)).map(letter).collect(),
    }
}

/// The places of the names that have each word of `query`, the best first. Those that match alike keep their order.
pub fn ranked<'a>(names: impl Iterator<Item = &'a str>, query: &str) -> Vec<usize> {
    let terms: Vec<Vec<Letter>> = query.split_whitespace().map(letters).filter(|term| !term.is_empty()).collect();
    if terms.is_empty() {
        return (0..names.count()).collect();
    }
    let score = |(place, name): (usize, &str)| {
        let name = letters(name);
        let matches: Vec<Match> = terms.iter().map(|term| best_match(&name, term)).collect::<Option<_>>()?;
        Some((matches.iter().max().copied(), matches.iter().map(|&found| found as usize).sum::<usize>(), place))
    };
    let mut scored: Vec<_> = names.enumerate().filter_map(score).collect();
    scored.sort_unstable();
    scored.into_iter().map(|(.., place)| place).collect()
}

fn best_match(name: &[Letter], term: &[Letter]) -> Option<Match> {
    let is_at = |&start: &usize| name[start..].iter().zip(term).all(|(one, other)| one.plain == other.plain);
    let rate = |start: usize| {
        let after = name.get(start + term.len());
        let starts_name = start == 0 || name[start - 1].ends_folder();
        match (name[start].starts_word, after.is_none_or(|next| next.starts_word || !next.plain.is_alphanumeric())) {
            _ if starts_name && after.is_none_or(|next| next.plain == '.') => Match::WholeName,
            (true, true) => Match::WholeWord,
            (true, false) => Match::StartOfWord,
            (false, _) => Match::Substring,
        }
    };
    let starts = 0..(name.len() + 1).saturating_sub(term.len());
    starts.filter(is_at).map(rate).min().or_else(|| abbreviates(name, term).then_some(Match::Abbreviation))
}

fn abbreviates(name: &[Letter], term: &[Letter]) -> bool {
    // Where the term's next letter may stand.
    let mut places: Vec<usize> = (0..name.len()).filter(|&place| name[place].starts_word).collect();
    for letter in term {
        places.retain(|&place| name.get(place).is_some_and(|found| found.plain == letter.plain));
        if places.is_empty() {
            return false;
        }
        let onward = |&place: &usize| {
            let is_silent = |next: &&Letter| !next.starts_word && "aeiou".contains(next.plain);
            let after_vowels = place + 1 + name[place + 1..].iter().take_while(is_silent).count();
            let next_word = (place + 1..name.len())
                .take_while(|&next| !name[next].ends_folder())
                .find(|&next| name[next].starts_word);
            [place + 1, after_vowels].into_iter().chain(next_word)
        };
        places = places.iter().flat_map(onward).collect();
        places.sort_unstable();
        places.dedup();
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found<const N: usize>(names: [&'static str; N], query: &str) -> Vec<&'static str> {
        ranked(names.into_iter(), query).into_iter().map(|place| names[place]).collect()
    }

    #[test]
    fn whole_words_come_first_and_the_far_fetched_not_at_all() {
        let names =
            ["a_rim_2.stl", "alarm.stl", "armature.stl", "avocado/rough/metal.obj", "LeftArm.stl", "old/arm.stl"];
        assert_eq!(found(names, "arm"), ["old/arm.stl", "LeftArm.stl", "armature.stl", "alarm.stl", "a_rim_2.stl"]);
        assert_eq!(found(["cartridge.stl", "chair_seat.obj", "cat.ply"], "cat"), ["cat.ply"]);
    }

    #[test]
    fn words_may_come_in_any_order_case_or_spelling() {
        let names = ["bracket_left.stl", "bracket_right.stl", "Gehäuse.stl", "geha\u{308}use.obj"];
        assert_eq!(found(names, "LEFT brckt"), ["bracket_left.stl"]);
        assert_eq!(found(names, "gehause"), names[2..]);
        assert_eq!(found(names, " "), names);
    }
}
