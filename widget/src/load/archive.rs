//! Zip files, read in place.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::error::{LoadError, LoadErrorKind};
use super::limits::check;
use super::regular_file;

/// Beyond these it is no folder of models, and listing it would be slow.
const MOST_FILES: u64 = 1_000_000;
const MOST_LEVELS: usize = 64;

trait Source: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Source for T {}

/// The list of the files in a zip file.
///
/// To load one, give [`Model::load`](crate::Model::load) a path that goes through the zip file as if
/// that were a folder. Its companions are found there too, and nothing is unpacked to disk.
///
/// ```no_run
/// # use std::path::Path;
/// # use ratatui_viewport3d::{Archive, Format, Model};
/// let zip = Path::new("parts.zip");
/// for file in Archive::open(zip)?.files().iter().filter(|file| Format::from_path(&file.path).is_some()) {
///     let model = Model::load(zip.join(&file.path))?;
/// }
/// # Ok::<(), ratatui_viewport3d::LoadError>(())
/// ```
pub struct Archive {
    zip: ZipArchive<Box<dyn Source>>,
    files: Vec<ArchivedFile>,
    /// The zip file's own number for each file.
    numbers: HashMap<PathBuf, usize>,
}

/// One file in an [`Archive`].
///
/// ```no_run
/// # use ratatui_viewport3d::Archive;
/// let archive = Archive::open("kit.zip")?;
/// let largest = archive.files().iter().max_by_key(|file| file.size).map(|file| &file.path);
/// # Ok::<(), ratatui_viewport3d::LoadError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArchivedFile {
    /// Relative to the archive, and never leading out of it.
    pub path: PathBuf,
    /// In bytes, unpacked.
    pub size: u64,
}

impl Archive {
    /// Reads the directory of a zip file.
    ///
    /// # Errors
    /// If it cannot be read, is no zip file, is cut off, or holds over a million files.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let file = regular_file::open(path).map_err(LoadError::unreadable);
        file.and_then(|(file, _)| Self::read(BufReader::new(file))).map_err(|error| error.in_file(path))
    }

    /// The zip file on disk that `path` is, or goes through. It is told by its extension, and is not opened.
    #[must_use]
    pub fn root_of(path: &Path) -> Option<&Path> {
        path.ancestors().find(|above| has_extension(above, "zip") && above.is_file())
    }

    pub(super) fn read(source: impl Read + Seek + Send + Sync + 'static) -> Result<Self, LoadError> {
        let mut zip = ZipArchive::new(Box::new(source) as Box<dyn Source>).map_err(|cause| {
            let message = format!("its ZIP directory is missing or damaged, as by a cut-off download ({cause})");
            LoadError::new(LoadErrorKind::Truncated, message).with_source(cause)
        })?;
        check(zip.len() as u64, MOST_FILES, "files in an archive")?;
        let (mut files, mut numbers) = (Vec::new(), HashMap::new());
        for number in 0..zip.len() {
            let Ok(file) = zip.by_index_raw(number) else { continue };
            let path = file.name().ok().and_then(|name| inner_path(&name)).filter(|_| file.is_file());
            if let Some(path) = path.filter(|path| numbers.insert(path.clone(), number).is_none()) {
                files.push(ArchivedFile { path, size: file.size() });
            }
        }
        Ok(Self { zip, files, numbers })
    }

    /// Its files in the order that they are stored, without folders, links and macOS's `__MACOSX`.
    #[must_use]
    pub fn files(&self) -> &[ArchivedFile] {
        &self.files
    }

    /// A reader of one file, and the size that the directory gives it.
    pub(super) fn open_file(&mut self, path: &Path) -> io::Result<(Box<dyn Read + '_>, u64)> {
        let number = self
            .numbers
            .get(path)
            .ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "it is not in the zip file"))?;
        let file = self.zip.by_index(*number)?;
        let size = file.size();
        Ok((Box::new(file), size))
    }
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn inner_path(name: &str) -> Option<PathBuf> {
    let steps = name.split(['/', '\\']).filter(|step| !matches!(*step, "" | "." | "..") && !step.ends_with(':'));
    let path: PathBuf = steps.map(|step| if cfg!(windows) { step.replace(':', "_") } else { step.into() }).collect();
    ((1..=MOST_LEVELS).contains(&path.iter().count()) && !path.starts_with("__MACOSX")).then_some(path)
}

impl fmt::Debug for Archive {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Archive").field("files", &self.files.len()).finish_non_exhaustive()
    }
}
