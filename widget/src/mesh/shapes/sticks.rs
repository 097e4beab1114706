//! Many cylinders in one mesh, as for the bonds of a molecule or the edges of a graph.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use crate::mesh::Mesh;
use crate::mesh::clusters::Clusters;
use crate::mesh::detail::{DetailLevels, SurfaceLevel};
use crate::mesh::geometry::Geometry;
use crate::mesh::morton::{self, Curve};
use crate::numbers::{Point, vector};

/// With smooth normals, a prism of this many sides looks round.
const SIDES: u32 = 8;
/// The sides of each detail level, and its grain in radii. The second is for sticks that are under half a cell high.
const LEVELS: [(u32, f32); 2] = [(5, 0.8), (3, 2.0)];

impl Mesh {
    /// A round stick of this radius between each pair of points. A pair without a length, or with a NaN, is left out.
    ///
    /// They are one mesh, which draws far sooner than an object for each would.
    ///
    /// ```
    /// # use ratatui_viewport3d::Mesh;
    /// let atoms = [[0.0, 0.0, 0.0], [0.76, 0.59, 0.0], [-0.76, 0.59, 0.0]];
    /// let bonds = Mesh::sticks([(0, 1), (0, 2)].map(|(from, to)| (atoms[from], atoms[to])), 0.1);
    /// ```
    #[must_use]
    pub fn sticks<A, B>(pairs: impl IntoIterator<Item = (impl Point<A>, impl Point<B>)>, radius: f32) -> Self {
        sticks(pairs.into_iter().map(|(from, to)| [vector(from), vector(to)]).collect(), radius)
    }
}

fn sticks(mut pairs: Vec<[Vec3; 2]>, radius: f32) -> Mesh {
    pairs.retain(|&[from, to]| (to - from).try_normalize().is_some() && radius > 0.0 && radius.is_finite());
    let mesh = Mesh::solid(prisms(&pairs, radius, SIDES));

    // In spatial order, a level's clusters hold whole sticks.
    let curve = Curve::through(&mesh.data().bounds);
    let mut keys = (0..).zip(&pairs).map(|(number, [from, to])| curve.key(from.midpoint(*to), number)).collect();
    morton::sort(&mut keys);
    let ordered: Vec<[Vec3; 2]> = keys.iter().map(|&key| pairs[key as u32 as usize]).collect();
    let level = |(sides, grain): (u32, f32)| {
        let Geometry { vertices, triangles, .. } = prisms(&ordered, radius, sides);
        let clusters = Clusters::of_ordered_triangles(&vertices, triangles.into_iter());
        SurfaceLevel { grain: grain * radius, vertices, clusters }
    };
    mesh.data().levels.get_or_build(|| DetailLevels { surfaces: LEVELS.map(level).into(), ..DetailLevels::default() });
    mesh
}

/// Each is as wide on average as the cylinder. With three sides it is too thin for its ends to show, and has none.
fn prisms(pairs: &[[Vec3; 2]], radius: f32, sides: u32) -> Geometry {
    let half_angle = PI / sides as f32;
    let corner_radius = radius * half_angle / half_angle.sin();
    let corners: Vec<(f32, f32)> = (0..sides).map(|side| (side as f32 * TAU / sides as f32).sin_cos()).collect();
    let mut geometry = Geometry::default();
    for &[from, to] in pairs {
        let along = (to - from).normalize();
        let across = along.any_orthonormal_vector();
        let mut add_ring = |center: Vec3, normal: Option<Vec3>| {
            let first = geometry.vertices.len() as u32;
            for &(sine, cosine) in &corners {
                let outward = across * cosine + along.cross(across) * sine;
                geometry.vertices.positions.push(center + outward * corner_radius);
                geometry.vertices.normals.push(normal.unwrap_or(outward));
            }
            first
        };
        let [bottom, top] = [from, to].map(|center| add_ring(center, None));
        let ends = (sides > 3).then(|| [add_ring(from, Some(-along)), add_ring(to, Some(along))]);
        for side in 0..sides {
            let next = (side + 1) % sides;
            geometry.push_quad([bottom + side, bottom + next, top + next, top + side]);
        }
        if let Some([floor, lid]) = ends {
            for side in 2..sides {
                geometry.triangles.extend([[floor, floor + side, floor + side - 1], [lid, lid + side - 1, lid + side]]);
                geometry.polygon_edges.extend([0b010; 2]);
            }
        }
    }
    geometry
}
