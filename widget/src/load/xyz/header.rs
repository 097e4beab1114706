//! The lines above a table's first point, and the names of the columns among them.

use super::names::{self, Name};
use super::rows::{DELIMITERS, Rows, Samples, is_comment, is_text, joined_lines, number_count};
use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::load::parse::numbers;

/// Titles and names come within this many lines.
const MOST_LINES: usize = 256;

pub(super) struct Header<'a> {
    lines: Vec<(usize, &'a str)>,
    /// The rest of the text.
    pub body: &'a str,
}

impl<'a> Header<'a> {
    pub fn of(text: &'a str, samples: &Samples) -> Option<Self> {
        let mut lines = Vec::new();
        let mut values = Vec::new();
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
                let (mut names, position) = names_in(line, delimiter);
                let is_own = delimiter == samples.delimiter;
                // R leaves the column of its row numbers without a name.
                let lacks_first = names.len() + 1 == samples.width() && crate::load::xyz::layout::is_row_label(samples);
                if lacks_first {
                    names.insert(0, Name::new(""));
                }
                // Where blanks part names that may hold blanks, only their number shows that they line up.
                let is_marked = is_own && delimiter != b' ' && names.len() >= 3;
                let lines_up = names.len() == samples.width() || is_marked;
                match position.map(|columns| columns.map(|column| column + usize::from(lacks_first))) {
                    Some(position) if lines_up => {
                        return Ok(Some((self.with_units(names, number, delimiter), position)));
                    }
                    // With just three numbers, their order is all that the names need to tell.
                    Some(position) if position.is_sorted() && samples.numeric.len() == 3 => return Ok(None),
                    Some(position) if !lacks_first => {
                        if let Some(aligned) = aligned(&names, position, delimiter, samples) {
                            return Ok(Some(aligned));
                        }
                    }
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
        let cause = format!(
            "the position cannot be told from the columns, so name three of them x, y and z. They are: {}",
            list.join(", ")
        );
        Err(LoadError::new(LoadErrorKind::NotAModel, cause).at_line(number))
    }

    /// The units may have a line of their own, below that of the names.
    fn with_units(&self, mut names: Vec<Name>, line_of_names: usize, delimiter: u8) -> Vec<Name> {
        let below = self.lines.iter().find(|(number, _)| *number > line_of_names);
        let units = below.map(|(_, line)| fields(line, delimiter)).unwrap_or_default();
        if delimiter != b' ' || units.len() == names.len() {
            for (name, unit) in names.iter_mut().zip(units) {
                name.unit = name.unit.or(Name::new(&unit).as_unit());
            }
        }
        names
    }
}

/// The names in a line, which may follow a label such as `Columns:`, and which of them are the position.
fn names_in(line: &str, delimiter: u8) -> (Vec<Name>, Option<[usize; 3]>) {
    let read = |text: &str| {
        let names = split(text, delimiter);
        let position = names::position(&names);
        (names, position)
    };
    let is_label = |(label, _): &(&str, &str)| delimiter == b' ' || !label.as_bytes().contains(&delimiter);
    let labelled = line.split_once(": ").filter(is_label).map(|(_, rest)| read(rest));
    labelled.filter(|(_, position)| position.is_some()).unwrap_or_else(|| read(line))
}

/// For names that are not as many as the columns. The position can be told all the same if the values bear it
/// out: only labels and whole numbers come before it, and it has fractions.
fn aligned(names: &[Name], position: [usize; 3], delimiter: u8, samples: &Samples) -> Option<(Vec<Name>, [usize; 3])> {
    let first = *position.iter().min()?;
    let last = *position.iter().max()?;
    // Blanks may also part the words of one name, so only the ends of the line are sure.
    let start = match delimiter {
        b' ' if last + 1 == names.len() && first > 0 => samples.width().checked_sub(3)?,
        b' ' if first > 0 => return None,
        _ => first,
    };
    let columns = position.map(|column| column - first + start);
    let has_fractions = |column: usize| samples.column(column).any(|value| value.fract().abs() > 0.0);
    let is_borne_out = last == first + 2
        && !(0..start).any(has_fractions)
        && columns.iter().all(|column| samples.numeric.contains(column))
        && columns.into_iter().any(has_fractions);
    let name = |column: usize| match columns.iter().position(|&own| own == column) {
        Some(axis) => names[position[axis]].clone(),
        None if delimiter != b' ' && column < names.len() => names[column].clone(),
        None => Name::new(&format!("column{}", column + 1)),
    };
    // A comment that only says `x y z` leaves the colours and the normals to be told from their values.
    let says_more = start > 0 || !position.is_sorted() || names.len() > samples.width();
    (is_borne_out && says_more).then(|| ((0..samples.width()).map(name).collect(), columns))
}

fn fields(line: &str, delimiter: u8) -> Vec<String> {
    let mut row = Rows::new(line.trim_start_matches(['/', '#', '%', ' ']), delimiter);
    row.advance();
    row.fields().map(str::to_owned).collect()
}

fn split(line: &str, delimiter: u8) -> Vec<Name> {
    let mut names = Vec::<String>::new();
    for field in fields(line, delimiter) {
        match names.last_mut() {
            // A blank does not part a name from its unit.
            Some(last) if delimiter == b' ' && field.starts_with(['(', '[']) => *last += &format!(" {field}"),
            _ => names.push(field),
        }
    }
    while names.pop_if(|last| last.is_empty()).is_some() {}
    names.iter().map(|name| Name::new(name)).collect()
}
