//! Lists and searches folders, on disk and in zip files.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use ratatui_viewport3d::{Archive, Format};

use super::entry::{Entry, Source};
use super::zips;
use crate::files::reader::Reader;

/// A search stops at this many models.
pub const MOST_FOUND: usize = 50_000;

/// Decides which files are listed.
#[derive(Debug, Clone, Default)]
pub struct Lister {
    pub reader: Arc<Reader>,
    /// Also hidden files, and those whose names are not a model's.
    pub shows_all: bool,
}

#[derive(Debug, Default)]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// How many files and folders are not among them.
    pub left_out: usize,
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Whether `path` can be listed: a folder, a zip file, or a folder in one.
pub(super) fn is_folder(path: &Path) -> bool {
    path.is_dir()
        || Archive::root_of(path)
            .is_some_and(|root| root == path || zips::files_below(root, path).is_ok_and(|files| !files.is_empty()))
}

impl Lister {
    /// A table on disk is opened, to see whether it holds points.
    fn is_model(&self, path: &Path) -> bool {
        self.has_model_name(path) || Format::of_file(path).is_some()
    }

    fn has_model_name(&self, name: &Path) -> bool {
        Format::from_path(name).is_some() || zips::has_zip_name(name) || self.reader.converters.takes(name)
    }

    /// Whether an entry may be read just for a glimpse: it is not large, and starts no converter.
    pub fn is_light(&self, entry: &Entry) -> bool {
        const LARGEST: u64 = 16 << 20;
        let needs_converter = matches!(entry.source(), Some(Source::File(path)) if self.reader.converters.takes(path));
        entry.size.is_none_or(|size| size <= LARGEST) && !needs_converter
    }

    pub fn list(&self, folder: &Path) -> io::Result<Listing> {
        let mut count = 0;
        let mut may_count = |name: &OsStr, is_other: bool| {
            count += 1;
            self.shows_all || !is_hidden(name) && !is_other
        };
        let mut entries = Vec::new();
        if let Some(root) = Archive::root_of(folder) {
            for (name, file) in zips::children(root, folder)? {
                let is_other = file.is_some_and(|file| !file.has_format && !self.has_model_name(name.as_ref()));
                if may_count(&name, is_other) {
                    entries.push(Entry { is_other, ..Entry::archived(folder, name.as_ref(), file.map(|it| it.size)) });
                }
            }
        } else {
            for child in fs::read_dir(folder)?.flatten() {
                let path = child.path();
                let name = child.file_name();
                // Only a look at each would tell what a link is, so the plain files are sorted out first.
                let is_file = || child.file_type().is_ok_and(|kind| kind.is_file()) || !path.is_dir();
                let is_other = !self.is_model(&path) && is_file();
                if may_count(&name, is_other) {
                    entries.push(Entry { is_other, ..Entry::at(path, name.as_ref()) });
                }
            }
        }
        Ok(Listing { left_out: count - entries.len(), entries })
    }

    /// The model files below `folder`, for as long as `go_on`. Links to folders are not followed,
    /// so loops do no harm, and unreadable folders are passed over.
    pub fn search<'a>(&'a self, folder: &'a Path, go_on: impl Fn() -> bool + 'a) -> impl Iterator<Item = Entry> + 'a {
        let walk = walkdir::WalkDir::new(Archive::root_of(folder).unwrap_or(folder)).into_iter();
        let walk = walk.filter_entry(|found| found.depth() == 0 || !is_hidden(found.file_name()));
        let files = walk.take_while(move |_| go_on()).flatten().filter(|found| self.is_model(found.path()));
        let entries = files.flat_map(move |found| {
            let path = found.path();
            let name = found.path().strip_prefix(folder).unwrap_or(Path::new(""));
            if !zips::has_zip_name(path) {
                return vec![Entry::at(path.to_owned(), name)];
            }
            let files = zips::files_below(path, &folder.join(name)).unwrap_or_default().into_iter();
            let models = files.filter(|(inner, file)| {
                (file.has_format || self.has_model_name(inner)) && !inner.iter().any(is_hidden)
            });
            models.map(|(inner, file)| Entry::archived(folder, &name.join(inner), Some(file.size))).collect()
        });
        entries.filter(|entry| entry.source().is_some()).take(MOST_FOUND)
    }
}
