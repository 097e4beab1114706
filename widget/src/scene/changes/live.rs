//! Objects that grow by the point.

use glam::Vec3;

use crate::color::{OptionalColor, Rgb};
use crate::numbers::{Point, vector};
use crate::scene::Scene;
use crate::scene::growth::Growth;
use crate::scene::object::{Object, ObjectId};

impl Object {
    /// A line through the latest points that [`Scene::extend`] has given it, up to `history` of them.
    /// A NaN point leaves a gap. It cannot be picked at first.
    ///
    /// ```
    /// # use ratatui_viewport3d::{Object, Scene};
    /// let mut scene = Scene::new();
    /// let trail = scene.add(Object::trail(2));
    /// scene.extend(trail, [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0]]);
    /// assert_eq!(scene.get(trail).unwrap().model().facts().lines, 1);
    /// ```
    #[must_use]
    pub fn trail(history: usize) -> Self {
        Self { growth: Some(Box::new(Growth::new(true, history))), unpickable: true, ..Self::default() }
    }

    /// A cloud of the latest points that [`Scene::extend`] has given it, up to `history` of them.
    #[must_use]
    pub fn cloud(history: usize) -> Self {
        Self { growth: Some(Box::new(Growth::new(false, history))), ..Self::default() }
    }
}

impl Scene {
    /// Adds points to a [trail](Object::trail) or a [cloud](Object::cloud), and drops the oldest
    /// beyond its history. The cost follows what is added, not what is there. Other objects are left as they are.
    pub fn extend<Form>(&mut self, id: ObjectId, points: impl IntoIterator<Item = impl Point<Form>>) {
        self.grow(id, points.into_iter().map(|point| (vector(point), None)));
    }

    /// Like [`Self::extend`], with a colour for each point.
    pub fn extend_colored<Form>(
        &mut self,
        id: ObjectId,
        points: impl IntoIterator<Item = (impl Point<Form>, impl OptionalColor)>,
    ) {
        self.grow(id, points.into_iter().map(|(point, color)| (vector(point), color.into_rgb())));
    }

    /// Removes all points of a trail or a cloud.
    pub fn clear_points(&mut self, id: ObjectId) {
        self.change(id, |object| object.growth.as_mut().map(|growth| growth.clear()));
    }

    fn grow(&mut self, id: ObjectId, points: impl Iterator<Item = (Vec3, Option<Rgb>)>) {
        let mut points = points.peekable();
        if points.peek().is_some() {
            self.change(id, |object| object.growth.as_mut().map(|growth| growth.extend(points)));
        }
    }
}
