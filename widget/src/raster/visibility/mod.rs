//! The visibility buffer: the depth and the facet id of the nearest triangle at each sample.
//!
//! [`traverse`] finds the blocks of samples that each triangle covers, and hands them to a sink.
//! Cutouts and see-through surfaces bring their own. The opaque pass needs one only for large triangles.

// Each module imports only from those in the groups above it.
mod backs;
pub(crate) mod bresenham;
pub(crate) mod facets;
pub(crate) mod triangle;

pub(crate) mod caps;
pub(crate) mod owners;
pub(crate) mod sink;
mod subsample;

mod batch;
mod spans;
mod spheres;

mod columns;
mod tiny;
pub(crate) mod traverse;

#[cfg(test)]
mod tests;

use self::facets::Facets;
use self::sink::Nearest;
pub(crate) use self::spheres::draw_spheres;
pub(crate) use self::traverse::Scratch;
use super::buffers::Band;
use super::frame::Frame;

pub(crate) fn draw_opaque(
    frame: &Frame,
    band: &mut Band,
    depth: &mut [f32],
    facets: &mut Facets,
    scratch: &mut Scratch,
) {
    traverse::surfaces(frame, &frame.queues.opaque, band, facets, scratch, Nearest(depth));
}
