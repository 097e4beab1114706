//! One thing in a scene.

use std::sync::Arc;

use glam::DVec3;

use super::details::{Details, Subject};
use super::growth::Growth;
use super::instance::Instance;
use super::label::Label;
use super::marks::Marks;
use super::pose::{Pose, Rotation};
use crate::color::{OptionalColor, Rgb};
use crate::model::Model;
use crate::numbers::{Point, Scale};

/// Names an object in the [`Scene`](crate::Scene) that gave it out, and in clones of that scene.
///
/// Once the object is removed the id is stale for good: it never names a later object, or one of
/// another scene.
///
/// ```
/// # use ratatui_viewport3d::{Mesh, Scene};
/// let mut scene = Scene::new();
/// let id = scene.add(Mesh::cube(1.0));
/// scene.remove(id);
/// scene.add(Mesh::sphere(1.0));
/// assert!(scene.get(id).is_none());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub(super) u64);

/// A model with a pose, and optionally a parent, a colour and a label.
///
/// Build one, then hand it to [`Scene::add`](crate::Scene::add) and change it through the scene.
/// The default has no model: it serves as a joint, a group or a place for a label.
///
/// ```
/// # use ratatui_viewport3d::{Mesh, Object, Scene};
/// let mut scene = Scene::new();
/// let hub = scene.add(Object::default().with_position([0.0, 1.0, 0.0]));
/// let blade = scene.add(Object::new(Mesh::cuboid([2.0, 0.1, 0.3])).with_parent(hub).with_label("blade"));
/// assert_eq!(scene.to_world(blade, [1.0, 0.0, 0.0]), Some([1.0, 1.0, 0.0]));
/// ```
#[derive(Debug, Clone, Default)]
pub struct Object {
    pub(super) model: Model,
    pub(super) pose: Pose,
    pub(super) parent: Option<ObjectId>,
    pub(super) color: Option<Rgb>,
    pub(super) hidden: bool,
    pub(super) unpickable: bool,
    pub(crate) marks: Marks,
    pub(super) animation: Option<(usize, f32)>,
    /// It stands in for `model`.
    pub(super) growth: Option<Box<Growth>>,
    pub(super) instances: Option<Arc<[Instance]>>,
    /// One for each joint, or none.
    pub(super) joint_values: Vec<f32>,
    pub(super) details: Option<Box<Details>>,
}

impl Object {
    /// A visible object at the origin.
    #[must_use]
    pub fn new(model: impl Into<Model>) -> Self {
        Self { model: model.into(), ..Self::default() }
    }

    /// Sets the pose, unless it holds a NaN or an infinity.
    #[must_use]
    pub fn with_pose(self, pose: Pose) -> Self {
        if pose.is_finite() { Self { pose, ..self } } else { self }
    }

    /// Sets the position part of the pose.
    #[must_use]
    pub fn with_position<Form>(self, position: impl Point<Form>) -> Self {
        let pose = self.pose.with_position(position);
        self.with_pose(pose)
    }

    /// Sets the orientation part of the pose.
    #[must_use]
    pub fn with_rotation(self, rotation: Rotation) -> Self {
        let pose = self.pose.with_rotation(rotation);
        self.with_pose(pose)
    }

    /// Sets only the scale of its pose.
    #[must_use]
    pub fn with_scale<Form>(self, scale: impl Scale<Form>) -> Self {
        let pose = self.pose.with_scale(scale);
        self.with_pose(pose)
    }

    /// With `false`, [picking](crate::Viewport3D::pick) looks through it, as suits a trail.
    #[must_use]
    pub fn with_pickable(self, pickable: bool) -> Self {
        Self { unpickable: !pickable, ..self }
    }

    /// Makes it move, hide and go with `parent`.
    #[must_use]
    pub fn with_parent(self, parent: ObjectId) -> Self {
        Self { parent: Some(parent), ..self }
    }

    /// Paints it one colour, in place of its materials' colours, vertex colours and textures.
    #[must_use]
    pub fn with_color(self, color: impl OptionalColor) -> Self {
        Self { color: color.into_rgb(), ..self }
    }

    /// Gives it a label.
    #[must_use]
    pub fn with_label(mut self, label: impl Into<Label>) -> Self {
        self.details_mut().set_label(Subject::Object, Some(label.into()));
        self
    }

    /// What it shows.
    #[must_use]
    #[inline]
    pub fn model(&self) -> &Model {
        self.growth.as_ref().map_or(&self.model, |growth| growth.model())
    }

    /// Its pose relative to its parent.
    #[must_use]
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Its parent.
    #[must_use]
    pub fn parent(&self) -> Option<ObjectId> {
        self.parent
    }

    /// The colour that stands in for the model's own.
    #[must_use]
    pub fn color(&self) -> Option<Rgb> {
        self.color
    }

    /// Whether it is shown when its ancestors are.
    #[must_use]
    pub fn is_visible(&self) -> bool {
        !self.hidden
    }

    /// Whether picking can find it.
    #[must_use]
    pub fn is_pickable(&self) -> bool {
        !self.unpickable
    }

    /// Its label.
    #[must_use]
    pub fn label(&self) -> Option<&Label> {
        self.details.as_ref()?.label(Subject::Object)
    }

    /// The clip that poses it, and the time in seconds.
    #[must_use]
    pub fn animation(&self) -> Option<(usize, f32)> {
        self.animation
    }

    /// Its own label, and those on its parts, instances and points.
    #[inline]
    pub(crate) fn labels(&self) -> &[(Subject, Label)] {
        self.details.as_ref().map_or(&[], |details| &details.labels)
    }

    /// Where its label stands while it shows nothing. That of a trail or a cloud waits for the first points.
    pub(crate) fn bare_origin(&self) -> Option<DVec3> {
        self.growth.is_none().then_some(DVec3::ZERO)
    }

    pub(super) fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }
}

impl<M: Into<Model>> From<M> for Object {
    fn from(model: M) -> Self {
        Self::new(model)
    }
}
