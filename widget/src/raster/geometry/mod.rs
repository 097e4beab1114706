//! From a scene to vertices on the screen: which instances are drawn, at which detail, and which
//! of their clusters are in view; then projection and clipping.

// Each module imports only from those in the groups above it.
pub(crate) mod frustum;
pub(crate) mod vertex;

pub(crate) mod cap;

pub(crate) mod instances;

pub(crate) mod beam;
pub(crate) mod clip;
pub(crate) mod material;
pub(crate) mod view;

pub(crate) mod detail;
pub(crate) mod point_shape;

pub(crate) mod draw;
pub(crate) mod transform;

pub(crate) mod culling;
