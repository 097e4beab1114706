//! The tooltip that a frame shows.

use glam::DVec3;

use crate::scene::label::Label;
use crate::scene::object::ObjectId;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tooltip {
    /// Whose coordinates the point is in; the world's if `None`.
    pub object: Option<ObjectId>,
    pub point: DVec3,
    /// Its text, its style and whether it has a marker.
    pub label: Label,
}
