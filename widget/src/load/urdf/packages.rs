//! Finds the file that a `package://` path names, without ROS.

use std::path::{Path, PathBuf};

use crate::load::files::Files;

/// The package and the path in it, of `package://`, Gazebo's `model://` or a leftover `$(find …)`.
pub(super) fn split(name: &str) -> Option<(&str, &str)> {
    let by_scheme = || ["package://", "model://"].iter().find_map(|scheme| name.strip_prefix(scheme))?.split_once('/');
    let by_find = || name.strip_prefix("file://").unwrap_or(name).strip_prefix("$(find ")?.split_once(")/");
    by_scheme().or_else(by_find)
}

/// The package is a folder that the caller has named, or else the nearest one of its name: above
/// `folder`, or beside a folder above it. Failing that, its folder has been renamed, as a download's is.
pub(super) fn locate(
    package: &str,
    path: &str,
    folder: Option<PathBuf>,
    known: &[(String, PathBuf)],
    files: &mut Files,
) -> Option<PathBuf> {
    let steps: Vec<&str> = path.split(['/', '\\']).filter(|step| !step.is_empty() && !step.contains(':')).collect();
    // A robot in a zip file finds its packages in that.
    let archive = folder.as_deref().and_then(|folder| files.archive_of(folder)).map(Path::to_owned);
    let folder = if archive.is_some() { folder } else { folder.and_then(|folder| folder.canonicalize().ok()) };
    let is_within = |above: &&Path| archive.as_ref().is_none_or(|root| above.starts_with(root));
    let above = || folder.iter().flat_map(|folder| folder.ancestors()).filter(is_within);
    let given = known.iter().filter(|(name, _)| name == package).map(|(_, root)| root.clone());
    let named = above().filter(|above| above.file_name().is_some_and(|name| name == package)).map(Path::to_owned);
    let beside = above().filter(|_| !package.contains([':', '\\'])).map(|above| above.join(package));
    // Only a folder that holds the path's first step is worth listing for another letter case.
    let may_hold = |above: &&Path| archive.is_some() || steps.first().is_some_and(|step| above.join(step).exists());
    let renamed = above().filter(may_hold).map(Path::to_owned);
    given.chain(named).chain(beside).chain(renamed).find_map(|root| files.descend(&root, &steps))
}
