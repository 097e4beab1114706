//! From a path or bytes to a model: finds the file, tells its format and runs the reader.

#[cfg(feature = "zip")]
pub(crate) mod zipped;

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::context::{CompanionReader, Companions, Context, ProgressReporter};
use super::error::{LoadError, LoadErrorKind};
use super::formats::identify;
use super::limits::{Limits, check};
use crate::model::Model;
use crate::model::warning::WarningKind;

/// Detail levels for up to this many triangles or points take a moment, and come with the load.
const MOST_TO_PREPARE: usize = 150_000;

impl Model {
    /// Reads a model file, and the materials, buffers and images that it names.
    ///
    /// With the `zip` feature, the path may go through a zip file as if that were a folder. A zip
    /// file itself gives its main model.
    ///
    /// # Errors
    /// If the file cannot be read, is not a model, is damaged or is beyond the default
    /// [`Limits`]. A missing material or image is only a [warning](Self::warnings_with_kinds).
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
impl crate::material::texture::Texture {
    /// Decodes a PNG, JPEG, TGA or BMP image, such as one from `include_bytes!`. WebP and KTX2 need
    /// their features.
    ///
    /// # Errors
    /// If it is none of those, is damaged, or is beyond the default [`Limits`].
    pub fn from_bytes(bytes: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        crate::load::context::image::TexelBudget::default().decode(
            "",
            bytes.as_ref(),
            crate::material::texture::Content::Color,
            &Limits::default(),
        )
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
    allowed_folders: Vec<PathBuf>,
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

    /// Gets companions from `read`, by the name that the model gives them, in place of the disk. Only a
    /// [package](Self::with_package) is still read there. The name comes from the file, so do not trust it as a path.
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

    /// Lets a model read companions from anywhere below `folder`. Otherwise it reads only from its own folder and
    /// its project: a folder such as `textures` or `meshes` beside that, or its ROS package. So a download cannot
    /// put a private image into a picture.
    #[must_use]
    pub fn with_allowed_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.allowed_folders.push(folder.into());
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
        self.run(path, &|context| read_file(path, context))
    }

    /// Reads a model from memory. `name` is for messages and as a hint at the format, and may be empty.
    ///
    /// # Errors
    /// As for [`Model::load`].
    pub fn load_bytes(&mut self, bytes: impl AsRef<[u8]>, name: impl AsRef<Path>) -> Result<Model, LoadError> {
        let bytes = bytes.as_ref();
        let name = name.as_ref();
        self.run(name, &|context| {
            context.stored_bytes = bytes.len() as u64;
            read_bytes(bytes, name, context)
        })
    }

    /// Reads one of the [models](super::Archive::models) of a zip file that is open. For many of them, that is
    /// quicker than a path through the zip file.
    ///
    /// # Errors
    /// As for [`Model::load`].
    #[cfg(feature = "zip")]
    pub fn load_archived(
        &mut self,
        archive: &crate::load::Archive,
        path: impl AsRef<Path>,
    ) -> Result<Model, LoadError> {
        let path = &archive.name().join(path);
        self.run(path, &|context| {
            crate::load::loader::zipped::mount(archive.clone(), context);
            read_bytes(&context.main_file(path)?, path, context)
        })
    }

    fn run(
        &mut self,
        name: &Path,
        read_model: &dyn Fn(&mut Context) -> Result<(), LoadError>,
    ) -> Result<Model, LoadError> {
        let supplied = self.companions.as_mut();
        let reporter = &mut self.progress;
        let mut read = supplied.map(|read| |name: &str| read(name));
        let mut report = |share| reporter.as_mut().map_or(ControlFlow::Continue(()), |report| report(share));
        let companions = match &mut read {
            Some(read) => Companions::Supplied(read),
            None => Companions::None,
        };
        let mut context = Context::new(self.limits, companions, &mut report, read_format);
        context.packages = &self.packages;
        context.allowed_folders = &self.allowed_folders;
        let load = || {
            read_model(&mut context)?;
            finish(context)
        };
        // A last defence against a fault in a decoder. The tests and the fuzzer fail on this message.
        catch_unwind(AssertUnwindSafe(load))
            .unwrap_or_else(|_| Err(LoadError::invalid("the reader panicked on this file")))
            .map_err(|error| error.in_file(name))
    }
}

fn read_file(path: &Path, context: &mut Context) -> Result<(), LoadError> {
    #[cfg(feature = "zip")]
    let path = &crate::load::loader::zipped::enter(path, context)?;
    let bytes = context.main_file(path)?;
    read_bytes(&bytes, path, context)
}

fn read_bytes(bytes: &[u8], name: &Path, context: &mut Context) -> Result<(), LoadError> {
    check(bytes.len() as u64, context.limits.file_bytes, "bytes")?;
    #[cfg(feature = "zip")]
    if let Some(path) = crate::load::loader::zipped::enter_bytes(bytes, name, context)? {
        let bytes = context.main_file(&path)?;
        return match crate::load::loader::zipped::enter_bytes(&bytes, &path, context)? {
            Some(inner) => read_format(&context.main_file(&inner)?, &inner, context),
            None => read_format(&bytes, &path, context),
        };
    }
    read_format(bytes, name, context)
}

fn read_format(bytes: &[u8], name: &Path, context: &mut Context) -> Result<(), LoadError> {
    let row = identify::format(bytes, name)?;
    let provenance = &mut context.model.provenance;
    provenance.format = Some(row.format);
    provenance.up = row.up;
    provenance.is_up_stated = row.states_up;
    let read = row.read.ok_or_else(|| LoadError::needs_feature("this format", row.format.name()))?;
    read(bytes, context)?;
    // If damage has left nothing to show, it is the error.
    context.take_first_fault().filter(|_| context.model.parts.is_empty()).map_or(Ok(()), Err)
}

fn finish(mut context: Context) -> Result<Model, LoadError> {
    context.progress(1, 1)?;
    let primitives: usize = context.model.parts.iter().map(|part| part.mesh.data().geometry.primitive_count()).sum();
    if primitives == 0 {
        let why = context
            .model
            .provenance
            .warnings
            .first()
            .map_or("it has no faces, lines or points", |(_, message)| message);
        return Err(LoadError::new(LoadErrorKind::NotAModel, format_args!("the model is empty: {why}")));
    }
    if let Some(clear) = context.model.materials.iter().find(|material| material.opacity == 0.0) {
        context.warn(
            WarningKind::Invisible,
            format!("material {:?} is fully clear, so its faces do not show", clear.name),
        );
    }
    #[cfg(feature = "zip")]
    crate::load::loader::zipped::omit_other_models(&mut context);
    context.model.arrange_tree();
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
