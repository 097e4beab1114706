//! The chart's box as it shows on the screen. Text outside its outline cannot cover any data.

use glam::{DVec2, DVec3};
use ratatui_core::layout::Rect;

use crate::bounds::Bounds;
use crate::camera::lens::Lens;

/// Text may reach this far into the outline, in rows, since its letters do not fill their cells.
const OVERLAP: f64 = 0.05;

/// Places on the screen are in rows, from the top left of the buffer, both across and down.
pub(in crate::plot) struct Outline {
    lens: Lens,
    pane: Rect,
    /// The width of a cell, in rows.
    pub column: f64,
    pub size: DVec3,
    pub edges: Vec<Edge>,
}

/// An edge of the box that has all the rest on one side of it.
#[derive(Clone, Copy)]
pub(in crate::plot) struct Edge {
    pub axis: usize,
    /// Its corner at the start of the axis, in the world.
    pub corner: DVec3,
    pub ends: [DVec2; 2],
    /// A unit vector that points away from the box.
    pub outward: DVec2,
}

impl Outline {
    /// The box reaches from the origin to `size`. There are no edges if a corner is behind the eye.
    pub fn new(lens: Lens, pane: Rect, size: DVec3) -> Self {
        let column = lens.spread.x / lens.spread.y * f64::from(pane.height) / f64::from(pane.width);
        let mut outline = Self { lens, pane, column, size, edges: Vec::new() };
        let bounds = Bounds { min: DVec3::ZERO, max: size };
        let Some(corners) = (0..8).map(|number| outline.project(bounds.corner(number))).collect::<Option<Vec<_>>>()
        else {
            return outline;
        };
        for (axis, first) in
            (0..3).flat_map(|axis| (0..8).filter(move |first| first >> axis & 1 == 0).map(move |first| (axis, first)))
        {
            let ends = [corners[first], corners[first | 1 << axis]];
            let Some(normal) =
                (ends[1] - ends[0]).perp().try_normalize().filter(|_| ends[0].distance(ends[1]) > OVERLAP)
            else {
                continue;
            };
            let is_outward = |normal: &DVec2| corners.iter().all(|corner| (corner - ends[0]).dot(*normal) < OVERLAP);
            let edge = |outward| Edge { axis, corner: bounds.corner(first), ends, outward };
            outline.edges.extend([normal, -normal].into_iter().filter(is_outward).map(edge));
        }
        outline
    }

    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let [corner, far] = self.corners_of(self.pane);
        Some(corner + (self.lens.project(point)?.0 * DVec2::new(0.5, -0.5) + 0.5) * (far - corner))
    }

    /// Whether the wall at the start of an axis, or at its end, is seen from inside the box.
    pub fn is_back_wall(&self, axis: usize, is_at_end: bool) -> bool {
        let (wall, inward) = if is_at_end { (self.size[axis], -1.0) } else { (0.0, 1.0) };
        let toward_eye = if self.lens.perspective { self.lens.eye[axis] - wall } else { self.lens.axes.z_axis[axis] };
        toward_eye * inward > 1e-6
    }

    /// The cells of text of this width whose middle is nearest to a place.
    pub fn cells_at(&self, middle: DVec2, width: u16) -> Option<Rect> {
        let corner = DVec2::new(middle.x / self.column - f64::from(width) / 2.0, middle.y - 0.5).round();
        let is_in_buffer = corner.min_element() >= 0.0 && corner.max_element() < f64::from(u16::MAX - width);
        is_in_buffer.then(|| Rect::new(corner.x as u16, corner.y as u16, width, 1))
    }

    /// Whether some cells lie wholly past an edge.
    pub fn is_past(&self, cells: Rect, edge: &Edge) -> bool {
        let [near, far] = self.corners_of(cells);
        (DVec2::select(edge.outward.cmpgt(DVec2::ZERO), near, far) - edge.ends[0]).dot(edge.outward) > -OVERLAP
    }

    pub fn is_clear(&self, cells: Rect) -> bool {
        let [near, far] = self.corners_of(cells);
        let ends = || self.edges.iter().flat_map(|edge| edge.ends);
        self.edges.iter().any(|edge| self.is_past(cells, edge))
            || (0..2).any(|side| ends().all(|end| end[side] <= near[side]) || ends().all(|end| end[side] >= far[side]))
    }

    pub fn corners_of(&self, cells: Rect) -> [DVec2; 2] {
        [(cells.x, cells.y), (cells.right(), cells.bottom())]
            .map(|(x, y)| DVec2::new(f64::from(x) * self.column, y.into()))
    }
}
