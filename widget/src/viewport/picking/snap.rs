//! Finds the vertex or the edge that a click means, since a cell is too coarse to hit either.

use glam::{DVec2, DVec3};
use ratatui_core::layout::Position;

use super::aim::Aim;
use crate::basics::choice::choice;
use crate::basics::sort;
use crate::camera::lens::Lens;
use crate::raster::geometry::instances::Instance;
use crate::scene::object::ObjectId;
use crate::viewport::Viewport3D;

/// How far from the middle of a cell a vertex or an edge attracts it, in rows.
const VERTEX_REACH: f64 = 1.25;
const EDGE_REACH: f64 = 0.8;
/// Each candidate costs a ray, to see if a surface hides it.
const MOST_CANDIDATES: usize = 64;

choice! {
    /// What a [`Snap`] lies on.
    ///
    /// ```
    /// # use ratatui_viewport3d::viewport::{Snap, SnapKind};
    /// let marker = |snap: Snap| if snap.kind == SnapKind::Vertex { '◆' } else { '+' };
    /// ```
    SnapKind {
        /// A corner of the mesh, the end of a line, or a point.
        Vertex = "vertex",
        /// An edge of a polygon, or a line.
        Edge = "edge",
        /// A face, or the cap of a section.
        Face = "face",
    }
}

/// A point to measure from. See [`Viewport3D::snap`].
///
/// ```
/// # use ratatui_viewport3d::viewport::SnapKind;
/// # use ratatui_viewport3d::{Mesh, Viewport3D};
/// # use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
/// # let mut buffer = Buffer::empty(Rect::new(0, 0, 60, 20));
/// let view = Viewport3D::new().with_model(Mesh::cube(2.0));
/// view.render(buffer.area, &mut buffer);
/// let clicked = view.project([1.0; 3]).unwrap().cell;
/// let snap = view.snap(clicked).unwrap();
/// assert_eq!((snap.kind, snap.point), (SnapKind::Vertex, [1.0; 3]));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Snap {
    /// What it lies on.
    pub kind: SnapKind,
    /// The object.
    pub object: ObjectId,
    /// The point in the world.
    pub point: [f32; 3],
    /// The point in the coordinates of the model's file.
    pub file_point: [f64; 3],
}

impl Snap {
    fn new(kind: SnapKind, instance: &Instance, point: DVec3) -> Self {
        let file_point = instance.model.unshifted(instance.object_to_world.inverse().transform_point3(point)).into();
        Self { kind, object: instance.object, point: point.as_vec3().into(), file_point }
    }
}

struct Candidate<'a> {
    kind: SnapKind,
    /// From the middle of the cell.
    rows: f64,
    instance: &'a Instance,
    point: DVec3,
}

/// # Measuring
impl Viewport3D {
    /// The visible vertex within about a row of a cell in the last frame; failing that the nearest point
    /// of an edge, and then what the cell shows. The cuts that make a flat polygon into triangles do not count.
    ///
    /// It visits every edge of the meshes near the cell, and builds their edge lists if they are missing.
    ///
    /// ```
    /// # let (view, clicks) = (ratatui_viewport3d::Viewport3D::new(), [(10, 4), (30, 9)]);
    /// if let [Some(from), Some(to)] = clicks.map(|cell| view.snap(cell)) {
    ///     let rise = to.file_point[1] - from.file_point[1];
    /// }
    /// ```
    #[must_use]
    pub fn snap(&self, cell: impl Into<Position>) -> Option<Snap> {
        let memory = self.memory.lock();
        let aim = Aim::at(&memory.panes, cell.into())?;
        let picker = aim.picker;
        let mut candidates = Vec::new();
        let sight = Sight::new(&picker.lens, aim);
        for instance in aim.pickable().filter(|instance| sight.may_reach(instance)) {
            sight.collect(instance, &mut candidates);
        }
        sort::by_key(&mut candidates, |candidate| sort::rising(candidate.rows));
        candidates.dedup_by_key(|candidate| (candidate.kind, candidate.point));
        let first_shown = |kind| {
            let mut nearest = candidates.iter().filter(|candidate| candidate.kind == kind).take(MOST_CANDIDATES);
            nearest.find(|candidate| !picker.is_hidden(aim.pickable(), candidate.point))
        };
        match first_shown(SnapKind::Vertex).or_else(|| first_shown(SnapKind::Edge)) {
            Some(found) => Some(Snap::new(found.kind, found.instance, found.point)),
            None => aim.within().map(|found| Snap::new(SnapKind::Face, found.instance, found.point)),
        }
    }
}

/// Measures in rows from the middle of one cell.
struct Sight<'a> {
    lens: &'a Lens,
    center: DVec2,
    /// The rows in one step of normalised space.
    scale: DVec2,
}

impl<'a> Sight<'a> {
    fn new(lens: &'a Lens, aim: Aim) -> Self {
        Self { lens, center: aim.center, scale: lens.spread / (2.0 * lens.spread.y * aim.half_cell.y) }
    }

    /// Where a point shows, and what its size there is divided by.
    fn see(&self, point: DVec3) -> Option<(DVec2, f64)> {
        let (position, depth) = self.lens.project(point)?;
        Some(((position - self.center) * self.scale, self.lens.half_extent(depth).y))
    }

    fn may_reach(&self, instance: &Instance) -> bool {
        let widen = |(min, max): (DVec2, DVec2), corner| {
            self.see(instance.bounds.corner(corner)).map(|(at, _)| (min.min(at), max.max(at)))
        };
        let span = (0..8).try_fold((DVec2::MAX, DVec2::MIN), widen);
        span.is_none_or(|(min, max)| min.max(-max).max_element() <= VERTEX_REACH)
    }

    fn collect<'b>(&self, instance: &'b Instance, candidates: &mut Vec<Candidate<'b>>) {
        let mesh = instance.data();
        let positions = &instance.shape().positions;
        let place = |vertex: u32| instance.to_world.transform_point3(positions[vertex as usize].into());
        let mut offer = |kind, at: DVec2, point, reach: f64| {
            if at.length_squared() <= reach * reach {
                candidates.push(Candidate { kind, rows: at.length(), instance, point });
            }
        };
        let topology = mesh.build_topology();
        let points = mesh.geometry.points.iter().map(|&point| [point; 2]);
        for ends in
            [&topology.features, &topology.others, &mesh.geometry.lines].into_iter().flatten().copied().chain(points)
        {
            let [from, to] = ends.map(place);
            let Some(((start, near), (end, far))) = self.see(from).zip(self.see(to)) else { continue };
            offer(SnapKind::Vertex, start, from, VERTEX_REACH);
            offer(SnapKind::Vertex, end, to, VERTEX_REACH);
            let share = (start.dot(start - end) / start.distance_squared(end).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            // Perspective makes the nearer half of an edge look longer.
            let true_share = share * near / (share * near + (1.0 - share) * far);
            offer(SnapKind::Edge, start.lerp(end, share), from.lerp(to, true_share), EDGE_REACH);
        }
    }
}
