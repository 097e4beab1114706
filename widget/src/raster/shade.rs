//! The shading pass: replaces the tag of each covered sample with its colour.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, i32x8, u32x8};
use glam::{IVec2, Vec2, Vec3};

use super::canvas::{DepthMap, EMPTY, INK, LANES, Sample};
use super::cover::LANE_NUMBERS;
use super::draw::Finish;
use super::facet::Facets;
use super::frame::Frame;
use super::lighting::{Rig, Surface};
use super::occlusion::Occlusion;
use super::options::{Look, Shading};
use super::paint::Run;
use super::wide::Wide;
use super::{points, wire};

/// What shading reads, beside the frame.
pub(crate) struct Shader<'a> {
    pub frame: &'a Frame<'a>,
    pub rig: &'a Rig,
    pub occlusion: &'a Occlusion,
    pub depth: DepthMap<'a>,
}

/// Eight samples of a run.
pub(crate) struct Lanes<S: Simd> {
    /// Of the first, within the run.
    pub offset: usize,
    /// Of the first, on the canvas.
    pub at: IVec2,
    pub depth: f32x8<S>,
    pub openness: f32x8<S>,
}

impl Shader<'_> {
    pub fn shade_rows(&self, rows: Range<i32>, samples: &mut [Sample], facets: &Facets, run: &mut Run) {
        for (y, row) in rows.zip(samples.chunks_exact_mut(self.frame.extent.stride)) {
            dispatch!(self.frame.level, simd => self.shade_row(simd, y, row, facets, run));
        }
    }

    #[inline(always)]
    fn shade_row<S: Simd>(&self, simd: S, y: i32, row: &mut [Sample], facets: &Facets, run: &mut Run) {
        let (frame, mut x) = (self.frame, 0);
        while x < frame.extent.width {
            let covered = u32x8::from_slice(simd, &row[x..x + LANES]).simd_ne(EMPTY).to_bitmask();
            if covered & 1 == 0 {
                x += (covered.trailing_zeros() as usize).min(LANES);
                continue;
            }
            let (at, tag) = (IVec2::new(x as i32, y), row[x]);
            if tag >= INK {
                row[x] = points::shade(frame, &self.depth, at, tag);
                x += 1;
            } else if frame.options.shading == Shading::Wireframe {
                row[x] = wire::contour(frame, &self.depth, at, tag as usize - 1);
                x += 1;
            } else {
                x += self.shade_run(simd, at, &mut row[x..], facets, run);
            }
        }
    }

    /// Shades the first of `samples` and its neighbours of the same draw, and returns how many.
    #[inline(always)]
    fn shade_run<S: Simd>(&self, simd: S, at: IVec2, samples: &mut [Sample], facets: &Facets, run: &mut Run) -> usize {
        let draw = facets.list[samples[0] as usize - 1].draw;
        let finish = &self.frame.draws[draw as usize].finish;
        let count = self.gather(run, facets, draw, samples, at);
        let start = at.y as usize * self.frame.extent.stride + at.x as usize;
        for offset in (0..count).step_by(LANES) {
            let index = start + offset;
            let depth = f32x8::from_slice(simd, &self.depth.values[index..index + LANES]);
            let openness = self.occlusion.openness(simd, &self.depth, index, depth);
            let lanes = Lanes { offset, at: at + IVec2::X * offset as i32, depth, openness };
            let shaded = if self.frame.options.shading == Shading::Normals {
                let (normal, half) = (Wide::load(simd, &run.normals[offset..]).0, f32x8::splat(simd, 127.5));
                Wide { x: half, y: half, z: half }.plus(normal.normalized(), half).packed()
            } else {
                let (light, _) = self.light(simd, run, finish, &lanes);
                match self.occlusion.outline(simd, &self.depth, index, depth) {
                    Some(outline) => (light * outline).encoded(),
                    None => light.encoded(),
                }
            };
            let slots = &mut samples[offset..offset + LANES];
            let in_run = i32x8::load_array(simd, LANE_NUMBERS).simd_lt((count - offset) as i32);
            in_run.select(shaded, u32x8::from_slice(simd, slots)).store_slice(slots);
        }
        count
    }

    /// Fills `run` from the leading `tags` that belong to `draw`, and returns how many they are.
    #[inline(always)]
    pub fn gather(&self, run: &mut Run, facets: &Facets, draw: u32, tags: &[Sample], at: IVec2) -> usize {
        let start: Vec2 = at.as_vec2();
        let count = run.gather_normals(facets, draw, tags, start);
        let finish = &self.frame.draws[draw as usize].finish;
        if finish.is_painted() {
            run.gather_paint(facets, finish, self.frame.placed[draw as usize].material(), &tags[..count], start);
        }
        count
    }

    /// The linear light and the alpha of eight samples.
    #[inline(always)]
    pub fn light<S: Simd>(&self, simd: S, run: &Run, finish: &Finish, lanes: &Lanes<S>) -> (Wide<S>, f32x8<S>) {
        let (options, view) = (self.frame.options, &self.frame.view);
        let (color, alpha) = match finish.is_painted() {
            true => Wide::load(simd, &run.colors[lanes.offset..]),
            false => (Wide::splat(simd, finish.color.truncate()), f32x8::splat(simd, finish.color.w)),
        };
        if finish.unlit {
            return (color, alpha);
        }
        let normal = Wide::load(simd, &run.normals[lanes.offset..]).0.normalized();
        if options.has_look(Look::XRay) {
            let glow = if options.backdrop.is_light() { Vec3::new(0.0, 0.07, 0.3) } else { Vec3::new(0.3, 0.72, 1.0) };
            let grazing = f32x8::splat(simd, 1.0) - normal.z.abs();
            let boost = if options.backdrop.is_light() { 0.16 } else { 0.035 };
            return (Wide::splat(simd, glow), (grazing * grazing).mul_add(0.6, boost));
        }
        let (glow, texture) = match finish.textured {
            true => (Wide::load(simd, &run.glows[lanes.offset..]).0, Wide::load(simd, &run.finishes[lanes.offset..]).0),
            false => (
                Wide::splat(simd, finish.emissive),
                Wide::splat(simd, Vec3::new(finish.metallic, finish.roughness, 0.0)),
            ),
        };
        let surface = Surface { normal, color, metallic: texture.x, roughness: texture.y, openness: lanes.openness };
        let mut position = None;
        if self.rig.needs_positions() {
            let one = f32x8::splat(simd, 1.0);
            let (w, z) = match view.lens.perspective {
                true => (lanes.depth.recip(), -lanes.depth.recip()),
                false => (one, (lanes.depth - 1.0) * view.depth_span - 1.0),
            };
            let x = (i32x8::load_array(simd, LANE_NUMBERS) + lanes.at.x).to_float::<f32x8<S>>();
            let y = (view.center.y - lanes.at.y as f32) / view.focal.y;
            position = Some(Wide { x: (x - view.center.x) / view.focal.x * w, y: w * y, z });
        }
        (self.rig.light(simd, &surface, position, options.look == Look::Toon) + glow, alpha)
    }
}
