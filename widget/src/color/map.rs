//! Numbers to colours.

use std::ops::RangeInclusive;

use super::Rgb;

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
    pub(crate) const UNKNOWN: Rgb = Rgb(128, 128, 128);

    /// Blends between evenly spaced `stops`, the first at the start of `range`.
    #[must_use]
    pub fn from_stops(range: RangeInclusive<f32>, stops: &[Rgb]) -> Self {
        Self { range, stops: stops.to_vec() }
    }

    /// The same, from ratatui's colours or any others that convert.
    #[must_use]
    pub fn from_colors(range: RangeInclusive<f32>, stops: impl IntoIterator<Item = impl Into<Rgb>>) -> Self {
        Self { range, stops: stops.into_iter().map(Into::into).collect() }
    }

    /// Purple through green to yellow. Equal steps look equal, also in grey and to colour-blind readers.
    #[must_use]
    pub fn viridis(range: RangeInclusive<f32>) -> Self {
        Self::sampled(range, colorous::VIRIDIS)
    }

    /// Blue through magenta to yellow, in steps that look equal.
    #[must_use]
    pub fn plasma(range: RangeInclusive<f32>) -> Self {
        Self::sampled(range, colorous::PLASMA)
    }

    /// Black through red to yellow, in steps that look equal.
    #[must_use]
    pub fn inferno(range: RangeInclusive<f32>) -> Self {
        Self::sampled(range, colorous::INFERNO)
    }

    /// Black through purple to cream, in steps that look equal.
    #[must_use]
    pub fn magma(range: RangeInclusive<f32>) -> Self {
        Self::sampled(range, colorous::MAGMA)
    }

    /// Navy through grey to yellow, which looks the same to most colour-blind readers.
    #[must_use]
    pub fn cividis(range: RangeInclusive<f32>) -> Self {
        Self::sampled(range, colorous::CIVIDIS)
    }

    /// A smooth rainbow. It shows small differences well, but has no order in grey.
    #[must_use]
    pub fn turbo(range: RangeInclusive<f32>) -> Self {
        Self::sampled(range, colorous::TURBO)
    }

    fn sampled(range: RangeInclusive<f32>, gradient: colorous::Gradient) -> Self {
        /// Blends between this many are within a few levels of the published tables.
        const STOPS: usize = 64;
        Self::from_colors(range, (0..STOPS).map(|stop| gradient.eval_rational(stop, STOPS).into_array()))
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

    /// The colour of one of several things that have no order. Eight differ clearly from each
    /// other, on dark and light themes and in 16 colours; then they repeat.
    #[must_use]
    pub fn category(number: usize) -> Rgb {
        const COLORS: [Rgb; 8] = [
            Rgb(66, 133, 244),
            Rgb(232, 164, 28),
            Rgb(46, 176, 76),
            Rgb(228, 66, 66),
            Rgb(184, 84, 214),
            Rgb(28, 184, 196),
            Rgb(136, 136, 136),
            Rgb(246, 120, 220),
        ];
        COLORS[number % COLORS.len()]
    }

    /// The values of its first and last colour.
    #[must_use]
    pub fn range(&self) -> RangeInclusive<f32> {
        self.range.clone()
    }

    /// The same colours over another range.
    pub(crate) fn over(self, range: RangeInclusive<f32>) -> Self {
        Self { range, ..self }
    }

    /// How far along the range a value is: 0 to 1, or a little beyond.
    pub(crate) fn share(&self, value: f32) -> f32 {
        let share = (value - self.range.start()) / (self.range.end() - self.range.start());
        if share.is_nan() { 0.5 } else { share.clamp(-1.0, 2.0) }
    }

    /// The colour of `value`.
    #[must_use]
    pub fn color(&self, value: f32) -> Rgb {
        if value.is_nan() || self.stops.is_empty() {
            return Self::UNKNOWN;
        }
        let share = self.share(value).clamp(0.0, 1.0);
        let last = self.stops.len() - 1;
        let place = share * last as f32;
        let below = (place as usize).min(last);
        let [from, to] = [below, (below + 1).min(last)].map(|stop| self.stops[stop].levels());
        Rgb::from_levels(from.lerp(to, place.fract()))
    }
}
