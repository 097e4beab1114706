//! Counts and measures of a model's original meshes.

use std::collections::HashSet;

use super::material::Material;
use super::{Model, Part};
use crate::bounds::Bounds;

/// Counts and measures of a [`Model`], in the file's coordinates, after node transforms and
/// before skinning. A mesh that is used twice counts twice.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Facts {
    /// Triangles, after polygons were cut up.
    pub triangles: usize,
    /// Line segments.
    pub lines: usize,
    /// Lone points.
    pub points: usize,
    /// Vertices that differ in position, normal, colour or texture coordinate.
    pub vertices: usize,
    /// The lowest and highest corner of the bounding box; `None` if nothing is drawn.
    pub bounds: Option<[[f64; 3]; 2]>,
    /// The area of the triangles.
    pub area: f64,
    /// The signed volume: positive when faces wind outwards. It means little unless the model
    /// [is watertight](Model::is_watertight).
    pub volume: f64,
    /// Distinct images in use.
    pub textures: usize,
}

impl Model {
    /// Measures the model. This visits every triangle, so keep the result.
    #[must_use]
    pub fn facts(&self) -> Facts {
        let maps = self.materials().iter().flat_map(Material::maps);
        let textures = maps.map(|map| map.texture.identity()).collect::<HashSet<_>>().len();
        let mut facts = Facts { textures, ..Facts::default() };
        let mut bounds = Bounds::EMPTY;
        for part in &self.data().parts {
            let (mesh, transform) = (part.mesh.data(), part.rest_transform());
            facts.triangles += mesh.geometry.triangles.len();
            facts.lines += mesh.geometry.lines.len();
            facts.points += mesh.geometry.points.len();
            facts.vertices += part.mesh.vertex_count();
            for vertex in mesh.used_vertices() {
                bounds.add(transform.transform_point3(mesh.geometry.vertices.positions[vertex].into()));
            }
        }
        // Far from the origin, the cones to it would cancel to nothing in a closed surface.
        let far = bounds.center().length() > 1000.0 * bounds.radius();
        let apex = if far { bounds.center() } else { glam::DVec3::ZERO };
        for part in &self.data().parts {
            let (geometry, transform) = (&part.mesh.data().geometry, part.rest_transform());
            let handedness = transform.matrix3.determinant().signum();
            for &triangle in &geometry.triangles {
                let [a, b, c] =
                    geometry.corners(triangle).map(|corner| transform.transform_point3(corner.into()) - apex);
                let normal = (b - a).cross(c - a);
                if normal.is_finite() {
                    facts.area += normal.length() / 2.0;
                    facts.volume += handedness * a.dot(normal) / 6.0;
                }
            }
        }
        facts.bounds = (!bounds.is_empty()).then(|| [bounds.min.into(), bounds.max.into()]);
        facts
    }

    /// Whether the triangles enclose a volume: they have an area, and every edge is shared by
    /// an even number of them. The first call visits every triangle.
    #[must_use]
    pub fn is_watertight(&self) -> bool {
        // An edge that one part leaves open may be closed by a part of another material.
        let mut open = HashSet::new();
        for edge in self.data().parts.iter().flat_map(open_edges) {
            if !open.remove(&edge) {
                open.insert(edge);
            }
        }
        open.is_empty() && self.parts().any(|part| part.mesh().data().build_topology().area > 0.0)
    }
}

fn open_edges(part: &Part) -> impl Iterator<Item = [[u64; 3]; 2]> {
    let (mesh, transform) = (part.mesh.data(), part.rest_transform());
    mesh.build_topology().open.iter().map(move |edge| {
        let mut ends = edge.map(|vertex| {
            let point = transform.transform_point3(mesh.geometry.vertices.positions[vertex as usize].into());
            (point + 0.0).to_array().map(f64::to_bits)
        });
        ends.sort_unstable();
        ends
    })
}
