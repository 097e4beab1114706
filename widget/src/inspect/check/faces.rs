//! What each triangle says by itself: whether it has an area, and whether it overhangs.

use std::f64::consts::FRAC_1_SQRT_2;

use super::edges::Edge;
use super::shells::Shells;
use crate::inspect::progress::{Progress, Result};
use crate::inspect::surface::Surface;
use crate::inspect::triangle::{longest_edge, vector_area};
use crate::model::provenance::Up;

/// The sine of 45°, and a little, so that a chamfer of just that angle passes despite its rounding.
const OVERHANG_SINE: f64 = FRAC_1_SQRT_2 + 1e-4;
/// A triangle has no area if its height is under this share of the surface's rounding: about one step of
/// an `f32`. Sound CAD parts have slivers not far above that.
const FLAT_SHARE: f64 = 1.0 / 16.0;

#[derive(Default)]
pub(super) struct Faces {
    /// The longest edge of each, which is all that is left of it.
    pub degenerate: Vec<Edge>,
    pub has_area: bool,
    pub overhang_area: f64,
    /// For each triangle.
    pub overhangs: Vec<bool>,
}

impl Faces {
    pub fn of(surface: &Surface, shells: &Shells, up: Up, progress: Progress) -> Result<Self> {
        let up = up.axes().y_axis;
        let mut faces = Self::default();
        let bounds = surface.printed_bounds();
        let bed = bounds.min.dot(up).min(bounds.max.dot(up)) + surface.rounding;
        for (number, &triangle) in surface.triangles.iter().enumerate() {
            progress.step(number, surface.triangles.len())?;
            let corners = surface.corners(triangle);
            let outward = vector_area(corners) * if shells.is_inside_out(number) { -1.0 } else { 1.0 };
            let area = outward.length();
            let (corner, length_squared) = longest_edge(corners);
            let has_area = 2.0 * area > FLAT_SHARE * surface.rounding * length_squared.sqrt();
            let overhangs = has_area
                && number < surface.printed
                && -outward.dot(up) > OVERHANG_SINE * area
                && corners.iter().any(|corner| corner.dot(up) > bed);
            let ends = [triangle[corner], triangle[(corner + 1) % 3]];
            let is_degenerate = !has_area && surface.deviation_of(number).is_none();
            faces.degenerate.extend(is_degenerate.then_some(Edge { ends, triangle: number as u32 }));
            faces.has_area |= has_area;
            faces.overhang_area += if overhangs { area } else { 0.0 };
            faces.overhangs.push(overhangs);
        }
        Ok(faces)
    }
}
