//! Geometry that has been checked and made ready to draw.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{Arc, OnceLock};

use glam::{DVec3, Vec3};

use super::clusters::Clusters;
use super::detail::Detail;
use super::geometry::Geometry;
use super::topology::Topology;
use super::{normals, weld};
use crate::bounds::Bounds;

/// Triangles, lines and points over one list of vertices. It cannot change, and is cheap to clone.
///
/// A primitive with a NaN or infinite vertex is not drawn. To show a mesh, turn it into a
/// [`Model`](crate::Model); most methods that take a model do so for you.
///
/// ```
/// # use ratatui_viewport3d::Mesh;
/// let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
/// assert_eq!(Mesh::new(&corners, &[[0, 1, 2]])?.triangle_count(), 1);
/// assert!(Mesh::new(&corners, &[[0, 1, 3]]).is_err());
/// # Ok::<(), ratatui_viewport3d::MeshError>(())
/// ```
#[derive(Clone)]
pub struct Mesh(Arc<MeshData>);

pub(crate) struct MeshData {
    pub geometry: Geometry,
    /// For each vertex appended at a crease, the vertex that it copies.
    pub split_from: Vec<u32>,
    /// Around the positions in use, relative to the origin.
    pub bounds: Bounds,
    pub triangles: Clusters,
    pub points: Clusters,
    pub detail: OnceLock<Detail>,
    topology: OnceLock<Topology>,
    area: OnceLock<f64>,
    times_drawn: AtomicU8,
    topology_claimed: AtomicBool,
}

impl Mesh {
    /// Takes geometry in which one place may have several vertices.
    pub(crate) fn from_geometry(geometry: Geometry) -> Self {
        Self::with_places(geometry, weld::places)
    }

    /// `places` maps each vertex to the first at its position, if normals have to be made.
    pub(crate) fn with_places(mut geometry: Geometry, places: impl FnOnce(&[Vec3]) -> Vec<u32>) -> Self {
        let bounds = bounds_in_use(&geometry);
        let given = &mut geometry.vertices.normals;
        given.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
        let usable = given.iter().filter(|&&normal| normal != Vec3::ZERO).count();
        let mut split_from = Vec::new();
        if geometry.triangles.is_empty() {
            geometry.vertices.normals = Vec::new();
        } else if usable * 2 < geometry.vertices.len() {
            let place = places(&geometry.vertices.positions);
            split_from = normals::generate(&mut geometry, &place, unit_scale(&bounds));
        }
        geometry.vertices.shrink_to_fit();
        geometry.triangles.shrink_to_fit();
        let positions = &geometry.vertices.positions;
        let triangles = Clusters::of_triangles(positions, &geometry.triangles, &bounds);
        let points = Clusters::of_points(positions, &geometry.points);
        Self::assemble(geometry, split_from, bounds, [triangles, points])
    }

    fn assemble(geometry: Geometry, split_from: Vec<u32>, bounds: Bounds, clusters: [Clusters; 2]) -> Self {
        let [triangles, points] = clusters;
        Self(Arc::new(MeshData {
            geometry,
            split_from,
            bounds,
            triangles,
            points,
            detail: OnceLock::new(),
            topology: OnceLock::new(),
            area: OnceLock::new(),
            times_drawn: AtomicU8::new(0),
            topology_claimed: AtomicBool::new(false),
        }))
    }

    /// The same shape with one colour for each of [`Self::vertex_count`] vertices.
    pub(crate) fn recolored(self, mut colors: Vec<[u8; 4]>) -> Self {
        for &source in &self.0.split_from {
            colors.push(colors[source as usize]);
        }
        let (mut geometry, split_from, bounds, clusters) = match Arc::try_unwrap(self.0) {
            Ok(own) => (own.geometry, own.split_from, own.bounds, [own.triangles, own.points]),
            Err(shared) => {
                let clusters = [shared.triangles.clone(), shared.points.clone()];
                (shared.geometry.clone(), shared.split_from.clone(), shared.bounds, clusters)
            }
        };
        geometry.vertices.colors = colors;
        Self::assemble(geometry, split_from, bounds, clusters)
    }

    /// How many vertices the mesh was made from.
    #[must_use]
    pub fn vertex_count(&self) -> usize {
        self.0.geometry.vertices.len() - self.0.split_from.len()
    }

    /// How many triangles the mesh has.
    #[must_use]
    pub fn triangle_count(&self) -> usize {
        self.0.geometry.triangles.len()
    }

    /// The position of each vertex, in the order that [`Self::with_colors`] expects.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = [f32; 3]> + '_ {
        let geometry = &self.0.geometry;
        let positions = geometry.vertices.positions[..self.vertex_count()].iter();
        positions.map(|position| (geometry.origin + position.as_dvec3()).as_vec3().into())
    }

    /// The three vertices of each triangle, as indices into [`Self::positions`].
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [u32; 3]> + '_ {
        let source = |vertex: u32| self.0.source_of(vertex as usize) as u32;
        self.0.geometry.triangles.iter().map(move |triangle| triangle.map(source))
    }

    #[inline]
    pub(crate) fn data(&self) -> &MeshData {
        &self.0
    }

    /// The same for all clones of one mesh, and for no other living mesh.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0) as usize
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let geometry = &self.0.geometry;
        formatter
            .debug_struct("Mesh")
            .field("triangles", &geometry.triangles.len())
            .field("lines", &geometry.lines.len())
            .field("points", &geometry.points.len())
            .finish_non_exhaustive()
    }
}

impl MeshData {
    /// The caller's number for a vertex that may have been split off at a crease.
    #[inline]
    pub fn source_of(&self, vertex: usize) -> usize {
        let originals = self.geometry.vertices.len() - self.split_from.len();
        vertex.checked_sub(originals).map_or(vertex, |copy| self.split_from[copy] as usize)
    }

    /// Every vertex that a primitive uses, some more than once.
    pub fn used_vertices(&self) -> impl Iterator<Item = usize> + '_ {
        let lines = self.geometry.lines.as_flattened();
        let lists = [self.triangles.used_vertices(), lines, self.points.used_vertices()];
        lists.into_iter().flatten().map(|&vertex| vertex as usize)
    }

    /// The factor that brings the mesh to a radius of 1.
    pub fn unit_scale(&self) -> f32 {
        unit_scale(&self.bounds)
    }

    pub fn topology(&self) -> &Topology {
        self.topology.get_or_init(|| Topology::of(&self.geometry, self.unit_scale()))
    }

    /// True for the first caller, who should then see that the topology is built.
    pub fn claim_topology(&self) -> bool {
        !self.topology_claimed.swap(true, Ordering::Relaxed)
    }

    pub fn finished_topology(&self) -> Option<&Topology> {
        self.topology.get()
    }

    /// The area of the triangles that are drawn.
    pub fn area(&self) -> f64 {
        *self.area.get_or_init(|| {
            let area = |&triangle: &[u32; 3]| {
                let [a, b, c] = self.geometry.corners(triangle).map(|corner| corner.as_dvec3());
                (b - a).cross(c - a).length() / 2.0
            };
            self.geometry.triangles.iter().map(area).filter(|area| area.is_finite()).sum()
        })
    }

    /// Builds the detail levels, unless they exist.
    pub fn prepare(&self) {
        self.detail.get_or_init(|| Detail::of(&self.geometry, &self.triangles, &self.bounds));
    }

    /// Counts a frame, and returns how many came before it, up to 255.
    pub fn count_frame(&self) -> u8 {
        let count = |frames: u8| frames.checked_add(1);
        let counted = self.times_drawn.fetch_update(Ordering::Relaxed, Ordering::Relaxed, count);
        counted.unwrap_or(u8::MAX)
    }

    pub fn heap_bytes(&self) -> usize {
        let geometry = &self.geometry;
        geometry.vertices.heap_bytes()
            + size_of_val(&*geometry.triangles)
            + size_of_val(&*geometry.polygon_edges)
            + size_of_val(&*geometry.lines)
            + size_of_val(&*geometry.points)
            + size_of_val(&*self.split_from)
            + self.triangles.heap_bytes()
            + self.points.heap_bytes()
            + self.detail.get().map_or(0, Detail::heap_bytes)
            + self.topology.get().map_or(0, Topology::heap_bytes)
    }
}

fn unit_scale(bounds: &Bounds) -> f32 {
    let scale = bounds.radius().recip() as f32;
    if scale.is_normal() { scale } else { 1.0 }
}

fn bounds_in_use(geometry: &Geometry) -> Bounds {
    let positions = &geometry.vertices.positions;
    let mut used = vec![false; positions.len()];
    let lists = [geometry.triangles.as_flattened(), geometry.lines.as_flattened(), &geometry.points];
    for &vertex in lists.into_iter().flatten() {
        used[vertex as usize] = true;
    }
    let in_use = positions.iter().zip(used).filter(|(_, used)| *used);
    Bounds::around(in_use.map(|(&position, _)| DVec3::from(position)))
}
