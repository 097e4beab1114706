//! What the columns mean. No standard says, so a line of names does, or else their number and their values.

use glam::DVec3;

use super::names::Name;
use super::rows::{Samples, is_text};
use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::model::provenance::Unit;

/// Seconds since 1970 are more than this, and no coordinate on Earth is, in metres or feet.
const LEAST_TIMESTAMP: f64 = 1e8;
/// So many rows are hardly in order by chance.
const ROWS_FOR_ORDER: usize = 8;

/// The numbers of the columns.
pub(super) struct Layout {
    pub position: [usize; 3],
    /// It brings all three to one unit, and makes a height of a depth.
    pub scale: DVec3,
    pub unit: Option<Unit>,
    /// With the value of a channel at its brightest.
    pub color: Option<([usize; 3], f64)>,
    pub attributes: Vec<(usize, String)>,
}

impl Layout {
    pub fn named(names: &[Name], position: [usize; 3], samples: &Samples) -> Self {
        let find = |set: [&str; 3]| {
            let [a, b, c] = set.map(|wanted| names.iter().position(|name| name.is(wanted)));
            Some([a?, b?, c?])
        };
        let colors = [["r", "g", "b"], ["red", "green", "blue"], ["rf", "gf", "bf"], ["colorr", "colorg", "colorb"]];
        let color = colors.into_iter().find_map(find);
        let normal = [["nx", "ny", "nz"], ["normalx", "normaly", "normalz"]].into_iter().find_map(find);
        let is_used = |column: &usize| [Some(position), color, normal].iter().flatten().any(|set| set.contains(column));
        let others = (0..names.len()).filter(|column| !names[*column].written.is_empty() && !is_used(column));
        let full = |columns: [usize; 3]| {
            let brightest = columns.into_iter().flat_map(|column| samples.column(column)).fold(0.0, f64::max);
            [1.0, 255.0].into_iter().find(|&full| brightest <= full).unwrap_or(65_535.0)
        };
        let unit = names[position[0]].unit;
        let scale = |column: usize| {
            let factor = names[column].unit.zip(unit).map_or(1.0, |(own, unit)| own.meters() / unit.meters());
            if names[column].is_depth() { -factor } else { factor }
        };
        Self {
            position,
            scale: position.map(scale).into(),
            unit,
            color: color.map(|columns| (columns, full(columns))),
            attributes: others.map(|column| (column, names[column].written.clone())).collect(),
        }
    }

    /// Numbers of rows and times may come before the position, unless the file is known to start with that.
    pub fn guessed(samples: &Samples, starts_with_position: bool) -> Result<Self> {
        let mut layout = Self::starting_at(samples, 0);
        for skipped in (1..=samples.numeric.len() - 3).take_while(|_| !starts_with_position) {
            let later = Self::starting_at(samples, skipped);
            // A colour or a normal that follows the position, and nothing else, shows where that is.
            if layout.attributes.len() < skipped {
                break;
            }
            match order_of(samples, skipped - 1) {
                Order::Counts => layout = later,
                Order::Doubtful(doubt) => {
                    let cause = format_args!(
                        "column {} {doubt} or a coordinate: add a first line that names the columns, such as \
                         `time,x,y,z`",
                        samples.numeric[skipped - 1] + 1
                    );
                    return Err(LoadError::new(LoadErrorKind::NotAModel, cause));
                }
                Order::None => break,
            }
        }
        Ok(layout)
    }

    /// After the position come an intensity, a colour and a normal, each optional and in any order.
    fn starting_at(samples: &Samples, skipped: usize) -> Self {
        let (before, columns) = samples.numeric.split_at(skipped);
        let (position, rest) = columns.split_at(3);
        let three = |first: usize| [0, 1, 2].map(|step| rest[first + step]);
        let triples =
            |first: usize| samples.rows.iter().map(move |row| DVec3::from(three(first).map(|column| row[column])));
        let is_normal =
            |&first: &usize| triples(first).all(|triple| (triple.length() - 1.0).abs() < 0.02 || triple == DVec3::ZERO);
        let normal = (0..rest.len().saturating_sub(2)).rev().find(is_normal);
        // PTS has its intensity before the colour, and it may count to 255 too.
        let is_full =
            |&alpha: &usize| [1.0, 255.0].iter().any(|&full| samples.column(alpha).all(|value| value == full));
        let is_channel = |column: usize| samples.column(column).all(|value| (0.0..=255.0).contains(&value));
        let is_pts = rest.len() % 3 == 1 && !(rest.get(3).is_some_and(is_full) && is_channel(rest[0]));
        let starts = if is_pts { [1, 0, 4, 3] } else { [0, 1, 3, 4] };
        let is_free = |&first: &usize| {
            rest.get(first + 2).is_some_and(|&last| last == rest[first] + 2)
                && normal.is_none_or(|normal| normal.abs_diff(first) >= 3)
        };
        let color = starts.into_iter().filter(is_free).find_map(|first| {
            let fits = |&full: &f64| {
                let is_whole = |triple: DVec3| full == 1.0 || triple == triple.round();
                triples(first)
                    .all(|triple| triple.min_element() >= 0.0 && triple.max_element() <= full && is_whole(triple))
            };
            Some((three(first), [1.0, 255.0].into_iter().find(fits)?))
        });
        let used = [normal.map(three), color.map(|(columns, _)| columns)];
        let others: Vec<usize> =
            rest.iter().copied().filter(|column| !used.iter().flatten().any(|set| set.contains(column))).collect();
        let name =
            |column: usize| if others == [column] { "intensity".into() } else { format!("column{}", column + 1) };
        Self {
            position: [position[0], position[1], position[2]],
            scale: DVec3::ONE,
            unit: None,
            color,
            attributes: before.iter().chain(&others).map(|&column| (column, name(column))).collect(),
        }
    }
}

#[derive(PartialEq)]
enum Order {
    /// As the numbers of rows and the readings of a clock do.
    Counts,
    /// As those may, and a coordinate too. The text says what it does, and what else it may be.
    Doubtful(&'static str),
    None,
}

/// That of one of the columns of numbers.
fn order_of(samples: &Samples, place: usize) -> Order {
    let values: Vec<f64> = samples.column(samples.numeric[place]).collect();
    if values.iter().all(|&value| value > LEAST_TIMESTAMP) && values.is_sorted() {
        return Order::Counts;
    }
    let steps: Vec<f64> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
    // Along a straight profile, x rises evenly too, and y stays.
    let next = samples.column(samples.numeric[place + 1]);
    let is_profile = next.clone().all(|value| Some(value) == next.clone().next());
    if steps.len() < 2 || is_profile {
        return Order::None;
    }
    let is_whole = |&column: &usize| samples.column(column).all(|value| value.fract() == 0.0);
    let wholes: Vec<bool> = samples.numeric[place..].iter().map(is_whole).collect();
    let rises = steps.iter().all(|&step| step > 0.0);
    let is_even = steps.iter().all(|step| (step / steps[0] - 1.0).abs() < 1e-3);
    match wholes[..] {
        [true, false, false, false, ..] => Order::Counts,
        [true, false, ..] if rises => Order::Counts,
        _ if rises && is_even => Order::Counts,
        _ if rises && values.len() >= ROWS_FOR_ORDER => Order::Doubtful("rises from row to row, and may be a time"),
        [true, true, false, false, false, ..] => Order::Doubtful("holds whole numbers, and may be a label"),
        _ => Order::None,
    }
}

/// Whether the first column holds the labels or the numbers of the rows.
pub(super) fn is_row_label(samples: &Samples) -> bool {
    is_text(samples.rows[0][0]) || order_of(samples, 0) == Order::Counts
}
