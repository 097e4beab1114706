//! Finds the file that a `package://` path names, without ROS.

use std::io;
use std::path::{Path, PathBuf};

use crate::load::files::{Files, companions, reach};

/// The package and the path in it, of `package://`, Gazebo's `model://` or a leftover `$(find …)`. Some
/// exporters name no package.
pub(super) fn split(name: &str) -> Option<(&str, &str)> {
    let by_scheme = || {
        let rest = ["package://", "model://"].iter().find_map(|scheme| name.strip_prefix(scheme))?;
        Some(rest.split_once('/').unwrap_or(("", rest)))
    };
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
    is_allowed: &mut dyn FnMut(&Path) -> bool,
) -> io::Result<PathBuf> {
    let steps: Vec<&str> = path.split(['/', '\\']).filter(|step| !step.is_empty() && !step.contains(':')).collect();
    // A robot in a zip file finds its packages in that.
    let archive = folder.as_deref().and_then(|folder| files.archive_of(folder)).map(Path::to_owned);
    let folder = if archive.is_some() { folder } else { folder.and_then(|folder| folder.canonicalize().ok()) };
    let is_within = |above: &&Path| archive.as_ref().is_none_or(|root| above.starts_with(root));
    let above = || folder.iter().flat_map(|folder| folder.ancestors()).filter(is_within);
    let given = known.iter().filter(|(name, _)| name == package).map(|(_, root)| root.clone());
    let named = above().filter(|above| above.file_name().is_some_and(|name| name == package)).map(Path::to_owned);
    let beside =
        above().filter(|_| !package.is_empty() && !package.contains([':', '\\'])).map(|above| above.join(package));
    // Only a folder that holds the path's first step is worth listing for another letter case.
    let may_hold = |above: &&Path| archive.is_some() || steps.first().is_some_and(|step| above.join(step).exists());
    let renamed = above().filter(may_hold).map(Path::to_owned);
    let by_path = given.chain(named).chain(beside).chain(renamed).map(|root| (root, &steps[..]));
    // A file that is named without a folder is likeliest in the usual one.
    let in_meshes = ["meshes", steps.last().copied().unwrap_or_default()];
    let by_custom = above().take(2).filter(|_| package.is_empty()).map(|above| (above.to_owned(), &in_meshes[..]));
    let mut finds = by_path.chain(by_custom).filter_map(|(root, steps)| Some((files.descend(&root, steps)?, root)));
    let allowed = finds.find(|(path, root)| is_of_a_robot(path, root) || is_allowed(path));
    allowed.map(|(path, _)| path).ok_or_else(companions::not_found)
}

/// Whether `root` is a package that holds `path`. A copy often lacks the manifest, and then only its meshes count.
fn is_of_a_robot(path: &Path, root: &Path) -> bool {
    let (Ok(path), Ok(root)) = (path.canonicalize(), root.canonicalize()) else { return false };
    let is_mesh = |below: &Path| below.iter().any(|step| step.eq_ignore_ascii_case("meshes"));
    reach::may_be_project(&root)
        && path.strip_prefix(&root).is_ok_and(|below| reach::is_package(&root) || is_mesh(below))
}
