//! COLLADA 1.4 and 1.5: the meshes of the visual scene, with the materials of the common profile.
//! A skin is shown in its bind pose, and animations are left out.

mod effects;
mod library;
mod primitives;
mod sources;
mod transforms;

use std::collections::HashMap;
use std::rc::Rc;

use glam::DAffine3;

use self::library::Library;
use self::sources::Sources;
use super::assemble::Assembler;
use super::context::Context;
use super::error::{LoadError, LoadErrorKind, Result};
use super::limits::check;
use super::xml::{Document, Element};
use crate::material::Material;
use crate::mesh::Mesh;
use crate::model::Part;
use crate::model::provenance::Up;
use crate::model::warning::WarningKind;

/// A controller may act on another, as a skin does on a morph.
const MOST_CONTROLLERS: usize = 8;

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let text = crate::load::parse::numbers::text(bytes);
    let document = &Document::parse(&text, context)?;
    let root = document.root();
    if root.name() != "COLLADA" {
        let cause = format!("this XML is no COLLADA: it starts with <{}>", root.name());
        return Err(LoadError::new(LoadErrorKind::NotAModel, cause));
    }
    read_asset(root, context);
    let tool = root.descend(&["asset", "contributor", "authoring_tool"]);
    let mut reader = Reader {
        library: Library::of(document),
        is_linear: tool.is_some_and(|tool| tool.text().starts_with("Blender")),
        element_count: document.elements().len(),
        sources: Sources::default(),
        primitives: HashMap::new(),
        meshes: HashMap::new(),
        materials: HashMap::new(),
    };
    let named = root.descend(&["scene", "instance_visual_scene"]);
    let scene = named.and_then(|instance| reader.library.follow(instance, "url", "visual_scene"));
    match scene.or_else(|| root.descend(&["library_visual_scenes", "visual_scene"])) {
        Some(scene) => reader.add_scene(scene, context)?,
        // A file that is only a library shows each of its meshes once.
        None => {
            for geometry in root.all("library_geometries").flat_map(|library| library.all("geometry")) {
                reader.add_geometry(geometry, geometry, DAffine3::IDENTITY, None, context)?;
            }
        }
    }
    if root.descend(&["library_animations", "animation"]).is_some() {
        context.warn(WarningKind::Unsupported, "its animations are left out");
    }
    Ok(())
}

fn read_asset(root: Element, context: &mut Context) {
    let written =
        root.descend(&["asset", "unit"]).and_then(|unit| crate::load::parse::numbers::parse(unit.attribute("meter")?));
    let provenance = &mut context.model.provenance;
    provenance.set_meters_per_unit(written.unwrap_or(1.0));
    provenance.up = match root.descend(&["asset", "up_axis"]).map(Element::text) {
        Some("Z_UP") => Up::Z,
        Some("X_UP") => Up::X,
        _ => Up::Y,
    };
}

/// Meshes and materials are read once, and known by the numbers of their elements.
struct Reader<'a> {
    library: Library<'a>,
    is_linear: bool,
    element_count: usize,
    sources: Sources,
    /// Those of each geometry.
    primitives: HashMap<usize, Rc<[Element<'a>]>>,
    /// For a primitive, and the set of texture coordinates that its material is bound to.
    meshes: HashMap<(usize, Option<&'a str>), Option<Mesh>>,
    materials: HashMap<Option<usize>, usize>,
}

impl<'a> Reader<'a> {
    fn add_scene(&mut self, scene: Element<'a>, context: &mut Context) -> Result<()> {
        let mut stack = vec![(scene, DAffine3::IDENTITY, 0, None)];
        let mut ancestors = Vec::new();
        let mut visits = 0;
        let mut placed = HashMap::new();
        let mut skins = Vec::new();
        while let Some((node, outer, depth, parent)) = stack.pop() {
            ancestors.truncate(depth);
            if ancestors.contains(&node.number) {
                return Err(node.invalid("contains itself"));
            }
            ancestors.push(node.number);
            check(depth as u64, context.limits.depth, "levels of nodes")?;
            // Only instances can make more visits than the file has elements.
            visits += node.children().len() as u64;
            check(visits.saturating_sub(self.element_count as u64), context.limits.instances, "instances")?;
            let id = node.attribute("id").unwrap_or_default();
            let piece = format_args!("node {id}");
            let Some(own) = context.salvage(piece, transforms::of_node(node))? else { continue };
            let to_scene = outer * own;
            placed.extend(["id", "sid"].into_iter().filter_map(|key| Some((node.attribute(key)?, to_scene))));
            let name = node.attribute("name").or(node.attribute("id")).filter(|_| depth > 0);
            let tree_node = context.add_node(name.unwrap_or_default(), parent);
            for instance in node.all("instance_geometry") {
                if let Some(geometry) = self.instanced(instance, "geometry", context) {
                    self.add_geometry(geometry, instance, to_scene, tree_node, context)?;
                }
            }
            skins.extend(node.all("instance_controller").map(|instance| (instance, to_scene, tree_node)));
            for child in node.children().rev() {
                let inner = match child.name() {
                    "node" => Some(child),
                    "instance_node" => self.instanced(child, "node", context),
                    _ => None,
                };
                stack.extend(inner.map(|inner| (inner, to_scene, depth + 1, tree_node)));
            }
        }
        // A skin follows its joints, which may come later than it does.
        for (instance, mut to_scene, tree_node) in skins {
            let mut controller = self.instanced(instance, "controller", context);
            for _ in 0..MOST_CONTROLLERS {
                let Some(inner) = controller.and_then(|outer| outer.child("skin").or(outer.child("morph"))) else {
                    break;
                };
                let bound = transforms::of_skin(inner, to_scene, &placed, &self.library);
                to_scene = context.salvage("a skin", bound)?.unwrap_or(to_scene);
                if let Some(geometry) = self.library.follow(inner, "source", "geometry") {
                    self.add_geometry(geometry, instance, to_scene, tree_node, context)?;
                    break;
                }
                controller = self.library.follow(inner, "source", "controller");
            }
        }
        Ok(())
    }

    fn instanced(&self, instance: Element, kind: &str, context: &mut Context) -> Option<Element<'a>> {
        let found = self.library.follow(instance, "url", kind);
        let url = instance.attribute("url").unwrap_or_default();
        if found.is_none() {
            context.omit(WarningKind::MissingMesh, format_args!("{kind} {url} is left out: it is not in this file"));
        }
        found
    }

    /// `instance` binds the materials.
    fn add_geometry(
        &mut self,
        geometry: Element<'a>,
        instance: Element<'a>,
        transform: DAffine3,
        tree_node: Option<usize>,
        context: &mut Context,
    ) -> Result<()> {
        let list = || primitives_of(geometry, context);
        let primitives = Rc::clone(self.primitives.entry(geometry.number).or_insert_with(list));
        let bindings = instance.descend(&["bind_material", "technique_common"]).into_iter().flat_map(Element::children);
        let bindings: HashMap<_, _> = bindings.map(|binding| (binding.attribute("symbol"), binding)).collect();
        for &primitive in primitives.iter() {
            let symbol = primitive.attribute("material");
            let binding = bindings.get(&symbol).copied();
            // Some exporters bind nothing, and put the material's id for the symbol.
            let target = binding.and_then(|binding| binding.attribute("target")).or(symbol);
            let source = target.and_then(|target| self.library.find("material", target));
            let uv_set = binding.zip(source).and_then(|(binding, source)| self.bound_set(binding, source));
            let Some(mesh) = self.mesh(geometry, primitive, uv_set, context)? else { continue };
            let material = *self.materials.entry(source.map(|source| source.number)).or_insert_with(|| {
                let read = |source| effects::material(source, &self.library, self.is_linear, context);
                let material = source.map_or_else(Material::default, read);
                context.add_material(material)
            });
            context.add_part(Part { transform, tree_node, ..Part::new(mesh, material) })?;
        }
        Ok(())
    }

    /// The set of texture coordinates that `binding` gives the texture of `material`.
    fn bound_set(&self, binding: Element<'a>, material: Element) -> Option<&'a str> {
        let name = effects::coordinates_name(material, &self.library)?;
        let input = binding.all("bind_vertex_input").find(|input| input.attribute("semantic") == Some(name))?;
        input.attribute("input_set")
    }

    /// `None` if the primitive is empty or damaged.
    fn mesh(
        &mut self,
        geometry: Element,
        primitive: Element,
        uv_set: Option<&'a str>,
        context: &mut Context,
    ) -> Result<Option<Mesh>> {
        if let Some(known) = self.meshes.get(&(primitive.number, uv_set)) {
            return Ok(known.clone());
        }
        context.progress(self.element_count + primitive.number, 2 * self.element_count)?;
        let id = geometry.attribute("id").unwrap_or_default();
        let outcome = primitives::read(primitive, uv_set, &self.library, &mut self.sources, context);
        let read = context.salvage(format_args!("a part of geometry {id}"), outcome)?;
        let read = read.filter(|geometry| geometry.primitive_count() > 0);
        let mesh = read.map(|geometry| context.mesh(geometry, Assembler::mesh)).transpose()?;
        self.meshes.insert((primitive.number, uv_set), mesh.clone());
        Ok(mesh)
    }
}

fn primitives_of<'a>(geometry: Element<'a>, context: &mut Context) -> Rc<[Element<'a>]> {
    let mesh = geometry.child("mesh");
    if mesh.is_none() {
        context.omit(WarningKind::Unsupported, "geometry that is no mesh, such as a spline, is left out");
    }
    mesh.into_iter().flat_map(Element::children).filter(|child| primitives::KINDS.contains(&child.name())).collect()
}
