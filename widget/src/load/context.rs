//! What every format's reader works with: limits, companions, warnings, progress and the result.

use std::collections::HashMap;
use std::fmt::Display;
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::companions;
use super::error::{LoadError, LoadErrorKind, Result, tidy};
use super::limits::{Limits, check};
use crate::model::geometry::Geometry;
use crate::model::material::Material;
use crate::model::mesh::Mesh;
use crate::model::provenance::Provenance;
use crate::model::texture::{Content, Texture};
use crate::model::warning::WarningKind;
use crate::model::{Model, ModelData, Part};

pub(super) type CompanionReader<'a> = dyn FnMut(&str) -> io::Result<Vec<u8>> + 'a;
pub(super) type ProgressReporter<'a> = dyn FnMut(f32) -> ControlFlow<()> + 'a;

/// Reads bytes of any format, with this name, into the context's model.
pub(super) type ModelReader = fn(&[u8], &Path, &mut Context) -> Result<()>;

const MOST_WARNINGS: usize = 100;

pub(super) enum Companions<'a> {
    None,
    Folder(&'a Path),
    Supplied(&'a mut CompanionReader<'a>),
}

/// A file that a model names.
pub(super) struct Companion {
    pub bytes: Vec<u8>,
    /// Its folder on disk or, if it was supplied, the start of its name.
    place: PathBuf,
}

pub(super) struct Context<'a> {
    pub limits: Limits,
    pub model: ModelData,
    /// The folders of a robot's packages, by their names.
    pub packages: &'a [(String, PathBuf)],
    companions: Companions<'a>,
    /// While a companion is read as a model, its place.
    nested_in: Option<PathBuf>,
    /// The share that was last reported.
    parsed: f32,
    progress: &'a mut ProgressReporter<'a>,
    textures: HashMap<(Option<PathBuf>, String, Content), Option<Texture>>,
    unpacked_bytes: u64,
    stored_elements: u64,
    expanded_elements: u64,
}

impl<'a> Context<'a> {
    pub fn new(limits: Limits, companions: Companions<'a>, progress: &'a mut ProgressReporter<'a>) -> Self {
        let (model, textures) = Default::default();
        Self {
            limits,
            model,
            packages: &[],
            companions,
            nested_in: None,
            parsed: 0.0,
            progress,
            textures,
            unpacked_bytes: 0,
            stored_elements: 0,
            expanded_elements: 0,
        }
    }

    /// Says that `done` of `total` has been parsed, and fails if the caller has lost interest.
    pub fn progress(&mut self, done: usize, total: usize) -> Result<()> {
        if !self.is_nested() {
            self.parsed = (done as f32 / total.max(1) as f32).min(1.0);
        }
        match (self.progress)(self.parsed) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(LoadError::new(LoadErrorKind::Cancelled, "loading was cancelled")),
        }
    }

    pub fn warn(&mut self, kind: WarningKind, warning: impl Display) {
        let Provenance { warnings, warning_kinds, .. } = &mut self.model.provenance;
        let (kind, warning) = match warnings.len() {
            ..MOST_WARNINGS => (kind, tidy(warning)),
            MOST_WARNINGS => (WarningKind::TooMany, "there are more warnings than these".into()),
            _ => return,
        };
        if !warnings.contains(&warning) {
            warnings.push(warning);
            warning_kinds.push(kind);
        }
    }

    /// Checks a count that the file claims, before anything is allocated for it.
    pub fn expect_elements(&self, count: u64, what: &str) -> Result<()> {
        check(count, self.limits.elements, what)
    }

    pub fn spend_unpacked(&mut self, bytes: u64) -> Result<()> {
        let total = self.unpacked_bytes.saturating_add(bytes);
        check(total, self.limits.unpacked_bytes, "unpacked bytes")?;
        self.unpacked_bytes = total;
        Ok(())
    }

    /// The bytes of a file that the model names.
    pub fn companion(&mut self, name: &str) -> io::Result<Vec<u8>> {
        Ok(self.find_companion(name)?.bytes)
    }

    pub fn find_companion(&mut self, name: &str) -> io::Result<Companion> {
        if let Some(folder) = self.folder() {
            return self.companion_at(companions::locate(folder, name)?);
        }
        let Companions::Supplied(read) = &mut self.companions else {
            return Err(io::Error::other("a model given as bytes has no folder to find it in"));
        };
        let start = self.nested_in.as_deref().and_then(Path::to_str).filter(|_| !name.contains("://"));
        let name = [start.unwrap_or_default(), name].concat();
        let (bytes, place) = (read(&name)?, name.trim_end_matches(|character| character != '/').into());
        self.admit(bytes.len() as u64).map(|()| Companion { bytes, place })
    }

    pub fn companion_at(&mut self, path: PathBuf) -> io::Result<Companion> {
        let (file, size) = companions::open_regular(&path)?;
        self.admit(size)?;
        let place = path.parent().unwrap_or(&path).to_owned();
        self.model.provenance.companions.push(path);
        Ok(Companion { bytes: companions::read_sized(file, size)?, place })
    }

    /// The folder of the file that is being read, if companions come from disk.
    pub fn folder(&self) -> Option<&Path> {
        let Companions::Folder(folder) = self.companions else { return None };
        Some(self.nested_in.as_deref().unwrap_or(folder))
    }

    pub fn is_nested(&self) -> bool {
        self.nested_in.is_some()
    }

    /// Reads a companion as a model of its own. Its warnings and companions become ours, and it
    /// spends from the same limits.
    pub fn nested(&mut self, file: Companion, name: &Path, read: ModelReader) -> Result<Model> {
        let (outer, expanded_elements) = (std::mem::take(&mut self.model), self.expanded_elements);
        self.nested_in = Some(file.place);
        let outcome = read(&file.bytes, name, self);
        (self.nested_in, self.expanded_elements) = (None, expanded_elements);
        let inner = Model::from_data(std::mem::replace(&mut self.model, outer));
        self.model.provenance.companions.extend_from_slice(inner.companions());
        for warning in inner.warnings_with_kinds() {
            self.warn(warning.kind, format_args!("{}: {warning}", name.file_name().unwrap_or_default().display()));
        }
        outcome.map(|()| inner)
    }

    fn admit(&mut self, size: u64) -> io::Result<()> {
        check(size, self.limits.file_bytes, "bytes").and_then(|()| self.spend_unpacked(size)).map_err(io::Error::other)
    }

    /// The image called `name`, decoded once. If that fails, there is a warning instead.
    pub fn texture(
        &mut self,
        name: &str,
        content: Content,
        read: impl FnOnce(&mut Self) -> io::Result<Vec<u8>>,
    ) -> Option<Texture> {
        let key = (self.nested_in.clone(), name.to_owned(), content);
        if let Some(known) = self.textures.get(&key) {
            return known.clone();
        }
        let texture =
            read(self).and_then(|bytes| super::image::decode(&bytes, content, self).map_err(io::Error::other));
        let texture = texture
            .inspect_err(|cause| {
                self.warn(WarningKind::MissingTexture, format_args!("texture {name} is left out: {cause}"))
            })
            .ok();
        self.textures.insert(key, texture.clone());
        texture
    }

    /// Counts a mesh that the model will hold against the limit.
    pub fn spend_elements(&mut self, geometry: &Geometry) -> Result<()> {
        self.stored_elements += geometry.primitive_count() as u64;
        self.expect_elements(self.stored_elements, "triangles, lines and points")
    }

    /// Makes a mesh, by way of `make`, if the limits allow it.
    pub fn mesh(&mut self, geometry: Geometry, make: impl FnOnce(Geometry) -> Mesh) -> Result<Mesh> {
        self.spend_elements(&geometry)?;
        if !geometry.vertices.positions.iter().all(|position| position.is_finite()) {
            self.warn(WarningKind::Damaged, "some vertices are NaN or infinite, and what uses them is not drawn");
        }
        Ok(make(geometry))
    }

    pub fn add_material(&mut self, material: Material) -> usize {
        self.model.materials.push(material);
        self.model.materials.len() - 1
    }

    pub fn add_part(&mut self, part: Part) -> Result<()> {
        // A deformed part has its own copy of the vertices in every frame.
        if part.deformer.is_some() {
            self.spend_unpacked(part.mesh.vertex_count() as u64 * 24)?;
        }
        self.expanded_elements += part.mesh.data().geometry.primitive_count() as u64;
        check(self.expanded_elements, self.limits.expanded_elements, "triangles, lines and points in all instances")?;
        check(self.model.parts.len() as u64 + 1, self.limits.instances, "instances")?;
        self.model.parts.push(part);
        Ok(())
    }

    /// Adds a mesh that is used once, with a material of its own.
    pub fn add_single(
        &mut self,
        geometry: Geometry,
        material: Material,
        make: impl FnOnce(Geometry) -> Mesh,
    ) -> Result<()> {
        if geometry.primitive_count() == 0 {
            return Ok(());
        }
        let part = Part::new(self.mesh(geometry, make)?, self.add_material(material));
        self.add_part(part)
    }
}
