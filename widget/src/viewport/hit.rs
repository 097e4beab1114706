//! What a cell shows.

use glam::DVec3;

use crate::raster::geometry::instances::Instance;
use crate::raster::picking::{Element, Intersection};
use crate::scene::marks::Highlight;
use crate::scene::object::ObjectId;

/// What a cell shows. See [`Viewport3D::pick`](crate::Viewport3D::pick).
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
    /// Whether the cell shows a label. The other fields then speak of what the label is on, and of the point where it stands.
    pub is_label: bool,
}

impl Hit {
    pub(super) fn of(Intersection { instance, element, point, depth }: Intersection) -> Self {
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
            is_label: false,
        }
    }

    /// Of a label on an object, and perhaps on one of its instances.
    pub(super) fn of_label(
        object: ObjectId,
        instance: Option<&Instance>,
        point: DVec3,
        local: DVec3,
        depth: f64,
    ) -> Self {
        Self {
            object,
            part: instance.map_or(0, |instance| instance.model.numbering(instance.part).0),
            triangle: None,
            segment: None,
            vertex: None,
            instance: instance.and_then(|instance| instance.copy).map(|copy| copy as usize),
            normal: None,
            point: point.as_vec3().into(),
            local_point: local.as_vec3().into(),
            file_point: instance.map_or(local, |instance| instance.model.unshifted(local)).into(),
            depth: depth as f32,
            is_label: true,
        }
    }
}

/// The default highlight, on just the point that was hit, or else the instance, or else the part.
impl From<Hit> for Highlight {
    fn from(hit: Hit) -> Self {
        let point = hit.vertex.filter(|_| hit.triangle.is_none() && hit.segment.is_none());
        let part = (hit.instance.is_none() || point.is_some()).then_some(hit.part);
        Self::default().with_instance(hit.instance).with_part(part).with_point(point)
    }
}
