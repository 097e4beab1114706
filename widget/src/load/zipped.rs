//! Finds the model that a path through a zip file names, or a zip file's main model.

use std::cmp::Reverse;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::archive::{Archive, ArchivedFile, has_extension};
use super::context::Context;
use super::error::{LoadError, LoadErrorKind, Result};
use super::formats;
use crate::model::provenance::Format;
use crate::model::warning::WarningKind;

/// Mounts the zip file that `path` is or goes through, if any. Returns the path of the file to read.
pub(super) fn enter(path: &Path, context: &mut Context) -> Result<PathBuf> {
    match Archive::root_of(path) {
        Some(root) if root != path => context.files.mount(root, Archive::open(root)?),
        // If it is no zip file after all, its bytes will say what it is.
        Some(root) => {
            if let Some(archive) = Archive::open(root).ok().filter(|archive| !is_3mf(archive)) {
                return mount_for_main_model(archive, root, context);
            }
        }
        None => {}
    }
    Ok(path.to_owned())
}

/// If `bytes` are a zip file and no 3MF, mounts them, and returns the path of the main model.
pub(super) fn enter_bytes(bytes: &[u8], name: &Path, context: &mut Context) -> Result<Option<PathBuf>> {
    if !bytes.starts_with(b"PK\x03\x04") || has_extension(name, "3mf") {
        return Ok(None);
    }
    // Every path starts with an empty one, so nameless bytes need a name.
    let root = if name.file_name().is_some() { name } else { Path::new("archive.zip") };
    match Archive::read(Cursor::new(bytes.to_vec()))? {
        archive if is_3mf(&archive) => Ok(None),
        archive => mount_for_main_model(archive, root, context).map(Some),
    }
}

fn is_3mf(archive: &Archive) -> bool {
    archive.files().iter().any(|file| has_extension(&file.path, "model"))
}

/// The main model is a robot, whose meshes the others are, or else the largest of the outermost.
fn mount_for_main_model(archive: Archive, root: &Path, context: &mut Context) -> Result<PathBuf> {
    let is_hidden = |file: &ArchivedFile| file.path.iter().any(|step| step.as_encoded_bytes().starts_with(b"."));
    let models: Vec<_> = (archive.files().iter())
        .filter(|file| !is_hidden(file) && !has_extension(&file.path, "xacro"))
        .filter_map(|file| Some((formats::by_name(&file.path)?.format, file)))
        .collect();
    let main = (models.iter())
        .min_by_key(|(format, file)| (*format != Format::Urdf, file.path.iter().count(), Reverse(file.size)))
        .map(|(_, file)| file.path.clone())
        // Sharing sites wrap the author's own zip file in theirs.
        .or_else(|| archive.files().iter().map(|file| file.path.clone()).find(|path| has_extension(path, "zip")))
        .ok_or_else(|| LoadError::new(LoadErrorKind::NotAModel, "this is a ZIP archive without a model in it"))?;
    if models.len() > 1 {
        let warning = format_args!("the zip file holds {} models, and this is {}", models.len(), main.display());
        context.warn(WarningKind::Invisible, warning);
    }
    context.files.mount(root, archive);
    Ok(root.join(main))
}
