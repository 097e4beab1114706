//! What there is to look at: the entries of a folder, sorted and filtered.

mod entry;
mod listing;
mod opening;
mod sort;
mod zips;

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

pub use self::entry::{Entry, Source, Target};
pub use self::listing::{Lister, MOST_FOUND};
pub use self::opening::{Opened, open, reopen};
pub use self::sort::Sort;
use super::samples::SAMPLES;
use crate::names;

/// The name of a piped model.
pub const STANDARD_INPUT: &str = "standard input";

pub fn samples() -> Vec<Entry> {
    SAMPLES.iter().enumerate().map(|(index, sample)| Entry::unfiled(sample.name, Source::Sample(index))).collect()
}

/// The indices of the entries that match `query`, best first.
pub fn filter(entries: &[Entry], query: &str) -> Vec<usize> {
    names::ranked(entries.iter().map(|entry| &*entry.name), query)
}

/// The part of a list that is likely to be seen together with one place of it.
pub fn near<T>(list: &[T], place: usize) -> &[T] {
    const REACH: usize = 20;
    &list[place.saturating_sub(REACH)..list.len().min(place + REACH + 1)]
}

/// A typed path, with `~` expanded, relative to `base`.
pub fn resolve(typed: &str, base: &Path) -> PathBuf {
    match Path::new(typed).strip_prefix("~").ok().zip(dirs::home_dir()) {
        Some((below, home)) => home.join(below),
        None => base.join(typed),
    }
}

/// `typed`, extended as far as the folders and models that fit it agree, and their names.
pub fn complete(typed: &str, base: &Path, lister: &Lister) -> (String, Vec<String>) {
    let (folder, start) = typed.split_at(typed.rfind(['/', MAIN_SEPARATOR]).map_or(0, |slash| slash + 1));
    let mut entries = lister.list(&resolve(folder, base)).unwrap_or_default().entries;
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
    use std::fs;
    use std::time::SystemTime;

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
        let listing::Listing { mut entries, left_out } = Lister::default().list(folder.path()).unwrap();
        assert_eq!(left_out, 2);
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

    #[cfg(windows)]
    #[test]
    fn an_opened_folder_has_a_path_as_people_write_it() {
        let root = folder_with(&["models/a.obj"]);
        for path in ["models", r"models\a.obj"] {
            let folder = open(&root.path().join(path), Sort::Name, &Lister::default()).unwrap().folder;
            let shown = folder.to_string_lossy();
            assert!(shown.ends_with(r"\models") && !shown.starts_with(r"\\?\"), "{shown}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_symlink_loop_ends() {
        let folder = folder_with(&["deep/er/a.obj"]);
        std::os::unix::fs::symlink(folder.path(), folder.path().join("deep/loop")).unwrap();
        assert_eq!(names(&Lister::default().search(folder.path(), || true).collect::<Vec<_>>()), ["deep/er/a.obj"]);
    }

    #[test]
    fn completion_goes_as_far_as_the_names_agree() {
        let folder = folder_with(&["Models/bunny.obj", "Models/bunker.stl"]);
        let complete = |typed, base| complete(typed, base, &Lister::default());
        assert_eq!(complete("mo", folder.path()).0, "Models/");
        assert_eq!(
            complete("Models/b", folder.path()),
            ("Models/bun".into(), vec!["bunker.stl".into(), "bunny.obj".into()])
        );
        assert_eq!(complete("nothing", folder.path()).0, "nothing");
    }
}
