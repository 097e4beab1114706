//! Pixels as the encoders take them.

use std::ops::Range;

/// Red, green, blue and alpha. Alpha is not multiplied in.
pub(super) type Pixel = [u8; 4];

/// At least one pixel, in whole rows from the top.
#[derive(Clone, Copy)]
pub(super) struct Bitmap<'a> {
    pub width: usize,
    pub height: usize,
    pub pixels: &'a [Pixel],
}

impl<'a> Bitmap<'a> {
    /// The first `height` rows of `rgba`; `None` if that is nothing, or more than it holds.
    pub fn new(width: usize, height: usize, rgba: &'a [u8]) -> Option<Self> {
        let pixels = rgba.as_chunks().0.get(..width.checked_mul(height)?)?;
        (!pixels.is_empty()).then_some(Self { width, height, pixels })
    }

    pub fn is_opaque(self) -> bool {
        self.rows().all(|row| row.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255)
    }

    pub fn rows(self) -> impl Iterator<Item = &'a [Pixel]> {
        self.pixels.chunks_exact(self.width)
    }

    /// A copy in `scratch`, in which these columns and rows are clear.
    pub fn with_holes<'b>(
        self,
        holes: &mut dyn Iterator<Item = [Range<usize>; 2]>,
        scratch: &'b mut Vec<Pixel>,
    ) -> Bitmap<'b> {
        scratch.clear();
        scratch.extend_from_slice(self.pixels);
        for [columns, rows] in holes {
            for row in scratch.chunks_exact_mut(self.width).take(rows.end).skip(rows.start) {
                row[columns.clone()].fill([0; 4]);
            }
        }
        Bitmap { width: self.width, height: self.height, pixels: scratch }
    }

    /// A copy in `scratch` with half as many pixels each way.
    pub fn halved(self, scratch: &mut Vec<Pixel>) -> Bitmap<'_> {
        scratch.clear();
        for pair in self.pixels.chunks(2 * self.width) {
            let upper = pair[..self.width].chunks(2);
            let lower = pair[pair.len() - self.width..].chunks(2);
            scratch.extend(upper.zip(lower).map(|(upper, lower)| mean(upper, lower)));
        }
        Bitmap { width: self.width.div_ceil(2), height: self.height.div_ceil(2), pixels: scratch }
    }
}

/// Each colour counts by its alpha, so that clear pixels do not darken an edge.
fn mean(upper: &[Pixel], lower: &[Pixel]) -> Pixel {
    let pixels = || upper.iter().chain(lower).map(|pixel| pixel.map(u32::from));
    let alpha: u32 = pixels().map(|pixel| pixel[3]).sum();
    let level = |channel: usize| pixels().map(|pixel| pixel[channel] * pixel[3]).sum::<u32>() / alpha.max(1);
    [level(0), level(1), level(2), alpha / (upper.len() + lower.len()) as u32].map(|level| level as u8)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn bitmap(width: usize, pixels: &[Pixel]) -> Bitmap<'_> {
        Bitmap::new(width, pixels.len() / width, pixels.as_flattened()).unwrap()
    }

    pub fn noise(count: usize, seed: u64) -> Vec<Pixel> {
        let mut random = fastrand::Rng::with_seed(seed);
        (0..count).map(|_| random.u32(..).to_le_bytes()).collect()
    }

    #[test]
    fn a_bitmap_needs_all_of_its_pixels() {
        for (width, height) in [(0, 1), (1, 0), (2, 2), (usize::MAX, usize::MAX)] {
            assert!(Bitmap::new(width, height, &[0; 15]).is_none());
        }
        assert_eq!(Bitmap::new(1, 2, &[0; 15]).unwrap().rows().count(), 2);
    }

    #[test]
    fn halving_keeps_the_colour_of_an_edge_and_any_odd_row_or_column() {
        let red = [200, 0, 0, 255];
        let pixels = [red, [0; 4], red, red, [0; 4], red, red, red, [0; 4]];
        assert_eq!(bitmap(3, &pixels).halved(&mut Vec::new()).pixels, [[200, 0, 0, 127], red, red, [0; 4]]);
    }
}
