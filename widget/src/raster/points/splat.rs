//! Writes the depth and the colour of each point of a cluster.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16};
use glam::{IVec2, Vec2, Vec3};

use crate::color::{self, Rgb};
use crate::lanes::{LANES, set_lanes};
use crate::raster::frame::Frame;
use crate::raster::geometry::culling::{LARGEST_POINT, Visit};
use crate::raster::geometry::detail::MeshLevel;
use crate::raster::geometry::transform::{ClusterInView, Footprint, ScreenVertices};
use crate::raster::geometry::vertex::{ONE, SUBPIXEL_BITS};
use crate::raster::target::Region;
use crate::raster::target::buffers::Band;
use crate::raster::target::sample::{SOLID, STROKE, Sample, sample};
use crate::raster::visibility::sink::{DepthTest, Sink};

/// A drop of this many dots counts as an outline.
const RIM_DROP: f32 = 3.0;
/// A surface that about fills its box has this area, in squares of the box's radius.
const TYPICAL_AREA: f32 = 3.0;
/// Points that close into a surface are this much wider than the gap, since they lie unevenly.
const OVERLAP: f32 = 1.2;
/// With a smaller gap, in dots, even the vertices of a mesh read as a surface.
const SOLID_GAP: f32 = 0.4;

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
    /// The samples in a dot, and in a point.
    dot: IVec2,
    size: IVec2,
    kind: Sample,
    /// The sample of every point, unless each has its own colour.
    plain: Option<Sample>,
    /// A point shows only if its nearness, times this, beats what is drawn.
    handicap: f32,
}

impl<'a> Splats<'a> {
    pub fn new(frame: &'a Frame, draw_number: u32, subset: Subset) -> Option<Self> {
        let (draw, instance, material) = frame.draw(draw_number);
        let (level, count) = match subset {
            Subset::Cloud => (draw.detail.cloud(instance), instance.data().geometry.points.len()),
            Subset::Rim => (draw.detail.cloud_rim(instance)?, instance.data().geometry.points.len()),
            Subset::Vertices => (draw.detail.surface(instance), instance.shape().len()),
        };
        let (dot, view) = (frame.target.point_dots.size, frame.view);
        // The gap between points, if they lay evenly on a surface.
        let rows =
            (instance.radius * view.rows_per_unit_at_center(instance)) as f32 * (TYPICAL_AREA / count as f32).sqrt();
        let gap = Vec2::new(rows * view.focal.x / view.focal.y, rows) / dot.as_vec2();
        // Points that could close into a surface grow to do so. Sparser ones stay single dots.
        let closes = gap.min_element() <= LARGEST_POINT as f32 && !frame.plan.shows_vertices();
        let dots =
            (gap * OVERLAP + 0.5).as_ivec2().clamp(IVec2::ONE, IVec2::splat(if closes { LARGEST_POINT } else { 1 }));
        let (dot, kind) =
            if closes || gap.min_element() < SOLID_GAP { (dot, SOLID) } else { (frame.target.line_dots.size, STROKE) };
        let handicap = if subset == Subset::Rim { 1.0 - RIM_DROP * dot.y as f32 / view.slope_scale() } else { 1.0 };
        let plain = (!material.vertex_colors).then(|| sample(kind, Rgb::from_linear(material.color.truncate())));
        Some(Self { frame, draw_number, level, dot, size: dot * dots, kind, plain, handicap })
    }

    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        visit: &Visit,
        band: &mut Band,
        depth: &mut [f32],
        vertices: &mut ScreenVertices,
    ) {
        let limits = band.region;
        if DepthTest::new(band, depth).hides(
            simd,
            limits,
            &Footprint { nearest: visit.footprint.nearest * self.handicap, ..visit.footprint },
        ) {
            return;
        }
        let ((draw, instance, material), level) = (self.frame.draw(self.draw_number), self.level);
        let (cluster, near_w) = (&level.clusters.list[visit.cluster as usize], self.frame.view.near_w);
        let source = &ClusterInView { instance, level, cluster, to_clip: &draw.to_clip, near_w };
        let exact = vertices.project(simd, source, limits).unwrap_or(Footprint { region: limits, ..visit.footprint });
        let region = exact.region.grown(self.size + 1);
        if DepthTest::new(band, depth).hides(
            simd,
            limits,
            &Footprint { region, nearest: exact.nearest * self.handicap },
        ) {
            return;
        }
        band.mark_drawn(region);
        let (is_cut, shift) = (draw.cuts(instance, cluster), ONE / 2 - (self.size - self.dot) / 2 * ONE);
        for (block, members) in level.clusters.vertices(cluster).iter().enumerate() {
            let lanes = block * LANES..(block + 1) * LANES;
            let x = snapped(simd, &vertices.x[lanes.clone()], shift.x, self.dot.x);
            let y = snapped(simd, &vertices.y[lanes.clone()], shift.y, self.dot.y);
            let nearness = f32x16::from_slice(simd, &vertices.depth[lanes]);
            for lane in set_lanes(self.may_show(x, y, nearness * self.handicap, band, depth)) {
                if !is_cut || draw.section_distance(level.shape.positions[members[lane] as usize]) >= 0.0 {
                    let color = self.plain.unwrap_or_else(|| self.own_color(members[lane], material.color.truncate()));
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
        x: i32x16<S>,
        y: i32x16<S>,
        claim: f32x16<S>,
        band: &Band,
        depth: &[f32],
    ) -> mask32x16<S> {
        let Region { start, end } = band.region;
        let touches = x.simd_gt(-self.size.x) & x.simd_lt(end.x) & y.simd_gt(start.y - self.size.y) & y.simd_lt(end.y);
        // One sample stands for a dot, unless the dot could lie across two bands.
        if self.size != self.dot || self.kind != SOLID || self.dot.y.count_ones() != 1 {
            return touches & claim.simd_gt(0.0);
        }
        let index = (y.max(start.y).min(end.y - 1) - start.y) * band.stride as i32 + x.max(0).min(end.x - 1);
        let drawn = f32x16::load_array(x.simd, index.to_array().map(|index| depth[index as usize]));
        touches & claim.simd_gt(drawn)
    }

    #[inline(always)]
    fn write(&self, corner: IVec2, nearness: f32, color: Sample, band: &mut Band, depth: &mut [f32]) {
        let Region { start, end } = Region { start: corner, end: corner + self.size }.intersection(band.region);
        let (claim, width) = (nearness * self.handicap, (end.x - start.x) as usize);
        for y in start.y..end.y {
            let index = band.index(start.with_y(y));
            let mut column = 0;
            // Not a zipped loop, whose vector prologue costs more than these few samples do.
            while column < width {
                let (depth, sample) = (&mut depth[index + column], &mut band.samples[index + column]);
                (*depth, *sample) = select_unpredictable(claim > *depth, (nearness, color), (*depth, *sample));
                column += 1;
            }
        }
    }

    #[inline]
    fn own_color(&self, vertex: u32, tint: Vec3) -> Sample {
        let own @ [red, green, blue, _] = self.level.paint.colors[vertex as usize];
        match tint == Vec3::ONE {
            true => sample(self.kind, Rgb(red, green, blue)),
            false => sample(self.kind, Rgb::from_linear(color::decode(own).truncate() * tint)),
        }
    }
}

/// The first sample of the dot that each fixed-point coordinate, moved by `shift`, is in.
#[inline(always)]
fn snapped<S: Simd>(simd: S, fixed: &[i32], shift: i32, dot: i32) -> i32x16<S> {
    let samples: f32x16<S> = ((i32x16::from_slice(simd, fixed) + shift) >> SUBPIXEL_BITS).to_float();
    // The half keeps the product off whole numbers, where it could round down.
    ((samples + 0.5) * (dot as f32).recip()).floor().to_int::<i32x16<S>>() * dot
}
