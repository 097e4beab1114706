//! Shades the fragments of sixteen lists in step, and blends them from far to near.

use fearless_simd::Simd;
use glam::IVec2;

use super::fragment_lists::{FragmentLists, Node};
use crate::raster::buffers::Band;
use crate::raster::buffers::sample::{EMPTY, SOLID};
use crate::raster::shade::Shader;
use crate::raster::shade::fragments::{Fragments, only};
use crate::raster::visibility::facets::Facets;
use crate::simd::dispatch;
use crate::simd::lanes::{LANES, Vec3x16, lane_numbers, saturate};
use crate::simd::vector::{F32x16, Mask32x16, U32x16};

/// A sample with less opacity than this over an unknown background stays empty.
const FAINTEST: f32 = 0.02;

pub(super) fn draw(shader: &Shader, facets: &Facets, lists: &mut FragmentLists, band: &mut Band) {
    dispatch!(shader.frame.simd_level, simd => {
        for y in band.rows() {
            for at in band.drawn_runs(y, LANES) {
                let index = band.index(at);
                if let Some((heads, opaque)) = lists.take(index) {
                    let samples = &mut band.samples[index..index + LANES];
                    let opaque = Mask32x16::from_bitmask(simd, opaque);
                    let run = Run { at, heads, opaque, under: U32x16::from_slice(simd, samples) };
                    run.blended(shader, facets, &lists.nodes).store_slice(samples);
                }
            }
        }
    });
}

/// Sixteen samples in a row.
struct Run<S: Simd> {
    at: IVec2,
    heads: [u32; LANES],
    /// Their lists were cut short, so the farthest fragment stands for all that is behind it.
    opaque: Mask32x16<S>,
    under: U32x16<S>,
}

impl<S: Simd> Run<S> {
    #[inline(always)]
    fn blended(self, shader: &Shader, facets: &Facets, nodes: &[Node]) -> U32x16<S> {
        let Self { at, heads: mut next, mut opaque, under } = self;
        let simd = under.simd;
        let is_empty = under.simd_eq(EMPTY);
        let x = (lane_numbers(simd) + at.x).to_float();
        let y = F32x16::splat(simd, at.y as f32);
        let zero = F32x16::splat(simd, 0.0);
        let one = F32x16::splat(simd, 1.0);
        let backdrop = Vec3x16::splat(simd, shader.frame.plan.backdrop.levels());
        let mut light = backdrop.select(is_empty, Vec3x16::unpack(under)).to_light();
        let mut clear = one;
        while next != [0; LANES] {
            let mut ids = [0; LANES];
            let mut depths = [0.0; LANES];
            for (lane, next) in next.iter_mut().enumerate() {
                Node { depth: depths[lane], facet: ids[lane], nearer: *next } = nodes[*next as usize];
            }
            let ids = U32x16::load_array(simd, ids);
            let lanes = ids.simd_ne(EMPTY);
            let fragments = Fragments::at_samples(only(lanes, ids), x, y, F32x16::load_array(simd, depths));
            let (color, alpha) = shader.shade_in_the_open(facets, &fragments);
            let alpha = lanes.select(opaque.select(one, saturate(alpha)), zero);
            let color = Vec3x16 { x: color.x.min(1.0), y: color.y.min(1.0), z: color.z.min(1.0) };
            light = light.plus(color - light, alpha).select(lanes, light);
            clear *= one - alpha;
            opaque = Mask32x16::splat(simd, false);
        }
        let shows = clear.simd_lt(is_empty.select(one - FAINTEST, one));
        shows.select(light.to_levels().pack() | SOLID, under)
    }
}
