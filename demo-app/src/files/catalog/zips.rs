//! Zip files as folders.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use ratatui_viewport3d::Archive;
use ratatui_viewport3d::load::ArchivedFile;

#[derive(Clone, Copy)]
pub struct File {
    pub size: u64,
    /// Whether it is a model that needs no converter.
    pub has_format: bool,
}

pub fn has_zip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// The files at any depth below a folder in the zip file at `root`, relative to that folder.
pub fn files_below(root: &Path, folder: &Path) -> io::Result<Vec<(PathBuf, File)>> {
    let archive = Archive::open(root).map_err(|error| io::Error::other(error.message()))?;
    let inner = folder.strip_prefix(root).unwrap_or(folder);
    let below = |file: &ArchivedFile| {
        let path = file.path.strip_prefix(inner).ok().filter(|path| !path.as_os_str().is_empty())?;
        Some((path.to_owned(), File { size: file.size, has_format: archive.format_of(file).is_some() }))
    };
    Ok(archive.files().iter().filter_map(below).collect())
}

/// The names in such a folder. Those of folders have no file.
pub fn children(root: &Path, folder: &Path) -> io::Result<BTreeMap<OsString, Option<File>>> {
    let child = |(path, file): (PathBuf, File)| {
        Some((path.iter().next()?.to_owned(), Some(file).filter(|_| path.iter().count() == 1)))
    };
    Ok(files_below(root, folder)?.into_iter().filter_map(child).collect())
}
