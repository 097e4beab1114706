//! Many copies of one model in one object.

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
