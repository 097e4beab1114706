//! The resources and the build of one model part, as the XML gives them.

use std::collections::HashMap;

use glam::{DAffine3, DVec3, Vec2, Vec3};

use super::xml::Tag;
use crate::color::Rgb;
use crate::load::context::Context;
use crate::load::error::{LoadError, Result};
use crate::load::limits::check;
use crate::load::numbers::{self, Origin};
use crate::model::provenance::Unit;
use crate::model::texture::Wrap;
use crate::model::warning::WarningKind;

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
    pub origin: Origin,
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// Shorter than `triangles` if the last ones have none of their own.
    pub assignments: Vec<Option<Assignment>>,
    pub default: Option<Assignment>,
    pub components: Vec<Reference>,
}

pub(super) enum Group {
    /// Names, and colours with alpha.
    Materials(Vec<(String, [u8; 4])>),
    Colors(Vec<[u8; 4]>),
    Coordinates {
        texture: u32,
        uvs: Vec<Vec2>,
    },
    /// Several groups at once, of which the first is shown.
    Layers {
        base: u32,
        entries: Vec<u32>,
    },
    Texture {
        path: String,
        wrap: [Wrap; 2],
    },
}

#[derive(Default)]
pub(super) struct Document {
    pub unit: Option<Unit>,
    pub objects: HashMap<u32, Object>,
    pub groups: HashMap<u32, Group>,
    pub build: Vec<Reference>,
    /// The id of the object or group whose children are being read.
    open: u32,
}

impl Document {
    pub fn take(&mut self, tag: &Tag, context: &mut Context) -> Result<()> {
        match tag.name {
            "vertex" | "triangle" | "component" => {
                if let Some(object) = self.objects.get_mut(&self.open) {
                    object.take(tag, context)?;
                }
            }
            "model" => self.unit = Some(unit(tag)?),
            "object" => {
                self.open = tag.required("id")?;
                let default = tag.optional("pid")?.zip(Some([tag.optional("pindex")?.unwrap_or(0); 3]));
                self.objects.insert(self.open, Object { default, ..Object::default() });
            }
            "item" => self.build.push(reference(tag)?),
            "beamlattice" | "slicestack" | "levelset" | "booleanshape" | "displacementmesh" | "compositematerials" => {
                context
                    .warn(WarningKind::Unsupported, format_args!("<{}> is not supported, and is left out", tag.name));
            }
            _ => self.take_property(tag)?,
        }
        let most = self.objects.len().max(self.groups.len()).max(self.build.len());
        check(most as u64, context.limits.instances, "objects or items")
    }

    fn take_property(&mut self, tag: &Tag) -> Result<()> {
        let first = |name: &str| {
            tag.text(name)
                .and_then(|list| list.split_ascii_whitespace().next()?.parse().ok())
                .ok_or_else(|| tag.malformed(name))
        };
        let wrap = |name: &str| match tag.text(name) {
            Some("mirror") => Wrap::Mirror,
            Some("clamp" | "none") => Wrap::Clamp,
            _ => Wrap::Repeat,
        };
        let group = match (tag.name, self.groups.get_mut(&self.open)) {
            ("basematerials", _) => Group::Materials(Vec::new()),
            ("colorgroup", _) => Group::Colors(Vec::new()),
            ("texture2dgroup", _) => Group::Coordinates { texture: tag.required("texid")?, uvs: Vec::new() },
            ("multiproperties", _) => Group::Layers { base: first("pids")?, entries: Vec::new() },
            ("texture2d", _) => {
                Group::Texture { path: tag.required("path")?, wrap: [wrap("tilestyleu"), wrap("tilestylev")] }
            }
            (name, open) => {
                match (name, open) {
                    ("base", Some(Group::Materials(list))) => {
                        list.push((tag.optional("name")?.unwrap_or_default(), color(tag, "displaycolor")?))
                    }
                    ("color", Some(Group::Colors(list))) => list.push(color(tag, "color")?),
                    ("tex2coord", Some(Group::Coordinates { uvs, .. })) => {
                        uvs.push(Vec2::new(tag.required("u")?, 1.0 - tag.required::<f32>("v")?))
                    }
                    ("multi", Some(Group::Layers { entries, .. })) => entries.push(first("pindices")?),
                    _ => {}
                }
                return Ok(());
            }
        };
        self.open = tag.required("id")?;
        self.groups.insert(self.open, group);
        Ok(())
    }
}

impl Object {
    fn take(&mut self, tag: &Tag, context: &mut Context) -> Result<()> {
        match tag.name {
            "vertex" => {
                let number = |name| tag.text(name).and_then(numbers::parse).ok_or_else(|| tag.malformed(name));
                self.positions.push(self.origin.relative(DVec3::new(number("x")?, number("y")?, number("z")?)));
                context.expect_elements(self.positions.len() as u64, "vertices")
            }
            "triangle" => {
                let triangle: [u32; 3] = [tag.required("v1")?, tag.required("v2")?, tag.required("v3")?];
                if let Some(index) = triangle.iter().find(|&&index| index as usize >= self.positions.len()) {
                    return Err(LoadError::invalid(format_args!(
                        "a triangle uses vertex {index}, but the object has {}",
                        self.positions.len()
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
            _ => {
                self.components.push(reference(tag)?);
                check(self.components.len() as u64, context.limits.instances, "components")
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

/// `#RRGGBB` or `#RRGGBBAA`.
fn color(tag: &Tag, name: &str) -> Result<[u8; 4]> {
    let parse = |text: &str| {
        let Rgb(red, green, blue) = text.get(..7)?.parse().ok()?;
        Some([red, green, blue, if text.len() == 7 { 255 } else { u8::from_str_radix(&text[7..], 16).ok()? }])
    };
    tag.text(name).and_then(parse).ok_or_else(|| tag.malformed(name))
}
