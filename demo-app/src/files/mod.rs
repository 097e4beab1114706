//! Where models and settings come from: folders, zip files, converters and the built-in samples.

// Each module imports only from those in the groups above it.
pub(crate) mod converters;
pub(crate) mod samples;
pub(crate) mod stamp;

pub(crate) mod reader;

pub(crate) mod catalog;

pub(crate) mod config;
