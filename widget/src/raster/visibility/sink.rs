//! What receives the samples that triangles cover.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};
use glam::IVec2;

use super::facet::Facets;
use crate::raster::geometry::transform::Footprint;
use crate::raster::target::buffers::{BLOCK, Band, block_lanes, load_depth_block};
use crate::raster::target::sample::Sample;

/// Interpolation can round a little past the nearest corner.
const DEPTH_ROUNDING: f32 = 1.000_01;

/// One triangle's samples in one block.
#[derive(Clone, Copy)]
pub(crate) struct BlockCoverage<S: Simd> {
    pub at: IVec2,
    pub lanes: mask32x16<S>,
    pub depth: f32x16<S>,
    pub facet: Sample,
}

pub(crate) trait Sink {
    /// Whether [`Self::write`] needs the triangle's facet. If not, only triangles that show get one.
    const READS_FACETS: bool = false;

    /// The nearness that a sample of the block must exceed.
    fn occluder<S: Simd>(&self, simd: S, band: &Band, at: IVec2) -> f32x16<S>;

    /// Takes samples that are in front of the occluder, and returns those that it kept.
    fn write<S: Simd>(&mut self, band: &mut Band, facets: &Facets, coverage: BlockCoverage<S>) -> mask32x16<S>;

    /// Whether something nearer already covers every sample of the band that a cluster can reach.
    #[inline(always)]
    fn hides<S: Simd>(&self, simd: S, band: &Band, footprint: &Footprint) -> bool {
        let (region, nearest) = (footprint.region.intersection(band.region), footprint.nearest * DEPTH_ROUNDING);
        let (columns, rows) = block_lanes(simd);
        let first = region.start & !(BLOCK - 1);
        for y in (first.y..region.end.y).step_by(BLOCK.y as usize) {
            let in_rows = (rows + y).simd_ge(region.start.y) & (rows + y).simd_lt(region.end.y);
            for x in (first.x..region.end.x).step_by(BLOCK.x as usize) {
                let within = in_rows & (columns + x).simd_ge(region.start.x) & (columns + x).simd_lt(region.end.x);
                if (within & self.occluder(simd, band, IVec2::new(x, y)).simd_le(nearest)).any_true() {
                    return false;
                }
            }
        }
        true
    }
}

/// Keeps the nearest triangle. It holds a band's part of the depth buffer.
pub(crate) struct DepthTest<'a>(pub &'a mut [f32]);

impl Sink for DepthTest<'_> {
    #[inline(always)]
    fn occluder<S: Simd>(&self, simd: S, band: &Band, at: IVec2) -> f32x16<S> {
        load_depth_block(simd, &self.0[band.index(at)..], band.stride)
    }

    #[inline(always)]
    fn write<S: Simd>(&mut self, band: &mut Band, _: &Facets, coverage: BlockCoverage<S>) -> mask32x16<S> {
        band.write_block(self.0, coverage.at, coverage.lanes, coverage.depth, coverage.facet);
        coverage.lanes
    }
}

/// A sink, and all that it writes to.
pub(crate) struct Output<'a, 'b, K> {
    pub band: &'a mut Band<'b>,
    pub facets: &'a mut Facets,
    pub sink: K,
}

impl<K: Sink> Output<'_, '_, K> {
    /// Depth-tests a block, and returns the lanes that were written.
    #[inline(always)]
    pub fn offer<S: Simd>(&mut self, coverage: BlockCoverage<S>) -> mask32x16<S> {
        let nearer = coverage.depth.simd_gt(self.sink.occluder(coverage.depth.simd, self.band, coverage.at));
        self.sink.write(self.band, self.facets, BlockCoverage { lanes: coverage.lanes & nearer, ..coverage })
    }
}
