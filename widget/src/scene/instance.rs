//! Many copies of one model in one object.

use std::sync::Arc;

use glam::DAffine3;

use super::Scene;
use super::object::{Object, ObjectId};
use super::pose::Pose;
use crate::color::{OptionalColor, Rgb};
use crate::numbers::Number;

/// One copy of an object's model, with a pose within the object and perhaps a colour.
///
/// It converts from a position, a [`Pose`], or a pair of either and a colour.
///
/// ```
/// # use ratatui::style::Color;
/// # use ratatui_viewport3d::{Mesh, Object, Scene};
/// let mut scene = Scene::new();
/// let atoms = scene.add(Object::new(Mesh::sphere(0.3)).with_instances([[0.0; 3], [1.0; 3]]));
/// // Each tick:
/// scene.set_instances(atoms, [([0.0; 3], Color::Red), ([1.0, 1.2, 1.0], Color::White)]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// With a NaN or an infinity in it, the copy is not drawn.
    pub pose: Pose,
    /// It stands in for the object's colour.
    pub color: Option<Rgb>,
}

impl From<Pose> for Instance {
    fn from(pose: Pose) -> Self {
        Self { pose, color: None }
    }
}

impl<N: Number> From<[N; 3]> for Instance {
    fn from(position: [N; 3]) -> Self {
        Pose::at(position).into()
    }
}

impl<Place: Into<Self>, Color: OptionalColor> From<(Place, Color)> for Instance {
    fn from((place, color): (Place, Color)) -> Self {
        Self { color: color.into_rgb(), ..place.into() }
    }
}

fn collected(instances: impl IntoIterator<Item = impl Into<Instance>>) -> Option<Arc<[Instance]>> {
    Some(instances.into_iter().map(Into::into).collect())
}

impl Object {
    /// Shows the model once for each of these, in place of once at the object's origin.
    #[must_use]
    pub fn with_instances(self, instances: impl IntoIterator<Item = impl Into<Instance>>) -> Self {
        Self { instances: collected(instances), ..self }
    }

    /// Its copies, if it has been given any.
    #[must_use]
    pub fn instances(&self) -> Option<&[Instance]> {
        self.instances.as_deref()
    }

    /// How many times its model shows.
    #[inline]
    pub(crate) fn copy_count(&self) -> usize {
        self.instances().map_or(1, <[Instance]>::len)
    }

    /// From one copy of its model to the world.
    #[inline]
    pub(crate) fn copy_to_world(&self, copy: usize, to_world: &DAffine3) -> DAffine3 {
        self.instances().map_or(*to_world, |instances| *to_world * instances[copy].pose.transform())
    }

    /// The colour that stands in for the model's own in one copy.
    #[inline]
    pub(crate) fn copy_color(&self, copy: usize) -> Option<Rgb> {
        self.instances().and_then(|instances| instances[copy].color).or(self.color)
    }
}

impl Scene {
    /// Replaces all of an object's [instances](Object::with_instances).
    pub fn set_instances(&mut self, id: ObjectId, instances: impl IntoIterator<Item = impl Into<Instance>>) {
        self.assign(id, collected(instances), |object| &mut object.instances);
    }

    /// Shows an object's model once again, at its origin.
    pub fn clear_instances(&mut self, id: ObjectId) {
        self.assign(id, None, |object| &mut object.instances);
    }
}
