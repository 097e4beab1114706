//! Numbers to colours.

use std::ops::RangeInclusive;

use crate::color::Rgb;

/// Turns a value in a range into a colour, for temperatures, heights and the like.
///
/// Values beyond the range take the colour of its end; NaN is grey.
///
/// ```
/// # use ratatui_viewport3d::{ColorMap, Rgb};
/// let map = ColorMap::from_stops(20.0..=80.0, &[Rgb(0, 0, 200), Rgb(200, 0, 0)]);
/// assert_eq!(map.color(50.0), Rgb(100, 0, 100));
/// assert_eq!(map.color(999.0), Rgb(200, 0, 0));
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct ColorMap {
    range: RangeInclusive<f32>,
    stops: Vec<Rgb>,
}

impl ColorMap {
    const UNKNOWN: Rgb = Rgb(128, 128, 128);

    /// Blends between evenly spaced `stops`, the first at the start of `range`.
    #[must_use]
    pub fn from_stops(range: RangeInclusive<f32>, stops: &[Rgb]) -> Self {
        Self { range, stops: stops.to_vec() }
    }

    /// Indigo through red to yellow: hotter is brighter.
    #[must_use]
    pub fn heat(range: RangeInclusive<f32>) -> Self {
        let stops = [(62, 48, 140), (150, 48, 140), (226, 76, 78), (250, 150, 44), (250, 232, 110)];
        Self::from_stops(range, &stops.map(Rgb::from))
    }

    /// Blue through green to yellow: ordered for most colour-blind readers too.
    #[must_use]
    pub fn ocean(range: RangeInclusive<f32>) -> Self {
        let stops = [(58, 52, 140), (44, 112, 168), (36, 164, 150), (118, 206, 96), (240, 230, 80)];
        Self::from_stops(range, &stops.map(Rgb::from))
    }

    /// Blue through grey to red, for values on either side of a middle.
    #[must_use]
    pub fn diverging(range: RangeInclusive<f32>) -> Self {
        Self::from_stops(range, &[Rgb(52, 96, 208), Rgb(214, 212, 208), Rgb(204, 48, 44)])
    }

    /// The colour of `value`.
    #[must_use]
    pub fn color(&self, value: f32) -> Rgb {
        if value.is_nan() || self.stops.is_empty() {
            return Self::UNKNOWN;
        }
        let share = (value - self.range.start()) / (self.range.end() - self.range.start());
        let share = if share.is_nan() { 0.5 } else { share.clamp(0.0, 1.0) };
        let last = self.stops.len() - 1;
        let place = share * last as f32;
        let below = (place as usize).min(last);
        let [from, to] = [below, (below + 1).min(last)].map(|stop| self.stops[stop].levels());
        Rgb::from_levels(from.lerp(to, place.fract()))
    }
}
