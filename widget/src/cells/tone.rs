//! Brightness as an amount of ink, for pictures that have one colour to a cell, or none.

use glam::{IVec2, Vec3};

use crate::color::{Rgb, luminance};

/// Whether ink is lighter or darker than what it is drawn on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Paper {
    Dark,
    Light,
}

impl Paper {
    /// From 0 to 1. Lit surfaces rarely reach black or white, so their usual range is stretched.
    pub fn ink(self, levels: Vec3) -> f32 {
        let brightness = (luminance(levels) + levels.max_element()) / 510.0;
        let stretched = ((brightness - 0.22) / 0.64).clamp(0.0, 1.0);
        let stretched = stretched * (0.45 + 0.55 * stretched);
        if self == Self::Dark { stretched } else { 1.0 - stretched }
    }

    /// Thin strokes cover little of a cell, so their colour is pushed away from the paper's.
    pub fn stroke_color(self, levels: Vec3) -> Rgb {
        let peak = levels.max_element().max(1.0);
        let wanted = if self == Self::Dark { (110.0 + 0.72 * peak).min(255.0) } else { 0.55 * peak };
        Rgb::from_levels((levels + 4.0) * (wanted / (peak + 4.0)))
    }
}

/// The 4x4 Bayer threshold, from 0 to 1. It belongs to the screen, so a still picture holds still.
pub(crate) fn threshold(at: IVec2) -> f32 {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    (f32::from(BAYER[(at.y & 3) as usize][(at.x & 3) as usize]) + 0.5) / 16.0
}
