//! Node trees, skins and morph targets: from a clip and a time to moved parts and vertices.

// Only glTF, FBX and URDF files make rigs, and each uses a part of this.
#![cfg_attr(not(all(feature = "gltf", feature = "urdf")), allow(dead_code))]

pub(crate) mod animation;
pub(crate) mod joint;

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, DAffine3, Mat3A, Quat, Vec3, Vec3A, Vec4};

use self::animation::{Clip, Property};
use self::joint::{Joint, Motion};
use crate::mesh::MeshData;
use crate::mesh::geometry::Vertices;
use crate::mesh::normals::face_normal;

/// A node's place relative to its parent, in the parts that a clip animates.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Placement {
    /// `f32` would be metres out for a node in earth-centred coordinates.
    pub translation: [f64; 3],
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
}

#[derive(Debug, Clone)]
pub(crate) struct Node {
    /// Always earlier in the list.
    pub parent: Option<usize>,
    pub placement: Placement,
    /// Stands in for `placement`; such a node cannot be animated.
    pub matrix: Option<DAffine3>,
    /// This node's morph weights within [`Rig::weights`].
    pub weights: Range<usize>,
    /// It comes after the placement.
    pub motion: Option<Motion>,
}

impl Node {
    /// One that no clip animates.
    pub fn fixed(parent: Option<usize>, matrix: DAffine3) -> Self {
        let placement = Placement { translation: [0.0; 3], rotation: Quat::IDENTITY.into(), scale: [1.0; 3] };
        Self { parent, placement, matrix: Some(matrix), weights: 0..0, motion: None }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Bone {
    pub node: usize,
    pub inverse_bind: DAffine3,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Rig {
    pub nodes: Vec<Node>,
    pub weights: Vec<f32>,
    pub skins: Vec<Vec<Bone>>,
    pub joints: Vec<Joint>,
    /// The name and the node of each link of a robot.
    pub links: Vec<(Arc<str>, usize)>,
    pub clips: Vec<Clip>,
    /// From the nodes without a parent to the model, if that is not the file's own space.
    pub root: Option<DAffine3>,
    /// A clip and a time in it that stand in for the file's own rest pose.
    pub rest_moment: Option<(usize, f32)>,
}

/// Offsets for each vertex. Either array may be empty.
#[derive(Debug, Clone, Default)]
pub(crate) struct MorphTarget {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
}

/// How the vertices of one mesh follow joints and morph weights.
#[derive(Debug, Clone, Default)]
pub(crate) struct Deformer {
    /// Sets of four joints and their weights, each set with one entry for each vertex.
    pub influences: Vec<Vec<([u16; 4], Vec4)>>,
    pub targets: Vec<MorphTarget>,
}

/// A rig at one moment. It is kept between frames for its memory.
#[derive(Debug, Default)]
pub(crate) struct Posture {
    placements: Vec<Placement>,
    weights: Vec<f32>,
    /// From each node to the model.
    pub nodes: Vec<DAffine3>,
    joints: Vec<Affine3A>,
    /// For each vertex, the normal that its faces give it before a morph and after.
    face_normals: Vec<[Vec3A; 2]>,
}

impl Posture {
    /// Poses `rig` at a time in one of its clips, or at rest. So are joints without a value.
    pub fn set(&mut self, rig: &Rig, moment: Option<(usize, f32)>, joint_values: &[f32]) {
        self.placements.clear();
        self.placements.extend(rig.nodes.iter().map(|node| node.placement));
        self.weights.clone_from(&rig.weights);
        if let Some((clip, seconds)) =
            moment.or(rig.rest_moment).and_then(|(clip, time)| Some((rig.clips.get(clip)?, time)))
        {
            for channel in &clip.channels {
                let placement = &mut self.placements[channel.node];
                let mut translation = [0.0; 3];
                let value: &mut [f32] = match channel.property {
                    Property::Translation => &mut translation,
                    Property::Rotation => &mut placement.rotation,
                    Property::Scale => &mut placement.scale,
                    Property::Weights => &mut self.weights[rig.nodes[channel.node].weights.clone()],
                };
                channel.sample(clip.looped(seconds), value);
                if channel.property == Property::Translation {
                    placement.translation = translation.map(f64::from);
                }
            }
        }
        self.nodes.clear();
        for (node, placement) in rig.nodes.iter().zip(&self.placements) {
            let local = node.matrix.unwrap_or_else(|| {
                let rotation = Quat::from_vec4(Vec4::from(placement.rotation).normalize_or(Vec4::W));
                DAffine3::from_scale_rotation_translation(
                    Vec3::from(placement.scale).into(),
                    rotation.as_dquat().normalize(),
                    placement.translation.into(),
                )
            });
            let local = node.motion.map_or(local, |motion| local * motion.transform(&rig.joints, joint_values));
            let outer = node.parent.map(|parent| self.nodes[parent]).or(rig.root);
            self.nodes.push(outer.map_or(local, |outer| outer * local));
        }
    }

    /// Writes the morphed positions and normals of `mesh`, as `node` shows it, to `out`.
    pub fn morph(&mut self, mesh: &MeshData, deformer: &Deformer, node: &Node, out: &mut Vertices) {
        out.positions.clone_from(&mesh.geometry.vertices.positions);
        out.normals.clone_from(&mesh.geometry.vertices.normals);
        out.tangents.clone_from(&mesh.geometry.vertices.tangents);
        let weighted = deformer.targets.iter().zip(&self.weights[node.weights.clone()]);
        let targets = |has_normals: bool| {
            weighted.clone().filter(move |&(target, &weight)| weight != 0.0 && target.normals.is_empty() != has_normals)
        };
        let add = |values: &mut [Vec3], offsets: &[Vec3], weight: f32| {
            for (vertex, value) in values.iter_mut().enumerate().take_while(|_| !offsets.is_empty()) {
                *value += offsets[mesh.source_of(vertex)] * weight;
            }
        };
        targets(false).for_each(|(target, &weight)| add(&mut out.positions, &target.positions, weight));
        if targets(false).next().is_some() {
            turn_normals(mesh, out, &mut self.face_normals);
        }
        for (target, &weight) in targets(true) {
            add(&mut out.positions, &target.positions, weight);
            add(&mut out.normals, &target.normals, weight);
        }
    }

    /// Moves `vertices` with the joints of `skin`, into the model's space.
    pub fn skin(&mut self, mesh: &MeshData, deformer: &Deformer, skin: &[Bone], vertices: &mut Vertices) {
        self.joints.clear();
        let matrix = |joint: &Bone| (self.nodes[joint.node] * joint.inverse_bind).as_affine3a();
        self.joints.extend(skin.iter().map(matrix));
        for (vertex, position) in vertices.positions.iter_mut().enumerate() {
            let mut linear = Mat3A::ZERO;
            let mut shift = Vec3A::ZERO;
            let mut total = 0.0;
            for set in &deformer.influences {
                let (joints, weights) = set[mesh.source_of(vertex)];
                for (joint, weight) in joints.into_iter().zip(weights.to_array()) {
                    if let Some(joint) = self.joints.get(usize::from(joint)) {
                        linear += joint.matrix3 * weight;
                        shift += joint.translation * weight;
                        total += weight;
                    }
                }
            }
            if total > 0.0 {
                *position = ((linear * Vec3A::from(*position) + shift) / total).into();
                if let Some(normal) = vertices.normals.get_mut(vertex) {
                    // The cofactors keep a normal upright on a surface that is scaled unevenly.
                    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = linear;
                    *normal = (Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * *normal).normalize_or_zero();
                }
                if let Some(tangent) = vertices.tangents.get_mut(vertex) {
                    *tangent = (linear * tangent.truncate()).normalize_or_zero().extend(tangent.w);
                }
            }
        }
    }
}

/// Turns each normal as far as the faces around its vertex have turned, which keeps the mesh's own
/// creases and smoothing.
fn turn_normals(mesh: &MeshData, moved: &mut Vertices, sums: &mut Vec<[Vec3A; 2]>) {
    sums.clear();
    sums.resize(moved.normals.len(), [Vec3A::ZERO; 2]);
    for &triangle in &mesh.geometry.triangles {
        let before = face_normal(mesh.geometry.corners(triangle), mesh.unit_scale);
        let after = face_normal(triangle.map(|vertex| moved.positions[vertex as usize]), mesh.unit_scale);
        for vertex in triangle {
            let sum = &mut sums[vertex as usize];
            *sum = [sum[0] + before, sum[1] + after];
        }
    }
    for (normal, [before, after]) in moved.normals.iter_mut().zip(sums) {
        if let Some((before, after)) = before.try_normalize().zip(after.try_normalize()) {
            *normal = Quat::from_rotation_arc(before.into(), after.into()) * *normal;
        }
    }
}
