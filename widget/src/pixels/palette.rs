//! Counted colours in; a palette, and for each colour the entries that mix to it, out.
//!
//! Channels are in percent, as sixel has them.

use std::ops::Range;

use glam::{U8Vec3, Vec3A};

/// Terminals have 256 registers. One number is kept to mean a clear pixel.
pub(super) const MOST_COLORS: usize = 255;
/// Colours within this many percent in every channel can share an entry, since dithering hides
/// such steps. Every entry costs bytes: a shaded model takes over twice as many with a full palette.
const CLOSE_PERCENT: f32 = 5.0;
/// Up to this many entries cost little, so even close colours get their own.
const FEW_COLORS: usize = 32;
/// A colour on more than one in this many of the model's pixels is a flat face, and stays exact.
const FLAT_ONE_IN: u64 = 50;
/// A [`Mix`] counts its share in these parts.
pub(super) const MIX_PARTS: u8 = 16;
/// How many nearby entries a colour may mix its own with: enough to surround it. A power of two.
const NEIGHBORS: usize = 16;
/// What speckle costs against a wrong average, both as squared error. More gives bands, less gives grain.
const SPECKLE_WEIGHT: f32 = 0.1;

/// A colour, and how many pixels have it.
#[derive(Clone, Copy)]
pub(super) struct Swatch {
    pub percent: U8Vec3,
    pub count: u32,
}

/// A colour's own entry and two others, then the others' shares of [`MIX_PARTS`] in four bits each.
#[derive(Clone, Copy)]
pub(super) struct Mix(pub u32);

impl Mix {
    pub fn pure(own: u8) -> Self {
        Self(own.into())
    }

    pub fn own(self) -> u8 {
        self.0 as u8
    }

    /// The entry for a pixel whose dither `threshold` is below [`MIX_PARTS`].
    pub fn entry(self, threshold: u8) -> u8 {
        let shares = (self.0 >> 24) as u8;
        // The first takes the lowest thresholds and the second the highest.
        let byte = u32::from(threshold < shares & 15) + 2 * u32::from(threshold + (shares >> 4) >= MIX_PARTS);
        (self.0 >> (8 * byte)) as u8
    }
}

/// Swatches that share a palette entry.
struct Group {
    swatches: Range<usize>,
    mean: Vec3A,
    /// The summed squared error of its pixels, by channel.
    error: Vec3A,
    /// Whether its colours are further apart than [`CLOSE_PERCENT`].
    is_wide: bool,
}

impl Group {
    fn new(all: &[Swatch], range: Range<usize>) -> Self {
        let mut count = 0.0;
        let mut sum = Vec3A::ZERO;
        let mut squares = Vec3A::ZERO;
        let mut low = Vec3A::ZERO;
        let mut high = Vec3A::ZERO;
        // Sums about a member stay small enough for single precision.
        let origin = all.get(range.start).map_or(Vec3A::ZERO, |swatch| swatch.percent.as_vec3a());
        for swatch in &all[range.clone()] {
            let offset = swatch.percent.as_vec3a() - origin;
            let weight = swatch.count as f32;
            low = low.min(offset);
            high = high.max(offset);
            count += weight;
            sum += offset * weight;
            squares += offset * offset * weight;
        }
        let mean = sum / count;
        let is_wide = (high - low).max_element() > CLOSE_PERCENT;
        Self { swatches: range, mean: origin + mean, error: squares - mean * sum, is_wide }
    }

    /// Cuts across the worst channel at the mean, and returns the upper part if there are two.
    fn split(&mut self, all: &mut [Swatch]) -> Option<Self> {
        let channel = self.error.max_position();
        let Range { start, end } = self.swatches.clone();
        let threshold = self.mean[channel] as u8;
        let mut middle = start;
        for index in start..end {
            // Swapping either way spares a branch that cannot be predicted.
            let is_lower = all[index].percent[channel] <= threshold;
            all.swap(index, middle);
            middle += usize::from(is_lower);
        }
        if middle == start || middle == end {
            self.error = Vec3A::ZERO;
            self.is_wide = false;
            return None;
        }
        *self = Self::new(all, start..middle);
        Some(Self::new(all, middle..end))
    }
}

#[derive(Default)]
pub(super) struct Palette {
    groups: Vec<Group>,
    entries: Vec<Vec3A>,
}

impl Palette {
    /// In percent.
    pub fn entries(&self) -> impl Iterator<Item = U8Vec3> {
        self.entries.iter().map(|entry| entry.as_u8vec3())
    }

    /// Sets flat colours apart, then splits the worst group until all are narrow or the palette is full.
    pub fn choose(&mut self, swatches: &mut [Swatch], most_colors: usize) {
        let groups = &mut self.groups;
        groups.clear();
        // The commonest colour is most often the background, and so no part of the model.
        let counts = swatches.iter().map(|swatch| u64::from(swatch.count));
        let model_pixels = counts.clone().sum::<u64>() - counts.max().unwrap_or(0);
        for index in 0..swatches.len() {
            if u64::from(swatches[index].count) * FLAT_ONE_IN > model_pixels {
                let next = groups.len();
                swatches.swap(index, next);
                groups.push(Group::new(swatches, next..next + 1));
            }
        }
        if groups.len() < swatches.len() {
            groups.push(Group::new(swatches, groups.len()..swatches.len()));
        }
        while groups.len() < most_colors {
            let has_few = groups.len() < FEW_COLORS;
            let worst = groups
                .iter_mut()
                .filter(|group| group.is_wide || has_few && group.error.max_element() > 0.0)
                .max_by(|one, other| one.error.element_sum().total_cmp(&other.error.element_sum()));
            let Some(worst) = worst else { break };
            let upper = worst.split(swatches);
            groups.extend(upper);
        }
        self.entries.clear();
        self.entries.extend(groups.iter().map(|group| group.mean.round()));
    }

    /// Gives `found` the mix for each of the swatches, as [`Self::choose`] left them.
    pub fn mix(&self, swatches: &[Swatch], dithers: bool, mut found: impl FnMut(U8Vec3, Mix)) {
        for ((group, &entry), own) in self.groups.iter().zip(&self.entries).zip(0..=u8::MAX) {
            let mut neighbors = None;
            for swatch in &swatches[group.swatches.clone()] {
                let miss = swatch.percent.as_vec3a() - entry;
                let mix = if dithers && miss != Vec3A::ZERO {
                    neighbors.get_or_insert_with(|| self.neighbors(own)).mix(own, miss)
                } else {
                    Mix::pure(own)
                };
                found(swatch.percent, mix);
            }
        }
    }

    fn neighbors(&self, own: u8) -> Neighbors {
        let step_to = |other: u8| self.entries[usize::from(other)] - self.entries[usize::from(own)];
        // The distance above the entry's number, so that one integer sorts both.
        let mut ranked = [u32::MAX << 8 | u32::from(own); MOST_COLORS];
        for other in (0..self.entries.len() as u8).filter(|&other| other != own) {
            ranked[usize::from(other)] = (step_to(other).length_squared() as u32) << 8 | u32::from(other);
        }
        ranked.select_nth_unstable(NEIGHBORS);
        let entries: [u8; NEIGHBORS] = std::array::from_fn(|rank| ranked[rank] as u8);
        let steps = entries.map(step_to);
        Neighbors {
            entries,
            steps: [0, 1, 2].map(|channel| steps.map(|step| step[channel])),
            lengths_squared: steps.map(|step| step.length_squared().max(1.0)),
        }
    }
}

/// The entries nearest to one entry, and the steps to them, laid out for vector code.
struct Neighbors {
    entries: [u8; NEIGHBORS],
    steps: [[f32; NEIGHBORS]; 3],
    lengths_squared: [f32; NEIGHBORS],
}

impl Neighbors {
    /// One neighbour makes up for most of `miss`, and a second for what is left across it.
    fn mix(&self, own: u8, miss: Vec3A) -> Mix {
        let (first, first_share) = self.best_for(miss, MIX_PARTS - 1);
        let made_up =
            Vec3A::from(self.steps.map(|steps| steps[first])) * (f32::from(first_share) / f32::from(MIX_PARTS));
        let (second, second_share) = self.best_for(miss - made_up, MIX_PARTS - 1 - first_share);
        Mix(u32::from_le_bytes([own, self.entries[first], self.entries[second], first_share | second_share << 4]))
    }

    /// The rank of the neighbour that best makes up for `miss`, and its share, up to `most`.
    fn best_for(&self, miss: Vec3A, most: u8) -> (usize, u8) {
        let mut shares = [0.0; NEIGHBORS];
        let mut scores = [0; NEIGHBORS];
        for rank in 0..NEIGHBORS {
            let along = miss.x * self.steps[0][rank] + miss.y * self.steps[1][rank] + miss.z * self.steps[2][rank];
            let share = (along / self.lengths_squared[rank]).clamp(0.0, 1.0);
            let speckle = SPECKLE_WEIGHT * (1.0 - share);
            let gain = share * (2.0 * along - (share + speckle) * self.lengths_squared[rank]);
            // Positive floats sort as their bits do, and the lowest bits can carry the rank.
            shares[rank] = share;
            scores[rank] = gain.to_bits() as i32 & -(NEIGHBORS as i32) | rank as i32;
        }
        let best = scores.into_iter().fold(0, i32::max) as usize;
        let rank = best % NEIGHBORS;
        let has_gain = best >= NEIGHBORS;
        (rank, if has_gain { ((shares[rank] * f32::from(MIX_PARTS) + 0.5) as u8).min(most) } else { 0 })
    }
}
