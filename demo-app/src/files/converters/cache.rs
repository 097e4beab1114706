//! What converters have made: a folder for each result, in the user's cache.

use std::cmp::Reverse;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::time::SystemTime;

use anyhow::{Context, Result};
use ratatui_viewport3d::Format;
use tempfile::TempDir;

use super::command::OUTPUT_STEM;

/// Beyond this, the oldest results go.
const MOST_BYTES: u64 = 1 << 30;

/// Tells this run of the program from all others.
static THIS_RUN: LazyLock<(u32, SystemTime)> = LazyLock::new(|| (std::process::id(), SystemTime::now()));
/// The folders of the results that hold only for this run.
static PASSING: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn remove_passing_results() {
    for folder in PASSING.lock().iter_mut().flat_map(|folders| folders.drain(..)) {
        let _ = fs::remove_dir_all(folder);
    }
}

pub struct Entry {
    root: PathBuf,
    folder: PathBuf,
}

fn children(folder: &Path) -> impl Iterator<Item = fs::DirEntry> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn model_in(folder: &Path) -> Option<PathBuf> {
    let is_model =
        |path: &PathBuf| path.file_stem().is_some_and(|stem| stem == OUTPUT_STEM) && Format::from_path(path).is_some();
    children(folder).map(|child| child.path()).filter(is_model).min()
}

impl Entry {
    /// Unless `key` is all that the result depends on, no later run uses it.
    pub fn of(key: impl Hash, is_all: bool) -> Result<Self> {
        let root = dirs::cache_dir()
            .context("there is no folder to keep converted models in")?
            .join("viewport3d")
            .join("converted");
        let mut hasher = DefaultHasher::new();
        (key, (!is_all).then(|| *THIS_RUN)).hash(&mut hasher);
        let folder = root.join(format!("{:016x}", hasher.finish()));
        if !is_all {
            PASSING.lock().iter_mut().for_each(|folders| folders.push(folder.clone()));
        }
        Ok(Self { root, folder })
    }

    pub fn model(&self) -> Option<PathBuf> {
        model_in(&self.folder)
    }

    /// A folder to convert into. Nothing half written is ever taken for a result.
    pub fn draft(&self) -> Result<TempDir> {
        let draft = fs::create_dir_all(&self.root).and_then(|()| TempDir::new_in(&self.root));
        draft.with_context(|| format!("{} cannot be written", self.root.display()))
    }

    /// Makes a draft the result, if it holds a model.
    pub fn keep(&self, draft: TempDir) -> Result<Option<PathBuf>> {
        if model_in(draft.path()).is_none() {
            return Ok(None);
        }
        let _ = fs::remove_dir_all(&self.folder);
        // It fails if another thread or program has just kept the same result.
        if let Err(cause) = fs::rename(draft.path(), &self.folder)
            && self.model().is_none()
        {
            return Err(cause).with_context(|| format!("{} cannot be written", self.folder.display()));
        }
        self.prune();
        Ok(self.model())
    }

    fn prune(&self) {
        let mut results: Vec<_> = children(&self.root)
            .map(|result| (result.metadata().and_then(|it| it.modified()).ok(), result.path()))
            .collect();
        results.sort_by_key(|(modified, _)| Reverse(*modified));
        let mut total = 0;
        for (_, folder) in results {
            total +=
                children(&folder).filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum::<u64>();
            if total > MOST_BYTES && folder != self.folder {
                let _ = fs::remove_dir_all(folder);
            }
        }
    }
}
