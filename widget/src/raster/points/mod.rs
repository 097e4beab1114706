//! Point clouds: each point is a small square of dots, lit by the depth around it.

mod eye_dome;
mod splat;

use fearless_simd::dispatch;

pub(crate) use self::eye_dome::{light, margin};
use self::splat::{Splats, Subset};
use super::frame::Frame;
use super::geometry::culling::VisitList;
use super::target::buffers::Band;
use super::visibility::Scratch;

pub(crate) fn draw_clouds(frame: &Frame, band: &mut Band, depth: &mut [f32], scratch: &mut Scratch) {
    draw(frame, &frame.visits.clouds, Subset::Cloud, band, depth, scratch);
    draw(frame, &frame.visits.cloud_rims, Subset::Rim, band, depth, scratch);
}

pub(crate) fn draw_vertices(frame: &Frame, band: &mut Band, depth: &mut [f32], scratch: &mut Scratch) {
    draw(frame, &frame.visits.opaque, Subset::Vertices, band, depth, scratch);
}

fn draw(frame: &Frame, visits: &VisitList, subset: Subset, band: &mut Band, depth: &mut [f32], scratch: &mut Scratch) {
    let mut current: Option<Splats> = None;
    dispatch!(frame.simd_level, simd => {
        for visit in visits.within(band.region) {
            if current.as_ref().is_none_or(|splats| splats.draw_number != visit.draw) {
                current = Splats::new(frame, visit.draw, subset);
            }
            if let Some(splats) = &current {
                splats.draw(simd, visit, band, depth, &mut scratch.vertices);
            }
        }
    });
}
