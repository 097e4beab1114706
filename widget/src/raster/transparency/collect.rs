//! Puts the fragments of see-through triangles into the lists of their samples.

use fearless_simd::Simd;
use glam::IVec2;

use super::alpha;
use super::fragment_lists::{FragmentLists, Node, absorbance};
use crate::raster::buffers::Band;
use crate::raster::buffers::blocks::{BLOCK, BlockRow, block_lanes};
use crate::raster::buffers::sample::Sample;
use crate::raster::frame::Frame;
use crate::raster::geometry::transform::Footprint;
use crate::raster::plan::ShadingModel;
use crate::raster::target::Region;
use crate::raster::visibility::facets::Facets;
use crate::raster::visibility::sink::{BlockCoverage, DEPTH_ROUNDING, Destination, Sink};
use crate::simd::lanes::{LANES, set_bits};
use crate::simd::vector::{F32x16, Mask32x16};
use crate::simd::vectorized;

/// A decal that lies exactly on a solid surface shows.
const DECAL_SLACK: f32 = 0.999_998;

pub(super) struct Collector<'a> {
    pub lists: &'a mut FragmentLists,
    pub frame: &'a Frame<'a>,
    /// The band's part of the depth buffer.
    pub solid: &'a [BlockRow<f32>],
    /// The last material that was met, and its absorbance.
    pub last: Option<(u32, u16)>,
}

impl Destination for Collector<'_> {
    const READS_FACETS: bool = true;
    const KEEPS_NEAREST: bool = false;

    #[inline(always)]
    fn open<'a>(&'a mut self, band: &'a mut Band, facets: &'a Facets) -> impl Sink {
        ListSink { collector: self, band, facets }
    }
}

struct ListSink<'a, 'b, 'c> {
    collector: &'a mut Collector<'b>,
    band: &'a Band<'c>,
    facets: &'a Facets,
}

impl ListSink<'_, '_, '_> {
    #[inline(never)]
    fn insert(&mut self, at: IVec2, lanes: u64, depths: &[f32; LANES], facet: Sample) {
        let Collector { lists, frame, last, .. } = self.collector;
        let (draw, _, material) = frame.draw_call(self.facets.list[facet as usize].draw());
        // Alpha that varies counts as none.
        let least_alpha = match frame.plan.shading_model {
            ShadingModel::XRay { least_alpha, .. } => least_alpha,
            _ if material.is_painted() => 0.0,
            _ => material.color.w,
        };
        let known = last.filter(|&(number, _)| number == draw.material);
        let (_, absorbance) = *last.insert(known.unwrap_or_else(|| (draw.material, absorbance(least_alpha))));
        let first = self.band.index(at);
        let width = BLOCK.x as usize;
        for lane in set_bits(lanes) {
            let node = Node { depth: depths[lane % LANES], facet, nearer: 0 };
            lists.insert(first + lane / width * self.band.stride + lane % width, node, absorbance, self.facets);
        }
    }
}

impl Sink for ListSink<'_, '_, '_> {
    #[inline(always)]
    fn hides<S: Simd>(&self, simd: S, band: Region, footprint: &Footprint) -> bool {
        vectorized!(simd, {
            let Region { start, end } = footprint.region.intersection(band);
            let nearest = footprint.nearest * DEPTH_ROUNDING;
            let (columns, rows) = block_lanes(simd);
            let first = start & !(BLOCK - 1);
            let mut x = first.x;
            while x < end.x {
                let in_columns = (columns + x).simd_ge(start.x) & (columns + x).simd_lt(end.x);
                let mut y = first.y;
                while y < end.y {
                    let within = in_columns & (rows + y).simd_ge(start.y) & (rows + y).simd_lt(end.y);
                    if (within & self.occluder(simd, IVec2::new(x, y)).simd_le(nearest)).any_true() {
                        return false;
                    }
                    y += BLOCK.y;
                }
                x += BLOCK.x;
            }
            true
        })
    }

    #[inline(always)]
    fn occluder<S: Simd>(&self, simd: S, at: IVec2) -> F32x16<S> {
        let grid = self.band.block_grid();
        let solid =
            grid.load(simd, self.collector.solid, at).max(grid.load(simd, self.band.line_depth.as_chunks().0, at));
        (solid * DECAL_SLACK).max(grid.load(simd, self.collector.lists.cutoffs().as_chunks().0, at))
    }

    #[inline(always)]
    fn write<S: Simd>(&mut self, coverage: BlockCoverage<S>) -> Mask32x16<S> {
        let BlockCoverage { at, mut lanes, depth, facet } = coverage;
        let frame = self.collector.frame;
        if lanes.any_true() {
            // A clear fragment must not use up one of the sample's layers.
            let (.., material) = frame.draw_call(self.facets.list[facet as usize].draw());
            if material.is_painted() || material.color.w == 0.0 {
                lanes &= alpha::present(frame, self.facets, &coverage);
            }
            self.insert(at, lanes.to_bitmask(), &depth.to_array(), facet);
        }
        lanes
    }
}
