//! Meshes from the caller's own slices, checked on the way in.

use glam::{Vec2, Vec3};

use super::Mesh;
use super::geometry::{Geometry, Vertices};
use crate::basics::mesh_error::MeshError;
use crate::color::Rgb;
use crate::color::map::ColorMap;
use crate::numbers::{Number, Point, vector};

/// Collects the optional arrays of a [`Mesh`]. Start with [`Mesh::builder`].
///
/// ```
/// # use ratatui_viewport3d::Mesh;
/// let square = Mesh::builder(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]])
///     .triangles(&[[0, 1, 2], [0, 2, 3]])
///     .uvs(&[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]])
///     .build()?;
/// # Ok::<(), ratatui_viewport3d::MeshError>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct MeshBuilder(Geometry);

impl MeshBuilder {
    /// Three vertex indices for each triangle, anticlockwise when seen from outside.
    pub fn triangles(mut self, triangles: &[[u32; 3]]) -> Self {
        self.0.triangles = triangles.to_vec();
        self
    }

    /// Two vertex indices for each line segment.
    pub fn lines(mut self, lines: &[[u32; 2]]) -> Self {
        self.0.lines = lines.to_vec();
        self
    }

    /// One normal for each vertex. Without them, the mesh is smooth except at creases.
    pub fn normals<Form>(mut self, normals: impl IntoIterator<Item = impl Point<Form>>) -> Self {
        self.0.vertices.normals = vectors(normals);
        self
    }

    /// One texture coordinate for each vertex; `[0, 0]` is the image's top left corner.
    pub fn uvs<V: Copy + Into<[f32; 2]>>(mut self, uvs: &[V]) -> Self {
        self.0.vertices.uvs = uvs.iter().map(|&uv| Vec2::from(uv.into())).collect();
        self
    }

    /// Checks the arrays and makes the mesh.
    ///
    /// # Errors
    /// If an index is out of range, or an array does not have one entry for each vertex.
    pub fn build(self) -> Result<Mesh, MeshError> {
        let Geometry { vertices, triangles, lines, .. } = &self.0;
        for (what, found) in [("normals", vertices.normals.len()), ("uvs", vertices.uvs.len())] {
            if found != 0 {
                MeshError::check_length(what, found, vertices.len())?;
            }
        }
        let mut indices = triangles.as_flattened().iter().chain(lines.as_flattened());
        match indices.find(|&&index| index as usize >= vertices.len()) {
            Some(&index) => Err(MeshError::IndexOutOfRange { index, vertices: vertices.len() }),
            None => Ok(Mesh::from_geometry(self.0)),
        }
    }
}

fn vectors<Form>(values: impl IntoIterator<Item = impl Point<Form>>) -> Vec<Vec3> {
    values.into_iter().map(vector).collect()
}

impl Mesh {
    /// A mesh of triangles, each given by three indices into `positions`.
    ///
    /// # Errors
    /// If an index is out of range.
    pub fn new<Form>(
        positions: impl IntoIterator<Item = impl Point<Form>>,
        triangles: &[[u32; 3]],
    ) -> Result<Self, MeshError> {
        Self::builder(positions).triangles(triangles).build()
    }

    /// Starts a mesh that has its own normals, texture coordinates or lines.
    pub fn builder<Form>(positions: impl IntoIterator<Item = impl Point<Form>>) -> MeshBuilder {
        let vertices = Vertices { positions: vectors(positions), ..Vertices::default() };
        MeshBuilder(Geometry { vertices, ..Geometry::default() })
    }

    /// A line through the points, in order. A NaN point leaves a gap.
    #[must_use]
    pub fn polyline<Form>(points: impl IntoIterator<Item = impl Point<Form>>) -> Self {
        let mut geometry = Self::builder(points).0;
        geometry.use_vertices_as_path();
        Self::from_geometry(geometry)
    }

    /// A cloud of points.
    #[must_use]
    pub fn point_cloud<Form>(points: impl IntoIterator<Item = impl Point<Form>>) -> Self {
        let mut geometry = Self::builder(points).0;
        geometry.use_vertices_as_points();
        Self::from_geometry(geometry)
    }

    /// The same shape with a colour for each vertex. The material's colour multiplies them.
    ///
    /// # Errors
    /// If there is not one colour for each vertex.
    pub fn with_colors<C: Copy + Into<Rgb>>(self, colors: &[C]) -> Result<Self, MeshError> {
        MeshError::check_length("colours", colors.len(), self.vertex_count())?;
        Ok(self.recolored(colors.iter().map(|&color| color.into().opaque()).collect()))
    }

    /// The same shape, coloured by one value for each vertex.
    ///
    /// # Errors
    /// If there is not one value for each vertex.
    pub fn with_values(self, values: impl IntoIterator<Item = impl Number>, map: &ColorMap) -> Result<Self, MeshError> {
        let colors: Vec<_> = values.into_iter().map(|value| map.color(value.to_f64() as f32).opaque()).collect();
        MeshError::check_length("values", colors.len(), self.vertex_count())?;
        Ok(self.recolored(colors))
    }
}
