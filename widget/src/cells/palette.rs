//! The nearest colours of the 256- and 16-colour palettes, judged in Oklab (Ottosson, 2020).

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::{Mat3, Vec3, Vec3Swizzles};
use ratatui_core::style::Color;

use crate::basics::sort;
use crate::color::{NAMED_COLORS, Rgb};

/// The palette's nearest colour, and the two that come nearer still with some quarters of the second.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mixture {
    pub nearest: Color,
    pub first: Color,
    pub second: Color,
    pub quarters: u8,
}

const BITS: u32 = 6;
/// Mixtures are made of this many of the nearest colours.
const CANDIDATES: usize = 16;
const FOUND: u8 = 4;

pub(crate) struct Palette {
    /// The terminal's colour and its place in Oklab.
    entries: Vec<(Color, Vec3)>,
    /// How much the difference between two mixed colours counts, since the texture shows.
    texture_cost: f32,
    /// Found on first use: a byte for each of the three entries, then the quarters and `FOUND`.
    mixtures: Vec<AtomicU32>,
}

/// The first sixteen colours are left out, because themes change them.
pub(crate) static ANSI_256: LazyLock<Palette> =
    LazyLock::new(|| Palette::new((16..=255).map(Color::Indexed).map(|color| (color, color.into())), 0.04));

pub(crate) static ANSI_16: LazyLock<Palette> = LazyLock::new(|| Palette::new(NAMED_COLORS.into_iter(), 0.03));

fn oklab(color: Rgb) -> Vec3 {
    const TO_CONES: [f32; 9] =
        [0.412_221, 0.211_903, 0.088_302, 0.536_333, 0.680_700, 0.281_719, 0.051_446, 0.107_397, 0.629_979];
    const TO_LAB: [f32; 9] =
        [0.210_454, 1.977_998, 0.025_904, 0.793_618, -2.428_592, 0.782_772, -0.004_072, 0.450_594, -0.808_676];
    Mat3::from_cols_array(&TO_LAB) * (Mat3::from_cols_array(&TO_CONES) * color.to_linear()).map(f32::cbrt)
}

/// A squared distance in which a stray tint counts for more: on a shaded surface it is a stain,
/// while a slip in lightness or a paler colour passes for shading.
fn mismatch(shown: Vec3, wanted: Vec3) -> f32 {
    let tint = shown.yz();
    let own = wanted.yz();
    let paler = own * (tint.dot(own) / (own.length_squared() + 1e-6)).clamp(0.0, 1.0);
    shown.distance_squared(wanted) + 1.5 * tint.distance_squared(own) + 2.5 * tint.distance_squared(paler)
}

impl Palette {
    fn new(entries: impl Iterator<Item = (Color, Rgb)>, texture_cost: f32) -> Self {
        Self {
            entries: entries.map(|(color, value)| (color, oklab(value))).collect(),
            texture_cost,
            mixtures: (0..1 << (3 * BITS)).map(|_| AtomicU32::new(0)).collect(),
        }
    }

    pub fn mixture(&self, color: Rgb) -> Mixture {
        let steps = [color.0, color.1, color.2].map(|level| level >> (8 - BITS));
        let slot = &self.mixtures[steps.iter().fold(0, |index, &step| index << BITS | usize::from(step))];
        if slot.load(Ordering::Relaxed) == 0 {
            let wanted = oklab(steps.map(|step| step << (8 - BITS) | step >> (2 * BITS - 8)).into());
            slot.store(u32::from_le_bytes(self.search(wanted)), Ordering::Relaxed);
        }
        let [nearest, first, second, quarters] = slot.load(Ordering::Relaxed).to_le_bytes();
        let [nearest, first, second] = [nearest, first, second].map(|entry| self.entries[usize::from(entry)].0);
        Mixture { nearest, first, second, quarters: quarters & !FOUND }
    }

    fn search(&self, wanted: Vec3) -> [u8; 4] {
        let place = |entry: u8| self.entries[usize::from(entry)].1;
        let mut ranking = [0; 256];
        let ranking = &mut ranking[..self.entries.len()];
        for (number, (rank, &(_, shown))) in ranking.iter_mut().zip(&self.entries).enumerate() {
            *rank = sort::pair(mismatch(shown, wanted).to_bits(), number as u32);
        }
        ranking.sort_unstable();
        let near: [u8; CANDIDATES] = std::array::from_fn(|rank| ranking[rank] as u8);
        let nearest = near[0];
        let mut least = mismatch(place(nearest), wanted);
        let mut best = [nearest, nearest, nearest, FOUND];
        for (&first, &second) in near.iter().flat_map(|first| near.iter().map(move |second| (first, second))) {
            for quarters in [1, 2] {
                let mixed = place(first).lerp(place(second), f32::from(quarters) / 4.0);
                let cost = mismatch(mixed, wanted) + self.texture_cost * place(first).distance_squared(place(second));
                if cost < least {
                    least = cost;
                    best = [nearest, first, second, FOUND | quarters];
                }
            }
        }
        best
    }
}
