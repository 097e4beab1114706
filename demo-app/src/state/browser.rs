//! The list of entries, and the selection in it.

use std::io;
use std::path::{Path, PathBuf};

use ratatui_viewport3d::Archive;

use crate::catalog::{self, Entry, Lister, Listing, Sort, Source, Target};
use crate::text;
use crate::worker::stamp::{Stamp, Watch};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Place {
    Samples,
    /// The paths that were named on the command line.
    Given,
    Folder(PathBuf),
    /// All models below a folder.
    Below(PathBuf),
}

pub struct Browser {
    pub place: Place,
    entries: Vec<Entry>,
    /// The files of the folder that are not listed.
    pub left_out: usize,
    /// Indices into `entries` of those that pass the filter.
    matches: Vec<usize>,
    /// An index into `matches`.
    cursor: usize,
    filter: String,
    sort: Sort,
    watch: Watch,
    pub is_searching: bool,
    /// The first row of the list that is on the screen.
    pub scroll: usize,
}

impl Browser {
    pub fn new(place: Place, entries: Vec<Entry>, sort: Sort) -> Self {
        let watch = if let Place::Folder(folder) = &place { Watch::new(Stamp::of(folder)) } else { Watch::default() };
        let mut browser = Self {
            place,
            entries,
            left_out: 0,
            matches: Vec::new(),
            cursor: 0,
            filter: String::new(),
            sort,
            watch,
            is_searching: false,
            scroll: 0,
        };
        browser.arrange(None);
        browser
    }

    /// A folder, with its first model selected, or a file's folder with that file selected.
    pub fn open(path: &Path, sort: Sort, lister: &Lister) -> io::Result<Self> {
        let path = tidied(path)?;
        let of = |folder: &Path, Listing { entries, left_out }| Self {
            left_out,
            ..Self::new(Place::Folder(folder.to_owned()), entries, sort)
        };
        let Some((folder, name)) = path.parent().zip(path.file_name()).filter(|_| !catalog::is_folder(&path)) else {
            return Ok(of(&path, lister.list(&path)?));
        };
        // The file is shown whatever its name, and also if its folder cannot be listed.
        let (mut listing, file) = (lister.list(folder).unwrap_or_default(), Entry::at(path.clone(), name.as_ref()));
        if listing.entries.iter().all(|entry| entry.target != file.target) {
            listing.entries.push(file.clone());
            listing.left_out = listing.left_out.saturating_sub(1);
        }
        let mut browser = of(folder, listing);
        browser.select(&file.target);
        Ok(browser)
    }

    /// The folder that typed paths and searches start from.
    pub fn folder(&self) -> PathBuf {
        match &self.place {
            Place::Folder(folder) | Place::Below(folder) => folder.clone(),
            Place::Samples | Place::Given => std::env::current_dir().unwrap_or_default(),
        }
    }

    pub fn title(&self) -> String {
        match &self.place {
            Place::Samples => "Samples".into(),
            Place::Given => "Files".into(),
            Place::Folder(folder) => text::path(folder.file_name().map_or(folder, Path::new)),
            Place::Below(folder) => format!("Below {}", text::path(folder.file_name().map_or(folder, Path::new))),
        }
    }

    pub fn shown(&self) -> impl ExactSizeIterator<Item = &Entry> {
        self.matches.iter().map(|&index| &self.entries[index])
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn selected(&self) -> Option<&Entry> {
        self.matches.get(self.cursor).map(|&index| &self.entries[index])
    }

    pub fn filter(&self) -> &str {
        &self.filter
    }

    pub fn move_to(&mut self, cursor: usize) {
        self.cursor = cursor.min(self.matches.len().saturating_sub(1));
    }

    pub fn select(&mut self, target: &Target) -> bool {
        let place = self.shown().position(|entry| entry.target == *target);
        self.cursor = place.unwrap_or(self.cursor);
        place.is_some()
    }

    /// Typing selects the best match. Clearing the filter keeps what was selected.
    pub fn set_filter(&mut self, filter: &str) {
        let kept = self.selected_target().filter(|_| filter.is_empty());
        filter.clone_into(&mut self.filter);
        self.apply_filter(kept);
    }

    pub fn set_sort(&mut self, sort: Sort) {
        self.sort = sort;
        self.arrange(self.selected_target());
    }

    pub fn add(&mut self, found: Vec<Entry>) {
        let kept = self.selected_target().filter(|_| self.cursor > 0);
        self.entries.extend(found);
        self.arrange(kept);
    }

    pub fn has_folder_changed(&mut self) -> bool {
        self.watch.has_changed()
    }

    /// Lists the folder again, and says whether the list changed. An editor may take the selected
    /// file away for a moment while it saves, so it stays listed if `keeps_selected`.
    pub fn list_again(&mut self, lister: &Lister, keeps_selected: bool) -> io::Result<bool> {
        let Place::Folder(folder) = &self.place else { return Ok(false) };
        let (Listing { mut entries, left_out }, selected) = (lister.list(folder)?, self.selected().cloned());
        entries.extend(selected.clone().filter(|old| {
            matches!(&old.target, Target::Model(Source::File(path)) if keeps_selected || path.exists())
                && entries.iter().all(|new| new.target != old.target)
        }));
        self.sort.apply(&mut entries);
        let is_same =
            entries.iter().map(|new| (&new.name, new.size)).eq(self.entries.iter().map(|old| (&old.name, old.size)));
        let is_same = is_same && left_out == self.left_out;
        (self.entries, self.left_out) = (entries, left_out);
        self.apply_filter(selected.map(|entry| entry.target));
        Ok(!is_same)
    }

    fn selected_target(&self) -> Option<Target> {
        self.selected().map(|entry| entry.target.clone())
    }

    fn arrange(&mut self, kept: Option<Target>) {
        if !matches!(self.place, Place::Samples | Place::Given) || self.sort != Sort::Name {
            self.sort.apply(&mut self.entries);
        }
        self.apply_filter(kept);
    }

    fn apply_filter(&mut self, kept: Option<Target>) {
        self.matches = catalog::filter(&self.entries, &self.filter);
        if !kept.is_some_and(|target| self.select(&target)) {
            let first_model = self.shown().position(|entry| entry.source().is_some());
            self.cursor = first_model.filter(|_| self.filter.is_empty()).unwrap_or(0);
        }
    }
}

/// Absolute and without `..`, so that going up leads to the parent. A file keeps its own name
/// even if it is a link.
fn tidied(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    if let Some((root, inner)) = Archive::root_of(&path)
        .and_then(|root| Some((root, path.strip_prefix(root).ok()?)))
        .filter(|(root, _)| *root != path)
    {
        return Ok(tidied(root)?.join(inner));
    }
    match path.parent().zip(path.file_name()).filter(|_| !path.is_dir()) {
        Some((folder, name)) => Ok(folder.canonicalize().unwrap_or_else(|_| folder.to_owned()).join(name)),
        None => path.canonicalize(),
    }
}
