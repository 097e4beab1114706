//! The models in a zip file: all of them, its main one, or the one that a path through it names.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use crate::load::context::Context;
use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::load::files::archive::{Archive, ArchivedFile, has_extension};
use crate::model::provenance::Format;
use crate::model::warning::WarningKind;

/// A warning names no more of the other models than this.
const MOST_NAMES: usize = 5;
/// The extensions of models, and of archives that may hold some, that nothing here reads. A verdict must not pass
/// over them.
const UNREAD: &str = "iges igs brep x_t x_b sat jt ifc scad fcstd f3d f3z sldprt sldasm ipt iam catpart \
    catproduct prt 3dm skp blend max c4d ma mb lwo ztl abc usd usda usdc usdz amf 3ds x3d wrl vrml vox vtk vtp vtu \
    e57 splat spz 7z rar tar gz tgz";

fn is_unread(path: &Path) -> bool {
    UNREAD.split(' ').any(|extension| has_extension(path, extension))
}

impl Archive {
    /// The files that are models or further zip files, without hidden ones. The first is the main model: a robot,
    /// whose meshes the others are, or else the largest of the outermost. Last come those in formats that have no
    /// reader, such as IGES, and fail to load. A 3MF file is no folder of models, and has none.
    ///
    /// ```no_run
    /// # use ratatui_viewport3d::{Archive, Inspector, Loader};
    /// let kit = Archive::open("kit.zip")?;
    /// for file in kit.models() {
    ///     let model = Loader::new().load_archived(&kit, &file.path)?;
    ///     assert!(Inspector::new().check(&model)?.is_sound());
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn models(&self) -> Vec<&ArchivedFile> {
        let is_hidden = |file: &ArchivedFile| file.path.iter().any(|step| step.as_encoded_bytes().starts_with(b"."));
        let is_model = |file: &&ArchivedFile| {
            let is_template = has_extension(&file.path, "xacro");
            let is_known =
                || has_extension(&file.path, "zip") || is_unread(&file.path) || self.format_of(file).is_some();
            !is_hidden(file) && !is_template && is_known()
        };
        if self.is_3mf() {
            return Vec::new();
        }
        let mut models: Vec<_> = self.files().iter().filter(is_model).collect();
        models.sort_by_cached_key(|file| {
            let format = Format::from_path(&file.path);
            // Sharing sites wrap the author's own zip file in theirs.
            (
                is_unread(&file.path),
                format != Some(Format::Urdf),
                format.is_none(),
                file.path.iter().count(),
                Reverse(file.size),
            )
        });
        models
    }

    /// The format of one of its files, as [`Format::of_file`] tells it.
    #[must_use]
    pub fn format_of(&self, file: &ArchivedFile) -> Option<Format> {
        Format::of_name_or_start(&file.path, |take| self.read_file(&file.path, |reader, _| take(reader)))
    }

    fn is_3mf(&self) -> bool {
        self.files().iter().any(|file| has_extension(&file.path, "model"))
    }
}

/// Mounts the zip file that `path` is or goes through, if any. Returns the path of the file to read.
pub(crate) fn enter(path: &Path, context: &mut Context) -> Result<PathBuf> {
    match Archive::root_of(path) {
        Some(root) if root != path => mount(Archive::open(root)?, context),
        // If it is no zip file after all, its bytes will say what it is.
        Some(root) => {
            if let Some(archive) = Archive::open(root).ok().filter(|archive| !archive.is_3mf()) {
                mount(archive.clone(), context);
                return main_model(&archive, context);
            }
        }
        None => {}
    }
    Ok(path.to_owned())
}

pub(crate) fn mount(archive: Archive, context: &mut Context) {
    context.stored_bytes += archive.stored_bytes();
    context.files.mount(archive);
}

/// If `bytes` are a zip file and no 3MF, mounts them, and returns the path of the main model.
pub(crate) fn enter_bytes(bytes: &[u8], name: &Path, context: &mut Context) -> Result<Option<PathBuf>> {
    if !bytes.starts_with(b"PK\x03\x04") || has_extension(name, "3mf") {
        return Ok(None);
    }
    let archive = Archive::from_bytes(bytes, name)?;
    if archive.is_3mf() {
        return Ok(None);
    }
    context.files.mount(archive.clone());
    main_model(&archive, context).map(Some)
}

fn main_model(archive: &Archive, context: &mut Context) -> Result<PathBuf> {
    let mut paths = archive.models().into_iter().map(|file| archive.name().join(&file.path));
    let none = || LoadError::new(LoadErrorKind::NotAModel, "this is a ZIP archive without a model in it");
    let main = paths.next().ok_or_else(none)?;
    if is_unread(&main) {
        let name = main.file_name().unwrap_or_default().display();
        let cause = format!("this is a ZIP archive without a model that can be read: {name} has no reader");
        return Err(LoadError::new(LoadErrorKind::NotAModel, cause));
    }
    context.other_models.extend(paths);
    Ok(main)
}

/// Names the models that the main one has not taken in as its meshes.
pub(crate) fn omit_other_models(context: &mut Context) {
    let companions: std::collections::HashSet<_> = context.model.provenance.companions.iter().collect();
    let others: Vec<_> = context.other_models.iter().filter(|path| !companions.contains(path)).collect();
    if others.is_empty() {
        return;
    }
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut names: Vec<String> = others.iter().take(MOST_NAMES).map(|path| name(path)).collect();
    names.extend((others.len() > MOST_NAMES).then(|| "…".into()));
    let main = context.model_files.first().map(|path| name(path)).unwrap_or_default();
    let warning =
        format!("the zip file holds {} models, and this is {main}, without {}", others.len() + 1, names.join(", "));
    context.omit(WarningKind::Invisible, warning);
}
