//! Reading the model's own file and its companions, within the limits.

use std::io;
use std::path::{Path, PathBuf};

use super::{Companions, Context};
use crate::load::error::{LoadError, Result};
use crate::load::files::reach::Reach;
use crate::load::files::{Files, companions, read_sized, regular_file};
use crate::load::limits::check;
use crate::model::Model;

/// A file that a model names.
pub(in crate::load) struct Companion {
    pub bytes: Vec<u8>,
    /// Its folder on disk or, if it was supplied, the start of its name.
    place: PathBuf,
    path: Option<PathBuf>,
}

impl Context<'_> {
    /// Reads the model's own file. Companions come from its folder, unless the caller supplies them.
    pub fn main_file(&mut self, path: &Path) -> Result<Vec<u8>> {
        if !matches!(self.companions, Companions::Supplied(_)) {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            self.companions = Companions::Folder(folder.unwrap_or(Path::new(".")).to_owned());
        }
        self.model_files = vec![path.to_owned()];
        self.read_file(path, false).map_err(load_error)
    }

    /// `is_extra` counts it among the unpacked bytes.
    fn read_file(&mut self, path: &Path, is_extra: bool) -> io::Result<Vec<u8>> {
        #[cfg(feature = "zip")]
        if let Some((archive, inner)) = self.files.in_archive(path) {
            return archive.read_file(inner, |file, size| {
                check(size, self.limits.file_bytes, "bytes").map_err(io::Error::other)?;
                self.spend_inflated(size).map_err(io::Error::other)?;
                self.read_until_cancelled(file, size)
            });
        }
        let (file, size) = regular_file::open(path)?;
        self.expect_file(size, is_extra)?;
        self.read_until_cancelled(file, size)
    }

    fn expect_file(&mut self, size: u64, is_extra: bool) -> io::Result<()> {
        self.stored_bytes += size;
        check(size, self.limits.file_bytes, "bytes")
            .and_then(|()| self.spend_unpacked(if is_extra { size } else { 0 }))
            .map_err(io::Error::other)
    }

    /// Reads up to `size` bytes, which the caller has checked against the limits.
    pub fn read_all(&mut self, file: impl io::Read, size: u64) -> Result<Vec<u8>> {
        self.read_until_cancelled(file, size).map_err(load_error)
    }

    fn read_until_cancelled(&mut self, file: impl io::Read, size: u64) -> io::Result<Vec<u8>> {
        let bytes = read_sized(file, size, || self.go_on().is_ok());
        self.go_on().map_err(io::Error::other).and(bytes)
    }

    /// The bytes of a file that the model names.
    pub fn companion(&mut self, name: &str) -> io::Result<Vec<u8>> {
        Ok(self.find_companion(name)?.bytes)
    }

    pub fn find_companion(&mut self, name: &str) -> io::Result<Companion> {
        if let Some(folder) = self.folder().map(Path::to_owned) {
            let path = self.search(|files, is_allowed| companions::locate(files, &folder, name, is_allowed));
            let missing = &mut self.model.provenance.missing_companions;
            let path = path.inspect_err(|_| missing.extend(companions::likely_places(&folder, name)))?;
            return self.companion_at(path);
        }
        let Companions::Supplied(read) = &mut self.companions else {
            return Err(io::Error::other("a model given as bytes has no folder to find it in"));
        };
        let start = self.nested_in.as_deref().and_then(Path::to_str).filter(|_| !name.contains("://"));
        let name = [start.unwrap_or_default(), name].concat();
        let bytes = read(&name)?;
        let place = name.trim_end_matches(|character| character != '/').into();
        self.expect_file(bytes.len() as u64, true)?;
        Ok(Companion { bytes, place, path: None })
    }

    pub fn companion_at(&mut self, path: PathBuf) -> io::Result<Companion> {
        let bytes = self.read_file(&path, true)?;
        let place = path.parent().unwrap_or(&path).to_owned();
        self.model.provenance.companions.push(path.clone());
        Ok(Companion { bytes, place, path: Some(path) })
    }

    /// Runs a search that may take only those of its finds that are within the model's reach.
    pub fn search(
        &mut self,
        search: impl FnOnce(&mut Files, &mut dyn FnMut(&Path) -> bool) -> io::Result<PathBuf>,
    ) -> io::Result<PathBuf> {
        let archive = self.folder().and_then(|folder| self.files.archive_of(folder)).map(Path::to_owned);
        let packages = self.packages.iter().map(|(_, folder)| folder);
        let reach =
            Reach { model_files: &self.model_files, allowed: self.allowed_folders.iter().chain(packages).collect() };
        let mut withheld = None;
        let mut is_allowed = |path: &Path| {
            let is_allowed = archive.as_ref().is_some_and(|root| path.starts_with(root)) || reach.holds(path);
            if !is_allowed {
                withheld.get_or_insert_with(|| path.to_owned());
            }
            is_allowed
        };
        let found = search(&mut self.files, &mut is_allowed);
        found.map_err(|not_found| withheld.as_deref().map_or(not_found, Reach::refusal))
    }

    /// The folder of the file that is being read, if companions come from disk.
    pub fn folder(&self) -> Option<&Path> {
        let Companions::Folder(folder) = &self.companions else { return None };
        Some(self.nested_in.as_deref().unwrap_or(folder))
    }

    pub fn is_nested(&self) -> bool {
        self.nested_in.is_some()
    }

    /// Reads a companion as a model of its own. Its warnings and companions become ours, and it
    /// spends from the same limits.
    pub fn nested(&mut self, file: Companion, name: &Path) -> Result<Model> {
        let outer = std::mem::take(&mut self.model);
        let expanded_elements = self.expanded_elements;
        self.nested_in = Some(file.place);
        let outer_files = self.model_files.len();
        self.model_files.extend(file.path);
        let outcome = (self.read_model)(&file.bytes, name, self);
        self.model_files.truncate(outer_files);
        self.first_fault = None;
        self.nested_in = None;
        self.expanded_elements = expanded_elements;
        let inner = Model::from_data(std::mem::replace(&mut self.model, outer));
        self.model.provenance.companions.extend_from_slice(inner.companions());
        self.model.provenance.missing_companions.extend_from_slice(inner.missing_companions());
        let name = name.file_name().unwrap_or_default().display();
        for warning in inner.warnings_with_kinds() {
            self.warn(warning.kind, format_args!("{name}: {warning}"));
        }
        for omission in inner.omissions() {
            self.note_omission(format_args!("{name}: {omission}"));
        }
        outcome.map(|()| inner)
    }
}

/// A limit or a cancellation travels inside the `io::Error`, and keeps its kind.
fn load_error(error: io::Error) -> LoadError {
    error.downcast().unwrap_or_else(LoadError::unreadable)
}
