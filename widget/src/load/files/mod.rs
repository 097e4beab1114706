//! Files on disk and in zip files, as one tree of paths.

#[cfg(feature = "zip")]
pub(crate) mod archive;
pub(crate) mod companions;
pub(crate) mod listing;
pub(crate) mod reach;
pub(crate) mod regular_file;

use std::collections::HashMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[cfg(feature = "zip")]
use self::archive::Archive;
use self::listing::Listing;

/// A file is read in steps of this size, between which the load can be cancelled.
const STEP_BYTES: u64 = 16 << 20;

#[derive(Default)]
pub(super) struct Files {
    /// Each folder is listed once, however many companions are missing from it.
    listings: HashMap<PathBuf, Listing>,
    /// The zip file that stands in for a folder of its name.
    #[cfg(feature = "zip")]
    mounted: Option<Archive>,
}

impl Files {
    #[cfg(feature = "zip")]
    pub fn mount(&mut self, archive: Archive) {
        self.mounted = Some(archive);
    }

    /// The path of the zip file that `path` is, or is in.
    pub fn archive_of(&self, #[allow(unused_variables)] path: &Path) -> Option<&Path> {
        #[cfg(feature = "zip")]
        if let Some(root) = self.mounted.as_ref().map(Archive::name).filter(|root| path.starts_with(root)) {
            return Some(root);
        }
        None
    }

    /// The zip file that `path` is in, and its path there.
    #[cfg(feature = "zip")]
    pub fn in_archive<'a>(&self, path: &'a Path) -> Option<(Archive, &'a Path)> {
        let archive = self.mounted.as_ref()?;
        Some((archive.clone(), path.strip_prefix(archive.name()).ok()?))
    }

    /// Follows `steps` from `folder`. Their spelling may differ, and no step leads out of a zip file.
    pub fn descend(&mut self, folder: &Path, steps: &[&str]) -> Option<PathBuf> {
        steps.iter().try_fold(folder.to_owned(), |folder, step| self.child(&folder, step))
    }

    fn child(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        #[cfg(feature = "zip")]
        if let Some((archive, inner)) = self.in_archive(folder) {
            return match name {
                ".." => inner.parent().and(folder.parent()).map(Path::to_owned),
                _ => Some(folder.join(archive.listing(inner)?.find(name)?)),
            };
        }
        if folder.join(name).exists() {
            return Some(folder.join(name));
        }
        let listing = self.listings.entry(folder.to_owned()).or_insert_with(|| list(folder));
        Some(folder.join(listing.find(name)?))
    }
}

fn list(folder: &Path) -> Listing {
    let mut listing = Listing::default();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        listing.insert(&entry.file_name());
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
