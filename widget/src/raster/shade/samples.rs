//! Shading at the full rate: once for each sample.

use fearless_simd::Simd;
use glam::IVec2;

use super::fragments::{FacetPoints, Fragments, only};
use super::occlusion::cavity::Spread;
use super::occlusion::{RowAbove, Run};
use super::outline;
use super::shader::Shader;
use crate::raster::buffers::Band;
use crate::raster::buffers::sample::{SOLID, are_facets};
use crate::raster::visibility::facets::Facets;
use crate::simd::dispatch;
use crate::simd::lanes::{LANES, lane_numbers};
use crate::simd::vector::{F32x16, U32x16};

pub(crate) fn each_sample(shader: &Shader, facets: &Facets, band: &mut Band) {
    dispatch!(shader.frame.simd_level, simd => shade_band(simd, shader, facets, band));
}

#[inline(always)]
fn shade_band<S: Simd>(simd: S, shader: &Shader, facets: &Facets, band: &mut Band) {
    let rows = shader.occlusion.rows_at_a_time;
    for top in band.rows().step_by(rows as usize) {
        shader.prefetch(facets, band, top);
        for first in band.drawn_runs(top, LANES) {
            let mut above = RowAbove::none(simd);
            for y in top..band.rows().end.min(top + rows) {
                let at = first.with_y(y);
                let index = band.index(at);
                shade_run(simd, shader, facets, at, &mut band.samples[index..index + LANES], &mut above);
            }
        }
    }
}

#[inline(always)]
fn shade_run<S: Simd>(
    simd: S,
    shader: &Shader,
    facets: &Facets,
    at: IVec2,
    samples: &mut [u32],
    above: &mut RowAbove<S>,
) {
    let ids = U32x16::from_slice(simd, samples);
    let lanes = are_facets(ids);
    if !lanes.any_true() {
        return;
    }
    let depth = shader.depth.lanes(simd, at);
    let x = (lane_numbers(simd) + at.x).to_float();
    let y = F32x16::splat(simd, at.y as f32);
    let fragments = &Fragments::at_samples(only(lanes, ids), x, y, depth);
    let points = &FacetPoints::of(shader.frame.view, facets, fragments);
    let run = Run { first: at, spread: Spread::Adjacent, within: [F32x16::splat(simd, 0.0); 2] };
    let openness = shader.occlusion.shared_or_found(run, points, lanes, above);
    let (mut light, _) = shader.shade(facets, points, &shader.exposure(points, openness));
    if shader.frame.plan.outlines {
        light = light * outline::darkening(shader.frame, shader.depth, at, depth);
    }
    lanes.select(light.to_levels().pack() | SOLID, ids).store_slice(samples);
}
