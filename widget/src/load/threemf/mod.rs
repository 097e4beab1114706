//! 3MF: the core specification, with colours, textures, and objects in separate parts.

mod document;
mod meshes;
mod package;
mod xml;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use glam::{DAffine3, DVec3};

use self::document::{Document, Reference};
use self::package::{Package, normalized};
use super::context::Context;
use super::error::{LoadError, Result};
use super::limits::check;
use crate::model::Part;
use crate::model::provenance::Unit;
use crate::model::warning::WarningKind;

/// A part's name and an object's id within it.
type Address = (String, u32);

/// A model part, and the meshes that have been made of it.
struct Loaded {
    document: Document,
    materials: meshes::Materials,
    parts: HashMap<u32, Vec<Part>>,
}

/// A use of an object that is still to be expanded.
struct Pending {
    reference: Reference,
    /// Of whatever refers to it.
    part: String,
    unit: Unit,
    to_build: DAffine3,
    depth: usize,
}

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let mut package = Package::open(bytes)?;
    let root_name = package.root_name(context)?;
    let root = package.document(&root_name, context)?;
    let unit = root.unit.unwrap_or(Unit::Millimeter);
    context.model.provenance.unit = Some(unit);
    if root.build.is_empty() {
        context.warn(WarningKind::Invisible, "its build lists no object");
    }
    let item = |reference: &Reference| Pending {
        reference: reference.clone(),
        part: root_name.clone(),
        unit,
        to_build: DAffine3::IDENTITY,
        depth: 0,
    };
    let mut stack: Vec<Pending> = root.build.iter().rev().map(item).collect();
    let load = |document| Loaded { document, materials: HashMap::new(), parts: HashMap::new() };
    let mut documents = HashMap::from([(root_name.clone(), load(root))]);

    let (mut ancestors, mut expanded): (Vec<Address>, u64) = (Vec::new(), stack.len() as u64);
    while let Some(Pending { reference, part, unit, to_build, depth }) = stack.pop() {
        let (name, id) = (reference.path.as_deref().map_or(part, normalized), reference.object);
        ancestors.truncate(depth);
        if ancestors.iter().any(|ancestor| ancestor.1 == id && ancestor.0 == name) {
            return Err(LoadError::invalid(format_args!("the components form a cycle: object {id} contains itself")));
        }
        ancestors.push((name.clone(), id));
        check(ancestors.len() as u64, context.limits.depth, "levels of components")?;

        let Loaded { document, materials, parts } = match documents.entry(name.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(load(package.document(&name, context)?)),
        };
        let object =
            document.objects.get(&id).ok_or_else(|| LoadError::invalid(format_args!("{name} has no object {id}")))?;
        let own_unit = document.unit.unwrap_or(unit);
        let to_build =
            to_build * reference.transform * DAffine3::from_scale(DVec3::splat(own_unit.meters() / unit.meters()));
        let parts = match parts.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => {
                slot.insert(meshes::parts(object, &document.groups, materials, &mut package, context)?)
            }
        };
        parts.iter().try_for_each(|part| context.add_part(Part { transform: to_build, ..part.clone() }))?;

        expanded += object.components.len() as u64;
        check(expanded, context.limits.instances, "instances")?;
        let child = |reference: &Reference| Pending {
            reference: reference.clone(),
            part: name.clone(),
            unit: own_unit,
            to_build,
            depth: depth + 1,
        };
        stack.extend(object.components.iter().rev().map(child));
    }
    Ok(())
}
