//! A model as one list of triangles in the file's coordinates, and back.

use std::ops::Range;

use glam::{DAffine3, DVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::progress::{InspectError, Progress, Result};
use crate::bounds::Bounds;
use crate::mesh::Mesh;
use crate::mesh::geometry::Geometry;
use crate::mesh::topology::weld;
use crate::model::provenance::Provenance;
use crate::model::{Model, ModelData, Part};

/// At about 150 bytes each, this many take as much memory as a common machine can spare.
const MOST_PRIMITIVES: usize = 30_000_000;
/// Instances may repeat this many, which takes a few seconds, and so many more for each that is stored. A few
/// kilobytes of nested instances could otherwise ask for all of the above.
const MOST_REPEATED: (usize, usize) = (1_500_000, 32);
/// Text formats are often written with six digits, which is this many times coarser than the rounding
/// within one file.
pub(super) const TEXT_ROUNDING: f64 = 5.0;
/// A point is a stray if it is this much nearer to zero than the rest of its mesh.
const STRAY_SHARE: f64 = 0.01;
/// The cosine of 30°. A facet that is turned further from its exact surface is a sliver that stands on edge or is folded.
const ASKEW_COSINE: f32 = 0.866;
const UNUSED: u32 = u32::MAX;

/// Corners share a position where the file or the mesh gives them one vertex. Triangles wind as they are seen, also in a mirrored part.
#[derive(Default, Clone)]
pub(super) struct Surface {
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// The number of each part's first position.
    pub part_starts: Vec<u32>,
    /// A slicer's negative volumes come after this many of them.
    pub printed: usize,
    pub bounds: Bounds,
    /// Points that are no farther apart than this differ only by rounding.
    pub rounding: f64,
    /// How many primitives were left out for a NaN or an infinity.
    pub not_finite: usize,
    /// The triangles that were made from exact surfaces, in rising order, and how far they may be off those.
    tessellated: Vec<(Range<usize>, f64)>,
    /// The vertices round faces that could not be meshed.
    lost_rims: FxHashSet<u32>,
    /// Those of the tessellated triangles that do not face the way of their surfaces.
    askew_facets: FxHashSet<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Primitives {
    Triangles,
    /// A line is a triangle whose last two corners are one, and a point one whose three are.
    All,
}

impl Primitives {
    fn count(self, part: &Part) -> usize {
        let geometry = &part.mesh.data().geometry;
        if self == Self::Triangles { geometry.triangles.len() } else { geometry.primitive_count() }
    }
}

/// The surface's number for each of the file's vertices. The parts of one object, one for each material, share it.
#[derive(Default)]
struct SharedVertices {
    object: Option<(usize, DAffine3)>,
    meshes: FxHashSet<usize>,
    numbers: FxHashMap<u32, u32>,
}

impl SharedVertices {
    fn enter(&mut self, part: &Part) {
        let object = Some((part.mesh.data().geometry.file_list, part.transform));
        let numbers_its_own = part.mesh.data().geometry.tessellation.is_some();
        // A mesh that comes again is another instance, even in the same place.
        if numbers_its_own || self.object != object || !self.meshes.insert(part.mesh.identity()) {
            *self = Self { object, ..Self::default() };
            self.meshes.insert(part.mesh.identity());
        }
    }
}

impl Surface {
    pub fn of(model: &Model, wanted: Primitives, progress: Progress) -> Result<Self> {
        let negative_parts = || model.data().negative_volumes.iter().map(|volume| &volume.part);
        let found = count_within_limit(model.data().parts.iter().chain(negative_parts()), wanted)?;
        let mut surface = Self { triangles: Vec::with_capacity(found), ..Self::default() };
        let mut shared = SharedVertices::default();
        let mut largest = 0.0f64;
        let mut outcome = Ok(());
        let mut add = |surface: &mut Self, part: &Part, transform, positions: &[Vec3]| {
            let share = surface.triangles.len() as f32 / found.max(1) as f32;
            outcome = outcome.clone().and_then(|()| progress.report(share));
            if outcome.is_ok() && wanted.count(part) > 0 {
                largest = largest.max(surface.add(part, transform, positions, wanted, &mut shared));
            }
        };
        model.for_each_at_rest(|part, transform, positions| add(&mut surface, part, transform, positions));
        surface.printed = surface.triangles.len();
        for part in negative_parts() {
            add(&mut surface, part, part.rest_transform(), &part.mesh.data().geometry.vertices.positions);
        }
        outcome?;
        let radius = surface.bounds.radius();
        surface.bounds = Bounds::around(surface.positions.iter().copied());
        surface.rounding = weld::rounding(largest.max(radius), radius);
        Ok(surface)
    }

    /// Returns the part's largest coordinate, before it is moved. Neither that nor the bounds take in a stray point
    /// at zero, which would make metres of a survey pass for rounding.
    fn add(
        &mut self,
        part: &Part,
        transform: DAffine3,
        positions: &[Vec3],
        wanted: Primitives,
        shared: &mut SharedVertices,
    ) -> f64 {
        let mesh = part.mesh.data();
        let geometry = &part.mesh.data().geometry;
        let is_mirrored = transform.matrix3.determinant() < 0.0;
        let mut own_numbers = vec![UNUSED; positions.len()];
        let mut largest = 0.0f64;
        let stray_distance = STRAY_SHARE * geometry.origin.length();
        self.part_starts.push(self.positions.len() as u32);
        if !geometry.file_corners.is_empty() {
            shared.enter(part);
        }
        let first_triangle = self.triangles.len();
        for number in 0..wanted.count(part) {
            let vertices = geometry.primitive(number);
            if !(transform.is_finite() && vertices.iter().all(|&vertex| positions[vertex as usize].is_finite())) {
                self.not_finite += 1;
                continue;
            }
            let corners = if is_mirrored && vertices.len() == 3 { [0, 2, 1] } else { [0, 1, 2] };
            let triangle = corners.map(|corner| {
                let vertex = vertices[corner.min(vertices.len() - 1)] as usize;
                let known = match geometry.file_corners.get(number) {
                    Some(in_file) => shared.numbers.entry(in_file[corner]).or_insert(UNUSED),
                    None => &mut own_numbers[mesh.source_of(vertex)],
                };
                if *known == UNUSED {
                    let turned = transform.transform_vector3(positions[vertex].into());
                    if (geometry.origin + positions[vertex].as_dvec3()).length_squared() >= stray_distance.powi(2) {
                        largest = largest.max(turned.abs().max_element());
                        self.bounds.add(turned + transform.translation);
                    }
                    *known = self.positions.len() as u32;
                    self.positions.push(turned + transform.translation);
                }
                *known
            });
            if geometry.tessellation.is_some() && is_askew(geometry, vertices) {
                self.askew_facets.insert(self.triangles.len() as u32);
            }
            self.triangles.push(triangle);
        }
        if let Some(tessellation) = &geometry.tessellation {
            let deviation = tessellation.deviation * transform.matrix3.x_axis.length();
            self.tessellated.push((first_triangle..self.triangles.len(), deviation));
            self.lost_rims.extend(tessellation.lost_rims.iter().filter_map(|corner| shared.numbers.get(corner)));
        }
        largest
    }

    /// The same vertices with other triangles, which belong to no parts.
    pub fn with_triangles(&self, triangles: Vec<[u32; 3]>) -> Self {
        Self {
            positions: self.positions.clone(),
            triangles,
            part_starts: Vec::new(),
            tessellated: Vec::new(),
            lost_rims: FxHashSet::default(),
            askew_facets: FxHashSet::default(),
            ..*self
        }
    }

    /// How far a triangle may be off the exact surface that it was made from. `None` if it is the file's own.
    pub fn deviation_of(&self, triangle: usize) -> Option<f64> {
        let (range, deviation) = self.tessellated.get(self.tessellated.partition_point(|it| it.0.end <= triangle))?;
        range.contains(&triangle).then_some(*deviation)
    }

    /// Whether the way that a triangle faces is only an accident of our meshing.
    pub fn is_askew(&self, triangle: u32) -> bool {
        self.askew_facets.contains(&triangle)
    }

    /// Whether an edge is open only because the face beyond it could not be meshed.
    pub fn borders_lost_face(&self, ends: [u32; 2]) -> bool {
        ends.iter().all(|end| self.lost_rims.contains(end))
    }

    /// Around what is printed.
    pub fn printed_bounds(&self) -> Bounds {
        match &self.triangles[..self.printed] {
            printed if printed.len() == self.triangles.len() => self.bounds,
            printed => Bounds::around(printed.iter().flat_map(|&triangle| self.corners(triangle))),
        }
    }

    #[inline]
    pub fn corners(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        triangle.map(|vertex| self.positions[vertex as usize])
    }

    /// A mesh of some triangles, lines and points, written as for [`Primitives::All`], and the surface's
    /// number for each of its vertices.
    pub fn mesh(&self, primitives: impl IntoIterator<Item = [u32; 3]>) -> (Mesh, Vec<u32>) {
        let mut geometry = Geometry { origin: self.bounds.center(), ..Geometry::default() };
        let mut numbers = FxHashMap::default();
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
        (Mesh::unwelded(geometry), sources)
    }
}

/// A tessellated mesh has the normals of its exact surfaces.
fn is_askew(geometry: &Geometry, vertices: &[u32]) -> bool {
    let &[a, b, c] = vertices else { return false };
    let exact: Vec3 = vertices.iter().filter_map(|&vertex| geometry.vertices.normals.get(vertex as usize)).sum();
    let [a, b, c] = [a, b, c].map(|vertex| geometry.vertices.positions[vertex as usize]);
    let own = (b - a).cross(c - a);
    own.dot(exact) < ASKEW_COSINE * own.length() * exact.length()
}

fn count_within_limit<'a>(parts: impl Iterator<Item = &'a Part>, wanted: Primitives) -> Result<usize> {
    let mut found = 0;
    let mut stored = 0;
    let mut meshes = FxHashSet::default();
    for part in parts {
        found += wanted.count(part);
        stored += if meshes.insert(part.mesh.identity()) { wanted.count(part) } else { 0 };
    }
    let limit = MOST_PRIMITIVES.min(MOST_REPEATED.0 + stored.saturating_mul(MOST_REPEATED.1));
    if found > limit { Err(InspectError::TooLarge { found, limit }) } else { Ok(found) }
}

/// A model that shows something about `subject`, in its place and its unit.
pub(super) fn model_about(subject: &Model, data: ModelData) -> Model {
    let provenance = Provenance { unit: subject.unit(), up: subject.up(), ..Provenance::default() };
    Model::from_data(ModelData { provenance, ..data }).centered_like(subject)
}
