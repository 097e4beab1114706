//! What slicers keep beside the model: the names of its objects, and which volumes are no part of the print.
//!
//! Modifiers, support blockers and the like are ordinary meshes, marked only in the slicer's own file.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::package::Package;
use super::xml::{self, Tag};
use crate::load::context::Context;
use crate::load::error::Result;
use crate::model::warning::WarningKind;

const PRUSA: &str = "metadata/slic3r_pe_model.config";
/// OrcaSlicer's too.
const BAMBU: &str = "metadata/model_settings.config";

/// Objects are those of the root part, by their ids.
#[derive(Default)]
pub(super) struct Helpers {
    /// PrusaSlicer's are runs of an object's triangles.
    pub triangles: HashMap<u32, Vec<RangeInclusive<usize>>>,
    /// Bambu Studio's are components: the object's id, and that of the one that it contains.
    pub components: HashSet<(u32, u32)>,
    pub names: HashMap<u32, String>,
}

impl Helpers {
    pub fn read(package: &mut Package, context: &mut Context) -> Result<Self> {
        let (mut helpers, mut object, mut volume, mut has_negatives) = (Self::default(), 0, None, false);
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
                    has_negatives |= kind == "NegativeVolume";
                    helpers.triangles.entry(object).or_default().extend(volume.take());
                }
                ("part", _, Some(kind)) => {
                    has_negatives |= kind == "negative_part";
                    helpers.components.insert((object, tag.required("id")?));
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
        if has_negatives {
            context.warn(WarningKind::Unsupported, "a slicer's negative parts are not cut out of the model");
        }
        Ok(helpers)
    }
}
