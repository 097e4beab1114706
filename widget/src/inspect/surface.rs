//! A model as one list of triangles in the file's coordinates, and back.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::progress::{InspectError, Progress, Result};
use crate::bounds::Bounds;
use crate::model::geometry::Geometry;
use crate::model::mesh::Mesh;
use crate::model::provenance::Provenance;
use crate::model::{Model, ModelData, weld};

/// At about 150 bytes each, this many take as much memory as a common machine can spare.
const MOST_PRIMITIVES: usize = 30_000_000;
const UNUSED: u32 = u32::MAX;

/// Within a part, each position is there once. Triangles wind as they are seen, also in a mirrored part.
#[derive(Default, Clone)]
pub(super) struct Surface {
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    pub bounds: Bounds,
    /// Points that are no farther apart than this differ only by rounding.
    pub rounding: f64,
    /// How many primitives were left out for a NaN or an infinity.
    pub not_finite: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Primitives {
    Triangles,
    /// A line is a triangle whose last two corners are one, and a point one whose three are.
    All,
}

impl Surface {
    pub fn of(model: &Model, wanted: Primitives, progress: Progress) -> Result<Self> {
        let count = |geometry: &Geometry| match wanted {
            Primitives::Triangles => geometry.triangles.len(),
            Primitives::All => geometry.primitive_count(),
        };
        let found = model.parts().map(|part| count(&part.mesh().data().geometry)).sum();
        if found > MOST_PRIMITIVES {
            return Err(InspectError::TooLarge { found, limit: MOST_PRIMITIVES });
        }
        let (mut surface, mut largest) = (Self { triangles: Vec::with_capacity(found), ..Self::default() }, 0.0f64);
        let mut outcome = Ok(());
        model.for_each_at_rest(|part, transform, positions| {
            let geometry = &part.mesh.data().geometry;
            outcome =
                outcome.clone().and_then(|()| progress.report(surface.triangles.len() as f32 / found.max(1) as f32));
            if outcome.is_err() || count(geometry) == 0 {
                return;
            }
            let (place, mut numbers) = (weld::places(positions), vec![UNUSED; positions.len()]);
            let is_mirrored = transform.matrix3.determinant() < 0.0;
            for vertices in (0..count(geometry)).map(|number| geometry.primitive(number)) {
                let corners = if is_mirrored && vertices.len() == 3 { [0, 2, 1] } else { [0, 1, 2] };
                let vertices = corners.map(|corner| place[vertices[corner.min(vertices.len() - 1)] as usize] as usize);
                if !(transform.is_finite() && vertices.iter().all(|&vertex| positions[vertex].is_finite())) {
                    surface.not_finite += 1;
                    continue;
                }
                for vertex in vertices {
                    if numbers[vertex] == UNUSED {
                        let turned = transform.transform_vector3(positions[vertex].into());
                        (numbers[vertex], largest) =
                            (surface.positions.len() as u32, largest.max(turned.abs().max_element()));
                        surface.positions.push(turned + transform.translation);
                    }
                }
                surface.triangles.push(vertices.map(|vertex| numbers[vertex]));
            }
        });
        surface.bounds = Bounds::around(surface.positions.iter().copied());
        surface.rounding = weld::rounding(largest.max(surface.bounds.radius()), surface.bounds.radius());
        outcome.map(|()| surface)
    }

    #[inline]
    pub fn corners(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        triangle.map(|vertex| self.positions[vertex as usize])
    }

    /// A mesh of some triangles, lines and points, written as for [`Primitives::All`], and the surface's
    /// number for each of its vertices.
    pub fn mesh(&self, primitives: impl IntoIterator<Item = [u32; 3]>) -> (Mesh, Vec<u32>) {
        let (mut geometry, mut numbers) =
            (Geometry { origin: self.bounds.center(), ..Geometry::default() }, FxHashMap::default());
        let mut sources = Vec::new();
        for primitive in primitives {
            let [a, b, c] = primitive.map(|vertex| {
                *numbers.entry(vertex).or_insert_with(|| {
                    sources.push(vertex);
                    sources.len() as u32 - 1
                })
            });
            match (a == b, b == c) {
                (true, true) => geometry.points.push(a),
                (false, true) => geometry.lines.push([a, b]),
                _ => geometry.triangles.push([a, b, c]),
            }
        }
        let position = |&vertex: &u32| (self.positions[vertex as usize] - geometry.origin).as_vec3();
        geometry.vertices.positions = sources.iter().map(position).collect();
        (Mesh::with_places(geometry, |positions| (0..positions.len() as u32).collect()), sources)
    }
}

/// A model that shows something about `subject`, in its place and its unit.
pub(super) fn model_about(subject: &Model, data: ModelData) -> Model {
    let provenance = Provenance { unit: subject.unit(), up: subject.up(), ..Provenance::default() };
    Model::from_data(ModelData { provenance, ..data }).centered_like(subject)
}
