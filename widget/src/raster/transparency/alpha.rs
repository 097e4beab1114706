//! Where a triangle with an alpha is there at all.
//!
//! A mask that is finer than the samples is not thresholded, which would make a fence solid or
//! absent. Its mip levels hold the share that is solid, and that share of the samples is covered
//! (alpha to coverage).

use fearless_simd::Simd;

use crate::material::Alpha;
use crate::raster::buffers::blocks::block_lanes;
use crate::raster::frame::Frame;
use crate::raster::shade::fragments::{FacetPoints, Fragments};
use crate::raster::shade::paint::PaintPoints;
use crate::raster::shade::texture::{self, PER_LEVEL};
use crate::raster::visibility::facets::Facets;
use crate::raster::visibility::sink::BlockCoverage;
use crate::simd::lanes::lerp;
use crate::simd::vector::{F32x16, Mask32x16, U32x16};
use crate::simd::vectorized;

/// With these steps along x and y, thresholds spread evenly over any row, column or block (the R2 sequence).
const DITHER_STEPS: [f32; 2] = [0.754_877_7, 0.569_840_3];
/// The pattern shifts this often in a scene's radius of depth, so that a layer of leaves does not
/// leave the same samples open as the one before it.
const DITHER_LAYERS: f32 = 10.0;
const DITHER_LAYER_STEP: f32 = 0.618_034;

/// The lanes of a block that the triangle's alpha leaves something of.
#[inline(always)]
pub(super) fn present<S: Simd>(frame: &Frame, facets: &Facets, coverage: &BlockCoverage<S>) -> Mask32x16<S> {
    let BlockCoverage { at, depth, facet, .. } = *coverage;
    let simd = coverage.depth.simd;
    let (_, instance, material) = frame.draw_call(facets.list[facet as usize].draw());
    vectorized!(simd, {
        let (columns, rows) = block_lanes(simd);
        let x: F32x16<S> = (columns + at.x).to_float();
        let y: F32x16<S> = (rows + at.y).to_float();
        let fragments = &Fragments::at_samples(U32x16::splat(simd, facet), x, y, depth);
        let points = &FacetPoints::of(frame.view, facets, fragments);
        let mut paint = PaintPoints::at(frame, facets, points, material.vertex_colors);
        // The threshold below follows the blend.
        paint.coordinates.blends_levels = true;
        let opacity = paint.alpha * material.color.w;
        let one = F32x16::splat(simd, 1.0);
        let map = instance.material().color_map.as_ref().filter(|_| material.textures_of.is_some());
        let texels = map.map_or(
            one,
            #[inline(always)]
            |map| texture::sample(simd, map, &paint.coordinates).alpha * PER_LEVEL,
        );
        match (material.alpha, map) {
            (Alpha::Mask(cutoff), Some(map)) => {
                let layer = ((depth - 1.0) * (frame.view.relief_scale() * DITHER_LAYERS) + 0.5).floor();
                let turns = x * DITHER_STEPS[0] + y * DITHER_STEPS[1] + layer * DITHER_LAYER_STEP;
                // Half a level inside, so that rounding neither dots the gaps nor pierces the solid.
                let dither = (turns - turns.floor()) * (1.0 - PER_LEVEL) + PER_LEVEL / 2.0;
                let shrunk = texture::minification(map, &paint.coordinates);
                let threshold = lerp(F32x16::splat(simd, cutoff), dither * opacity, shrunk);
                (opacity * texels).simd_ge(threshold) & opacity.simd_ge(cutoff)
            }
            (Alpha::Mask(cutoff), None) => opacity.simd_ge(cutoff),
            (Alpha::Blend | Alpha::Ignored, _) => (opacity * texels).simd_gt(0.0),
        }
    })
}
