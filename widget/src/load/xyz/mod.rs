//! Points as columns of text: XYZ, and Leica's PTS.

mod layout;
mod row;

use glam::DVec3;

use self::layout::Layout;
use self::row::{TEXT, is_text, parse_row};
use super::cloud::Cloud;
use super::context::Context;
use super::error::{LoadError, LoadErrorKind, Result};
use super::numbers::{self, channel_byte};
use crate::model::attribute::Column;
use crate::model::warning::WarningKind;

const REPORT_EVERY: usize = 1 << 14;
/// The rows that the meaning of unnamed columns is judged by, from all through the file.
const SAMPLE_ROWS: usize = 1000;
/// Titles and names come within this many lines.
const MOST_HEADER_LINES: usize = 64;
const MOST_COLUMNS: u64 = 256;

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let text = &*encoding_rs::UTF_8.decode(bytes).0;
    let lines = numbers::lines(text).map(|(number, line)| (number, line.trim())).filter(|(_, line)| !line.is_empty());
    if is_molecule(numbers::lines(text).map(|(_, line)| line)) {
        return Err(LoadError::new(
            LoadErrorKind::Unsupported,
            "this is a molecule, which shares the extension of XYZ point clouds",
        ));
    }
    let mut values = Vec::new();
    let is_point = |line: &str, values: &mut Vec<f64>| {
        parse_row(line, values);
        // A label may come first, or any number of them last.
        let has_place = values.windows(3).take(2).any(|place| !place.iter().copied().any(is_text));
        has_place && !line.starts_with(['#', '/']) && (!is_text(values[0]) || !line.contains([':', '=']))
    };
    let header_lines = lines.clone().take(MOST_HEADER_LINES).position(|(_, line)| is_point(line, &mut values));
    let header_lines = header_lines.ok_or_else(|| {
        LoadError::new(LoadErrorKind::NotAModel, "no line near its start has the three numbers of a point")
    })?;
    let width = values.len();
    super::limits::check(width as u64, MOST_COLUMNS, "columns")?;

    let rows = lines.clone().skip(header_lines).filter(|(_, line)| !line.starts_with(['#', '/']));
    let count = rows.clone().count();
    let sample = |(_, line)| (is_point(line, &mut values) && values.len() == width).then(|| values.clone());
    let samples: Vec<Vec<f64>> = rows.clone().step_by((count / SAMPLE_ROWS) | 1).filter_map(sample).collect();
    let header: Vec<&str> = lines.take(header_lines).map(|(_, line)| line).collect();
    let layout = header
        .iter()
        .rev()
        .find_map(|line| Layout::named(line, width, &samples))
        .unwrap_or_else(|| Layout::guessed(width, &samples));

    let mut cloud =
        Cloud::new(count as u64, layout.attributes.iter().map(|(_, name)| Column::new(name)).collect(), context)?;
    // A PTS file gives each of its scans a count.
    let (mut stated, mut found) = (header.iter().find_map(|line| line.parse::<f64>().ok()), 0.0);
    for (row, (number, line)) in rows.enumerate() {
        if row % REPORT_EVERY == 0 {
            context.progress(row, count)?;
        }
        parse_row(line, &mut values);
        let is_last = row + 1 == count && !text.ends_with(['\n', '\r']);
        let outcome = match values[..] {
            [scan] if stated.is_some() && !is_text(scan) => Ok(()),
            _ if layout.position.iter().any(|&column| values.get(column).is_none_or(|&value| is_text(value))) => {
                Err(LoadError::invalid("this line lacks one of the three numbers of a place"))
            }
            _ if values.len() < width && is_last => Err(LoadError::invalid("the last line is shorter than the first")),
            _ => Ok(()),
        };
        match outcome {
            Err(error) if is_last => {
                return Err(LoadError::truncated(error.message()).at_line(number));
            }
            Err(error) => _ = context.salvage::<()>("a point", Err(error.at_line(number)))?,
            Ok(()) if values.len() == 1 => stated = stated.map(|stated| stated + values[0]),
            Ok(()) => {
                values.resize(width.max(values.len()), TEXT);
                let color = layout.color.map(|([red, green, blue], full)| {
                    [values[red], values[green], values[blue], full]
                        .map(|channel| channel_byte((channel / full) as f32))
                });
                cloud.push(
                    DVec3::from(layout.position.map(|column| values[column])),
                    color,
                    layout.attributes.iter().map(|&(column, _)| values[column]),
                );
                found += 1.0;
            }
        }
    }
    if let Some(stated) = stated.filter(|&stated| stated > found) {
        context.warn(
            WarningKind::Damaged,
            format_args!("it holds {found} of {stated} points, so the file may be cut off"),
        );
    }
    cloud.finish(context)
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
