//! What the user has allowed for reading models: converters, and folders that companions may come from.

use std::path::{Path, PathBuf};

use ratatui_viewport3d::Loader;

use super::converters::Converters;

#[derive(Debug, Default)]
pub struct Reader {
    pub converters: Converters,
    /// Those of `--allow-folder`, and those that the browser was opened on.
    pub allowed_folders: Vec<PathBuf>,
}

impl Reader {
    pub fn loader<'a>(&self) -> Loader<'a> {
        self.allowed_folders.iter().fold(Loader::new(), Loader::with_allowed_folder)
    }

    /// For what a converter has made of `source`, which may name the images beside that.
    pub fn loader_of_converted<'a>(&self, source: &Path) -> Loader<'a> {
        let folder = std::path::absolute(source).ok().and_then(|source| source.parent().map(Path::to_owned));
        folder.into_iter().fold(self.loader(), Loader::with_allowed_folder)
    }
}
