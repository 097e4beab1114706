//! Which files on disk a model may name. Its author chose the names, and what they lead to ends up in a picture.

use std::io;
use std::path::{Path, PathBuf};

/// What programs and sharing sites call the folders that they keep beside a model's own.
const PROJECT_FOLDERS: [&str; 14] = [
    "textures",
    "texture",
    "tex",
    "maps",
    "images",
    "sourceimages",
    "materials",
    "material",
    "mtl",
    "meshes",
    "mesh",
    "models",
    "buffers",
    "assets",
];
/// A folder that holds one of these is a package of ROS or a model of Gazebo.
const MANIFESTS: [&str; 3] = ["package.xml", "manifest.xml", "model.config"];

pub(crate) struct Reach<'a> {
    /// The model's own file, and the mesh that is being read for it.
    pub model_files: &'a [PathBuf],
    /// The caller's folders.
    pub allowed: Vec<&'a PathBuf>,
}

impl Reach<'_> {
    /// Links are followed first, since a download can hold those too.
    pub fn holds(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        let mut model_folders = self.model_files.iter().flat_map(|file| folders_of(file)).flatten();
        let mut allowed = self.allowed.iter().filter_map(|folder| folder.canonicalize().ok());
        model_folders.any(|folder| path.starts_with(&folder) || is_in_project(&path, &folder))
            || allowed.any(|folder| path.starts_with(folder))
    }

    /// Why `path` is not read, and how it can be.
    pub fn refusal(path: &Path) -> io::Error {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = as_typed(path.parent().unwrap_or(&path));
        let advice = format!(
            "it lies outside the model's folder and project; to read it, give --allow-folder (in a program, \
             Loader::with_allowed_folder) {folder}"
        );
        io::Error::new(io::ErrorKind::PermissionDenied, advice)
    }
}

/// A canonical path without the `\\?\` that Windows puts before it.
fn as_typed(path: &Path) -> String {
    let text = path.to_string_lossy();
    match text.strip_prefix(r"\\?\UNC\") {
        Some(share) => format!(r"\\{share}"),
        None => text.trim_start_matches(r"\\?\").to_owned(),
    }
}

/// The folder that a file is named in and, if it is a link, the one that it leads to.
fn folders_of(file: &Path) -> [Option<PathBuf>; 2] {
    let named_in = std::path::absolute(file).ok().and_then(|file| file.parent()?.canonicalize().ok());
    [named_in, file.canonicalize().ok().and_then(|file| file.parent().map(Path::to_owned))]
}

/// Whether `path` is in the package that `folder` is in, or in a project folder beside it.
fn is_in_project(path: &Path, folder: &Path) -> bool {
    let projects = || folder.ancestors().take_while(|above| may_be_project(above));
    let is_in_package = projects().find(|above| is_package(above)).is_some_and(|package| path.starts_with(package));
    let holds_in_project_folder = |project: &Path| {
        let first_step = path.strip_prefix(project).ok().and_then(|below| below.parent()?.iter().next());
        first_step.is_some_and(|step| PROJECT_FOLDERS.iter().any(|name| step.eq_ignore_ascii_case(name)))
    };
    // A model is in a folder of its project, such as `source`, or one below that, such as `meshes/visual`.
    is_in_package || projects().skip(1).take(2).any(holds_in_project_folder)
}

/// The home folder and those above it hold all that the user has, and `~/Images` may be the family album.
pub(crate) fn may_be_project(folder: &Path) -> bool {
    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
    folder.parent().is_some() && home.is_none_or(|home| !home.starts_with(folder))
}

pub(crate) fn is_package(folder: &Path) -> bool {
    MANIFESTS.iter().any(|manifest| folder.join(manifest).is_file())
}
