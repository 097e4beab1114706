//! From the world to cells and back.

pub(crate) mod aim;
pub(crate) mod snap;

use glam::DVec3;
use ratatui_core::layout::Position;

use self::aim::Aim;
use super::Viewport3D;
use super::output::Output;
use super::overlays::placement::cell_of;
use super::render::Pane;
use crate::numbers::{Point, vector};
use crate::raster::picking::{Element, Intersection};
use crate::scene::marks::Highlight;
use crate::scene::object::ObjectId;

/// How many columns away a point or a line is found from a cell that shows nothing.
const REACH: u16 = 2;

/// Where a world point shows. See [`Viewport3D::project`].
///
/// ```
/// # use ratatui_viewport3d::{Mesh, Viewport3D};
/// # use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
/// # let mut buffer = Buffer::empty(Rect::new(0, 0, 41, 13));
/// let view = Viewport3D::new().with_model(Mesh::sphere(1.0));
/// view.render(buffer.area, &mut buffer);
/// let center = view.project([0.0; 3]).unwrap();
/// assert!(center.hidden && center.cell == (20, 6).into());
/// ```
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
///
/// ```
/// # use ratatui_viewport3d::{Label, Mesh, Viewport3D};
/// # use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
/// # let mut buffer = Buffer::empty(Rect::new(0, 0, 40, 12));
/// let mut view = Viewport3D::new().with_model(Mesh::sphere(1.0));
/// view.render(buffer.area, &mut buffer);
/// let hit = view.pick((20, 6)).unwrap();
/// view.scene_mut().set_label(hit.object, Label::new("here").with_anchor(hit.local_point));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The object.
    pub object: ObjectId,
    /// The number of the [part](crate::Model::parts) of the object's model.
    pub part: usize,
    /// The number of the triangle in that part's mesh. `None` for a line, a point or a section's cap.
    pub triangle: Option<usize>,
    /// The number of the line segment in that mesh. Segment `n` of a path runs from vertex `n` to the next.
    pub segment: Option<usize>,
    /// The number of the point, or of the nearest vertex of the triangle or segment. A trail or a
    /// cloud counts from the oldest point that it holds.
    pub vertex: Option<usize>,
    /// The number of the [instance](crate::Object::with_instances), if the object has any.
    pub instance: Option<usize>,
    /// The unit normal of the face in the world, on the side of the eye. `None` for a line or a point.
    pub normal: Option<[f32; 3]>,
    /// The point in the world.
    pub point: [f32; 3],
    /// The point in the object's own coordinates, which a [`Label`](crate::Label) takes.
    pub local_point: [f32; 3],
    /// The point in the coordinates of the model's file.
    pub file_point: [f64; 3],
    /// How far it is in front of the eye, along the line of sight.
    pub depth: f32,
}

impl Hit {
    fn of(Intersection { instance, element, point, depth }: Intersection) -> Self {
        let mesh = instance.data();
        let (part, first) = instance.model.numbering(instance.part);
        let (triangle, segment, vertex, normal) = match element {
            Element::Triangle { number, vertex, normal } => (Some(number), None, Some(vertex), Some(normal)),
            Element::Cap { normal } => (None, None, None, Some(normal)),
            Element::Segment { ends, vertex } => (None, mesh.geometry.segment_number(ends), Some(vertex), None),
            Element::Point { vertex } => (None, None, Some(vertex), None),
        };
        let local = instance.object_to_world.inverse().transform_point3(point);
        Self {
            object: instance.object,
            part,
            triangle,
            segment: segment.map(|segment| first + segment),
            vertex: vertex.map(|vertex| first + mesh.source_of(vertex as usize)),
            instance: instance.copy.map(|copy| copy as usize),
            normal: normal.map(|normal| normal.as_vec3().into()),
            point: point.as_vec3().into(),
            local_point: local.as_vec3().into(),
            file_point: instance.model.unshifted(local).into(),
            depth: depth as f32,
        }
    }
}

/// The default highlight, on just the instance that was hit or, if there are none, the part.
impl From<Hit> for Highlight {
    fn from(hit: Hit) -> Self {
        Self::default().with_instance(hit.instance).with_part(hit.instance.is_none().then_some(hit.part))
    }
}

/// # Picking
///
/// These speak of the last frame: its scene, its camera, its settings and its area.
impl Viewport3D {
    /// The cell in which a world point shows; `None` if it is outside the pane or behind the eye.
    #[must_use]
    pub fn project<Form>(&self, point: impl Point<Form>) -> Option<Projected> {
        self.pane(0).project(point)
    }

    /// What a cell shows, such as `(mouse.column, mouse.row)`. If that is nothing, the nearest
    /// point or line within two columns and one row.
    ///
    /// It looks at the original meshes, never at a detail level. A ray along an edge hits. Lines
    /// and points are found anywhere in the cell, and so are surfaces if the centre misses.
    /// Faces that were culled, cut away or masked out are not hit.
    #[must_use]
    pub fn pick(&self, cell: impl Into<Position>) -> Option<Hit> {
        let memory = self.memory.lock();
        let aim = Aim::at(&memory.panes, cell.into())?;
        aim.within().or_else(|| aim.near(REACH)).map(Hit::of)
    }

    /// Like [`Self::pick`], but a visible point or line within this many columns, and half as many
    /// rows, wins over a surface in the cell. It suits marks that lie on a surface.
    #[must_use]
    pub(crate) fn pick_near(&self, cell: impl Into<Position>, columns: u16) -> Option<Hit> {
        let memory = self.memory.lock();
        let aim = Aim::at(&memory.panes, cell.into())?;
        let within = aim.within();
        let thin = within.filter(|found| matches!(found.element, Element::Point { .. } | Element::Segment { .. }));
        thin.or_else(|| aim.near(columns)).or(within).map(Hit::of)
    }

    /// What is under a cell or, if nothing is, the point there at the target's depth.
    pub(crate) fn point_under(&self, cell: Position) -> (DVec3, bool) {
        let memory = self.memory.lock();
        let Some(aim) = Aim::at(&memory.panes, cell) else { return (self.camera.lens().target(), false) };
        let lens = &aim.picker.lens;
        let ray = lens.ray(aim.center);
        let depth = aim.within().map(|found| found.depth);
        (ray.origin + ray.direction * depth.unwrap_or(lens.distance), depth.is_some())
    }
}

impl Pane<'_> {
    /// Like [`Viewport3D::project`], in this pane.
    #[must_use]
    pub fn project<Form>(self, point: impl Point<Form>) -> Option<Projected> {
        self.project_point(vector(point).into())
    }

    fn project_point(self, point: DVec3) -> Option<Projected> {
        let memory = self.view.memory.lock();
        let Output { frame, area, .. } = memory.panes.numbered(self.number)?;
        let picker = frame.picker.as_ref()?;
        let (normalised, depth) = picker.lens.project(point)?;
        let cell = cell_of(normalised, *area)?;
        Some(Projected { cell, depth: depth as f32, hidden: picker.is_hidden(frame.instances.list(), point) })
    }
}
