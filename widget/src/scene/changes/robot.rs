//! Poses a robot by the names of its joints.

use crate::model::rig::Posture;
use crate::scene::Scene;
use crate::scene::object::{Object, ObjectId};
use crate::scene::pose::Pose;

impl Object {
    /// The value of one of its model's [joints](crate::Model::joints). Each starts at 0, or at the limit
    /// that is nearest to that. A joint that mimics another has no value of its own.
    #[must_use]
    pub fn joint(&self, name: &str) -> Option<f32> {
        let number = self.joint_number(name)?;
        Some(self.joint_values.get(number).copied().unwrap_or(self.model().joints()[number].rest))
    }

    pub(in crate::scene) fn joint_number(&self, name: &str) -> Option<usize> {
        self.model().joints().iter().position(|joint| joint.name == name)
    }

    pub(in crate::scene) fn joint_mut(&mut self, number: usize) -> &mut f32 {
        let unset = &self.model.joints()[self.joint_values.len()..];
        self.joint_values.extend(unset.iter().map(|joint| joint.rest));
        &mut self.joint_values[number]
    }

    pub(crate) fn joint_values(&self) -> &[f32] {
        &self.joint_values
    }
}

impl Scene {
    /// Sets a [joint](crate::Model::joints) of an object's model, in radians or metres, kept within
    /// its limits. Joints that mimic it follow. No mesh is built again.
    ///
    /// Returns whether there is such a joint, other than one that mimics. A value that is not finite is ignored.
    pub fn set_joint(&mut self, id: ObjectId, name: &str, value: f32) -> bool {
        let Some((object, number)) = self.get(id).and_then(|object| Some((object, object.joint_number(name)?))) else {
            return false;
        };
        let limited = object.model().joints()[number].limited(value);
        if value.is_finite() {
            self.end_glide(id, Some(number));
            self.assign(id, limited, |object| object.joint_mut(number));
        }
        true
    }

    /// Where a [link](crate::Model::links) of an object's model is in the world, with its joints as
    /// they are now. Give it to another object to carry that along.
    #[must_use]
    pub fn link_pose(&self, id: ObjectId, link: &str) -> Option<Pose> {
        let object = self.get(id)?;
        let mut posture = Posture::default();
        let model = object.model();
        let rig = &object.model().data().rig;
        let &(_, node) = rig.links.iter().find(|(name, _)| **name == *link)?;
        posture.set(rig, object.animation(), &object.joint_values);
        Some(Pose::of_transform(self.transform(object) * model.shifted(posture.nodes[node])))
    }
}
