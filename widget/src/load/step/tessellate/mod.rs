//! Turns a boundary representation into triangles.
//!
//! Each edge is cut into chords once, and both its faces take those points. Each face is then laid out in its
//! surface's parameters, cut into triangles there, and refined. A body that is closed thus gives a closed mesh.

// Each module imports only from those above it.
pub(super) mod sampling;
mod triangulation;

mod patch;

mod chart;
mod rings;

mod seam;

mod regions;

mod face;

use glam::DVec3;
use rustc_hash::FxHashMap;

use self::face::{FaceMesh, Joined};
use self::patch::Patch;
use self::sampling::{Arc, DEVIATION};
use super::brep::{Bound, Brep, Edge, Face};
use super::effort::Effort;
use super::geometry::surface::Surface;
use crate::basics::sort;
use crate::bounds::Bounds;
use crate::load::assemble::origin;
use crate::load::error::Result;
use crate::mesh::geometry::{Geometry, Tessellation};
use crate::mesh::topology::disjoint_sets::DisjointSets;

/// The mesh of a body, and for each of its faces the number of the vertex after its last.
pub(super) fn mesh(brep: &Brep, effort: &mut Effort) -> Result<(Geometry, Vec<usize>)> {
    let arcs: Vec<Option<Arc>> = brep.edges.iter().map(|edge| arc_of(edge, brep)).collect();
    let outlines = arcs.iter().flatten().flat_map(Arc::outline);
    let size = Bounds::around(outlines.chain(brep.vertices.iter().copied())).size().length();
    let mut body = Body {
        positions: brep.vertices.clone(),
        polylines: Vec::new(),
        joined: Joined::default(),
        tolerance: if size.is_finite() { DEVIATION * size } else { 0.0 },
    };
    for (edge, arc) in brep.edges.iter().zip(&arcs) {
        body.add_edge(edge, arc.as_ref(), effort)?;
    }
    let face_edges = body.joined.clone();

    let mut meshes = Vec::new();
    let mut tessellation = Tessellation { deviation: body.tolerance, lost_rims: Vec::new() };
    for face in &brep.faces {
        let mesh = body.mesh_face(face, effort);
        let mesh = effort.context.salvage(format_args!("face {}", face.id), mesh)?;
        if mesh.is_none() {
            tessellation.lost_rims.extend(face.bounds.iter().flat_map(|bound| body.vertices_of(bound)));
        }
        meshes.push(mesh.unwrap_or_default());
        effort.face_is_done()?;
    }
    if brep.faces.iter().any(|face| face.fault.is_some()) {
        tessellation.lost_rims.extend(lone_edges(brep).flat_map(|edge| &body.polylines[edge]));
    }

    let origin = origin::among(body.positions.iter().copied());
    let mut geometry = Geometry { origin, tessellation: Some(tessellation.into()), ..Geometry::default() };
    let mut ends = Vec::new();
    for (mesh, is_reversed) in meshes.iter().zip(reversals(brep, &meshes, &face_edges, &body.positions)) {
        append(&mut geometry, mesh, is_reversed, &body.positions, &face_edges);
        ends.push(geometry.vertices.len());
    }
    Ok((geometry, ends))
}

fn arc_of<'b>(edge: &'b Edge, brep: &Brep) -> Option<Arc<'b>> {
    let ends = edge.ends.map(|end| brep.vertices[end as usize]);
    Some(Arc::between(edge.curve.as_ref()?, ends, edge.follows_curve))
}

/// The edges of only one face. A face that could not be read may be the other.
fn lone_edges(brep: &Brep) -> impl Iterator<Item = usize> {
    let mut uses = vec![0usize; brep.edges.len()];
    for bound in brep.faces.iter().flat_map(|face| &face.bounds) {
        bound.edges.iter().for_each(|&(edge, _)| uses[edge] += 1);
    }
    (0..uses.len()).filter(move |&edge| uses[edge] == 1)
}

struct Body {
    positions: Vec<DVec3>,
    /// The vertices along each edge.
    polylines: Vec<Vec<u32>>,
    joined: Joined,
    tolerance: f64,
}

impl Body {
    fn add_edge(&mut self, edge: &Edge, arc: Option<&Arc>, effort: &mut Effort) -> Result<()> {
        let first = self.positions.len() as u32;
        if let Some(arc) = arc {
            self.positions.extend(arc.inner_points(self.tolerance, effort)?);
            effort.context.expect_elements(2 * self.positions.len() as u64, "triangles")?;
        }
        let mut polyline = vec![edge.ends[0]];
        polyline.extend(first..self.positions.len() as u32);
        polyline.push(edge.ends[1]);
        self.joined.extend(polyline.windows(2).map(|pair| sort::unordered_pair(pair[0], pair[1])));
        self.polylines.push(polyline);
        Ok(())
    }

    fn vertices_of(&self, bound: &Bound) -> Vec<u32> {
        let mut vertices = Vec::new();
        for &(edge, is_forward) in &bound.edges {
            let start = vertices.len();
            vertices.extend(&self.polylines[edge]);
            if !is_forward {
                vertices[start..].reverse();
            }
        }
        vertices.dedup();
        if vertices.first() == vertices.last() {
            vertices.pop();
        }
        vertices
    }

    fn mesh_face(&mut self, face: &Face, effort: &mut Effort) -> Result<FaceMesh> {
        let mut loops = Vec::new();
        for bound in &face.bounds {
            effort.spend(bound.edges.iter().map(|&(edge, _)| 10 * self.polylines[edge].len()).sum())?;
            loops.push((self.vertices_of(bound), bound.is_outer));
        }
        if let Some(fault) = &face.fault {
            return Err(fault.clone());
        }
        let outer = loops.iter().find(|(_, is_outer)| *is_outer).or(loops.first());
        let points: Vec<DVec3> = outer.iter().flat_map(|it| &it.0).map(|&it| self.positions[it as usize]).collect();
        let (surface, follows_normal) = match &face.surface {
            Some(surface) => {
                let arranged = surface.arranged_for(&points);
                let is_turned = arranged.is_transposed != surface.is_transposed;
                (arranged, face.follows_normal != is_turned)
            }
            None => (Surface::of_polygon(&points), true),
        };
        let mut patch =
            Patch { surface, follows_normal, tolerance: self.tolerance, positions: &mut self.positions, effort };
        FaceMesh::of(&loops, &mut self.joined, &mut patch)
    }
}

/// Which faces to turn round. Programs get the sense of a few wrong, so those that meet are made to agree, and then
/// face the way that most of their area does.
fn reversals(brep: &Brep, meshes: &[FaceMesh], face_edges: &Joined, positions: &[DVec3]) -> Vec<bool> {
    // Each face's two sides; those that are joined are on one side of the shell.
    let mut sides = DisjointSets::new(2 * meshes.len());
    let mut first_uses = FxHashMap::default();
    let mut areas = vec![0.0; meshes.len()];
    for (number, mesh) in (0u32..).zip(meshes) {
        for triangle in &mesh.triangles {
            let vertices = triangle.map(|corner| mesh.corners[corner as usize].0);
            let [a, b, c] = vertices.map(|vertex| positions[vertex as usize]);
            areas[number as usize] += (b - a).cross(c - a).length();
            for (from, to) in [0, 1, 2].map(|corner| (vertices[corner], vertices[(corner + 1) % 3])) {
                let key = sort::unordered_pair(from, to);
                if !face_edges.contains(&key) {
                    continue;
                }
                let left = 2 * number + u32::from(from < to);
                let other = *first_uses.entry(key).or_insert(left);
                if sides.root(other) != sides.root(left) {
                    sides.join(other, left ^ 1);
                    sides.join(other ^ 1, left);
                }
            }
        }
    }
    let mut votes = vec![0.0; 2 * meshes.len()];
    for ((number, face), area) in (0u32..).zip(&brep.faces).zip(areas) {
        votes[sides.root(2 * number + u32::from(face.is_reversed)) as usize] += area;
    }
    let mut votes_for = |side: u32| votes[sides.root(side) as usize];
    (0..meshes.len() as u32).map(|number| votes_for(2 * number + 1) > votes_for(2 * number)).collect()
}

fn append(geometry: &mut Geometry, mesh: &FaceMesh, is_reversed: bool, positions: &[DVec3], face_edges: &Joined) {
    let first = geometry.vertices.len() as u32;
    for &(vertex, normal) in &mesh.corners {
        geometry.vertices.positions.push((positions[vertex as usize] - geometry.origin).as_vec3());
        geometry.vertices.normals.push(if is_reversed { -normal } else { normal }.as_vec3());
    }
    for &[a, b, c] in &mesh.triangles {
        let triangle = if is_reversed { [a, c, b] } else { [a, b, c] };
        let vertices = triangle.map(|corner| mesh.corners[corner as usize].0);
        let is_own = |side: usize| {
            u8::from(face_edges.contains(&sort::unordered_pair(vertices[side], vertices[(side + 1) % 3])))
        };
        geometry.triangles.push(triangle.map(|corner| first + corner));
        geometry.file_corners.push(vertices);
        geometry.polygon_edges.push(is_own(0) | is_own(1) << 1 | is_own(2) << 2);
    }
}
