//! The exact curves and surfaces of ISO 10303-42, in millimetres and radians.

// Each module imports only from those above it.
pub(super) mod interval;
pub(super) mod space;

pub(super) mod spline;

pub(super) mod curve;

pub(super) mod shape;

pub(super) mod surface;
