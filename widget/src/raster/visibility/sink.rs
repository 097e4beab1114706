//! What receives the samples that triangles cover.

use fearless_simd::Simd;
use glam::IVec2;

use super::facets::Facets;
use crate::raster::buffers::Band;
use crate::raster::buffers::blocks::{BlockGrid, BlockRow};
use crate::raster::buffers::sample::Sample;
use crate::raster::geometry::transform::Footprint;
use crate::raster::target::Region;
use crate::simd::lanes::{LANES, lane_numbers};
use crate::simd::vector::{F32x16, Mask32x16, U32x16};
use crate::simd::vectorized;

/// Interpolation can round a little past the nearest corner.
pub(crate) const DEPTH_ROUNDING: f32 = 1.000_01;
/// The rows of depth that are read between two looks for a gap.
const ROWS_AT_A_TIME: usize = 4;

/// One triangle's samples in one block.
#[derive(Clone, Copy)]
pub(crate) struct BlockCoverage<S: Simd> {
    pub at: IVec2,
    pub lanes: Mask32x16<S>,
    pub depth: F32x16<S>,
    pub facet: Sample,
}

/// What a pass does with covered samples.
pub(crate) trait Destination {
    /// Whether its sink needs a triangle's facet. If not, only the triangles that show get one.
    const READS_FACETS: bool;
    /// Whether it keeps only the nearest surface, so that ties must be broken.
    const KEEPS_NEAREST: bool = true;

    /// A sink lasts for a few triangles, so that it can live in registers.
    fn open<'a>(&'a mut self, band: &'a mut Band, facets: &'a Facets) -> impl Sink;

    /// The band's depth buffer, if the pass is a plain depth test that needs no sink. Any other
    /// pass must set `READS_FACETS`.
    fn plain_depth(&mut self) -> Option<&mut [f32]> {
        None
    }
}

pub(crate) trait Sink {
    /// The nearness that a sample of the block must exceed.
    fn occluder<S: Simd>(&self, simd: S, at: IVec2) -> F32x16<S>;

    /// Takes samples that are in front of the occluder, and returns those that it kept.
    fn write<S: Simd>(&mut self, coverage: BlockCoverage<S>) -> Mask32x16<S>;

    /// Depth-tests a block, and returns the lanes that were written.
    #[inline(always)]
    fn offer<S: Simd>(&mut self, coverage: BlockCoverage<S>) -> Mask32x16<S> {
        let nearer = coverage.depth.simd_gt(self.occluder(coverage.depth.simd, coverage.at));
        self.write(BlockCoverage { lanes: coverage.lanes & nearer, ..coverage })
    }

    /// Whether something nearer already covers every sample of the band that a cluster can reach.
    fn hides<S: Simd>(&self, simd: S, band: Region, footprint: &Footprint) -> bool;
}

/// Keeps the nearest triangle. It holds a band's part of the depth buffer.
pub(crate) struct Nearest<'a>(pub &'a mut [f32]);

impl Destination for Nearest<'_> {
    const READS_FACETS: bool = false;

    #[inline(always)]
    fn open<'a>(&'a mut self, band: &'a mut Band, _: &'a Facets) -> impl Sink {
        DepthTest::new(band, self.0)
    }

    #[inline(always)]
    fn plain_depth(&mut self) -> Option<&mut [f32]> {
        Some(self.0)
    }
}

pub(crate) struct DepthTest<'a> {
    grid: BlockGrid,
    depth: &'a mut [BlockRow<f32>],
    samples: &'a mut [BlockRow<Sample>],
}

impl<'a> DepthTest<'a> {
    #[inline(always)]
    pub fn new(band: &'a mut Band, depth: &'a mut [f32]) -> Self {
        let grid = band.block_grid();
        let depth = depth.as_chunks_mut().0;
        // With one length for both, one check serves both.
        Self { grid, samples: &mut band.samples.as_chunks_mut().0[..depth.len()], depth }
    }
}

impl Sink for DepthTest<'_> {
    #[inline(always)]
    fn occluder<S: Simd>(&self, simd: S, at: IVec2) -> F32x16<S> {
        self.grid.load(simd, self.depth, at)
    }

    /// It reads whole vectors from a few rows at a time, with few branches. They may reach into the margin.
    #[inline(always)]
    fn hides<S: Simd>(&self, simd: S, band: Region, footprint: &Footprint) -> bool {
        vectorized!(simd, {
            let region @ Region { start, end } = footprint.region.intersection(band);
            let nearest = footprint.nearest * DEPTH_ROUNDING;
            if region.is_empty() {
                return true;
            }
            let depth = self.depth.as_flattened();
            let mut top = start.y;
            while top < end.y {
                let mut rows = [0; ROWS_AT_A_TIME];
                for (number, row) in rows.iter_mut().enumerate() {
                    *row = self.grid.row_start((top + number as i32).min(end.y - 1));
                }
                let mut x = start.x;
                while x < end.x {
                    let mut farthest = F32x16::splat(simd, f32::MAX);
                    for row in rows {
                        farthest = farthest.min(F32x16::from_slice(simd, &depth[row + x as usize..][..LANES]));
                    }
                    if (farthest.simd_le(nearest) & lane_numbers(simd).simd_lt(end.x - x)).any_true() {
                        return false;
                    }
                    x += LANES as i32;
                }
                top += ROWS_AT_A_TIME as i32;
            }
            true
        })
    }

    #[inline(always)]
    fn write<S: Simd>(&mut self, BlockCoverage { at, lanes, depth, facet }: BlockCoverage<S>) -> Mask32x16<S> {
        self.grid.store(self.depth, at, lanes.select(depth, self.occluder(depth.simd, at)));
        self.grid.store_ids(self.samples, at, lanes, U32x16::splat(depth.simd, facet));
        lanes
    }

    /// The next triangle often waits for this depth, so it is found without waiting for a mask.
    #[inline(always)]
    fn offer<S: Simd>(&mut self, BlockCoverage { at, lanes, depth, facet }: BlockCoverage<S>) -> Mask32x16<S> {
        let simd = depth.simd;
        let before = self.occluder(depth.simd, at);
        let depth = lanes.select(depth, F32x16::splat(simd, 0.0));
        let nearer = depth.simd_gt(before);
        self.grid.store(self.depth, at, depth.max(before));
        self.grid.store_ids(self.samples, at, nearer, U32x16::splat(simd, facet));
        nearer
    }
}
