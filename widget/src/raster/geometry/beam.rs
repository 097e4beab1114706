//! Culls clusters and points against the thin pyramid under a cell, for picking.

use glam::{DVec2, DVec3, DVec4, Vec3};

use super::frustum::BALL_SLACK;
use super::instances::Instance;
use crate::camera::lens::Lens;
use crate::mesh::clusters::{Cluster, Clusters};
use crate::simd::lanes::{LANES, set_bits};

#[derive(Clone, Copy)]
pub(crate) struct Beam {
    /// In a mesh's own space, with unit normals that point inward.
    sides: [DVec4; 4],
}

impl Beam {
    /// All that shows within `reach` of a normalised position.
    pub fn new(lens: &Lens, instance: &Instance, at: DVec2, reach: DVec2) -> Self {
        let side = |(axis, sign): (usize, f64)| {
            let edge = lens.ray(at + DVec2::AXES[axis] * reach * sign);
            let outward = lens.axes.col(axis) * sign;
            let inward = lens.axes.z_axis * -edge.direction.dot(outward) - outward;
            let normal = instance.to_world.matrix3.transpose() * inward;
            let plane = normal.extend(inward.dot(instance.to_world.translation - edge.origin)) / normal.length();
            // The clusters of a deformed mesh are not where they say, so nothing of it is culled.
            if plane.is_finite() && !instance.is_deformed() { plane } else { DVec4::W }
        };
        Self { sides: [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)].map(side) }
    }

    /// The clusters whose balls touch it, with their numbers.
    pub fn clusters(self, clusters: &Clusters) -> impl Iterator<Item = (usize, &Cluster)> {
        clusters.list.iter().enumerate().filter(move |(_, cluster)| {
            self.distances(cluster.center.into()).iter().all(|&distance| distance >= -BALL_SLACK * cluster.radius)
        })
    }

    /// The vertices of a cluster that are in it. A whole block is tested without a branch.
    pub fn vertices<'a>(&self, clusters: &'a Clusters, cluster: &'a Cluster) -> impl Iterator<Item = u32> + use<'a> {
        let normals = self.sides.map(|side| side.truncate().as_vec3());
        let slack = (BALL_SLACK - 1.0) * cluster.radius;
        let distances = self.distances(cluster.center.into()).map(|distance| distance + slack);
        clusters.blocks(cluster).iter().zip(clusters.vertices(cluster)).flat_map(move |(block, vertices)| {
            let is_inside = |lane: usize| {
                let offset = Vec3::new(block.x[lane], block.y[lane], block.z[lane]) - cluster.center;
                normals
                    .iter()
                    .zip(distances)
                    .fold(true, |inside, (normal, distance)| inside & (normal.dot(offset) >= -distance))
            };
            set_bits((0..LANES).fold(0, |bits, lane| bits | u64::from(is_inside(lane)) << lane))
                .map(|lane| vertices[lane])
        })
    }

    fn distances(&self, point: DVec3) -> [f32; 4] {
        self.sides.map(|side| side.dot(point.extend(1.0)) as f32)
    }
}
