//! Links and joints, to a rig.

use std::collections::HashMap;

use glam::{DAffine3, DVec3};

use super::attributes::{any_numbers, numbers, origin};
use crate::basics::text::printable;
use crate::load::context::Context;
use crate::load::error::Result;
use crate::load::limits::check;
use crate::load::xml::Element;
use crate::model::rig::joint::{Joint, JointKind, Motion};
use crate::model::rig::{Node, Rig};
use crate::model::warning::WarningKind;

/// A joint that mimics one that mimics another is rare, and a longer chain than this is taken for a circle.
const LONGEST_MIMIC_CHAIN: usize = 16;

/// The rig and the tree of parts each have one node for each link, and the links' elements are in the same order.
pub(super) fn read<'a>(robot: Element<'a>, context: &mut Context) -> Result<(Rig, Vec<Element<'a>>)> {
    let links: Vec<_> = robot.all("link").collect();
    let joints: Vec<_> = robot.all("joint").collect();
    check(links.len() as u64, context.limits.instances, "links")?;
    let mut numbers = HashMap::new();
    for (number, link) in links.iter().enumerate() {
        let name = link.required("name")?;
        if numbers.insert(name, number).is_some() {
            return Err(link.invalid(format_args!("repeats the name {name}")));
        }
    }
    let mut joint_of = vec![None; links.len()];
    let mut rig = Rig::default();
    let mut children = vec![Vec::new(); links.len()];
    let mut has_parent = vec![false; links.len()];
    let motions = motions(&joints, &mut rig, context)?;
    for (&joint, motion) in joints.iter().zip(motions) {
        let end = |end: &str| {
            let name =
                joint.child(end).ok_or_else(|| joint.invalid(format_args!("has no <{end}>")))?.required("link")?;
            numbers
                .get(name)
                .copied()
                .ok_or_else(|| joint.invalid(format_args!("names the link {name}, which is not in the file")))
        };
        let parent = end("parent")?;
        let child = end("child")?;
        if std::mem::replace(&mut has_parent[child], true) {
            return Err(
                joint.invalid(format_args!("gives the link {} a second parent", links[child].required("name")?))
            );
        }
        let is_own =
            |&number: &usize| joint.attribute("name").map(printable).as_ref() == Some(&rig.joints[number].name);
        joint_of[child] = motion.map(|motion| motion.joint).filter(is_own);
        children[parent].push((child, Node { motion, ..Node::fixed(None, origin(joint)?) }));
    }

    let roots = (0..links.len()).rev().filter(|&link| !has_parent[link]);
    let mut stack: Vec<_> = roots.map(|link| (link, Node::fixed(None, DAffine3::IDENTITY))).collect();
    let mut ordered = Vec::new();
    while let Some((link, node)) = stack.pop() {
        let parent = rig.nodes.len();
        let name = links[link].required("name")?;
        context.add_node(name, node.parent);
        context.model.tree[parent].joint = joint_of[link];
        rig.nodes.push(node);
        rig.links.push((printable(name).into(), parent));
        ordered.push(links[link]);
        stack
            .extend(children[link].drain(..).rev().map(|(child, node)| (child, Node { parent: Some(parent), ..node })));
    }
    match children.iter().position(|unreached| !unreached.is_empty()) {
        Some(link) => {
            Err(links[link].invalid(format_args!("{} hangs from a circle of joints", links[link].required("name")?)))
        }
        None => Ok((rig, ordered)),
    }
}

/// How each joint moves its child. Those that can be set are added to the rig.
fn motions(joints: &[Element], rig: &mut Rig, context: &mut Context) -> Result<Vec<Option<Motion>>> {
    let mut named = HashMap::new();
    for &joint in joints {
        named.insert(joint.required("name")?, joint);
    }
    let leader_of = |joint: Element| named.get(joint.child("mimic")?.attribute("joint")?).copied();
    let mut kinds = Vec::new();
    let mut settable = HashMap::new();
    for &joint in joints {
        let name = printable(joint.required("name")?);
        let kind = kind(joint, context)?;
        kinds.push(kind);
        let Some(kind) = kind.filter(|_| leader_of(joint).is_none()) else { continue };
        if joint.child("mimic").is_some() {
            context.warn(WarningKind::Damaged, format_args!("joint {name} mimics one that is not in the file"));
        }
        let limits = if kind == JointKind::Continuous { None } else { limits(joint)? };
        settable.insert(joint.number, rig.joints.len());
        rig.joints.push(Joint::new(name, kind, limits));
    }
    let motion = |(&joint, kind): (&Element, Option<JointKind>)| {
        let Some(kind) = kind else { return Ok(None) };
        let mut leader = joint;
        let mut multiplier = 1.0;
        let mut offset = 0.0;
        for length in 0.. {
            let Some(next) = leader_of(leader) else { break };
            if length == LONGEST_MIMIC_CHAIN {
                return Err(joint.invalid("mimics itself"));
            }
            let term =
                |name, default| numbers(leader.child("mimic"), name).map(|term| term.map_or(default, |[term]| term));
            offset += multiplier * term("offset", 0.0)?;
            multiplier *= term("multiplier", 1.0)?;
            leader = next;
        }
        let axis =
            numbers(joint.child("axis"), "xyz")?.and_then(|axis| DVec3::from(axis).try_normalize()).unwrap_or(DVec3::X);
        let slides = kind == JointKind::Prismatic;
        Ok(settable.get(&leader.number).map(|&joint| Motion { joint, multiplier, offset, axis, slides }))
    };
    joints.iter().zip(kinds).map(motion).collect()
}

/// One of them may be infinite.
fn limits(joint: Element) -> Result<Option<[f32; 2]>> {
    let limit = |name| any_numbers(joint.child("limit"), name).map(|it| it.first().map_or(0.0, |&limit| limit as f32));
    let lower = limit("lower")?;
    let upper = limit("upper")?;
    // CAD exporters write 0 to 0 for limits that were never entered.
    let are_entered = lower <= upper && [lower, upper] != [0.0; 2];
    Ok((are_entered && (lower.is_finite() || upper.is_finite())).then_some([lower, upper]))
}

fn kind(joint: Element, context: &mut Context) -> Result<Option<JointKind>> {
    match joint.required("type")? {
        "fixed" => Ok(None),
        free @ ("floating" | "planar" | "spherical") => {
            context.warn(
                WarningKind::Unsupported,
                format_args!("the {free} joint {} is shown as fixed", joint.required("name")?),
            );
            Ok(None)
        }
        other => other.parse().map(Some).map_err(|_| joint.invalid(format_args!("has the unknown type {other:?}"))),
    }
}
