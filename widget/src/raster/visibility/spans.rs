//! Fills a triangle of any size, from the span of samples that it covers in each row.

use std::ops::Range;

use fearless_simd::Simd;
use glam::IVec2;

use super::bresenham::Line;
use super::sink::{BlockCoverage, Sink};
use super::triangle::Triangle;
use crate::raster::buffers::blocks::{BLOCK, block_lanes};
use crate::raster::buffers::sample::Sample;
use crate::raster::geometry::vertex::{ONE, SUBPIXEL_BITS, ceil};
use crate::raster::options::Coverage;
use crate::raster::target::Region;
use crate::simd::vector::{I32x16, Mask32x16};

/// Any union with it leaves the other span as it is.
const NO_SPAN: Range<i32> = Range { start: i32::MAX, end: i32::MIN };

/// The covered samples of one triangle, in whole rows of blocks.
#[derive(Debug, Default)]
pub(crate) struct Spans {
    top: i32,
    rows: Vec<Range<i32>>,
}

impl Spans {
    pub fn reserve(&mut self, limits: Region) {
        self.rows.clear();
        self.rows.reserve((limits.end.y - limits.start.y) as usize);
    }

    /// Finds the spans within `limits`, which are whole blocks, and returns a region around them.
    pub fn find(&mut self, triangle: &Triangle, rule: Coverage, limits: Region) -> Region {
        let (min, max) = triangle.bounds();
        let round = |fixed: IVec2| (fixed + ONE / 2) >> SUBPIXEL_BITS;
        let region = limits.intersection(match rule {
            Coverage::Exact => Region { start: min.map(ceil), end: max.map(ceil) },
            Coverage::Inclusive => Region { start: round(min), end: round(max) + 1 },
        });
        self.rows.clear();
        if region.is_empty() {
            return region;
        }
        self.top = region.start.y & !(BLOCK.y - 1);
        self.rows.resize(((region.end.y - self.top) as usize).next_multiple_of(BLOCK.y as usize), NO_SPAN);
        match rule {
            Coverage::Exact => triangle.spans(region).for_each(|(y, span)| self.rows[(y - self.top) as usize] = span),
            Coverage::Inclusive => self.outline(triangle.corners.map(|corner| round(corner.at)), region),
        }
        region
    }

    /// Each row from the leftmost to the rightmost point of the outline.
    fn outline(&mut self, [a, b, c]: [IVec2; 3], region: Region) {
        for point in Line::new(a, b).chain(Line::new(b, c)).chain(Line::new(c, a)) {
            if let Some(span) = self.rows.get_mut((point.y - self.top) as usize) {
                *span = span.start.min(point.x)..span.end.max(point.x + 1);
            }
        }
        for span in &mut self.rows {
            let within = span.start.max(region.start.x)..span.end.min(region.end.x);
            *span = if within.is_empty() { NO_SPAN } else { within };
        }
    }

    #[cfg(test)]
    pub fn samples(&self) -> impl Iterator<Item = IVec2> {
        (self.top..).zip(&self.rows).flat_map(|(y, span)| span.clone().map(move |x| IVec2::new(x, y)))
    }

    /// Returns whether any sample was written.
    #[inline(always)]
    pub fn fill<S: Simd>(&self, simd: S, triangle: &Triangle, sink: &mut impl Sink, facet: Sample) -> bool {
        let plane = triangle.depth_plane();
        let (columns, rows) = block_lanes(simd);
        let is_upper = rows.simd_eq(0);
        let down = rows.to_float() * plane.slope.y as f32;
        let mut written = Mask32x16::splat(simd, false);
        for (y, [upper, lower]) in (self.top..).step_by(BLOCK.y as usize).zip(self.rows.as_chunks().0) {
            let starts = is_upper.select(I32x16::splat(simd, upper.start), I32x16::splat(simd, lower.start));
            let ends = is_upper.select(I32x16::splat(simd, upper.end), I32x16::splat(simd, lower.end));
            let first = upper.start.min(lower.start);
            let at_first = down + plane.at(first, y);
            for x in (first & !(BLOCK.x - 1)..upper.end.max(lower.end)).step_by(BLOCK.x as usize) {
                let across = (columns + (x - first)).to_float();
                // Samples just outside the triangle stay between its corners' depths too.
                let depth = (across * plane.slope.x as f32 + at_first).max(plane.least).min(plane.most);
                let lanes = (columns + x).simd_ge(starts) & (columns + x).simd_lt(ends);
                written |= sink.offer(BlockCoverage { at: IVec2::new(x, y), lanes, depth, facet });
            }
        }
        written.any_true()
    }
}
