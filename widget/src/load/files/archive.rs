//! Zip files, read in place.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use zip::ZipArchive;

use super::listing::Listing;
use super::regular_file;
use crate::basics::locked::Locked;
use crate::load::error::{LoadError, LoadErrorKind};
use crate::load::limits::check;

/// Beyond these it is no folder of models, and listing it would be slow.
const MOST_FILES: u64 = 1_000_000;
const MOST_LEVELS: usize = 64;

trait Source: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Source for T {}

/// The list of the files in a zip file. It is cheap to clone.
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
#[derive(Clone)]
pub struct Archive(Arc<Contents>);

struct Contents {
    /// What messages call it.
    name: PathBuf,
    stored_bytes: u64,
    zip: Locked<ZipArchive<Box<dyn Source>>>,
    /// Of each folder in it, once a companion is looked for.
    listings: OnceLock<HashMap<PathBuf, Listing>>,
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
        file.and_then(|(file, size)| Self::read(BufReader::new(file), size, path)).map_err(|error| error.in_file(path))
    }

    /// Reads the directory of a zip file in memory. `name` is for messages, and may be empty.
    ///
    /// # Errors
    /// As for [`Self::open`].
    pub fn from_bytes(bytes: impl Into<Arc<[u8]>>, name: impl AsRef<Path>) -> Result<Self, LoadError> {
        let bytes = bytes.into();
        let name = name.as_ref();
        let size = bytes.len() as u64;
        // Every path starts with an empty one, so nameless bytes need a name.
        let root = if name.file_name().is_some() { name } else { Path::new("archive.zip") };
        Self::read(Cursor::new(bytes), size, root).map_err(|error| error.in_file(name))
    }

    /// The zip file on disk that `path` is, or goes through. It is told by its extension, and is not opened.
    #[must_use]
    pub fn root_of(path: &Path) -> Option<&Path> {
        path.ancestors().find(|above| has_extension(above, "zip") && above.is_file())
    }

    fn read(source: impl Source + 'static, stored_bytes: u64, name: &Path) -> Result<Self, LoadError> {
        let mut zip = ZipArchive::new(Box::new(source) as Box<dyn Source>).map_err(|cause| {
            let message = format!("its ZIP directory is missing or damaged, as by a cut-off download ({cause})");
            LoadError::new(LoadErrorKind::Truncated, message)
        })?;
        check(zip.len() as u64, MOST_FILES, "files in an archive")?;
        let mut files = Vec::new();
        let mut numbers = HashMap::new();
        for number in 0..zip.len() {
            let Ok(file) = zip.by_index_raw(number) else { continue };
            let path = file.name().ok().and_then(|name| inner_path(&name)).filter(|_| file.is_file());
            if let Some(path) = path.filter(|path| numbers.insert(path.clone(), number).is_none()) {
                files.push(ArchivedFile { path, size: file.size() });
            }
        }
        let name = name.to_owned();
        let zip = Locked::new(zip);
        Ok(Self(Arc::new(Contents { name, stored_bytes, zip, listings: OnceLock::new(), files, numbers })))
    }

    /// Its files in the order that they are stored, without folders, links and macOS's `__MACOSX`.
    #[must_use]
    pub fn files(&self) -> &[ArchivedFile] {
        &self.0.files
    }

    pub(crate) fn name(&self) -> &Path {
        &self.0.name
    }

    pub(crate) fn stored_bytes(&self) -> u64 {
        self.0.stored_bytes
    }

    pub(crate) fn listing(&self, folder: &Path) -> Option<&Listing> {
        let list_all = || {
            let mut listings = HashMap::<PathBuf, Listing>::new();
            for file in self.files() {
                for (folder, name) in file.path.ancestors().map_while(|path| path.parent().zip(path.file_name())) {
                    if !listings.entry(folder.to_owned()).or_default().insert(name) {
                        break;
                    }
                }
            }
            listings
        };
        self.0.listings.get_or_init(list_all).get(folder)
    }

    /// Gives `read` a reader of one file, and the size that the directory gives it.
    pub(crate) fn read_file<T>(
        &self,
        path: &Path,
        read: impl FnOnce(&mut dyn Read, u64) -> io::Result<T>,
    ) -> io::Result<T> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "it is not in the zip file");
        let number = *self.0.numbers.get(path).ok_or_else(missing)?;
        let mut zip = self.0.zip.lock();
        let mut file = zip.by_index(number)?;
        let size = file.size();
        read(&mut file, size)
    }
}

pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn inner_path(name: &str) -> Option<PathBuf> {
    let steps = name.split(['/', '\\']).filter(|step| !matches!(*step, "" | "." | "..") && !step.ends_with(':'));
    let path: PathBuf = steps.map(|step| if cfg!(windows) { step.replace(':', "_") } else { step.into() }).collect();
    ((1..=MOST_LEVELS).contains(&path.iter().count()) && !path.starts_with("__MACOSX")).then_some(path)
}

impl fmt::Debug for Archive {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Archive").field("files", &self.files().len()).finish_non_exhaustive()
    }
}
