//! The list of entries, and the selection in it.

use std::path::{Path, PathBuf};

use crate::files::catalog::{self, Entry, Opened, Sort, Target};
use crate::files::stamp::Stamp;
use crate::text;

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
    /// Of the folder, when it was listed.
    pub stamp: Stamp,
    pub is_searching: bool,
    /// The first row of the list that is on the screen.
    pub scroll: usize,
}

impl Browser {
    /// The entries are in the order of `sort` already.
    pub fn new(place: Place, entries: Vec<Entry>, sort: Sort) -> Self {
        let mut browser = Self {
            place,
            entries,
            left_out: 0,
            matches: Vec::new(),
            cursor: 0,
            filter: String::new(),
            sort,
            stamp: Stamp::default(),
            is_searching: false,
            scroll: 0,
        };
        browser.apply_filter(None);
        browser
    }

    pub fn of_samples() -> Self {
        Self::new(Place::Samples, catalog::samples(), Sort::Name)
    }

    /// Unless the listing says otherwise, its first model is selected.
    pub fn of(Opened { folder, listing, sort, stamp, selected }: Opened) -> Self {
        let mut browser =
            Self { left_out: listing.left_out, stamp, ..Self::new(Place::Folder(folder), listing.entries, sort) };
        selected.inspect(|target| _ = browser.select(target));
        browser
    }

    /// Whether there is a model among its entries, filtered or not.
    pub fn has_models(&self) -> bool {
        self.entries.iter().rev().any(|entry| entry.source().is_some())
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

    /// The entries at some places of the filtered list.
    pub fn shown_in(&self, places: std::ops::Range<usize>) -> impl Iterator<Item = &Entry> {
        self.matches.get(places).unwrap_or_default().iter().map(|&index| &self.entries[index])
    }

    /// The names in the list round a place, which one that is shortened must be told from.
    pub fn names_near(&self, place: usize) -> impl Iterator<Item = &str> {
        catalog::near(&self.matches, place).iter().map(|&index| &*self.entries[index].name)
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

    /// Takes a new listing of the same folder, and says whether the list has changed.
    pub fn renew(&mut self, Opened { mut listing, sort, stamp, .. }: Opened) -> bool {
        if sort != self.sort {
            self.sort.apply(&mut listing.entries);
        }
        let selected = self.selected_target();
        let key = |entry: &Entry| (entry.name.clone(), entry.size);
        let is_same =
            listing.left_out == self.left_out && listing.entries.iter().map(key).eq(self.entries.iter().map(key));
        self.entries = listing.entries;
        self.left_out = listing.left_out;
        self.stamp = stamp;
        self.apply_filter(selected);
        !is_same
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
