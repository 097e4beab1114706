//! Counts and measures of a model's original meshes.

use std::collections::HashSet;

use glam::{DAffine3, DVec3, Vec3};

use super::geometry::Vertices;
use super::material::Material;
use super::rig::Posture;
use super::{Model, Part};
use crate::bounds::Bounds;

/// Counts and measures of a [`Model`], in the file's coordinates, as it shows before any clip
/// plays: after node transforms, with skins in their rest pose. A mesh that is used twice counts twice.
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
        self.for_each_at_rest(|part, transform, positions| {
            let mesh = part.mesh.data();
            facts.triangles += mesh.geometry.triangles.len();
            facts.lines += mesh.geometry.lines.len();
            facts.points += mesh.geometry.points.len();
            facts.vertices += part.mesh.vertex_count();
            for vertex in mesh.used_vertices() {
                bounds.add(transform.transform_point3(positions[vertex].into()));
            }
        });
        // Far from the origin, the cones to it would cancel to nothing in a closed surface.
        let far = bounds.center().length() > 1000.0 * bounds.radius();
        let apex = if far { bounds.center() } else { DVec3::ZERO };
        self.for_each_at_rest(|part, transform, positions| {
            let handedness = transform.matrix3.determinant().signum();
            for &triangle in &part.mesh.data().geometry.triangles {
                let [a, b, c] =
                    triangle.map(|vertex| transform.transform_point3(positions[vertex as usize].into()) - apex);
                let normal = (b - a).cross(c - a);
                if normal.is_finite() {
                    facts.area += normal.length() / 2.0;
                    facts.volume += handedness * a.dot(normal) / 6.0;
                }
            }
        });
        facts.bounds = (!bounds.is_empty()).then(|| [bounds.min.into(), bounds.max.into()]);
        facts
    }

    /// Calls `visit` with each part's positions, and the transform from them to the file's coordinates.
    fn for_each_at_rest(&self, mut visit: impl FnMut(&Part, DAffine3, &[Vec3])) {
        let (unshifted, mut posture, mut moved) =
            (Self { shift: DVec3::ZERO, ..self.clone() }, Posture::default(), Vertices::default());
        posture.set(&self.data().rig, None, &[]);
        for part in &self.data().parts {
            match part.deformer {
                Some(_) => visit(part, unshifted.place(part, &mut posture, Some(&mut moved)), &moved.positions),
                None => visit(part, part.rest_transform(), &part.mesh.data().geometry.vertices.positions),
            }
        }
    }
}
