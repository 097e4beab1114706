//! Collects the fragments of quads that hold a second surface, and shades them sixteen at a time.
//!
//! A run of quads has only one or two of them, at a crease or a silhouette. Shaded in place, each
//! would cost as much as the whole run.

use fearless_simd::Simd;

use super::fragments::{FacetPoints, Fragments};
use super::shader::{EvenColor, Shader};
use crate::raster::buffers::Band;
use crate::raster::visibility::facets::Facets;
use crate::simd::lanes::{LANES, set_lanes};
use crate::simd::transpose::{rows, transposed};
use crate::simd::vector::{F32x16, Mask32x16, U32x16};
use crate::simd::vectorized;

/// Fewer than sixteen wait between runs, and a run adds at most three for each quad.
const CAPACITY: usize = 4 * LANES;

pub(super) struct Leftovers {
    /// The x, y and nearness of each, and the bits of its facet.
    places: [[f32; 4]; CAPACITY],
    /// The way to its centroid, a bit for each corner of the quad that it stands for, and its openness.
    shapes: [[f32; 4]; CAPACITY],
    count: usize,
    /// As in [`Fragments`].
    width: f32,
}

impl Leftovers {
    pub fn new(width: f32) -> Self {
        Self { places: [[0.0; 4]; CAPACITY], shapes: [[0.0; 4]; CAPACITY], count: 0, width }
    }

    #[inline(always)]
    pub fn push<S: Simd>(
        &mut self,
        fragments: &Fragments<S>,
        corners: U32x16<S>,
        openness: F32x16<S>,
        lanes: Mask32x16<S>,
    ) {
        let Fragments { facets, x, y, depth, to_centroid: [right, down], .. } = *fragments;
        let places = rows([x, y, depth, facets.bitcast()]);
        let shapes = rows([right, down, corners.bitcast(), openness]);
        for lane in set_lanes(lanes) {
            self.places[self.count % CAPACITY] = places[lane];
            self.shapes[self.count % CAPACITY] = shapes[lane];
            self.count += 1;
        }
    }

    /// Shades them while at least `fewest`, which is not 0, are waiting.
    #[inline(always)]
    pub fn shade<S: Simd>(&mut self, simd: S, shader: &Shader, facets: &Facets, band: &mut Band, fewest: usize) {
        while self.count >= fewest {
            self.shade_last(simd, shader, facets, band);
        }
    }

    #[inline(always)]
    fn shade_last<S: Simd>(&mut self, simd: S, shader: &Shader, facets: &Facets, band: &mut Band) {
        let first = self.count.saturating_sub(LANES);
        let last = self.count - 1;
        self.count = first;
        vectorized!(simd, {
            // Spare lanes repeat the last.
            let [x, y, depth, ids] = transposed(simd, |lane| self.places[last.min(first + lane) % CAPACITY].into());
            let [right, down, corners, openness] =
                transposed(simd, |lane| self.shapes[last.min(first + lane) % CAPACITY].into());
            let fragments =
                Fragments { facets: ids.bitcast(), x, y, depth, to_centroid: [right, down], width: self.width };
            let points = &FacetPoints::of(shader.frame.view, facets, &fragments);
            let openness = if shader.occlusion.is_borrowed { openness } else { shader.occlusion.anywhere(points) };
            let lanes = Mask32x16::splat(simd, true);
            let colors = shader.color(facets, points, openness, lanes, &mut EvenColor::default());
            write(band, [x, y], corners.bitcast(), colors);
        });
    }
}

#[inline(always)]
fn write<S: Simd>(band: &mut Band, [x, y]: [F32x16<S>; 2], corners: U32x16<S>, colors: U32x16<S>) {
    let left = x.to_int() & !1;
    let top = (y.to_int() & !1) - band.region.start.y;
    write_quads(band, &(top * band.stride as i32 + left).to_array(), &corners.to_array(), &colors.to_array());
}

/// Each quad starts at one of the indices `firsts`.
#[inline(never)]
fn write_quads(band: &mut Band, firsts: &[i32; LANES], corners: &[u32; LANES], colors: &[u32; LANES]) {
    for lane in 0..LANES {
        let first = firsts[lane] as usize;
        let corners = corners[lane];
        let color = colors[lane];
        // The first corner is always shaded with its run.
        for (bit, index) in [(2, first + 1), (4, first + band.stride), (8, first + band.stride + 1)] {
            band.samples[index] = std::hint::select_unpredictable(corners & bit != 0, color, band.samples[index]);
        }
    }
}
