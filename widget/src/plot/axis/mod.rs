//! What the caller says about an axis.

pub(crate) mod scale;
pub(crate) mod ticks;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::datum::is_usable;
use crate::basics::text::printable;

/// One axis of a [`Plot3D`](crate::Plot3D), or the colour axis of a [`Series`](crate::Series).
/// At first it is linear, and its range follows the data. It converts from a title.
///
/// ```
/// # use ratatui_viewport3d::{Axis, Plot3D};
/// let chart = Plot3D::new().with_axes([
///     Axis::log("frequency (Hz)"),
///     Axis::new("depth (m)").with_range(100.0..=0.0),
///     Axis::new("load").with_format(|share| format!("{:.0}%", share * 100.0)),
/// ]);
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Axis {
    title: String,
    is_log: bool,
    range: Option<RangeInclusive<f64>>,
    pub(super) naming: Naming,
}

/// How values become text.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) enum Naming {
    #[default]
    Numbers,
    Categories(Arc<[String]>),
    Custom(Formatter),
}

#[derive(Clone)]
pub(super) struct Formatter(Arc<dyn Fn(f64) -> String + Send + Sync>);

impl fmt::Debug for Formatter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Formatter").finish_non_exhaustive()
    }
}

impl PartialEq for Formatter {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Axis {
    /// A linear axis.
    #[must_use]
    pub fn new(title: impl AsRef<str>) -> Self {
        Self { title: printable(title.as_ref()), ..Self::default() }
    }

    /// A logarithmic axis. Zero and negative values are gaps on it.
    #[must_use]
    pub fn log(title: impl AsRef<str>) -> Self {
        Self { is_log: true, ..Self::new(title) }
    }

    /// Like [`Self::set_range`], for chaining.
    #[must_use]
    pub fn with_range(mut self, range: impl Into<Option<RangeInclusive<f64>>>) -> Self {
        self.set_range(range);
        self
    }

    /// Fixes the values at its two ends, and cuts off the data beyond them. It may run from high to
    /// low. With `None`, or an end that is not on the axis, such as NaN, it follows the data.
    pub fn set_range(&mut self, range: impl Into<Option<RangeInclusive<f64>>>) {
        let is_on_axis = |&end: &f64| is_usable(end) && (end > 0.0 || !self.is_log);
        self.range = range.into().filter(|range| is_on_axis(range.start()) && is_on_axis(range.end()));
    }

    /// Shows these names in place of the values 0, 1, 2 and so on.
    #[must_use]
    pub fn with_categories(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names = names.into_iter().map(|name| printable(name.as_ref())).collect();
        Self { naming: Naming::Categories(names), is_log: false, ..self }
    }

    /// Writes its ticks, and its values in a tooltip, with this function.
    #[must_use]
    pub fn with_format(self, format: impl Fn(f64) -> String + Send + Sync + 'static) -> Self {
        Self { naming: Naming::Custom(Formatter(Arc::new(format))), ..self }
    }

    /// The title.
    #[must_use]
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Whether it is logarithmic.
    #[must_use]
    pub fn is_log(&self) -> bool {
        self.is_log
    }

    /// The range, if it is fixed. [`Plot3D::ranges`](crate::Plot3D::ranges) tells the one in use.
    #[must_use]
    pub fn range(&self) -> Option<RangeInclusive<f64>> {
        self.range.clone()
    }

    /// The caller's own text for a value, if there is any.
    pub(super) fn name_of(&self, value: f64) -> Option<String> {
        match &self.naming {
            Naming::Numbers => None,
            Naming::Categories(names) => names.get(value as usize).filter(|_| value as usize as f64 == value).cloned(),
            Naming::Custom(Formatter(format)) => Some(printable(&format(value))),
        }
    }
}

impl From<&str> for Axis {
    fn from(title: &str) -> Self {
        Self::new(title)
    }
}

impl From<String> for Axis {
    fn from(title: String) -> Self {
        Self::new(title)
    }
}

impl From<&String> for Axis {
    fn from(title: &String) -> Self {
        Self::new(title)
    }
}
