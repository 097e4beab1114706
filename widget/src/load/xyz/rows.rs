//! Text as rows of numbers, whichever mark parts them.

use csv::{ByteRecord, ReaderBuilder};

use crate::load::parse::numbers;

/// A NaN that no number in a file parses to. It stands for a word or an empty field.
pub(super) const TEXT: f64 = f64::from_bits(f64::NAN.to_bits() + 1);
/// Of two that part a table equally well, the earlier is taken. A blank stands for any run of blanks and tabs.
pub(super) const DELIMITERS: [u8; 5] = *b";\t, |";

pub(super) fn is_text(value: f64) -> bool {
    value.to_bits() == TEXT.to_bits()
}

pub(super) fn number_count(values: &[f64]) -> usize {
    values.iter().filter(|&&value| !is_text(value)).count()
}

pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '%']) || line.trim_start().starts_with("//")
}

/// A number with its thousands set apart, as a spreadsheet shows it: `1,014.5`, `1.014,5` or `1 014,5`.
fn parse_grouped(field: &str) -> Option<f64> {
    let (whole, fraction) = field.rsplit_once(['.', ','])?;
    let decimal_mark = char::from(field.as_bytes()[whole.len()]);
    let is_group_mark = |mark: char| mark != decimal_mark && (".,'’".contains(mark) || mark.is_whitespace());
    let groups: Vec<&str> = whole.split(is_group_mark).collect();
    let has_threes = groups[0].trim_start_matches('-').len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    has_threes.then(|| format!("{}.{fraction}", groups.concat()))?.parse().ok()
}

/// The lines with their numbers, of which those that a quoted field goes across are joined.
pub(super) fn joined_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    /// A quote that is not closed within so many lines is a stray one.
    const MOST_LINES: usize = 16;
    let has_open_quote = |line: &str| line.contains('"') && line.matches('"').count() % 2 == 1;
    let mut lines = numbers::lines(text);
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let closing = || lines.clone().take(MOST_LINES).position(|(_, line)| has_open_quote(line));
        let closing = (has_open_quote(first) && !is_comment(first)).then(closing).flatten();
        let last = closing.and_then(|skipped| lines.nth(skipped)).map_or(first, |(_, last)| last);
        Some((number, &text[numbers::offset_in(text, first)..numbers::offset_in(text, last) + last.len()]))
    })
}

pub(super) struct Rows<'a> {
    text: &'a str,
    delimiter: u8,
    reader: csv::Reader<&'a [u8]>,
    record: ByteRecord,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        let reader =
            ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
        Self { text, delimiter, reader, record: ByteRecord::new() }
    }

    /// Goes to the next row, and returns its text.
    pub fn advance(&mut self) -> Option<&'a str> {
        let start = self.reader.position().byte() as usize;
        // Rows of any length from memory cannot fail.
        self.reader.read_byte_record(&mut self.record).ok().filter(|&has_row| has_row)?;
        Some(self.text.get(start..self.reader.position().byte() as usize)?.trim())
    }

    /// The row's fields, without a comment at its end.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        let is_blank = self.delimiter == b' ';
        let pieces = self.record.iter().flat_map(move |field| field.split(move |&byte| is_blank && byte == b'\t'));
        let fields = pieces.map(|field| str::from_utf8(field).unwrap_or_default().trim().trim_matches('"'));
        fields.filter(move |field| !is_blank || !field.is_empty())
    }

    /// Those as numbers, without the empty ones at the end.
    pub fn values(&self, values: &mut Vec<f64>) {
        values.clear();
        let mut filled = 0;
        for field in self.fields() {
            if field == "#" || field.starts_with("# ") {
                break;
            }
            let number = numbers::parse(field).or_else(|| parse_grouped(field));
            let before_comment =
                field.split_once(" #").filter(|_| number.is_none()).and_then(|(it, _)| numbers::parse(it.trim()));
            values.push(number.or(before_comment).unwrap_or(TEXT));
            filled = if field.is_empty() { filled } else { values.len() };
            if before_comment.is_some() {
                break;
            }
        }
        values.truncate(filled);
    }
}

/// Rows from all through a table, as one delimiter parts them.
pub(super) struct Samples {
    pub delimiter: u8,
    /// Those with the usual count of numbers, in the file's order and filled up to one width. Never empty.
    pub rows: Vec<Vec<f64>>,
    /// The columns that usually hold a number.
    pub numeric: Vec<usize>,
}

impl Samples {
    /// `None` if no row has three numbers.
    pub fn of(text: &str, line_count: usize) -> Option<Self> {
        /// Enough to tell what unnamed columns hold.
        const COUNT: usize = 1000;
        let lines = joined_lines(text).map(|(_, line)| line).step_by((line_count / COUNT) | 1);
        // A line with an open quote would run into the next.
        let lines = lines.filter(|line| !is_comment(line) && line.matches('"').count() % 2 == 0);
        let excerpt: String = lines.flat_map(|line| [line, "\n"]).collect();
        let parted = DELIMITERS.into_iter().rev().filter_map(|delimiter| Self::parted_by(&excerpt, delimiter));
        parted.max_by_key(|samples| samples.rows.len() * samples.numeric.len())
    }

    fn parted_by(excerpt: &str, delimiter: u8) -> Option<Self> {
        let mut reader = Rows::new(excerpt, delimiter);
        let mut values = Vec::new();
        let mut rows = Vec::new();
        while reader.advance().is_some() {
            reader.values(&mut values);
            rows.extend((number_count(&values) >= 3).then(|| values.clone()));
        }
        let columns_of = |row: &[f64]| (0..row.len()).filter(|&column| !is_text(row[column])).collect::<Vec<_>>();
        let mut patterns: Vec<_> = rows.iter().map(|row| columns_of(row)).collect();
        patterns.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        let numeric = patterns.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?[0].clone();
        rows.retain(|row| columns_of(row) == numeric);
        let width = rows.iter().map(Vec::len).max()?;
        rows.iter_mut().for_each(|row| row.resize(width, TEXT));
        Some(Self { delimiter, rows, numeric })
    }

    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = f64> + Clone {
        self.rows.iter().map(move |row| row.get(column).copied().unwrap_or(TEXT))
    }
}
