//! Lines over the shaded samples: the meshes' own segments, their edges, and guides.

mod segments;
mod stroke;
mod wireframe;

use glam::DVec3;

pub(crate) use self::segments::draw_segments;
use self::stroke::{LineEnd, LineMode, Stroker};
pub(crate) use self::wireframe::{draw_cap_outlines, draw_contours, draw_edges};
use super::buffers::{Band, DepthMap};
use super::frame::Frame;
use crate::color::Rgb;

/// A line in the world that is not part of the scene.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Guide {
    pub ends: [DVec3; 2],
    pub color: Rgb,
    pub layer: Layer,
}

/// How a guide meets the scene.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Layer {
    /// Under the surfaces that it touches.
    Ground,
    /// Over those, and behind what is nearer.
    Scene,
    /// In front of everything.
    Top,
}

pub(crate) fn draw_guides(frame: &Frame, depth: DepthMap, band: &mut Band, guides: &[Guide]) {
    for guide in guides {
        let end =
            |point: DVec3| LineEnd { clip: frame.view.world_to_clip(point), section: 1.0, color: guide.color.levels() };
        let mode = match guide.layer {
            Layer::Ground => LineMode::UnderSurfaces,
            Layer::Scene => LineMode::Plain,
            Layer::Top => LineMode::OnTop,
        };
        Stroker::new(frame, depth, band, mode).line(guide.ends.map(end));
    }
}
