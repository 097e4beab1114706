//! Numbers that a file gives each vertex, such as a lidar point's intensity.

// Only some formats have attributes.
#![cfg_attr(not(feature = "all-formats"), allow(dead_code))]

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::basics::text::printable;
use crate::color::Rgb;
use crate::color::map::ColorMap;

/// An attribute whose name holds one of these, and whose values are whole, names kinds and not amounts.
const WORDS_FOR_KINDS: [&str; 6] = ["class", "label", "feature", "tool", "segment", "category"];
const MOST_CATEGORIES: usize = 32;
/// Values count from the first if they differ by less than this share of it, as times do. `f32` would
/// have under a thousand steps for them.
const LEAST_SPREAD: f64 = 1e-4;

/// A number for each vertex of a [`Model`](crate::Model), to [colour it by](crate::Model::colored_by).
///
/// ```
/// # #[cfg(feature = "xyz")] {
/// # use ratatui_viewport3d::Loader;
/// let scan = Loader::new().load_bytes("x,y,z,intensity\n0,0,0,40\n1,0,0,90\n", "scan.csv").unwrap();
/// let attribute = &scan.attributes()[0];
/// assert_eq!((attribute.name(), attribute.range()), ("intensity", 40.0..=90.0));
/// # }
/// ```
#[derive(Clone)]
pub struct Attribute {
    pub(super) name: String,
    range: RangeInclusive<f64>,
    /// The values count from this.
    pub(super) offset: f64,
    /// For each part, one for each vertex of its mesh.
    pub(super) values: Arc<[Vec<f32>]>,
    /// In the order of their values. Empty if the values are amounts.
    pub(crate) categories: Vec<Category>,
}

#[derive(Debug, Clone)]
pub(crate) struct Category {
    pub value: u32,
    pub name: String,
    pub color: Rgb,
}

impl Attribute {
    /// It holds no control characters.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The lowest and the highest value.
    #[must_use]
    pub fn range(&self) -> RangeInclusive<f64> {
        self.range.clone()
    }

    pub(super) fn with_values(&self, values: Arc<[Vec<f32>]>) -> Self {
        Self { values, ..self.clone() }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.values.iter().map(|values| size_of_val(values) + crate::basics::capacity::capacity_bytes(values)).sum()
    }
}

impl std::fmt::Debug for Attribute {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Attribute({:?}, {:?})", self.name, self.range)
    }
}

/// An attribute while it is being read.
pub(crate) struct Column {
    name: String,
    low: f64,
    high: f64,
    offset: Option<f64>,
    values: Vec<f32>,
}

impl Column {
    /// Nearer to zero than this, a first value shows that `f32` needs no offset.
    const FAR: f64 = 1e5;

    pub fn new(name: &str) -> Self {
        Self { name: printable(name), low: f64::INFINITY, high: f64::NEG_INFINITY, offset: None, values: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, value: f64) {
        if !(value as f32).is_finite() {
            return self.values.push(f32::NAN);
        }
        self.low = self.low.min(value);
        self.high = self.high.max(value);
        let offset = *self.offset.get_or_insert(if value.abs() < Self::FAR { 0.0 } else { value });
        self.values.push((value - offset) as f32);
    }

    /// `split` deals the values out to the model's parts. `None` if none of them is a number.
    pub fn finish(mut self, split: impl FnOnce(Vec<f32>) -> Vec<Vec<f32>>) -> Option<Attribute> {
        let mut offset = self.offset?;
        if offset != 0.0 && self.high - self.low >= LEAST_SPREAD * offset.abs() {
            self.values.iter_mut().for_each(|value| *value = (f64::from(*value) + offset) as f32);
            offset = 0.0;
        }
        self.values.shrink_to_fit();
        let categories = (offset == 0.0).then(|| self.categories()).flatten().unwrap_or_default();
        Some(Attribute {
            name: self.name,
            range: self.low..=self.high,
            offset,
            values: split(self.values).into(),
            categories,
        })
    }

    fn categories(&self) -> Option<Vec<Category>> {
        let name = self.name.to_lowercase();
        WORDS_FOR_KINDS.iter().find(|&word| name.contains(word))?;
        let mut seen = Vec::new();
        for run in self.values.chunk_by(|a, b| a == b) {
            let value = Some(run[0] as u32).filter(|&whole| whole as f32 == run[0])?;
            if let Err(place) = seen.binary_search(&value) {
                seen.insert(place, value);
            }
            if seen.len() > MOST_CATEGORIES {
                return None;
            }
        }
        let category = |(turn, value): (usize, u32)| {
            // The palette has eight colours. Later turns are paler and darker.
            let (tint, share) =
                [(Rgb::WHITE, 0.0), (Rgb::WHITE, 0.55), (Rgb::BLACK, 0.4), (Rgb::WHITE, 0.3)][turn / 8 % 4];
            let color = Rgb::from_levels(ColorMap::category(turn).levels().lerp(tint.levels(), share));
            Category { value, name: value.to_string(), color }
        };
        Some(seen.into_iter().enumerate().map(category).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_class_too_many_makes_a_scale() {
        let has_categories = |count: usize| {
            let mut column = Column::new("class");
            (0..count).for_each(|class| column.push(class as f64));
            column.categories().is_some()
        };
        assert_eq!([MOST_CATEGORIES, MOST_CATEGORIES + 1].map(has_categories), [true, false]);
    }
}
