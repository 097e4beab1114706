//! What slicers keep beside the model: the names of its objects, and which volumes are no part of the print.
//!
//! Modifiers, support blockers and the like are ordinary meshes, marked only in the slicer's own file.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::package::Package;
use super::xml::{self, Tag};
use crate::load::context::Context;
use crate::load::error::Result;

const PRUSA: &str = "metadata/slic3r_pe_model.config";
/// OrcaSlicer's too.
const BAMBU: &str = "metadata/model_settings.config";

/// What a volume does to the print.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Printed,
    /// It is cut out of the others.
    Negative,
    /// It only changes settings.
    Modifier,
}

/// A run of an object's triangles.
pub(super) type Volume = (RangeInclusive<usize>, Role);

/// Objects are those of the root part, by their ids.
#[derive(Default)]
pub(super) struct Helpers {
    /// PrusaSlicer's are runs of an object's triangles.
    pub triangles: HashMap<u32, Vec<Volume>>,
    /// Bambu Studio's are components: the object's id, and that of the one that it contains.
    pub components: HashMap<(u32, u32), Role>,
    pub names: HashMap<u32, String>,
}

impl Helpers {
    pub fn read(package: &mut Package, context: &mut Context) -> Result<Self> {
        let mut helpers = Self::default();
        let mut object = 0;
        let mut volume = None;
        let mut take = |tag: &Tag, _| {
            match (tag.name, tag.text("key"), tag.text("value").or(tag.text("subtype"))) {
                ("object", ..) => object = tag.required("id")?,
                // An object's own name comes before those of its volumes.
                ("metadata", Some("name"), Some(_)) => {
                    _ = helpers.names.entry(object).or_insert(tag.required("value")?)
                }
                ("volume", ..) => volume = Some(tag.required("firstid")?..=tag.required("lastid")?),
                ("metadata", Some("volume_type"), Some("ModelPart")) | ("part", _, Some("normal_part") | None) => {}
                ("metadata", Some("volume_type"), Some(kind)) | ("metadata", Some("modifier"), Some(kind @ "1")) => {
                    let role = if kind == "NegativeVolume" { Role::Negative } else { Role::Modifier };
                    // A negative volume is marked as a modifier too, for older versions.
                    let volumes = helpers.triangles.entry(object).or_default();
                    volumes.extend(volume.take().map(|triangles| (triangles, role)));
                    volumes.last_mut().into_iter().filter(|_| role == Role::Negative).for_each(|last| last.1 = role);
                }
                ("part", _, Some(kind)) => {
                    let role = if kind == "negative_part" { Role::Negative } else { Role::Modifier };
                    helpers.components.insert((object, tag.required("id")?), role);
                }
                _ => {}
            }
            Ok(())
        };
        for name in [PRUSA, BAMBU] {
            if package.has(name) {
                let outcome = package.member(name, context).and_then(|(reader, _)| xml::walk(name, reader, &mut take));
                context.salvage("what the slicer says of its parts", outcome)?;
            }
        }
        Ok(helpers)
    }
}
