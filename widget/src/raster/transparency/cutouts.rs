//! The visibility pass for surfaces with an alpha mask.

use fearless_simd::Simd;
use glam::IVec2;

use super::alpha;
use crate::raster::buffers::Band;
use crate::raster::frame::Frame;
use crate::raster::geometry::transform::Footprint;
use crate::raster::target::Region;
use crate::raster::visibility::facets::Facets;
use crate::raster::visibility::sink::{BlockCoverage, DepthTest, Destination, Sink};
use crate::raster::visibility::{Scratch, traverse};
use crate::simd::vector::{F32x16, Mask32x16};

pub(crate) fn draw_cutouts(
    frame: &Frame,
    band: &mut Band,
    depth: &mut [f32],
    facets: &mut Facets,
    scratch: &mut Scratch,
) {
    traverse::surfaces(frame, &frame.queues.cutouts, band, facets, scratch, NearestPresent { frame, depth });
}

struct NearestPresent<'a> {
    frame: &'a Frame<'a>,
    depth: &'a mut [f32],
}

impl Destination for NearestPresent<'_> {
    const READS_FACETS: bool = true;

    #[inline(always)]
    fn open<'a>(&'a mut self, band: &'a mut Band, facets: &'a Facets) -> impl Sink {
        AlphaTest { frame: self.frame, facets, solid: DepthTest::new(band, self.depth) }
    }
}

struct AlphaTest<'a> {
    frame: &'a Frame<'a>,
    facets: &'a Facets,
    solid: DepthTest<'a>,
}

impl Sink for AlphaTest<'_> {
    #[inline(always)]
    fn hides<S: Simd>(&self, simd: S, band: Region, footprint: &Footprint) -> bool {
        self.solid.hides(simd, band, footprint)
    }

    #[inline(always)]
    fn occluder<S: Simd>(&self, simd: S, at: IVec2) -> F32x16<S> {
        self.solid.occluder(simd, at)
    }

    #[inline(always)]
    fn write<S: Simd>(&mut self, mut coverage: BlockCoverage<S>) -> Mask32x16<S> {
        if coverage.lanes.any_true() {
            coverage.lanes &= alpha::present(self.frame, self.facets, &coverage);
        }
        self.solid.write(coverage)
    }
}
