//! Finds the files that a model names, despite the habits of the machine that wrote it.

use std::io;
use std::path::{Path, PathBuf};

use super::files::Files;

/// Looks for `name` from `folder`: as written, then by ever shorter endings of its path, then in
/// a `textures` folder. Backslashes separate, and letter case may differ.
pub(super) fn locate(files: &mut Files, folder: &Path, name: &str) -> io::Result<PathBuf> {
    let name = name.replace('\\', "/");
    let name = name.strip_prefix("file://").unwrap_or(&name);
    if name.contains("://") {
        return Err(io::Error::other("files are never fetched from the network"));
    }
    let steps = steps(name);
    // Two slashes name a network share on Windows.
    let is_on_disk = files.archive_of(folder).is_none() && !name.starts_with("//");
    let as_written = || Some(PathBuf::from(name)).filter(|path| is_on_disk && path.is_absolute() && path.exists());
    (0..steps.len())
        .rev()
        .take(16)
        .rev()
        .find_map(|skipped| files.descend(folder, &steps[skipped..]))
        .or_else(|| files.descend(folder, &["textures", steps.last()?]))
        // Downloads keep the model in `source`, beside that folder.
        .or_else(|| files.descend(folder, &["..", "textures", steps.last()?]))
        .or_else(as_written)
        .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "it was not found"))
}

/// Where a file that [`locate`] has not found is likeliest to arrive.
pub(super) fn likely_places(folder: &Path, name: &str) -> Vec<PathBuf> {
    let steps = steps(name);
    let Some(file) = steps.last() else { return Vec::new() };
    let mut places = vec![folder.join(steps.join("/")), folder.join(file), folder.join("textures").join(file)];
    places.dedup();
    places
}

fn steps(name: &str) -> Vec<&str> {
    // A drive letter would make `join` leave the folder.
    name.split(['/', '\\']).filter(|step| !step.is_empty() && *step != "." && !step.contains(':')).collect()
}
