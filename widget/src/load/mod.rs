//! Reading model files.
//!
//! `Model::load` reads a file, and finds its format by itself. Each format is a [Cargo feature](crate#features), and only OBJ
//! is on at first. A `Loader` does the same with your own limits, reports its progress and can be cancelled.
//!
//! ```no_run
//! # #[cfg(feature = "obj")] {
//! use ratatui_viewport3d::Model;
//!
//! match Model::load("teapot.obj") {
//!     Ok(model) => model.warnings_with_kinds().for_each(|warning| eprintln!("{warning}")),
//!     Err(error) => eprintln!("{error}"),
//! }
//! # }
//! ```
//!
//! A file that cannot be read is an error that names its cause. What can be left out, such as a missing texture, is a warning.

// The shared helpers serve all formats, and a build may have one or none.
#![cfg_attr(not(feature = "all-formats"), allow(dead_code, unused_imports))]

mod assemble;
#[cfg(feature = "collada")]
mod collada;
mod context;
#[cfg(feature = "draco")]
mod draco;
mod error;
#[cfg(feature = "fbx")]
mod fbx;
mod files;
mod formats;
#[cfg(feature = "gcode")]
mod gcode;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "las")]
mod las;
mod limits;
#[cfg(feature = "_load")]
mod loader;
#[cfg(feature = "obj")]
mod obj;
#[cfg(feature = "off")]
mod off;
pub(crate) mod parse;
#[cfg(feature = "pcd")]
mod pcd;
#[cfg(feature = "ply")]
mod ply;
#[cfg(feature = "step")]
mod step;
#[cfg(feature = "stl")]
mod stl;
#[cfg(feature = "3mf")]
mod threemf;
#[cfg(feature = "urdf")]
mod urdf;
#[cfg(feature = "_xml")]
mod xml;
#[cfg(feature = "xyz")]
mod xyz;

#[cfg(feature = "_load")]
pub use self::error::LoadError;
#[cfg(feature = "_load")]
pub use self::error::LoadErrorKind;
#[cfg(feature = "zip")]
pub use self::files::archive::Archive;
#[cfg(feature = "zip")]
pub use self::files::archive::ArchivedFile;
#[cfg(feature = "_load")]
pub use self::limits::Limits;
#[cfg(feature = "_load")]
pub use self::loader::Loader;
