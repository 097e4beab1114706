//! What the selected folder holds, which its pane shows in place of a model.

use std::path::PathBuf;

use crate::files::catalog::Entry;
use crate::text::counted;

pub struct Peek {
    pub folder: PathBuf,
    pub name: String,
    /// Its models and then its folders, or why it cannot be listed. `None` until that is known.
    pub listing: Option<Result<Vec<Entry>, String>>,
}

impl Peek {
    pub fn entries(&self) -> &[Entry] {
        if let Some(Ok(entries)) = &self.listing { entries } else { &[] }
    }

    /// How many models it has, and how many folders.
    pub fn counts(&self) -> [usize; 2] {
        let models = self.entries().partition_point(|entry| entry.source().is_some());
        [models, self.entries().len() - models]
    }

    pub fn title(&self) -> String {
        let kinds = self.counts().into_iter().zip(["model", "folder"]).filter(|&(count, _)| count > 0);
        let counts: Vec<String> = kinds.map(|(count, noun)| counted(count, noun)).collect();
        format!("{}  {}", self.name, counts.join(", ")).trim_end().into()
    }
}
