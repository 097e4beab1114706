//! Thins a point cloud to one point for each cube of ever coarser grids.

use super::{CloudLevel, FEWEST_PRIMITIVES, shell};
use crate::bounds::Bounds;
use crate::mesh::clusters::Clusters;
use crate::mesh::geometry::Geometry;
use crate::mesh::morton::{self, AXIS_BITS, Curve};

/// A cube may be this share of a dot. Larger cubes leave holes in a surface.
const CUBE_PER_GRAIN: f32 = 0.8;

/// The thinned levels and the shells. The first level holds every point, in an order that lets
/// clusters be culled.
pub(super) fn levels(geometry: &Geometry, bounds: &Bounds) -> (Vec<CloudLevel>, Vec<CloudLevel>) {
    let positions = &geometry.vertices.positions;
    let curve = Curve::through(bounds);
    let finite = geometry.points.iter().filter(|&&point| positions[point as usize].is_finite());
    let mut keys: Vec<u64> = finite.map(|&point| curve.key(positions[point as usize], point)).collect();
    morton::sort(&mut keys);

    let level = |keys: &[u64], grain: f32| {
        let points: Vec<u32> = keys.iter().map(|&key| key as u32).collect();
        CloudLevel { grain, clusters: Clusters::of_points(positions, &points) }
    };
    let mut levels = vec![level(&keys, 0.0)];
    let mut shells = Vec::new();
    let last_cube = morton::cube(curve.key(bounds.max.as_vec3(), 0));
    let mut stored = keys.len();
    for halvings in 0..AXIS_BITS {
        let grain = curve.cube_size() * (1 << halvings) as f32 / CUBE_PER_GRAIN;
        shells.extend(shell::of(&keys, halvings, last_cube).map(|outer| level(&outer, grain)));
        keys = morton::by_cube(&keys, halvings).map(|points| points[points.len() / 2]).collect();
        if keys.len() * 2 <= stored {
            levels.push(level(&keys, grain));
            stored = keys.len();
        }
        if stored < FEWEST_PRIMITIVES {
            break;
        }
    }
    (levels, shells)
}
