//! Moves that take time, for readings that come more slowly than frames do.

use std::time::Duration;

use crate::basics::angle::wrapped;
use crate::model::JointKind;
use crate::scene::Scene;
use crate::scene::details::{Glide, Path};
use crate::scene::object::{Object, ObjectId};
use crate::scene::pose::Pose;

/// # Gliding
///
/// A glide runs at an even pace, as [`Viewport3D::advance`](crate::Viewport3D::advance) is called. Give it the time
/// between two readings, and each one takes over where the last ends. Setting the pose or the joint ends it.
///
/// ```
/// # use std::time::Duration;
/// # use ratatui_viewport3d::{Mesh, Pose, Scene};
/// let mut scene = Scene::new();
/// let cart = scene.add(Mesh::cube(1.0));
/// scene.glide_pose(cart, Pose::at([4.0, 0.0, 0.0]), Duration::from_secs(2));
/// scene.advance(Duration::from_secs(1));
/// assert_eq!(scene.get(cart).unwrap().pose().position(), [2.0, 0.0, 0.0]);
/// ```
impl Scene {
    /// Moves an object from where it is to a pose, by [blending](Pose::blend) the two.
    pub fn glide_pose(&mut self, id: ObjectId, pose: Pose, duration: Duration) {
        if let Some(object) = self.get(id).filter(|_| pose.is_finite()) {
            self.start_glide(id, Path::Pose { from: object.pose, to: pose }, duration);
        }
    }

    /// Like [`Self::set_joint`], over some time. A joint that turns without end takes the shorter way.
    pub fn glide_joint(&mut self, id: ObjectId, name: &str, value: f32, duration: Duration) -> bool {
        let Some(object) = self.get(id) else { return false };
        let Some((number, now)) = object.joint_number(name).zip(object.joint(name)) else { return false };
        let joint = &object.model().joints()[number];
        let to = joint.limited(value);
        let from = if joint.kind == JointKind::Continuous { to + wrapped((now - to).into()) as f32 } else { now };
        if value.is_finite() && from.is_finite() {
            self.start_glide(id, Path::Joint { number, from, to }, duration);
        }
        true
    }

    /// Lets time pass for all glides. A viewport's own `advance` calls it.
    pub fn advance(&mut self, elapsed: Duration) {
        if !std::mem::take(&mut self.may_glide) {
            return;
        }
        for index in 0..self.entries.len() {
            if self.entries[index].object.is_gliding() {
                self.entries[index].object.advance(elapsed);
                self.entries[index].revision = self.touch();
                self.may_glide = true;
            }
        }
    }

    /// Whether [`Self::advance`] would move anything.
    #[must_use]
    pub fn is_gliding(&self) -> bool {
        self.may_glide && self.entries.iter().any(|entry| entry.object.is_gliding())
    }

    fn start_glide(&mut self, id: ObjectId, path: Path, duration: Duration) {
        self.end_glide(id, path.joint());
        self.change(id, |object| {
            object.details_mut().glides.push(Glide { path, elapsed: Duration::ZERO, duration });
            object.advance(Duration::ZERO);
            Some(())
        });
        self.may_glide = true;
    }

    /// That of a joint or, with `None`, that of the pose.
    #[inline]
    pub(in crate::scene) fn end_glide(&mut self, id: ObjectId, joint: Option<usize>) {
        if self.may_glide
            && let Some(details) = self.index_of(id).and_then(|index| self.entries[index].object.details.as_mut())
        {
            details.glides.retain(|glide| glide.path.joint() != joint);
        }
    }
}

impl Object {
    pub(in crate::scene) fn is_gliding(&self) -> bool {
        self.details.as_ref().is_some_and(|details| !details.glides.is_empty())
    }

    fn advance(&mut self, elapsed: Duration) {
        let mut glides = std::mem::take(&mut self.details_mut().glides);
        glides.retain_mut(|glide| {
            glide.elapsed = glide.elapsed.saturating_add(elapsed);
            let goes_on = glide.elapsed < glide.duration;
            let share = if goes_on { glide.elapsed.div_duration_f32(glide.duration) } else { 1.0 };
            match glide.path {
                Path::Pose { from, to } => self.pose = from.blend(to, share),
                Path::Joint { number, from, to } => *self.joint_mut(number) = from * (1.0 - share) + to * share,
            }
            goes_on
        });
        self.details_mut().glides = glides;
    }
}
