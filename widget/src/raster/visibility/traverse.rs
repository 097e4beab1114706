//! Takes each cluster of a list through projection, culling and filling.
//!
//! Most go the fast way, in vector lanes. Those that need clipping or inclusive coverage go one
//! triangle at a time.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use glam::DVec3;

use super::batch::{self, Slots, TriangleBatch};
use super::facet::{FacetSetup, Facets, MeshTriangle};
use super::sink::{Output, Sink};
use super::spans::Spans;
use super::triangle::Triangle;
use crate::lanes::set_lanes;
use crate::model::clusters::Cluster;
use crate::raster::frame::Frame;
use crate::raster::geometry::clip::{ClipVertex, ClipVolume};
use crate::raster::geometry::culling::{Visit, VisitList};
use crate::raster::geometry::transform::{ClusterInView, SLOTS, ScreenVertices};
use crate::raster::geometry::vertex::to_clip;
use crate::raster::options::Coverage;
use crate::raster::target::buffers::Band;

/// Memory that the passes over clusters keep between frames.
#[derive(Debug)]
pub(crate) struct Scratch {
    pub vertices: ScreenVertices,
    triangles: [Slots; SLOTS],
    spans: Spans,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { vertices: ScreenVertices::default(), triangles: [[0; 3]; SLOTS], spans: Spans::default() }
    }
}

/// Offers `sink` every sample of the band that the triangles of `visits` cover.
pub(crate) fn surfaces<K: Sink>(
    frame: &Frame,
    visits: &VisitList,
    band: &mut Band,
    facets: &mut Facets,
    scratch: &mut Scratch,
    sink: K,
) {
    scratch.spans.reserve(band.region);
    let (region, output) = (band.region, &mut Output { band, facets, sink });
    dispatch!(frame.level, simd => {
        for visit in visits.within(region) {
            if !output.sink.hides(simd, output.band, &visit.footprint) {
                draw_cluster(simd, frame, visit, output, scratch);
            }
        }
    });
}

#[inline(always)]
fn draw_cluster<S: Simd, K: Sink>(
    simd: S,
    frame: &Frame,
    visit: &Visit,
    output: &mut Output<K>,
    scratch: &mut Scratch,
) {
    let (draw, instance, _) = frame.draw(visit.draw);
    let (level, limits) = (draw.detail.surface(instance), output.band.region);
    let (cluster, setup) = (&level.clusters.list[visit.cluster as usize], &FacetSetup::new(frame, visit.draw, level));
    let Scratch { vertices, triangles, spans } = scratch;
    let source = &ClusterInView { instance, level, cluster, to_clip: &draw.to_clip, near_w: frame.view.near_w };
    let is_plain = frame.plan.coverage == Coverage::Exact && !draw.cuts(instance, cluster);
    let Some(footprint) = vertices.project(simd, source, limits).filter(|_| is_plain) else {
        return draw_clipped(frame, setup, cluster, output, spans);
    };
    if output.sink.hides(simd, output.band, &footprint) {
        return;
    }
    output.band.mark_drawn(footprint.region);
    let members = level.clusters.vertices(cluster).as_flattened();
    for triangles in batch::near_samples(vertices, level.clusters.corners(cluster), triangles) {
        let batch = TriangleBatch::new(simd, vertices, triangles, limits, draw.back_sign);
        for lane in set_lanes(batch.small) {
            let id = output.facets.next_id();
            if K::READS_FACETS {
                output.facets.push(setup, &unclipped(vertices, members, triangles[lane]));
            }
            match (batch.fill(simd, lane, output, id), K::READS_FACETS) {
                (true, false) => output.facets.push(setup, &unclipped(vertices, members, triangles[lane])),
                (false, true) => output.facets.pop(),
                _ => {}
            }
        }
        for lane in set_lanes(batch.large) {
            draw_by_spans(frame, setup, &unclipped(vertices, members, triangles[lane]), output, spans);
        }
    }
}

#[inline(always)]
fn unclipped(vertices: &ScreenVertices, members: &[u32], [a, b, c]: Slots) -> MeshTriangle {
    MeshTriangle {
        on_screen: Triangle::new([vertices.get(a), vertices.get(b), vertices.get(c)]),
        vertices: [members[usize::from(a)], members[usize::from(b)], members[usize::from(c)]],
        weights: None,
    }
}

#[inline(never)]
fn draw_clipped<K: Sink>(
    frame: &Frame,
    setup: &FacetSetup,
    cluster: &Cluster,
    output: &mut Output<K>,
    spans: &mut Spans,
) {
    let (draw, level, volume) = (setup.draw, setup.level, ClipVolume::guard_band(frame.view.near_w));
    let members = level.clusters.vertices(cluster).as_flattened();
    for slots in level.clusters.corners(cluster) {
        let vertices = slots.map(|slot| members[usize::from(slot)]);
        let corner = |number: usize| {
            let position = level.shape.positions[vertices[number] as usize];
            ClipVertex::new(to_clip(&draw.to_clip, position), draw.section_distance(position), DVec3::AXES[number])
        };
        volume.triangle([corner(0), corner(1), corner(2)], |corners, weights| {
            let triangle = MeshTriangle { on_screen: Triangle::new(corners), vertices, weights: Some(weights) };
            draw_by_spans(frame, setup, &triangle, output, spans);
        });
    }
}

#[inline(never)]
fn draw_by_spans<K: Sink>(
    frame: &Frame,
    setup: &FacetSetup,
    triangle: &MeshTriangle,
    output: &mut Output<K>,
    spans: &mut Spans,
) {
    if triangle.on_screen.area * i64::from(setup.draw.back_sign) > 0 {
        return;
    }
    let region = spans.find(&triangle.on_screen, frame.plan.coverage, output.band.region);
    if !region.is_empty() {
        let id = output.facets.next_id();
        output.band.mark_drawn(region);
        output.facets.push(setup, triangle);
        if !dispatch!(frame.level, simd => spans.fill(simd, &triangle.on_screen, output, id)) {
            output.facets.pop();
        }
    }
}
