//! The resources and the build of one model part, as the XML gives them.

use std::collections::HashMap;

use glam::{DAffine3, DVec3, Vec3};

use super::beams::Lattice;
use super::properties::Properties;
use super::xml::{TEXT, Tag};
use crate::load::assemble::origin::Positions;
use crate::load::context::Context;
use crate::load::error::{LoadError, Result};
use crate::load::limits::check;
use crate::load::parse::numbers;
use crate::model::provenance::Unit;
use crate::model::warning::WarningKind;

/// Objects and groups are inside `model` and `resources`.
const RESOURCE_DEPTH: usize = 2;

/// A component or a build item.
#[derive(Clone)]
pub(super) struct Reference {
    /// The part that holds the object, if it is another.
    pub path: Option<String>,
    pub object: u32,
    pub transform: DAffine3,
}

/// A group of properties, and an entry in it for each corner.
pub(super) type Assignment = (u32, [u32; 3]);

#[derive(Default)]
pub(super) struct Object {
    pub name: String,
    /// They become the next two once the document has been read.
    incoming: Positions,
    pub origin: DVec3,
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// Shorter than `triangles` if the last ones have none of their own.
    pub assignments: Vec<Option<Assignment>>,
    pub default: Option<Assignment>,
    pub components: Vec<Reference>,
    pub lattice: Lattice,
    /// One of type `other` is a helper, such as a slicer's modifier.
    pub is_built: bool,
    /// Cura has marked it as a support blocker or a modifier.
    pub is_helper: bool,
    /// The last tag named such a mark, and its text will tell whether that is set.
    awaits_helper_mark: bool,
}

#[derive(Default)]
pub(super) struct Document {
    pub unit: Option<Unit>,
    pub objects: HashMap<u32, Object>,
    pub properties: Properties,
    pub build: Vec<Reference>,
    /// The id of the object whose children are being read.
    open: Option<u32>,
}

impl Document {
    pub fn take(&mut self, tag: &Tag, context: &mut Context) -> Result<()> {
        if tag.depth <= RESOURCE_DEPTH {
            self.open = None;
        }
        let piece = match (tag.name, self.open.and_then(|open| self.objects.get_mut(&open))) {
            ("slicestack" | "levelset" | "booleanshape" | "displacementmesh", _) => {
                self.open = None;
                context
                    .omit(WarningKind::Unsupported, format_args!("<{}> is not supported, and is left out", tag.name));
                Ok(())
            }
            (_, Some(object)) => {
                object.take(tag, context).inspect_err(|_| (*object, self.open) = (Object::default(), None))
            }
            ("model", _) => return unit(tag).map(|unit| self.unit = Some(unit)),
            ("object", _) => self.open_object(tag),
            ("item", _) => reference(tag).map(|item| self.build.push(item)),
            _ => {
                let property = self.properties.take(tag);
                let property = property.map_err(|error| if error.is_fatal() { error } else { tag.locate(&error) });
                context.salvage_extra("a piece of the model", property).map(drop)
            }
        };
        // A fatal error ends the walk, which locates it.
        let piece = piece.map_err(|error| if error.is_fatal() { error } else { tag.locate(&error) });
        context.salvage("a piece of the model", piece)?;
        let most = self.objects.len().max(self.properties.groups.len()).max(self.build.len());
        check(most as u64, context.limits.instances, "objects or items")
    }

    pub fn finish(mut self) -> Self {
        for object in self.objects.values_mut() {
            (object.origin, object.positions) = std::mem::take(&mut object.incoming).finish();
        }
        self
    }

    fn open_object(&mut self, tag: &Tag) -> Result<()> {
        let default = tag.optional("pid")?.zip(Some([tag.optional("pindex")?.unwrap_or(0); 3]));
        let id = *self.open.insert(tag.required("id")?);
        let name = tag.optional("name")?.unwrap_or_default();
        let is_built = tag.text("type") != Some("other");
        self.objects.insert(id, Object { name, default, is_built, ..Object::default() });
        Ok(())
    }
}

impl Object {
    fn take(&mut self, tag: &Tag, context: &mut Context) -> Result<()> {
        match tag.name {
            "vertex" => {
                let number = |name| tag.text(name).and_then(numbers::parse).ok_or_else(|| tag.malformed(name));
                self.incoming.push(DVec3::new(number("x")?, number("y")?, number("z")?));
                context.expect_elements(self.incoming.len() as u64, "vertices")
            }
            "triangle" => {
                let triangle: [u32; 3] = [tag.required("v1")?, tag.required("v2")?, tag.required("v3")?];
                if let Some(index) = triangle.iter().find(|&&index| index as usize >= self.incoming.len()) {
                    return Err(LoadError::invalid(format_args!(
                        "a triangle uses vertex {index}, but the object has {}",
                        self.incoming.len()
                    )));
                }
                if let Some(first) = tag.optional("p1")? {
                    let entries = [first, tag.optional("p2")?.unwrap_or(first), tag.optional("p3")?.unwrap_or(first)];
                    self.assignments.resize(self.triangles.len(), None);
                    self.assignments
                        .push(tag.optional("pid")?.or(self.default.map(|(group, _)| group)).zip(Some(entries)));
                }
                if tag.text("paint_color").or(tag.text("mmu_segmentation")).is_some() {
                    context.warn(WarningKind::Unsupported, "colours painted in a slicer are not shown");
                }
                self.triangles.push(triangle);
                context.expect_elements(self.triangles.len() as u64, "triangles")
            }
            "beamlattice" | "beam" | "ball" => self.lattice.take(tag, self.incoming.len(), context),
            "component" => {
                self.components.push(reference(tag)?);
                check(self.components.len() as u64, context.limits.instances, "components")
            }
            _ => {
                let is_true = tag.text(TEXT).is_some_and(|text| text.eq_ignore_ascii_case("true") || text == "1");
                self.is_helper |= self.awaits_helper_mark && is_true;
                self.awaits_helper_mark = is_curas_helper_mark(tag);
                Ok(())
            }
        }
    }
}

fn unit(tag: &Tag) -> Result<Unit> {
    Ok(match tag.text("unit").unwrap_or("millimeter") {
        "micron" => Unit::Micrometer,
        "millimeter" => Unit::Millimeter,
        "centimeter" => Unit::Centimeter,
        "inch" => Unit::Inch,
        "foot" => Unit::Foot,
        "meter" => Unit::Meter,
        _ => return Err(tag.malformed("unit")),
    })
}

/// The twelve numbers are the images of the three axes, and then of the origin.
fn reference(tag: &Tag) -> Result<Reference> {
    let matrix = |text: &str| {
        let values: Option<Vec<f64>> = text.split_ascii_whitespace().map(numbers::parse).collect();
        Some(DAffine3::from_cols_array(&values?.try_into().ok()?))
    };
    let transform =
        tag.text("transform").map_or(Some(DAffine3::IDENTITY), matrix).ok_or_else(|| tag.malformed("transform"))?;
    Ok(Reference { path: tag.optional("path")?, object: tag.required("objectid")?, transform })
}

/// Cura keeps its marks in the model itself, as settings of an object.
fn is_curas_helper_mark(tag: &Tag) -> bool {
    let setting = match tag.name {
        "metadata" => tag.text("name").and_then(|name| name.strip_prefix("cura:")),
        "setting" => tag.text("key"),
        _ => None,
    };
    matches!(setting, Some("anti_overhang_mesh" | "cutting_mesh" | "infill_mesh"))
}
