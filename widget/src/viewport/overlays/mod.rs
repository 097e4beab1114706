//! The lines and the text that are drawn around a scene and over it.

pub(crate) mod dimensions;
pub(crate) mod guides;
pub(crate) mod labels;
pub(crate) mod placement;
