//! STEP (ISO 10303), as AP203, AP214 and AP242 write it: exact solids in assemblies, meshed here.

// Each module imports only from those in the groups above it.
mod effort;
mod exchange;

mod geometry;
mod products;
mod styles;

mod brep;
mod faceted;

mod tessellate;

mod wires;

mod body;

mod components;

use glam::DAffine3;
use rustc_hash::FxHashMap;

use self::body::Form;
use self::components::{Component, Library};
use self::effort::Effort;
use self::styles::Paint;
use super::context::Context;
use super::error::Result;
use super::limits::check;
use crate::basics::text::printable;
use crate::material::Material;
use crate::model::Part;
use crate::model::provenance::Unit;

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    context.model.provenance.unit = Some(Unit::Millimeter);
    let whole = Library::new(Effort::new(context)).read(bytes, "")?;
    let mut materials = FxHashMap::default();
    add_instances(&whole, false, &mut materials, context)?;
    // Beside solids, curves are what those were constructed from.
    if context.model.parts.is_empty() {
        context.model.tree.clear();
        add_instances(&whole, true, &mut materials, context)?;
    }
    Ok(())
}

/// A use of a component that is still to be expanded.
struct Pending<'c> {
    component: &'c Component,
    transform: DAffine3,
    paint: Option<&'c Paint>,
    parent: Option<usize>,
}

/// Adds a part for each use of a body: either of those that are wires, or of the others.
fn add_instances<'c>(
    whole: &'c Component,
    wires: bool,
    materials: &mut FxHashMap<Option<&'c Paint>, usize>,
    context: &mut Context,
) -> Result<()> {
    let mut stack = vec![Pending { component: whole, transform: DAffine3::IDENTITY, paint: None, parent: None }];
    while let Some(Pending { component, transform, paint, parent }) = stack.pop() {
        context.go_on()?;
        let node = context.add_node(&component.name, parent);
        let bodies: Vec<_> = component.bodies.iter().filter(|(form, _)| (*form == Form::Wires) == wires).collect();
        for (number, (_, body)) in bodies.iter().enumerate() {
            let tree_node = match body.name.trim() {
                _ if bodies.len() == 1 && component.children.is_empty() => node,
                "" | "NONE" => context.add_node(&format!("body {}", number + 1), node),
                name => context.add_node(name, node),
            };
            let paint = paint.filter(|_| !body.has_vertex_colors()).or(body.paint.as_ref());
            let material = *materials.entry(paint).or_insert_with(|| context.add_material(material(paint)));
            context.add_part(Part { transform, tree_node, ..Part::new(body.mesh.clone(), material) })?;
        }
        stack.extend(component.children.iter().rev().map(|child| Pending {
            component: &child.component,
            transform: transform * child.transform,
            paint: paint.or(child.paint.as_ref()),
            parent: node,
        }));
        check((context.model.tree.len() + stack.len()) as u64, context.limits.instances, "instances")?;
    }
    Ok(())
}

fn material(paint: Option<&Paint>) -> Material {
    let Some(Paint { name, color, opacity }) = paint else { return Material::default() };
    let plain =
        Material { name: printable(name), written_color: Some(color.levels() / 255.0), ..Material::new(*color) };
    plain.with_opacity(f32::from(*opacity) / 255.0)
}
