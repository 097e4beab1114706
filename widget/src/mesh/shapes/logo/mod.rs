//! Solids made of a word or an image, for an app that has no model file.

mod extrusion;
mod lettering;
mod picture;

use crate::bounds::Bounds;
use crate::mesh::Mesh;
use crate::mesh::geometry::Geometry;

/// Centred on the origin.
fn finished(mut geometry: Geometry) -> Mesh {
    let positions = &mut geometry.vertices.positions;
    let center = Bounds::around(positions.iter().map(|position| position.as_dvec3())).center().as_vec3();
    positions.iter_mut().for_each(|position| *position -= center);
    Mesh::unwelded(geometry)
}
