//! The meshes' own line segments, a cluster at a time.
//!
//! A cluster's vertices become dots in vector lanes. Segments that stay within the dot that the
//! path has already reached are passed over there, so a path costs about as much as the dots that it
//! crosses, however finely it is divided.

use fearless_simd::Simd;
use glam::{IVec2, Vec3};

use super::stroke::{DotEnd, LineEnd, LineMode, Stroker};
use crate::color::Rgb;
use crate::mesh::clusters::CLUSTER_SIZE;
use crate::raster::buffers::{Band, DepthMap};
use crate::raster::frame::Frame;
use crate::raster::geometry::culling::QueuedCluster;
use crate::raster::geometry::detail::MeshLevel;
use crate::raster::geometry::draw::line_width;
use crate::raster::geometry::instances::Instance;
use crate::raster::geometry::material::Pen;
use crate::raster::geometry::transform::{ClusterInView, ScreenVertices};
use crate::raster::geometry::vertex::ONE;
use crate::raster::visibility::Scratch;
use crate::simd::dispatch;
use crate::simd::lanes::{LANES, set_bits};
use crate::simd::vector::{F32x16, I32x16};

/// Stands for the dot of a vertex that is outside the window, or needs clipping.
const OUTSIDE: i32 = -1;
/// The share of its colour that a fading line has left at its first point.
const FAINTEST: f32 = 0.08;

pub(crate) fn draw_segments(frame: &Frame, depth: DepthMap, band: &mut Band, scratch: &mut Scratch) {
    let region = band.region;
    let mut dots = [OUTSIDE; CLUSTER_SIZE + 1];
    let stroker = &mut Stroker::new(frame, depth, band, LineMode::Plain);
    for queued in frame.queues.lines.within(region) {
        let (draw, instance, _) = frame.draw_call(queued.draw);
        let level = MeshLevel::of(instance, &instance.data().lines);
        let cluster = &level.clusters.list[queued.cluster as usize];
        let source = &ClusterInView { instance, level, cluster, to_clip: &draw.to_clip, near_w: frame.view.near_w };
        let (footprint, mut staying) = dispatch!(frame.simd_level, simd => {
            (scratch.vertices.project(simd, source, region), find_dots(simd, stroker, &scratch.vertices, &mut dots))
        });
        if draw.cuts(instance, cluster) {
            dots = [OUTSIDE; CLUSTER_SIZE + 1];
            staying = 0;
        }
        stroker.set_width(line_width(instance, frame.view, frame.target));
        stroker.set_dashed(instance.marks.is_dashed);
        let margin = stroker.margin();
        stroker.band.mark_lines_drawn(footprint.map_or(region, |footprint| footprint.region.grown(margin)));
        draw_cluster(frame, queued, stroker, &ClusterDots { vertices: &scratch.vertices, dots: &dots, staying });
    }
}

struct ClusterDots<'a> {
    vertices: &'a ScreenVertices,
    /// For each vertex, its column in the low half and its row in the high half.
    dots: &'a [i32; CLUSTER_SIZE + 1],
    /// A bit for each vertex that is in the same dot as the next, and about as near.
    staying: u128,
}

#[inline(always)]
fn find_dots<S: Simd>(
    simd: S,
    stroker: &Stroker,
    vertices: &ScreenVertices,
    dots: &mut [i32; CLUSTER_SIZE + 1],
) -> u128 {
    let scale = stroker.dots.per_sample / ONE as f32;
    let count = stroker.dot_count;
    for lanes in (0..CLUSTER_SIZE).step_by(LANES).map(|first| first..first + LANES) {
        let x = (I32x16::from_slice(simd, &vertices.x[lanes.clone()]) + ONE / 2).to_float() * scale.x;
        let y = (I32x16::from_slice(simd, &vertices.y[lanes.clone()]) + ONE / 2).to_float() * scale.y;
        let is_projected = F32x16::from_slice(simd, &vertices.depth[lanes.clone()]).simd_gt(0.0);
        let inside = is_projected & x.min(y).simd_ge(0.0) & x.simd_lt(count.x as f32) & y.simd_lt(count.y as f32);
        let packed = x.to_int() | y.to_int() << 16;
        inside.select(packed, I32x16::splat(simd, OUTSIDE)).store_slice(&mut dots[lanes]);
    }
    let mut staying = 0;
    let dots_per_nearness = stroker.dots_per_nearness();
    for first in (0..CLUSTER_SIZE).step_by(LANES) {
        let own = I32x16::from_slice(simd, &dots[first..][..LANES]);
        let next = I32x16::from_slice(simd, &dots[first + 1..][..LANES]);
        let layer = (F32x16::from_slice(simd, &vertices.depth[first..][..LANES]) * dots_per_nearness).floor();
        let next_layer = (F32x16::from_slice(simd, &vertices.depth[first + 1..][..LANES]) * dots_per_nearness).floor();
        staying |=
            u128::from((own.simd_eq(next) & own.simd_ne(OUTSIDE) & layer.simd_eq(next_layer)).to_bitmask()) << first;
    }
    staying
}

fn draw_cluster(frame: &Frame, queued: &QueuedCluster, stroker: &mut Stroker, cluster: &ClusterDots) {
    let (draw, instance, material) = frame.draw_call(queued.draw);
    let mesh = instance.data();
    let number = queued.cluster as usize;
    let members = mesh.lines.vertices(&mesh.lines.list[number]).as_flattened();
    let joins = mesh.lines.joins(number);
    let pen = material.pen(instance, frame.plan.backdrop);
    let even = pen.plain.filter(|_| !instance.marks.is_fading).map(Rgb::levels);
    let color = |slot: usize| even.unwrap_or_else(|| vertex_color(instance, &pen, members[slot], frame.plan.backdrop));
    let continuing = joins << 1;
    let wanted = joins & !(cluster.staying & continuing);
    for first in set_bits(wanted as u64).chain(set_bits((wanted >> 64) as u64).map(|slot| slot + 64)) {
        let slots = [first, first + 1];
        if slots.iter().any(|&slot| cluster.dots[slot] == OUTSIDE) {
            let position = |slot: usize| instance.shape().positions[members[slot] as usize];
            stroker.line(slots.map(|slot| LineEnd::in_mesh(draw, position(slot), color(slot))));
        } else {
            let end = |slot: usize| DotEnd {
                dot: IVec2::new(cluster.dots[slot] & 0xffff, cluster.dots[slot] >> 16),
                value: color(slot).extend(cluster.vertices.depth[slot]),
            };
            stroker.between(end(first), end(first + 1), continuing >> first & 1 == 1);
        }
    }
}

/// In stored levels. A fading line is nearer to the backdrop, the earlier the vertex.
#[inline(never)]
fn vertex_color(instance: &Instance, pen: &Pen, vertex: u32, backdrop: Rgb) -> Vec3 {
    let own = pen.plain.unwrap_or_else(|| pen.of_vertex(instance.data().geometry.vertices.colors[vertex as usize]));
    if !instance.marks.is_fading {
        return own.levels();
    }
    let (_, first) = instance.model.numbering(instance.part);
    let last = instance.model.numbered_vertices(instance.part).max(2) - 1;
    let youth = ((first + vertex as usize) as f32 / last as f32).min(1.0);
    backdrop.levels().lerp(own.levels(), FAINTEST + (1.0 - FAINTEST) * youth)
}
