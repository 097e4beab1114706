//! The names in one folder, to be found however another system has spelled them.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};

/// Names by their plain spellings. Several may share one.
#[derive(Default)]
pub(crate) struct Listing(HashMap<String, Vec<OsString>>);

impl Listing {
    /// Returns whether the name is new.
    pub fn insert(&mut self, name: &OsStr) -> bool {
        let text = name.to_string_lossy();
        let spelling = plain(&text);
        if self.0.get(&spelling).is_some_and(|names| names.iter().any(|known| known == name)) {
            return false;
        }
        let blurred = Some(without_accented_letters(&spelling)).filter(|blurred| *blurred != spelling);
        for key in blurred.into_iter().chain([spelling]) {
            self.0.entry(key).or_default().push(name.to_owned());
        }
        true
    }

    pub fn find(&self, name: &str) -> Option<&OsString> {
        let spelling = plain(name);
        if !spelling.contains(char::REPLACEMENT_CHARACTER) {
            return self.0.get(&spelling)?.iter().min_by_key(|known| (*known != name, *known));
        }
        // The model's text was not in UTF-8, and has lost those letters. What is left must be most of
        // the name, and fit just one.
        let stem = spelling.rsplit_once('.').map_or(&*spelling, |(stem, _)| stem);
        if 2 * stem.chars().filter(char::is_ascii).count() <= stem.chars().count() {
            return None;
        }
        match &self.0.get(&without_accented_letters(&spelling))?[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}

/// In lower case, and with each accent composed with its letter. macOS stores them apart.
fn plain(name: &str) -> String {
    #[cfg(feature = "_load")]
    let name: String = unicode_normalization::UnicodeNormalization::nfc(name).collect();
    name.to_lowercase()
}

/// With the replacement character for each one beyond ASCII.
fn without_accented_letters(name: &str) -> String {
    name.replace(|character: char| !character.is_ascii(), "\u{fffd}")
}
