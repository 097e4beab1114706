//! Triangles in fixed point, their edge functions, and the top-left rule.
//!
//! Samples lie on whole coordinates, with y down. `docs/math.md` proves that the rule gives
//! each sample to exactly one triangle of a tiling.

use std::ops::Range;

use glam::IVec2;

/// Bits below the point. With 4, rounding alone made detail levels differ visibly at silhouettes.
pub(crate) const SUBPIXEL_BITS: u32 = 8;
/// One sample, in fixed point.
pub(crate) const ONE: i32 = 1 << SUBPIXEL_BITS;

/// The first whole coordinate at or after a fixed-point one.
#[inline(always)]
pub(crate) fn ceil(fixed: i32) -> i32 {
    (fixed + ONE - 1) >> SUBPIXEL_BITS
}

/// Twice the signed area of `from`, `to` and `point`: positive if they run clockwise on the screen.
#[inline(always)]
pub(crate) fn edge_function(from: IVec2, to: IVec2, point: IVec2) -> i64 {
    (to - from).as_i64vec2().perp_dot((point - from).as_i64vec2())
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

/// A vertex on the canvas.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Corner {
    /// In fixed point.
    pub at: IVec2,
    pub depth: f32,
    /// What attributes are multiplied by to make them linear on the screen.
    pub inverse_w: f32,
}

/// Three corners, in either order.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Triangle {
    pub corners: [Corner; 3],
    /// Twice the signed area.
    pub area: i64,
}

impl Triangle {
    #[inline(always)]
    pub fn new(corners: [Corner; 3]) -> Self {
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
    pub fn clockwise(&self) -> [&Corner; 3] {
        let reversed = usize::from(self.area < 0);
        [&self.corners[0], &self.corners[1 + reversed], &self.corners[2 - reversed]]
    }

    /// The covered samples of each row in `rows`, within `0..width`.
    #[inline]
    pub fn spans(&self, rows: Range<i32>, width: i32) -> impl Iterator<Item = (i32, Range<i32>)> {
        let [a, b, c] = self.clockwise().map(|corner| corner.at);
        let (min, max) = self.bounds();
        let last_row = if self.area == 0 { rows.start } else { ceil(max.y).min(rows.end) };
        let columns = (i64::from(ceil(min.x).max(0)), i64::from(ceil(max.x).min(width)));
        (ceil(min.y).max(rows.start)..last_row).filter_map(move |y| {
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

    /// Depth as a function of the sample.
    #[inline]
    pub fn depth_plane(&self) -> DepthPlane {
        let [a, b, c] = self.corners;
        let (to_b, to_c) = ((b.at - a.at).as_dvec2(), (c.at - a.at).as_dvec2());
        let (rise_b, rise_c) = (f64::from(b.depth - a.depth), f64::from(c.depth - a.depth));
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
    /// It stays between the corners' depths, also for samples just outside the triangle.
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> f32 {
        ((self.at_zero + self.slope.x * f64::from(x) + self.slope.y * f64::from(y)) as f32)
            .max(self.least)
            .min(self.most)
    }
}
