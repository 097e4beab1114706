//! Zip files as folders.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use ratatui_viewport3d::Archive;

pub fn has_zip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// The files at any depth below a folder in the zip file at `root`, relative to that folder, with their sizes.
pub fn files_below(root: &Path, folder: &Path) -> io::Result<Vec<(PathBuf, u64)>> {
    let archive = Archive::open(root).map_err(|error| io::Error::other(error.message()))?;
    let inner = folder.strip_prefix(root).unwrap_or(folder);
    let below =
        archive.files().iter().filter_map(|file| Some((file.path.strip_prefix(inner).ok()?.to_owned(), file.size)));
    Ok(below.filter(|(path, _)| !path.as_os_str().is_empty()).collect())
}

/// The names in such a folder. Files have a size, and folders none.
pub fn children(root: &Path, folder: &Path) -> io::Result<BTreeMap<OsString, Option<u64>>> {
    let child = |(path, size): (PathBuf, u64)| {
        Some((path.iter().next()?.to_owned(), Some(size).filter(|_| path.iter().count() == 1)))
    };
    Ok(files_below(root, folder)?.into_iter().filter_map(child).collect())
}
