//! What there is to look at: the entries of a folder, sorted and filtered.

use std::cmp::Reverse;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fmt, fs, io};

use nucleo_matcher::pattern::{CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use ratatui_viewport3d::Format;

use crate::samples::SAMPLES;
use crate::text::printable;

/// A search stops at this many models.
pub const MOST_FOUND: usize = 50_000;

/// Where a model's bytes come from.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Source {
    File(PathBuf),
    /// An index into [`SAMPLES`].
    Sample(usize),
    Piped(Arc<[u8]>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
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
}

impl Entry {
    /// Symlinks are followed. A broken one is listed as a model, whose error then names the cause.
    pub fn at(path: PathBuf, name: &Path) -> Self {
        let (name, metadata) = (printable(&name.to_string_lossy()), fs::metadata(&path).ok());
        let modified = metadata.as_ref().and_then(|metadata| metadata.modified().ok());
        match metadata {
            Some(metadata) if metadata.is_dir() => Self {
                name: format!("{}/", name.trim_end_matches('/')),
                target: Target::Folder(path),
                size: None,
                modified,
            },
            _ => Self {
                name,
                target: Target::Model(Source::File(path)),
                size: metadata.map(|metadata| metadata.len()),
                modified,
            },
        }
    }

    pub fn unfiled(name: &str, source: Source) -> Self {
        Self { name: name.into(), target: Target::Model(source), size: None, modified: None }
    }

    pub fn source(&self) -> Option<&Source> {
        match &self.target {
            Target::Model(source) => Some(source),
            Target::Folder(_) => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Name,
    Size,
    Date,
    Format,
}

impl Sort {
    pub const ALL: &[Self] = &[Self::Name, Self::Size, Self::Date, Self::Format];

    /// Folders come first. Numbers in names count by value; the largest and newest lead.
    pub fn apply(self, entries: &mut [Entry]) {
        entries.sort_by(|a, b| natord::compare_ignore_case(&a.name, &b.name).then_with(|| a.name.cmp(&b.name)));
        match self {
            Self::Name => {}
            Self::Size => entries.sort_by_key(|entry| Reverse(entry.size)),
            Self::Date => entries.sort_by_key(|entry| Reverse(entry.modified)),
            Self::Format => entries.sort_by_cached_key(|entry| Format::from_path(&entry.name).map(Format::name)),
        }
        entries.sort_by_key(|entry| entry.source().is_some());
    }
}

impl fmt::Display for Sort {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["name", "size", "date", "format"][*self as usize])
    }
}

impl std::str::FromStr for Sort {
    type Err = ();

    fn from_str(word: &str) -> Result<Self, ()> {
        Self::ALL.iter().copied().find(|sort| sort.to_string() == word).ok_or(())
    }
}

pub fn samples() -> Vec<Entry> {
    SAMPLES.iter().enumerate().map(|(index, sample)| Entry::unfiled(sample.name, Source::Sample(index))).collect()
}

fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// The folders and model files in `folder`, without hidden ones.
pub fn list(folder: &Path) -> io::Result<Vec<Entry>> {
    let may_count = |child: &fs::DirEntry| {
        Format::from_path(child.file_name()).is_some() || !child.file_type().is_ok_and(|kind| kind.is_file())
    };
    let children = fs::read_dir(folder)?.flatten().filter(|child| !is_hidden(&child.file_name()) && may_count(child));
    let entries = children.map(|child| Entry::at(child.path(), child.file_name().as_ref()));
    Ok(entries.filter(|entry| entry.source().is_none() || Format::from_path(&entry.name).is_some()).collect())
}

/// The model files below `folder`, for as long as `go_on`. Links to folders are not followed,
/// so loops do no harm, and unreadable folders are passed over.
pub fn search<'a>(folder: &'a Path, go_on: impl Fn() -> bool + 'a) -> impl Iterator<Item = Entry> + 'a {
    let walk = walkdir::WalkDir::new(folder)
        .into_iter()
        .filter_entry(|found| found.depth() == 0 || !is_hidden(found.file_name()));
    let models = walk.take_while(move |_| go_on()).flatten().filter(|found| Format::from_path(found.path()).is_some());
    let entries = models.map(move |found| {
        Entry::at(found.path().to_owned(), found.path().strip_prefix(folder).unwrap_or(found.path()))
    });
    entries.filter(|entry| entry.source().is_some()).take(MOST_FOUND)
}

/// The indices of the entries that match a fuzzy `query`, best first.
pub fn filter(entries: &[Entry], query: &str) -> Vec<usize> {
    let pattern = Pattern::parse(query, CaseMatching::Smart, Normalization::Smart);
    let (mut matcher, mut characters) = (Matcher::new(Config::DEFAULT.match_paths()), Vec::new());
    let score = |(index, entry): (usize, &Entry)| {
        Some((Reverse(pattern.score(Utf32Str::new(&entry.name, &mut characters), &mut matcher)?), index))
    };
    let mut scored: Vec<_> = entries.iter().enumerate().filter_map(score).collect();
    scored.sort_unstable();
    scored.into_iter().map(|(_, index)| index).collect()
}

/// A typed path, with `~` expanded, relative to `base`.
pub fn resolve(typed: &str, base: &Path) -> PathBuf {
    match Path::new(typed).strip_prefix("~").ok().zip(dirs::home_dir()) {
        Some((below, home)) => home.join(below),
        None => base.join(typed),
    }
}

/// `typed`, extended as far as the folders and models that fit it agree, and their names.
pub fn complete(typed: &str, base: &Path) -> (String, Vec<String>) {
    let (folder, start) = typed.split_at(typed.rfind(['/', MAIN_SEPARATOR]).map_or(0, |slash| slash + 1));
    let mut entries = list(&resolve(folder, base)).unwrap_or_default();
    Sort::Name.apply(&mut entries);
    let names: Vec<String> = entries
        .into_iter()
        .map(|entry| entry.name)
        .filter(|name| name.to_lowercase().starts_with(&start.to_lowercase()))
        .collect();
    let shared = |shared: String, name: &String| {
        shared.chars().zip(name.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
    };
    let agreed = names.iter().fold(names.first().cloned().unwrap_or_default(), shared);
    (format!("{folder}{}", if agreed.len() >= start.len() { &agreed } else { start }), names)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with(files: &[&str]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (size, file) in files.iter().enumerate() {
            let path = folder.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "x".repeat(size)).unwrap();
        }
        folder
    }

    fn names(entries: &[Entry]) -> Vec<&str> {
        entries.iter().map(|entry| entry.name.as_str()).collect()
    }

    #[test]
    fn folders_lead_and_each_sort_has_its_own_order() {
        let folder = folder_with(&["big.ply", "part2.STL", "notes.txt", ".hidden.obj", "zoo/a.ply", "part10.obj"]);
        for (days, file) in (1..).zip(["big.ply", "part10.obj", "part2.STL"]) {
            let date = SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(days * 86_400);
            fs::File::options().write(true).open(folder.path().join(file)).unwrap().set_modified(date).unwrap();
        }
        let mut entries = list(folder.path()).unwrap();
        for (sort, expected) in [
            (Sort::Size, ["zoo/", "part10.obj", "part2.STL", "big.ply"]),
            (Sort::Date, ["zoo/", "part2.STL", "part10.obj", "big.ply"]),
            (Sort::Format, ["zoo/", "part10.obj", "big.ply", "part2.STL"]),
            (Sort::Name, ["zoo/", "big.ply", "part2.STL", "part10.obj"]),
        ] {
            sort.apply(&mut entries);
            assert_eq!(names(&entries), expected, "{sort}");
        }
        assert_eq!(filter(&entries, "p2s"), [2]);
    }

    #[cfg(unix)]
    #[test]
    fn a_symlink_loop_ends() {
        let folder = folder_with(&["deep/er/a.obj"]);
        std::os::unix::fs::symlink(folder.path(), folder.path().join("deep/loop")).unwrap();
        assert_eq!(names(&search(folder.path(), || true).collect::<Vec<_>>()), ["deep/er/a.obj"]);
    }

    #[test]
    fn completion_goes_as_far_as_the_names_agree() {
        let folder = folder_with(&["Models/bunny.obj", "Models/bunker.stl"]);
        assert_eq!(complete("mo", folder.path()).0, "Models/");
        assert_eq!(
            complete("Models/b", folder.path()),
            ("Models/bun".into(), vec!["bunker.stl".into(), "bunny.obj".into()])
        );
        assert_eq!(complete("nothing", folder.path()).0, "nothing");
    }
}
