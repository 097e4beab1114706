//! From the world to cells and back.

use glam::{DVec2, DVec3, Vec3};
use ratatui_core::layout::{Position, Rect};

use super::Viewport3D;
use crate::raster::picking::Intersection;
use crate::scene::object::ObjectId;

/// Where a cell is probed for a surface, in turn, in halves of a cell from its centre.
const PROBES: [[f64; 2]; 5] = [[0.0, 0.0], [-0.6, 0.3], [0.6, -0.3], [0.3, 0.8], [-0.3, -0.8]];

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
    /// The number of the triangle in that part's mesh. `None` for a line, a point or a section's cap.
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

/// These speak of the last frame: its scene, its camera, its settings and its area.
impl Viewport3D {
    /// The cell in which a world point shows; `None` if it is outside the pane or behind the eye.
    #[must_use]
    pub fn project(&self, point: impl Into<[f32; 3]>) -> Option<Projected> {
        let (point, picker) = (DVec3::from(Vec3::from(point.into())), self.cache.picker.as_ref()?);
        let (normalised, depth) = picker.lens.project(point)?;
        let cell = cell_of(normalised, self.pane)?;
        let hidden = picker.is_hidden(self.cache.instances.list(), point);
        Some(Projected { cell, depth: depth as f32, hidden })
    }

    /// What is at the centre of a cell, such as `(mouse.column, mouse.row)`.
    ///
    /// It looks at the original meshes, never at a detail level. A ray along an edge hits. Lines
    /// and points are found anywhere in the cell, and so are surfaces if the centre misses.
    /// Faces that were culled, cut away or masked out are not hit.
    #[must_use]
    pub fn pick(&self, cell: impl Into<Position>) -> Option<Hit> {
        let Intersection { instance, triangle, point, depth } = self.intersect(cell.into())?;
        let local = instance.object_to_world.inverse().transform_point3(point);
        Some(Hit {
            object: instance.object,
            part: instance.part,
            triangle,
            point: point.as_vec3().into(),
            local_point: local.as_vec3().into(),
            file_point: instance.model.unshifted(local).into(),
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

    fn intersect(&self, cell: Position) -> Option<Intersection<'_>> {
        let (picker, center) = (self.cache.picker.as_ref().filter(|_| self.pane.contains(cell))?, self.center_of(cell));
        let instances = || self.cache.instances.list().iter().filter(|instance| instance.pickable);
        let probe = |offset| picker.surface(instances(), center + DVec2::from(offset) * self.half_cell());
        let surface = PROBES.into_iter().find_map(probe);
        let thin = picker.point_or_line(instances(), center, self.half_cell());
        surface.into_iter().chain(thin).min_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    /// What is under a cell or, if nothing is, the point there at the target's depth.
    pub(super) fn point_under(&self, cell: Position) -> (DVec3, bool) {
        let lens = self.cache.picker.map_or_else(|| self.camera.lens(), |picker| picker.lens);
        let ray = lens.ray(self.center_of(cell));
        let depth = self.intersect(cell).map(|found| found.depth);
        (ray.origin + ray.direction * depth.unwrap_or(lens.distance), depth.is_some())
    }
}
