//! Reads a folder into a sorted list. It may take long, so the browser leaves it to a worker.

use std::io;
use std::path::{Path, PathBuf};

use ratatui_viewport3d::Archive;

use super::entry::{Entry, Source, Target};
use super::listing::{Lister, Listing, is_folder};
use super::sort::Sort;
use crate::files::stamp::Stamp;

pub struct Opened {
    pub folder: PathBuf,
    pub listing: Listing,
    /// The order of its entries.
    pub sort: Sort,
    /// Of the folder, before it was read.
    pub stamp: Stamp,
    pub selected: Option<Target>,
}

/// A folder, or a file's folder with that file selected.
pub fn open(path: &Path, sort: Sort, lister: &Lister) -> io::Result<Opened> {
    let path = tidied(path)?;
    let Some((folder, name)) = path.parent().zip(path.file_name()).filter(|_| !is_folder(&path)) else {
        return reopen(&path, None, sort, lister);
    };
    // The file is shown whatever its name, and also if its folder cannot be listed.
    let stamp = Stamp::of(folder);
    let file = Entry::at(path.clone(), name.as_ref());
    let selected = Some(file.target.clone());
    Ok(Opened { selected, ..arranged(folder, lister.list(folder).unwrap_or_default(), Some(file), sort, stamp) })
}

/// `kept` is a model's entry that stays listed even if the folder lacks it.
pub fn reopen(folder: &Path, kept: Option<Entry>, sort: Sort, lister: &Lister) -> io::Result<Opened> {
    let stamp = Stamp::of(folder);
    Ok(arranged(folder, lister.list(folder)?, kept, sort, stamp))
}

fn arranged(folder: &Path, mut listing: Listing, kept: Option<Entry>, sort: Sort, stamp: Stamp) -> Opened {
    if let Some(kept) = kept.filter(|kept| listing.entries.iter().all(|entry| entry.target != kept.target)) {
        let was_left_out = matches!(kept.source(), Some(Source::File(path)) if path.exists());
        listing.left_out = listing.left_out.saturating_sub(was_left_out.into());
        listing.entries.push(kept);
    }
    sort.apply(&mut listing.entries);
    Opened { folder: folder.to_owned(), listing, sort, stamp, selected: None }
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
        Some((folder, name)) => Ok(canonical(folder).unwrap_or_else(|_| folder.to_owned()).join(name)),
        None => canonical(&path),
    }
}

/// Windows puts `\\?\` before a canonical path. That is ugly in a title and many converters refuse it, so it stays only
/// where the path would lead elsewhere without it.
fn canonical(path: &Path) -> io::Result<PathBuf> {
    let verbatim = path.canonicalize()?;
    let Some(rest) = verbatim.to_str().and_then(|text| text.strip_prefix(r"\\?\")) else { return Ok(verbatim) };
    let plain = match rest.strip_prefix(r"UNC\") {
        Some(share) => PathBuf::from(format!(r"\\{share}")),
        None => PathBuf::from(rest),
    };
    let is_the_same = plain.canonicalize().is_ok_and(|found| found == verbatim);
    Ok(if is_the_same { plain } else { verbatim })
}
