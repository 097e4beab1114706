//! Shading: replaces the facet id in each sample with a colour, sixteen fragments at a time.

// Each module imports only from those in the groups above it.
pub(crate) mod occlusion;
pub(crate) mod texture;

pub(crate) mod attributes;

pub(crate) mod lighting;

mod shader;

mod quads;
mod samples;

pub(crate) use self::quads::each_quad;
pub(crate) use self::samples::each_sample;
pub(crate) use self::shader::Shader;
