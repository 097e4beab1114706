//! Draws lines over the shaded samples: clipped, one dot thick, and tested against depth.

use std::ops::Range;

use glam::{DVec3, IVec2, Vec2, Vec3, Vec4};

use super::bresenham::Line;
use super::canvas::{DepthMap, Dots, EMPTY, INK, KIND, SOLID, Sample, color_of, sample};
use super::clip::{ClipVertex, Volume};
use super::edge::ONE;
use super::frame::Frame;
use crate::color::Rgb;

/// One end of a line.
#[derive(Debug, Clone, Copy)]
pub(crate) struct End {
    pub clip: Vec4,
    /// Its distance to the section plane.
    pub section: f32,
    /// In stored levels, from 0 to 255.
    pub color: Vec3,
}

/// How a line meets what is already there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nib {
    /// Its own colour, also where it lies exactly on a surface.
    Ink,
    /// The same, fainter toward the back, so that a wireframe has depth.
    Fading,
    /// Its own colour, but under any surface that it touches, as a floor grid is.
    Under,
    /// Darkens the surface that it lies on, and draws nowhere else.
    Etch,
    /// Its own colour, in front of everything.
    Over,
}

pub(crate) struct Pen<'a> {
    pub frame: &'a Frame<'a>,
    pub depth: DepthMap<'a>,
    pub rows: Range<i32>,
    pub samples: &'a mut [Sample],
    /// The nearness of the lines in these rows. It is emptied for each frame, and filled with
    /// zeros by the first line.
    pub line_depth: &'a mut Vec<f32>,
}

impl Pen<'_> {
    pub fn line(&mut self, ends: [End; 2], nib: Nib) {
        let size = self.frame.size();
        let volume = Volume { near_w: self.frame.view.near_w, min: Vec2::splat(-0.5), max: size.as_vec2() - 0.5 };
        let vertex = |number: usize| ClipVertex::new(ends[number].clip, ends[number].section, DVec3::AXES[number]);
        let Some(clipped) = volume.segment([vertex(0), vertex(1)]) else { return };

        let dots = if nib == Nib::Etch { self.frame.target.fine } else { self.frame.target.ink };
        let last_dot = size / dots.samples_per_tile * dots.per_tile - 1;
        let [from, to] = clipped.map(|end| {
            let corner = end.snapped();
            let dot = ((corner.at + ONE / 2).as_vec2() / ONE as f32 * dots.per_sample()).as_ivec2();
            let color = ends[0].color * end.mix.x as f32 + ends[1].color * end.mix.y as f32;
            (dot.min(last_dot).max(IVec2::ZERO), color.extend(corner.depth))
        });
        if dots.start(from.0.max(to.0) + 1).y <= self.rows.start || dots.start(from.0.min(to.0)).y >= self.rows.end {
            return;
        }
        if self.line_depth.is_empty() {
            self.line_depth.resize(self.samples.len(), 0.0);
        }
        let line = Line::new(from.0, to.0);
        let stride = (to.1 - from.1) / line.steps().max(1) as f32;
        for (step, dot) in line.enumerate() {
            let along = from.1 + stride * step as f32;
            self.dot(&dots, dot, along.truncate(), along.w, nib);
        }
    }

    fn dot(&mut self, dots: &Dots, dot: IVec2, mut color: Vec3, nearness: f32, nib: Nib) {
        let (start, end) = (dots.start(dot), dots.start(dot + 1));
        let center = (start + end - 1) / 2;
        let rests_on_surface = matches!(nib, Nib::Ink | Nib::Fading | Nib::Etch);
        let nearness = if nib == Nib::Over { f32::MAX } else { nearness };
        if !self.rows.contains(&start.y) || rests_on_surface && !self.clears_surface(center, end - start, nearness) {
            return;
        }
        if nib == Nib::Fading {
            color = faded(self.frame, color, nearness);
        }
        let (ink, stride) = (sample(INK, Rgb::from_levels(color)), self.frame.extent.stride);
        for y in start.y..end.y {
            for x in start.x as usize..end.x as usize {
                let (index, surface) =
                    ((y - self.rows.start) as usize * stride + x, self.depth.values[y as usize * stride + x]);
                let (slot, line_depth) = (&mut self.samples[index], &mut self.line_depth[index]);
                if nib == Nib::Etch {
                    if *line_depth == 0.0 && *slot & KIND == SOLID {
                        let levels = color_of(*slot).levels();
                        let etched = if levels.max_element() < 50.0 { levels + 60.0 } else { levels * 0.4 };
                        (*slot, *line_depth) = (sample(SOLID, Rgb::from_levels(etched)), surface);
                    }
                } else if nearness >= *line_depth && (nib != Nib::Under || *slot == EMPTY || nearness * 0.995 > surface)
                {
                    (*slot, *line_depth) = (ink, nearness);
                }
            }
        }
    }

    /// A line on a surface is sampled up to a dot away from it, so it is allowed the surface's own
    /// slope. The gentler side gives that slope, since the other may be a silhouette.
    fn clears_surface(&self, at: IVec2, dot: IVec2, nearness: f32) -> bool {
        let surface = self.depth.get(at).unwrap_or(0.0);
        if nearness >= surface {
            return true;
        }
        let change = |step: IVec2| self.depth.get(at + step).map_or(f32::MAX, |other| (other - surface).abs());
        let slope = |step: IVec2| change(step).min(change(-step));
        let one_dot = surface * dot.y as f32 / self.frame.view.slope_scale();
        nearness + (slope(dot * IVec2::X) + slope(dot * IVec2::Y)).min(8.0 * one_dot) + 1.2 * one_dot >= surface
    }
}

/// Mixes a colour into the backdrop, by how far behind the target it is.
pub(crate) fn faded(frame: &Frame, levels: Vec3, nearness: f32) -> Vec3 {
    let relief = (nearness - 1.0) * frame.view.relief_scale();
    levels.lerp(frame.options.backdrop.levels(), (0.16 - 0.45 * relief).clamp(0.0, 0.5))
}
