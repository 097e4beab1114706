//! What `diff` holds against each other: two models, or those of two zip files by their names.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use ratatui_viewport3d::inspect::Comparison;
use ratatui_viewport3d::{Inspector, Model};

use super::kit::Kit;
use super::{input, scene};
use crate::cli::{DiffOptions, ViewOptions};
use crate::files::catalog::{Entry, Target};
use crate::subject::{Subject, difference};
use crate::text;

pub const SIDES: [&str; 2] = ["before", "after"];

/// The older model and the newer.
pub struct Pair {
    pub entries: [Entry; 2],
    pub before: Subject,
    /// In the older one's unit and up axis.
    pub after: Subject,
    /// What else two zip files differ in, or could not be read of them.
    pub remarks: Vec<String>,
}

/// One name in two zip files.
pub struct Named {
    pub name: String,
    pub outcome: Outcome,
}

pub enum Outcome {
    Compared { identical: bool, max_distance: f64, summary: String },
    OnlyIn(&'static str),
    Unread(String),
}

#[derive(Default)]
pub struct Pairs {
    /// The one that differs most. Only a pair from zip files has been compared already.
    pub shown: Option<(Pair, Option<Comparison>)>,
    /// Empty unless they are zip files of several models.
    pub named: Vec<Named>,
    pub omissions: Vec<String>,
    pub warnings: Vec<String>,
}

impl Pair {
    fn new(entries: [Entry; 2], before: Subject, after: &Model) -> Self {
        let after = Subject::new(after.converted_like(&before.model));
        Self { entries, before, after, remarks: Vec::new() }
    }

    /// A part, a joint or a layer may be in only one of them.
    fn verify(&self, options: &ViewOptions) -> Result<()> {
        scene::verify(&self.after.model, options)
            .or_else(|error| scene::verify(&self.before.model, options).or(Err(error)))
    }

    pub fn compare(&self, options: &ViewOptions) -> Result<Comparison> {
        Ok(Inspector::new().compare(&options.inspected(&self.before.model), &options.inspected(&self.after.model))?)
    }
}

impl Named {
    pub fn differs(&self) -> bool {
        match self.outcome {
            Outcome::Compared { max_distance, .. } => max_distance > 0.0,
            Outcome::OnlyIn(_) => true,
            Outcome::Unread(_) => false,
        }
    }

    /// In one line; `None` if the two are identical.
    pub fn remark(&self) -> Option<String> {
        match &self.outcome {
            Outcome::Compared { identical: true, .. } => None,
            Outcome::Compared { summary: text, .. } | Outcome::Unread(text) => Some(format!("{}: {text}", self.name)),
            Outcome::OnlyIn(side) => Some(format!("{}: only {side}", self.name)),
        }
    }
}

impl Pairs {
    pub fn load(diff: &DiffOptions, options: &ViewOptions) -> Result<Self> {
        let paths = [&*diff.before, &*diff.after];
        let entries = [input::entry(paths[0])?, input::entry(paths[1])?];
        let readers = [input::reader_for(paths[0], &options.read)?, input::reader_for(paths[1], &options.read)?];
        let kits = [0, 1].map(|side| Kit::open(paths[side], &entries[side], &readers[side]));
        let lone_entry = |side: usize| match &kits[side] {
            Some(kit) => member_entry(&entries[side], &kit.models[0].1),
            None => entries[side].clone(),
        };
        let lone_entries = [0, 1].map(lone_entry);
        let mut pairs = Self::default();
        match kits {
            [Some(before), Some(after)] if before.models.len().max(after.models.len()) > 1 => {
                pairs.compare_kits([before, after], &entries, options)?;
            }
            _ => {
                let load = |side: usize| input::load_entry(paths[side], &entries[side], &readers[side]);
                let (before, after) = rayon::join(|| load(0).map(Subject::new), || load(1));
                let pair = Pair::new(lone_entries, before?, &after?);
                pair.verify(options)?;
                pairs.note_warnings(&pair, "");
                pairs.shown = Some((pair, None));
            }
        }
        Ok(pairs)
    }

    fn note_warnings(&mut self, pair: &Pair, prefix: &str) {
        for (side, model) in SIDES.into_iter().zip([&pair.before.model, &pair.after.model]) {
            let located = |text: &str| format!("{prefix}{side}: {text}");
            self.warnings.extend(model.warnings_with_kinds().map(|warning| located(warning.message)));
            self.omissions.extend(model.omissions().iter().map(|omission| located(omission)));
        }
    }

    fn compare_kits(&mut self, mut kits: [Kit; 2], entries: &[Entry; 2], options: &ViewOptions) -> Result<()> {
        let paths = kits.each_ref().map(Kit::paths_by_name);
        let mut seen = HashSet::new();
        let names = kits.iter().flat_map(|kit| &kit.models).map(|(name, _)| name.clone());
        let names: Vec<String> = names.filter(|name| seen.insert(name.clone())).collect();
        // An option has to suit only one of the pairs.
        let mut usage = None::<Result<()>>;
        for name in names {
            let own = paths.each_ref().map(|paths| paths.get(&name));
            if (0..2).all(|side| own[side].is_none_or(|path| kits[side].is_covered(path))) {
                continue;
            }
            let [Some(before), Some(after)] = own else {
                self.named.push(Named { name, outcome: Outcome::OnlyIn(SIDES[usize::from(own[0].is_none())]) });
                continue;
            };
            let mut compare = || {
                let entries = [member_entry(&entries[0], before), member_entry(&entries[1], after)];
                let before = kits[0].load(before).context(SIDES[0])?;
                let after = kits[1].load(after).context(SIDES[1])?;
                let pair = Pair::new(entries, before, &after.model);
                usage = Some(usage.take().filter(Result::is_ok).unwrap_or_else(|| pair.verify(options)));
                pair.compare(options).map(|comparison| (pair, comparison))
            };
            let outcome = match compare() {
                Ok((pair, comparison)) => self.take(&name, pair, comparison),
                Err(error) => {
                    let cause = text::error(&error);
                    self.warnings.push(format!("{name}: {cause}"));
                    self.omissions.push(format!("{name}: {cause}"));
                    Outcome::Unread(cause)
                }
            };
            self.named.push(Named { name, outcome });
        }
        if let Some((pair, _)) = &mut self.shown {
            pair.remarks = self.named.iter().filter_map(Named::remark).collect();
        }
        usage.unwrap_or(Ok(()))
    }

    /// Keeps the pair to show if it differs more than those before it.
    fn take(&mut self, name: &str, pair: Pair, comparison: Comparison) -> Outcome {
        self.note_warnings(&pair, &format!("{name}: "));
        let summary = difference::summary(&comparison, pair.after.units());
        let outcome =
            Outcome::Compared { identical: comparison.identical, max_distance: comparison.max_distance, summary };
        let rank = |comparison: &Comparison| (comparison.max_distance, !comparison.identical);
        let best = self.shown.as_ref().and_then(|(_, comparison)| comparison.as_ref());
        if best.is_none_or(|best| rank(&comparison) > rank(best)) {
            self.shown = Some((pair, Some(comparison)));
        }
        outcome
    }
}

/// The entry for a model in a zip file. Standard input has no path to go through.
fn member_entry(zip: &Entry, path: &Path) -> Entry {
    match &zip.target {
        Target::Folder(folder) => Entry::archived(folder, path, Some(0)),
        Target::Model(_) => zip.clone(),
    }
}
