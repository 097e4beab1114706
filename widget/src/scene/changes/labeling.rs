//! Puts labels on objects, instances and points.

use crate::scene::Scene;
use crate::scene::details::Subject;
use crate::scene::label::Label;
use crate::scene::object::ObjectId;

/// # Labels
///
/// An object has at most one label of its own, and one on each [part](Self::set_part_label), instance and point.
///
/// ```
/// # use ratatui_viewport3d::{Mesh, Object, Scene};
/// let mut scene = Scene::new();
/// let atoms = scene.add(Object::new(Mesh::sphere(0.3)).with_instances([[0.0; 3], [1.0; 3]]));
/// let probes = scene.add(Mesh::point_cloud([[0.0, 1.0, 0.0], [1.0, 0.0, 0.0]]));
/// scene.set_instance_label(atoms, 1, "Fe");
/// scene.set_point_label(probes, 0, "inlet");
/// ```
impl Scene {
    /// Gives an object a label, in place of any that it has.
    pub fn set_label(&mut self, id: ObjectId, label: impl Into<Label>) {
        self.put_label(id, Subject::Object, Some(label.into()));
    }

    /// Removes an object's own label.
    pub fn clear_label(&mut self, id: ObjectId) {
        self.put_label(id, Subject::Object, None);
    }

    /// Gives the [instance](crate::Object::with_instances) with this number a label. It shows while there is such an instance.
    pub fn set_instance_label(&mut self, id: ObjectId, instance: usize, label: impl Into<Label>) {
        self.put_label(id, Subject::Instance(instance), Some(label.into()));
    }

    /// Removes an instance's label.
    pub fn clear_instance_label(&mut self, id: ObjectId, instance: usize) {
        self.put_label(id, Subject::Instance(instance), None);
    }

    /// Gives one point of a cloud, a trail or a mesh a label. The number is as in [`Hit::vertex`](crate::Hit::vertex), and
    /// counts in the model's first part.
    pub fn set_point_label(&mut self, id: ObjectId, point: usize, label: impl Into<Label>) {
        self.put_label(id, Subject::Point(point), Some(label.into()));
    }

    /// Removes a point's label.
    pub fn clear_point_label(&mut self, id: ObjectId, point: usize) {
        self.put_label(id, Subject::Point(point), None);
    }

    /// Removes an object's own label, and those on its parts, instances and points.
    pub fn clear_labels(&mut self, id: ObjectId) {
        self.restyle(id, |object| !std::mem::take(&mut object.details_mut().labels).is_empty());
    }

    pub(in crate::scene) fn put_label(&mut self, id: ObjectId, subject: Subject, label: Option<Label>) {
        self.restyle(id, |object| object.details_mut().set_label(subject, label));
    }
}
