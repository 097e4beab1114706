//! How triangles meet: which edges a wireframe shows, and whether the surface is closed.

use glam::Vec3;

use super::disjoint_sets::DisjointSets;
use super::geometry::Geometry;
use super::normals::{CREASE_COSINE, face_normal};
use super::weld;

/// Faces within half a degree of each other are one flat polygon that was cut into triangles.
const FLAT_COSINE: f32 = 0.999_96;
/// CAD programs work out a corner anew for each face. Ends of open edges are one if they differ by no
/// more than this share of the largest coordinate, and this share of the mesh's radius.
const ROUNDING: f32 = 2e-6;
const MOST_ROUNDING_OF_RADIUS: f32 = 1e-4;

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
}

/// One triangle's use of an edge, filed under the edge's lower end.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct HalfEdge {
    upper_end: u32,
    /// Three times the triangle's number, plus the corner that the edge starts from.
    corner: u32,
}

impl Topology {
    pub fn of(geometry: &Geometry, scale: f32) -> Self {
        let (positions, mut place) = (&geometry.vertices.positions, weld::places(&geometry.vertices.positions));
        let mut topology = Self::of_places(geometry, scale, &place);
        let rims = topology.open.as_flattened().iter().copied();
        let largest = rims.clone().map(|vertex| positions[vertex as usize].abs().max_element()).fold(0.0, f32::max);
        let tolerance = (ROUNDING * largest).min(MOST_ROUNDING_OF_RADIUS / scale);
        if tolerance > 0.0 && weld::merge_near(positions, rims, tolerance, &mut place) {
            topology = Self::of_places(geometry, scale, &place);
        }
        if !topology.open.is_empty() {
            topology.in_open_shell = open_shells(geometry, &place, &topology.open);
        }
        topology
    }

    /// `place` maps each vertex to the one that stands for it.
    fn of_places(geometry: &Geometry, scale: f32, place: &[u32]) -> Self {
        let (starts, mut half_edges) = file_half_edges(geometry, place);
        let normal = |&triangle: &[u32; 3]| Vec3::from(face_normal(geometry.corners(triangle), scale));
        let normals: Vec<Vec3> = geometry.triangles.iter().map(normal).collect();
        let is_polygon_edge = |half: &HalfEdge| {
            let edges = geometry.polygon_edges.get(half.corner as usize / 3);
            edges.map(|bits| bits >> (half.corner % 3) & 1 == 1)
        };

        let mut topology = Self { area: area(geometry, place), ..Self::default() };
        for (lower_end, range) in (0..).zip(starts.windows(2)) {
            let filed = &mut half_edges[range[0] as usize..range[1] as usize];
            filed.sort_unstable();
            for uses in filed.chunk_by(|a, b| a.upper_end == b.upper_end) {
                let edge = [lower_end, uses[0].upper_end];
                if uses.len() % 2 == 1 {
                    topology.open.push(edge);
                }
                let [first, second] = uses else {
                    topology.features.push(edge);
                    continue;
                };
                let [a, b] = [first, second].map(|half| normals[half.corner as usize / 3]);
                let cosine = if a == Vec3::ZERO || b == Vec3::ZERO { 1.0 } else { a.dot(b).abs() };
                if is_polygon_edge(first).unwrap_or(cosine < FLAT_COSINE) {
                    let kind = if cosine < CREASE_COSINE { &mut topology.features } else { &mut topology.others };
                    kind.push(edge);
                }
            }
        }
        topology.others.shrink_to_fit();
        topology
    }

    /// Whether the triangles that are joined to a vertex enclose a volume.
    pub fn is_in_closed_shell(&self, vertex: u32) -> bool {
        self.in_open_shell.get(vertex as usize) != Some(&true)
    }

    pub fn heap_bytes(&self) -> usize {
        (self.features.len() + self.others.len() + self.open.len()) * size_of::<[u32; 2]>() + self.in_open_shell.len()
    }
}

fn open_shells(geometry: &Geometry, place: &[u32], open_edges: &[[u32; 2]]) -> Vec<bool> {
    let (mut shells, mut is_open) = (DisjointSets::new(place.len()), vec![false; place.len()]);
    for [a, b, c] in geometry.triangles.iter().map(|triangle| triangle.map(|vertex| place[vertex as usize])) {
        shells.join(a, b);
        shells.join(a, c);
    }
    let mut ends: Vec<[u32; 2]> = open_edges.iter().flat_map(|&[from, to]| [[from, to], [to, from]]).collect();
    ends.sort_unstable();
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

/// The places of a triangle's corners; `None` if two of them are one, which leaves it no edges and no area.
fn distinct_places(triangle: &[u32; 3], place: &[u32]) -> Option<[u32; 3]> {
    let [a, b, c] = triangle.map(|vertex| place[vertex as usize]);
    (a != b && b != c && c != a).then_some([a, b, c])
}

fn area(geometry: &Geometry, place: &[u32]) -> f64 {
    let area = |&triangle: &[u32; 3]| {
        let [a, b, c] = geometry.corners(triangle).map(|corner| corner.as_dvec3());
        (b - a).cross(c - a).length() / 2.0
    };
    let kept = geometry.triangles.iter().filter(|triangle| distinct_places(triangle, place).is_some());
    kept.map(area).filter(|area| area.is_finite()).sum()
}

/// A counting sort by lower end. Place `p` owns `half_edges[starts[p]..starts[p + 1]]`.
fn file_half_edges(geometry: &Geometry, place: &[u32]) -> (Vec<u32>, Vec<HalfEdge>) {
    let for_each_half_edge = |visit: &mut dyn FnMut(usize, HalfEdge)| {
        for (number, triangle) in (0u32..).zip(&geometry.triangles) {
            if let Some([a, b, c]) = distinct_places(triangle, place) {
                for (corner, (from, to)) in (number * 3..).zip([(a, b), (b, c), (c, a)]) {
                    visit(from.min(to) as usize, HalfEdge { upper_end: from.max(to), corner });
                }
            }
        }
    };
    let mut starts = vec![0u32; place.len() + 1];
    for_each_half_edge(&mut |lower_end, _| starts[lower_end] += 1);
    let mut total = 0;
    for start in &mut starts {
        total += *start;
        *start = total;
    }
    let mut half_edges = vec![HalfEdge::default(); total as usize];
    for_each_half_edge(&mut |lower_end, half| {
        starts[lower_end] -= 1;
        half_edges[starts[lower_end] as usize] = half;
    });
    (starts, half_edges)
}
