//! Shading: replaces the facet id in each sample with a colour, sixteen fragments at a time.

// Each module imports only from those in the groups above it.
pub(crate) mod outline;
mod tables;
pub(crate) mod texture;

pub(crate) mod fragments;

pub(crate) mod occlusion;
pub(crate) mod paint;
pub(crate) mod shadow;

mod attributes;
pub(crate) mod fog;
pub(crate) mod ground;

pub(crate) mod light;

mod shader;
mod smooth;

mod leftovers;
mod samples;

mod quads;

pub(crate) use self::quads::each_quad;
pub(crate) use self::samples::each_sample;
pub(crate) use self::shader::Shader;
