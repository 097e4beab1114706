//! Takes each cluster of a list through projection or clipping, culling and filling.

use fearless_simd::Simd;
use glam::{DVec3, IVec2, Vec3};

use super::backs::Backs;
use super::batch::TriangleBatch;
use super::facets::Facets;
use super::facets::corners::{Attributes, Slots};
use super::facets::setup::FacetSource;
use super::sink::{Destination, Sink};
use super::spans::Spans;
use super::subsample::near_samples;
use super::triangle::Triangle;
use crate::raster::buffers::Band;
use crate::raster::buffers::sample::Sample;
use crate::raster::frame::Frame;
use crate::raster::geometry::clip::{ClipVertex, ClipVolume};
use crate::raster::geometry::culling::{QueuedCluster, RenderQueue};
use crate::raster::geometry::draw::Draw;
use crate::raster::geometry::transform::{ClusterInView, Footprint, SLOTS, ScreenVertices};
use crate::raster::geometry::vertex::{ScreenVertex, to_clip};
use crate::raster::options::Coverage;
use crate::raster::target::Region;
use crate::simd::lanes::{LANES, set_lanes};
use crate::simd::{dispatch, vectorized};

/// Memory that the passes over clusters keep between frames.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub vertices: ScreenVertices,
    attributes: Attributes,
    spans: Spans,
}

/// Offers `destination` every sample of the band that the triangles of `queue` cover.
pub(crate) fn surfaces<D: Destination>(
    frame: &Frame,
    queue: &RenderQueue,
    band: &mut Band,
    facets: &mut Facets,
    scratch: &mut Scratch,
    destination: D,
) {
    scratch.spans.reserve(band.region);
    let region = band.region;
    let output = &mut Output { band, facets, destination, shown: [[0; 3]; SLOTS], shown_count: 0 };
    let kept = &mut [[0; 3]; SLOTS];
    dispatch!(frame.simd_level, simd => {
        for queued in queue.within(region) {
            if !output.hides(simd, &queued.footprint) {
                draw_cluster(simd, frame, queued, output, scratch, kept);
            }
        }
    });
}

#[inline(always)]
fn draw_cluster<S: Simd, D: Destination>(
    simd: S,
    frame: &Frame,
    queued: &QueuedCluster,
    output: &mut Output<D>,
    scratch: &mut Scratch,
    kept: &mut [Slots; SLOTS],
) {
    let (draw, _, material) = frame.draw_call(queued.draw);
    let instance = &frame.instances[queued.instance as usize];
    let level = draw.detail.surface(instance);
    let limits = output.band.region;
    let cluster = &level.clusters.list[queued.cluster as usize];
    let in_view = &ClusterInView { instance, level, cluster, to_clip: &draw.to_clip, near_w: frame.view.near_w };
    let is_plain = frame.plan.coverage == Coverage::Exact && !draw.cuts(instance, cluster);
    // All bands form the same batches, so that they break ties in depth alike.
    let screen = Region { start: IVec2::ZERO, end: limits.end.with_y(frame.target.samples().y + 1) };
    let Some(footprint) = scratch.vertices.project(simd, in_view, screen).filter(|_| is_plain) else {
        return draw_clipped(simd, frame, queued.draw, in_view, output, scratch);
    };
    // A second look at the depth costs as much as it saves on one batch.
    if level.clusters.corners(cluster).len() > LANES && output.hides(simd, &footprint) {
        return;
    }
    let Scratch { vertices, attributes, spans } = scratch;
    let batches = near_samples(vertices, footprint.region, level.clusters.corners(cluster), kept);
    if batches.is_empty() {
        return;
    }
    output.band.mark_drawn(footprint.region);
    let normals = match D::READS_FACETS || !frame.plan.is_depth_only {
        true => attributes.load(frame.plan, in_view, draw, material),
        false => level.clusters.normals(cluster),
    };
    vertices.interleave(simd, normals);
    let source = &FacetSource { frame, draw: queued.draw, level, vertices, attributes };
    for triangles in batches {
        let batch = TriangleBatch::new(simd, vertices, triangles, limits, Backs::of(draw, D::KEEPS_NEAREST));
        if batch.small.any_true() && !(batch.has_only_backs() && output.hides(simd, &batch.footprint(simd))) {
            output.fill_small(simd, source, &batch, triangles);
        }
        for lane in set_lanes(batch.large) {
            output.fill_by_spans(simd, source, triangles[lane], spans);
        }
    }
    output.push_facets(simd, source);
}

/// One triangle at a time. Each piece that clipping leaves takes three slots of its own.
#[inline(never)]
fn draw_clipped<S: Simd, D: Destination>(
    simd: S,
    frame: &Frame,
    draw_number: u32,
    in_view: &ClusterInView,
    output: &mut Output<D>,
    Scratch { vertices, attributes, spans }: &mut Scratch,
) {
    let (draw, _, material) = frame.draw_call(draw_number);
    let level = in_view.level;
    clip_cluster(draw, in_view, &mut |whole, corners, weights| {
        let first = 3 * output.shown_count as u8;
        let slots = [first, first + 1, first + 2];
        for corner in 0..3 {
            let normal = attributes.blend(slots[corner], &level, draw, material, (whole, weights[corner]));
            vertices.set(slots[corner], corners[corner], normal);
        }
        let source = &FacetSource { frame, draw: draw_number, level, vertices, attributes };
        output.fill_by_spans(simd, source, slots, spans);
        if output.shown_count == LANES {
            output.push_facets(simd, source);
        }
    });
    output.push_facets(simd, &FacetSource { frame, draw: draw_number, level, vertices, attributes });
}

/// Takes the vertices of a triangle, the corners of a piece of it, and the weights of those vertices at each.
type PieceVisitor<'a> = dyn FnMut([u32; 3], [ScreenVertex; 3], [Vec3; 3]) + 'a;

fn clip_cluster(draw: &Draw, &ClusterInView { level, cluster, near_w, .. }: &ClusterInView, visit: &mut PieceVisitor) {
    let members = level.clusters.vertices(cluster).as_flattened();
    for slots in level.clusters.corners(cluster) {
        let whole = slots.map(|slot| members[usize::from(slot)]);
        let corner = |number: usize| {
            let position = level.shape.positions[whole[number] as usize];
            ClipVertex::new(to_clip(&draw.to_clip, position), draw.section_distance(position), DVec3::AXES[number])
        };
        let corners = [corner(0), corner(1), corner(2)];
        ClipVolume::guard_band(near_w).triangle(corners, |corners, weights| visit(whole, corners, weights));
    }
}

/// All that a pass writes to.
struct Output<'a, 'b, D> {
    band: &'a mut Band<'b>,
    facets: &'a mut Facets,
    destination: D,
    /// Triangles that have been given the next ids, and wait for their facets to be made together.
    shown: [Slots; SLOTS],
    shown_count: usize,
}

impl<D: Destination> Output<'_, '_, D> {
    #[inline(always)]
    fn hides<S: Simd>(&mut self, simd: S, footprint: &Footprint) -> bool {
        let region = self.band.region;
        self.destination.open(self.band, self.facets).hides(simd, region, footprint)
    }

    /// Takes the triangles whose bits are set, without a branch.
    #[inline(always)]
    fn add_shown(&mut self, bits: u64, triangles: &[Slots; LANES]) {
        let mut count = self.shown_count;
        for (lane, &triangle) in triangles.iter().enumerate() {
            self.shown[count % SLOTS] = triangle;
            count += (bits >> lane & 1) as usize;
        }
        self.shown_count = count;
    }

    #[inline]
    fn push_facets<S: Simd>(&mut self, simd: S, source: &FacetSource) {
        let count = std::mem::take(&mut self.shown_count);
        if source.frame.plan.is_depth_only && !D::READS_FACETS {
            return;
        }
        for (first, triangles) in (0..count).step_by(LANES).zip(self.shown.as_chunks_mut::<LANES>().0) {
            // Spare lanes must still name a triangle of this mesh.
            let used = LANES.min(count - first);
            let spare = triangles[0];
            triangles[used..].fill(spare);
            source.push_facets(simd, triangles, used, self.facets);
        }
    }

    #[inline(always)]
    fn fill_small<S: Simd>(
        &mut self,
        simd: S,
        source: &FacetSource,
        batch: &TriangleBatch<S>,
        triangles: &[Slots; LANES],
    ) {
        if D::READS_FACETS {
            self.offer_small(simd, source, batch, triangles);
            return;
        }
        let first_id = self.next_id();
        if let Some(depth) = self.destination.plain_depth().filter(|_| batch.tiny.any_true()) {
            let shown = batch.fill_tiny(simd, self.band, depth, first_id);
            self.add_shown(shown, triangles);
        }
        let others = batch.small & !batch.tiny;
        let first_id = self.next_id();
        if let Some(depth) = self.destination.plain_depth().filter(|_| others.any_true()) {
            let shown = batch.fill_columns(others, self.band, depth, first_id);
            self.add_shown(shown, triangles);
        }
    }

    /// The sink reads the facets, so they are made first.
    #[inline(always)]
    fn offer_small<S: Simd>(
        &mut self,
        simd: S,
        source: &FacetSource,
        batch: &TriangleBatch<S>,
        triangles: &[Slots; LANES],
    ) {
        let first_id = self.next_id();
        self.add_shown(batch.small.to_bitmask(), triangles);
        self.push_facets(simd, source);
        let blocks = batch.in_blocks(self.band.region);
        let mut sink = self.destination.open(self.band, self.facets);
        for (id, lane) in (first_id..).zip(set_lanes(batch.small)) {
            blocks.fill(simd, lane, &mut sink, id);
        }
    }

    /// The id of the next triangle that shows.
    #[inline(always)]
    fn next_id(&self) -> Sample {
        self.facets.next_id() + self.shown_count as u32
    }

    #[inline(never)]
    fn fill_by_spans<S: Simd>(&mut self, simd: S, source: &FacetSource, slots: Slots, spans: &mut Spans) {
        let triangle = &mut Triangle::new(slots.map(|slot| source.vertices.get(slot)));
        let frame = source.frame;
        let backs = Backs::of(frame.draw_call(source.draw).0, D::KEEPS_NEAREST);
        match triangle.area * i64::from(backs.sign) > 0 {
            true if backs.are_culled => return,
            true => triangle.set_back(backs.setback),
            false => {}
        }
        let region = spans.find(triangle, frame.plan.coverage, self.band.region);
        if region.is_empty() {
            return;
        }
        self.band.mark_drawn(region);
        let id = self.next_id();
        self.shown[self.shown_count] = slots;
        self.shown_count += 1;
        if D::READS_FACETS {
            self.push_facets(simd, source);
        }
        let shows =
            vectorized!(simd, spans.fill(simd, triangle, &mut self.destination.open(self.band, self.facets), id));
        self.shown_count -= usize::from(!shows && !D::READS_FACETS);
    }
}
