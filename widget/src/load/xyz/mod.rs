//! Points as columns of text: XYZ, CSV, and Leica's PTS and PTX.

mod header;
mod layout;
mod names;
mod ptx;
mod rows;

use std::io::{self, Read};

use glam::DVec3;

use self::header::Header;
use self::layout::Layout;
use self::rows::{Rows, Samples, TEXT, is_comment, is_text, number_count};
use super::context::Context;
use super::context::cloud::Cloud;
use super::error::{LoadError, LoadErrorKind, Result};
use super::limits::check;
use super::parse::numbers::{self, channel_byte};
use crate::model::attribute::Column;
use crate::model::warning::WarningKind;

const REPORT_EVERY: usize = 1 << 14;
const MOST_COLUMNS: u64 = 256;
/// Only so many damaged rows are named, since finding a row's line takes a pass over the file.
const MOST_NAMED_ROWS: usize = 10;

/// What the start of a table and samples of its rows tell.
struct Table<'a> {
    samples: Samples,
    header: Header<'a>,
    layout: Layout,
    has_names: bool,
}

impl<'a> Table<'a> {
    fn of(text: &'a str, line_count: usize) -> Result<Self> {
        let no_points =
            || LoadError::new(LoadErrorKind::NotAModel, "no line near its start has the three numbers of a point");
        let samples = Samples::of(text, line_count).ok_or_else(no_points)?;
        check(samples.width() as u64, MOST_COLUMNS, "columns")?;
        let header = Header::of(text, &samples).ok_or_else(no_points)?;
        let names = header.names(&samples)?;
        let layout = match &names {
            Some((names, position)) => Layout::named(names, *position, &samples),
            None => Layout::guessed(&samples, header.count().is_some())?,
        };
        Ok(Self { samples, header, layout, has_names: names.is_some() })
    }

    /// Puts a row's values into their columns, or says why that cannot be done.
    fn align(&self, values: &mut Vec<f64>) -> std::result::Result<(), &'static str> {
        let Samples { delimiter, numeric, .. } = &self.samples;
        if *delimiter == b' ' {
            // Blanks leave no trace of an empty field, and part the words of a label.
            if number_count(values) + 1 == numeric.len() && values.len() < self.samples.width() {
                return Err("this line lacks one of its numbers");
            }
            let extra_words = values.iter().take_while(|&&value| is_text(value)).count().saturating_sub(numeric[0]);
            if numeric[0] > 0 && values.len() >= self.samples.width() + extra_words {
                values.drain(..extra_words);
            }
        }
        match self.layout.position.iter().all(|&column| values.get(column).is_some_and(|&value| !is_text(value))) {
            true => Ok(()),
            false => Err("this line lacks one of the three numbers of a place"),
        }
    }
}

/// Whether a file whose name does not tell starts with a table of points.
pub(super) fn starts_with_points(file: &mut dyn Read) -> io::Result<bool> {
    /// Enough for a header and some dozen rows.
    const LENGTH: u64 = 8192;
    let mut start = Vec::new();
    let is_whole = (file.take(LENGTH).read_to_end(&mut start)? as u64) < LENGTH;
    let text = &*numbers::text(&start);
    let text = if is_whole { text } else { text.rsplit_once(['\n', '\r']).unwrap_or_default().0 };
    let is_mostly_points = |table: Table| {
        let lines = numbers::lines(table.header.body).filter(|(_, line)| !line.trim().is_empty()).count();
        let Table { samples, has_names, .. } = table;
        has_names
            || samples.rows.len() >= 3 && 2 * samples.rows.len() > lines && 2 * samples.numeric.len() > samples.width()
    };
    Ok(Table::of(text, 0).is_ok_and(is_mostly_points))
}

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let text = &*numbers::text(bytes);
    if ptx::is_ptx(text) {
        return ptx::read(text, context);
    }
    if is_molecule(numbers::lines(text).map(|(_, line)| line)) {
        return Err(LoadError::new(
            LoadErrorKind::Unsupported,
            "this is a molecule, which shares the extension of XYZ point clouds",
        ));
    }
    let line_count = numbers::lines(text).count();
    let table = Table::of(text, line_count)?;
    if !table.has_names && table.layout.position[0] != table.samples.numeric[0] {
        let [x, y, z] = table.layout.position.map(|column| column + 1);
        let warning = format_args!("no line names the columns; {x}, {y} and {z} are taken for x, y and z");
        context.warn(WarningKind::Ambiguous, warning);
    }
    let columns = table.layout.attributes.iter().map(|(_, name)| Column::new(name)).collect();
    let mut cloud = Cloud::new(line_count as u64, text.len(), columns, context)?;
    read_rows(text, &table, &mut cloud, context)?;
    context.model.provenance.unit = table.layout.unit;
    cloud.finish(context)
}

fn read_rows(text: &str, table: &Table, cloud: &mut Cloud, context: &mut Context) -> Result<()> {
    let Table { samples, header, layout, .. } = table;
    let mut rows = Rows::new(header.body, samples.delimiter);
    let mut values = Vec::new();
    // A PTS file gives each of its scans a count.
    let mut stated = header.count();
    let mut found = 0;
    let mut damaged = 0;
    while let Some(line) = rows.advance() {
        let offset = numbers::offset_in(text, line);
        if (found + damaged) % REPORT_EVERY == 0 {
            context.progress(offset, text.len())?;
        }
        rows.values(&mut values);
        match (&values[..], &mut stated) {
            _ if values.is_empty() || is_comment(line) => continue,
            (&[count], Some(stated)) if !is_text(count) => {
                *stated += count;
                continue;
            }
            _ => {}
        }
        let line_number = || numbers::line_at(text.as_bytes(), offset);
        let has_no_end = offset + line.len() == text.len();
        let is_short = || rows.fields().count() <= samples.numeric[samples.numeric.len() - 1];
        match table.align(&mut values) {
            _ if has_no_end && is_short() && number_count(&values) > 0 => {
                return Err(LoadError::truncated("the last line is shorter than the others").at_line(line_number()));
            }
            Ok(()) => {
                let value = |column: usize| values.get(column).copied().unwrap_or(TEXT);
                let color = layout.color.map(|([red, green, blue], full)| {
                    [value(red), value(green), value(blue), full].map(|channel| channel_byte((channel / full) as f32))
                });
                let position = DVec3::from(layout.position.map(value)) * layout.scale;
                cloud.push(position, color, layout.attributes.iter().map(|&(column, _)| value(column)));
                found += 1;
            }
            Err(fault) => {
                damaged += 1;
                if damaged <= MOST_NAMED_ROWS {
                    context.salvage::<()>("a point", Err(LoadError::invalid(fault).at_line(line_number())))?;
                }
            }
        }
    }
    if damaged > MOST_NAMED_ROWS {
        context.omit(WarningKind::Damaged, format_args!("{damaged} lines in all are no point, and are left out"));
    }
    if let Some(stated) = stated.filter(|&stated| stated > found as f64) {
        let warning = format_args!("it holds {found} of {stated} points, so the file may be cut off");
        context.omit(WarningKind::Damaged, warning);
    }
    Ok(())
}

/// A count, a title, and then an element's symbol before each place.
fn is_molecule<'a>(mut lines: impl Iterator<Item = &'a str>) -> bool {
    let has_count = lines.next().is_some_and(|line| line.trim().parse::<u32>().is_ok());
    let words: Vec<&str> = lines.nth(1).unwrap_or_default().split_whitespace().take(4).collect();
    let is_symbol = |word: &str| {
        word.len() <= 4
            && word.starts_with(|letter: char| letter.is_ascii_alphabetic())
            && numbers::parse(word).is_none()
    };
    has_count && words.len() == 4 && is_symbol(words[0]) && words[1..].iter().all(|word| numbers::parse(word).is_some())
}
