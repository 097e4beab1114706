//! Triangles in fixed point, their edge functions, and the top-left rule.
//!
//! Samples lie on whole coordinates, with y down. `docs/math.md` proves that the rule gives
//! each sample to exactly one triangle of a tiling.

use std::ops::Range;

use glam::IVec2;

use crate::raster::geometry::vertex::{ONE, ScreenVertex};
use crate::raster::target::Region;

/// Twice the signed area of `from`, `to` and `point`: positive if they run clockwise on the screen.
#[inline(always)]
pub(crate) fn edge_function(from: IVec2, to: IVec2, point: IVec2) -> i64 {
    let along = to - from;
    let aside = point - from;
    i64::from(along.x) * i64::from(aside.y) - i64::from(along.y) * i64::from(aside.x)
}

/// What to add to an edge's function so that "inside" is "not negative".
///
/// Two clockwise triangles run along their shared edge in opposite directions. Only the one
/// that has it on its top or left claims the samples that lie exactly on it.
#[inline(always)]
pub(crate) fn bias(from: IVec2, to: IVec2) -> i32 {
    let step = to - from;
    let top_or_left = (step.y < 0) | ((step.y == 0) & (step.x > 0));
    i32::from(top_or_left) - 1
}

/// Three corners, in either order.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Triangle {
    pub corners: [ScreenVertex; 3],
    /// Twice the signed area.
    pub area: i64,
}

impl Triangle {
    #[inline(always)]
    pub fn new(corners: [ScreenVertex; 3]) -> Self {
        Self { corners, area: edge_function(corners[0].at, corners[1].at, corners[2].at) }
    }

    /// The lowest and highest fixed-point coordinates.
    #[inline(always)]
    pub fn bounds(&self) -> (IVec2, IVec2) {
        let [a, b, c] = &self.corners;
        (a.at.min(b.at).min(c.at), a.at.max(b.at).max(c.at))
    }

    /// The corners in clockwise order.
    #[inline(always)]
    pub fn clockwise(&self) -> [&ScreenVertex; 3] {
        let reversed = usize::from(self.area < 0);
        [&self.corners[0], &self.corners[1 + reversed], &self.corners[2 - reversed]]
    }

    /// The covered samples of each row of `region`.
    #[inline]
    pub fn spans(&self, region: Region) -> impl Iterator<Item = (i32, Range<i32>)> {
        let [a, b, c] = self.clockwise().map(|corner| corner.at);
        let last_row = if self.area == 0 { region.start.y } else { region.end.y };
        let columns = (i64::from(region.start.x), i64::from(region.end.x));
        (region.start.y..last_row).filter_map(move |y| {
            let (mut start, mut end) = columns;
            for (from, to) in [(a, b), (b, c), (c, a)] {
                // Along the row, the edge function is `value + slope * x`.
                let value = edge_function(from, to, IVec2::new(0, y * ONE)) + i64::from(bias(from, to));
                let slope = i64::from(from.y - to.y) * i64::from(ONE);
                match slope.signum() {
                    1 => start = start.max(-value.div_euclid(slope)),
                    -1 => end = end.min(value.div_euclid(-slope) + 1),
                    _ if value < 0 => return None,
                    _ => {}
                }
            }
            (start < end).then_some((y, start as i32..end as i32))
        })
    }

    /// Moves it away, by factors on its nearness and on the sum of its slopes.
    pub fn set_back(&mut self, [of_nearness, of_slope]: [f32; 2]) {
        let setback =
            self.corners[0].depth * of_nearness + self.depth_plane().slope.abs().element_sum() as f32 * of_slope;
        // A sliver that is seen edge on has a slope that would take it out of sight.
        self.corners.iter_mut().for_each(|corner| corner.depth = (corner.depth - setback).max(corner.depth / 2.0));
    }

    /// Depth as a function of the sample.
    #[inline]
    pub fn depth_plane(&self) -> DepthPlane {
        let [a, b, c] = self.corners;
        let to_b = (b.at - a.at).as_dvec2();
        let to_c = (c.at - a.at).as_dvec2();
        let rise_b = f64::from(b.depth - a.depth);
        let rise_c = f64::from(c.depth - a.depth);
        let scale = if self.area == 0 { 0.0 } else { f64::from(ONE) / self.area as f64 };
        let slope = (to_b.perp() * rise_c - to_c.perp() * rise_b) * scale;
        DepthPlane {
            at_zero: f64::from(a.depth) - slope.dot(a.at.as_dvec2()) / f64::from(ONE),
            slope,
            least: a.depth.min(b.depth).min(c.depth),
            most: a.depth.max(b.depth).max(c.depth),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct DepthPlane {
    at_zero: f64,
    pub slope: glam::DVec2,
    pub least: f32,
    pub most: f32,
}

impl DepthPlane {
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> f32 {
        (self.at_zero + self.slope.x * f64::from(x) + self.slope.y * f64::from(y)) as f32
    }
}
