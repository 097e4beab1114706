//! Writes a file so that a failure loses nothing.

use std::fs::{self, File};
use std::io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
use std::io::{self, Write};
use std::path::Path;

/// Replaces a file all at once, or makes it. It keeps its mode, and a symlink is written through.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let is_new = !path.exists();
    // This makes a missing file where a link points, with the usual mode, and refuses one that is read-only.
    let mut old = File::options().append(true).create(true).open(path)?;
    let metadata = old.metadata()?;
    if !metadata.is_file() {
        return old.write_all(bytes);
    }
    drop(old);
    let target = path.canonicalize()?;
    let swap = || {
        let mut draft = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        draft.write_all(bytes)?;
        draft.as_file().set_permissions(metadata.permissions())?;
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(io::Error::from)
    };
    // A file in a folder that is not the user's, or one that is mounted, can only be written in place.
    let cannot_swap = |error: &io::Error| matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy);
    let written = swap().or_else(|error| if cannot_swap(&error) { fs::write(&target, bytes) } else { Err(error) });
    written.inspect_err(|_| drop(is_new.then(|| fs::remove_file(&target))))
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
