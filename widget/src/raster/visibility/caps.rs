//! Fills the caps of a section, row by row between the crossings of their outlines.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::{DVec2, DVec3, DVec4, IVec2, Vec3, Vec4, Vec4Swizzles};

use super::facets::{EVEN, Facet, Facets, Plane, key_byte};
use crate::raster::buffers::Band;
use crate::raster::frame::Frame;
use crate::raster::geometry::cap::Cap;
use crate::raster::geometry::view::View;
use crate::raster::options::Section;
use crate::raster::target::Region;

/// A cap wins over a face that lies in the plane.
const PRECEDENCE: f64 = 1.000_002;
/// Lines of hatching are this share of the pane's height apart, but no fewer dots than this.
const HATCHING_OF_PANE: f64 = 0.02;
const FEWEST_HATCHING_DOTS: f64 = 6.0;
/// The share of the cap that they cover.
const HATCHING_WEIGHT: f64 = 0.24;

/// Where a cap's outline crosses a row of samples.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Crossing {
    row: i32,
    /// The first sample at or after it.
    column: i32,
    winding: i32,
}

pub(crate) fn draw_caps(
    frame: &Frame,
    band: &mut Band,
    depth: &mut [f32],
    facets: &mut Facets,
    crossings: &mut Vec<Crossing>,
) {
    let Some(plane) = frame.plan.section.and_then(|section| CutPlane::facing_the_eye(frame, section)) else { return };
    for cap_draw in &frame.draws.caps {
        let (draw, instance, _) = frame.draw_call(cap_draw.draw);
        let Some(cap) = &instance.cap else { continue };
        find_crossings(frame.view, cap, band.region, crossings);
        let first_id = facets.next_id();
        for material in cap_draw.materials {
            facets.list.push(plane.facet(material, cap_draw.draw));
            facets.keys.push(key_byte(material) << 24);
        }
        // As on a drawing, neighbours are hatched in different directions.
        let hatching = plane.hatching[draw.instance as usize % 2];
        let mut winding = 0;
        for pair in crossings.windows(2) {
            winding += pair[0].winding;
            if cap.is_filled(winding) && pair[0].row == pair[1].row {
                let start = IVec2::new(pair[0].column, pair[0].row);
                let end = IVec2::new(pair[1].column, pair[0].row + 1);
                band.mark_drawn(Region { start, end });
                for at in (start.x..end.x).map(|x| start.with_x(x)) {
                    let index = band.index(at);
                    let nearness = plane.nearness.dot(at.as_dvec2().extend(1.0));
                    if (nearness * PRECEDENCE) as f32 > depth[index] {
                        depth[index] = (nearness * PRECEDENCE) as f32;
                        band.samples[index] = first_id + u32::from(plane.is_hatched(hatching, at, nearness));
                    }
                }
            }
            if pair[0].row != pair[1].row {
                winding = 0;
            }
        }
    }
}

/// The section plane, on the screen.
struct CutPlane {
    /// Times x, y and 1.
    nearness: DVec3,
    /// Times a clip position, each gives the count of lines of hatching up to there.
    hatching: [DVec4; 2],
    perspective: bool,
    /// In camera space.
    normal: Vec3,
}

impl CutPlane {
    /// `None` from the kept side, where solids hide their caps.
    fn facing_the_eye(frame: &Frame, section: Section) -> Option<Self> {
        let view = frame.view;
        let lens = frame.view.lens;
        let outward = -section.0.truncate();
        let is_seen =
            if lens.perspective { section.distance(lens.eye) < 0.0 } else { outward.dot(lens.axes.z_axis) > 0.0 };
        let to_clip_plane = view.world_to_clip.inverse().transpose();
        let plane = to_clip_plane * section.0;
        let nearness = plane.xyw() / -plane.z;

        let rows = (HATCHING_OF_PANE * f64::from(frame.target.pane_samples().y))
            .max(FEWEST_HATCHING_DOTS * f64::from(frame.target.edge_dots.size.y));
        let lines_per_unit = view.rows_per_unit(lens.distance) / rows * FRAC_1_SQRT_2;
        let (across, up) = outward.any_orthonormal_pair();
        let target = lens.target();
        let hatching =
            [across + up, across - up].map(|slant| to_clip_plane * (slant.extend(-slant.dot(target)) * lines_per_unit));
        let normal = (lens.axes.transpose() * outward).as_vec3();
        (is_seen && nearness.is_finite()).then_some(Self { nearness, hatching, perspective: lens.perspective, normal })
    }

    #[inline]
    fn is_hatched(&self, hatching: DVec4, at: IVec2, nearness: f64) -> bool {
        let lines =
            hatching.dot(at.as_dvec2().extend(nearness).extend(1.0)) / if self.perspective { nearness } else { 1.0 };
        // Shifted to be positive, so that the conversion rounds down.
        let lines = lines + f64::from(u32::MAX);
        lines - (lines as i64 as f64) < HATCHING_WEIGHT
    }

    fn facet(&self, material: u32, draw: u32) -> Facet {
        let value = self.normal.extend(f32::from_bits(material));
        let normal = Plane { value, per_x: Vec4::ZERO, per_y: Vec4::ZERO.with_w(f32::from_bits(draw)) };
        Facet { normal, origin_and_reach: Vec4::W * EVEN }
    }
}

/// Lists them in order, within `limits`.
fn find_crossings(view: &View, cap: &Cap, limits: Region, crossings: &mut Vec<Crossing>) {
    crossings.clear();
    let mut add = |from: DVec2, to: DVec2| {
        let (upper, lower, winding) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        for row in (upper.y.ceil() as i32).max(limits.start.y)..(lower.y.ceil() as i32).min(limits.end.y) {
            let x = upper.x + (lower.x - upper.x) * (f64::from(row) - upper.y) / (lower.y - upper.y);
            crossings.push(Crossing { row, column: (x.ceil() as i32).clamp(limits.start.x, limits.end.x), winding });
        }
    };
    // Loops that the near plane cuts are closed along it, through any one point of that line.
    let near = f64::from(view.near_w);
    let on_screen = |clip: DVec4| clip.xy() / clip.w;
    let mut on_near_plane = None;
    for ends in &cap.segments {
        let [from, to] = ends.map(|end| view.world_to_clip * end.extend(1.0));
        let cut = || on_screen(from.lerp(to, (from.w - near) / (from.w - to.w)));
        match (from.w >= near, to.w >= near) {
            (true, true) => add(on_screen(from), on_screen(to)),
            (true, false) => {
                add(on_screen(from), cut());
                add(cut(), *on_near_plane.get_or_insert_with(cut));
            }
            (false, true) => {
                add(*on_near_plane.get_or_insert_with(cut), cut());
                add(cut(), on_screen(to));
            }
            (false, false) => {}
        }
    }
    crossings.sort_unstable();
}
