//! Brightness as an amount of ink, for pictures that have one colour to a cell, or none.

use std::ops::Range;

use glam::{FloatExt, IVec2, Vec3};

use crate::color::{Rgb, luminance};

/// Lit surfaces rarely reach black or white, so this range of brightness is stretched to all of the ink.
const USUAL_BRIGHTNESS: Range<f32> = 0.22..0.86;
/// The share of the ink that follows the square of the brightness, which opens up the light tones.
const CURVE: f32 = 0.55;
/// On dark, a stroke's brightest channel is this level plus a share of its own. On light it is a share.
const LIGHT_STROKE_FLOOR: f32 = 110.0;
const LIGHT_STROKE_GAIN: f32 = 0.72;
const DARK_STROKE_GAIN: f32 = 0.55;
/// Added to each level first, so that black has a hue to brighten.
const BLACK_LIFT: f32 = 4.0;
/// The quarters of a shade glyph with no ink and with all, before rounding down, and their dither.
const SHADE_QUARTERS: Range<f32> = 1.3..4.4;
const SHADE_DITHER: f32 = 0.4;

/// Whether ink is lighter or darker than what it is drawn on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Polarity {
    LightOnDark,
    DarkOnLight,
}

impl Polarity {
    /// A backdrop that is not known is taken to be dark.
    pub fn on(backdrop: Option<Rgb>) -> Self {
        if backdrop.is_some_and(Rgb::is_light) { Self::DarkOnLight } else { Self::LightOnDark }
    }

    /// From 0 to 1.
    pub fn ink(self, levels: Vec3) -> f32 {
        let brightness = luminance(levels).midpoint(levels.max_element()) / 255.0;
        let stretched = f32::inverse_lerp(USUAL_BRIGHTNESS.start, USUAL_BRIGHTNESS.end, brightness).clamp(0.0, 1.0);
        let curved = FloatExt::lerp(stretched, stretched * stretched, CURVE);
        if self == Self::LightOnDark { curved } else { 1.0 - curved }
    }

    /// Thin strokes cover little of a cell, so their colour is pushed away from the background's.
    pub fn stroke_color(self, levels: Vec3) -> Rgb {
        let peak = levels.max_element().max(1.0);
        let wanted = match self {
            Self::LightOnDark => (LIGHT_STROKE_FLOOR + LIGHT_STROKE_GAIN * peak).min(255.0),
            Self::DarkOnLight => DARK_STROKE_GAIN * peak,
        };
        Rgb::from_levels((levels + BLACK_LIFT) * (wanted / (peak + BLACK_LIFT)))
    }
}

/// The shade glyph for an amount of ink in a cell.
pub(crate) fn shade_quarters(ink: f32, cell: IVec2) -> u8 {
    (FloatExt::lerp(SHADE_QUARTERS.start, SHADE_QUARTERS.end, ink) + SHADE_DITHER * (threshold(cell) - 0.5)) as u8
}

/// The 4x4 Bayer threshold, from 0 to 1. It belongs to the screen, so a still picture holds still.
pub(crate) fn threshold(at: IVec2) -> f32 {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    (f32::from(BAYER[(at.y & 3) as usize][(at.x & 3) as usize]) + 0.5) / 16.0
}
