//! Point clouds: each point is a small square of dots, lit by the depth around it.

mod eye_dome;
mod splat;

pub(crate) use self::eye_dome::{light, margin};
use self::splat::{Splats, Subset};
use super::buffers::Band;
use super::frame::Frame;
use super::geometry::culling::RenderQueue;
use super::visibility::Scratch;
use crate::simd::dispatch;

pub(crate) fn draw_clouds(frame: &Frame, band: &mut Band, depth: &mut [f32], scratch: &mut Scratch) {
    draw(frame, &frame.queues.clouds, Subset::Cloud, band, depth, scratch);
    draw(frame, &frame.queues.cloud_rims, Subset::Rim, band, depth, scratch);
}

pub(crate) fn draw_vertices(frame: &Frame, band: &mut Band, depth: &mut [f32], scratch: &mut Scratch) {
    draw(frame, &frame.queues.opaque, Subset::Vertices, band, depth, scratch);
}

fn draw(frame: &Frame, queue: &RenderQueue, subset: Subset, band: &mut Band, depth: &mut [f32], scratch: &mut Scratch) {
    let mut current: Option<Splats> = None;
    dispatch!(frame.simd_level, simd => {
        for queued in queue.within(band.region) {
            if current.as_ref().is_none_or(|splats| splats.draw_number != queued.draw) {
                current = Splats::new(frame, queued.draw, subset);
            }
            if let Some(splats) = &current {
                splats.draw(simd, queued, band, depth, &mut scratch.vertices);
            }
        }
    });
}
