//! A link's `<visual>`, to parts: a primitive or the meshes of another file, with their materials.

use std::collections::HashMap;
use std::f64::consts::FRAC_PI_2;
use std::io;
use std::path::Path;

use glam::{DAffine3, DVec3, Vec3};

use super::attributes::{any_numbers, numbers, origin, required, xacro};
use super::packages;
use crate::basics::text::printable;
use crate::color::Rgb;
use crate::load::context::{Companion, Context};
use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::load::xml::Element;
use crate::material::Material;
use crate::material::texture::Content;
use crate::mesh::Mesh;
use crate::model::provenance::Format;
use crate::model::warning::WarningKind;
use crate::model::{Model, Part};

/// Files and materials are read once.
pub(super) struct Visuals<'a> {
    /// A material may be defined at the top of the file or in any visual, and used by name elsewhere.
    definitions: HashMap<&'a str, Element<'a>>,
    files: HashMap<&'a str, Option<Model>>,
    materials: HashMap<MaterialSource<'a>, usize>,
}

#[derive(PartialEq, Eq, Hash)]
enum MaterialSource<'a> {
    /// The number of a `<material>`, if there is one.
    Robot(Option<usize>),
    File(&'a str, usize),
}

impl<'a> Visuals<'a> {
    pub fn new(robot: Element<'a>) -> Self {
        let in_links = robot.all("link").flat_map(|link| link.all("visual")).flat_map(|visual| visual.all("material"));
        let mut definitions = HashMap::new();
        for material in robot.all("material").chain(in_links).filter(|material| material.children().len() > 0) {
            material.attribute("name").map(|name| definitions.entry(name).or_insert(material));
        }
        Self { definitions, files: HashMap::new(), materials: HashMap::new() }
    }

    /// The parts' transforms lead to the link.
    pub fn parts(&mut self, visual: Element<'a>, context: &mut Context) -> Result<Vec<Part>> {
        let Some(shape) = visual.child("geometry").and_then(|geometry| geometry.children().next()) else {
            context.omit(WarningKind::Damaged, "a visual without geometry is left out");
            return Ok(Vec::new());
        };
        let to_link = origin(visual)?;
        let length = |name| required(shape, name).map(|[length]| length as f32);
        // Our round shapes stand on y, and a robot's on z.
        let upright = to_link * DAffine3::from_rotation_x(FRAC_PI_2);
        let at = |y: f32| DAffine3::from_translation(DVec3::Y * f64::from(y));
        let meshes = match shape.name() {
            "mesh" => return self.file_parts(visual, shape, to_link, context),
            "box" => vec![(Mesh::cuboid(required(shape, "size")?.map(|side| side as f32)), to_link)],
            "sphere" => vec![(Mesh::sphere(length("radius")?), upright)],
            "cylinder" => vec![(Mesh::cylinder(length("radius")?, length("length")?), upright)],
            "capsule" => {
                let radius = length("radius")?;
                let length = length("length")?;
                let ends = [-0.5, 0.5].map(|side| (Mesh::sphere(radius), upright * at(side * length)));
                [(Mesh::cylinder(radius, length), upright)].into_iter().chain(ends).collect()
            }
            other => {
                context.omit(WarningKind::Unsupported, format_args!("the shape <{other}> is left out"));
                return Ok(Vec::new());
            }
        };
        meshes.iter().try_for_each(|(mesh, _)| context.spend_elements(&mesh.data().geometry))?;
        let material = self.material(visual, context)?;
        Ok(meshes.into_iter().map(|(mesh, transform)| Part { transform, ..Part::new(mesh, material) }).collect())
    }

    /// As in RViz, the file's unit counts, only glTF's up axis does, and its own colours win.
    fn file_parts(
        &mut self,
        visual: Element<'a>,
        shape: Element<'a>,
        to_link: DAffine3,
        context: &mut Context,
    ) -> Result<Vec<Part>> {
        let name = shape.required("filename")?;
        if name.contains("${") || name.contains("$(arg") {
            return Err(xacro());
        }
        if !self.files.contains_key(name) {
            self.files.insert(name, read_file(name, context)?);
        }
        let Some(model) = self.files[name].clone() else { return Ok(Vec::new()) };
        let scale = match shape.attribute("scale").map(|scale| scale.split_whitespace().count()) {
            Some(1) => DVec3::splat(required::<1>(shape, "scale")?[0]),
            _ => numbers(Some(shape), "scale")?.map_or(DVec3::ONE, DVec3::from),
        };
        let to_link = to_link * DAffine3::from_scale(scale * model.data().provenance.meters_per_unit.unwrap_or(1.0));
        let is_gltf = model.format() == Some(Format::Gltf);
        let to_link = if is_gltf { to_link * DAffine3::from_rotation_x(FRAC_PI_2) } else { to_link };
        let mut parts = Vec::new();
        for part in &model.data().parts {
            let own = &model.materials()[part.material];
            let is_painted =
                own.color.is_some() || own.color_map.is_some() || !part.mesh.data().geometry.vertices.colors.is_empty();
            let material = match is_painted {
                true => *self
                    .materials
                    .entry(MaterialSource::File(name, part.material))
                    .or_insert_with(|| context.add_material(own.clone())),
                false => self.material(visual, context)?,
            };
            parts.push(Part { transform: to_link * part.transform, ..Part::new(part.mesh.clone(), material) });
        }
        Ok(parts)
    }

    fn material(&mut self, visual: Element<'a>, context: &mut Context) -> Result<usize> {
        let used = visual.child("material");
        let name = used.and_then(|used| used.attribute("name")).unwrap_or_default();
        let definition = used.filter(|used| used.children().len() > 0).or(self.definitions.get(name).copied());
        if definition.is_none() && !name.is_empty() {
            context.warn(WarningKind::MissingMaterial, format_args!("material {name} is not defined"));
        }
        let key = MaterialSource::Robot(definition.map(|definition| definition.number));
        if let Some(&known) = self.materials.get(&key) {
            return Ok(known);
        }
        let mut material = Material { name: printable(definition.map_or("", |_| name)), ..Material::default() };
        let color = definition.and_then(|from| from.child("color")).map(rgba).transpose();
        if color.as_ref().is_err_and(|error| *error == xacro()) {
            return Err(xacro());
        }
        if let Some([red, green, blue, alpha]) = context.salvage_extra("a colour", color)?.flatten() {
            let written = DVec3::new(red, green, blue).as_vec3();
            // Some files count colours to 255.
            let levels = if written.max_element() > 2.0 { written } else { written * 255.0 };
            material.color = Some(Rgb::from_levels(levels.max(Vec3::ZERO)).to_linear());
            material.written_color = Some(written);
            material = material.with_opacity(alpha as f32);
        }
        if let Some(name) =
            definition.and_then(|from| from.child("texture")?.attribute("filename")).filter(|name| !name.is_empty())
        {
            let texture = context.texture(name, Content::Color, |context| Ok(find(name, context)?.bytes));
            material = texture.into_iter().fold(material, Material::with_texture);
        }
        Ok(*self.materials.entry(key).or_insert(context.add_material(material)))
    }
}

/// Without an alpha it is opaque.
fn rgba(color: Element) -> Result<[f64; 4]> {
    match any_numbers(Some(color), "rgba")?[..] {
        [red, green, blue] => Ok([red, green, blue, 1.0]),
        _ => required(color, "rgba"),
    }
}

fn find(name: &str, context: &mut Context) -> io::Result<Companion> {
    let Some((package, path)) =
        packages::split(name).filter(|_| context.folder().is_some() || !context.packages.is_empty())
    else {
        return context.find_companion(name);
    };
    let folder = context.folder().map(Path::to_owned);
    let known = context.packages;
    let found = context.search(|files, is_allowed| packages::locate(package, path, folder, known, files, is_allowed));
    match found {
        Ok(path) => context.companion_at(path),
        Err(cause) => {
            let nearby = context.find_companion(if context.folder().is_some() { path } else { name });
            nearby.map_err(|other| if cause.kind() == io::ErrorKind::PermissionDenied { cause } else { other })
        }
    }
}

/// A file that cannot be shown costs only its link, and a warning.
fn read_file(name: &str, context: &mut Context) -> Result<Option<Model>> {
    let found = find(name, context).map_err(|cause| LoadError::new(LoadErrorKind::Io, cause));
    match found.and_then(|file| context.nested(file, Path::new(name))) {
        Ok(model) => Ok(Some(model)),
        Err(error) if error.is_fatal() => Err(error),
        Err(error) => {
            context.omit(WarningKind::MissingMesh, format_args!("mesh {name} is left out: {error}"));
            Ok(None)
        }
    }
}
