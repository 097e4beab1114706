//! Shading: replaces the facet id in each sample with a colour, sixteen fragments at a time.

// Each module imports only from those in the groups above it.
mod studio;
mod tables;
pub(crate) mod texture;

pub(crate) mod fragments;

mod cavity;

pub(crate) mod cavity_map;
pub(crate) mod lights;
pub(crate) mod outline;
pub(crate) mod paint;
pub(crate) mod shadow;

mod attributes;
pub(crate) mod ground;
pub(crate) mod occlusion;

mod reflectance;

mod shader;
mod smooth;

mod leftovers;

mod quads;
mod samples;

pub(crate) use self::quads::each_quad;
pub(crate) use self::samples::each_sample;
pub(crate) use self::shader::Shader;
