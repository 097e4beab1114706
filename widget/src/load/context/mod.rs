//! What every format's reader works with: limits, companions, warnings, progress and the result.

pub(crate) mod cloud;
pub(crate) mod image;
mod reading;
mod textures;

use std::collections::HashMap;
use std::fmt::Display;
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use self::image::TexelBudget;
pub(super) use self::reading::Companion;
use super::error::{LoadError, LoadErrorKind, Result, tidy};
use super::files::Files;
use super::limits::{Limits, check};
use crate::material::Material;
use crate::material::texture::{Content, Texture};
use crate::mesh::Mesh;
use crate::mesh::geometry::Geometry;
use crate::model::tree::TreeNode;
use crate::model::warning::WarningKind;
use crate::model::{ModelData, Part};

pub(super) type CompanionReader<'a> = dyn FnMut(&str) -> io::Result<Vec<u8>> + 'a;
pub(super) type ProgressReporter<'a> = dyn FnMut(f32) -> ControlFlow<()> + 'a;

/// Reads bytes of any format, with this name, into the context's model.
pub(super) type ModelReader = fn(&[u8], &Path, &mut Context) -> Result<()>;

const MOST_WARNINGS: usize = 100;
/// What any file may ask for, and what more for each of its bytes. The first take a few seconds and under a
/// gigabyte. Draco, the densest format, needs about a byte for a triangle, and text deflates to a tenth.
const ELEMENTS: (u64, u64) = (2_000_000, 4);
const INFLATED_BYTES: (u64, u64) = (64 << 20, 100);

pub(super) enum Companions<'a> {
    None,
    Folder(PathBuf),
    Supplied(&'a mut CompanionReader<'a>),
}

pub(super) struct Context<'a> {
    pub limits: Limits,
    pub model: ModelData,
    /// The folders of a robot's packages, by their names.
    pub packages: &'a [(String, PathBuf)],
    /// Companions may come from anywhere below these.
    pub allowed_folders: &'a [PathBuf],
    pub files: Files,
    pub read_model: ModelReader,
    companions: Companions<'a>,
    /// The model's own file and, while one is read, the mesh that it names.
    pub model_files: Vec<PathBuf>,
    /// Those in the same zip file, if the zip file itself was asked for.
    pub other_models: Vec<PathBuf>,
    /// Why the first piece that was left out could not be read.
    first_fault: Option<LoadError>,
    /// Some steps only warn when they fail, so the next report has to fail too.
    is_cancelled: bool,
    texels: TexelBudget,
    /// While a companion is read as a model, its place.
    nested_in: Option<PathBuf>,
    /// The share that was last reported.
    parsed: f32,
    progress: &'a mut ProgressReporter<'a>,
    textures: HashMap<(Option<PathBuf>, String, Content), Option<Texture>>,
    /// The size of the files as they came, before any unpacking.
    pub stored_bytes: u64,
    inflated_bytes: u64,
    unpacked_bytes: u64,
    stored_elements: u64,
    expanded_elements: u64,
}

impl<'a> Context<'a> {
    pub fn new(
        limits: Limits,
        companions: Companions<'a>,
        progress: &'a mut ProgressReporter<'a>,
        read_model: ModelReader,
    ) -> Self {
        let (model, textures) = Default::default();
        Self {
            limits,
            model,
            packages: &[],
            allowed_folders: &[],
            model_files: Vec::new(),
            other_models: Vec::new(),
            files: Files::default(),
            read_model,
            companions,
            first_fault: None,
            is_cancelled: false,
            texels: TexelBudget::default(),
            nested_in: None,
            parsed: 0.0,
            progress,
            textures,
            stored_bytes: 0,
            inflated_bytes: 0,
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
        self.go_on()
    }

    /// Fails if the caller has lost interest.
    pub fn go_on(&mut self) -> Result<()> {
        self.is_cancelled = self.is_cancelled || (self.progress)(self.parsed).is_break();
        if self.is_cancelled { Err(LoadError::new(LoadErrorKind::Cancelled, "loading was cancelled")) } else { Ok(()) }
    }

    pub fn warn(&mut self, kind: WarningKind, warning: impl Display) {
        let warnings = &mut self.model.provenance.warnings;
        let (kind, warning) = match warnings.len() {
            ..MOST_WARNINGS => (kind, tidy(warning)),
            MOST_WARNINGS => (WarningKind::TooMany, "there are more warnings than these".into()),
            _ => return,
        };
        if warnings.iter().all(|(_, known)| *known != warning) {
            warnings.push((kind, warning));
        }
    }

    /// Warns of geometry that is left out, which a check or a comparison then cannot vouch for.
    pub fn omit(&mut self, kind: WarningKind, warning: impl Display) {
        self.note_omission(&warning);
        self.warn(kind, warning);
    }

    fn note_omission(&mut self, warning: impl Display) {
        let omissions = &mut self.model.provenance.omissions;
        if omissions.len() < MOST_WARNINGS {
            let omission = tidy(warning);
            omissions.extend((!omissions.contains(&omission)).then_some(omission));
        }
    }

    /// Turns damage in one piece of the file's geometry into a warning that `piece` is left out.
    pub fn salvage<T>(&mut self, piece: impl Display, outcome: Result<T>) -> Result<Option<T>> {
        if let Some(error) = outcome.as_ref().err().filter(|error| !error.is_fatal()) {
            self.note_omission(format_args!("{piece} is left out: {error}"));
        }
        self.salvage_extra(piece, outcome)
    }

    /// The same for a piece that the shape at rest does not depend on, such as a material or a clip.
    pub fn salvage_extra<T>(&mut self, piece: impl Display, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(error) if error.is_fatal() => Err(error),
            Err(error) => {
                let kind = match error.kind() {
                    LoadErrorKind::Io => WarningKind::MissingMesh,
                    LoadErrorKind::Unsupported => WarningKind::Unsupported,
                    _ => WarningKind::Damaged,
                };
                self.warn(kind, format_args!("{piece} is left out: {error}"));
                self.first_fault.get_or_insert(error);
                Ok(None)
            }
        }
    }

    pub fn take_first_fault(&mut self) -> Option<LoadError> {
        self.first_fault.take()
    }

    /// Checks a count in a header. That of a file which is cut off is in no proportion to its size, so there
    /// it is only held against what `room` bytes can hold.
    pub fn expect_claimed(&self, count: u64, room: usize, what: &str) -> Result<()> {
        check(count, self.limits.elements, what)?;
        self.expect_elements(count.min(room as u64), what)
    }

    /// The greatest count that [`Self::expect_elements`] lets pass.
    pub fn most_elements(&self) -> u64 {
        self.limits.elements.min(self.in_proportion(ELEMENTS))
    }

    fn in_proportion(&self, (at_least, per_byte): (u64, u64)) -> u64 {
        at_least.saturating_add(self.stored_bytes.saturating_mul(per_byte))
    }

    /// Checks a count before anything is allocated for it.
    pub fn expect_elements(&self, count: u64, what: &str) -> Result<()> {
        check(count, self.limits.elements, what)?;
        self.expect_in_proportion(count, ELEMENTS, what)
    }

    /// Refuses what a file asks for out of all proportion to its size, as by repeats or by compression.
    fn expect_in_proportion(&self, count: u64, allowance: (u64, u64), what: &str) -> Result<()> {
        check(count, self.in_proportion(allowance), what)
            .map_err(|error| error.within(format_args!("too much for a file of {} bytes", self.stored_bytes)))
    }

    /// Each takes about twice the memory of a triangle.
    #[cfg(feature = "_xml")]
    pub fn expect_xml_elements(&self, count: u64) -> Result<()> {
        self.expect_in_proportion(count, (ELEMENTS.0 / 2, ELEMENTS.1 / 2), "XML elements")
    }

    /// Counts a file in a zip file that is about to be unpacked.
    pub fn spend_inflated(&mut self, bytes: u64) -> Result<()> {
        self.spend_unpacked(bytes)?;
        self.inflated_bytes += bytes;
        self.expect_in_proportion(self.inflated_bytes, INFLATED_BYTES, "unpacked bytes")
    }

    #[cfg(feature = "fbx")]
    pub fn unpacked_bytes_left(&self) -> u64 {
        self.limits.unpacked_bytes - self.unpacked_bytes
    }

    pub fn spend_unpacked(&mut self, bytes: u64) -> Result<()> {
        let total = self.unpacked_bytes.saturating_add(bytes);
        check(total, self.limits.unpacked_bytes, "unpacked bytes")?;
        self.unpacked_bytes = total;
        Ok(())
    }

    /// The triangles, lines and points of the meshes so far.
    pub fn stored_elements(&self) -> u64 {
        self.stored_elements
    }

    /// Counts a mesh that the model will hold against the limit.
    pub fn spend_elements(&mut self, geometry: &Geometry) -> Result<()> {
        self.stored_elements += geometry.primitive_count() as u64;
        self.expect_elements(self.stored_elements, "triangles, lines and points")
    }

    /// Makes a mesh, by way of `make`, if the limits allow it.
    pub fn mesh(&mut self, geometry: Geometry, make: impl FnOnce(Geometry) -> Mesh) -> Result<Mesh> {
        self.go_on()?;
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

    /// Adds a node to the tree of named parts, and returns it for its parts and children.
    pub fn add_node(&mut self, name: &str, parent: Option<usize>) -> Option<usize> {
        self.model.tree.push(TreeNode::new(name, parent));
        Some(self.model.tree.len() - 1)
    }

    pub fn add_part(&mut self, part: Part) -> Result<()> {
        self.spend_instance(&part)?;
        self.model.parts.push(part);
        Ok(())
    }

    /// Counts one more use of a mesh against the limits.
    pub fn spend_instance(&mut self, part: &Part) -> Result<()> {
        // A deformed part has its own copy of the vertices in every frame.
        if part.deformer.is_some() {
            self.spend_unpacked(part.mesh.vertex_count() as u64 * 24)?;
        }
        self.expanded_elements += part.mesh.data().geometry.primitive_count() as u64;
        check(self.expanded_elements, self.limits.expanded_elements, "triangles, lines and points in all instances")?;
        let instances = self.model.parts.len() + self.model.negative_volumes.len();
        check(instances as u64 + 1, self.limits.instances, "instances")
    }

    /// Adds a mesh that is used once, with a material of its own.
    pub fn add_single(
        &mut self,
        geometry: Geometry,
        material: Material,
        make: impl FnOnce(Geometry) -> Mesh,
    ) -> Result<()> {
        self.single(geometry, material, make)?.map_or(Ok(()), |part| self.add_part(part))
    }

    /// The same part, not yet added; `None` if it would be empty.
    pub fn single(
        &mut self,
        mut geometry: Geometry,
        material: Material,
        make: impl FnOnce(Geometry) -> Mesh,
    ) -> Result<Option<Part>> {
        if geometry.primitive_count() == 0 {
            return Ok(None);
        }
        // A scan holds the same colours in both, and their product would be too dark.
        if material.color_map.is_some() {
            geometry.vertices.colors = Vec::new();
        }
        Ok(Some(Part::new(self.mesh(geometry, make)?, self.add_material(material))))
    }
}
