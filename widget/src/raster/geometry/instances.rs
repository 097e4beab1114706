//! The scene flattened into a list of meshes, each placed in the world and posed.
//!
//! The list outlives the frame. Only the objects that have changed are placed again.

use std::ops::Range;

use glam::{DAffine3, DMat3, DVec3, Mat3A};

use super::cap::{Cap, PlacedMesh};
use crate::basics::sort;
use crate::bounds::Bounds;
use crate::color::Rgb;
use crate::material::{Alpha, Material};
use crate::mesh::geometry::Vertices;
use crate::mesh::{Mesh, MeshData};
use crate::model::Model;
use crate::model::rig::Posture;
use crate::raster::options::Section;
use crate::scene::marks::Marks;
use crate::scene::object::ObjectId;
use crate::scene::{Scene, ShownObject};

/// A scale that is more uneven than this would magnify the rounding of packed normals until it
/// showed. The ready-made solids have no normals that it could spoil.
const MOST_UNEVEN_SCALE: f64 = 4.0;

/// A transform keeps a sphere round if it keeps this share of the volume that its longest axis implies.
const ROUND_VOLUME: f64 = 0.999_99;

/// One part of one copy of an object, placed in the world.
#[derive(Debug)]
// In this order, what drawing a cluster reads is in one cache line.
#[repr(C, align(64))]
pub(crate) struct Instance {
    pub mesh: Mesh,
    /// Its vertices in this frame, if it is skinned or morphed.
    deformed: Option<Box<Vertices>>,
    /// Whether the normals that its clusters store will do.
    pub can_use_packed_normals: bool,
    pub mirrored: bool,
    /// Whether `to_world` keeps a sphere round.
    pub is_undistorted: bool,
    is_double_sided: bool,
    pub pickable: bool,
    pub tint: Option<Rgb>,
    pub highlight: Option<Rgb>,
    pub marks: Marks,
    pub object: ObjectId,
    /// Which of the object's own instances it belongs to, if the object has any.
    pub copy: Option<u32>,
    pub part: usize,
    /// Of the object, when it was placed; 0 before that.
    revision: u64,
    style_revision: u64,
    /// As a part of an object that is shown. It then has no opacity either.
    pub is_hidden: bool,
    pub model: Model,
    /// The most that `to_world` lengthens one of the mesh's axes.
    pub stretch: f64,
    /// Half the diagonal of the mesh's own box, in the world.
    pub radius: f64,
    /// In the world. They are empty if it has nothing finite to draw.
    pub bounds: Bounds,
    /// From the mesh's stored positions.
    pub to_world: DAffine3,
    /// Takes normals to the world, and makes none longer.
    pub normal_matrix: Mat3A,
    pub object_to_world: DAffine3,
    /// Where the section plane passes through it.
    pub cap: Option<Box<Cap>>,
}

impl Instance {
    fn new(shown: &ShownObject, copy: Option<u32>, part: usize) -> Self {
        let model = shown.object.model();
        Self {
            object: shown.id,
            copy,
            part,
            revision: 0,
            style_revision: 0,
            is_hidden: false,
            model: model.clone(),
            mesh: model.data().parts[part].mesh.clone(),
            tint: None,
            highlight: None,
            marks: Marks::default(),
            is_double_sided: true,
            pickable: false,
            deformed: None,
            object_to_world: DAffine3::IDENTITY,
            to_world: DAffine3::IDENTITY,
            normal_matrix: Mat3A::IDENTITY,
            can_use_packed_normals: true,
            stretch: 1.0,
            mirrored: false,
            is_undistorted: true,
            bounds: Bounds::EMPTY,
            radius: 0.0,
            cap: None,
        }
    }

    #[inline]
    pub fn data(&self) -> &MeshData {
        self.mesh.data()
    }

    #[inline]
    pub fn material(&self) -> &Material {
        let data = self.model.data();
        &data.materials[data.parts[self.part].material]
    }

    /// A section shows the inside of an open mesh whatever its material says, since no cap hides it.
    #[inline]
    pub fn shows_backs(&self, is_cut: bool) -> bool {
        self.is_double_sided || is_cut && self.data().topology.get().is_some_and(|topology| !topology.open.is_empty())
    }

    fn can_have_a_cap(&self) -> bool {
        self.material().alpha == Alpha::Ignored && self.marks.opacity == 1.0 && !self.marks.is_on_top
    }

    #[inline]
    pub fn is_deformed(&self) -> bool {
        self.deformed.is_some()
    }

    /// The vertices of the original mesh that hold its positions and normals in this frame.
    #[inline]
    pub fn shape(&self) -> &Vertices {
        self.deformed.as_deref().unwrap_or(&self.data().geometry.vertices)
    }

    fn place(&mut self, shown: &ShownObject, object_to_world: &DAffine3, posture: &mut Posture) {
        let object = shown.object;
        let model = shown.object.model();
        let copy = self.copy.unwrap_or(0) as usize;
        let part = &model.data().parts[self.part];
        let is_same_model = self.model.is_same(model);
        if !is_same_model {
            self.model = model.clone();
            self.mesh = part.mesh.clone();
        }
        self.is_double_sided = model.data().materials[part.material].double_sided;
        self.deformed = part.deformer.is_some().then(|| self.deformed.take().unwrap_or_default());
        let to_world =
            object.copy_to_world(copy, object_to_world) * model.place(part, posture, self.deformed.as_deref_mut());
        let local = match &self.deformed {
            Some(vertices) => Bounds::around(vertices.positions.iter().map(|&position| position.into())),
            None => part.mesh.data().bounds,
        };
        let has_only_moved =
            self.revision != 0 && is_same_model && !self.is_deformed() && to_world.matrix3 == self.to_world.matrix3;
        if !has_only_moved {
            self.measure(to_world.matrix3, &local);
        }
        self.revision = shown.revision;
        self.pickable = object.is_pickable();
        self.object_to_world = *object_to_world;
        self.to_world = to_world;
        self.bounds = local.transformed(&to_world);
        self.restyle(shown);
    }

    #[inline]
    fn restyle(&mut self, shown: &ShownObject) {
        let object = shown.object;
        let copy = self.copy.unwrap_or(0) as usize;
        let style = object.part_style(self.part);
        self.style_revision = shown.style_revision;
        self.tint = style.color.or(object.copy_color(copy));
        self.highlight = object.highlight_on(self.part, copy).or(style.highlight);
        self.is_hidden = style.is_hidden;
        self.marks = object.marks;
        if style.is_hidden {
            self.marks.opacity = 0.0;
        }
    }

    /// Sets all that follows from its rotation and scale.
    fn measure(&mut self, DMat3 { x_axis, y_axis, z_axis }: DMat3, local: &Bounds) {
        let squared = |axes: [DVec3; 3]| DVec3::from(axes.map(DVec3::length_squared));
        // The cofactors do the work of the inverse transpose, and exist for a flattened object too.
        let cofactors @ [x, y, z] = [y_axis.cross(z_axis), z_axis.cross(x_axis), x_axis.cross(y_axis)];
        self.normal_matrix =
            (DMat3::from_cols(x, y, z) * squared(cofactors).max_element().sqrt().recip()).as_mat3().into();

        let squares = squared([x_axis, y_axis, z_axis]);
        let volume = x_axis.dot(x);
        self.stretch = squares.max_element().sqrt();
        self.radius = local.radius() * self.stretch;
        self.mirrored = volume < 0.0;
        self.is_undistorted = volume.abs() >= ROUND_VOLUME * self.stretch.powi(3);
        let is_even = squares.min_element() * MOST_UNEVEN_SCALE.powi(2) >= squares.max_element();
        self.can_use_packed_normals = !self.is_deformed() && (self.data().is_solid || is_even);
    }
}

/// The instances of a scene, in the order of their objects and parts.
#[derive(Debug, Default)]
pub(crate) struct Instances {
    list: Vec<Instance>,
    /// While the list is lined up with a scene that gained or lost objects: its old tail, reversed.
    aside: Vec<Instance>,
    posture: Posture,
    /// Of the scene.
    revision: u64,
    bounds: Bounds,
    largest_point_size: Option<f32>,
    has_markers: bool,
    /// The plane and the revision that the caps were made for, and how many instances had their edge lists.
    cut: Option<(Section, u64, usize)>,
}

impl Instances {
    pub fn list(&self) -> &[Instance] {
        &self.list
    }

    /// The numbers of an object's instances: all parts of its first copy, then those of the next.
    pub fn of_object(&self, id: ObjectId) -> Range<usize> {
        let start = self.list.partition_point(|instance| instance.object < id);
        start..start + self.list[start..].partition_point(|instance| instance.object == id)
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Of the objects that have their own.
    pub fn largest_point_size(&self) -> Option<f32> {
        self.largest_point_size
    }

    /// Whether any object has a label or a highlighted point.
    pub fn has_markers(&self) -> bool {
        self.has_markers
    }

    /// Returns how many instances were placed again.
    pub fn update(&mut self, scene: &Scene) -> usize {
        if std::mem::replace(&mut self.revision, scene.revision()) == scene.revision() {
            return 0;
        }
        let mut count = 0;
        let mut placed = 0;
        let mut bounds = Bounds::EMPTY;
        self.largest_point_size = None;
        self.has_markers = false;
        for shown in scene.shown() {
            let object = shown.object;
            let model = shown.object.model().data();
            let mut to_world = None;
            self.has_markers |=
                !object.labels().is_empty() || object.highlight().is_some_and(|it| it.point().is_some());
            if let Some(size) = object.marks.point_size {
                self.largest_point_size = Some(size.max(self.largest_point_size.unwrap_or(size)));
            }
            for copy in (0..object.copy_count() as u32).map(|copy| object.instances().and(Some(copy))) {
                for part in 0..model.parts.len() {
                    self.line_up(count, &shown, copy, part);
                    let instance = &mut self.list[count];
                    if instance.revision != shown.revision {
                        let to_world = to_world.get_or_insert_with(|| {
                            self.posture.set(&model.rig, object.animation(), object.joint_values());
                            scene.transform(object)
                        });
                        instance.place(&shown, to_world, &mut self.posture);
                        placed += 1;
                    } else if instance.style_revision != shown.style_revision {
                        instance.restyle(&shown);
                    }
                    count += 1;
                    if !instance.is_hidden {
                        bounds = bounds.union(instance.bounds);
                    }
                }
            }
        }
        self.list.truncate(count);
        self.aside.clear();
        self.bounds = bounds;
        placed
    }

    /// Brings the caps up to date. Call it after [`Self::update`].
    pub fn cut(&mut self, section: Option<Section>) {
        let known = || self.list.iter().filter(|instance| instance.data().topology.get().is_some()).count();
        let wanted = section.map(|section| (section, self.revision, known()));
        if std::mem::replace(&mut self.cut, wanted) != wanted {
            self.list.iter_mut().for_each(|instance| instance.cap = None);
            if let Some(section) = section {
                self.list
                    .chunk_by_mut(|a, b| (a.object, a.copy) == (b.object, b.copy))
                    .for_each(|parts| cut_object(parts, section));
            }
        }
    }

    /// Puts the instance of this part at `index`: the old one, if there is one.
    #[inline]
    fn line_up(&mut self, index: usize, shown: &ShownObject, copy: Option<u32>, part: usize) {
        let key = |instance: &Instance| (instance.object, instance.copy, instance.part);
        if self.list.get(index).map(key) != Some((shown.id, copy, part)) {
            self.aside.extend(self.list.drain(index..).rev());
            while self.aside.pop_if(|old| key(old) < (shown.id, copy, part)).is_some() {}
            let old = self.aside.pop_if(|old| key(old) == (shown.id, copy, part));
            self.list.push(old.unwrap_or_else(|| Instance::new(shown, copy, part)));
        }
    }
}

/// Parts that only together are a solid share one cap, which goes to the one with most of its outline.
fn cut_object(parts: &mut [Instance], section: Section) {
    let model = parts[0].model.clone();
    let mut shared = Vec::new();
    let is_known = parts.iter().all(|part| part.data().topology.get().is_some());
    for part in parts.iter_mut().filter(|part| part.can_have_a_cap()) {
        let mesh = PlacedMesh { mesh: part.data(), deformed: part.deformed.as_deref(), to_world: &part.to_world };
        let [closed, open] = mesh.cut(section);
        part.cap = (!closed.segments.is_empty()).then(|| Box::new(closed));
        if is_known && !open.segments.is_empty() {
            shared.extend(model.solids()[part.part].map(|solid| (solid, part.part, open)));
        }
    }
    sort::by_key(&mut shared, |(solid, _, cap)| sort::pair(*solid, !(cap.segments.len() as u32)));
    for pieces in shared.chunk_by_mut(|a, b| a.0 == b.0) {
        let mut whole = Cap::default();
        pieces.iter_mut().for_each(|(.., piece)| whole.append(std::mem::take(piece)));
        // A see-through piece, or parts that have moved apart, leave the outline open.
        if whole.is_closed() {
            parts[pieces[0].1].cap.get_or_insert_default().append(whole);
        }
    }
    // A single-sided shell that faces inwards is a room, and holds no solid.
    for part in parts.iter_mut().filter(|part| !part.is_double_sided) {
        part.cap.take_if(|cap| cap.is_wound_outwards(section) == part.mirrored);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::object::Object;

    #[test]
    fn only_what_changed_is_placed_again() {
        let mut scene = Scene::new();
        let mut instances = Instances::default();
        let ids: Vec<ObjectId> = (0..10).map(|_| scene.add(Mesh::cube(1.0))).collect();
        let child = scene.add(Object::new(Mesh::cube(1.0)).with_parent(ids[2]));
        assert_eq!(instances.update(&scene), 11);

        scene.set_position(ids[2], [5.0, 0.0, 0.0]);
        assert_eq!(instances.update(&scene), 2, "an object and its child");
        assert_eq!((instances.list()[10].object, instances.list()[10].bounds.center().x), (child, 5.0));

        scene.remove(ids[0]);
        scene.set_visible(ids[5], false);
        scene.add(Mesh::cube(1.0));
        assert_eq!((instances.update(&scene), instances.list().len()), (1, 10));
        scene.set_visible(ids[5], true);
        assert_eq!(instances.update(&scene), 1);
        assert!(instances.list().iter().map(|instance| instance.object).eq(scene.iter().map(|(id, _)| id)));
    }

    #[test]
    fn styling_a_part_places_nothing_again() {
        let mut scene = Scene::new();
        let mut instances = Instances::default();
        let id = scene.add(Model::assemble((0..50).map(|x| (format!("bolt {x}"), Mesh::cube(1.0), [x, 0, 0]))));
        assert_eq!(instances.update(&scene), 50);

        scene.set_part_color(id, "bolt 7", Rgb::WHITE);
        scene.set_part_visible(id, "bolt 49", false);
        scene.set_part_label(id, "bolt 3", "loose");
        assert_eq!(instances.update(&scene), 0);
        assert!(instances.list().iter().all(|instance| instance.tint.is_some() == (instance.part == 7)));
        assert_eq!(instances.bounds().max.x, 48.5);
    }
}
