//! The lines and the text that are drawn around a scene and over it.

// Each module imports only from those in the groups above it.
pub(crate) mod dimensions;
pub(crate) mod guides;
pub(crate) mod placement;

pub(crate) mod anchors;
mod captions;

pub(crate) mod labels;
