//! Finds the files that a model names, despite the habits of the machine that wrote it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Opens a regular file and returns its size. A pipe or device could block for ever.
pub(super) fn open_regular(path: &Path) -> io::Result<(File, u64)> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other(if metadata.is_dir() { "it is a folder" } else { "it is not a regular file" }));
    }
    Ok((File::open(path)?, metadata.len()))
}

pub(super) fn read_sized(file: File, size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize)?;
    file.take(size).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Looks for `name` from `folder`: as written, then by ever shorter endings of its path, then in
/// a `textures` folder. Backslashes separate, and letter case may differ.
pub(super) fn locate(folder: &Path, name: &str) -> io::Result<PathBuf> {
    let name = name.replace('\\', "/");
    let name = name.strip_prefix("file://").unwrap_or(&name);
    if name.contains("://") {
        return Err(io::Error::other("files are never fetched from the network"));
    }
    // A drive letter would make `join` leave the folder.
    let steps: Vec<&str> =
        name.split('/').filter(|step| !step.is_empty() && *step != "." && !step.contains(':')).collect();
    let beside = (0..steps.len()).rev().take(16).rev().find_map(|skipped| descend(folder, &steps[skipped..]));
    let in_textures = || descend(folder, &["textures", steps.last()?]);
    // Two slashes name a network share on Windows.
    let as_written =
        || Some(PathBuf::from(name)).filter(|path| path.is_absolute() && !name.starts_with("//") && path.exists());
    beside
        .or_else(in_textures)
        .or_else(as_written)
        .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "it was not found"))
}

pub(super) fn descend(folder: &Path, steps: &[&str]) -> Option<PathBuf> {
    steps.iter().try_fold(folder.to_owned(), |folder, step| {
        let exact = folder.join(step);
        if exact.exists() {
            return Some(exact);
        }
        let wanted = step.to_lowercase();
        let entries = fs::read_dir(&folder).ok()?.flatten();
        entries
            .filter(|entry| entry.file_name().to_string_lossy().to_lowercase() == wanted)
            .map(|entry| entry.path())
            .min()
    })
}
