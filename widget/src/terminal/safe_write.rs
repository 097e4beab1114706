//! Writes a file so that a failure loses nothing.

use std::fs::{self, File};
use std::io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// Replaces a file, or makes it, as calibrations are saved. If that fails, the old file is as it was.
///
/// The file keeps its mode, and a symlink is written through. It changes in one step, unless its folder allows no
/// temporary file. Then it is overwritten, once there is known to be room.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("camera.txt");
/// ratatui_viewport3d::terminal::replace_file(&path, "new")?;
/// assert_eq!(std::fs::read_to_string(path)?, "new");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If the file is read-only or cannot be made, or the disk is full.
pub fn replace_file(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    replace(path.as_ref(), bytes.as_ref())
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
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
    let written = match swap() {
        // A file in a folder that is not the user's, or one that is mounted, can only be written in place.
        Err(error) if matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy) => {
            File::options().read(true).write(true).open(&target).and_then(|mut file| overwrite(&mut file, bytes))
        }
        other => other,
    };
    if written.is_err() && is_new {
        let _ = fs::remove_file(&target);
    }
    written
}

/// What overwriting asks of a file, so that a test can fill the disk.
trait Storage: Read + Write + Seek {
    /// Cuts it to this length, and waits until it is stored.
    fn end_at(&mut self, length: usize) -> io::Result<()>;
}

impl Storage for File {
    fn end_at(&mut self, length: usize) -> io::Result<()> {
        self.set_len(length as u64).and_then(|()| self.sync_all())
    }
}

fn write_at(file: &mut impl Storage, offset: usize, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset as u64)).and_then(|_| file.write_all(bytes))
}

/// No old byte changes until the file has all the room that the new ones need.
fn overwrite(file: &mut impl Storage, bytes: &[u8]) -> io::Result<()> {
    let mut old = Vec::new();
    file.read_to_end(&mut old)?;
    let (head, tail) = bytes.split_at(old.len().min(bytes.len()));
    let mut write = || {
        // A limit on the size of files can end the program. It shows at the last byte, which is left as it is.
        if let Some(last) = bytes.len().checked_sub(1) {
            write_at(file, last, &[*old.get(last).unwrap_or(&bytes[last])])?;
        }
        write_at(file, head.len(), tail)?;
        file.end_at(old.len().max(bytes.len()))?;
        write_at(file, 0, head)?;
        file.end_at(bytes.len())
    };
    write().inspect_err(|_| {
        let _ = file.end_at(old.len());
        let _ = write_at(file, 0, &old[..head.len()]);
    })
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    /// A file on a disk that has room for just this slice, and the length that is in use.
    struct Small<'a>(Cursor<&'a mut [u8]>, usize);

    impl Read for Small<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let left = self.1 as u64 - self.0.position();
            (&mut self.0).take(left).read(buffer)
        }
    }

    impl Write for Small<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    impl Seek for Small<'_> {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }

    impl Storage for Small<'_> {
        fn end_at(&mut self, length: usize) -> io::Result<()> {
            self.1 = length;
            Ok(())
        }
    }

    #[test]
    fn overwriting_gives_the_new_file_or_leaves_the_old() {
        for (new, expected) in [("", ""), ("ab", "ab"), ("abcdef", "abcdef"), ("abcdefg", "old")] {
            let mut disk = *b"old\0\0\0";
            let mut file = Small(Cursor::new(&mut disk), 3);
            let outcome = overwrite(&mut file, new.as_bytes());
            let length = file.1;
            assert_eq!((outcome.is_ok(), &disk[..length]), (new == expected, expected.as_bytes()));
        }
    }
}
