//! Orders things along a Z curve, so that neighbours in the list are neighbours in space.

use glam::{UVec3, Vec3};

use crate::bounds::Bounds;

/// Bits per axis in a code.
pub(crate) const AXIS_BITS: u32 = 10;

/// Maps points within a box to 30-bit codes on a grid of cubes.
pub(crate) struct Curve {
    corner: Vec3,
    cubes_per_unit: f32,
}

impl Curve {
    pub fn through(bounds: &Bounds) -> Self {
        let cubes = f64::from(1 << AXIS_BITS);
        Self { corner: bounds.min.as_vec3(), cubes_per_unit: (cubes / bounds.size().max_element()) as f32 }
    }

    pub fn cube_size(&self) -> f32 {
        self.cubes_per_unit.recip()
    }

    /// The code in the high half and `index` in the low half.
    #[inline]
    pub fn key(&self, point: Vec3, index: u32) -> u64 {
        /// Each number with two zeros after each of its bits.
        const SPREAD: [u32; 1 << AXIS_BITS] = {
            let mut spread = [0; 1 << AXIS_BITS];
            let mut number = 1;
            while number < spread.len() {
                spread[number] = spread[number / 2] << 3 | number as u32 & 1;
                number += 1;
            }
            spread
        };
        let place = (point - self.corner) * self.cubes_per_unit;
        let [x, y, z] =
            [place.x, place.y, place.z].map(|cubes| SPREAD[(cubes as i32).clamp(0, SPREAD.len() as i32 - 1) as usize]);
        u64::from(x | y << 1 | z << 2) << 32 | u64::from(index)
    }
}

/// The column, row and layer of a key's cube.
#[inline]
pub(crate) fn cube(key: u64) -> UVec3 {
    let mut bits = UVec3::splat((key >> 32) as u32) >> UVec3::new(0, 1, 2) & 0x0924_9249;
    for (shift, mask) in [(2u32, 0x030c_30c3), (4, 0x0300_f00f), (8, 0x0300_00ff), (16, 0x3ff)] {
        bits = (bits | bits >> shift) & mask;
    }
    bits
}

/// The runs of sorted keys that share a cube, when the grid has been halved so many times.
pub(crate) fn by_cube(keys: &[u64], halvings: u32) -> impl Iterator<Item = &[u64]> {
    keys.chunk_by(move |a, b| (a ^ b) >> (32 + 3 * halvings) == 0)
}

/// Sorts keys by their codes, one digit at a time.
pub(crate) fn sort(keys: &mut Vec<u64>) {
    const DIGITS: usize = 1 << AXIS_BITS;
    if keys.len() < DIGITS {
        return keys.sort_unstable();
    }
    let digit_at = |key: u64, place: usize| (key >> (32 + place as u32 * AXIS_BITS)) as usize % DIGITS;
    let mut sorted = vec![0; keys.len()];
    let mut counts = [[0; DIGITS]; 3];
    keys.iter().for_each(|&key| (0..3).for_each(|place| counts[place][digit_at(key, place)] += 1));
    for (place, next) in counts.iter_mut().enumerate() {
        let digit = |key| digit_at(key, place);
        let mut total = 0;
        next.iter_mut().for_each(|slot| total += std::mem::replace(slot, total));
        for &key in keys.iter() {
            sorted[next[digit(key)]] = key;
            next[digit(key)] += 1;
        }
        std::mem::swap(keys, &mut sorted);
    }
}
