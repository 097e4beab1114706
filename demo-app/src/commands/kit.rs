//! A zip file of several models, which a verdict has to cover one by one.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use ratatui_viewport3d::load::LoadErrorKind;
use ratatui_viewport3d::{Archive, Format};

use crate::files::catalog::{Entry, STANDARD_INPUT, Source};
use crate::files::converters::NOT_FROM_ZIP;
use crate::files::reader::Reader;
use crate::subject::Subject;
use crate::text::printable;

/// The triangles, lines and points that all its models may have, and how many more for each of its bytes. The
/// library allows one model as many.
const ELEMENTS: (u64, u64) = (2_000_000, 4);

pub struct Kit<'a> {
    archive: Archive,
    /// What the paths of its companions start with.
    root: PathBuf,
    reader: &'a Reader,
    /// Each model's name, without the folders that all are in, and its path. Robots come before their meshes.
    pub models: Vec<(String, PathBuf)>,
    /// The files that a model which was read has taken in.
    covered: HashSet<PathBuf>,
    elements_left: u64,
}

impl<'a> Kit<'a> {
    /// `None` for any other file, and for a zip file without a model.
    pub fn open(path: &Path, entry: &Entry, reader: &'a Reader) -> Option<Self> {
        let (archive, root, size) = match entry.source() {
            Some(Source::Piped(bytes)) => {
                (Archive::from_bytes(bytes.clone(), STANDARD_INPUT), Path::new(STANDARD_INPUT), bytes.len() as u64)
            }
            _ if Format::from_path(path).is_some() || reader.converters.takes(path) => return None,
            _ => (Archive::open(path), path, path.metadata().ok()?.len()),
        };
        let archive = archive.ok()?;
        let mut paths: Vec<PathBuf> = archive.models().iter().map(|file| file.path.clone()).collect();
        let mut folder = paths.first()?.clone();
        let to_convert = archive.files().iter().map(|file| &file.path).filter(|path| reader.converters.takes(path));
        let known: HashSet<PathBuf> = paths.iter().cloned().collect();
        paths.extend(to_convert.filter(|path| !known.contains(*path)).cloned());
        while folder.pop() && !paths.iter().all(|path| path.starts_with(&folder)) {}
        let name = |path: &Path| printable(&path.strip_prefix(&folder).unwrap_or(path).to_string_lossy());
        let models = paths.into_iter().map(|path| (name(&path), path)).collect();
        let elements_left = ELEMENTS.0 + ELEMENTS.1 * size;
        Some(Self { archive, root: root.to_owned(), reader, models, covered: HashSet::new(), elements_left })
    }

    pub fn paths_by_name(&self) -> BTreeMap<String, PathBuf> {
        self.models.iter().cloned().collect()
    }

    /// Whether it is a mesh of a robot that has been read.
    pub fn is_covered(&self, path: &Path) -> bool {
        self.covered.contains(&self.root.join(path))
    }

    /// The error does not name the file.
    pub fn load(&mut self, path: &Path) -> Result<Subject> {
        if Format::from_path(path).is_none() && self.reader.converters.takes(path) {
            bail!(NOT_FROM_ZIP);
        }
        if self.elements_left == 0 {
            bail!("the models before it are already too much for a zip file of this size: unpack it first");
        }
        let model = match self.reader.loader().load_archived(&self.archive, path) {
            Ok(model) => model,
            Err(error) => {
                if error.kind() == LoadErrorKind::TooLarge {
                    self.elements_left = self.elements_left.saturating_sub(ELEMENTS.0);
                }
                bail!("{}{}", error.line().map_or_else(String::new, |line| format!("line {line}: ")), error.message())
            }
        };
        self.covered.extend(model.companions().iter().cloned());
        let subject = Subject::new(model);
        let elements = subject.facts.triangles + subject.facts.lines + subject.facts.points;
        self.elements_left = self.elements_left.saturating_sub(elements as u64);
        Ok(subject)
    }
}
