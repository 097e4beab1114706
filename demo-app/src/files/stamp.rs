//! Tells whether files have changed, and whether two paths are one file.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ratatui_viewport3d::Archive;

/// Size, time of change and inode. The inode shows a replacement by rename that kept the others.
type Marks = Option<(u64, Option<SystemTime>, u64)>;

/// The state of some files at one moment.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Stamp(Vec<(PathBuf, Marks)>);

fn marks(path: &Path) -> Marks {
    // What is in a zip file changes with that.
    let metadata = std::fs::metadata(path).ok().or_else(|| Archive::root_of(path)?.metadata().ok())?;
    #[cfg(unix)]
    let inode = std::os::unix::fs::MetadataExt::ino(&metadata);
    #[cfg(not(unix))]
    let inode = 0;
    Some((metadata.len(), metadata.modified().ok(), inode))
}

impl Stamp {
    /// Looking at more files four times a second would cost more than it is worth.
    const MOST_FILES: usize = 32;

    pub fn of(path: &Path) -> Self {
        Self(vec![(path.to_owned(), marks(path))])
    }

    pub fn add(&mut self, paths: &[PathBuf]) {
        self.0.extend(paths.iter().take(Self::MOST_FILES).map(|path| (path.clone(), marks(path))));
    }

    /// Adds the folder of the first file.
    pub fn add_folder(&mut self) {
        let folder = self.0.first().and_then(|(path, _)| path.parent()).map(Path::to_owned);
        self.add(folder.as_slice());
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|(path, _)| &**path)
    }

    /// The same files as they are now.
    pub fn again(&self) -> Self {
        Self(self.0.iter().map(|(path, _)| (path.clone(), marks(path))).collect())
    }
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Reports changes once the files have stopped changing. `Key` tells what the files are watched for.
pub struct Watcher<Key> {
    /// Those that differed from what is known at the last look.
    unsettled: Vec<(Key, Stamp)>,
}

impl<Key: PartialEq> Watcher<Key> {
    pub fn new() -> Self {
        Self { unsettled: Vec::new() }
    }

    /// The new state of each that two looks in a row have found changed, and alike.
    pub fn changes(&mut self, known: Vec<(Key, &Stamp)>) -> Vec<(Key, Stamp)> {
        let changed =
            known.into_iter().filter_map(|(key, known)| Some((key, known.again())).filter(|(_, now)| now != known));
        let settled;
        (settled, self.unsettled) = changed.partition(|change| self.unsettled.contains(change));
        settled
    }
}
