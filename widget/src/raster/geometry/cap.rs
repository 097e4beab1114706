//! Where the section plane passes through closed solids: the outlines of their caps.

use std::hash::BuildHasher;

use glam::{DVec3, Vec3, Vec4};
use rustc_hash::FxBuildHasher;

use super::frustum::BALL_SLACK;
use crate::color;
use crate::mesh::MeshData;
use crate::mesh::geometry::Vertices;
use crate::raster::options::Section;

/// The cut through one solid.
#[derive(Debug, Default)]
pub(crate) struct Cap {
    /// In the world, in no order. Together they form closed loops.
    pub segments: Vec<[DVec3; 2]>,
    /// The sum of the vertex colours along them, in linear light, and their count.
    colors: Vec4,
    /// A hash of all starts, less that of all ends. It is 0 if each loop runs one way round.
    imbalance: u64,
    /// A hash of the ends that an odd number of segments have.
    loose_ends: u64,
}

impl Cap {
    pub fn append(&mut self, mut other: Self) {
        self.segments.append(&mut other.segments);
        self.colors += other.colors;
        self.imbalance = self.imbalance.wrapping_add(other.imbalance);
        self.loose_ends ^= other.loose_ends;
    }

    pub fn is_closed(&self) -> bool {
        self.loose_ends == 0
    }

    /// Whether the cap covers a point that its segments wind around this often. Overlapping shells
    /// fill each other, unless their faces are wound inconsistently and only parity can be trusted.
    #[inline]
    pub fn is_filled(&self, winding: i32) -> bool {
        if self.imbalance == 0 { winding != 0 } else { winding % 2 != 0 }
    }

    /// Whether the faces that it was cut from are wound outwards, on the whole.
    pub fn is_wound_outwards(&self, section: Section) -> bool {
        let origin = self.segments.first().map_or(DVec3::ZERO, |ends| ends[0]);
        let area: DVec3 = self.segments.iter().map(|&[from, to]| (from - origin).cross(to - origin)).sum();
        area.dot(section.0.truncate()) > 0.0
    }

    /// Whether it covers a point of the plane.
    pub fn covers(&self, section: Section, point: DVec3) -> bool {
        let (across, up) = section.0.truncate().any_orthonormal_pair();
        let crossing = |ends: &[DVec3; 2]| {
            let [from, to] = ends.map(|end| glam::DVec2::new((end - point).dot(across), (end - point).dot(up)));
            let direction = i32::from(to.y > 0.0) - i32::from(from.y > 0.0);
            if from.perp_dot(to) * f64::from(direction) > 0.0 { direction } else { 0 }
        };
        self.is_filled(self.segments.iter().map(crossing).sum())
    }

    /// The mean along its outline, if the mesh has vertex colours.
    pub fn vertex_color(&self) -> Option<Vec3> {
        (self.colors.w > 0.0).then(|| self.colors.truncate() / self.colors.w)
    }

    fn push(&mut self, ends: [DVec3; 2], color: Option<&[u8; 4]>) {
        let [from, to] = ends.map(|end| FxBuildHasher.hash_one((end + 0.0).to_array().map(f64::to_bits)));
        self.imbalance = self.imbalance.wrapping_add(from).wrapping_sub(to);
        self.loose_ends ^= from ^ to;
        self.colors += color.map_or(Vec4::ZERO, |&color| color::decode(color).with_w(1.0));
        self.segments.push(ends);
    }
}

/// One mesh as it lies in the world.
#[derive(Clone, Copy)]
pub(super) struct PlacedMesh<'a> {
    pub mesh: &'a MeshData,
    /// Its vertices in this frame, if they are not the stored ones.
    pub deformed: Option<&'a Vertices>,
    pub to_world: &'a glam::DAffine3,
}

impl PlacedMesh<'_> {
    /// The cut through its closed shells, and that through the rest. Both are empty while it is not
    /// known which are which.
    pub fn cut(&self, section: Section) -> [Cap; 2] {
        let Self { mesh, deformed, to_world } = *self;
        let mut caps = [Cap::default(), Cap::default()];
        let topology = mesh.topology.get();
        let stored = &mesh.geometry.vertices;
        if topology.is_none() && !mesh.is_solid {
            return caps;
        }
        let world = |position: Vec3| to_world.transform_point3(position.into());
        let stretch = f64::from(BALL_SLACK) * (to_world.matrix3.transpose() * section.0.truncate()).length();
        let crossed = mesh.triangles.list.iter().filter(|cluster| {
            deformed.is_some() || section.distance(world(cluster.center)).abs() <= stretch * f64::from(cluster.radius)
        });
        for &number in crossed.flat_map(|cluster| mesh.triangles.triangle_numbers(cluster)) {
            let triangle = mesh.geometry.triangles[number as usize];
            let corners = triangle.map(|vertex| world(deformed.unwrap_or(stored).positions[vertex as usize]));
            if let Some(ends) = crossing(section, corners) {
                let is_open =
                    topology.is_some_and(|topology| !mesh.is_solid && !topology.is_in_closed_shell(triangle[0]));
                caps[usize::from(is_open)].push(ends, stored.colors.get(triangle[0] as usize));
            }
        }
        caps
    }
}

/// From where a triangle's edges leave the kept side to where they come back. Each end is found from
/// its edge's kept corner, so two triangles on one edge get the same bits.
fn crossing(section: Section, corners: [DVec3; 3]) -> Option<[DVec3; 2]> {
    let distances = corners.map(|corner| section.distance(corner));
    let on_edge = |(kept, cut): (usize, usize)| {
        let share = distances[kept] / (distances[kept] - distances[cut]);
        (distances[kept] >= 0.0 && distances[cut] < 0.0).then(|| corners[kept].lerp(corners[cut], share))
    };
    Some([
        [(0, 1), (1, 2), (2, 0)].into_iter().find_map(on_edge)?,
        [(1, 0), (2, 1), (0, 2)].into_iter().find_map(on_edge)?,
    ])
}
