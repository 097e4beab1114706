//! The lines above a table's first point, and the names of the columns among them.

use super::names::{self, Name};
use super::rows::{DELIMITERS, Rows, Samples, is_comment, is_text, joined_lines, number_count};
use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::load::numbers;

/// Titles and names come within this many lines.
const MOST_LINES: usize = 256;

pub(super) struct Header<'a> {
    lines: Vec<(usize, &'a str)>,
    /// The rest of the text.
    pub body: &'a str,
}

impl<'a> Header<'a> {
    pub fn of(text: &'a str, samples: &Samples) -> Option<Self> {
        let (mut lines, mut values) = (Vec::new(), Vec::new());
        for (number, line) in joined_lines(text).filter(|(_, line)| !line.trim().is_empty()).take(MOST_LINES) {
            let mut row = Rows::new(line, samples.delimiter);
            row.advance();
            row.values(&mut values);
            let is_number = |&column: &usize| values.get(column).is_some_and(|&value| !is_text(value));
            let starts_like_a_row = samples.numeric.iter().take(3).all(is_number);
            let has_only_gaps =
                number_count(&values) >= 2 && number_count(&values) == row.fields().filter(|it| !it.is_empty()).count();
            let is_row = starts_like_a_row || has_only_gaps && values.len() == samples.width();
            if is_row && !is_comment(line) {
                return Some(Self { lines, body: &text[numbers::offset_in(text, line)..] });
            }
            lines.push((number, line.trim()));
        }
        None
    }

    /// A PTS file starts with the number of its points.
    pub fn count(&self) -> Option<f64> {
        self.lines.iter().find_map(|(_, line)| line.parse().ok())
    }

    /// The names of the columns, and which are the position; `None` if there are no names.
    pub fn names(&self, samples: &Samples) -> Result<Option<(Vec<Name>, [usize; 3])>> {
        let mut unclear = None;
        for &(number, line) in self.lines.iter().rev() {
            for delimiter in [samples.delimiter].into_iter().chain(DELIMITERS) {
                let mut names = split(line, delimiter);
                let position = names::position(&names);
                let is_own = delimiter == samples.delimiter;
                // R leaves the column of its row numbers without a name.
                let lacks_first = names.len() + 1 == samples.width() && super::layout::is_row_label(samples);
                if lacks_first {
                    names.insert(0, Name::new(""));
                }
                // Where blanks part names that may hold blanks, only their number shows that they line up.
                let is_marked = is_own && delimiter != b' ' && names.len() >= 3;
                let lines_up = names.len() == samples.width() || is_marked;
                match position.map(|columns| columns.map(|column| column + usize::from(lacks_first))) {
                    Some(position) if lines_up => return Ok(Some((names, position))),
                    // With just three numbers, their order is all that the names need to tell.
                    Some(position) if position.is_sorted() && samples.numeric.len() == 3 => return Ok(None),
                    _ => {}
                }
                let looks_like_names = match is_comment(line) {
                    true => names.len() == samples.width() && names.iter().any(Name::is_usual),
                    false => {
                        is_own && (names.len() == samples.width() || is_marked && names.len() >= samples.numeric.len())
                            || position.is_some()
                    }
                };
                let is_words = names.iter().filter(|name| numbers::parse(&name.written).is_none()).count() >= 3;
                if looks_like_names && is_words {
                    unclear = Some((number, names));
                }
            }
        }
        let Some((number, names)) = unclear else { return Ok(None) };
        let list: Vec<&str> = names.iter().map(|name| &*name.written).filter(|name| !name.is_empty()).collect();
        let cause = format_args!(
            "the position cannot be told from the columns, so name three of them x, y and z. They are: {}",
            list.join(", ")
        );
        Err(LoadError::new(LoadErrorKind::NotAModel, cause).at_line(number))
    }
}

fn split(line: &str, delimiter: u8) -> Vec<Name> {
    let line = line.trim_start_matches(['/', '#', '%', ' ']);
    let mut row = Rows::new(line, delimiter);
    row.advance();
    let mut fields = Vec::<String>::new();
    for field in row.fields() {
        match fields.last_mut() {
            // A blank does not part a name from its unit.
            Some(last) if delimiter == b' ' && field.starts_with(['(', '[']) => *last += &format!(" {field}"),
            _ => fields.push(field.to_owned()),
        }
    }
    while fields.pop_if(|last| last.is_empty()).is_some() {}
    fields.iter().map(|field| Name::new(field)).collect()
}
