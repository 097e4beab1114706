//! 3MF: the core specification, with materials, beam lattices, objects in separate parts, and what slicers add.

mod beams;
mod document;
mod meshes;
mod package;
mod properties;
mod slicers;
mod xml;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::rc::Rc;

use glam::{DAffine3, DVec3};

use self::document::{Document, Reference};
use self::package::{Package, normalized};
use self::slicers::{Helpers, Role};
use super::context::Context;
use super::error::{LoadError, LoadErrorKind, Result};
use super::limits::check;
use crate::model::provenance::{Format, Unit};
use crate::model::warning::WarningKind;
use crate::model::{NegativeVolume, Part};

/// A part's name and an object's id within it.
type Address = (Rc<str>, u32);

/// A model part, and the meshes that have been made of it.
struct Loaded {
    document: Document,
    materials: meshes::Materials,
    /// For each object, those that are printed and those that are negative.
    parts: HashMap<u32, [Vec<Part>; 2]>,
}

/// A use of an object that is still to be expanded.
struct Pending {
    reference: Reference,
    /// Of whatever refers to it.
    part: Rc<str>,
    unit: Unit,
    to_build: DAffine3,
    depth: usize,
    parent: Option<usize>,
    is_negative: bool,
}

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let mut package = Package::open(bytes)?;
    let root_name = package.root_name(context)?;
    if let Some(name) = &root_name {
        read_build(&mut package, name.as_str().into(), context)?;
    }
    match &package.toolpaths()[..] {
        _ if !context.model.parts.is_empty() => Ok(()),
        [] if root_name.is_none() => {
            Err(LoadError::new(LoadErrorKind::NotAModel, "this is a ZIP archive without a 3MF model in it"))
        }
        [] => {
            context.warn(WarningKind::Invisible, "its build lists no object with a mesh");
            Ok(())
        }
        // What a slicer sends to a printer has only G-code.
        plates @ [first, ..] => {
            context.model = Default::default();
            context.take_first_fault();
            if plates.len() > 1 {
                context.omit(WarningKind::Invisible, format_args!("this is the first of its {} plates", plates.len()));
            }
            (context.read_model)(&package.bytes(first, context)?, Path::new(first), context)?;
            context.model.provenance.format = Some(Format::ThreeMf);
            Ok(())
        }
    }
}

fn read_build(package: &mut Package, root_name: Rc<str>, context: &mut Context) -> Result<()> {
    let root = package.document(&root_name, context)?;
    let helpers = Helpers::read(package, context)?;
    let unit = root.unit.unwrap_or(Unit::Millimeter);
    context.model.provenance.unit = Some(unit);
    let item = |reference: &Reference| Pending {
        reference: reference.clone(),
        part: root_name.clone(),
        unit,
        to_build: DAffine3::IDENTITY,
        depth: 0,
        parent: None,
        is_negative: false,
    };
    let mut stack: Vec<Pending> = root.build.iter().rev().map(item).collect();
    let load = |document| Loaded { document, materials: HashMap::new(), parts: HashMap::new() };
    let mut documents = HashMap::from([(root_name.clone(), Some(load(root)))]);

    let mut ancestors: Vec<Address> = Vec::new();
    let mut expanded: u64 = stack.len() as u64;
    // The number of each build item's first part.
    let mut item_starts = Vec::new();
    while let Some(Pending { reference, part, unit, to_build, depth, parent, is_negative }) = stack.pop() {
        item_starts.extend((depth == 0).then_some(context.model.parts.len()));
        let name = reference.path.as_deref().map_or(part, |path| normalized(path).into());
        let id = reference.object;
        context.go_on()?;
        ancestors.truncate(depth);
        if ancestors.iter().any(|ancestor| ancestor.1 == id && ancestor.0 == name) {
            return Err(LoadError::invalid(format_args!("the components form a cycle: object {id} contains itself")));
        }
        ancestors.push((name.clone(), id));
        check(ancestors.len() as u64, context.limits.depth, "levels of components")?;

        let loaded = match documents.entry(name.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => {
                let document = package.document(&name, context);
                slot.insert(context.salvage("a part of the package", document)?.map(load))
            }
        };
        let Some(Loaded { document, materials, parts }) = loaded else { continue };
        let object =
            document.objects.get(&id).ok_or_else(|| LoadError::invalid(format_args!("{name} has no object {id}")));
        let counts = |object: &&document::Object| !object.is_helper && (object.is_built || depth == 0 || is_negative);
        let Some(object) = context.salvage("an object", object)?.filter(counts) else { continue };
        let own_unit = document.unit.unwrap_or(unit);
        let to_build =
            to_build * reference.transform * DAffine3::from_scale(DVec3::splat(own_unit.meters() / unit.meters()));
        let volumes = helpers.triangles.get(&id).filter(|_| name == root_name).map_or(&[][..], Vec::as_slice);
        let [printed, negative] = match parts.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => {
                let groups = &document.properties.groups;
                let mut read = |role| meshes::parts(object, (volumes, role), groups, materials, package, context);
                let printed = read(Role::Printed)?;
                slot.insert([printed, if volumes.is_empty() { Vec::new() } else { read(Role::Negative)? }])
            }
        };
        let slicers_name = helpers.names.get(&id).filter(|_| name == root_name);
        let tree_node = context.add_node(slicers_name.unwrap_or(&object.name), parent);
        for part in printed.iter().filter(|_| !is_negative) {
            context.add_part(Part { transform: to_build, tree_node, ..part.clone() })?;
        }
        for part in printed.iter().filter(|_| is_negative).chain(&*negative) {
            context.spend_instance(part)?;
            let start = item_starts.last().copied().unwrap_or_default();
            let part = Part { transform: to_build, ..part.clone() };
            context.model.negative_volumes.push(NegativeVolume { part, cuts: start..start });
        }

        expanded += object.components.len() as u64;
        check(expanded, context.limits.instances, "instances")?;
        let role = |component: &Reference| {
            let marked = helpers.components.get(&(id, component.object)).filter(|_| name == root_name);
            marked.copied().unwrap_or(Role::Printed)
        };
        let child = |reference: &Reference| Pending {
            reference: reference.clone(),
            part: name.clone(),
            unit: own_unit,
            to_build,
            depth: depth + 1,
            parent: tree_node,
            is_negative: is_negative || role(reference) == Role::Negative,
        };
        stack.extend(object.components.iter().rev().filter(|component| role(component) != Role::Modifier).map(child));
    }
    for NegativeVolume { cuts, .. } in &mut context.model.negative_volumes {
        let next_item = item_starts.get(item_starts.partition_point(|&start| start <= cuts.start));
        cuts.end = next_item.copied().unwrap_or(context.model.parts.len());
    }
    if !context.model.negative_volumes.is_empty() {
        context.warn(WarningKind::Unsupported, "a slicer's negative parts are not cut out of the model");
    }
    Ok(())
}
