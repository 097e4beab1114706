//! Coarse shading under fine coverage: once for each surface in a quad of 2x2 samples.
//!
//! The first sample of a quad that is not yet shaded leads, and those on the same surface follow
//! it. They are shaded as one fragment, at their centroid. Inside a surface that is all; what is
//! left at a crease is grouped in the same way, and shaded later with other [`Leftovers`].

use fearless_simd::Simd;
use glam::IVec2;

use super::fragments::{FacetPoints, Fragments, only};
use super::leftovers::Leftovers;
use super::occlusion::cavity::Spread;
use super::occlusion::{RowAbove, Run, borrowed};
use super::shader::{EvenColor, Shader};
use super::smooth::{self, Smoothness};
use crate::raster::buffers::Band;
use crate::raster::buffers::sample::are_facets;
use crate::raster::visibility::facets::{ALONE, Facets, key_tolerance};
use crate::simd::dispatch;
use crate::simd::lanes::{LANES, columns, gather, lane_numbers};
use crate::simd::vector::{F32x16, Mask32x16, U8x64, U32x16};

/// Facets are on one surface only if the slope from one's sample to the other's is under this.
const STEEPEST_SLOPE: f32 = 8.0;
/// A quad is 2 samples wide, but trilinear filtering blurs, so textures are read a little finer.
const TEXTURE_WIDTH: f32 = 1.4;

pub(crate) fn each_quad(shader: &Shader, facets: &Facets, band: &mut Band) {
    let mut pass = QuadShader {
        shader,
        facets,
        key_tolerance: key_tolerance(shader.frame.plan.normal_tolerance),
        depth_tolerance: STEEPEST_SLOPE / shader.frame.view.slope_scale(),
        last: EvenColor::default(),
        leftovers: Leftovers::new(TEXTURE_WIDTH),
    };
    let smoothness = Smoothness::new(shader.frame);
    dispatch!(shader.frame.simd_level, simd => pass.shade_band(simd, band, smoothness.as_ref()));
}

struct QuadShader<'a> {
    shader: &'a Shader<'a>,
    facets: &'a Facets,
    /// How far the keys of one surface may differ, and by what share its nearness may.
    key_tolerance: u32,
    depth_tolerance: f32,
    last: EvenColor,
    leftovers: Leftovers,
}

/// One sample of each of sixteen quads.
#[derive(Clone, Copy)]
struct Corner<S: Simd> {
    /// A facet's id, or a colour once it is shaded.
    sample: U32x16<S>,
    depth: F32x16<S>,
    key: U32x16<S>,
    unshaded: Mask32x16<S>,
}

impl<S: Simd> Corner<S> {
    #[inline(always)]
    fn new(sample: U32x16<S>, depth: F32x16<S>, key: U32x16<S>) -> Self {
        Self { sample, depth, key, unshaded: are_facets(sample) }
    }

    /// This one where it is not yet shaded, and otherwise `next`.
    #[inline(always)]
    fn or(self, next: Self) -> Self {
        Self {
            sample: self.unshaded.select(self.sample, next.sample),
            depth: self.unshaded.select(self.depth, next.depth),
            key: self.unshaded.select(self.key, next.key),
            unshaded: self.unshaded | next.unshaded,
        }
    }
}

/// One fragment from each quad that has samples left.
struct Round<S: Simd> {
    fragments: Fragments<S>,
    lanes: Mask32x16<S>,
    /// Where each leader lies in its quad.
    within: [F32x16<S>; 2],
    /// Where each corner belongs to the fragment.
    followers: [Mask32x16<S>; 4],
}

impl QuadShader<'_> {
    #[inline(always)]
    fn shade_band<S: Simd>(&mut self, simd: S, band: &mut Band, smoothness: Option<&Smoothness>) {
        let shader = self.shader;
        let rows = shader.occlusion.rows_at_a_time;
        for top in band.rows().step_by(rows as usize) {
            let strip = top..band.rows().end.min(top + rows);
            let smoothness = smoothness.filter(|_| strip.len() == smooth::ROWS as usize);
            shader.prefetch(self.facets, band, top);
            for first in band.drawn_runs(top, 2 * LANES) {
                if let Some(smoothness) = smoothness
                    && smoothness.holds(simd, band, shader.depth, first)
                {
                    self.shade_smooth_run(simd, band, first, smoothness.rows_at_a_time);
                    continue;
                }
                let above = &mut RowAbove::none(simd);
                for y in strip.clone().step_by(2) {
                    self.shade_run(simd, band, first.with_y(y), above);
                }
            }
        }
        self.leftovers.shade(simd, shader, self.facets, band, 1);
    }

    /// Shades sixteen columns of quads, so many `rows` of samples as one, from a sample in their middle.
    #[inline(always)]
    fn shade_smooth_run<S: Simd>(&mut self, simd: S, band: &mut Band, first: IVec2, rows: i32) {
        let shader = self.shader;
        let zero = F32x16::splat(simd, 0.0);
        let x = (lane_numbers(simd) * 2 + first.x).to_float();
        let mut openness = zero;
        for top in (first.y..first.y + smooth::ROWS).step_by(rows as usize) {
            let at = first.with_y(top + rows / 2 - 1);
            let [facets, _] = columns(simd, &band.samples[band.index(at)..]);
            let fragments = Fragments {
                facets,
                x,
                y: zero + at.y as f32,
                depth: shader.depth.pairs(simd, at).0,
                to_centroid: [zero + 0.5; 2],
                width: TEXTURE_WIDTH,
            };
            let points = &FacetPoints::of(shader.frame.view, self.facets, &fragments);
            if top == first.y {
                let run = Run { first: at, spread: Spread::EveryOther, within: [zero; 2] };
                openness = shader.occlusion.found(run, points);
            }
            let color = shader.color(self.facets, points, openness, Mask32x16::splat(simd, true), &mut self.last);
            for y in top..top + rows {
                write_pairs(band, first.with_y(y), color, color);
            }
        }
    }

    /// Shades sixteen quads in a row.
    #[inline(always)]
    fn shade_run<S: Simd>(&mut self, simd: S, band: &mut Band, at: IVec2, above: &mut RowAbove<S>) {
        let shader = self.shader;
        let Some(mut corners) = self.read(simd, band, at) else { return };
        let Round { fragments, lanes, within, followers } = self.next_round(simd, at, &mut corners);
        let points = &FacetPoints::of(shader.frame.view, self.facets, &fragments);
        let run = Run { first: at, spread: Spread::EveryOther, within };
        let openness = shader.occlusion.shared_or_found(run, points, lanes, above);
        let color = shader.color(self.facets, points, openness, lanes, &mut self.last);
        for (number, corner) in corners.iter_mut().enumerate() {
            corner.sample = followers[number].select(color, corner.sample);
        }
        write_pairs(band, at, corners[0].sample, corners[1].sample);
        write_pairs(band, at + IVec2::Y, corners[2].sample, corners[3].sample);
        while (corners[1].unshaded | corners[2].unshaded | corners[3].unshaded).any_true() {
            let round = self.next_round(simd, at, &mut corners);
            let mut bits = U32x16::splat(simd, 0);
            for (corner, follows) in round.followers.into_iter().enumerate() {
                bits = follows.select(bits | 1 << corner, bits);
            }
            let openness = borrowed(round.fragments.depth, fragments.depth, openness);
            self.leftovers.push(&round.fragments, bits, openness, round.lanes);
        }
        self.leftovers.shade(simd, shader, self.facets, band, LANES);
    }

    /// The corners from the top left, row by row. `None` if there is nothing to shade.
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, band: &Band, at: IVec2) -> Option<[Corner<S>; 4]> {
        let rows = &band.samples[band.index(at)..];
        let [a, b] = columns(simd, rows);
        let [c, d] = columns(simd, &rows[band.stride..]);
        if !(are_facets(a) | are_facets(b) | are_facets(c) | are_facets(d)).any_true() {
            return None;
        }
        let (depth_a, depth_b) = self.shader.depth.pairs(simd, at);
        let (depth_c, depth_d) = self.shader.depth.pairs(simd, at + IVec2::Y);
        let mut keys = [a; 4];
        let table = &self.facets.keys;
        if (a.simd_ne(b) | a.simd_ne(c) | a.simd_ne(d)).any_true() {
            keys = [gather(table, a), gather(table, b), gather(table, c), gather(table, d)];
        }
        Some([
            Corner::new(a, depth_a, keys[0]),
            Corner::new(b, depth_b, keys[1]),
            Corner::new(c, depth_c, keys[2]),
            Corner::new(d, depth_d, keys[3]),
        ])
    }

    /// Takes its samples from those that are not yet shaded.
    #[inline(always)]
    fn next_round<S: Simd>(&self, simd: S, at: IVec2, corners: &mut [Corner<S>; 4]) -> Round<S> {
        let [a, b, c, d] = *corners;
        let leader = a.or(b).or(c.or(d));
        let is_lower = leader.unshaded & !(a.unshaded | b.unshaded);
        let is_right = !a.unshaded & (b.unshaded | !c.unshaded);
        let followers = [a.unshaded, self.follows(leader, b), self.follows(leader, c), self.follows(leader, d)];

        let [in_a, in_b, in_c, in_d] =
            [ones(followers[0], simd), ones(followers[1], simd), ones(followers[2], simd), ones(followers[3], simd)];
        let share = (in_a + in_b + in_c + in_d).recip();
        let right = ones(is_right, simd);
        let lower = ones(is_lower, simd);
        let fragments = Fragments {
            facets: only(leader.unshaded, leader.sample),
            x: (lane_numbers(simd) * 2 + at.x).to_float() + right,
            y: lower + at.y as f32,
            depth: leader.depth,
            to_centroid: [(in_b + in_d).mul_sub(share, right), (in_c + in_d).mul_sub(share, lower)],
            width: TEXTURE_WIDTH,
        };
        for (number, corner) in corners.iter_mut().enumerate() {
            corner.unshaded &= !followers[number];
        }
        Round { fragments, lanes: leader.unshaded, within: [right, lower], followers }
    }

    /// Where a corner is not yet shaded, and is on the leader's surface.
    #[inline(always)]
    fn follows<S: Simd>(&self, leader: Corner<S>, corner: Corner<S>) -> Mask32x16<S> {
        let key: U8x64<S> = leader.key.bitcast();
        let other: U8x64<S> = corner.key.bitcast();
        let tolerance: U8x64<S> = U32x16::splat(key.simd, self.key_tolerance).bitcast();
        let excess: U32x16<S> = (key.max(other) - key.min(other)).saturating_sub(tolerance).bitcast();
        let is_continuous = (leader.depth - corner.depth).abs().simd_le(leader.depth * self.depth_tolerance);
        corner.unshaded
            & (leader.sample.simd_eq(corner.sample) | excess.simd_eq(0) & leader.key.simd_lt(ALONE) & is_continuous)
    }
}

/// Writes the left and the right samples of sixteen pairs in a row.
#[inline(always)]
fn write_pairs<S: Simd>(band: &mut Band, first: IVec2, left: U32x16<S>, right: U32x16<S>) {
    let index = band.index(first);
    let (low, high) = left.interleave(right);
    let samples = &mut band.samples[index..index + 2 * LANES];
    low.store_slice(&mut samples[..LANES]);
    high.store_slice(&mut samples[LANES..]);
}

/// 1 in the lanes that are set, and 0 in the rest.
#[inline(always)]
fn ones<S: Simd>(mask: Mask32x16<S>, simd: S) -> F32x16<S> {
    mask.select(F32x16::splat(simd, 1.0), F32x16::splat(simd, 0.0))
}
