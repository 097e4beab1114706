//! Writes the depth and the colour of each point of a cluster.

use std::hint::select_unpredictable;

use fearless_simd::Simd;
use glam::IVec2;

use crate::raster::buffers::Band;
use crate::raster::buffers::sample::{AWAITS_LIGHT, SOLID, Sample, sample};
use crate::raster::frame::Frame;
use crate::raster::geometry::culling::QueuedCluster;
use crate::raster::geometry::detail::MeshLevel;
use crate::raster::geometry::material::Pen;
use crate::raster::geometry::point_shape::PointShape;
use crate::raster::geometry::transform::{ClusterInView, Footprint, ScreenVertices};
use crate::raster::geometry::vertex::{ONE, SUBPIXEL_BITS};
use crate::raster::target::Region;
use crate::raster::visibility::sink::{DepthTest, Sink};
use crate::simd::lanes::{LANES, set_lanes};
use crate::simd::vector::{F32x16, I32x16, Mask32x16};

/// A drop of this many dots counts as an outline.
const RIM_DROP: f32 = 3.0;

/// Which points of a draw are meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subset {
    Cloud,
    /// The finer level, only where the cloud has left a gap or a drop.
    Rim,
    Vertices,
}

/// How the points of one draw look.
pub(super) struct Splats<'a> {
    frame: &'a Frame<'a>,
    pub draw_number: u32,
    level: MeshLevel<'a>,
    shape: PointShape,
    /// That of the shape, and whether the points are still to be lit.
    kind: Sample,
    pen: Pen,
    /// A point shows only if its nearness, times this, beats what is drawn.
    handicap: f32,
    /// What multiplies the nearness of each point.
    lift: f32,
}

impl<'a> Splats<'a> {
    pub fn new(frame: &'a Frame, draw_number: u32, subset: Subset) -> Option<Self> {
        let (draw, instance, material) = frame.draw_call(draw_number);
        let level = match subset {
            Subset::Cloud => draw.detail.cloud(instance),
            Subset::Rim => draw.detail.cloud_rim(instance)?,
            Subset::Vertices => draw.detail.surface(instance),
        };
        let shape = match subset {
            Subset::Cloud | Subset::Rim => {
                PointShape::of_cloud(instance, frame.view, frame.target, frame.plan, material.unlit)
            }
            Subset::Vertices => PointShape::of_vertices(instance, frame.view, frame.target, frame.plan),
        };
        let kind = if material.unlit { shape.kind } else { shape.kind | AWAITS_LIGHT };
        let handicap =
            if subset == Subset::Rim { 1.0 - RIM_DROP * shape.dot.y as f32 / frame.view.slope_scale() } else { 1.0 };
        let may_lie_on_a_surface = subset == Subset::Cloud && !frame.queues.opaque.is_empty();
        let rows = if may_lie_on_a_surface { shape.lift(instance, frame.view) } else { 0.0 };
        let lift = 1.0 + rows / frame.view.slope_scale();
        let pen = material.pen(instance, frame.plan.backdrop);
        Some(Self { frame, draw_number, level, shape, kind, pen, handicap, lift })
    }

    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        queued: &QueuedCluster,
        band: &mut Band,
        depth: &mut [f32],
        vertices: &mut ScreenVertices,
    ) {
        let limits = band.region;
        if DepthTest::new(band, depth).hides(
            simd,
            limits,
            &Footprint { nearest: queued.footprint.nearest * self.lift * self.handicap, ..queued.footprint },
        ) {
            return;
        }
        let (draw, instance, _) = self.frame.draw_call(self.draw_number);
        let level = self.level;
        let cluster = &level.clusters.list[queued.cluster as usize];
        let near_w = self.frame.view.near_w;
        let source = &ClusterInView { instance, level, cluster, to_clip: &draw.to_clip, near_w };
        let exact = vertices.project(simd, source, limits).unwrap_or(Footprint { region: limits, ..queued.footprint });
        let region = exact.region.grown(self.shape.size + 1);
        if DepthTest::new(band, depth).hides(
            simd,
            limits,
            &Footprint { region, nearest: exact.nearest * self.lift * self.handicap },
        ) {
            return;
        }
        band.mark_drawn(region);
        let is_cut = draw.cuts(instance, cluster);
        let shift = ONE / 2 - (self.shape.size - self.shape.dot) / 2 * ONE;
        for (block, members) in level.clusters.vertices(cluster).iter().enumerate() {
            let lanes = block * LANES..(block + 1) * LANES;
            let x = snapped(simd, &vertices.x[lanes.clone()], shift.x, self.shape.dot.x);
            let y = snapped(simd, &vertices.y[lanes.clone()], shift.y, self.shape.dot.y);
            let nearness = F32x16::from_slice(simd, &vertices.depth[lanes]) * self.lift;
            for lane in set_lanes(self.may_show(x, y, nearness * self.handicap, band, depth)) {
                if !is_cut || draw.section_distance(level.shape.positions[members[lane] as usize]) >= 0.0 {
                    let own = || self.pen.of_vertex(level.paint.colors[members[lane] as usize]);
                    let color = sample(self.kind, self.pen.plain.unwrap_or_else(own));
                    self.write(IVec2::new(x[lane], y[lane]), nearness[lane], color, band, depth);
                }
            }
        }
    }

    /// The points that touch the band, and are not plainly hidden. In a dense cloud most are behind
    /// another in the same dot.
    #[inline(always)]
    fn may_show<S: Simd>(
        &self,
        x: I32x16<S>,
        y: I32x16<S>,
        claim: F32x16<S>,
        band: &Band,
        depth: &[f32],
    ) -> Mask32x16<S> {
        let Region { start, end } = band.region;
        let touches = x.simd_gt(-self.shape.size.x)
            & x.simd_lt(end.x)
            & y.simd_gt(start.y - self.shape.size.y)
            & y.simd_lt(end.y);
        // One sample stands for a dot, unless the dot could lie across two bands.
        if self.shape.size != self.shape.dot || self.shape.kind != SOLID || self.shape.dot.y.count_ones() != 1 {
            return touches & claim.simd_gt(0.0);
        }
        let index = (y.max(start.y).min(end.y - 1) - start.y) * band.stride as i32 + x.max(0).min(end.x - 1);
        let drawn = F32x16::load_array(x.simd, index.to_array().map(|index| depth[index as usize]));
        touches & claim.simd_gt(drawn)
    }

    #[inline(always)]
    fn write(&self, corner: IVec2, nearness: f32, color: Sample, band: &mut Band, depth: &mut [f32]) {
        let Region { start, end } = Region { start: corner, end: corner + self.shape.size }.intersection(band.region);
        let claim = nearness * self.handicap;
        for y in start.y..end.y {
            let index = band.index(IVec2::new(0, y));
            let inset = if self.shape.is_round { self.inset(y - corner.y) } else { 0 };
            let mut column = start.x.max(corner.x + inset) as usize;
            let past_last = end.x.min(corner.x + self.shape.size.x - inset).max(0) as usize;
            // Not a zipped loop, whose vector prologue costs more than these few samples do.
            while column < past_last {
                let depth = &mut depth[index + column];
                let sample = &mut band.samples[index + column];
                (*depth, *sample) = select_unpredictable(claim > *depth, (nearness, color), (*depth, *sample));
                column += 1;
            }
        }
    }

    /// The samples that a round point leaves out at each end of one of its rows.
    #[inline]
    fn inset(&self, row: i32) -> i32 {
        let PointShape { dot, size, .. } = self.shape;
        let height = (2 * (row / dot.y) + 1) as f32 * dot.y as f32 / size.y as f32 - 1.0;
        ((1.0 - (1.0 - height * height).sqrt()) * size.x as f32 / (2 * dot.x) as f32 + 0.5) as i32 * dot.x
    }
}

/// The first sample of the dot that each fixed-point coordinate, moved by `shift`, is in.
#[inline(always)]
fn snapped<S: Simd>(simd: S, fixed: &[i32], shift: i32, dot: i32) -> I32x16<S> {
    let samples: F32x16<S> = ((I32x16::from_slice(simd, fixed) + shift) >> SUBPIXEL_BITS).to_float();
    // The half keeps the product off whole numbers, where it could round down.
    ((samples + 0.5) * (dot as f32).recip()).floor().to_int() * dot
}
