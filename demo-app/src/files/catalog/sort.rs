//! The orders that a list can be in.

use std::cmp::Reverse;
use std::fmt;

use ratatui_viewport3d::Format;

use super::entry::Entry;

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
