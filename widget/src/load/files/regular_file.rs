//! Opens only regular files, since a pipe or device could block for ever.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// The file and its size.
pub(crate) fn open(path: &Path) -> io::Result<(File, u64)> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other(if metadata.is_dir() { "it is a folder" } else { "it is not a regular file" }));
    }
    Ok((File::open(path)?, metadata.len()))
}
