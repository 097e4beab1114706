//! Draws one line: clipped, some dots thick, and tested against depth.

use glam::{DVec3, IVec2, Vec2, Vec3, Vec4};

use crate::color::Rgb;
use crate::raster::buffers::sample::{GRID, KIND, SOLID, STROKE, Sample, color_of, sample};
use crate::raster::buffers::{Band, DepthMap};
use crate::raster::frame::Frame;
use crate::raster::geometry::clip::{ClipVertex, ClipVolume};
use crate::raster::geometry::draw::Draw;
use crate::raster::geometry::vertex::{ONE, to_clip};
use crate::raster::target::{Dots, LinesOnSurfaces, Region};
use crate::raster::visibility::bresenham::Line;

/// A line that goes under surfaces must be nearer than one by this factor to show over it.
const UNDER_HANDICAP: f32 = 0.995;
/// A line on a surface may seem to be this many dots behind it, and as many more as the surface's
/// slope explains, up to a limit.
const FLAT_SLACK_DOTS: f32 = 1.2;
const MOST_SLOPE_DOTS: f32 = 8.0;
/// An edge keeps this share of its surface's colour. On a very dark one it is lighter instead.
const EDGE_SHADE: f32 = 0.4;
const DARK_LEVEL: f32 = 50.0;
const DARK_EDGE_LIFT: f32 = 60.0;
/// The share of the backdrop in a wire at the target's depth, what a scene's radius adds, and the most.
const MIDDLE_FADE: f32 = 0.16;
const FADE_PER_RADIUS: f32 = 0.45;
const MOST_FADE: f32 = 0.5;
/// In widths of a cell.
const DASH_AND_GAP: [f32; 2] = [1.5, 1.0];

/// One end of a line, before clipping.
#[derive(Debug, Clone, Copy)]
pub(super) struct LineEnd {
    pub clip: Vec4,
    /// Its distance to the section plane.
    pub section: f32,
    /// In stored levels, from 0 to 255.
    pub color: Vec3,
}

impl LineEnd {
    pub fn in_mesh(draw: &Draw, position: Vec3, color: Vec3) -> Self {
        Self { clip: to_clip(&draw.to_clip, position), section: draw.section_distance(position), color }
    }
}

/// One end of a line, on the screen.
#[derive(Debug, Clone, Copy)]
pub(super) struct DotEnd {
    pub dot: IVec2,
    /// Its colour's levels, and its nearness.
    pub value: Vec4,
}

/// How a line meets what is already there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LineMode {
    /// Its own colour, also where it lies exactly on a surface.
    Plain,
    /// The same, fainter toward the back, so that a wireframe has depth.
    DepthCued,
    /// Its own colour, but under any surface that it touches, as a floor grid is.
    UnderSurfaces,
    /// Darkens the surface that it lies on, and draws nowhere else.
    Darken,
    /// Its own colour, in front of everything.
    OnTop,
}

pub(super) struct Stroker<'a, 'b> {
    frame: &'a Frame<'a>,
    depth: DepthMap<'a>,
    pub band: &'a mut Band<'b>,
    mode: LineMode,
    pub dots: Dots,
    /// How many dots the window has.
    pub dot_count: IVec2,
    /// The dots that a wide line adds before and after its own, across and down.
    widening: [i32; 2],
    dashes: Option<Dashes>,
}

/// A stipple pattern, in dots.
#[derive(Debug, Clone, Copy)]
struct Dashes {
    dash: u32,
    period: u32,
    /// How far along the path the next line starts.
    phase: u32,
}

impl<'a, 'b> Stroker<'a, 'b> {
    pub fn new(frame: &'a Frame<'a>, depth: DepthMap<'a>, band: &'a mut Band<'b>, mode: LineMode) -> Self {
        let dots = if mode == LineMode::Darken { frame.target.edge_dots } else { frame.target.line_dots };
        Self {
            frame,
            depth,
            band,
            mode,
            dots,
            dot_count: frame.target.window.size * dots.per_tile,
            widening: [0; 2],
            dashes: None,
        }
    }

    pub fn set_width(&mut self, width: u8) {
        // The dots of pixels overlap, and are one sample apart.
        let extra = (i32::from(width) - 1) * (self.dots.overlap.x + 1);
        self.widening = [extra / 2, extra - extra / 2];
    }

    /// Starts a path that is dashed, or one that is not. Call it after [`Self::set_width`].
    pub fn set_dashed(&mut self, is_dashed: bool) {
        self.dashes = is_dashed.then(|| {
            let dots_per_cell = 8.0 * self.frame.target.point_unit * self.dots.per_sample.x;
            let [dash, gap] = DASH_AND_GAP.map(|cells| ((cells * dots_per_cell).round() as u32).max(1));
            // A wide line's dots reach into the gaps.
            let widening = (self.widening[0] + self.widening[1]) as u32;
            Dashes { dash, period: dash + gap + widening, phase: 0 }
        });
    }

    /// How many samples a line may reach past its ends.
    pub fn margin(&self) -> IVec2 {
        self.dots.size * (1 + self.widening[1] / (self.dots.overlap.x + 1)) + self.dots.overlap + 1
    }

    fn region(&self, first: IVec2, last: IVec2) -> Region {
        self.dots.region(first - self.widening[0], last + self.widening[1])
    }

    pub fn line(&mut self, ends: [LineEnd; 2]) {
        // A band does not follow the lines that miss it, so the dashes start anew, and all bands agree.
        self.restart_dashes();
        self.clipped_line(ends);
        self.restart_dashes();
    }

    fn restart_dashes(&mut self) {
        self.dashes.iter_mut().for_each(|dashes| dashes.phase = 0);
    }

    fn clipped_line(&mut self, ends: [LineEnd; 2]) {
        // Most lines are for other bands, and clipping them would cost more than this.
        let Region { start, end } = self.band.region.grown(self.margin());
        let [a, b] = ends.map(|end| end.clip);
        let is_past =
            |row: i32, sign: f32| (a.y - row as f32 * a.w) * sign > 0.0 && (b.y - row as f32 * b.w) * sign > 0.0;
        if is_past(start.y, -1.0) || is_past(end.y, 1.0) {
            return;
        }
        let min = Vec2::splat(-0.5);
        let max = self.frame.target.samples().as_vec2() - 0.5;
        let vertex = |number: usize| ClipVertex::new(ends[number].clip, ends[number].section, DVec3::AXES[number]);
        let volume = ClipVolume { near_w: self.frame.view.near_w, min, max };
        let Some(clipped) = volume.segment([vertex(0), vertex(1)]) else { return };
        let [from, to] = clipped.map(|end| {
            let vertex = end.snapped();
            let dot = ((vertex.at + ONE / 2).as_vec2() / ONE as f32 * self.dots.per_sample).as_ivec2();
            let color = ends[0].color * end.weights.x as f32 + ends[1].color * end.weights.y as f32;
            DotEnd { dot: dot.min(self.dot_count - 1).max(IVec2::ZERO), value: color.extend(vertex.depth) }
        });
        let region = self.region(from.dot.min(to.dot), from.dot.max(to.dot));
        if !region.intersection(self.band.region).is_empty() {
            self.band.mark_lines_drawn(region);
            self.between(from, to, false);
        }
    }

    /// About how many dots of depth a unit of nearness is, at the target.
    pub fn dots_per_nearness(&self) -> f32 {
        self.frame.view.slope_scale() / self.dots.size.y as f32
    }

    /// The ends must be in the window, and their region marked. A line that `continues` another
    /// leaves the dot that they share to it.
    #[inline]
    pub fn between(&mut self, from: DotEnd, to: DotEnd, continues: bool) {
        if from.dot == to.dot {
            let nearer = if to.value.w > from.value.w { to.value } else { from.value };
            if self.is_in_dash(0) {
                self.dot(to.dot, nearer.truncate(), nearer.w);
            }
            return;
        }
        let line = Line::new(from.dot, to.dot);
        let steps = line.steps() as u32;
        let stride = (to.value - from.value) / steps as f32;
        let mut dots = (0u16..).zip(line);
        if continues {
            dots.next();
        }
        for (step, dot) in dots {
            if self.is_in_dash(step) {
                let along = from.value + stride * f32::from(step);
                self.dot(dot, along.truncate(), along.w);
            }
        }
        if let Some(dashes) = &mut self.dashes {
            dashes.phase = (dashes.phase + steps) % dashes.period;
        }
    }

    /// Whether a dot so many steps along the next line is drawn.
    #[inline(always)]
    fn is_in_dash(&self, step: u16) -> bool {
        self.dashes.as_ref().is_none_or(|it| (it.phase + u32::from(step)) % it.period < it.dash)
    }

    #[inline]
    fn dot(&mut self, dot: IVec2, color: Vec3, nearness: f32) {
        let region @ Region { start, end } = self.region(dot, dot).intersection(self.band.region);
        let (color, nearness) = match self.mode {
            _ if region.is_empty() => return,
            LineMode::OnTop => (color, f32::MAX),
            LineMode::UnderSurfaces => (color, nearness),
            _ if !self.clears_surface(self.dots.region(dot, dot), nearness) => return,
            LineMode::DepthCued => (depth_cued(self.frame, color, nearness), nearness),
            LineMode::Plain | LineMode::Darken => (color, nearness),
        };
        let stroke = sample(if self.mode == LineMode::UnderSurfaces { GRID } else { STROKE }, Rgb::from_levels(color));
        if matches!(self.mode, LineMode::Plain | LineMode::OnTop) {
            return self.fill_own(region, stroke, nearness);
        }
        for y in start.y..end.y {
            for at in (start.x..end.x).map(|x| IVec2::new(x, y)) {
                let index = self.band.index(at);
                let surface = || self.depth.get(at).unwrap_or(0.0);
                let slot = &mut self.band.samples[index];
                let line_depth = &mut self.band.line_depth[index];
                match self.mode {
                    LineMode::Darken if *line_depth == 0.0 && *slot & KIND == SOLID => {
                        let levels = color_of(*slot).levels();
                        let edge = if levels.max_element() < DARK_LEVEL {
                            levels + DARK_EDGE_LIFT
                        } else {
                            levels * EDGE_SHADE
                        };
                        *slot = sample(SOLID, Rgb::from_levels(edge));
                        *line_depth = surface();
                    }
                    LineMode::Darken => {}
                    LineMode::UnderSurfaces if nearness * UNDER_HANDICAP <= surface() => {}
                    _ if nearness < *line_depth => {}
                    _ => {
                        *slot = stroke;
                        *line_depth = nearness;
                    }
                }
            }
        }
    }

    /// Fills a dot of a line that is an object of its own, and leaves its cell the colour of any surface behind it.
    #[inline(always)]
    fn fill_own(&mut self, Region { start, end }: Region, stroke: Sample, nearness: f32) {
        let manner = self.frame.target.lines_on_surfaces;
        let within_dot = self.dots.size - 1;
        for y in start.y..end.y {
            let is_sparing = manner == LinesOnSurfaces::Sparing && y & within_dot.y == 0;
            let first = self.band.index(start.with_y(y));
            let row = first..first + (end.x - start.x) as usize;
            let slots = self.band.samples[row.clone()].iter_mut().zip(&mut self.band.line_depth[row]);
            for (x, (slot, line_depth)) in (start.x..).zip(slots) {
                let is_spared = is_sparing && x & within_dot.x == 0;
                if !is_spared && nearness >= *line_depth {
                    let merges = manner == LinesOnSurfaces::Merged && *slot & KIND == SOLID;
                    *slot = if merges { stroke & !KIND | SOLID } else { stroke };
                    *line_depth = nearness;
                }
            }
        }
    }

    /// A line on a surface is sampled up to a dot away from it, so it is allowed the surface's own
    /// slope. The gentler side gives that slope, since the other may be a silhouette.
    #[inline]
    fn clears_surface(&self, dot: Region, nearness: f32) -> bool {
        let at = (dot.start + dot.end - 1) / 2;
        let size = dot.end - dot.start;
        let surface = self.depth.get(at).unwrap_or(0.0);
        if nearness >= surface {
            return true;
        }
        let change = |step: IVec2| self.depth.get(at + step).map_or(f32::MAX, |other| (other - surface).abs());
        let slope = |step: IVec2| change(step).min(change(-step));
        let one_dot = surface * size.y as f32 / self.frame.view.slope_scale();
        let by_slope = (slope(size * IVec2::X) + slope(size * IVec2::Y)).min(MOST_SLOPE_DOTS * one_dot);
        nearness + by_slope + FLAT_SLACK_DOTS * one_dot >= surface
    }
}

/// Mixes a colour into the backdrop, by how far behind the target it is.
pub(super) fn depth_cued(frame: &Frame, levels: Vec3, nearness: f32) -> Vec3 {
    let relief = (nearness - 1.0) * frame.view.relief_scale();
    levels.lerp(frame.plan.backdrop.levels(), (MIDDLE_FADE - FADE_PER_RADIUS * relief).clamp(0.0, MOST_FADE))
}
