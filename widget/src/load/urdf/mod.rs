//! URDF: a robot's links as parts, on a rig that its joints move.

mod attributes;
mod packages;
mod tree;
mod visuals;

use glam::{DVec3, Vec3};

use self::visuals::Visuals;
use super::context::Context;
use super::error::{LoadError, LoadErrorKind, Result};
use super::xml::Document;
use crate::material::Material;
use crate::mesh::Mesh;
use crate::model::Part;
use crate::model::provenance::Unit;
use crate::model::rig::{Node, Posture, Rig};

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    if context.is_nested() {
        return Err(LoadError::invalid("a robot cannot be the mesh of another"));
    }
    let text = crate::load::parse::numbers::text(bytes);
    let document = &Document::parse(&text, context)?;
    let robot = document.root();
    if document.elements().any(|element| element.name().starts_with("xacro:")) {
        return Err(attributes::xacro());
    }
    if robot.name() != "robot" {
        let cause = format!("this XML is no URDF: it starts with <{}>", robot.name());
        return Err(LoadError::new(LoadErrorKind::NotAModel, cause));
    }
    let (mut rig, links) = tree::read(robot, context)?;
    // A robot that was written for a simulator may have no looks but its collision shapes.
    let shown = if links.iter().any(|link| link.child("visual").is_some()) { "visual" } else { "collision" };
    let mut visuals = Visuals::new(robot);
    let mut rest = Posture::default();
    rest.set(&rig, None, &[]);
    for (link, element) in links.iter().enumerate() {
        context.progress(links.len() + link, 2 * links.len())?;
        for visual in element.all(shown) {
            visuals
                .parts(visual, context)?
                .into_iter()
                .try_for_each(|part| attach(part, link, &mut rig, &rest, context))?;
        }
    }
    if context.model.parts.is_empty() {
        add_skeleton(&mut rig, &rest, context)?;
    }
    context.model.rig = rig;
    context.model.provenance.unit = Some(Unit::Meter);
    Ok(())
}

/// Gives a part, whose transform leads to `link`, a node of its own there.
fn attach(part: Part, link: usize, rig: &mut Rig, rest: &Posture, context: &mut Context) -> Result<()> {
    let node = Some(rig.nodes.len());
    let tree_node = Some(link);
    rig.nodes.push(Node::fixed(Some(link), part.transform));
    context.add_part(Part { transform: rest.nodes[link] * part.transform, node, tree_node, ..part })
}

/// Without any shape, a line from each link to each of its joints still shows how the robot moves.
fn add_skeleton(rig: &mut Rig, rest: &Posture, context: &mut Context) -> Result<()> {
    let material = context.add_material(Material::default());
    for link in 0..rig.links.len() {
        let Node { parent: Some(parent), matrix: Some(origin), .. } = rig.nodes[link] else { continue };
        if origin.translation != DVec3::ZERO {
            let bone = Mesh::polyline(&[Vec3::ZERO, origin.translation.as_vec3()]);
            context.spend_elements(&bone.data().geometry)?;
            attach(Part::new(bone, material), parent, rig, rest, context)?;
        }
    }
    Ok(())
}
