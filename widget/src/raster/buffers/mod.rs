//! The depth and sample buffers, and the bands that threads draw them in.
//!
//! Depth is kept as *nearness*: larger is nearer, 0 is empty, and it is linear across a triangle
//! on the screen. The buffers know which of their parts were drawn in, so that a frame clears,
//! shades and reads only those.

pub(crate) mod blocks;
pub(crate) mod picture;
pub(crate) mod sample;

use std::hint::black_box;
use std::ops::Range;

use fearless_simd::{Level, Simd};
use glam::IVec2;

use self::blocks::{BLOCK, BlockGrid, BlockRow};
use self::sample::{EMPTY, Sample};
use super::target::Region;
use crate::simd::dispatch;
use crate::simd::lanes::{LANES, gather_squares, gathered};
use crate::simd::vector::{F32x16, I32x16, U32x16};

/// Rows that share one [`DrawnColumns`].
const STRIP_ROWS: i32 = 8;
/// Rows are padded to this many samples: sixteen quads, which are shaded together.
const ROW_UNIT: usize = 2 * LANES;
/// Sixteen of the widest tiles, which may be read together from the last one on.
const TAIL: usize = 8 * LANES;

/// The samples in a page of memory.
const PAGE: usize = 1024;

/// The shape of the buffers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    /// In whole blocks.
    pub size: IVec2,
    pub stride: usize,
    /// Samples before each row that stay empty, so that vector code may look aside. It is never 0.
    margin: usize,
}

impl Layout {
    pub fn new(samples: IVec2, margin: usize) -> Self {
        let size = (samples + BLOCK - 1) / BLOCK * BLOCK;
        let margin = margin.max(1).next_multiple_of(LANES);
        // With an odd number of cache lines in a row, a column spreads over the whole cache.
        let lines = ((size.x as usize).next_multiple_of(ROW_UNIT) + margin) / LANES;
        Self { size, stride: (lines | 1) * LANES, margin }
    }

    fn len(&self) -> usize {
        self.stride * self.size.y as usize
    }

    /// The height of each of `count` bands.
    pub fn band_rows(&self, count: usize) -> usize {
        (self.size.y as usize).div_ceil(count).next_multiple_of(STRIP_ROWS as usize)
    }
}

/// The columns that have been drawn in, in some rows.
#[derive(Debug, Clone, Copy)]
pub(crate) struct DrawnColumns {
    start: i32,
    end: i32,
    has_lines: bool,
}

impl DrawnColumns {
    const EMPTY: Self = Self { start: i32::MAX, end: 0, has_lines: false };

    /// Widened to multiples of `unit`.
    fn columns(self, unit: usize) -> Range<usize> {
        if self.start < self.end {
            self.start as usize / unit * unit..(self.end as usize).next_multiple_of(unit)
        } else {
            0..0
        }
    }
}

/// Zeros whose rows start on cache lines.
#[derive(Debug, Default)]
struct AlignedBuffer<T> {
    values: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> AlignedBuffer<T> {
    /// Its memory costs nothing until it is touched. Each `number` starts elsewhere in a page, since
    /// a load waits for an earlier store to the same place in any page.
    fn new(layout: &Layout, number: usize) -> Self {
        let before = layout.margin + number * PAGE / 4;
        let values = vec![T::default(); before + PAGE + layout.len() + TAIL];
        Self { start: before + values.as_ptr().align_offset(PAGE * size_of::<T>()) % PAGE, values }
    }

    fn bands(&mut self, layout: &Layout, rows: usize) -> impl Iterator<Item = &mut [T]> + use<'_, T> {
        self.values[self.start..][..layout.len()].chunks_mut(rows * layout.stride)
    }
}

#[derive(Debug, Default)]
pub(crate) struct SampleBuffers {
    layout: Layout,
    depth: AlignedBuffer<f32>,
    samples: AlignedBuffer<Sample>,
    /// Apart from the depth of surfaces, which other bands read while lines are drawn.
    line_depth: AlignedBuffer<f32>,
    strips: Vec<DrawnColumns>,
}

impl SampleBuffers {
    pub fn reshape(&mut self, layout: Layout) {
        if self.layout != layout {
            let strips = vec![DrawnColumns::EMPTY; (layout.size.y as usize).div_ceil(STRIP_ROWS as usize)];
            let depth = AlignedBuffer::new(&layout, 0);
            let line_depth = AlignedBuffer::new(&layout, 1);
            *self = Self { layout, depth, samples: AlignedBuffer::new(&layout, 2), line_depth, strips };
        }
    }

    /// Each band with its part of the depth buffer.
    pub fn bands_with_depth(&mut self, rows: usize) -> impl Iterator<Item = (Band<'_>, &mut [f32])> {
        let Self { layout, depth, samples, line_depth, strips } = self;
        bands(layout, rows, samples, line_depth, strips).zip(depth.bands(layout, rows))
    }

    /// The bands, and the whole depth buffer for all of them to read.
    pub fn bands_and_depth(&mut self, rows: usize) -> (impl Iterator<Item = Band<'_>>, DepthMap<'_>) {
        let Self { layout, depth, samples, line_depth, strips } = self;
        (bands(layout, rows, samples, line_depth, strips), DepthMap { layout: *layout, depth })
    }

    pub fn depth(&self) -> DepthMap<'_> {
        DepthMap { layout: self.layout, depth: &self.depth }
    }

    pub fn stride(&self) -> usize {
        self.layout.stride
    }

    /// All samples from one on, and some more after the last.
    #[inline]
    pub fn samples_from(&self, at: IVec2) -> &[Sample] {
        &self.samples.values[self.samples.start + at.y as usize * self.layout.stride + at.x as usize..]
    }

    /// All other columns of these rows are empty.
    pub fn drawn_columns(&self, rows: Range<i32>) -> Range<usize> {
        let strips = &self.strips[(rows.start / STRIP_ROWS) as usize..=((rows.end - 1) / STRIP_ROWS) as usize];
        let union = |all: DrawnColumns, one: &DrawnColumns| DrawnColumns {
            start: all.start.min(one.start),
            end: all.end.max(one.end),
            ..all
        };
        strips.iter().fold(DrawnColumns::EMPTY, union).columns(1)
    }
}

fn bands<'a>(
    layout: &'a Layout,
    rows: usize,
    samples: &'a mut AlignedBuffer<Sample>,
    line_depth: &'a mut AlignedBuffer<f32>,
    strips: &'a mut [DrawnColumns],
) -> impl Iterator<Item = Band<'a>> {
    let planes = samples.bands(layout, rows).zip(line_depth.bands(layout, rows));
    let parts = planes.zip(strips.chunks_mut(rows / STRIP_ROWS as usize));
    (0..).step_by(rows).zip(parts).map(move |(top, ((samples, line_depth), strips))| {
        let region =
            Region { start: IVec2::new(0, top), end: layout.size.with_y(layout.size.y.min(top + rows as i32)) };
        Band { region, stride: layout.stride, samples, line_depth, strips }
    })
}

/// Some rows of the buffers, for one thread to draw.
pub(crate) struct Band<'a> {
    pub region: Region,
    pub stride: usize,
    pub samples: &'a mut [Sample],
    pub line_depth: &'a mut [f32],
    strips: &'a mut [DrawnColumns],
}

impl Band<'_> {
    #[inline(always)]
    pub fn index(&self, at: IVec2) -> usize {
        (at.y - self.region.start.y) as usize * self.stride + at.x as usize
    }

    #[inline(always)]
    pub fn block_grid(&self) -> BlockGrid {
        BlockGrid::new(self.region.start.y, self.stride)
    }

    /// Empties what the last frame drew.
    pub fn clear(&mut self, level: Level, depth: &mut [f32]) {
        dispatch!(level, simd => {
            // Hidden from the compiler, which would call `memset`. That is slower on rows this short.
            let (far, empty) = black_box((F32x16::splat(simd, 0.0), U32x16::splat(simd, EMPTY)));
            for (number, strip) in self.strips.iter_mut().enumerate() {
                let columns = strip.columns(LANES);
                let first_row = number * STRIP_ROWS as usize;
                for row in (first_row * self.stride..depth.len()).step_by(self.stride).take(STRIP_ROWS as usize) {
                    let range = row + columns.start..row + columns.end;
                    let samples = self.samples[range.clone()].as_chunks_mut().0;
                    for (depth, samples) in depth[range.clone()].as_chunks_mut().0.iter_mut().zip(samples) {
                        *depth = far.to_array();
                        *samples = empty.to_array();
                    }
                    if strip.has_lines {
                        self.line_depth[range].fill(0.0);
                    }
                }
                *strip = DrawnColumns::EMPTY;
            }
        });
    }

    /// Every sample that is written must be in a region that was marked so.
    #[inline(always)]
    pub fn mark_drawn(&mut self, region: Region) {
        self.mark(region, false);
    }

    /// The same, for a region whose `line_depth` is written too.
    #[inline(always)]
    pub fn mark_lines_drawn(&mut self, region: Region) {
        self.mark(region, true);
    }

    #[inline(always)]
    fn mark(&mut self, region: Region, has_lines: bool) {
        let region = region.intersection(self.region);
        if !region.is_empty() {
            let number = |y: i32| (y - self.region.start.y) as usize / STRIP_ROWS as usize;
            for strip in &mut self.strips[number(region.start.y)..number(region.end.y - 1) + 1] {
                strip.start = strip.start.min(region.start.x);
                strip.end = strip.end.max(region.end.x);
                strip.has_lines |= has_lines;
            }
        }
    }

    /// The first column of each run of `width` samples that may have been drawn in, in a row.
    #[inline(always)]
    pub fn drawn_runs(&self, y: i32, width: usize) -> impl Iterator<Item = IVec2> + use<> {
        let strip = self.strips[((y - self.region.start.y) / STRIP_ROWS) as usize];
        strip.columns(width).step_by(width).map(move |x| IVec2::new(x as i32, y))
    }

    /// Those of a row that may have been drawn in.
    pub fn drawn_samples(&self, y: i32) -> &[Sample] {
        let strip = self.strips[((y - self.region.start.y) / STRIP_ROWS) as usize];
        &self.samples[self.index(IVec2::new(0, y))..][strip.columns(1)]
    }

    /// Brings some rows of samples and depth into the cache.
    /// Rows are too short for the processor to see that coming; here its misses overlap.
    pub fn prefetch(&self, rows: Range<i32>, depth: DepthMap) {
        let mut bits = 0;
        for y in rows {
            for at in self.drawn_runs(y, LANES) {
                bits |= self.samples[self.index(at)] | depth.run::<1>(depth.index(at))[0].to_bits();
            }
        }
        black_box(bits);
    }

    pub fn rows(&self) -> Range<i32> {
        self.region.start.y..self.region.end.y
    }
}

/// The finished depth of all bands.
#[derive(Clone, Copy)]
pub(crate) struct DepthMap<'a> {
    layout: Layout,
    depth: &'a AlignedBuffer<f32>,
}

impl<'a> DepthMap<'a> {
    /// The nearness at a sample, or `None` outside the buffers.
    #[inline]
    pub fn get(&self, at: IVec2) -> Option<f32> {
        (at.cmpge(IVec2::ZERO) & at.cmplt(self.layout.size)).all().then(|| self.depth.values[self.index(at)])
    }

    /// `at` may be above or below the buffers, and beside them by up to the margin.
    #[inline(always)]
    pub fn index(&self, at: IVec2) -> usize {
        self.depth.start.wrapping_add_signed(self.step(at))
    }

    /// All depths, by their indices. The last ones are empty.
    #[inline(always)]
    pub fn values(&self) -> &'a [f32] {
        &self.depth.values
    }

    /// What an offset adds to an index.
    #[inline(always)]
    pub fn step(&self, offset: IVec2) -> isize {
        offset.y as isize * self.layout.stride as isize + offset.x as isize
    }

    /// Neighbours in a row. Outside the buffers they are empty.
    #[inline(always)]
    pub fn run<const N: usize>(&self, index: usize) -> &[f32; N] {
        // Any index outside, negative ones too, lands in the tail.
        let values = &self.depth.values[..];
        let last = self.depth.values.len().saturating_sub(N);
        values[index.min(last)..].first_chunk().expect("the tail is longer than any run")
    }

    /// Sixteen samples in a row.
    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S, first: IVec2) -> F32x16<S> {
        F32x16::load_array(simd, *self.run(self.index(first)))
    }

    /// The left and the right samples of sixteen pairs in a row.
    #[inline(always)]
    pub fn pairs<S: Simd>(&self, simd: S, first: IVec2) -> (F32x16<S>, F32x16<S>) {
        let run = self.run::<{ 2 * LANES }>(self.index(first));
        F32x16::from_slice(simd, &run[..LANES]).deinterleave(F32x16::from_slice(simd, &run[LANES..]))
    }

    /// As [`Self::step`], for sixteen offsets.
    #[inline(always)]
    pub fn steps<S: Simd>(&self, x: I32x16<S>, y: I32x16<S>) -> I32x16<S> {
        y * self.layout.stride as i32 + x
    }

    /// The samples at sixteen indices. Outside the buffers they are empty.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, indices: I32x16<S>) -> F32x16<S> {
        F32x16::load_array(indices.simd, gathered(&self.depth.values, indices.bitcast::<U32x16<S>>()))
    }

    /// The samples at sixteen places, those to their right, and the two below those. Outside the buffers they are
    /// empty, if there is a margin.
    #[inline(always)]
    pub fn gather_squares<S: Simd>(&self, x: I32x16<S>, y: I32x16<S>) -> [F32x16<S>; 4] {
        let x = x.max(-2).min(self.layout.size.x);
        let y = y.max(-2).min(self.layout.size.y);
        let upper = self.steps(x, y) + self.depth.start as i32;
        gather_squares(&self.depth.values, [upper, upper + self.layout.stride as i32], |depth| depth)
    }

    /// The rows of a band, to read by the block.
    #[inline(always)]
    pub fn blocks_of(&self, band: &Band) -> &'a [BlockRow<f32>] {
        self.depth.values[self.index(band.region.start)..].as_chunks().0
    }
}
