//! One row of the list: a model or a folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::zips;
use crate::text::printable;

/// Where a model's bytes come from.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Source {
    File(PathBuf),
    /// An index into [`SAMPLES`](crate::files::samples::SAMPLES).
    Sample(usize),
    Piped(Arc<[u8]>),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Target {
    Model(Source),
    Folder(PathBuf),
}

#[derive(Debug, Clone)]
pub struct Entry {
    /// Printable. A folder's ends in a slash.
    pub name: String,
    pub target: Target,
    pub size: Option<u64>,
    pub modified: Option<SystemTime>,
    /// It is no model, and is listed only because all files are.
    pub is_other: bool,
}

impl Entry {
    /// A zip file is a folder. Symlinks are followed. A broken one is listed as a model, whose error then names the cause.
    pub fn at(path: PathBuf, name: &Path) -> Self {
        let name = printable(&name.to_string_lossy());
        let metadata = fs::metadata(&path).ok();
        let modified = metadata.as_ref().and_then(|metadata| metadata.modified().ok());
        match metadata {
            Some(metadata) if metadata.is_dir() || zips::has_zip_name(&path) => Self {
                name: format!("{}/", name.trim_end_matches('/')),
                target: Target::Folder(path),
                size: None,
                modified,
                is_other: false,
            },
            _ => Self {
                name,
                target: Target::Model(Source::File(path)),
                size: metadata.map(|metadata| metadata.len()),
                modified,
                is_other: false,
            },
        }
    }

    /// One in a zip file, at `name` below `folder`. Only a file has a size.
    pub fn archived(folder: &Path, name: &Path, size: Option<u64>) -> Self {
        let path = folder.join(name);
        let name = printable(&name.to_string_lossy());
        match size {
            Some(_) => Self { name, target: Target::Model(Source::File(path)), size, modified: None, is_other: false },
            None => Self { name: name + "/", target: Target::Folder(path), size, modified: None, is_other: false },
        }
    }

    pub fn unfiled(name: &str, source: Source) -> Self {
        Self { name: name.into(), target: Target::Model(source), size: None, modified: None, is_other: false }
    }

    pub fn source(&self) -> Option<&Source> {
        match &self.target {
            Target::Model(source) => Some(source),
            Target::Folder(_) => None,
        }
    }
}
