//! How triangles meet: which edges a wireframe shows, and whether the surface is closed.

pub(crate) mod circles;
pub(crate) mod closed;
pub(crate) mod disjoint_sets;
pub(crate) mod half_edges;
pub(crate) mod weld;

use std::sync::OnceLock;

use glam::Vec3;

use self::circles::Rim;
use self::disjoint_sets::DisjointSets;
use self::half_edges::{HalfEdge, distinct_places, for_each_edge};
use super::geometry::Geometry;
use super::normals::{CREASE_COSINE, face_normal};
use crate::basics::capacity::capacity_bytes;
use crate::basics::sort;

/// Faces within half a degree of each other are one flat polygon that was cut into triangles.
const FLAT_COSINE: f32 = 0.999_96;

/// The edges of a mesh, each once, as pairs of vertices.
#[derive(Debug, Default)]
pub(crate) struct Topology {
    /// Creases and the rims of holes.
    pub features: Vec<[u32; 2]>,
    /// The polygons' other edges.
    pub others: Vec<[u32; 2]>,
    /// Edges that an odd number of triangles share.
    pub open: Vec<[u32; 2]>,
    /// For each vertex, whether its shell has a hole. Empty if no edge is open.
    in_open_shell: Vec<bool>,
    /// Of the triangles that are drawn. It tells how close together the edges lie.
    pub area: f64,
    rims: OnceLock<Vec<Rim>>,
}

impl Topology {
    pub fn of(geometry: &Geometry, scale: f32) -> Self {
        let positions = &geometry.vertices.positions;
        let mut place = weld::places(&geometry.vertices.positions);
        let mut topology = Self::of_places(geometry, scale, &place);
        let rims = topology.open.as_flattened().iter().copied();
        let largest = rims.clone().map(|vertex| positions[vertex as usize].abs().max_element()).fold(0.0, f32::max);
        let tolerance = weld::rounding(largest.into(), scale.recip().into());
        if weld::merge_near(|vertex| positions[vertex as usize].into(), rims, tolerance, &mut place) {
            topology = Self::of_places(geometry, scale, &place);
        }
        if !topology.open.is_empty() {
            topology.in_open_shell = open_shells(geometry, &place, &topology.open);
        }
        topology
    }

    /// `place` maps each vertex to the one that stands for it.
    fn of_places(geometry: &Geometry, scale: f32, place: &[u32]) -> Self {
        let normal = |&triangle: &[u32; 3]| Vec3::from(face_normal(geometry.corners(triangle), scale));
        let normals: Vec<Vec3> = geometry.triangles.iter().map(normal).collect();
        let is_polygon_edge =
            |half: &HalfEdge| geometry.polygon_edges.get(half.triangle()).map(|bits| bits >> half.corner() & 1 == 1);

        let mut topology = Self { area: area(geometry, place), ..Self::default() };
        for_each_edge(&geometry.triangles, place, |edge, uses| {
            if uses.len() % 2 == 1 {
                topology.open.push(edge);
            }
            let [first, second] = uses else { return topology.features.push(edge) };
            let [a, b] = [first, second].map(|half| normals[half.triangle()]);
            let cosine = if a == Vec3::ZERO || b == Vec3::ZERO { 1.0 } else { a.dot(b).abs() };
            if is_polygon_edge(first).unwrap_or(cosine < FLAT_COSINE) {
                let kind = if cosine < CREASE_COSINE { &mut topology.features } else { &mut topology.others };
                kind.push(edge);
            }
        });
        topology.others.shrink_to_fit();
        topology
    }

    /// The circles and arcs among its sharp edges. They are found when they are first needed.
    pub fn rims(&self, geometry: &Geometry) -> &[Rim] {
        /// The sixth digit of a text file, as a share of the largest coordinate.
        const ROUNDING: f64 = 1e-5;
        self.rims.get_or_init(|| {
            let positions = &geometry.vertices.positions;
            // The faces of an exact solid have edges of their own even where they blend, as round a fillet.
            let blends = if geometry.tessellation.is_some() { &self.others[..] } else { &[] };
            let edges = [&self.features, blends].concat();
            let reach = |&vertex: &u32| positions[vertex as usize].abs().max_element();
            let largest = edges.as_flattened().iter().map(reach).fold(0.0, f32::max);
            circles::rims(positions, &edges, ROUNDING * f64::from(largest))
        })
    }

    /// Whether the triangles that are joined to a vertex enclose a volume.
    pub fn is_in_closed_shell(&self, vertex: u32) -> bool {
        self.in_open_shell.get(vertex as usize) != Some(&true)
    }

    pub fn heap_bytes(&self) -> usize {
        [&self.features, &self.others, &self.open].map(capacity_bytes).iter().sum::<usize>() + self.in_open_shell.len()
    }
}

fn open_shells(geometry: &Geometry, place: &[u32], open_edges: &[[u32; 2]]) -> Vec<bool> {
    let mut shells = DisjointSets::new(place.len());
    let mut is_open = vec![false; place.len()];
    for [a, b, c] in geometry.triangles.iter().map(|triangle| triangle.map(|vertex| place[vertex as usize])) {
        shells.join(a, b);
        shells.join(a, c);
    }
    let mut ends: Vec<[u32; 2]> = open_edges.iter().flat_map(|&[from, to]| [[from, to], [to, from]]).collect();
    sort::by_key(&mut ends, |&[from, to]| sort::pair(from, to));
    for edges in ends.chunk_by(|a, b| a[0] == b[0]) {
        let is_open = &mut is_open[shells.root(edges[0][0]) as usize];
        *is_open = *is_open || is_corner(&geometry.vertices.positions, edges);
    }
    place.iter().map(|&place| is_open[shells.root(place) as usize]).collect()
}

/// Whether the open edges that leave one vertex make a corner. Every hole has one. Where a long edge
/// meets two short ones (a T-junction), each lies in line with another, and no gap is between them.
fn is_corner(positions: &[Vec3], edges: &[[u32; 2]]) -> bool {
    const MOST_EDGES: usize = 12;
    const IN_LINE_SINE: f64 = 1e-4;
    let direction = |&[from, to]: &[u32; 2]| (positions[to as usize] - positions[from as usize]).as_dvec3().normalize();
    let is_in_line = |edge: &[u32; 2]| {
        edges.iter().any(|other| other != edge && direction(edge).cross(direction(other)).length() < IN_LINE_SINE)
    };
    edges.len() > MOST_EDGES || !edges.iter().all(is_in_line)
}

fn area(geometry: &Geometry, place: &[u32]) -> f64 {
    let area = |&triangle: &[u32; 3]| {
        let [a, b, c] = geometry.corners(triangle).map(|corner| corner.as_dvec3());
        (b - a).cross(c - a).length() / 2.0
    };
    let kept = geometry.triangles.iter().filter(|triangle| distinct_places(triangle, place).is_some());
    kept.map(area).filter(|area| area.is_finite()).sum()
}
