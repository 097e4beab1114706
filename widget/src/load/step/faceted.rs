//! The ready-made triangles of AP242: tessellated solids, shells and surface sets.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::effort::Effort;
use super::exchange::{Entity, Id, List};
use super::geometry::space::Space;
use crate::load::assemble::{origin, strip_triangles};
use crate::load::error::Result;
use crate::mesh::geometry::Geometry;

pub(super) fn is_one(item: &Entity) -> bool {
    matches!(item.kind(), "TESSELLATED_SOLID" | "TESSELLATED_SHELL") || is_face(item)
}

fn is_face(item: &Entity) -> bool {
    item.is_like("TRIANGULATED_FACE") || item.is_like("TRIANGULATED_SURFACE_SET")
}

/// The mesh, and each face with the number of the vertex after its last.
pub(super) fn mesh(space: Space, item: &Entity, effort: &mut Effort) -> Result<(Geometry, Vec<(Id, usize)>)> {
    let mut reader =
        Reader { space, lists: FxHashMap::default(), positions: Vec::new(), geometry: Geometry::default() };
    let mut faces = Vec::new();
    for id in if is_face(item) { vec![item.owner] } else { item.list(1)?.ids() } {
        effort.context.go_on()?;
        let outcome = reader.add_face(id);
        effort.context.salvage(format_args!("face {id}"), outcome)?;
        effort
            .context
            .expect_elements(reader.positions.len().max(reader.geometry.triangles.len()) as u64, "triangles")?;
        faces.push((id, reader.positions.len()));
    }
    let Reader { positions, mut geometry, .. } = reader;
    geometry.origin = origin::among(positions.iter().copied());
    geometry.vertices.positions = positions.iter().map(|position| (position - geometry.origin).as_vec3()).collect();
    Ok((geometry, faces))
}

struct Reader<'e, 'a> {
    space: Space<'e, 'a>,
    /// Faces may share one list of coordinates.
    lists: FxHashMap<Id, Vec<DVec3>>,
    positions: Vec<DVec3>,
    geometry: Geometry,
}

impl Reader<'_, '_> {
    fn add_face(&mut self, id: Id) -> Result<()> {
        let face = self.space.exchange.get(id)?;
        if matches!(face.kind(), "TESSELLATED_EDGE" | "TESSELLATED_CONNECTING_EDGE" | "TESSELLATED_VERTEX") {
            return Ok(());
        } else if !is_face(&face) {
            return Err(face.unsupported());
        }
        // Unlike a set, a face has a link to its exact surface before these.
        let chosen = if face.is_like("_FACE") { 5 } else { 4 };
        let coordinates = face.id(1)?;
        if !self.lists.contains_key(&coordinates) {
            let entity = self.space.exchange.get(coordinates)?;
            let rows = entity.list(2)?;
            let points = (0..rows.len()).map(|row| self.space.coordinates(rows.list(row)?));
            self.lists.insert(coordinates, points.collect::<Result<_>>()?);
        }
        let all = &self.lists[&coordinates];
        let points: Vec<DVec3> = match &indices(face.list(chosen)?, all.len())?[..] {
            [] => all.clone(),
            some => some.iter().map(|&index| all[index as usize]).collect(),
        };
        let first = self.positions.len() as u32;
        let triangles = triangles(&face, chosen + 1, points.len())?;
        self.geometry.triangles.extend(triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        self.positions.extend(points);
        Ok(())
    }
}

/// The file counts from 1.
fn indices(list: &List, count: usize) -> Result<Vec<u32>> {
    let index = |number: f64| match (1.0..=count as f64).contains(&number) {
        true => Ok(number as u32 - 1),
        false => Err(list.invalid(format_args!("uses point {number}, but has {count}"))),
    };
    list.numbers()?.into_iter().map(index).collect()
}

/// A plain face has a list of triangles at `place`, which are strips of three. A complex one has strips, then fans.
fn triangles(face: &Entity, place: usize, points: usize) -> Result<Vec<[u32; 3]>> {
    let mut triangles = Vec::new();
    for (place, is_fan) in [(place, false), (place + 1, true)].into_iter().filter(|&(place, _)| place < face.len()) {
        let runs = face.list(place)?;
        for run in 0..runs.len() {
            let run = indices(runs.list(run)?, points)?;
            if is_fan {
                triangles.extend(run.windows(2).skip(1).map(|pair| [run[0], pair[0], pair[1]]));
            } else {
                triangles.extend(strip_triangles(&run));
            }
        }
    }
    // Strips are joined by triangles with a corner twice.
    triangles.retain(|[a, b, c]| a != b && b != c && c != a);
    Ok(triangles)
}
