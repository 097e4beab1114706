//! Files on disk and in zip files, as one tree of paths.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[cfg(feature = "zip")]
use super::archive::Archive;
use super::regular_file;

/// A file is read in steps of this size, between which the load can be cancelled.
const STEP_BYTES: u64 = 16 << 20;

/// A folder's names by their lower case. Several may share one.
type Listing = HashMap<String, Vec<OsString>>;

#[derive(Default)]
pub(super) struct Files {
    /// Each folder is listed once, however many companions are missing from it.
    listings: HashMap<PathBuf, Listing>,
    /// The zip file that stands in for the folder at this path.
    #[cfg(feature = "zip")]
    mounted: Option<(PathBuf, Archive)>,
}

impl Files {
    #[cfg(feature = "zip")]
    pub fn mount(&mut self, root: &Path, archive: Archive) {
        self.listings.clear();
        for file in archive.files() {
            for path in file.path.ancestors() {
                let Some((folder, name)) = path.parent().zip(path.file_name()) else { break };
                let listing = self.listings.entry(root.join(folder)).or_default();
                let names = listing.entry(name.to_string_lossy().to_lowercase()).or_default();
                if names.iter().any(|known| known == name) {
                    break;
                }
                names.push(name.to_owned());
            }
        }
        self.mounted = Some((root.to_owned(), archive));
    }

    /// The path of the zip file that `path` is, or is in.
    pub fn archive_of(&self, #[allow(unused_variables)] path: &Path) -> Option<&Path> {
        #[cfg(feature = "zip")]
        if let Some((root, _)) = self.mounted.as_ref().filter(|(root, _)| path.starts_with(root)) {
            return Some(root);
        }
        None
    }

    /// Follows `steps` from `folder`. Letter case may differ, and no step leads out of a zip file.
    pub fn descend(&mut self, folder: &Path, steps: &[&str]) -> Option<PathBuf> {
        steps.iter().try_fold(folder.to_owned(), |folder, step| self.child(&folder, step))
    }

    fn child(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        match self.archive_of(folder) {
            Some(root) if name == ".." => return folder.parent().filter(|_| folder != root).map(Path::to_owned),
            Some(_) => {}
            None if folder.join(name).exists() => return Some(folder.join(name)),
            None => _ = self.listings.entry(folder.to_owned()).or_insert_with(|| list(folder)),
        }
        let names = self.listings.get(folder)?.get(&name.to_lowercase())?;
        names.iter().min_by_key(|known| (*known != name, *known)).map(|known| folder.join(known))
    }

    /// A reader of a regular file, and its size.
    pub fn open(&mut self, path: &Path) -> io::Result<(Box<dyn Read + '_>, u64)> {
        #[cfg(feature = "zip")]
        if let Some((root, archive)) = &mut self.mounted
            && let Ok(inner) = path.strip_prefix(root)
        {
            return archive.open_file(inner);
        }
        let (file, size) = regular_file::open(path)?;
        Ok((Box::new(file), size))
    }
}

fn list(folder: &Path) -> Listing {
    let mut listing = Listing::new();
    for name in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name()) {
        listing.entry(name.to_string_lossy().to_lowercase()).or_default().push(name);
    }
    listing
}

/// Reads no more than `size` bytes, for as long as `go_on`.
pub(super) fn read_sized(mut file: impl Read, size: u64, mut go_on: impl FnMut() -> bool) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize)?;
    while file.by_ref().take(STEP_BYTES.min(size - bytes.len() as u64)).read_to_end(&mut bytes)? as u64 == STEP_BYTES {
        if !go_on() {
            return Err(io::ErrorKind::Interrupted.into());
        }
    }
    // A zip file's reader checks the checksum when it meets the end.
    file.read(&mut [0]).map(|_| bytes)
}
