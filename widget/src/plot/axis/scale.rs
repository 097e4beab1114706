//! From the data's units to shares of an axis.

use std::ops::RangeInclusive;

use glam::{DVec3, DVec4, Vec3};

use super::clock::{Clock, Step};
use super::{Axis, Naming};
use crate::plot::datum::Span;
use crate::scene::pose::Pose;

/// An automatic range ends on round numbers, so that it holds still while data comes and goes. Each
/// is at most this share of the range beyond the data.
const MOST_SLACK: f64 = 0.1;
/// A number that misses a round one by this share of a step does so by rounding error alone.
pub(in crate::plot) const TOLERANCE: f64 = 1e-9;
/// A range that is a smaller share of its own values than this is rounding error.
const LEAST_RELATIVE_LENGTH: f64 = 1e-14;
const LEAST_LENGTH: f64 = 1e-290;
/// Points are kept within this many boxes of the chart, so that `f32` can still clip their lines.
const FARTHEST: f64 = 1e4;

/// An axis with its range settled. A *level* is a value or, on a logarithmic axis, its logarithm.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::plot) struct Scale {
    pub is_log: bool,
    /// The levels at its ends. They differ.
    pub start: f64,
    pub end: f64,
    /// The levels from one bar or category to the next, or 0.
    pub slot: f64,
}

/// 1, 2, 5, 10, 20 and so on, numbered from 0 for 1.
pub(in crate::plot) fn round_step(number: i32) -> f64 {
    let digit = [1.0, 2.0, 5.0][number.rem_euclid(3) as usize];
    let power = number.div_euclid(3);
    if power < 0 { digit / 10f64.powi(-power) } else { digit * 10f64.powi(power) }
}

/// The number of the largest round step that is at most `length`.
pub(in crate::plot) fn step_within(length: f64) -> i32 {
    let decade = 3 * length.log10().floor().clamp(-300.0, 305.0) as i32;
    (decade..=decade + 3).rfind(|&number| round_step(number) <= length * (1.0 + TOLERANCE)).unwrap_or(decade - 1)
}

impl Scale {
    /// `slot` is the room that a bar takes on this axis, or 0.
    pub fn new(axis: &Axis, mut data: Span, slot: f64) -> Self {
        let mut scale = Self { is_log: axis.is_log(), start: 0.0, end: 1.0, slot };
        if let Naming::Categories(names) = &axis.naming {
            [0, names.len().saturating_sub(1)].into_iter().for_each(|end| data.add(end as f64));
            scale.slot = 1.0;
        }
        let (low, high) = scale.levels_of(data);
        (scale.start, scale.end) = match axis.range() {
            Some(range) => with_length(scale.level(*range.start()), scale.level(*range.end())),
            None if !(low..=high).contains(&low) => (0.0, 1.0),
            None if scale.slot > 0.0 => with_length(low - scale.slot / 2.0, high + scale.slot / 2.0),
            None => {
                let in_time = axis.clock.and_then(|clock| rounded_in_time(clock, low, high));
                in_time.unwrap_or_else(|| rounded(with_length(low, high)))
            }
        };
        scale
    }

    #[inline]
    pub fn level(&self, value: f64) -> f64 {
        match self.is_log {
            false => value,
            true if value > 0.0 => value.log10(),
            true => f64::NAN,
        }
    }

    /// The lowest and the highest level in `span`.
    pub fn levels_of(&self, span: Span) -> (f64, f64) {
        (self.level(if self.is_log { span.least_positive } else { span.min }), self.level(span.max))
    }

    /// The lower and the higher of its ends.
    pub fn limits(&self) -> (f64, f64) {
        (self.start.min(self.end), self.start.max(self.end))
    }

    pub fn length(&self) -> f64 {
        self.end - self.start
    }

    /// 0 at its start, 1 at its end, and NaN for a gap.
    #[inline]
    pub fn share(&self, value: f64) -> f64 {
        (self.level(value) - self.start) / self.length()
    }

    pub fn range(&self) -> RangeInclusive<f64> {
        let value = |level: f64| if self.is_log { 10f64.powf(level) } else { level };
        value(self.start)..=value(self.end)
    }
}

/// A single value is shown in the middle of a short range.
fn with_length(start: f64, end: f64) -> (f64, f64) {
    let margin = if start.abs() > LEAST_LENGTH { start.abs() * MOST_SLACK } else { 1.0 };
    let is_single = (end - start).abs() <= (start.abs() * LEAST_RELATIVE_LENGTH).max(LEAST_LENGTH);
    if is_single { (start - margin, start + margin) } else { (start, end) }
}

/// Moves each end out to a multiple of the coarsest round step that is near enough.
fn rounded((low, high): (f64, f64)) -> (f64, f64) {
    let slack = (high - low) * MOST_SLACK;
    let steps = (step_within(slack)..=step_within(high - low)).rev().map(round_step);
    let outward = |end: f64| {
        let mut multiples = steps.clone().map(|step| ((end / step - TOLERANCE).ceil() * step).max(end));
        multiples.find(|multiple| multiple - end <= slack).unwrap_or(end)
    };
    (0.0 - outward(-low), outward(high) + 0.0)
}

/// The same for times, if they can be shown as such.
fn rounded_in_time(clock: Clock, low: f64, high: f64) -> Option<(f64, f64)> {
    /// The seconds on each side of a single time.
    const MARGIN: f64 = 30.0;
    let margin = if low == high { MARGIN } else { 0.0 };
    let low = low - margin;
    let high = high + margin;
    let steps = Step::all().rev().filter(|step| step.length() <= high - low);
    let outward = |end: f64, sign: f64| {
        let mut times = steps.clone().flat_map(|step| clock.times_around(end, end, step));
        times.find(|time| (0.0..=(high - low) * MOST_SLACK).contains(&((time - end) * sign))).unwrap_or(end)
    };
    clock.can_show(low, high).then(|| (outward(low, -1.0), outward(high, 1.0)))
}

/// The three scales of a chart. They put its data in the unit cube.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::plot) struct Scales(pub [Scale; 3]);

/// The part of each range that is shown, in shares of the whole.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::plot) struct Zoom {
    start: DVec3,
    length: f64,
}

impl Zoom {
    pub const WHOLE: Self = Self { start: DVec3::ZERO, length: 1.0 };
    /// Any closer, and neighbouring data would be farther apart than [`FARTHEST`].
    const LEAST_LENGTH: f64 = 1e-4;

    /// Moves its middle by some of its own lengths, and enlarges it. It stays within the whole.
    pub fn moved(self, shift: DVec3, factor: f64) -> Self {
        let middle = self.start + (shift + 0.5) * self.length;
        let length = (self.length / factor).clamp(Self::LEAST_LENGTH, 1.0);
        Self { start: (middle - length / 2.0).max(DVec3::ZERO).min(DVec3::splat(1.0 - length)), length }
    }
}

impl Scales {
    /// The pose that takes levels into a box of this size.
    pub fn pose_of_levels(&self, size: DVec3) -> Pose {
        let [x, y, z] = &self.0;
        let scale = size / DVec3::new(x.length(), y.length(), z.length());
        Pose::at(-DVec3::new(x.start, y.start, z.start) * scale).with_scale(scale)
    }

    pub fn zoomed(mut self, zoom: Zoom) -> Self {
        for (scale, share) in self.0.iter_mut().zip(zoom.start.to_array()).filter(|_| zoom != Zoom::WHOLE) {
            let start = scale.start + share * scale.length();
            (scale.start, scale.end) = with_length(start, start + zoom.length * scale.length());
        }
        self
    }

    #[inline]
    pub fn place(&self, datum: DVec4) -> Vec3 {
        let [x, y, z] = &self.0;
        let shares = DVec3::new(x.share(datum.x), y.share(datum.y), z.share(datum.z));
        shares.map(|share| share.clamp(-FARTHEST, FARTHEST)).as_vec3()
    }
}

/// Whether a place is in the unit cube. A gap is not.
#[inline]
pub(in crate::plot) fn is_inside(place: Vec3) -> bool {
    (place.cmpge(Vec3::ZERO) & place.cmple(Vec3::ONE)).all()
}
