//! From the world to cells and back.

use glam::{DVec2, DVec3, Vec3};
use ratatui_core::layout::{Position, Rect};

use super::Viewport3D;
use crate::raster::ray::{self, Meeting};
use crate::scene::object::ObjectId;

/// Where a world point shows. See [`Viewport3D::project`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Projected {
    /// Its cell in the buffer.
    pub cell: Position,
    /// How far it is in front of the eye, along the line of sight.
    pub depth: f32,
    /// Whether a surface is in front of it, or the section plane cuts it away.
    pub hidden: bool,
}

/// What a cell shows. See [`Viewport3D::pick`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The object.
    pub object: ObjectId,
    /// The number of the [part](crate::Model::parts) of the object's model.
    pub part: usize,
    /// The number of the triangle in that part's mesh. `None` for a line or a point.
    pub triangle: Option<usize>,
    /// The point in the world.
    pub point: [f32; 3],
    /// The point in the object's own coordinates, which a [`Label`](crate::Label) takes.
    pub local_point: [f32; 3],
    /// The point in the coordinates of the model's file.
    pub file_point: [f64; 3],
    /// How far it is in front of the eye, along the line of sight.
    pub depth: f32,
}

/// The cell of `pane` at a normalised position, if it is inside.
pub(super) fn cell_of(normalised: DVec2, pane: Rect) -> Option<Position> {
    let size = DVec2::new(pane.width.into(), pane.height.into());
    let cell = (normalised * DVec2::new(0.5, -0.5) + 0.5) * size;
    let inside = cell.cmpge(DVec2::ZERO).all() && cell.cmplt(size).all();
    inside.then(|| Position::new(pane.x.saturating_add(cell.x as u16), pane.y.saturating_add(cell.y as u16)))
}

/// These speak of the scene as it was last drawn, and of the area that it was drawn in.
impl Viewport3D {
    /// The cell in which a world point shows; `None` if it is outside the pane or behind the eye.
    #[must_use]
    pub fn project(&self, point: impl Into<[f32; 3]>) -> Option<Projected> {
        let (point, lens) = (DVec3::from(Vec3::from(point.into())), self.lens());
        let (normalised, depth) = lens.project(point)?;
        let cell = cell_of(normalised, self.pane)?;
        let hidden = ray::is_hidden(self.studio.placed.entries(), &lens, point, self.section());
        Some(Projected { cell, depth: depth as f32, hidden })
    }

    /// What is at the centre of a cell, such as `(mouse.column, mouse.row)`.
    ///
    /// It looks at the original meshes, never at a detail level. A ray along an edge hits. Lines
    /// and points are found anywhere in the cell, and so are surfaces if the centre misses.
    #[must_use]
    pub fn pick(&self, cell: impl Into<Position>) -> Option<Hit> {
        let Meeting { placed, triangle, point, depth } = self.meet(cell.into())?;
        let local = placed.object_to_world.inverse().transform_point3(point);
        Some(Hit {
            object: placed.object?,
            part: placed.part,
            triangle,
            point: point.as_vec3().into(),
            local_point: local.as_vec3().into(),
            file_point: placed.model.unshifted(local).into(),
            depth: depth as f32,
        })
    }

    fn half_cell(&self) -> DVec2 {
        DVec2::new(self.pane.width.into(), self.pane.height.into()).recip()
    }

    /// The normalised position of a cell's centre.
    fn center_of(&self, cell: Position) -> DVec2 {
        let within = DVec2::new(f64::from(cell.x) - f64::from(self.pane.x), f64::from(cell.y) - f64::from(self.pane.y));
        ((2.0 * within + 1.0) * self.half_cell() - 1.0) * DVec2::new(1.0, -1.0)
    }

    fn meet(&self, cell: Position) -> Option<Meeting<'_>> {
        if !self.pane.contains(cell) {
            return None;
        }
        let (lens, center) = (self.lens(), self.center_of(cell));
        let parts = || self.studio.placed.entries().iter().filter(|placed| placed.pickable);
        let offsets = [[0.0, 0.0], [-0.6, 0.3], [0.6, -0.3], [0.3, 0.8], [-0.3, -0.8]];
        let cast =
            |offset| ray::cast(parts(), &lens.ray(center + DVec2::from(offset) * self.half_cell()), self.section());
        let surface = offsets.into_iter().find_map(cast);
        let thin = ray::graze(parts(), &lens, center, self.half_cell(), self.section());
        surface.into_iter().chain(thin).min_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    /// What is under a cell or, if nothing is, the point there at the target's depth.
    pub(super) fn point_under(&self, cell: Position) -> (DVec3, bool) {
        let lens = self.lens();
        let ray = lens.ray(self.center_of(cell));
        let depth = self.meet(cell).map(|meeting| meeting.depth);
        (ray.origin + ray.direction * depth.unwrap_or(lens.distance), depth.is_some())
    }
}
