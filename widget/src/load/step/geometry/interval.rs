//! The values that a parameter of a curve or a surface can take.

use std::f64::consts::TAU;

/// A thread has fewer turns on one face.
pub(crate) const MOST_PERIODS: u16 = 1024;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Interval {
    pub start: f64,
    pub end: f64,
    /// Whether the end is the start again.
    pub is_periodic: bool,
}

impl Interval {
    pub const ENDLESS: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);
    pub const TURN: Self = Self { start: 0.0, end: TAU, is_periodic: true };

    pub const fn new(start: f64, end: f64) -> Self {
        Self { start, end, is_periodic: false }
    }

    pub fn length(self) -> f64 {
        self.end - self.start
    }

    pub fn period(self) -> Option<f64> {
        self.is_periodic.then(|| self.length())
    }

    /// The value at a share from 0 to 1. An end at infinity counts as lying 1 from the other.
    pub fn at(self, share: f64) -> f64 {
        match (self.start.is_finite(), self.end.is_finite()) {
            (true, true) => self.start + share * self.length(),
            (true, false) => self.start + share,
            (false, true) => self.end - 1.0 + share,
            (false, false) => share,
        }
    }

    /// The value within it that stands for `value`.
    pub fn bring_in(self, value: f64) -> f64 {
        match self.period() {
            Some(period) if value < self.start || value > self.end => {
                self.start + (value - self.start).rem_euclid(period)
            }
            _ => value.max(self.start).min(self.end),
        }
    }

    /// Keeps a value from running off an end, but lets it go round.
    pub fn limit(self, value: f64) -> f64 {
        if self.is_periodic { value } else { self.bring_in(value) }
    }

    /// The shortest step that has the same effect as `step`.
    pub fn shortest(self, step: f64) -> f64 {
        self.period().map_or(step, |period| step - (step / period).round() * period)
    }

    /// Those of `marks` that lie strictly between `low` and `high`, in every period.
    pub fn repeat(self, marks: &[f64], low: f64, high: f64) -> Vec<f64> {
        let period = self.period().unwrap_or(0.0);
        let first = self.period().map_or(0.0, |period| ((low - self.start) / period).floor());
        let mut found = Vec::new();
        for turn in 0..if self.is_periodic { MOST_PERIODS } else { 1 } {
            let shift = (first + f64::from(turn)) * period;
            if self.start + shift >= high {
                break;
            }
            let from = marks.partition_point(|mark| mark + shift <= low);
            found.extend(marks[from..].iter().map(|mark| mark + shift).take_while(|&mark| mark < high));
        }
        found
    }
}
