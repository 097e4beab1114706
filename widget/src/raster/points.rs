//! Point clouds: each point is a small square, shaded by the depth around it so that the cloud
//! reads as a shape without normals (eye-dome lighting, Boucheny 2009).

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, i32x8};
use glam::{IVec2, Vec2};

use super::canvas::{DepthMap, INK, KIND, LANES, SOLID, Sample, Strip, color_of, sample};
use super::cover;
use super::draw::{Draw, Source};
use super::edge::{ONE, SUBPIXEL_BITS};
use super::frame::{self, Frame, Order};
use super::options::Shading;
use super::placed::Placed;
use super::surfaces::Scratch;
use super::transform::{Projected, Reach};
use crate::color::{self, Rgb};
use crate::model::clusters::{Block, Cluster};

/// The most dots along the side of a point.
pub(crate) const LARGEST_SPLAT: i32 = 3;

/// A drop of this many dots counts as an outline.
const RIM_DROP: f32 = 3.0;

/// Which points of a draw a pass takes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Cloud,
    /// Only where the cloud has left a gap or a drop.
    Rim,
    Vertices,
}

impl Pass {
    fn source<'a>(self, draw: &Draw, placed: &'a Placed) -> Option<Source<'a>> {
        match self {
            Self::Cloud => Some(draw.cloud(placed)),
            Self::Rim => draw.cloud_rim(placed),
            Self::Vertices => Some(draw.surface(placed)),
        }
    }
}

pub(crate) fn cover_strip(frame: &Frame, strip: &mut Strip, scratch: &mut Scratch) {
    if strip.rows.is_empty() || strip.width == 0 {
        return;
    }
    let margin = (LARGEST_SPLAT + 1) * frame.target.splat.size().max_element();
    let vertices = (frame.options.shading == Shading::Points).then_some(Pass::Vertices);
    for pass in [Pass::Cloud, Pass::Rim].into_iter().chain(vertices) {
        // The rim is already hidden by the cloud, and is faster to read in the order of its memory.
        let order = if pass == Pass::Rim { Order::AsStored } else { Order::NearToFar };
        frame.list_clusters(
            &strip.rows,
            margin as f32,
            order,
            |draw, placed| pass.source(draw, placed),
            &mut scratch.visits,
        );
        for visits in scratch.visits.chunk_by(|a, b| a.draw == b.draw) {
            let (draw, placed) = (&frame.draws[visits[0].draw as usize], &frame.placed[visits[0].draw as usize]);
            let Some(source) = pass.source(draw, placed) else { continue };
            let splats = Splats::new(frame, draw, placed, source, pass);
            dispatch!(frame.level, simd => {
                for visit in visits {
                    let cluster = &source.clusters.list[visit.cluster as usize];
                    let blocks = frame::blocks(placed, &source, cluster, &mut scratch.moved);
                    splats.cover(simd, cluster, blocks, &mut scratch.projected, strip);
                }
            });
        }
    }
}

struct Splats<'a> {
    frame: &'a Frame<'a>,
    draw: &'a Draw,
    source: Source<'a>,
    placed: &'a Placed,
    /// The samples in a dot, and in a point.
    dot: IVec2,
    size: IVec2,
    kind: Sample,
    /// The sample of every point, unless each has its own colour.
    plain: Option<Sample>,
    /// A point must be nearer than what is drawn by this share.
    slack: f32,
}

impl<'a> Splats<'a> {
    fn new(frame: &'a Frame, draw: &'a Draw, placed: &'a Placed, source: Source<'a>, pass: Pass) -> Self {
        let count = if pass == Pass::Vertices { placed.shape().len() } else { placed.mesh().geometry.points.len() };
        let (dot, focal) = (frame.target.splat.size(), frame.view.focal);
        // The gap between points, if they lay evenly on a surface that about fills their box.
        let rows = placed.bounds.radius() as f32 * draw.rows_per_unit * (3.0 / count as f32).sqrt();
        let gap = Vec2::new(rows * focal.x / focal.y, rows) / dot.as_vec2();
        // Points that could close into a surface grow to do so. Sparser ones stay single dots.
        let closes = gap.min_element() <= LARGEST_SPLAT as f32 && frame.options.shading != Shading::Points;
        let dots = if closes {
            (gap * 1.2 + 0.5).as_ivec2().clamp(IVec2::ONE, IVec2::splat(LARGEST_SPLAT))
        } else {
            IVec2::ONE
        };
        let (dot, kind) = if closes || gap.min_element() < 0.4 { (dot, SOLID) } else { (frame.target.ink.size(), INK) };
        let slack = if pass == Pass::Rim { RIM_DROP * dot.y as f32 / frame.view.slope_scale() } else { 0.0 };
        let plain = (!draw.finish.vertex_colors).then(|| sample(kind, Rgb::from_linear(draw.finish.color.truncate())));
        Self { slack, plain, frame, draw, source, placed, dot, size: dot * dots, kind }
    }

    #[inline(always)]
    fn cover<S: Simd>(
        &self,
        simd: S,
        cluster: &Cluster,
        blocks: &[Block],
        projected: &mut Projected,
        strip: &mut Strip,
    ) {
        let [first, last] = strip.limits();
        let (to_clip, near_w) = (&self.draw.to_clip, self.frame.view.near_w);
        let rough = Reach::of_ball(cluster, to_clip, near_w, [first, last]).filter(|_| !self.placed.deformed);
        if self.is_hidden(simd, rough, strip)
            || self.is_hidden(simd, projected.fill(simd, blocks, to_clip, near_w, [first, last]), strip)
        {
            return;
        }
        let is_cut = self.frame.is_cut(self.draw, self.placed, cluster);
        let shift = ONE / 2 - (self.size - self.dot) / 2 * ONE;
        for (block, vertices) in self.source.clusters.vertices(cluster).iter().enumerate() {
            let lanes = block * LANES..(block + 1) * LANES;
            let x = snapped(simd, &projected.x[lanes.clone()], shift.x, self.dot.x);
            let y = snapped(simd, &projected.y[lanes.clone()], shift.y, self.dot.y);
            let nearness = f32x8::from_slice(simd, &projected.depth[lanes]);
            let claim = nearness * (1.0 - self.slack);
            let mut wanted = self.may_show(simd, x, y, claim, strip);
            while wanted != 0 {
                let lane = wanted.trailing_zeros() as usize % LANES;
                wanted &= wanted - 1;
                if is_cut && self.draw.section_distance(self.source.shape.positions[vertices[lane] as usize]) < 0.0 {
                    continue;
                }
                let corner = IVec2::new(x[lane], y[lane]);
                let (start, end) = (corner.max(first), (corner + self.size).min(last));
                let tag = self.plain.unwrap_or_else(|| self.own_color(vertices[lane]));
                for y in start.y..end.y {
                    for index in strip.index(start.x, y)..strip.index(end.x, y) {
                        if claim[lane] > strip.depth[index] {
                            (strip.depth[index], strip.samples[index]) = (nearness[lane], tag);
                        }
                    }
                }
            }
        }
    }

    /// A bit for each of eight points that touches the strip, and is not plainly hidden. In a dense
    /// cloud most are behind another in the same dot.
    #[inline(always)]
    fn may_show<S: Simd>(&self, simd: S, x: i32x8<S>, y: i32x8<S>, claim: f32x8<S>, strip: &Strip) -> u64 {
        let Range { start: top, end: bottom } = strip.rows;
        let touches =
            x.simd_gt(-self.size.x) & x.simd_lt(strip.width) & y.simd_gt(top - self.size.y) & y.simd_lt(bottom);
        if self.size != self.dot || self.kind != SOLID {
            return touches.to_bitmask();
        }
        let index = (y.max(top).min(bottom - 1) - top) * strip.stride as i32 + x.max(0).min(strip.width - 1);
        let drawn = f32x8::load_array(simd, std::array::from_fn(|lane| strip.depth[index[lane] as usize]));
        (touches & claim.simd_gt(drawn)).to_bitmask()
    }

    #[inline(always)]
    fn is_hidden<S: Simd>(&self, simd: S, reach: Option<Reach>, strip: &Strip) -> bool {
        let Some(Reach { start, end, nearest }) = reach else { return false };
        let [first, last] = strip.limits();
        let (start, end) = ((start - self.size).max(first), (end + self.size).min(last));
        cover::is_hidden(simd, &Reach { start, end, nearest: nearest * (1.0 - self.slack) }, strip)
    }

    #[inline]
    fn own_color(&self, vertex: u32) -> Sample {
        let (own @ [red, green, blue, _], tint) = (self.source.paint.colors[vertex as usize], self.draw.finish.color);
        match tint.truncate() == glam::Vec3::ONE {
            true => sample(self.kind, Rgb(red, green, blue)),
            false => sample(self.kind, Rgb::from_linear((color::decode(own) * tint).truncate())),
        }
    }
}

/// The first sample of the dot that each of eight fixed-point coordinates, moved by `shift`, is in.
#[inline(always)]
fn snapped<S: Simd>(simd: S, fixed: &[i32], shift: i32, dot: i32) -> i32x8<S> {
    let samples: f32x8<S> = ((i32x8::from_slice(simd, fixed) + shift) >> SUBPIXEL_BITS).to_float();
    // The half keeps the product off whole numbers, where it could round down.
    ((samples + 0.5) * (dot as f32).recip()).floor().to_int::<i32x8<S>>() * dot
}

/// Darkens a point by how far back it is, and by the nearer points around it.
pub(crate) fn shade(frame: &Frame, depth: &DepthMap, at: IVec2, tag: Sample) -> Sample {
    let center = depth.get(at).unwrap_or(1.0);
    if frame.options.shading == Shading::Unlit {
        return tag;
    }
    let relief = ((center - 1.0) * frame.view.relief_scale()).clamp(-1.0, 1.0);
    let mut brightness = 0.84 + 0.3 * relief;
    if tag & KIND == SOLID {
        let step = frame.target.splat.size() * 2;
        let scale = frame.view.slope_scale() / (step.y as f32 * center);
        // The weights put the light at the upper left, as for surfaces.
        let neighbours = [(IVec2::NEG_X, 0.13), (IVec2::NEG_Y, 0.19), (IVec2::X, 0.02), (IVec2::Y, 0.02)];
        let mut shade = 0.0;
        for (direction, weight) in neighbours {
            let other = depth.get(at + direction * step).unwrap_or(0.0);
            shade += weight * ((other - center) * scale).clamp(-0.55, 1.7);
        }
        brightness *= 1.0 - shade;
    }
    sample(tag & KIND, Rgb::from_levels(color_of(tag).levels() * brightness))
}
