#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

// Each module imports only from those in the groups above it.
mod basics;
mod bounds;
pub mod color;
pub mod input;
pub mod numbers;

mod canvas;
pub mod material;
pub mod screen;
mod simd;

pub mod mesh;
#[cfg(feature = "pixels")]
mod pixels;

pub mod model;

pub mod camera;
pub mod inspect;
pub mod load;

pub mod scene;

mod raster;

mod cells;

pub mod viewport;

pub mod calibration;
pub mod plot;

#[cfg(feature = "globe")]
pub mod globe;

#[cfg(feature = "terminal")]
pub mod terminal;

// What a first program needs.
pub use self::calibration::CalibrationPane;
pub use self::camera::Camera;
pub use self::color::{ColorMap, Rgb};
#[cfg(feature = "globe")]
pub use self::globe::Globe;
#[cfg(feature = "_load")]
pub use self::load::LoadError;
pub use self::material::Material;
pub use self::mesh::Mesh;
pub use self::model::Model;
pub use self::plot::{Plot3D, Series};
pub use self::scene::{Label, Object, ObjectId, Pose, Rotation, Scene};
pub use self::screen::{Glyphs, Quality, Screen};
#[cfg(feature = "terminal")]
pub use self::terminal::TerminalProfile;
pub use self::viewport::{Hit, Viewport3D};

// Other names that the manual and the examples take from here. They are documented in their modules.
#[doc(hidden)]
pub use self::calibration::CalibrationOutcome;
#[doc(hidden)]
pub use self::camera::Fit;
#[doc(hidden)]
pub use self::input::{Button, Input, Key};
#[doc(hidden)]
pub use self::inspect::{InspectError, Inspector};
#[cfg(feature = "zip")]
#[doc(hidden)]
pub use self::load::Archive;
#[cfg(feature = "_load")]
#[doc(hidden)]
pub use self::load::Limits;
#[cfg(feature = "_load")]
#[doc(hidden)]
pub use self::load::Loader;
#[doc(hidden)]
pub use self::material::Texture;
#[doc(hidden)]
pub use self::mesh::MeshError;
#[doc(hidden)]
pub use self::model::{Format, Up, WarningKind};
#[doc(hidden)]
pub use self::plot::{Axis, ColorLegend};
#[doc(hidden)]
pub use self::scene::Highlight;
#[cfg(feature = "terminal")]
#[doc(hidden)]
pub use self::terminal::Polled;
#[doc(hidden)]
pub use self::viewport::{CameraAction, Image, Lod, Section, Shading};
