//! The two shading rates: once for each sample, and once for each surface in a quad of 2x2.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, mask32x16, u8x64, u32x16};
use glam::IVec2;

use super::attributes::{Fragments, only};
use super::shader::Shader;
use crate::lanes::{LANES, columns, gather, lane_numbers};
use crate::raster::target::buffers::Band;
use crate::raster::target::sample::{SOLID, are_facets};
use crate::raster::visibility::facets::{Facets, key_tolerance};

/// The samples of a quad.
const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
/// Facets are on one surface only if the slope from one's sample to the other's is under this.
const STEEPEST_SLOPE: f32 = 8.0;
/// A quad is 2 samples wide, but trilinear filtering blurs, so textures are read a little finer.
const QUAD_TEXTURE_WIDTH: f32 = 1.4;

pub(crate) fn each_sample(shader: &Shader, facets: &Facets, band: &mut Band) {
    dispatch!(shader.frame.level, simd => {
        for y in band.rows() {
            for at in band.drawn_runs(y, LANES) {
                shade_samples(simd, shader, facets, band, at);
            }
        }
    });
}

#[inline(always)]
fn shade_samples<S: Simd>(simd: S, shader: &Shader, facets: &Facets, band: &mut Band, at: IVec2) {
    let index = band.index(at);
    let samples = &mut band.samples[index..index + LANES];
    let ids = u32x16::from_slice(simd, samples);
    let lanes = are_facets(ids);
    if !lanes.any_true() {
        return;
    }
    let depth = f32x16::load_array(simd, *shader.depth.run(shader.depth.index(at)));
    let (x, y) = ((lane_numbers(simd) + at.x).to_float(), f32x16::splat(simd, at.y as f32));
    let openness = shader.occlusion.openness::<S, 1>(at, depth);
    let (mut light, _) = shader.shade(facets, &Fragments::at_samples(only(lanes, ids), x, y, depth), &openness);
    if shader.frame.plan.outlines {
        light = light * shader.occlusion.outline(at, depth);
    }
    lanes.select(light.to_levels().pack() | SOLID, ids).store_slice(samples);
}

pub(crate) fn each_quad(shader: &Shader, facets: &Facets, band: &mut Band) {
    let likeness = Likeness {
        key_tolerance: key_tolerance(shader.frame.plan.normal_tolerance),
        depth_tolerance: STEEPEST_SLOPE / shader.frame.view.slope_scale(),
    };
    dispatch!(shader.frame.level, simd => {
        for y in band.rows().step_by(2) {
            for at in band.drawn_runs(y, 2 * LANES) {
                if let Some(mut quads) = Quads::read(simd, shader, facets, band, at) {
                    // Written out, so that each corner's vectors can stay in registers.
                    quads.shade_from::<0>(shader, facets, likeness);
                    quads.shade_from::<1>(shader, facets, likeness);
                    quads.shade_from::<2>(shader, facets, likeness);
                    quads.shade_from::<3>(shader, facets, likeness);
                    quads.write(band);
                }
            }
        }
    });
}

/// When two samples of a quad count as one surface.
#[derive(Clone, Copy)]
struct Likeness {
    key_tolerance: u32,
    /// As a share of the nearness.
    depth_tolerance: f32,
}

/// Sixteen quads in a row. Each array has an entry for each of the [`CORNERS`].
struct Quads<S: Simd> {
    at: IVec2,
    /// Facet ids, and colours once they are shaded.
    samples: [u32x16<S>; 4],
    depths: [f32x16<S>; 4],
    keys: [u32x16<S>; 4],
    unshaded: [mask32x16<S>; 4],
}

impl<S: Simd> Quads<S> {
    /// `None` if there is nothing to shade.
    #[inline(always)]
    fn read(simd: S, shader: &Shader, facets: &Facets, band: &Band, at: IVec2) -> Option<Self> {
        let rows = &band.samples[band.index(at)..];
        let ([a, b], [c, d]) = (columns(simd, rows), columns(simd, &rows[band.stride..]));
        let unshaded = [are_facets(a), are_facets(b), are_facets(c), are_facets(d)];
        if !(unshaded[0] | unshaded[1] | unshaded[2] | unshaded[3]).any_true() {
            return None;
        }
        let mut depths = [f32x16::splat(simd, 0.0); 4];
        for (row, depths) in (0..).zip(depths.as_chunks_mut().0) {
            let run = shader.depth.run::<{ 2 * LANES }>(shader.depth.index(at + IVec2::Y * row));
            *depths =
                f32x16::from_slice(simd, &run[..LANES]).deinterleave(f32x16::from_slice(simd, &run[LANES..])).into();
        }
        let mut keys = [u32x16::splat(simd, 0); 4];
        if (a.simd_ne(b) | a.simd_ne(c) | a.simd_ne(d)).any_true() {
            keys = [gather(&facets.keys, a), gather(&facets.keys, b), gather(&facets.keys, c), gather(&facets.keys, d)];
        }
        Some(Self { at, samples: [a, b, c, d], depths, keys, unshaded })
    }

    /// Shades the surface at one corner, wherever that is still to do, at the centroid of its
    /// samples in the quad. Inside a surface the first corner leaves nothing for the others.
    #[inline(always)]
    fn shade_from<const CORNER: usize>(&mut self, shader: &Shader, facets: &Facets, likeness: Likeness) {
        let (lanes, depth, simd) = (self.unshaded[CORNER], self.depths[CORNER], self.depths[0].simd);
        if !lanes.any_true() {
            return;
        }
        let (mut members, zero) = ([lanes; 4], f32x16::splat(simd, 0.0));
        let (mut count, mut right, mut down) = (zero + 1.0, zero, zero);
        for other in CORNER + 1..4 {
            members[other] = lanes & self.unshaded[other] & self.are_one_surface(CORNER, other, likeness);
            let (offset, weight) =
                ((CORNERS[other] - CORNERS[CORNER]).as_vec2(), members[other].select(zero + 1.0, zero));
            (count, right, down) = (count + weight, weight.mul_add(offset.x, right), weight.mul_add(offset.y, down));
        }
        let (first, share) = (self.at + CORNERS[CORNER], count.recip());
        let fragments = Fragments {
            facets: only(lanes, self.samples[CORNER]),
            x: (lane_numbers(simd) * 2 + first.x).to_float(),
            y: f32x16::splat(simd, first.y as f32),
            depth,
            to_centroid: [right * share, down * share],
            width: QUAD_TEXTURE_WIDTH,
        };
        let (light, _) = shader.shade(facets, &fragments, &shader.occlusion.openness::<S, 2>(first, depth));
        let color = light.to_levels().pack() | SOLID;
        for (corner, members) in members.into_iter().enumerate().skip(CORNER) {
            self.samples[corner] = members.select(color, self.samples[corner]);
            self.unshaded[corner] &= !members;
        }
    }

    #[inline(always)]
    fn are_one_surface(&self, one: usize, other: usize, likeness: Likeness) -> mask32x16<S> {
        let (key, other_key): (u8x64<S>, u8x64<S>) = (self.keys[one].bitcast(), self.keys[other].bitcast());
        let tolerance: u8x64<S> = u32x16::splat(key.simd, likeness.key_tolerance).bitcast();
        let excess: u32x16<S> = (key.max(other_key) - key.min(other_key)).saturating_sub(tolerance).bitcast();
        let is_level =
            (self.depths[one] - self.depths[other]).abs().simd_le(self.depths[one] * likeness.depth_tolerance);
        self.samples[one].simd_eq(self.samples[other]) | excess.simd_eq(0) & is_level
    }

    #[inline(always)]
    fn write(&self, band: &mut Band) {
        for (row, [left, right]) in (0..).zip(self.samples.as_chunks().0) {
            let (index, (low, high)) = (band.index(self.at + IVec2::Y * row), left.interleave(*right));
            let samples = &mut band.samples[index..index + 2 * LANES];
            low.store_slice(&mut samples[..LANES]);
            high.store_slice(&mut samples[LANES..]);
        }
    }
}
