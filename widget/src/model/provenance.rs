//! Where a model came from, and the customs of that place.

use std::path::PathBuf;

use glam::{DMat3, DVec3};

use super::Model;
use super::warning::{Warning, WarningKind};
use crate::basics::choice::choice;

choice! {
    /// A model file format. Each is read only if the Cargo feature of the same name is on.
    ///
    /// ```
    /// # use ratatui_viewport3d::Format;
    /// assert_eq!(Format::from_path("parts/BRACKET.STL"), Some(Format::Stl));
    /// assert_eq!(Format::from_path("notes.md"), None);
    /// ```
    Format {
        /// Wavefront OBJ with MTL materials.
        Obj = "obj",
        /// STL, ASCII or binary.
        Stl = "stl",
        /// Stanford PLY, ASCII or binary.
        Ply = "ply",
        /// glTF 2.0, as `.gltf` or `.glb`.
        Gltf = "gltf",
        /// 3D Manufacturing Format.
        ThreeMf = "3mf",
        /// COLLADA, as `.dae`.
        Collada = "collada",
        /// A robot in the Unified Robot Description Format.
        Urdf = "urdf",
        /// Autodesk FBX, binary or text.
        Fbx = "fbx",
        /// A Draco mesh or cloud, as `.drc`.
        Draco = "draco",
        /// Object File Format.
        Off = "off",
        /// The Point Cloud Library's format.
        Pcd = "pcd",
        /// Lidar points, as `.las` or `.laz`.
        Las = "las",
        /// Points as columns of text, as `.xyz`, `.pts`, `.ptx` or `.csv`.
        Xyz = "xyz",
        /// The toolpath of a printer or a mill, as text or as `.bgcode`.
        Gcode = "gcode",
        /// CAD parts and assemblies in ISO 10303, as `.step` or `.stp`.
        Step = "step",
    }
}

choice! {
    /// The world axis that points up on the screen.
    ///
    /// ```
    /// # use ratatui_viewport3d::{Up, Viewport3D};
    /// let mut view = Viewport3D::new();
    /// view.camera_mut().set_up(Up::Z);
    /// ```
    #[derive(Default)]
    Up {
        /// As in OBJ and glTF. The front view looks along -Z.
        #[default]
        Y = "y",
        /// As in CAD and 3D printing. The front view looks along +Y.
        Z = "z",
        /// The front view looks along -Z.
        X = "x",
        /// The front view looks along -Z.
        NegativeX = "-x",
        /// As a camera sees, and so in much photogrammetry. The front view looks along +Z.
        NegativeY = "-y",
        /// As in aircraft and submarines. The front view looks along -Y.
        NegativeZ = "-z",
    }
}

impl Up {
    /// The world's right, up and front directions, as columns.
    pub(crate) fn axes(self) -> DMat3 {
        let (up, front) = match self {
            Self::Y => (DVec3::Y, DVec3::Z),
            Self::Z => (DVec3::Z, DVec3::NEG_Y),
            Self::X => (DVec3::X, DVec3::Z),
            Self::NegativeX => (DVec3::NEG_X, DVec3::Z),
            Self::NegativeY => (DVec3::NEG_Y, DVec3::NEG_Z),
            Self::NegativeZ => (DVec3::NEG_Z, DVec3::Y),
        };
        DMat3::from_cols(up.cross(front), up, front)
    }
}

choice! {
    /// The length of one step in a model's coordinates. Its name is its symbol.
    ///
    /// ```
    /// # use ratatui_viewport3d::model::Unit;
    /// # use ratatui_viewport3d::Model;
    /// # let model = Model::default();
    /// // A file that names no unit is taken to be in millimetres here.
    /// let to_meters = model.unit().unwrap_or(Unit::Millimeter).meters();
    /// assert_eq!(to_meters, 0.001);
    /// ```
    Unit {
        /// A thousandth of a millimetre.
        Micrometer = "µm",
        /// The default of 3MF.
        Millimeter = "mm",
        /// Ten millimetres.
        Centimeter = "cm",
        /// 25.4 millimetres.
        Inch = "in",
        /// Twelve inches.
        Foot = "ft",
        /// The unit of glTF.
        Meter = "m",
    }
}

impl Unit {
    /// The length of the unit in metres.
    #[must_use]
    pub const fn meters(self) -> f64 {
        match self {
            Self::Micrometer => 1e-6,
            Self::Millimeter => 1e-3,
            Self::Centimeter => 1e-2,
            Self::Inch => 0.0254,
            Self::Foot => 0.3048,
            Self::Meter => 1.0,
        }
    }

    /// The unit to give the sizes of a thing in that is `size` of this one long: millimetres, or metres
    /// from ten on. Also the factor that converts to it.
    ///
    /// ```
    /// # use ratatui_viewport3d::model::Unit;
    /// assert_eq!(Unit::Meter.for_reading(0.25), (Unit::Millimeter, 1000.0));
    /// ```
    #[must_use]
    pub fn for_reading(self, size: f64) -> (Self, f64) {
        let unit = if size * self.meters() < 10.0 { Self::Millimeter } else { Self::Meter };
        (unit, self.meters() / unit.meters())
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Provenance {
    pub format: Option<Format>,
    pub unit: Option<Unit>,
    /// The length of a COLLADA or FBX file's unit, which may be any.
    pub meters_per_unit: Option<f64>,
    pub up: Up,
    /// Whether the file or the specification of its format says so, and not mere custom.
    pub is_up_stated: bool,
    pub warnings: Vec<(WarningKind, String)>,
    /// The warnings that tell of geometry which is left out.
    pub omissions: Vec<String>,
    pub companions: Vec<PathBuf>,
    pub missing_companions: Vec<PathBuf>,
}

impl Provenance {
    /// The length of the unit, if there is one.
    pub fn meters(&self) -> Option<f64> {
        self.meters_per_unit.or(self.unit.map(Unit::meters))
    }

    /// Takes a unit of any length. One that makes no sense is a metre.
    #[cfg(any(feature = "collada", feature = "fbx"))]
    pub fn set_meters_per_unit(&mut self, meters: f64) {
        let meters = if meters.is_normal() && meters > 0.0 { meters } else { 1.0 };
        self.unit = Unit::ALL.iter().copied().find(|unit| (unit.meters() / meters - 1.0).abs() < 1e-4);
        self.meters_per_unit = Some(meters);
    }
}

/// # The file that it came from
impl Model {
    /// The format of the file that it was read from.
    #[must_use]
    pub fn format(&self) -> Option<Format> {
        self.data.provenance.format
    }

    /// The axis that points up as its file says, or by the custom of its format.
    #[must_use]
    pub fn up(&self) -> Up {
        self.data.provenance.up
    }

    /// The unit of its coordinates, if the format states one.
    #[must_use]
    pub fn unit(&self) -> Option<Unit> {
        self.data.provenance.unit
    }

    /// The other files that were read for it: material libraries, buffers and images.
    #[must_use]
    pub fn companions(&self) -> &[PathBuf] {
        &self.data.provenance.companions
    }

    /// Where companions that were not found would be expected, for a program that waits for them.
    #[must_use]
    pub fn missing_companions(&self) -> &[PathBuf] {
        &self.data.provenance.missing_companions
    }

    /// What the loader could not use, such as a missing texture. Each has a message, and a kind that a program can match.
    ///
    /// ```
    /// # #[cfg(feature = "obj")] {
    /// # use ratatui_viewport3d::{Model, WarningKind};
    /// let model = Model::from_bytes("v 0 0 0\nv 1 0 0\nl 1 2\ncurv 0 1 1 2\n").unwrap();
    /// let kinds: Vec<_> = model.warnings_with_kinds().map(|warning| warning.kind).collect();
    /// assert_eq!(kinds, [WarningKind::Unsupported]);
    /// # }
    /// ```
    pub fn warnings_with_kinds(&self) -> impl ExactSizeIterator<Item = Warning<'_>> {
        self.data.provenance.warnings.iter().map(|(kind, message)| Warning { kind: *kind, message })
    }

    /// The [warnings](Self::warnings_with_kinds) that tell of geometry which is left out or could not be read. With any, an
    /// [`Inspector`](crate::inspect::Inspector) calls the model neither sound nor identical to another.
    ///
    /// ```
    /// # #[cfg(feature = "obj")] {
    /// # use ratatui_viewport3d::Model;
    /// let model = Model::from_bytes("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nl 1 2\ncurv 0 1 1 2\n").unwrap();
    /// // The curve counts, and the material library does not.
    /// assert_eq!((model.warnings_with_kinds().len(), model.omissions().len()), (2, 1));
    /// # }
    /// ```
    #[must_use]
    pub fn omissions(&self) -> &[String] {
        &self.data.provenance.omissions
    }
}
