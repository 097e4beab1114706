//! The visibility pass: finds the nearest solid triangle at each sample of a strip.
//!
//! Clusters go near to far. Most take the fast way: projected in vectors, skipped if hidden,
//! and filled. Those that need clipping, an alpha mask or inclusive coverage take the general
//! way, one triangle at a time.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use glam::{DVec3, Vec2};

use super::batch::Batch;
use super::bresenham::inclusive_spans;
use super::canvas::{LANES, Sample, Strip};
use super::clip::{ClipVertex, Volume, to_clip};
use super::cover;
use super::edge::Triangle;
use super::facet::{FacetMaker, Facets, Piece};
use super::frame::{self, Frame, MovedBlocks, Order, Visit};
use super::options::{Coverage, Shading};
use super::paint;
use super::transform::Projected;
use crate::model::clusters::{Block, Cluster};
use crate::model::material::Alpha;

/// Memory that the cluster passes keep between frames.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub visits: Vec<Visit>,
    pub projected: Projected,
    pub moved: MovedBlocks,
    pub row_reach: Vec<(i32, i32)>,
}

pub(crate) fn cover_strip(frame: &Frame, strip: &mut Strip, facets: &mut Facets, scratch: &mut Scratch) {
    let wireframe = frame.options.shading == Shading::Wireframe;
    let solid = |draw: &super::draw::Draw, placed| {
        (wireframe || draw.finish.alpha != Alpha::Blend).then(|| draw.surface(placed))
    };
    frame.list_clusters(&strip.rows, 2.0, Order::NearToFar, solid, &mut scratch.visits);
    let Scratch { visits, projected, moved, row_reach } = scratch;
    let mut current: Option<FacetMaker> = None;
    for visit in visits.iter() {
        let maker = match &mut current {
            Some(maker) if maker.draw_index == visit.draw => maker,
            other => other.insert(frame.facet_maker(visit.draw)),
        };
        let placed = &frame.placed[visit.draw as usize];
        let cluster = &maker.source.clusters.list[visit.cluster as usize];
        // A wireframe only needs depth, and which draw it belongs to.
        let mut pass = Pass { frame, maker, cluster, strip, facets, fixed_tag: wireframe.then_some(visit.draw + 1) };
        let is_plain = frame.options.coverage == Coverage::Exact
            && (wireframe || maker.draw.finish.alpha == Alpha::Ignored)
            && !frame.is_cut(maker.draw, placed, cluster);
        let blocks = frame::blocks(placed, &maker.source, cluster, moved);
        if !(is_plain && dispatch!(frame.level, simd => pass.fast(simd, blocks, projected))) {
            pass.general(row_reach);
        }
    }
}

struct Pass<'a, 'b> {
    frame: &'a Frame<'a>,
    maker: &'a FacetMaker<'a>,
    cluster: &'a Cluster,
    strip: &'a mut Strip<'b>,
    facets: &'a mut Facets,
    fixed_tag: Option<Sample>,
}

impl Pass<'_, '_> {
    /// Returns false, having drawn nothing, if the cluster needs clipping.
    #[inline(always)]
    fn fast<S: Simd>(&mut self, simd: S, blocks: &[Block], projected: &mut Projected) -> bool {
        let (maker, strip) = (self.maker, &mut *self.strip);
        let limits = strip.limits();
        let Some(reach) = projected.fill(simd, blocks, &maker.draw.to_clip, maker.view.near_w, limits) else {
            return false;
        };
        if cover::is_hidden(simd, &reach, strip) {
            return true;
        }
        let members = maker.source.clusters.vertices(self.cluster).as_flattened();
        let back_sign = self.frame.back_sign(maker.draw);
        let mut kept = [[0; 3]; 256];
        for triangles in projected.keep_promising(maker.source.clusters.corners(self.cluster), &mut kept) {
            let batch = Batch::new(simd, projected, triangles, strip, back_sign as i32);
            let mut wanted = batch.wanted;
            while wanted != 0 {
                let lane = wanted.trailing_zeros() as usize % LANES;
                wanted &= wanted - 1;
                let ([a, b, c], tag) = (triangles[lane], self.fixed_tag.unwrap_or(self.facets.next_tag()));
                let triangle = || Triangle::new([projected.corner(a), projected.corner(b), projected.corner(c)]);
                let written = match batch.large >> lane & 1 {
                    0 => batch.fill(simd, lane, strip, tag),
                    _ => triangle().area * back_sign <= 0 && fill(self.frame, &triangle(), strip, tag),
                };
                if written && self.fixed_tag.is_none() {
                    let vertices = [members[usize::from(a)], members[usize::from(b)], members[usize::from(c)]];
                    self.facets.push(maker, Piece { triangle: &triangle(), vertices, mix: None });
                }
            }
        }
        true
    }

    fn general(&mut self, row_reach: &mut Vec<(i32, i32)>) {
        let Self { frame, maker, cluster, fixed_tag, .. } = *self;
        let (strip, facets) = (&mut *self.strip, &mut *self.facets);
        let material = frame.placed[maker.draw_index as usize].material();
        let cutoff = match maker.draw.finish.alpha {
            Alpha::Mask(cutoff) if fixed_tag.is_none() => Some(cutoff),
            _ => None,
        };
        for_each_piece(frame, maker, cluster, |piece| {
            let (tag, before) = (fixed_tag.unwrap_or(facets.next_tag()), facets.lengths());
            let mut written = false;
            if cutoff.is_none() && frame.options.coverage == Coverage::Exact {
                written = fill(frame, piece.triangle, strip, tag);
            } else {
                let plane = piece.triangle.depth_plane();
                for_each_span(frame, piece.triangle, strip.rows.clone(), row_reach, |y, span| {
                    for x in span {
                        let (index, depth) = (strip.index(x, y), plane.at(x, y));
                        let mut is_present = |cutoff| {
                            if facets.lengths() == before {
                                facets.push(maker, piece);
                            }
                            let at = Vec2::new(x as f32, y as f32);
                            paint::base_color(facets, &facets.list[before.0], &maker.draw.finish, material, at).w
                                >= cutoff
                        };
                        if depth > strip.depth[index] && cutoff.is_none_or(&mut is_present) {
                            (strip.depth[index], strip.samples[index], written) = (depth, tag, true);
                        }
                    }
                });
            }
            facets.truncate(before);
            if written && fixed_tag.is_none() {
                facets.push(maker, piece);
            }
        });
    }
}

#[inline(never)]
fn fill(frame: &Frame, triangle: &Triangle, strip: &mut Strip, tag: Sample) -> bool {
    dispatch!(frame.level, simd => cover::fill(simd, triangle, strip, tag))
}

/// Clips each triangle of a cluster, and calls `emit` with what is left.
pub(crate) fn for_each_piece(frame: &Frame, maker: &FacetMaker, cluster: &Cluster, mut emit: impl FnMut(Piece)) {
    let (draw, source) = (maker.draw, maker.source);
    let members = source.clusters.vertices(cluster).as_flattened();
    let (volume, back_sign) = (Volume::guard_band(frame.view.near_w), frame.back_sign(draw));
    for corners in source.clusters.corners(cluster) {
        let vertices = corners.map(|corner| members[usize::from(corner)]);
        let corner = |number: usize| {
            let position = source.shape.positions[vertices[number] as usize];
            ClipVertex::new(to_clip(&draw.to_clip, position), draw.section_distance(position), DVec3::AXES[number])
        };
        volume.triangle([corner(0), corner(1), corner(2)], |triangle, mix| {
            if triangle.area * back_sign <= 0 {
                emit(Piece { triangle: &triangle, vertices, mix: Some(&mix) });
            }
        });
    }
}

/// Calls `emit` with each row that a triangle covers, by the frame's rule of coverage.
pub(crate) fn for_each_span(
    frame: &Frame,
    triangle: &Triangle,
    rows: Range<i32>,
    row_reach: &mut Vec<(i32, i32)>,
    mut emit: impl FnMut(i32, Range<i32>),
) {
    let width = frame.size().x;
    match frame.options.coverage {
        Coverage::Exact => triangle.spans(rows, width).for_each(|(y, span)| emit(y, span)),
        Coverage::Inclusive => inclusive_spans(triangle, rows, width, row_reach).for_each(|(y, span)| emit(y, span)),
    }
}
