//! Finds the files that a model names, despite the habits of the machine that wrote it.

use std::io;
use std::path::{Path, PathBuf};

use super::Files;

/// Each ending of a path is a search of its own, so only those of up to this many steps are tried.
const MOST_STEPS: usize = 16;

/// Looks for `name` from `folder`: as written, then by ever shorter endings of its path, then in
/// a `textures` folder. Backslashes separate, and letter case and accents may be written otherwise.
pub(crate) fn locate(
    files: &mut Files,
    folder: &Path,
    name: &str,
    is_allowed: &mut dyn FnMut(&Path) -> bool,
) -> io::Result<PathBuf> {
    let name = name.replace('\\', "/");
    let name = without_file_scheme(&name);
    if name.contains("://") {
        return Err(io::Error::other("files are never fetched from the network"));
    }
    let steps = steps(name);
    // Two slashes name a network share on Windows.
    let is_on_disk = files.archive_of(folder).is_none() && !name.starts_with("//");
    let as_written = || Some(PathBuf::from(name)).filter(|path| is_on_disk && path.is_absolute() && path.exists());
    let file = steps.last().copied().unwrap_or_default();
    // Downloads keep the model in `source`, beside that folder.
    let in_textures = [&["textures", file][..], &["..", "textures", file]];
    let endings = (steps.len().saturating_sub(MOST_STEPS)..steps.len()).map(|skipped| &steps[skipped..]);
    let nearby = endings.chain(in_textures).take_while(|_| !file.is_empty());
    (nearby.filter_map(|steps| files.descend(folder, steps)))
        .chain(std::iter::once_with(as_written).flatten())
        .find(|path| is_allowed(path))
        .ok_or_else(not_found)
}

/// On Windows, `file:///C:/a.png` is `C:/a.png`.
fn without_file_scheme(name: &str) -> &str {
    let path = name.strip_prefix("file://").unwrap_or(name);
    match path.as_bytes() {
        [b'/', drive, b':', ..] if cfg!(windows) && drive.is_ascii_alphabetic() => &path[1..],
        _ => path,
    }
}

pub(crate) fn not_found() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "it was not found")
}

/// Where a file that [`locate`] has not found is likeliest to arrive.
pub(crate) fn likely_places(folder: &Path, name: &str) -> Vec<PathBuf> {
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
