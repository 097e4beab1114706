//! glTF nodes, skins and animations.

use glam::{DAffine3, Mat4};
use gltf::json::animation::{Interpolation as Curve, Property as Path};
use gltf::json::validation::Checked;
use gltf::json::{Index, Root, Skin};

use super::data::{Data, entry, valid};
use crate::load::context::Context;
use crate::load::error::{LoadError, Result};
use crate::load::limits::check;
use crate::model::animation::{Channel, Clip, Interpolation, Property};
use crate::model::rig::{Bone, Node, Placement, Rig};
use crate::model::warning::WarningKind;
use crate::text::printable;

/// The file's nodes in an order that has parents first.
pub(super) struct Tree {
    /// The file's index of each node of the rig, and the other way round.
    pub order: Vec<usize>,
    pub place: Vec<usize>,
    pub rig: Rig,
}

fn affine(columns: &[f32; 16]) -> DAffine3 {
    DAffine3::from_mat4(Mat4::from_cols_array(columns).as_dmat4())
}

impl Tree {
    pub fn read(root: &Root, context: &Context) -> Result<Self> {
        check(root.nodes.len() as u64, context.limits.instances, "nodes")?;
        let mut parents = vec![None; root.nodes.len()];
        for (parent, node) in root.nodes.iter().enumerate() {
            for &child in node.children.iter().flatten() {
                entry(&root.nodes, child, "node")?;
                if parents[child.value()].replace(parent).is_some() {
                    return Err(LoadError::invalid(format_args!("node {child} has two parents, or is in a cycle")));
                }
            }
        }
        let mut queue: Vec<(usize, u64)> =
            (0..parents.len()).filter(|&node| parents[node].is_none()).map(|node| (node, 1)).collect();
        let mut tree = Self { order: Vec::new(), place: vec![usize::MAX; parents.len()], rig: Rig::default() };
        while let Some((index, depth)) = queue.pop() {
            check(depth, context.limits.depth, "levels of nodes")?;
            queue.extend(root.nodes[index].children.iter().flatten().map(|child| (child.value(), depth + 1)));
            tree.add(root, index, parents[index])?;
            check(tree.rig.weights.len() as u64, context.limits.elements, "morph weights")?;
        }
        match tree.place.iter().position(|&place| place == usize::MAX) {
            Some(node) => Err(LoadError::invalid(format_args!("the nodes form a cycle, at or above node {node}"))),
            None => Ok(tree),
        }
    }

    fn add(&mut self, root: &Root, index: usize, parent: Option<usize>) -> Result<()> {
        let node = &root.nodes[index];
        let mesh = node.mesh.map(|mesh| entry(&root.meshes, mesh, "mesh")).transpose()?;
        let primitives = mesh.iter().flat_map(|mesh| &mesh.primitives);
        let targets = primitives.filter_map(|primitive| primitive.targets.as_ref()).map(Vec::len).max().unwrap_or(0);
        let weights = node.weights.as_ref().or(mesh.and_then(|mesh| mesh.weights.as_ref()));
        let first = self.rig.weights.len();
        self.rig.weights.extend(weights.into_iter().flatten().copied().chain(std::iter::repeat(0.0)).take(targets));
        self.place[index] = self.order.len();
        self.order.push(index);
        self.rig.nodes.push(Node {
            motion: None,
            parent: parent.map(|parent| self.place[parent]),
            placement: Placement {
                translation: node.translation.unwrap_or_default(),
                rotation: node.rotation.unwrap_or_default().0,
                scale: node.scale.unwrap_or([1.0; 3]),
            },
            // Some exporters write an identity matrix on nodes that they animate.
            matrix: node.matrix.as_ref().map(affine).filter(|matrix| *matrix != DAffine3::IDENTITY),
            weights: first..first + targets,
        });
        Ok(())
    }

    fn node(&self, root: &Root, index: Index<gltf::json::Node>) -> Result<usize> {
        entry(&root.nodes, index, "node").map(|_| self.place[index.value()])
    }

    pub fn skin(&self, skin: &Skin, data: &mut Data, context: &mut Context) -> Result<Vec<Bone>> {
        let matrices: Vec<[f32; 16]> =
            skin.inverse_bind_matrices.map_or(Ok(Vec::new()), |matrices| data.vectors(matrices, context))?;
        let joint = |(number, &node)| {
            Ok(Bone {
                node: self.node(data.root, node)?,
                inverse_bind: matrices.get(number).map_or(DAffine3::IDENTITY, affine),
            })
        };
        skin.joints.iter().enumerate().map(joint).collect()
    }

    pub fn clip(&self, animation: &gltf::json::Animation, data: &mut Data, context: &mut Context) -> Result<Clip> {
        let mut clip =
            Clip { name: printable(animation.name.as_deref().unwrap_or_default()), seconds: 0.0, channels: Vec::new() };
        for channel in &animation.channels {
            let (node, sampler) = (
                self.node(data.root, channel.target.node)?,
                entry(&animation.samplers, channel.sampler, "animation sampler")?,
            );
            let (property, width) = match channel.target.path {
                Checked::Valid(Path::Translation) => (Property::Translation, 3),
                Checked::Valid(Path::Rotation) => (Property::Rotation, 4),
                Checked::Valid(Path::Scale) => (Property::Scale, 3),
                Checked::Valid(Path::MorphTargetWeights) => (Property::Weights, self.rig.nodes[node].weights.len()),
                Checked::Invalid => (Property::Weights, 0),
            };
            let (interpolation, per_key) = match valid(&sampler.interpolation, "an interpolation")? {
                Curve::Step => (Interpolation::Step, 1),
                Curve::Linear => (Interpolation::Linear, 1),
                Curve::CubicSpline => (Interpolation::Cubic, 3),
            };
            let (times, values) = (data.keyframes(sampler.input, context)?, data.keyframes(sampler.output, context)?);
            let last = times.last().copied().filter(|last| last.is_finite());
            match last.filter(|_| width > 0 && values.len() == times.len() * width * per_key) {
                Some(last) => {
                    clip.seconds = clip.seconds.max(last);
                    clip.channels.push(Channel { node, property, interpolation, times, values, width });
                }
                None => context.warn(
                    WarningKind::Damaged,
                    format_args!("animation {:?}: a channel whose keys do not fit its target is left out", clip.name),
                ),
            }
        }
        Ok(clip)
    }
}
