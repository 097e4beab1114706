#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

// Each module imports only from those in the groups above it.
mod aspect;
mod bounds;
mod choice;
mod color;
mod font;
mod history;
mod locked;
mod numbers;
#[cfg(feature = "terminal")]
mod safe_write;
mod sort;
mod text;

mod color_map;
mod lanes;
mod simd;

mod model;

mod camera;
mod inspect;

mod input;
mod load;
mod scene;
mod scheduler;

mod raster;

mod canvas;
mod cells;

#[cfg(feature = "pixels")]
mod pixels;

mod viewport;

mod calibration;
mod plot;

#[cfg(feature = "terminal")]
mod terminal;

pub use aspect::{AspectError, CellAspect};
pub use calibration::{Calibration, CalibrationOutcome, CalibrationPane};
pub use camera::framing::Fit;
pub use camera::state::{CameraState, ParseCameraError};
pub use camera::{Camera, Preset, Projection};
pub use canvas::Image;
pub use cells::screen::{ColorDepth, Glyphs, PixelProtocol, Quality, Screen, Seams};
pub use choice::ParseChoiceError;
pub use color::{OptionalColor, ParseColorError, Rgb};
pub use color_map::ColorMap;
pub use input::{Button, Input, Key};
pub use inspect::Inspector;
pub use inspect::check::Report;
pub use inspect::check::defect::{Defect, DefectKind};
pub use inspect::compare::Comparison;
pub use inspect::progress::InspectError;
#[cfg(feature = "zip")]
pub use load::{Archive, ArchivedFile};
#[cfg(feature = "_load")]
pub use load::{Limits, LoadError, LoadErrorKind, Loader};
pub use model::Model;
pub use model::animation::Clip;
pub use model::attribute::Attribute;
pub use model::builder::{MeshBuilder, MeshError};
pub use model::facts::Facts;
pub use model::joint::{Joint, JointKind};
pub use model::material::Material;
pub use model::mesh::Mesh;
pub use model::nodes::ModelNode;
pub use model::parts::ModelPart;
pub use model::provenance::{Format, Unit, Up};
pub use model::texture::Texture;
pub use model::warning::{Warning, WarningKind};
pub use numbers::{Number, Point, Scale};
pub use plot::Plot3D;
pub use plot::axis::Axis;
pub use plot::color_legend::ColorLegend;
pub use plot::datum::Datum;
pub use plot::hit::PlotHit;
pub use plot::series::Series;
pub use raster::options::{Coverage, Edges, Lod, Look, Section, Shading, Sides};
#[cfg(feature = "terminal")]
pub use safe_write::replace_file;
pub use scene::Scene;
pub use scene::instance::Instance;
pub use scene::label::{Label, LabelSide, WhenHidden};
pub use scene::light::Light;
pub use scene::marks::Highlight;
pub use scene::object::{Object, ObjectId};
pub use scene::pose::{Pose, Rotation};
#[cfg(feature = "terminal")]
pub use terminal::{CalibrationFileError, Polled, ProfileSource, TerminalProfile};
pub use viewport::Viewport3D;
pub use viewport::actions::CameraAction;
pub use viewport::query::{Hit, Projected};
pub use viewport::render::{InBlock, Pane};
pub use viewport::snap::{Snap, SnapKind};
