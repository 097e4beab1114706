//! What every format's reader works with: limits, companions, warnings, progress and the result.

use std::collections::HashMap;
use std::fmt::Display;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use super::companions;
use super::error::{LoadError, LoadErrorKind, Result, tidy};
use super::limits::{Limits, check};
use crate::model::geometry::Geometry;
use crate::model::material::Material;
use crate::model::mesh::Mesh;
use crate::model::texture::{Content, Texture};
use crate::model::{ModelData, Part};

pub(super) type CompanionReader<'a> = dyn FnMut(&str) -> io::Result<Vec<u8>> + 'a;
pub(super) type ProgressReporter<'a> = dyn FnMut(f32) -> ControlFlow<()> + 'a;

const MOST_WARNINGS: usize = 100;

pub(super) enum Companions<'a> {
    None,
    Folder(&'a Path),
    Supplied(&'a mut CompanionReader<'a>),
}

pub(super) struct Context<'a> {
    pub limits: Limits,
    pub model: ModelData,
    companions: Companions<'a>,
    progress: &'a mut ProgressReporter<'a>,
    textures: HashMap<(String, Content), Option<Texture>>,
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
            companions,
            progress,
            textures,
            unpacked_bytes: 0,
            stored_elements: 0,
            expanded_elements: 0,
        }
    }

    /// Says that `done` of `total` has been parsed, and fails if the caller has lost interest.
    pub fn progress(&mut self, done: usize, total: usize) -> Result<()> {
        match (self.progress)((done as f32 / total.max(1) as f32).min(1.0)) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(LoadError::new(LoadErrorKind::Cancelled, "loading was cancelled")),
        }
    }

    pub fn warn(&mut self, warning: impl Display) {
        let warnings = &mut self.model.provenance.warnings;
        match warnings.len() {
            ..MOST_WARNINGS => warnings.extend(Some(tidy(warning)).filter(|warning| !warnings.contains(warning))),
            MOST_WARNINGS => warnings.push("there are more warnings than these".into()),
            _ => {}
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
        let path = match &mut self.companions {
            Companions::None => return Err(io::Error::other("a model given as bytes has no folder to find it in")),
            Companions::Supplied(read) => {
                let bytes = read(name)?;
                return self.admit(bytes.len() as u64).map(|()| bytes);
            }
            Companions::Folder(folder) => companions::locate(folder, name)?,
        };
        let (file, size) = companions::open_regular(&path)?;
        self.admit(size)?;
        self.model.provenance.companions.push(path);
        companions::read_sized(file, size)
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
        let key = (name.to_owned(), content);
        if let Some(known) = self.textures.get(&key) {
            return known.clone();
        }
        let texture =
            read(self).and_then(|bytes| super::image::decode(&bytes, content, self).map_err(io::Error::other));
        let texture = texture.inspect_err(|cause| self.warn(format_args!("texture {name} is left out: {cause}"))).ok();
        self.textures.insert(key, texture.clone());
        texture
    }

    /// Makes a mesh, by way of `make`, if the limits allow it.
    pub fn mesh(&mut self, geometry: Geometry, make: impl FnOnce(Geometry) -> Mesh) -> Result<Mesh> {
        self.stored_elements += geometry.primitive_count() as u64;
        self.expect_elements(self.stored_elements, "triangles, lines and points")?;
        if !geometry.vertices.positions.iter().all(|position| position.is_finite()) {
            self.warn("some vertices are NaN or infinite, and what uses them is not drawn");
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
