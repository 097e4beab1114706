//! Model files to [`Model`](crate::Model)s. Each format has its own module, behind its own feature,
//! and a row in the table in `formats`.

// The shared helpers serve all formats, and a build may have one or none.
#![cfg_attr(not(feature = "all-formats"), allow(dead_code, unused_imports))]

// What the readers share. Each module imports only from those in the groups above it.
mod error;
mod limits;
mod numbers;
mod origin;
mod regular_file;

mod listing;
mod reach;

#[cfg(feature = "zip")]
mod archive;
mod assemble;
mod head;
mod image;
#[cfg(feature = "_polygons")]
mod polygon;
mod scalar;

mod files;

mod companions;

mod context;

mod cloud;
#[cfg(feature = "_xml")]
mod xml;

// The readers.
#[cfg(feature = "collada")]
mod collada;
#[cfg(feature = "draco")]
mod draco;
#[cfg(feature = "fbx")]
mod fbx;
#[cfg(feature = "gcode")]
mod gcode;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "las")]
mod las;
#[cfg(feature = "obj")]
mod obj;
#[cfg(feature = "off")]
mod off;
#[cfg(feature = "pcd")]
mod pcd;
#[cfg(feature = "ply")]
mod ply;
#[cfg(feature = "stl")]
mod stl;
#[cfg(feature = "3mf")]
mod threemf;
#[cfg(feature = "urdf")]
mod urdf;
#[cfg(feature = "xyz")]
mod xyz;

mod formats;

#[cfg(feature = "_load")]
mod identify;
#[cfg(feature = "zip")]
mod zipped;

#[cfg(feature = "_load")]
mod loader;

#[cfg(feature = "zip")]
pub use self::archive::{Archive, ArchivedFile};
#[cfg(feature = "_load")]
pub use self::{
    error::{LoadError, LoadErrorKind},
    limits::Limits,
    loader::Loader,
};
