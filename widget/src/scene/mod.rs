//! Several objects, each in its own place.
//!
//! A [`Scene`] holds [objects](Object) and [lights](Light). Adding an object gives its [`ObjectId`], by which you move it,
//! colour it or give it a [`Label`] later. An object with a parent moves with that.
//!
//! ```
//! use ratatui_viewport3d::{Mesh, Object, Scene};
//!
//! let mut scene = Scene::new();
//! let earth = scene.add(Mesh::sphere(1.0));
//! let moon = scene.add(Object::new(Mesh::sphere(0.3)).with_parent(earth).with_label("Moon"));
//!
//! // Each tick:
//! scene.set_position(moon, [2.5, 0.0, 0.5]);
//! ```

// Each module imports only from those in the groups above it.
mod growth;
pub(crate) mod label;
pub(crate) mod light;
pub(crate) mod marks;
pub(crate) mod pose;

pub(crate) mod details;
pub(crate) mod instance;

pub(crate) mod object;

mod assembly;
mod changes;
pub(crate) mod extent;

use std::iter::successors;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::DAffine3;

pub use self::changes::parts::NodeKey;
pub use self::instance::Instance;
pub use self::label::{Label, LabelSide, WhenHidden};
pub use self::light::Light;
pub use self::marks::Highlight;
pub use self::object::{Object, ObjectId};
pub use self::pose::{Pose, Rotation};
use crate::color::OptionalColor;
use crate::model::Model;
use crate::numbers::{Point, Scale, vector};

/// Objects with ids, poses and parents, and the lights on them.
///
/// The setters do nothing if the id is stale or a number is NaN or infinite. None of them moves
/// the camera: see [`Viewport3D::refit`](crate::Viewport3D::refit).
///
/// ```
/// # use ratatui_viewport3d::{Mesh, Object, Rgb, Rotation, Scene};
/// let mut scene = Scene::new();
/// let body = scene.add(Mesh::cuboid([2.0, 0.3, 1.0]));
/// let rotor = scene.add(
///     Object::new(Mesh::cuboid([1.5, 0.05, 0.1]))
///         .with_parent(body)
///         .with_position([0.0, 0.3, 0.0])
///         .with_color(Rgb(240, 120, 40)),
/// );
/// // Each tick:
/// scene.set_rotation(body, Rotation::from_wxyz([0.98, 0.0, 0.2, 0.0]));
/// scene.set_rotation(rotor, Rotation::from_axis_angle([0.0, 1.0, 0.0], 1.2));
/// ```
#[derive(Debug, Clone)]
pub struct Scene {
    /// In the order of their ids.
    entries: Vec<Entry>,
    lights: Vec<Light>,
    /// Two scenes with the same revision look the same.
    revision: u64,
    /// False if no object glides.
    may_glide: bool,
}

#[derive(Debug, Clone)]
struct Entry {
    id: ObjectId,
    /// The scene's revision at the object's last change that calls for placing it again, and at its last other one.
    revision: u64,
    style_revision: u64,
    object: Object,
}

/// An object that is not hidden.
pub(crate) struct ShownObject<'a> {
    pub id: ObjectId,
    pub object: &'a Object,
    /// It changes whenever the object or an ancestor does, and never to an earlier value.
    pub revision: u64,
    /// It changes with the object's own highlight, labels and the styles of its parts.
    pub style_revision: u64,
}

impl Default for Scene {
    fn default() -> Self {
        Self { entries: Vec::new(), lights: Light::studio(), revision: 0, may_glide: false }
    }
}

impl Scene {
    /// An empty scene, lit by [`Light::studio`].
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an [`Object`], a [`Model`] or a [`Mesh`](crate::Mesh). A stale parent is dropped.
    pub fn add(&mut self, object: impl Into<Object>) -> ObjectId {
        let mut object = object.into();
        object.parent = object.parent.filter(|&parent| self.get(parent).is_some());
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let id = ObjectId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        let revision = self.touch();
        self.may_glide |= object.is_gliding();
        self.entries.push(Entry { id, revision, style_revision: revision, object });
        id
    }

    /// Removes an object and its descendants, and returns the object.
    pub fn remove(&mut self, id: ObjectId) -> Option<Object> {
        let object = self.entries.remove(self.index_of(id)?).object;
        self.touch();
        if self.entries.iter().any(|entry| entry.object.parent == Some(id)) {
            self.remove_where(&|_, object| object.parent == Some(id));
        }
        Some(object)
    }

    /// Removes the objects that are meant, and their descendants.
    pub(crate) fn remove_where(&mut self, is_meant: &dyn Fn(ObjectId, &Object) -> bool) {
        let goes = |&id: &ObjectId| self.lineage(id).any(|ancestor| is_meant(ancestor.id, &ancestor.object));
        let gone: Vec<ObjectId> = self.iter().map(|(id, _)| id).filter(goes).collect();
        self.entries.retain(|entry| gone.binary_search(&entry.id).is_err());
        self.touch();
    }

    /// Removes every object. The lights stay.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.touch();
    }

    /// The object, unless the id is stale.
    #[must_use]
    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        Some(&self.entries[self.index_of(id)?].object)
    }

    /// Every object, in the order that they were added.
    pub fn iter(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.entries.iter().map(|entry| (entry.id, &entry.object))
    }

    /// Replaces what an object shows. It is cheap enough to do each tick. Joints keep their values if
    /// the new model has the same ones.
    pub fn set_model(&mut self, id: ObjectId, model: impl Into<Model>) {
        self.change(id, |object| {
            let model = model.into();
            if model.joints() != object.model.joints() {
                object.joint_values.clear();
                object
                    .details
                    .iter_mut()
                    .for_each(|details| details.glides.retain(|glide| glide.path.joint().is_none()));
            }
            if let Some(details) = object.details.as_mut().filter(|_| !model.has_same_nodes_as(&object.model)) {
                details.forget_nodes();
            }
            object.model = model;
            object.growth = None;
            Some(())
        });
    }

    /// Sets an object's pose relative to its parent.
    pub fn set_pose(&mut self, id: ObjectId, pose: Pose) {
        if pose.is_finite() {
            self.end_glide(id, None);
            self.assign(id, pose, |object| &mut object.pose);
        }
    }

    /// Sets the position part of an object's pose.
    pub fn set_position<Form>(&mut self, id: ObjectId, position: impl Point<Form>) {
        if let Some(object) = self.get(id) {
            self.set_pose(id, object.pose.with_position(position));
        }
    }

    /// Sets the orientation part of an object's pose.
    pub fn set_rotation(&mut self, id: ObjectId, rotation: Rotation) {
        if let Some(object) = self.get(id) {
            self.set_pose(id, object.pose.with_rotation(rotation));
        }
    }

    /// Changes only the scale of an object's pose.
    pub fn set_scale<Form>(&mut self, id: ObjectId, scale: impl Scale<Form>) {
        if let Some(object) = self.get(id) {
            self.set_pose(id, object.pose.with_scale(scale));
        }
    }

    /// Gives an object another parent, or none. A parent that descends from it is ignored.
    pub fn set_parent(&mut self, id: ObjectId, parent: impl Into<Option<ObjectId>>) {
        let parent = parent.into();
        let fits = |parent| self.get(parent).is_some() && self.lineage(parent).all(|ancestor| ancestor.id != id);
        if parent.is_none_or(fits) {
            self.assign(id, parent, |object| &mut object.parent);
        }
    }

    /// Paints an object one colour, in place of its materials' colours and textures.
    pub fn set_color(&mut self, id: ObjectId, color: impl OptionalColor) {
        self.assign(id, color.into_rgb(), |object| &mut object.color);
    }

    /// Gives an object back its own colours.
    pub fn clear_color(&mut self, id: ObjectId) {
        self.assign(id, None, |object| &mut object.color);
    }

    /// Shows or hides an object with its descendants.
    pub fn set_visible(&mut self, id: ObjectId, visible: bool) {
        self.assign(id, !visible, |object| &mut object.hidden);
    }

    /// Sets whether [picking](crate::Viewport3D::pick) can find an object.
    pub fn set_pickable(&mut self, id: ObjectId, pickable: bool) {
        self.assign(id, !pickable, |object| &mut object.unpickable);
    }

    /// Poses an object as one of its [clips](Model::clips) has it at `seconds`. Time past the
    /// end wraps round. With `None`, or a clip that does not exist, the model is at rest.
    pub fn set_animation(&mut self, id: ObjectId, clip: impl Into<Option<usize>>, seconds: f32) {
        if seconds.is_finite() {
            self.assign(id, clip.into().map(|clip| (clip, seconds)), |object| &mut object.animation);
        }
    }

    /// Where a point in an object's own coordinates is in the world.
    #[must_use]
    pub fn to_world<Form>(&self, id: ObjectId, point: impl Point<Form>) -> Option<[f32; 3]> {
        Some(self.transform(self.get(id)?).transform_point3(vector(point).into()).as_vec3().into())
    }

    /// The lights.
    #[must_use]
    pub fn lights(&self) -> &[Light] {
        &self.lights
    }

    /// Replaces the lights.
    pub fn set_lights(&mut self, lights: impl IntoIterator<Item = Light>) {
        self.lights.clear();
        self.lights.extend(lights);
        self.touch();
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// In the order of their ids.
    pub(crate) fn shown(&self) -> impl Iterator<Item = ShownObject<'_>> {
        self.entries.iter().filter_map(|entry| {
            let latest = |latest: u64, entry: &Entry| (!entry.object.hidden).then(|| latest.max(entry.revision));
            let revision = self.ancestors(&entry.object).try_fold(latest(0, entry)?, latest)?;
            Some(ShownObject { id: entry.id, object: &entry.object, revision, style_revision: entry.style_revision })
        })
    }

    /// From the coordinates of one of this scene's objects to the world.
    pub(crate) fn transform(&self, object: &Object) -> DAffine3 {
        self.ancestors(object).fold(object.pose.transform(), |inner, outer| outer.object.pose.transform() * inner)
    }

    /// Takes the lights and the objects of `other`, with their ids, and moves all those by `pose`.
    pub(crate) fn copy_from(&mut self, other: &Self, pose: Pose) {
        self.lights.clone_from(&other.lights);
        self.entries.clear();
        self.touch();
        if other.entries.is_empty() || !pose.is_finite() {
            return;
        }
        self.entries.extend_from_slice(&other.entries);
        let root = self.add(Object::default().with_pose(pose));
        for entry in self.entries.iter_mut().filter(|entry| entry.id != root) {
            entry.object.parent.get_or_insert(root);
        }
    }

    #[inline]
    fn index_of(&self, id: ObjectId) -> Option<usize> {
        // Objects that were added in one go have ids in a row, and need no search.
        let guess = id.0.wrapping_sub(self.entries.first()?.id.0) as usize;
        match self.entries.get(guess) {
            Some(entry) if entry.id == id => Some(guess),
            _ => self.entries.binary_search_by_key(&id, |entry| entry.id).ok(),
        }
    }

    /// An object and then its ancestors.
    fn lineage(&self, id: impl Into<Option<ObjectId>>) -> impl Iterator<Item = &Entry> {
        let entry = |id: Option<ObjectId>| Some(&self.entries[self.index_of(id?)?]);
        successors(entry(id.into()), move |child| entry(child.object.parent))
    }

    fn ancestors(&self, object: &Object) -> impl Iterator<Item = &Entry> {
        self.lineage(object.parent)
    }

    /// `change` returns `None` if it did nothing.
    fn change(&mut self, id: ObjectId, change: impl FnOnce(&mut Object) -> Option<()>) {
        if let Some(index) = self.index_of(id).filter(|&index| change(&mut self.entries[index].object).is_some()) {
            self.entries[index].revision = self.touch();
        }
    }

    /// For a change that moves nothing. `change` returns whether it did anything.
    fn restyle(&mut self, id: ObjectId, change: impl FnOnce(&mut Object) -> bool) {
        if let Some(index) = self.index_of(id).filter(|&index| change(&mut self.entries[index].object)) {
            self.entries[index].style_revision = self.touch();
        }
    }

    /// Writing the value that is already there leaves the last frame valid.
    fn assign<T: PartialEq>(&mut self, id: ObjectId, value: T, field: impl FnOnce(&mut Object) -> &mut T) {
        let Some(index) = self.index_of(id) else { return };
        let field = field(&mut self.entries[index].object);
        if *field != value {
            *field = value;
            self.entries[index].revision = self.touch();
        }
    }

    /// Starts a new revision. No two are the same, in any scene.
    fn touch(&mut self) -> u64 {
        static LATEST: AtomicU64 = AtomicU64::new(0);
        self.revision = LATEST.fetch_add(1, Ordering::Relaxed) + 1;
        self.revision
    }
}
