//! Model files to [`Model`]s. Each format has its own module, behind its own feature.

// The shared helpers serve all formats, and a build may have only one.
#![cfg_attr(
    not(all(
        feature = "obj",
        feature = "stl",
        feature = "ply",
        feature = "gltf",
        feature = "3mf",
        feature = "urdf",
        feature = "textures"
    )),
    allow(dead_code, unused_imports)
)]

mod assemble;
#[cfg(feature = "collada")]
mod collada;
mod companions;
mod context;
mod error;
#[cfg(feature = "gltf")]
mod gltf;
mod identify;
mod image;
mod limits;
mod numbers;
#[cfg(feature = "obj")]
mod obj;
#[cfg(feature = "ply")]
mod ply;
#[cfg(feature = "_polygons")]
mod polygon;
#[cfg(feature = "stl")]
mod stl;
#[cfg(feature = "3mf")]
mod threemf;
#[cfg(feature = "urdf")]
mod urdf;
#[cfg(feature = "_xml")]
mod xml;

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::{fmt, io};

use self::context::{CompanionReader, Companions, Context, ProgressReporter};
pub use self::error::{LoadError, LoadErrorKind};
pub use self::limits::Limits;
use crate::model::Model;
use crate::model::provenance::Format;
use crate::model::warning::WarningKind;

/// Detail levels for up to this many triangles or points take a moment, and come with the load.
const MOST_TO_PREPARE: usize = 150_000;

impl Model {
    /// Reads a model file, and the materials, buffers and images that it names.
    ///
    /// # Errors
    /// If the file cannot be read, is not a model, is damaged or is beyond the default
    /// [`Limits`]. A missing material or image is only a [warning](Self::warnings).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Loader::new().load(path)
    }

    /// Reads a model from memory, telling the format from the bytes. It touches no file: use a
    /// [`Loader`] to supply companions.
    ///
    /// # Errors
    /// As for [`Self::load`].
    pub fn from_bytes(bytes: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        Loader::new().load_bytes(bytes, "")
    }
}

#[cfg(feature = "textures")]
impl crate::model::texture::Texture {
    /// Decodes a PNG or JPEG image, such as one from `include_bytes!`.
    ///
    /// # Errors
    /// If it is neither, is damaged, or is beyond the default [`Limits`].
    pub fn from_bytes(bytes: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        let mut go_on = |_| ControlFlow::Continue(());
        let mut context = Context::new(Limits::default(), Companions::None, &mut go_on);
        image::decode(bytes.as_ref(), crate::model::texture::Content::Color, &mut context)
    }
}

/// Loads models with your own limits, source of companions or progress reports.
///
/// Its callbacks need not be `Send`, so make it on the thread that loads.
///
/// ```
/// # #[cfg(feature = "obj")] {
/// # use ratatui_viewport3d::Loader;
/// let obj = "mtllib paint.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
/// let model = Loader::new()
///     .with_companions(|_name| Ok(b"newmtl red\nKd 1 0 0\n".to_vec()))
///     .load_bytes(obj, "triangle.obj")
///     .unwrap();
/// assert_eq!(model.materials()[0].name(), "red");
/// # }
/// ```
#[derive(Default)]
pub struct Loader<'a> {
    limits: Limits,
    packages: Vec<(String, PathBuf)>,
    companions: Option<Box<CompanionReader<'a>>>,
    progress: Option<Box<ProgressReporter<'a>>>,
}

impl<'a> Loader<'a> {
    /// A loader with the default [`Limits`].
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the limits.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The limits.
    #[must_use]
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Gets companions from `read`, by the name that the model gives them, and never from disk.
    /// The name comes from the file, so do not trust it as a path.
    #[must_use]
    pub fn with_companions(self, read: impl FnMut(&str) -> io::Result<Vec<u8>> + 'a) -> Self {
        Self { companions: Some(Box::new(read)), ..self }
    }

    /// Says where a ROS package is, for a URDF's `package://NAME/` paths. Any other is the nearest
    /// folder of its name above the file, or beside a folder above it.
    #[must_use]
    pub fn with_package(mut self, name: impl Into<String>, folder: impl Into<PathBuf>) -> Self {
        self.packages.push((name.into(), folder.into()));
        self
    }

    /// Calls `report` now and then with the share that is parsed, from 0 to 1. If it breaks, the
    /// load ends with [`LoadErrorKind::Cancelled`].
    #[must_use]
    pub fn with_progress(self, report: impl FnMut(f32) -> ControlFlow<()> + 'a) -> Self {
        Self { progress: Some(Box::new(report)), ..self }
    }

    /// Reads a model file.
    ///
    /// # Errors
    /// As for [`Model::load`].
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<Model, LoadError> {
        let path = path.as_ref();
        let unreadable =
            |cause| LoadError::new(LoadErrorKind::Io, format_args!("cannot be read: {cause}")).in_file(path);
        let (file, size) = companions::open_regular(path).map_err(unreadable)?;
        limits::check(size, self.limits.file_bytes, "bytes").map_err(|error| error.in_file(path))?;
        let bytes = companions::read_sized(file, size).map_err(unreadable)?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        self.parse(&bytes, path, Some(folder.unwrap_or(Path::new("."))))
    }

    /// Reads a model from memory. `name` is for messages and as a hint at the format, and may be empty.
    ///
    /// # Errors
    /// As for [`Model::load`].
    pub fn load_bytes(&mut self, bytes: impl AsRef<[u8]>, name: impl AsRef<Path>) -> Result<Model, LoadError> {
        self.parse(bytes.as_ref(), name.as_ref(), None)
    }

    fn parse(&mut self, bytes: &[u8], name: &Path, folder: Option<&Path>) -> Result<Model, LoadError> {
        let (supplied, reporter) = (self.companions.as_mut(), &mut self.progress);
        let mut read = supplied.map(|read| |name: &str| read(name));
        let mut report = |share| reporter.as_mut().map_or(ControlFlow::Continue(()), |report| report(share));
        let companions = match (&mut read, folder) {
            (Some(read), _) => Companions::Supplied(read),
            (None, Some(folder)) => Companions::Folder(folder),
            (None, None) => Companions::None,
        };
        let mut context = Context::new(self.limits, companions, &mut report);
        context.packages = &self.packages;
        // A last defence against a fault in a decoder. The tests and the fuzzer fail on this message.
        catch_unwind(AssertUnwindSafe(|| read_model(bytes, name, context)))
            .unwrap_or_else(|_| Err(LoadError::invalid("the reader panicked on this file")))
            .map_err(|error| error.in_file(name))
    }
}

fn read_format(bytes: &[u8], name: &Path, context: &mut Context) -> error::Result<()> {
    limits::check(bytes.len() as u64, context.limits.file_bytes, "bytes")?;
    let format = identify::format(bytes, name)?;
    context.model.provenance.format = Some(format);
    match format {
        #[cfg(feature = "obj")]
        Format::Obj => obj::read(bytes, context),
        #[cfg(feature = "stl")]
        Format::Stl => stl::read(bytes, context),
        #[cfg(feature = "ply")]
        Format::Ply => ply::read(bytes, context),
        #[cfg(feature = "gltf")]
        Format::Gltf => gltf::read(bytes, context),
        #[cfg(feature = "3mf")]
        Format::ThreeMf => threemf::read(bytes, context),
        #[cfg(feature = "collada")]
        Format::Collada => collada::read(bytes, context),
        #[cfg(feature = "urdf")]
        Format::Urdf => urdf::read(bytes, read_format, context),
        #[allow(unreachable_patterns)]
        _ => {
            let cause = format!("reading this format needs the `{format}` feature of ratatui-viewport3d");
            Err(LoadError::new(LoadErrorKind::Unsupported, cause))
        }
    }
}

fn read_model(bytes: &[u8], name: &Path, mut context: Context) -> error::Result<Model> {
    read_format(bytes, name, &mut context)?;
    let primitives: usize = context.model.parts.iter().map(|part| part.mesh.data().geometry.primitive_count()).sum();
    if primitives == 0 {
        let why = context.model.provenance.warnings.first().map_or("it has no faces, lines or points", String::as_str);
        return Err(LoadError::new(LoadErrorKind::NotAModel, format_args!("the model is empty: {why}")));
    }
    if let Some(clear) = context.model.materials.iter().find(|material| material.opacity == 0.0) {
        context.warn(
            WarningKind::Invisible,
            format!("material {:?} is fully clear, so its faces do not show", clear.name),
        );
    }
    context.progress(1, 1)?;
    let model = Model::from_data(context.model);
    if primitives <= MOST_TO_PREPARE {
        model.prepare();
    }
    Ok(model)
}

impl fmt::Debug for Loader<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Loader").field("limits", &self.limits).finish_non_exhaustive()
    }
}
