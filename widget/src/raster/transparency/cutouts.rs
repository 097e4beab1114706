//! The visibility pass for surfaces with an alpha mask.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};
use glam::IVec2;

use crate::model::material::Alpha;
use crate::raster::frame::Frame;
use crate::raster::shade::attributes::{Fragments, SurfacePoints};
use crate::raster::target::blocks::block_lanes;
use crate::raster::target::buffers::Band;
use crate::raster::visibility::facets::Facets;
use crate::raster::visibility::sink::{BlockCoverage, DepthTest, Destination, Sink};
use crate::raster::visibility::{Scratch, traverse};

pub(crate) fn draw_cutouts(
    frame: &Frame,
    band: &mut Band,
    depth: &mut [f32],
    facets: &mut Facets,
    scratch: &mut Scratch,
) {
    traverse::surfaces(frame, &frame.visits.cutouts, band, facets, scratch, NearestPresent { frame, depth });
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
    fn occluder<S: Simd>(&self, simd: S, at: IVec2) -> f32x16<S> {
        self.solid.occluder(simd, at)
    }

    #[inline(always)]
    fn write<S: Simd>(&mut self, mut coverage: BlockCoverage<S>) -> mask32x16<S> {
        if coverage.lanes.any_true()
            && let Alpha::Mask(cutoff) = self.frame.draw(self.facets.list[coverage.facet as usize].draw()).2.alpha
        {
            coverage.lanes &= alpha_in_block(self.frame, self.facets, &coverage).simd_ge(cutoff);
        }
        self.solid.write(coverage)
    }
}

/// The alpha of a triangle in one block.
#[inline(never)]
pub(super) fn alpha_in_block<S: Simd>(frame: &Frame, facets: &Facets, coverage: &BlockCoverage<S>) -> f32x16<S> {
    let (BlockCoverage { at, depth, facet, .. }, simd) = (*coverage, coverage.depth.simd);
    simd.vectorize(
        #[inline(always)]
        || {
            let (columns, rows) = block_lanes(simd);
            let (x, y) = ((columns + at.x).to_float(), (rows + at.y).to_float());
            let fragments = Fragments::at_samples(u32x16::splat(simd, facet), x, y, depth);
            SurfacePoints::at(simd, frame, facets, &fragments).alpha
        },
    )
}
