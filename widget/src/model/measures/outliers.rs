//! Tells the bulk of a model from its outliers: a few stray points or slivers that lie far away.
//!
//! A fence is drawn around the core of the model, ever wider, until what lies outside it is little
//! both in number and in substance. So a floor of two triangles under a fine statue is no outlier,
//! and neither is the statue.

use glam::DVec3;

use crate::bounds::Bounds;
use crate::mesh::core_box::core_box;
use crate::model::Part;

/// The core leaves out this share of the corners on each side.
const CORE_MARGIN: f64 = 0.1;
/// The distances of the fences from the core, in its radii.
const FENCES: [f64; 4] = [1.5, 4.0, 12.0, 50.0];
/// Outliers are at most this share of the primitives, and of the substance of the triangles.
const MOST_OUTLIERS: f64 = 0.02;
/// A coarse mesh may have this many all the same, if they are no more than this share.
const FEW_OUTLIERS: (usize, f64) = (8, 0.1);
/// A spike ends in a point, and a stray strip has one or two triangles. More than this many that reach
/// out of the fence with a whole edge are the side of a rod, which belongs to the model.
const MOST_WIDE_ENDS: usize = 2;
/// Leaving outliers out must make the picture this many times as large.
const LEAST_GAIN: f64 = 2.0;

pub(crate) fn find(parts: &[Part]) -> Option<Bounds> {
    // Where a deformed mesh is stored says little about where it shows.
    if parts.iter().any(|part| part.deformer.is_some()) {
        return None;
    }
    let ends: Vec<usize> = (parts.iter())
        .scan(0, |count, part| {
            *count += part.mesh.data().geometry.primitive_count();
            Some(*count)
        })
        .collect();
    let count = *ends.last()?;
    // Three to each primitive, so that a coarse mesh has all its corners counted.
    let core = core_box(3 * count, CORE_MARGIN, &|corner| {
        let number = ends.partition_point(|&end| end <= corner / 3);
        let geometry = &parts[number].mesh.data().geometry;
        let vertices = geometry.primitive(ends[number] - 1 - corner / 3);
        let position = geometry.vertices.positions[vertices[corner % vertices.len()] as usize];
        parts[number].rest_transform().transform_point3(position.into())
    });
    let whole = parts.iter().map(Part::rest_bounds).fold(Bounds::EMPTY, Bounds::union);
    let allowed =
        ((count as f64 * MOST_OUTLIERS) as usize).max(FEW_OUTLIERS.0.min((count as f64 * FEW_OUTLIERS.1) as usize));
    let fences = FENCES.iter().map(|distance| core.grown(distance * core.radius()));
    let mut fences = fences.take_while(|fence| core.radius() > 0.0 && !fence.contains(whole));
    fences.find_map(|fence| within(parts, fence, allowed)).filter(|bulk| LEAST_GAIN * bulk.radius() < whole.radius())
}

/// The box around what is inside `fence`, unless too much is outside.
fn within(parts: &[Part], fence: Bounds, mut allowed: usize) -> Option<Bounds> {
    let mut bulk = Bounds::EMPTY;
    let mut substance_inside = 0.0;
    let mut substance_outside = 0.0;
    let mut wide_ends = 0;
    for part in parts {
        let geometry = &part.mesh.data().geometry;
        let transform = part.rest_transform();
        let place = |vertex: u32| transform.transform_point3(geometry.vertices.positions[vertex as usize].into());
        for vertices in (0..geometry.primitive_count()).map(|number| geometry.primitive(number)) {
            let bounds = Bounds::around(vertices.iter().copied().map(place));
            let substance = <[u32; 3]>::try_from(vertices).map_or(0.0, |triangle| substance(triangle.map(place)));
            if fence.contains(bounds) {
                bulk = bulk.union(bounds);
                substance_inside += substance;
            } else {
                allowed = allowed.checked_sub(1)?;
                substance_outside += substance;
                let inside = vertices.iter().filter(|&&vertex| fence.contains(Bounds::around([place(vertex)]))).count();
                wide_ends += usize::from(vertices.len() == 3 && inside == 1);
            }
        }
    }
    // A spike is as thick as the triangles that it grew from, of which a coarse mesh has few.
    let triangles: usize = parts.iter().map(|part| part.mesh.triangle_count()).sum();
    let share = MOST_OUTLIERS.max(FEW_OUTLIERS.0 as f64 / triangles.max(1) as f64);
    (substance_outside <= share * substance_inside && wide_ends <= MOST_WIDE_ENDS).then_some(bulk)
}

/// The square of a triangle's least height. Unlike its area, that is small for a sliver of any length.
fn substance([a, b, c]: [DVec3; 3]) -> f64 {
    let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
    ((b - a).cross(c - a).length_squared() / longest).max(0.0)
}
