//! Pixels in; a palette, and the register of every pixel, out.

use std::ops::Range;

use glam::U8Vec3;

use super::bitmap::{Bitmap, Pixel};
use super::margins;
use super::palette::{MIX_PARTS, MOST_COLORS, Mix, Palette, Swatch};

/// Stands in for the register of a pixel that is not drawn.
pub(super) const CLEAR: u8 = MOST_COLORS as u8;

/// A channel runs from 0 to 100 percent. A colour's key is its three channels in this base.
const LEVELS: u32 = 101;
/// The key after the last colour's, for pixels that are not drawn.
const CLEAR_KEY: u32 = LEVELS.pow(3);

/// What each byte of red, green and blue adds to a key.
static KEY_PARTS: [[u32; 256]; 3] = {
    let mut parts = [[0; 256]; 3];
    let mut byte = 0;
    while byte < 256 {
        let percent = (byte as u32 * 100 + 127) / 255;
        parts[0][byte] = percent * LEVELS * LEVELS;
        parts[1][byte] = percent * LEVELS;
        parts[2][byte] = percent;
        byte += 1;
    }
    parts
};

/// Bayer's thresholds. Unlike error diffusion they keep still from frame to frame.
const DITHER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
const _: () = assert!(MIX_PARTS as usize == DITHER.as_flattened().len());

#[derive(Clone, Copy)]
pub(super) struct Coloring {
    /// A draft has few colours and no dithering, so that its runs of one colour are long.
    pub draft_colors: Option<usize>,
    /// A pixel with less is not drawn.
    pub least_alpha: u8,
}

fn key_of([red, green, blue, alpha]: Pixel, least_alpha: u8) -> u32 {
    let part = |channel: usize, byte: u8| KEY_PARTS[channel][usize::from(byte)];
    if alpha < least_alpha { CLEAR_KEY } else { part(0, red) + part(1, green) + part(2, blue) }
}

fn percent_of(key: u32) -> U8Vec3 {
    U8Vec3::from([key / LEVELS / LEVELS, key / LEVELS % LEVELS, key % LEVELS].map(|level| level as u8))
}

fn key_of_percent(percent: U8Vec3) -> u32 {
    percent.to_array().into_iter().fold(0, |key, level| key * LEVELS + u32::from(level))
}

#[derive(Default)]
pub(super) struct Quantizer {
    /// By key: first the count of pixels, then their packed [`Mix`]. Of its 4 MB a frame touches
    /// little, and only that is wiped for the next.
    table: Vec<u32>,
    swatches: Vec<Swatch>,
    /// The key of the margins, and the columns between them in each row.
    blank: u32,
    spans: Vec<Range<usize>>,
    palette: Palette,
    least_alpha: u8,
}

impl Quantizer {
    /// Chooses the palette that [`Self::write_row`] then uses for this bitmap.
    pub fn study(&mut self, bitmap: Bitmap, Coloring { draft_colors, least_alpha }: Coloring) -> &Palette {
        self.least_alpha = least_alpha;
        self.count(bitmap);
        let Self { table, swatches, palette, .. } = self;
        palette.choose(swatches, draft_colors.unwrap_or(MOST_COLORS));
        palette.mix(swatches, draft_colors.is_none(), |percent, mix| table[key_of_percent(percent) as usize] = mix.0);
        table[CLEAR_KEY as usize] = Mix::pure(CLEAR).0;
        palette
    }

    fn count(&mut self, bitmap: Bitmap) {
        let Self { table, swatches, spans, least_alpha, .. } = self;
        if table.is_empty() {
            *table = vec![0; CLEAR_KEY as usize + 1];
        }
        for swatch in swatches.drain(..) {
            table[key_of_percent(swatch.percent) as usize] = 0;
        }
        // Never zero, so it never becomes a swatch.
        table[CLEAR_KEY as usize] = 1;

        let table = table.as_mut_slice();
        let mut add = |key: u32, count: usize| {
            let total = &mut table[key as usize];
            if *total == 0 {
                swatches.push(Swatch { percent: percent_of(key), count: 0 });
            }
            *total = total.saturating_add(count as u32);
        };
        let corner = bitmap.pixels[0];
        spans.clear();
        spans.extend(bitmap.rows().map(|row| {
            let span = margins::between(row, corner);
            row[span.clone()].iter().for_each(|&pixel| add(key_of(pixel, *least_alpha), 1));
            span
        }));
        self.blank = key_of(corner, *least_alpha);
        add(self.blank, bitmap.pixels.len() - spans.iter().map(Range::len).sum::<usize>());
        for swatch in swatches {
            swatch.count = table[key_of_percent(swatch.percent) as usize];
        }
    }

    /// The register of the pixels that [`Self::write_row`] leaves alone.
    pub fn blank(&self) -> u8 {
        Mix(self.table[self.blank as usize]).own()
    }

    /// Without dithering.
    pub fn register_of(&self, pixel: Pixel) -> u8 {
        Mix(self.table[key_of(pixel, self.least_alpha) as usize]).own()
    }

    /// Puts the registers of row `y`, but for its margins, in byte `lane` of the columns.
    pub fn write_row(&self, y: usize, row: &[Pixel], lane: usize, columns: &mut [[u8; 8]]) {
        let span = self.spans[y].clone();
        let thresholds = DITHER[y % 4];
        let table = self.table.as_slice();
        for ((&pixel, column), x) in row[span.clone()].iter().zip(&mut columns[span.clone()]).zip(span) {
            column[lane] = Mix(table[key_of(pixel, self.least_alpha) as usize]).entry(thresholds[x % 4]);
        }
    }
}
