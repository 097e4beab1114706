//! Shading at the full rate: once for each sample.

use crate::simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use glam::IVec2;

use super::fragments::{FacetPoints, Fragments, only};
use super::occlusion::RowAbove;
use super::outline;
use super::shader::Shader;
use crate::lanes::{LANES, lane_numbers};
use crate::raster::target::buffers::Band;
use crate::raster::target::sample::{SOLID, are_facets};
use crate::raster::visibility::facets::Facets;

pub(crate) fn each_sample(shader: &Shader, facets: &Facets, band: &mut Band) {
    let rows = shader.occlusion.rows_at_a_time;
    dispatch!(shader.frame.simd_level, simd => {
        for top in band.rows().step_by(rows as usize) {
            shader.prefetch(facets, band, top..band.rows().end.min(top + rows));
            for first in band.drawn_runs(top, LANES) {
                let mut above = RowAbove::none(simd);
                for y in top..band.rows().end.min(top + rows) {
                    let (at, index) = (first.with_y(y), band.index(first.with_y(y)));
                    shade_run(simd, shader, facets, at, &mut band.samples[index..index + LANES], &mut above);
                }
            }
        }
    });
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
    let ids = u32x16::from_slice(simd, samples);
    let lanes = are_facets(ids);
    if !lanes.any_true() {
        return;
    }
    let depth = shader.depth.lanes(simd, at);
    let (x, y) = ((lane_numbers(simd) + at.x).to_float(), f32x16::splat(simd, at.y as f32));
    let points = &FacetPoints::of(shader.frame.view, facets, Fragments::at_samples(only(lanes, ids), x, y, depth));
    let openness = above.shared_or(
        &shader.occlusion,
        points,
        lanes,
        #[inline(always)]
        || shader.occlusion.at_samples(at, points),
    );
    let (mut light, _) = shader.shade(facets, points, &shader.exposure(points, openness));
    if shader.frame.plan.outlines {
        light = light * outline::darkening(shader.frame, shader.depth, at, depth);
    }
    lanes.select(light.to_levels().pack() | SOLID, ids).store_slice(samples);
}
