//! The lines of meshes: their own segments, their polygon edges and their contours.

use glam::{IVec2, Vec3, Vec4};

use super::canvas::{DepthMap, EMPTY, INK, Sample, sample};
use super::clip::to_clip;
use super::draw::Draw;
use super::frame::Frame;
use super::occlusion::CLIFF;
use super::options::{Edges, Shading};
use super::pen::{End, Nib, Pen, faded};
use super::placed::Placed;
use crate::color::{self, Rgb};

/// The edges of a larger mesh are drawn once a background thread has found them.
pub(crate) const MOST_TRIANGLES_TO_WAIT_FOR: usize = 100_000;

pub(crate) fn draw(pen: &mut Pen) {
    let frame = pen.frame;
    let (options, wireframe) = (frame.options, frame.options.shading == Shading::Wireframe);
    let etched = options.shading != Shading::Points && (options.edges != Edges::None || options.has_outlines());
    for (draw, placed) in frame.draws.iter().zip(frame.placed) {
        let (mesh, positions) = (placed.mesh(), &placed.shape().positions);
        let mut segments = |segments: &[[u32; 2]], nib: Nib, color: &dyn Fn(usize) -> Vec3| {
            for segment in segments {
                let end = |vertex: u32| {
                    let position = positions[vertex as usize];
                    End {
                        clip: to_clip(&draw.to_clip, position),
                        section: draw.section_distance(position),
                        color: color(vertex as usize),
                    }
                };
                pen.line(segment.map(end), nib);
            }
        };
        let own_color = |vertex: usize| {
            let painted = mesh.geometry.vertices.colors.get(vertex).filter(|_| draw.finish.vertex_colors);
            Rgb::from_linear((painted.map_or(Vec4::ONE, |&own| color::decode(own)) * draw.finish.color).truncate())
                .levels()
        };
        segments(&mesh.geometry.lines, Nib::Ink, &own_color);

        if wireframe || etched {
            let is_small = mesh.geometry.triangles.len() <= MOST_TRIANGLES_TO_WAIT_FOR;
            let Some(topology) = (if is_small { Some(mesh.topology()) } else { mesh.finished_topology() }) else {
                continue;
            };
            let (nib, color) = (if wireframe { Nib::Fading } else { Nib::Etch }, wire_color(frame, draw, placed));
            segments(&topology.features, nib, &|_| color);
            if !draw.dense && (wireframe || options.edges == Edges::Polygons) {
                segments(&topology.others, nib, &|_| color);
            }
        }
    }
}

/// The colour of the surface, moved away from the backdrop's until a thin line of it shows.
fn wire_color(frame: &Frame, draw: &Draw, placed: &Placed) -> Vec3 {
    let texture = placed.material().color_map.as_ref().filter(|_| draw.finish.textured);
    let light = (draw.finish.color * texture.map_or(Vec4::ONE, |map| map.texture.mean())).truncate();
    let brightness = color::luminance(light);
    let legible = match frame.options.backdrop.is_light() {
        true => light * (0.08 / brightness).min(1.0),
        false => light + (0.35 - brightness).max(0.0),
    };
    Rgb::from_linear(legible).levels()
}

/// In a wireframe, ink if the sample's dot is on the rim of a draw whose polygon edges do not
/// already trace it, and otherwise empty.
pub(crate) fn contour(frame: &Frame, depth: &DepthMap, at: IVec2, draw_index: usize) -> Sample {
    let (draw, placed, dots) = (&frame.draws[draw_index], &frame.placed[draw_index], frame.target.ink);
    if !draw.dense && placed.mesh().finished_topology().is_some() {
        return EMPTY;
    }
    let dot = ((at.as_vec2() + 0.5) * dots.per_sample()).as_ivec2();
    let nearness = |dot: IVec2| depth.get(dots.start(dot)).filter(|_| dot.min_element() >= 0);
    let center = nearness(dot).unwrap_or(0.0);
    let cliff = CLIFF * center * dots.size().y as f32 / frame.view.slope_scale();
    let drops = |step: IVec2| {
        let (before, after) = (nearness(dot - step).unwrap_or(center), nearness(dot + step).unwrap_or(center));
        center - before.min(after) > cliff && 2.0 * center - before - after > 0.5 * cliff
    };
    if center > 0.0 && (drops(IVec2::X) || drops(IVec2::Y)) {
        sample(INK, Rgb::from_levels(faded(frame, wire_color(frame, draw, placed), center)))
    } else {
        EMPTY
    }
}
