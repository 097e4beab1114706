//! glTF nodes, skins and animations.

use glam::{DAffine3, DMat4, Mat4, Quat};

use super::data::Data;
use super::schema::{self, Animation, Root, Skin};
use crate::basics::text::printable;
use crate::load::context::Context;
use crate::load::error::{LoadError, Result};
use crate::load::limits::check;
use crate::model::rig::animation::{Channel, Clip, Interpolation, Property};
use crate::model::rig::{Bone, Node, Placement, Rig};

/// The file's nodes in an order that has parents first.
pub(super) struct Tree {
    /// The file's index of each node of the rig, and the other way round.
    pub order: Vec<usize>,
    pub place: Vec<usize>,
    pub rig: Rig,
}

impl Tree {
    pub fn read(root: &Root, context: &mut Context) -> Result<Self> {
        let count = root.nodes.len();
        check(count as u64, context.limits.instances, "nodes")?;
        let empty = schema::Node::default();
        let mut nodes = Vec::with_capacity(count);
        for index in 0..count {
            nodes.push(context.salvage("a node", root.nodes.get(index, "node"))?.unwrap_or(&empty));
        }
        let mut parents = vec![None; count];
        let mut children = vec![Vec::new(); count];
        for (parent, node) in nodes.iter().enumerate() {
            for &child in node.children.iter().flatten() {
                let fault = match parents.get_mut(child) {
                    Some(slot @ None) => {
                        *slot = Some(parent);
                        children[parent].push(child);
                        continue;
                    }
                    Some(Some(_)) => format!("node {child} has two parents, or is in a cycle"),
                    None => format!("node {child} is used, but the file has {count}"),
                };
                context.salvage::<()>(format_args!("a child of node {parent}"), Err(LoadError::invalid(fault)))?;
            }
        }
        let mut queue: Vec<(usize, u64)> =
            (0..count).filter(|&node| parents[node].is_none()).map(|node| (node, 1)).collect();
        let mut tree = Self { order: Vec::new(), place: vec![usize::MAX; count], rig: Rig::default() };
        while let Some((index, depth)) = queue.pop() {
            check(depth, context.limits.depth, "levels of nodes")?;
            queue.extend(children[index].iter().map(|&child| (child, depth + 1)));
            tree.add(root, index, nodes[index], parents[index]);
            check(tree.rig.weights.len() as u64, context.limits.elements, "morph weights")?;
        }
        match tree.place.iter().position(|&place| place == usize::MAX) {
            Some(node) => Err(LoadError::invalid(format_args!("the nodes form a cycle, at or above node {node}"))),
            None => Ok(tree),
        }
    }

    fn add(&mut self, root: &Root, index: usize, node: &schema::Node, parent: Option<usize>) {
        let mesh = node.mesh.and_then(|mesh| root.meshes.get(mesh, "mesh").ok());
        let primitives = mesh.iter().flat_map(|mesh| mesh.primitives.sound());
        let targets = primitives.filter_map(|primitive| primitive.targets.as_ref()).map(Vec::len).max().unwrap_or(0);
        let weights = node.weights.as_ref().or(mesh.and_then(|mesh| mesh.weights.as_ref()));
        let first = self.rig.weights.len();
        self.rig.weights.extend(weights.into_iter().flatten().copied().chain(std::iter::repeat(0.0)).take(targets));
        self.place[index] = self.order.len();
        self.order.push(index);
        let matrix = node.matrix.as_deref().map(|columns| DAffine3::from_mat4(DMat4::from_cols_array(columns)));
        self.rig.nodes.push(Node {
            motion: None,
            parent: parent.map(|parent| self.place[parent]),
            placement: Placement {
                translation: node.translation.unwrap_or_default(),
                rotation: node.rotation.unwrap_or(Quat::IDENTITY.into()),
                scale: node.scale.unwrap_or([1.0; 3]),
            },
            // Some exporters write an identity matrix on nodes that they animate.
            matrix: matrix.filter(|matrix| *matrix != DAffine3::IDENTITY),
            weights: first..first + targets,
        });
    }

    /// The rig's number for one of the file's nodes.
    pub fn node(&self, root: &Root, index: usize) -> Result<usize> {
        root.nodes.get(index, "node").map(|_| self.place[index])
    }

    pub fn skin(&self, skin: &Skin, data: &mut Data, context: &mut Context) -> Result<Vec<Bone>> {
        let matrices: Vec<[f32; 16]> =
            skin.inverse_bind_matrices.map_or(Ok(Vec::new()), |matrices| data.vectors(matrices, context))?;
        let affine = |columns| DAffine3::from_mat4(Mat4::from_cols_array(columns).as_dmat4());
        let joint = |(number, &node)| {
            Ok(Bone {
                node: self.node(data.root, node)?,
                inverse_bind: matrices.get(number).map_or(DAffine3::IDENTITY, affine),
            })
        };
        skin.joints.iter().enumerate().map(joint).collect()
    }

    pub fn clip(&self, animation: &Animation, data: &mut Data, context: &mut Context) -> Result<Clip> {
        let name = printable(animation.name.as_deref().unwrap_or_default());
        let mut channels = Vec::new();
        for number in 0..animation.channels.len() {
            let channel = self.channel(animation, number, data, context);
            channels.extend(context.salvage_extra(format_args!("animation {name:?}: a channel"), channel)?.flatten());
        }
        Ok(Clip::new(name, channels))
    }

    /// `None` for one that moves no node, such as one that changes a material.
    fn channel(
        &self,
        animation: &Animation,
        number: usize,
        data: &mut Data,
        context: &mut Context,
    ) -> Result<Option<Channel>> {
        let schema::Channel { sampler, target } = animation.channels.get(number, "channel")?;
        let Some(node) = target.node.map(|node| self.node(data.root, node)).transpose()? else { return Ok(None) };
        let sampler = animation.samplers.get(*sampler, "animation sampler")?;
        let (property, width) = match target.path.as_str() {
            "translation" => (Property::Translation, 3),
            "rotation" => (Property::Rotation, 4),
            "scale" => (Property::Scale, 3),
            "weights" => (Property::Weights, self.rig.nodes[node].weights.len()),
            other => return Err(LoadError::invalid(format_args!("a node has no {other}"))),
        };
        let (interpolation, per_key) = match sampler.interpolation.as_deref().unwrap_or("LINEAR") {
            "STEP" => (Interpolation::Step, 1),
            "LINEAR" => (Interpolation::Linear, 1),
            "CUBICSPLINE" => (Interpolation::Cubic, 3),
            other => {
                return Err(LoadError::invalid(format_args!("interpolation {other} is not one that glTF defines")));
            }
        };
        let times = data.keyframes(sampler.input, context)?;
        let values = data.keyframes(sampler.output, context)?;
        if width == 0
            || values.len() != times.len() * width * per_key
            || !times.last().is_some_and(|last| last.is_finite())
        {
            return Err(LoadError::invalid("its keys do not fit its target"));
        }
        Ok(Some(Channel { node, property, interpolation, times, values, width }))
    }
}
