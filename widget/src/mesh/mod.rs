//! Shapes: triangles, lines and points.
//!
//! A [`Mesh`] is ready-made, or made from your own [points](crate::numbers::Point). A [`MeshBuilder`] adds normals and
//! texture coordinates. A mesh never changes and is cheap to clone, so make it once and show it as often as you like.
//!
//! ```
//! use ratatui_viewport3d::Mesh;
//!
//! let ball = Mesh::sphere(1.0);
//! let sail = Mesh::new([[0, 0, 0], [2, 0, 0], [0, 3, 0]], &[[0, 1, 2]])?;
//! let wave = Mesh::polyline((0..100).map(|step| f64::from(step) / 10.0).map(|x| [x, x.sin(), 0.0]));
//! # Ok::<(), ratatui_viewport3d::mesh::MeshError>(())
//! ```

// Each module imports only from those in the groups above it.
pub(crate) mod core_box;
pub(crate) mod geometry;
pub(crate) mod morton;
pub(crate) mod on_demand;

pub(crate) mod builder;
pub(crate) mod builds;
#[cfg(feature = "obj")]
pub(crate) mod divide;
pub(crate) mod normals;

pub(crate) mod clusters;
pub(crate) mod scheduler;
pub(crate) mod topology;

pub(crate) mod detail;

pub(crate) mod shapes;

use std::fmt;
use std::sync::{Arc, Weak};

use glam::{DAffine3, DMat3, Vec2, Vec3, Vec3A};

pub use self::builder::MeshBuilder;
use self::clusters::Clusters;
use self::core_box::{SAMPLES, sampled_core_box};
use self::detail::DetailLevels;
use self::geometry::Geometry;
use self::on_demand::OnDemand;
use self::topology::{Topology, weld};
use crate::basics::capacity::capacity_bytes;
pub use crate::basics::mesh_error::MeshError;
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
pub struct Mesh {
    data: Arc<MeshData>,
    /// Positive. It lets ready-made shapes of every size share their data; all others have 1.
    scale: Vec3,
}

pub(crate) struct MeshData {
    pub geometry: Geometry,
    /// For each vertex appended at a crease, the vertex that it copies.
    pub split_from: Vec<u32>,
    /// Around the positions in use, relative to the origin.
    pub bounds: Bounds,
    /// The factor that brings the mesh to a radius of 1.
    pub unit_scale: f32,
    /// Known to be closed and wound outwards, so that no back face shows from outside.
    pub is_solid: bool,
    /// About how far apart its points are, if they lie on a surface.
    pub point_spacing: f32,
    pub triangles: Clusters,
    pub lines: Clusters,
    pub points: Clusters,
    pub levels: OnDemand<DetailLevels>,
    pub topology: OnDemand<Topology>,
}

impl Mesh {
    /// Takes geometry in which one place may have several vertices.
    pub(crate) fn from_geometry(geometry: Geometry) -> Self {
        Self::with_places(geometry, weld::places)
    }

    /// The same for geometry in which no two vertices are to be taken for one, even where they lie at one place.
    pub(crate) fn unwelded(geometry: Geometry) -> Self {
        Self::with_places(geometry, |positions| (0..positions.len() as u32).collect())
    }

    /// `places` maps each vertex to the first at its position, if normals have to be made.
    fn with_places(mut geometry: Geometry, places: fn(&[Vec3]) -> Vec<u32>) -> Self {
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
        geometry.file_corners.shrink_to_fit();
        geometry.polygon_edges.shrink_to_fit();
        Self::from_data(MeshData::new(geometry, split_from, bounds))
    }

    /// Takes geometry that will be replaced too soon to be worth any detail levels. Triangles must
    /// have their normals, and come in spatial order. The last vertices stand for those in `split_from`.
    pub(crate) fn short_lived(geometry: Geometry, split_from: Vec<u32>) -> Self {
        /// Such a cloud comes in many pieces, so a rough spacing for each will do.
        const FEW_SAMPLES: usize = 64;
        let triangles = Clusters::of_numbered_triangles(&geometry.vertices, &geometry.triangles);
        let data = MeshData { split_from, ..MeshData::with_clusters(geometry, triangles, FEW_SAMPLES) };
        data.levels.get_or_build(DetailLevels::default);
        Self::from_data(data)
    }

    /// Takes geometry that has its normals. The last vertices stand for those in `split_from`.
    #[cfg(feature = "obj")]
    pub(crate) fn with_normals(geometry: Geometry, split_from: Vec<u32>) -> Self {
        let bounds = bounds_in_use(&geometry);
        Self::from_data(MeshData::new(geometry, split_from, bounds))
    }

    fn from_data(data: MeshData) -> Self {
        Self { data: Arc::new(data), scale: Vec3::ONE }
    }

    /// Takes a closed surface that is wound outwards, and has its normals.
    pub(crate) fn solid(geometry: Geometry) -> Self {
        let bounds = bounds_in_use(&geometry);
        Self::from_data(MeshData { is_solid: true, ..MeshData::new(geometry, Vec::new(), bounds) })
    }

    /// The same data, stretched along each axis by a positive factor.
    pub(crate) fn scaled(&self, scale: Vec3) -> Self {
        Self { data: Arc::clone(&self.data), scale }
    }

    /// The same shape with one colour for each of [`Self::vertex_count`] vertices.
    pub(crate) fn recolored(self, colors: Vec<[u8; 4]>) -> Self {
        self.repainted(colors, None)
    }

    /// The same, and with other texture coordinates. Either list may be empty.
    pub(crate) fn repainted(self, colors: Vec<[u8; 4]>, uvs: Option<Vec<Vec2>>) -> Self {
        fn with_splits<T: Copy>(mut values: Vec<T>, split_from: &[u32]) -> Vec<T> {
            split_from.iter().for_each(|&source| values.extend(values.get(source as usize).copied()));
            values
        }
        let mut data = Arc::try_unwrap(self.data).unwrap_or_else(|shared| shared.copy());
        data.geometry.vertices.colors = with_splits(colors, &data.split_from);
        if let Some(uvs) = uvs {
            data.geometry.vertices.uvs = with_splits(uvs, &data.split_from);
        }
        let data = MeshData { levels: OnDemand::default(), topology: OnDemand::default(), ..data };
        Self { data: Arc::new(data), scale: self.scale }
    }

    /// How many vertices the mesh was made from.
    #[must_use]
    pub fn vertex_count(&self) -> usize {
        self.data.geometry.vertices.len() - self.data.split_from.len()
    }

    /// How many triangles the mesh has.
    #[must_use]
    pub fn triangle_count(&self) -> usize {
        self.data.geometry.triangles.len()
    }

    /// The position of each vertex, in the order that [`Self::with_colors`] expects.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = [f32; 3]> + '_ {
        let geometry = &self.data.geometry;
        let positions = geometry.vertices.positions[..self.vertex_count()].iter();
        positions.map(|position| (geometry.origin + (*position * self.scale).as_dvec3()).as_vec3().into())
    }

    /// The three vertices of each triangle, as indices into [`Self::positions`].
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [u32; 3]> + '_ {
        let source = |vertex: u32| self.data.source_of(vertex as usize) as u32;
        self.data.geometry.triangles.iter().map(move |triangle| triangle.map(source))
    }

    #[inline]
    pub(crate) fn data(&self) -> &MeshData {
        &self.data
    }

    /// From the stored positions to the mesh's own coordinates.
    #[inline]
    pub(crate) fn transform(&self) -> DAffine3 {
        DAffine3::from_mat3_translation(DMat3::from_diagonal(self.scale.into()), self.data.geometry.origin)
    }

    pub(crate) fn downgrade(&self) -> Weak<MeshData> {
        Arc::downgrade(&self.data)
    }

    /// The same for all meshes that share their data, and for no other living mesh.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.data) as usize
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let geometry = &self.data.geometry;
        formatter
            .debug_struct("Mesh")
            .field("triangles", &geometry.triangles.len())
            .field("lines", &geometry.lines.len())
            .field("points", &geometry.points.len())
            .finish_non_exhaustive()
    }
}

impl MeshData {
    fn new(geometry: Geometry, split_from: Vec<u32>, bounds: Bounds) -> Self {
        let triangles = Clusters::of_triangles(&geometry.vertices, &geometry.triangles, &bounds);
        Self {
            split_from,
            bounds,
            unit_scale: unit_scale(&bounds),
            ..Self::with_clusters(geometry, triangles, SAMPLES)
        }
    }

    /// The spacing of its points is judged by so many `samples`.
    fn with_clusters(geometry: Geometry, triangles: Clusters, samples: usize) -> Self {
        let positions = &geometry.vertices.positions;
        let lines = Clusters::of_lines(positions, &geometry.lines);
        let points = Clusters::of_points(positions, &geometry.points);
        let bounds = triangles.bounds.union(lines.bounds).union(points.bounds);
        Self {
            triangles,
            lines,
            points,
            point_spacing: point_spacing(&geometry, samples),
            geometry,
            split_from: Vec::new(),
            bounds,
            unit_scale: unit_scale(&bounds),
            is_solid: false,
            levels: OnDemand::default(),
            topology: OnDemand::default(),
        }
    }

    /// Without what was derived from it.
    fn copy(&self) -> Self {
        Self {
            geometry: self.geometry.clone(),
            split_from: self.split_from.clone(),
            triangles: self.triangles.clone(),
            lines: self.lines.clone(),
            points: self.points.clone(),
            levels: OnDemand::default(),
            topology: OnDemand::default(),
            ..*self
        }
    }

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

    /// All the points, in clusters that are compact once the detail levels exist.
    pub fn points_in_order(&self) -> &Clusters {
        self.levels.get().and_then(|levels| levels.clouds.first()).map_or(&self.points, |level| &level.clusters)
    }

    /// Builds the edge lists, unless they exist.
    pub fn build_topology(&self) -> &Topology {
        self.topology.get_or_build(|| Topology::of(&self.geometry, self.unit_scale))
    }

    /// Builds the detail levels, unless they exist.
    pub fn build_levels(&self) {
        self.levels.get_or_build(|| DetailLevels::of(&self.geometry, &self.triangles, &self.bounds));
    }

    pub fn heap_bytes(&self) -> usize {
        let geometry = &self.geometry;
        geometry.vertices.heap_bytes()
            + capacity_bytes(&geometry.triangles)
            + capacity_bytes(&geometry.polygon_edges)
            + capacity_bytes(&geometry.file_corners)
            + capacity_bytes(&geometry.lines)
            + capacity_bytes(&geometry.points)
            + capacity_bytes(&self.split_from)
            + self.triangles.heap_bytes()
            + self.lines.heap_bytes()
            + self.points.heap_bytes()
            + self.levels.get().map_or(0, DetailLevels::heap_bytes)
            + self.topology.get().map_or(0, Topology::heap_bytes)
    }
}

fn point_spacing(Geometry { vertices, points, .. }: &Geometry, samples: usize) -> f32 {
    /// The share of the points on each side that may be strays.
    const STRAYS: f64 = 0.02;
    spacing_within(
        sampled_core_box(points.len(), samples, STRAYS, &|point| vertices.positions[points[point] as usize].into()),
        points.len(),
    )
}

/// How far apart some points are, if they lie on a surface that about fills a box.
pub(crate) fn spacing_within(bounds: Bounds, points: usize) -> f32 {
    /// Fewer points than this are no surface, and are taken to be far apart.
    const FEWEST: usize = 32;
    // The second is for points along a line.
    let spacing = (bounds.half_area() / points as f64).sqrt().max(bounds.size().length() / points as f64);
    if points < FEWEST { f32::INFINITY } else { spacing as f32 }
}

fn unit_scale(bounds: &Bounds) -> f32 {
    let scale = bounds.radius().recip() as f32;
    if scale.is_normal() { scale } else { 1.0 }
}

fn bounds_in_use(geometry: &Geometry) -> Bounds {
    let positions = &geometry.vertices.positions;
    let mut used = vec![false; positions.len()];
    let lists = [geometry.triangles.as_flattened(), geometry.lines.as_flattened(), &geometry.points];
    for list in lists {
        list.iter().for_each(|&vertex| used[vertex as usize] = true);
    }
    let mut min = Vec3A::INFINITY;
    let mut max = Vec3A::NEG_INFINITY;
    for (&position, used) in positions.iter().zip(used) {
        let position = Vec3A::from(position);
        if used && position.is_finite() {
            min = min.min(position);
            max = max.max(position);
        }
    }
    Bounds { min: min.as_dvec3(), max: max.as_dvec3() }
}
