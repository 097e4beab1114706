//! Lines over the shaded samples: the meshes' own segments, their edges, and guides.

mod segments;
mod stroke;
mod wireframe;

use glam::DVec3;

pub(crate) use self::segments::draw_segments;
use self::stroke::{LineEnd, LineMode, Stroker};
pub(crate) use self::wireframe::{draw_contours, draw_edges};
use super::frame::Frame;
use super::target::buffers::{Band, DepthMap};
use crate::color::Rgb;

/// A line in the world that is not part of the scene.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Guide {
    pub ends: [DVec3; 2],
    pub color: Rgb,
    /// In front of everything, instead of under the surfaces that it touches.
    pub on_top: bool,
}

pub(crate) fn draw_guides(frame: &Frame, depth: DepthMap, band: &mut Band, guides: &[Guide]) {
    for guide in guides {
        let end =
            |point: DVec3| LineEnd { clip: frame.view.world_to_clip(point), section: 1.0, color: guide.color.levels() };
        let mode = if guide.on_top { LineMode::OnTop } else { LineMode::UnderSurfaces };
        Stroker::new(frame, depth, band, mode).line(guide.ends.map(end));
    }
}
