//! What the caller says about an axis.

pub(crate) mod abbreviation;
mod clock;

pub(crate) mod scale;
pub(crate) mod ticks;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use self::clock::Clock;
use super::datum::is_usable;
use crate::basics::sort;
use crate::basics::text::printable;
use crate::numbers::Number;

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
    /// If its values are times.
    clock: Option<Clock>,
    chosen_ticks: Option<Arc<[ChosenTick]>>,
}

#[derive(Debug, Clone, PartialEq)]
struct ChosenTick {
    value: f64,
    name: Option<String>,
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

    /// An axis whose values are seconds since 1970, as Unix time is. Its ticks are on round seconds, minutes, hours, days,
    /// Mondays, months or years, in UTC at first. Past the year 9999 they are plain numbers.
    ///
    /// ```
    /// # use ratatui_viewport3d::Axis;
    /// let in_delhi = Axis::time("IST").with_utc_offset(5 * 3600 + 1800);
    /// ```
    #[must_use]
    pub fn time(title: impl AsRef<str>) -> Self {
        Self::new(title).with_utc_offset(0)
    }

    /// Makes it a [time axis](Self::time) in a zone that is so many seconds ahead of UTC.
    #[must_use]
    pub fn with_utc_offset(self, seconds: i32) -> Self {
        Self { clock: Some(Clock { utc_offset: seconds }), is_log: false, ..self }
    }

    /// Puts its ticks and grid lines at these values, as far as they are within its range.
    #[must_use]
    pub fn with_ticks(self, values: impl IntoIterator<Item = impl Number>) -> Self {
        self.with_chosen(values.into_iter().map(|value| ChosenTick { value: value.to_f64(), name: None }).collect())
    }

    /// Like [`Self::with_ticks`], with a name for each.
    ///
    /// ```
    /// # use ratatui_viewport3d::Axis;
    /// let heat = Axis::new("°C").with_named_ticks([(20, "idle"), (70, "warn"), (95, "trip")]);
    /// ```
    #[must_use]
    pub fn with_named_ticks(self, ticks: impl IntoIterator<Item = (impl Number, impl AsRef<str>)>) -> Self {
        let ticks = ticks.into_iter().map(|(value, name)| (value.to_f64(), Some(printable(name.as_ref()))));
        self.with_chosen(ticks.map(|(value, name)| ChosenTick { value, name }).collect())
    }

    fn with_chosen(self, mut ticks: Vec<ChosenTick>) -> Self {
        ticks.retain(|tick| is_usable(tick.value));
        sort::by_key(&mut ticks, |tick| sort::rising(tick.value));
        ticks.dedup_by_key(|tick| tick.value);
        Self { chosen_ticks: Some(ticks.into()), ..self }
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

    /// Shows these names in place of the values 0, 1, 2 and so on. Where they crowd they are staggered, then shortened,
    /// and only then thinned out.
    #[must_use]
    pub fn with_categories(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names = names.into_iter().map(|name| printable(name.as_ref())).collect();
        Self { naming: Naming::Categories(names), is_log: false, clock: None, ..self }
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

    /// Whether it has categories, or ticks of the caller's choice.
    pub(super) fn is_listed(&self) -> bool {
        self.has_names() || self.chosen_ticks.is_some()
    }

    pub(super) fn is_time(&self) -> bool {
        self.clock.is_some()
    }

    /// Whether its ticks are words, which can be shortened. A number cannot.
    pub(super) fn has_names(&self) -> bool {
        matches!(self.naming, Naming::Categories(_))
            || self.chosen_ticks.as_ref().is_some_and(|ticks| ticks.iter().any(|tick| tick.name.is_some()))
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
