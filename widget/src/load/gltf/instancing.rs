//! `EXT_mesh_gpu_instancing`: one node that shows its mesh many times.

use glam::{DAffine3, Quat, Vec3, Vec4};

use super::data::Data;
use super::schema::{self, Attributes};
use crate::load::context::Context;
use crate::load::error::{LoadError, Result};
use crate::load::limits::check;
use crate::model::rig::{Node, Rig};

/// The nodes of the rig that show the mesh of `node`: itself, or a new child for each instance.
pub(super) fn nodes(
    node: usize,
    source: &schema::Node,
    rig: &mut Rig,
    data: &mut Data,
    context: &mut Context,
) -> Result<std::ops::Range<usize>> {
    let instancing = source.extensions.as_ref().and_then(|extensions| extensions.instancing.as_ref());
    let transforms =
        instancing.map(|instancing| transforms(&instancing.attributes, rig.nodes.len(), data, context)).transpose();
    let Some(transforms) = context.salvage("a node's instancing", transforms)?.flatten() else {
        return Ok(node..node + 1);
    };
    let first = rig.nodes.len();
    let weights = rig.nodes[node].weights.clone();
    rig.nodes.extend(
        transforms.into_iter().map(|matrix| Node { weights: weights.clone(), ..Node::fixed(Some(node), matrix) }),
    );
    Ok(first..rig.nodes.len())
}

fn transforms(attributes: &Attributes, nodes: usize, data: &mut Data, context: &mut Context) -> Result<Vec<DAffine3>> {
    let counts =
        attributes.values().map(|&accessor| Ok(data.layout(accessor, context)?.count)).collect::<Result<Vec<_>>>()?;
    let count = counts.first().copied().filter(|first| counts.iter().all(|count| count == first));
    let count = count.ok_or_else(|| LoadError::invalid("its attributes are missing, or differ in length"))?;
    check((nodes + count) as u64, context.limits.instances, "instances")?;
    let mut triples =
        |name: &str| attributes.get(name).map_or(Ok(Vec::<Vec3>::new()), |&index| data.vectors(index, context));
    let translations = triples("TRANSLATION")?;
    let scales = triples("SCALE")?;
    let rotations: Vec<Vec4> =
        attributes.get("ROTATION").map_or(Ok(Vec::new()), |&index| data.vectors(index, context))?;
    let transform = |instance: usize| {
        let rotation =
            Quat::from_vec4(rotations.get(instance).map_or(Vec4::W, |rotation| rotation.normalize_or(Vec4::W)));
        DAffine3::from_scale_rotation_translation(
            scales.get(instance).unwrap_or(&Vec3::ONE).as_dvec3(),
            rotation.as_dquat().normalize(),
            translations.get(instance).unwrap_or(&Vec3::ZERO).as_dvec3(),
        )
    };
    Ok((0..count).map(transform).collect())
}
