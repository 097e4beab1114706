//! Finds the circle, the vertex or the edge that a click means, since a cell is too coarse to hit any.

use glam::{DVec2, DVec3};
use ratatui_core::layout::Position;
use rustc_hash::FxHashSet;

use super::aim::Aim;
use crate::basics::choice::choice;
use crate::basics::sort;
use crate::camera::lens::Lens;
use crate::mesh::topology::circles::Rim;
use crate::raster::geometry::instances::Instance;
use crate::raster::picking::Element;
use crate::scene::object::ObjectId;
use crate::viewport::Viewport3D;

/// How far from the middle of a cell a vertex, a circle or an edge attracts it, in rows.
const VERTEX_REACH: f64 = 1.25;
const EDGE_REACH: f64 = 0.8;
/// Each candidate costs a ray, to see if a surface hides it.
const MOST_CANDIDATES: usize = 64;
const MOST_LISTED_CIRCLES: usize = 2000;
/// A listed circle shows at two or more of so many places round it.
const PROBES_OF_A_CIRCLE: usize = 3;
/// Listed circles whose diameters differ by about this share or less are of one size.
const SAME_SIZE: f64 = 0.003;
/// A transform that stretches a circle by more than this share one way makes an ellipse of it.
const MOST_STRETCH: f64 = 1e-4;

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
        /// The centre of a circle of ten sharp edges or more, such as the rim of a hole.
        Circle = "circle",
        /// The centre of a part of one, of 60° or more, such as a rounded corner.
        Arc = "arc",
    }
}

/// A place to [measure](crate::viewport::Measure) from. See [`Viewport3D::snap`].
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
    /// A unit vector in the file's coordinates: along an edge, along the axis of a circle or an arc, or out of a face
    /// on the side of the eye. A vertex has none.
    pub direction: Option<[f64; 3]>,
    /// That of a circle or an arc, in the file's units.
    pub diameter: Option<f64>,
}

impl Snap {
    /// The point and the direction are in the world.
    fn new(kind: SnapKind, instance: &Instance, point: DVec3, direction: DVec3) -> Self {
        let to_file = instance.object_to_world.inverse();
        let direction = match kind {
            SnapKind::Face => instance.object_to_world.matrix3.transpose() * direction,
            _ => to_file.transform_vector3(direction),
        };
        Self {
            kind,
            object: instance.object,
            point: point.as_vec3().into(),
            file_point: instance.model.unshifted(to_file.transform_point3(point)).into(),
            direction: direction.try_normalize().map(Into::into),
            diameter: None,
        }
    }

    fn size_class(&self) -> f64 {
        (self.diameter.unwrap_or(0.0).ln() / SAME_SIZE).round()
    }

    /// Whether two circles are of one size and lie on one axis, as the ends of a hole or a pin do.
    fn is_other_end_of(&self, other: &Self) -> bool {
        let Some((axis, diameter)) = self.direction.zip(self.diameter) else { return false };
        let offset = DVec3::from(other.file_point) - DVec3::from(self.file_point);
        // Two copies of an object have the same place in their file.
        let is_along = offset != DVec3::ZERO && offset.cross(axis.into()).length() < SAME_SIZE * diameter;
        is_along && self.object == other.object && self.size_class() == other.size_class()
    }

    /// `None` if the instance's transform does not keep it round.
    fn of_rim(rim: &Rim, instance: &Instance) -> Option<Self> {
        let to_file = instance.object_to_world.matrix3.inverse() * instance.to_world.matrix3;
        let [one, other] = <[DVec3; 2]>::from(rim.circle.axis.any_orthonormal_pair()).map(|radial| to_file * radial);
        let stretch = (one.length_squared() - other.length_squared()).hypot(2.0 * one.dot(other));
        let kind = if rim.is_whole() { SnapKind::Circle } else { SnapKind::Arc };
        (stretch <= 2.0 * MOST_STRETCH * one.length_squared()).then(|| Self {
            direction: one.cross(other).try_normalize().map(Into::into),
            diameter: Some(2.0 * rim.circle.radius * one.length()),
            ..Self::new(kind, instance, instance.to_world.transform_point3(rim.circle.center), DVec3::ZERO)
        })
    }
}

struct Candidate {
    snap: Snap,
    /// From the middle of the cell.
    rows: f64,
    /// What must not be hidden, in the world.
    seen: DVec3,
}

/// # Measuring
impl Viewport3D {
    /// What a click on a cell of the last frame means. That is the nearest visible vertex or circle within about a row;
    /// failing that the nearest point of an edge, and then what the cell shows. A circle is found by its rim or by its
    /// centre, and gives its centre. The cuts that make a flat polygon into triangles do not count.
    ///
    /// It visits every edge of the meshes near the cell, and builds their edge lists if they are missing.
    ///
    /// ```
    /// # use ratatui_viewport3d::viewport::Measure;
    /// # let (view, clicks) = (ratatui_viewport3d::Viewport3D::new(), [(10, 4), (30, 9)]);
    /// if let [Some(from), Some(to)] = clicks.map(|cell| view.snap(cell)) {
    ///     let measure = Measure::between(&from, &to);
    ///     let reading = format!("{}: {:.3}", measure.kind, measure.length);
    /// }
    /// ```
    #[must_use]
    pub fn snap(&self, cell: impl Into<Position>) -> Option<Snap> {
        let memory = self.memory.lock();
        let aim = Aim::at(&memory.panes, cell.into())?;
        let mut sight = Sight::new(aim);
        aim.pickable().for_each(|instance| sight.collect(instance));
        let mut candidates = sight.candidates;
        sort::by_key(&mut candidates, |candidate| sort::rising(candidate.rows));
        candidates.dedup_by_key(|candidate| (candidate.snap.kind, candidate.seen));
        let first_shown = |are_edges: bool| {
            let of_rank = candidates.iter().filter(|candidate| (candidate.snap.kind == SnapKind::Edge) == are_edges);
            of_rank.take(MOST_CANDIDATES).find(|candidate| !aim.picker.is_hidden(aim.pickable(), candidate.seen))
        };
        first_shown(false).or_else(|| first_shown(true)).map(|found| found.snap).or_else(|| {
            let found = aim.within()?;
            let normal = match found.element {
                Element::Triangle { normal, .. } | Element::Cap { normal } => normal,
                Element::Segment { .. } | Element::Point { .. } => DVec3::ZERO,
            };
            Some(Snap::new(SnapKind::Face, found.instance, found.point, normal))
        })
    }

    /// The whole circles that show in the last frame, as [`Self::snap`] would give them, for a user to step through
    /// with a key. The smallest come first, and those of one size in reading order. Of a hole's two ends, only the nearer
    /// is listed. At most 2,000 are looked at.
    #[must_use]
    pub fn circles(&self) -> Vec<Snap> {
        let corner = self.area().as_position();
        let memory = self.memory.lock();
        let Some(aim) = Aim::at(&memory.panes, corner) else { return Vec::new() };
        let all = aim.pickable().flat_map(|instance| rims_of(instance).iter().map(move |rim| (instance, rim)));
        let in_pane = all.filter(|(_, rim)| rim.is_whole()).filter_map(|(instance, rim)| {
            let (at, depth) = aim.picker.lens.project(instance.to_world.transform_point3(rim.circle.center))?;
            (at.abs().max_element() <= 1.0).then_some((instance, rim, at, depth))
        });
        let mut in_pane: Vec<_> = in_pane.take(MOST_LISTED_CIRCLES).collect();
        sort::by_key(&mut in_pane, |&(.., depth)| sort::rising(depth));
        let mut shown: Vec<(u64, Snap)> = Vec::new();
        for (instance, rim, at, _) in in_pane {
            let is_new = |snap: &Snap| !shown.iter().any(|(_, nearer)| nearer.is_other_end_of(snap));
            let Some(snap) = Snap::of_rim(rim, instance).filter(is_new) else { continue };
            let probe = |number: usize| place(instance, rim.vertices[number * rim.vertices.len() / PROBES_OF_A_CIRCLE]);
            let seen = (0..PROBES_OF_A_CIRCLE).filter(|&number| !aim.picker.is_hidden(aim.pickable(), probe(number)));
            let from_top_right = ((1.0 - at) / aim.half_cell / 2.0).as_uvec2();
            shown.extend((seen.count() >= 2).then_some((sort::pair(from_top_right.y, !from_top_right.x), snap)));
        }
        sort::by_key(&mut shown, |&(reading_order, _)| reading_order);
        sort::by_key(&mut shown, |(_, snap)| sort::rising(snap.size_class()));
        shown.into_iter().map(|(_, snap)| snap).collect()
    }
}

fn place(instance: &Instance, vertex: u32) -> DVec3 {
    instance.to_world.transform_point3(instance.shape().positions[vertex as usize].into())
}

/// A mesh that is skinned or morphed has none.
fn rims_of(instance: &Instance) -> &[Rim] {
    let mesh = instance.data();
    let is_at_rest = std::ptr::eq(instance.shape(), &mesh.geometry.vertices);
    if is_at_rest { mesh.build_topology().rims(&mesh.geometry) } else { &[] }
}

/// Gathers what lies near the middle of one cell, and measures in rows from there.
struct Sight<'a> {
    lens: &'a Lens,
    center: DVec2,
    /// The rows in one step of normalised space.
    scale: DVec2,
    candidates: Vec<Candidate>,
}

impl<'a> Sight<'a> {
    fn new(aim: Aim<'a>) -> Self {
        let lens = &aim.picker.lens;
        let scale = lens.spread / (2.0 * lens.spread.y * aim.half_cell.y);
        Self { lens, center: aim.center, scale, candidates: Vec::new() }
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

    /// The point of a segment that shows nearest, and in how many rows, if that is within a vertex's reach.
    fn nearest_on(&self, [from, to]: [DVec3; 2]) -> Option<(DVec3, f64)> {
        let ((start, near), (end, far)) = self.see(from).zip(self.see(to))?;
        let share = (start.dot(start - end) / start.distance_squared(end).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let rows = start.lerp(end, share).length();
        // Perspective makes the nearer half of an edge look longer.
        let true_share = || share * near / (share * near + (1.0 - share) * far);
        (rows <= VERTEX_REACH).then(|| (from.lerp(to, true_share()), rows))
    }

    fn offer(&mut self, ends: [DVec3; 2], snap: impl FnOnce(DVec3) -> Snap) {
        let found = self.nearest_on(ends).map(|(seen, rows)| Candidate { snap: snap(seen), rows, seen });
        self.candidates.extend(found.filter(|found| found.snap.kind != SnapKind::Edge || found.rows <= EDGE_REACH));
    }

    fn collect(&mut self, instance: &Instance) {
        if !self.may_reach(instance) {
            return;
        }
        let on_rims = self.collect_rims(instance);
        let mesh = instance.data();
        let topology = mesh.build_topology();
        let points = mesh.geometry.points.iter().map(|&point| [point; 2]);
        for vertices in
            [&topology.features, &topology.others, &mesh.geometry.lines].into_iter().flatten().copied().chain(points)
        {
            let ends @ [from, to] = vertices.map(|vertex| place(instance, vertex));
            if self.nearest_on(ends).is_none() {
                continue;
            }
            for (_, end) in vertices.iter().zip(ends).filter(|(vertex, _)| !on_rims.contains(vertex)) {
                self.offer([end; 2], |_| Snap::new(SnapKind::Vertex, instance, end, DVec3::ZERO));
            }
            self.offer(ends, |point| Snap::new(SnapKind::Edge, instance, point, to - from));
        }
    }

    /// Returns the vertices of the circles near the cell, which are no corners.
    fn collect_rims(&mut self, instance: &Instance) -> FxHashSet<u32> {
        let mut on_rims = FxHashSet::default();
        for rim in rims_of(instance) {
            let Some(snap) = Snap::of_rim(rim, instance) else { continue };
            let known = self.candidates.len();
            for pair in rim.vertices.windows(2) {
                self.offer([pair[0], pair[1]].map(|vertex| place(instance, vertex)), |_| snap);
            }
            if self.candidates.len() > known {
                on_rims.extend(&rim.vertices);
            }
            // An arc's centre lies within a face, where a click means that face.
            if rim.is_whole() {
                self.offer([instance.to_world.transform_point3(rim.circle.center); 2], |_| snap);
            }
        }
        on_rims
    }
}
