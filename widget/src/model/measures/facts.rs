//! Counts and measures of a model's original meshes.

use std::collections::HashSet;

use glam::{DMat3, DVec3, Vec3};
use rustc_hash::FxHashMap;

use crate::bounds::Bounds;
use crate::material::Material;
use crate::mesh::MeshData;
use crate::model::Model;

/// Counts and measures of a [`Model`], in the file's coordinates, as it shows before any clip
/// plays: after node transforms, with skins in their rest pose. A mesh that is used twice counts twice.
///
/// ```
/// # use ratatui_viewport3d::{Mesh, Model};
/// let facts = Model::from(Mesh::cube(2.0)).facts();
/// assert_eq!((facts.triangles, facts.area, facts.volume), (12, 24.0, 8.0));
/// ```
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
    /// The lowest and highest corner of the bounding box; `None` if nothing is drawn. That of a print leaves out
    /// the line that primes the nozzle.
    pub bounds: Option<[[f64; 3]; 2]>,
    /// The area of the triangles.
    pub area: f64,
    /// The signed volume: positive when faces wind outwards. It means little unless the model
    /// [is watertight](Model::is_watertight).
    pub volume: f64,
    /// Distinct images in use.
    pub textures: usize,
}

/// Of one mesh, turned and scaled but not yet moved.
#[derive(Clone, Copy)]
struct Measures {
    bounds: Bounds,
    area: f64,
    /// Of the cones from the triangles to `apex`.
    volume: f64,
    apex: DVec3,
    /// The sum of the triangles' areas along their normals, by which that volume changes with the apex.
    vector_area: DVec3,
}

impl Measures {
    fn of(mesh: &MeshData, positions: &[Vec3], linear: DMat3) -> Self {
        let place = |vertex: usize| linear * positions[vertex].as_dvec3();
        let bounds = Bounds::around(mesh.used_vertices().map(place));
        let apex = bounds.center();
        let handedness = linear.determinant().signum();
        let mut measures = Self { bounds, area: 0.0, volume: 0.0, apex, vector_area: DVec3::ZERO };
        for &triangle in &mesh.geometry.triangles {
            let [a, b, c] = triangle.map(|vertex| place(vertex as usize) - apex);
            let vector_area = (b - a).cross(c - a) * (handedness / 2.0);
            if vector_area.is_finite() {
                measures.area += vector_area.length();
                measures.volume += a.dot(vector_area) / 3.0;
                measures.vector_area += vector_area;
            }
        }
        measures
    }
}

pub(crate) fn of(model: &Model) -> Facts {
    let maps = model.materials().iter().flat_map(Material::maps);
    let textures = maps.map(|map| map.texture.identity()).collect::<HashSet<_>>().len();
    let mut facts = Facts { textures, ..Facts::default() };
    let mut bounds = Bounds::EMPTY;
    let mut known = FxHashMap::default();
    let mut placed = Vec::new();
    model.for_each_at_rest(|part, transform, positions| {
        let mesh = part.mesh.data();
        facts.triangles += mesh.geometry.triangles.len();
        facts.lines += mesh.geometry.lines.len();
        facts.points += mesh.geometry.points.len();
        facts.vertices += part.mesh.vertex_count();
        let measure = || Measures::of(mesh, positions, transform.matrix3);
        // Instances that differ only in their place are measured once.
        let key = (part.mesh.identity(), transform.matrix3.to_cols_array().map(f64::to_bits));
        let own = if part.deformer.is_some() { measure() } else { *known.entry(key).or_insert_with(measure) };
        let moved = [own.bounds.min, own.bounds.max].map(|corner| corner + transform.translation);
        if !own.bounds.is_empty() && transform.translation.is_finite() {
            moved.into_iter().for_each(|corner| bounds.add(corner));
            facts.area += own.area;
            placed.push((own.volume, own.vector_area, own.apex + transform.translation));
        }
    });
    facts.vertices -= model.data().border_vertices;
    // Far from the origin, the cones to it would cancel to nothing in a closed surface.
    let far = bounds.center().length() > 1000.0 * bounds.radius();
    let apex = if far { bounds.center() } else { DVec3::ZERO };
    facts.volume = placed
        .iter()
        .fold(0.0, |sum, (volume, vector_area, own_apex)| sum + volume + vector_area.dot(own_apex - apex) / 3.0);
    if let Some(print) = model.data().toolpath.and_then(|toolpath| toolpath.print_bounds) {
        bounds = bounds.intersection(print);
    }
    facts.bounds = (!bounds.is_empty()).then(|| [bounds.min.into(), bounds.max.into()]);
    facts
}
