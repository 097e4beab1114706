//! A finished frame, read by the tile, and its resolve into pixels.

use std::ops::Range;

use fearless_simd::{Level, Simd};
use glam::IVec2;

use super::SampleBuffers;
use super::sample::{EMPTY, KIND, PackedSum, SOLID, Sample, sample};
use crate::color::Rgb;
use crate::raster::parallel::Threads;
use crate::simd::dispatch;
use crate::simd::lanes::{LANES, columns, to_byte};
use crate::simd::vector::U32x16;

/// Enough rows of pixels at a time that handing them to a thread costs nothing.
const ROWS_AT_A_TIME: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Picture<'a> {
    pub buffers: &'a SampleBuffers,
    pub tiles: IVec2,
    pub samples_per_tile: IVec2,
    /// Whether a mask may have left its samples scattered.
    pub has_cutouts: bool,
    /// The instructions and the threads that it was drawn with.
    pub level: Level,
    pub threads: Threads,
}

impl<'a> Picture<'a> {
    /// All other tiles of the row are empty.
    pub fn drawn_tiles(&self, row: i32) -> Range<usize> {
        let IVec2 { x: width, y: height } = self.samples_per_tile;
        let samples = self.buffers.drawn_columns(row * height..(row + 1) * height);
        let end = samples.end.div_ceil(width as usize).min(self.tiles.x as usize);
        end.min(samples.start / width as usize)..end
    }

    /// The samples from a tile's first on. Sixteen tiles can be read from any tile.
    #[inline]
    pub fn samples_from(&self, tile: IVec2) -> &'a [Sample] {
        self.buffers.samples_from(tile * self.samples_per_tile)
    }

    /// Averages the samples of each tile into sRGB and alpha. Empty ones are `background`, or clear.
    pub fn resolve(&self, background: Option<Rgb>, bytes: &mut Vec<u8>) {
        let width = self.tiles.x as usize;
        let behind = background.map_or(EMPTY, |color| sample(SOLID, color));
        // Fresh zeros cost nothing until they are touched.
        let length = 4 * width * self.tiles.y as usize;
        let is_clear = bytes.is_empty() && behind == EMPTY;
        if bytes.len() != length {
            *bytes = vec![0; length];
        }
        let chunks = bytes.as_chunks_mut().0.chunks_mut(ROWS_AT_A_TIME * width);
        self.threads.for_each((0..).step_by(ROWS_AT_A_TIME).zip(chunks), |(first_row, chunk)| {
            for (row, pixels) in (first_row..).zip(chunk.chunks_mut(width)) {
                if !is_clear {
                    let drawn = self.drawn_tiles(row);
                    pixels[..drawn.start].fill(background.map_or([0; 4], Rgb::opaque));
                    pixels[drawn.end..].fill(background.map_or([0; 4], Rgb::opaque));
                }
                dispatch!(self.level, simd => match self.samples_per_tile.x {
                    1 => self.resolve_row::<_, 1>(simd, row, behind, pixels),
                    2 => self.resolve_row::<_, 2>(simd, row, behind, pixels),
                    _ => self.resolve_row::<_, 3>(simd, row, behind, pixels),
                });
            }
        });
    }

    /// This loop alone is compiled for each number of samples.
    #[inline(always)]
    fn resolve_row<S: Simd, const SIDE: usize>(&self, simd: S, row: i32, behind: Sample, pixels: &mut [[u8; 4]]) {
        let drawn = self.drawn_tiles(row);
        let behind = U32x16::splat(simd, behind);
        for (x, pixels) in drawn.clone().step_by(LANES).zip(pixels[drawn].chunks_mut(LANES)) {
            let first = self.samples_from(IVec2::new(x as i32, row));
            let mut tile = [[behind; SIDE]; SIDE];
            let mut differences = U32x16::splat(simd, 0);
            for line in 0..SIDE {
                tile[line] = columns::<S, SIDE>(simd, &first[line * self.buffers.stride()..]);
                for samples in tile[line] {
                    differences |= samples ^ tile[0][0];
                }
            }
            // Inside a surface that is shaded by the pixel, all samples agree.
            let resolved = if differences.simd_eq(0).all_true() {
                let samples = tile[0][0].simd_eq(EMPTY).select(behind, tile[0][0]);
                samples.simd_eq(EMPTY).select(samples, samples | KIND)
            } else {
                average(tile.as_flattened(), behind)
            };
            let bytes = resolved.to_array().map(u32::to_le_bytes);
            match pixels.first_chunk_mut() {
                Some(pixels) => *pixels = bytes,
                None => pixels.copy_from_slice(&bytes[..pixels.len()]),
            }
        }
    }
}

/// The mean colour of the covered samples, with their share as its alpha. Empty ones count as `behind`.
#[inline(always)]
fn average<S: Simd>(tile: &[U32x16<S>], behind: U32x16<S>) -> U32x16<S> {
    let mut sum = PackedSum::zero(behind.simd);
    for &samples in tile {
        sum = sum.plus(PackedSum::of(samples.simd_eq(EMPTY).select(behind, samples)));
    }
    let (levels, count) = sum.unpacked();
    let alpha = to_byte(count * (255.0 / tile.len() as f32));
    (levels * count.max(1.0).recip()).pack() | alpha << 24
}
