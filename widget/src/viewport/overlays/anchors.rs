//! Finds where each label stands, and whether that is hidden, from the frame's own depth.

use std::ops::Range;

use glam::{DAffine3, DVec2, DVec3, IVec2};
use ratatui_core::layout::{Position, Rect};

use super::placement::cell_of;
use crate::bounds::Bounds;
use crate::color::Rgb;
use crate::material::Alpha;
use crate::raster::geometry::instances::{Instance, Instances};
use crate::raster::picking::Picker;
use crate::raster::sight::Sight;
use crate::raster::target::Region;
use crate::scene::details::Subject;
use crate::scene::label::Label;
use crate::scene::object::{Object, ObjectId};
use crate::scene::{Scene, ShownObject};

/// The search for a label's cell leans this many cells aside, so that on a ring it does not jump between equal choices.
const LEAN: DVec2 = DVec2::new(0.3, -0.3);

/// Where a label, or the marker of a highlighted point, stands.
#[derive(Debug, Clone, Copy)]
pub(in crate::viewport) struct Anchor {
    pub object: ObjectId,
    /// Its place among the object's labels.
    pub label: Option<usize>,
    pub priority: i32,
    /// The number of an instance that it is on, and of the vertex.
    pub instance: Option<usize>,
    pub vertex: Option<usize>,
    pub point: DVec3,
    pub cell: Position,
    pub is_hidden: bool,
    /// That of its subject.
    pub highlight: Option<Rgb>,
}

/// What some instances hold together.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::viewport) struct Extent {
    bounds: Bounds,
    /// The number of one that is shown.
    instance: Option<usize>,
    has_triangles: bool,
    is_opaque: bool,
}

impl Extent {
    fn of(number: usize, instance: &Instance) -> Self {
        if instance.is_hidden {
            return Self::default();
        }
        let has_triangles = !instance.data().geometry.triangles.is_empty();
        let is_opaque = has_triangles && instance.marks.opacity == 1.0 && instance.material().alpha != Alpha::Blend;
        Self { bounds: instance.bounds, instance: Some(number), has_triangles, is_opaque }
    }

    fn union(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(other.bounds),
            instance: other.instance.or(self.instance),
            has_triangles: self.has_triangles || other.has_triangles,
            is_opaque: self.is_opaque || other.is_opaque,
        }
    }
}

/// A finished frame, as far as labels need it.
#[derive(Clone, Copy)]
pub(in crate::viewport) struct Locator<'a> {
    pub scene: &'a Scene,
    pub instances: &'a Instances,
    pub picker: &'a Picker,
    pub sight: Sight<'a>,
    pub pane: Rect,
}

/// What a label is on: those of some instances that belong to some nodes, or to any.
struct Members {
    instances: Range<usize>,
    nodes: Option<Range<usize>>,
    origin: Option<DVec3>,
}

impl Locator<'_> {
    /// Adds those of an object's anchors that are in the pane. `by_node` is scratch space.
    pub fn add_anchors(&self, shown: &ShownObject, by_node: &mut Vec<Extent>, anchors: &mut Vec<Anchor>) {
        let object = shown.object;
        let highlight = object.highlight().and_then(|highlight| Some((highlight.point()?, highlight)));
        if object.labels().is_empty() && highlight.is_none() {
            return;
        }
        let all = self.instances.of_object(shown.id);
        let parts = object.model().parts().len();
        let copy = |copy: usize| {
            let start = all.start.saturating_add(copy.saturating_mul(parts)).min(all.end);
            start..(start + parts).min(all.end)
        };
        let marked = highlight.and_then(|(point, highlight)| {
            let instances = copy(highlight.instance().unwrap_or(0));
            let anchor = self.on_vertex(shown, instances, highlight.part().unwrap_or(0), point)?;
            Some(Anchor { highlight: Some(highlight.color()), ..anchor })
        });
        by_node.clear();
        let first = anchors.len();
        for (number, (subject, label)) in object.labels().iter().enumerate() {
            let anchor = match *subject {
                Subject::Object => self.on_instances(shown, label, all.clone(), object.bare_origin()),
                Subject::Instance(number) if number >= object.copy_count() => None,
                Subject::Instance(number) => {
                    let origin = object.copy_to_world(number, &DAffine3::IDENTITY).translation;
                    self.on_instances(shown, label, copy(number), Some(origin))
                }
                Subject::Node(node) => self.on_node(shown, label, copy(0), node, by_node),
                Subject::Point(point) => self.on_vertex(shown, copy(0), 0, point),
            };
            anchors.extend(anchor.map(|anchor| Anchor { label: Some(number), priority: label.priority, ..anchor }));
        }
        if let Some(marked) = marked {
            match anchors[first..].iter_mut().find(|anchor| anchor.point == marked.point) {
                Some(labeled) => labeled.highlight = marked.highlight,
                None => anchors.push(Anchor { priority: i32::MAX, ..marked }),
            }
        }
    }

    /// If they hold nothing, the label stands at `origin`, in the object's coordinates.
    fn on_instances(
        &self,
        shown: &ShownObject,
        label: &Label,
        instances: Range<usize>,
        origin: Option<DVec3>,
    ) -> Option<Anchor> {
        let extents = instances.clone().map(|number| Extent::of(number, &self.instances.list()[number]));
        let extent = extents.fold(Extent::default(), Extent::union);
        self.on_members(shown, label, &Members { instances, nodes: None, origin }, extent)
    }

    /// `by_node` is filled for the first label of an object that needs it.
    fn on_node(
        &self,
        shown: &ShownObject,
        label: &Label,
        instances: Range<usize>,
        node: usize,
        by_node: &mut Vec<Extent>,
    ) -> Option<Anchor> {
        let model = shown.object.model();
        if by_node.is_empty() {
            by_node.resize(model.nodes().len(), Extent::default());
            for (number, part) in instances.clone().zip(&model.data().parts) {
                if let Some(node) = part.tree_node {
                    by_node[node] = by_node[node].union(Extent::of(number, &self.instances.list()[number]));
                }
            }
        }
        let nodes = model.node(node)?.stands_for();
        let extent = by_node[nodes.clone()].iter().copied().fold(Extent::default(), Extent::union);
        extent.instance?;
        self.on_members(shown, label, &Members { instances, nodes: Some(nodes), origin: None }, extent)
    }

    fn on_vertex(&self, shown: &ShownObject, instances: Range<usize>, part: usize, vertex: usize) -> Option<Anchor> {
        let (piece, own_number) = shown.object.model().locate_vertex(part, vertex)?;
        let number = instances.into_iter().nth(piece)?;
        let instance = Some(&self.instances.list()[number]).filter(|instance| !instance.is_hidden)?;
        let position = *instance.shape().positions.get(own_number)?;
        let point = instance.to_world.transform_point3(position.into());
        let anchor = self.at_point(shown, point, self.sight.lift(instance, point))?;
        Some(Anchor { instance: Some(number), vertex: Some(vertex), highlight: instance.highlight, ..anchor })
    }

    fn on_members(&self, shown: &ShownObject, label: &Label, members: &Members, extent: Extent) -> Option<Anchor> {
        let object = shown.object;
        let own_point = |point: DVec3| self.scene.transform(object).transform_point3(point);
        let mut anchor = match label.anchor {
            Some(point) => self.at_point(shown, own_point(point.into()), 0.0)?,
            None if extent.bounds.is_empty() => self.at_point(shown, own_point(members.origin?), 0.0)?,
            None if extent.has_triangles => self.on_surface(shown, members, extent)?,
            None => self.at_point(shown, self.end_of_line(extent).unwrap_or(extent.bounds.center()), 0.0)?,
        };
        if let Some(radius) = label.horizon {
            anchor.is_hidden = self.picker.is_behind_ball(anchor.point, radius.into());
        }
        anchor.instance = anchor.instance.or(extent.instance);
        anchor.highlight = anchor.instance.and_then(|number| self.instances.list()[number].highlight);
        Some(anchor)
    }

    /// The last vertex, which of a trail is the newest.
    fn end_of_line(&self, extent: Extent) -> Option<DVec3> {
        let instance = &self.instances.list()[extent.instance?];
        let &[_, end] = instance.data().geometry.lines.last()?;
        Some(instance.to_world.transform_point3(instance.shape().positions[end as usize].into()))
    }

    /// It is hidden only if all within `radius` would be.
    fn at_point(&self, shown: &ShownObject, point: DVec3, radius: f64) -> Option<Anchor> {
        let cell = cell_of(self.picker.lens.project(point)?.0, self.pane)?;
        let is_hidden = || !self.picker.is_kept(point) || self.sight.hides(point, radius, self.in_pane(cell));
        Some(Anchor {
            object: shown.id,
            label: None,
            priority: 0,
            instance: None,
            vertex: None,
            point,
            cell,
            is_hidden: !shown.object.is_on_top() && is_hidden(),
            highlight: None,
        })
    }

    fn on_surface(&self, shown: &ShownObject, members: &Members, extent: Extent) -> Option<Anchor> {
        let lens = &self.picker.lens;
        let center = extent.bounds.center();
        let radius = extent.bounds.radius();
        let in_the_middle = self.at_point(shown, center, radius);
        let middle_cell = in_the_middle.map(|anchor| self.in_pane(anchor.cell));
        let Some(cell) = self.best_cell(shown.object, members, extent.bounds, middle_cell) else {
            // Only what is opaque, and not tiny, is sure to own a cell when it shows.
            let would_own_one = extent.is_opaque && self.picker.plan.has_opaque_surfaces();
            let is_covered = would_own_one
                && radius > self.sight.row_length(center)
                && middle_cell.is_some_and(|cell| self.sight.owners.at(cell).is_some());
            return in_the_middle.map(|anchor| Anchor { is_hidden: anchor.is_hidden || is_covered, ..anchor });
        };
        let anchor = in_the_middle.filter(|_| middle_cell == Some(cell)).or_else(|| {
            let size = DVec2::new(self.pane.width.into(), self.pane.height.into());
            let ray = lens.ray(((cell.as_dvec2() + 0.5) / size - 0.5) * DVec2::new(2.0, -2.0));
            let depth = lens.project(center).map_or(lens.distance, |(_, depth)| depth);
            self.at_point(shown, ray.origin + ray.direction * depth, radius)
        })?;
        Some(Anchor { instance: self.sight.owners.at(cell), is_hidden: false, ..anchor })
    }

    /// Of the cells that show the members, one that is away from their outline, and near their middle.
    fn best_cell(&self, object: &Object, members: &Members, bounds: Bounds, middle: Option<IVec2>) -> Option<IVec2> {
        let parts = &object.model().data().parts;
        let is_member = |number: usize| {
            let node = || parts[self.instances.list()[number].part].tree_node;
            members.instances.contains(&number)
                && members.nodes.as_ref().is_none_or(|nodes| node().is_some_and(|node| nodes.contains(&node)))
        };
        let is_own = |cell: IVec2| self.sight.owners.at(cell).is_some_and(is_member);
        let is_inner =
            |cell: IVec2| [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].iter().all(|step| is_own(cell + step));
        let middle = middle.filter(|&cell| is_own(cell));
        if middle.is_some_and(is_inner) {
            return middle;
        }
        let Region { start, end } = self.cells_around(bounds);
        let each_own_cell = |visit: &mut dyn FnMut(IVec2)| {
            for y in start.y..end.y {
                (start.x..end.x).map(|x| IVec2::new(x, y)).filter(|&cell| is_own(cell)).for_each(&mut *visit);
            }
        };
        let aim = middle.map(|cell| cell.as_dvec2()).unwrap_or_else(|| {
            let mut sum = DVec3::ZERO;
            each_own_cell(&mut |cell| sum += cell.as_dvec2().extend(1.0));
            sum.truncate() / sum.z + LEAN
        });
        let mut best = None;
        each_own_cell(&mut |cell| {
            // A row is about two columns long.
            let cost = (!is_inner(cell), ((cell.as_dvec2() - aim) * DVec2::new(1.0, 2.0)).length_squared());
            if best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, cell));
            }
        });
        best.map(|(_, cell)| cell)
    }

    /// The cells of the pane in which some of a box may show.
    fn cells_around(&self, bounds: Bounds) -> Region {
        let known = self.sight.owners.region();
        let size = DVec2::new(self.pane.width.into(), self.pane.height.into());
        let mut around = Region { start: IVec2::MAX, end: IVec2::MIN };
        for corner in 0..8 {
            let Some((position, _)) = self.picker.lens.project(bounds.corner(corner)) else { return known };
            let cell = (position * DVec2::new(0.5, -0.5) + 0.5) * size;
            around.start = around.start.min(cell.as_ivec2());
            around.end = around.end.max((cell + 1.0).as_ivec2());
        }
        around.intersection(known)
    }

    fn in_pane(&self, cell: Position) -> IVec2 {
        IVec2::new((cell.x - self.pane.x).into(), (cell.y - self.pane.y).into())
    }
}
