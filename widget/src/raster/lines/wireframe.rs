//! The edges of meshes, and the contours that stand in for them where they are too dense.

use glam::{DVec3, IVec2, Vec3};

use super::stroke::{LineEnd, LineMode, Stroker, depth_cued};
use crate::color::{self, Rgb};
use crate::raster::buffers::sample::{EMPTY, STROKE, Sample, is_facet, sample};
use crate::raster::buffers::{Band, DepthMap};
use crate::raster::frame::Frame;
use crate::raster::plan::EdgeStyle;
use crate::raster::shade::outline::CLIFF;
use crate::raster::visibility::facets::Facets;

/// A thin line shows on a light backdrop if its luminance is under the first, and on a dark one if
/// it is over the second.
const BRIGHTEST_ON_LIGHT: f32 = 0.08;
const DIMMEST_ON_DARK: f32 = 0.35;
/// A rim stands this share of a cliff above the mean of its neighbours.
const RIM_BEND: f32 = 0.25;

pub(crate) fn draw_edges(frame: &Frame, depth: DepthMap, band: &mut Band, style: EdgeStyle) {
    let mut stroker =
        Stroker::new(frame, depth, band, if style.alone { LineMode::DepthCued } else { LineMode::Darken });
    for number in 0..frame.draws.list.len() as u32 {
        let (draw, instance, _) = frame.draw_call(number);
        let Some(topology) = instance.data().topology.get() else { continue };
        let positions = &instance.shape().positions;
        let color = wire_color(frame, number);
        let others = if draw.detail.has_polygon_edges { &topology.others[..] } else { &[] };
        for edge in topology.features.iter().chain(others) {
            stroker.line(edge.map(|vertex| LineEnd::in_mesh(draw, positions[vertex as usize], color)));
        }
    }
}

pub(crate) fn draw_cap_outlines(frame: &Frame, depth: DepthMap, band: &mut Band) {
    let is_alone = frame.plan.edge_style().is_some_and(|style| style.alone);
    let mut stroker = Stroker::new(frame, depth, band, if is_alone { LineMode::DepthCued } else { LineMode::Darken });
    for number in frame.draws.caps.iter().map(|cap| cap.draw) {
        let color = wire_color(frame, number);
        let end = |point: DVec3| LineEnd { clip: frame.view.world_to_clip(point), section: 1.0, color };
        frame.draw_call(number).1.cap.iter().flat_map(|cap| &cap.segments).for_each(|ends| stroker.line(ends.map(end)));
    }
}

/// The colour of a draw's surface, moved away from the backdrop's until a thin line of it shows.
fn wire_color(frame: &Frame, draw_number: u32) -> Vec3 {
    let (_, instance, material) = frame.draw_call(draw_number);
    let light = material.mean_color(instance);
    let brightness = color::luminance(light);
    let legible = match frame.plan.backdrop.is_light() {
        true => light * (BRIGHTEST_ON_LIGHT / brightness).min(1.0),
        false => light + (DIMMEST_ON_DARK - brightness).max(0.0),
    };
    Rgb::from_linear(legible).levels()
}

/// Empties every sample of a surface, except on the rim of a draw that has no polygon edges to
/// trace it.
pub(crate) fn draw_contours(frame: &Frame, depth: DepthMap, facets: &Facets, band: &mut Band) {
    for y in band.rows() {
        for at in band.drawn_runs(y, 1) {
            let index = band.index(at);
            if is_facet(band.samples[index]) {
                band.samples[index] = contour(frame, depth, at, facets.list[band.samples[index] as usize].draw());
            }
        }
    }
}

fn contour(frame: &Frame, depth: DepthMap, at: IVec2, draw_number: u32) -> Sample {
    if frame.draw_call(draw_number).0.detail.has_polygon_edges {
        return EMPTY;
    }
    let dots = frame.target.line_dots;
    let dot = ((at.as_vec2() + 0.5) * dots.per_sample).as_ivec2();
    let nearness = |dot: IVec2| depth.get(dots.start(dot));
    let center = nearness(dot).unwrap_or(0.0);
    let cliff = CLIFF * center * dots.size.y as f32 / frame.view.slope_scale();
    // A steep but flat surface drops too; a rim also bends.
    let drops = |direction: IVec2| {
        let step = direction * (dots.overlap + 1);
        let before = nearness(dot - step).unwrap_or(center);
        let after = nearness(dot + step).unwrap_or(center);
        center - before.min(after) > cliff && center - before.midpoint(after) > RIM_BEND * cliff
    };
    if center > 0.0 && (drops(IVec2::X) || drops(IVec2::Y)) {
        sample(STROKE, Rgb::from_levels(depth_cued(frame, wire_color(frame, draw_number), center)))
    } else {
        EMPTY
    }
}
