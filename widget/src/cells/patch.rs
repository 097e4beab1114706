//! The samples of one cell, and their sums over the parts that glyphs are made of.

use glam::{Vec3, Vec4};

use crate::raster::canvas::{EMPTY, INK, SOLID, Sample};

/// `W` by `H` samples.
#[derive(Clone, Copy)]
pub(crate) struct Patch<const W: usize, const H: usize>(pub [[Sample; W]; H]);

/// Where the sums of each way to divide a cell start, in [`Sums::parts`].
pub(crate) const ROWS: usize = 0;
pub(crate) const COLUMNS: usize = 8;
pub(crate) const QUADRANTS: usize = 16;
/// Two columns of three or four rows.
pub(crate) const TILES: usize = 20;
const PARTS: usize = 28;

/// Each sum holds the levels of red, green and blue, and 255 for each covered sample.
pub(crate) struct Sums {
    pub parts: [Vec4; PARTS],
    pub total: Vec4,
    /// How many samples `total` is over.
    pub count: f32,
}

/// The mean colour of the covered samples in a sum.
#[inline]
pub(crate) fn mean_color(sum: Vec4) -> Vec3 {
    sum.truncate() * (255.0 / sum.w.max(1.0))
}

/// Four bytes in four 16-bit lanes, so that one addition sums all channels: red, blue, green, kind.
#[inline(always)]
fn spread(sample: Sample) -> u64 {
    u64::from(sample & 0x00ff_00ff) | u64::from(sample & 0xff00_ff00) << 24
}

#[inline(always)]
fn gathered(sum: u64) -> Vec4 {
    let lane = |number: u32| f32::from((sum >> (16 * number)) as u16);
    Vec4::new(lane(0), lane(2), lane(1), lane(3))
}

impl<const W: usize, const H: usize> Patch<W, H> {
    /// From the canvas, given as the samples from the cell's first on.
    #[inline(always)]
    pub fn read(samples: &[Sample], stride: usize) -> Self {
        let mut patch = [[EMPTY; W]; H];
        for (y, row) in patch.iter_mut().enumerate() {
            row.copy_from_slice(&samples[y * stride..y * stride + W]);
        }
        Self(patch)
    }

    /// The bits that any sample has, and those that all have.
    #[inline(always)]
    pub fn bits(&self) -> (Sample, Sample) {
        self.0.as_flattened().iter().fold((0, !0), |(any, all), &sample| (any | sample, all & sample))
    }

    /// Whether the cell holds lines or lone points, and no surface.
    #[inline(always)]
    pub fn is_only_ink(&self) -> bool {
        self.bits().0 & SOLID == INK
    }

    #[inline(always)]
    pub fn fill_gaps(&mut self, filler: Sample) {
        for sample in self.0.as_flattened_mut() {
            *sample = if *sample == EMPTY { filler } else { *sample };
        }
    }

    /// `tile_rows` is 3 or 4 to have [`TILES`] summed. Eighths are summed only on a fine grid.
    #[inline(always)]
    pub fn sums(&self, tile_rows: usize) -> Sums {
        // Rows of samples, or eighths of the cell if that is fewer, each as its two halves.
        let mut halves = [[0u64; 2]; 8];
        let mut columns = [0u64; W];
        let (bands, per_band) = (H.min(8), H.div_ceil(8));
        for (y, row) in self.0.iter().enumerate() {
            for (x, &sample) in row.iter().enumerate() {
                columns[x] += spread(sample);
                halves[y / per_band][2 * x / W] += spread(sample);
            }
        }
        let mut parts = [Vec4::ZERO; PARTS];
        if H >= 8 {
            for (band, [left, right]) in halves.iter().enumerate() {
                parts[ROWS + band] = gathered(left + right);
            }
            for (x, &column) in columns.iter().enumerate() {
                parts[COLUMNS + x] = gathered(column);
            }
        }
        for side in 0..2 {
            let rows = |range: std::ops::Range<usize>| gathered(halves[range].iter().map(|band| band[side]).sum());
            parts[QUADRANTS + side] = rows(0..bands / 2);
            parts[QUADRANTS + 2 + side] = rows(bands / 2..bands);
            if tile_rows == 4 {
                (0..4).for_each(|row| parts[TILES + 2 * row + side] = rows(row * bands / 4..(row + 1) * bands / 4));
            } else if tile_rows == 3 && bands == 3 {
                (0..3).for_each(|row| parts[TILES + 2 * row + side] = rows(row..row + 1));
            } else if tile_rows == 3 {
                // The thirds pass through the third and the sixth eighth.
                let (upper, lower) = (rows(2..3) / 3.0, rows(5..6) / 3.0);
                parts[TILES + side] = rows(0..2) + 2.0 * upper;
                parts[TILES + 2 + side] = upper + rows(3..5) + lower;
                parts[TILES + 4 + side] = 2.0 * lower + rows(6..8);
            }
        }
        Sums { parts, total: gathered(columns.iter().sum()), count: (W * H) as f32 }
    }
}

impl Sums {
    /// The eight dots of braille, if four rows of tiles were summed.
    pub fn dots(&self) -> &[Vec4] {
        &self.parts[TILES..TILES + 8]
    }

    /// The share of one of [`Self::dots`] that is covered.
    pub fn dot_coverage(&self, dot: Vec4) -> f32 {
        dot.w * 8.0 / (255.0 * self.count)
    }
}
