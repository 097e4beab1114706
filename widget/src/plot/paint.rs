//! The colours of a series, chosen to show against the backdrop.

use std::sync::Arc;

use glam::{DVec4, FloatExt};

use super::axis::scale::Scale;
use crate::cells::palette::ANSI_16;
use crate::color::Rgb;
use crate::color::map::ColorMap;
use crate::screen::ColorDepth;

pub(super) const STEPS: usize = 256;
/// Each end of a colour map is left off until it has this contrast with the backdrop, but by no more than this share.
const LEAST_CONTRAST: f32 = 1.6;
const MOST_TRIM: f32 = 0.25;
/// Without colour, these greys give the least and the most ink.
const GREYS: [Rgb; 2] = [Rgb(70, 70, 70), Rgb(235, 235, 235)];
/// Without colour, series of one colour take these shares of ink in turn.
const INKS: [f32; 3] = [1.0, 0.15, 0.6];

/// What a chart is seen on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Theme {
    pub backdrop: Rgb,
    pub depth: ColorDepth,
}

impl Theme {
    pub fn is_colorless(self) -> bool {
        self.depth == ColorDepth::None
    }

    /// The colour of the series that is `turn`th among those of one colour.
    pub fn plain(self, color: Rgb, turn: usize) -> Rgb {
        match self.depth {
            ColorDepth::None => self.grey(INKS[turn % INKS.len()]),
            // Any other would be mixed from two, and its edges would not match its inside.
            ColorDepth::Ansi16 => ANSI_16.mixture(color).nearest.into(),
            ColorDepth::Ansi256 | ColorDepth::TrueColor => color,
        }
    }

    /// The backdrop, mixed with this share of black or white, whichever shows on it.
    pub fn ink(self, share: f32) -> Rgb {
        Rgb::from_levels(self.backdrop.levels().lerp(self.backdrop.ink().levels(), share))
    }

    /// The grey that is drawn with this share of the most ink.
    pub fn grey(self, share: f32) -> Rgb {
        ColorMap::from_stops(0.0..=1.0, &GREYS).color(if self.backdrop.is_light() { 1.0 - share } else { share })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Paint {
    Plain(Rgb),
    Ramp(Ramp),
}

/// A colour map along a scale.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Ramp {
    pub scale: Scale,
    /// Whether it reads each datum's z, and not its value.
    pub is_by_height: bool,
    pub colors: Arc<[Rgb; STEPS]>,
}

impl Ramp {
    /// For a datum without a value.
    const UNKNOWN: Rgb = Rgb(128, 128, 128);

    /// `map` runs from 0 to 1.
    pub fn new(map: &ColorMap, scale: Scale, is_by_height: bool, theme: Theme) -> Self {
        let trims = (0..).map(|step| step as f32 / STEPS as f32).take_while(|&trim| trim < MOST_TRIM);
        let shows = |share: f32| map.color(share).contrast(theme.backdrop) >= LEAST_CONTRAST;
        let first = trims.clone().find(|&trim| shows(trim)).unwrap_or(MOST_TRIM);
        let last = 1.0 - trims.clone().find(|&trim| shows(1.0 - trim)).unwrap_or(MOST_TRIM);
        let color = |step: usize| match step as f32 / (STEPS - 1) as f32 {
            share if theme.is_colorless() => theme.grey(share),
            share => map.color(FloatExt::lerp(first, last, share)),
        };
        Self { scale, is_by_height, colors: Arc::new(std::array::from_fn(color)) }
    }

    /// Where a datum is along it; NaN if it has no value.
    #[inline]
    pub fn share(&self, datum: DVec4) -> f32 {
        self.scale.share(if self.is_by_height { datum.z } else { datum.w }) as f32
    }

    #[inline]
    pub fn color(&self, share: f32) -> Rgb {
        if share.is_nan() { Self::UNKNOWN } else { self.colors[((share * STEPS as f32) as usize).min(STEPS - 1)] }
    }
}

impl Paint {
    pub fn ramp(&self) -> Option<&Ramp> {
        if let Self::Ramp(ramp) = self { Some(ramp) } else { None }
    }

    pub fn color(&self, datum: DVec4) -> Rgb {
        match self {
            Self::Plain(color) => *color,
            Self::Ramp(ramp) => ramp.color(ramp.share(datum)),
        }
    }
}
