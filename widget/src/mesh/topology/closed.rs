//! Tells whether a mesh hides its own back faces from an eye outside it.

use std::hash::BuildHasher;

use glam::DVec3;
use rustc_hash::FxBuildHasher;

use super::disjoint_sets::DisjointSets;
use super::weld;
use crate::mesh::geometry::Geometry;

/// Whether each shell is closed, and wound so that its faces look outwards. A ray from outside then enters it through a
/// front before it meets any back.
pub(crate) fn is_closed_outwards(geometry: &Geometry) -> bool {
    has_no_boundary(geometry) && has_only_positive_volumes(geometry)
}

/// Whether each edge is walked as often one way as the other. The two ways get opposite hashes, so their sum is zero
/// then, and otherwise only by a chance that is too small to meet. That takes no sorting and no memory.
fn has_no_boundary(geometry: &Geometry) -> bool {
    let mut sum = 0u64;
    for &triangle in &geometry.triangles {
        let [a, b, c] = geometry.corners(triangle);
        if !(a + b + c).is_finite() {
            return false;
        }
        let [a, b, c] = [a, b, c].map(|corner| FxBuildHasher.hash_one(weld::bits(corner)));
        sum = sum.wrapping_add(edge_hash(a, b)).wrapping_add(edge_hash(b, c)).wrapping_add(edge_hash(c, a));
    }
    sum == 0
}

/// Its sign follows the direction. A mere difference of the ends would cancel around each triangle.
fn edge_hash(from: u64, to: u64) -> u64 {
    let mixed = |one: u64, other: u64| {
        let product = u128::from(one) * u128::from(!other.rotate_left(32));
        (product >> 64) as u64 ^ product as u64
    };
    mixed(from, to).wrapping_sub(mixed(to, from))
}

fn has_only_positive_volumes(geometry: &Geometry) -> bool {
    let positions = &geometry.vertices.positions;
    let place = weld::places(positions);
    let mut shells = DisjointSets::new(place.len());
    for &[a, b, c] in &geometry.triangles {
        shells.join(place[a as usize], place[b as usize]);
        shells.join(place[a as usize], place[c as usize]);
    }
    let mut volumes = vec![0.0; place.len()];
    for &triangle in &geometry.triangles {
        let shell = shells.root(place[triangle[0] as usize]) as usize;
        let apex = DVec3::from(positions[shell]);
        let [a, b, c] = geometry.corners(triangle).map(|corner| DVec3::from(corner) - apex);
        volumes[shell] += a.cross(b).dot(c);
    }
    volumes.iter().all(|&volume| volume >= 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mesh::Mesh;

    fn torus() -> Geometry {
        Mesh::torus(1.0, 0.3).data().geometry.clone()
    }

    #[test]
    fn one_missing_or_flipped_face_opens_a_mesh() {
        assert!(is_closed_outwards(&torus()));
        for number in (0..torus().triangles.len()).step_by(97) {
            let mut holed = torus();
            holed.triangles.swap_remove(number);
            let mut flipped = torus();
            flipped.triangles[number].reverse();
            assert!(!is_closed_outwards(&holed) && !is_closed_outwards(&flipped), "{number}");
        }
    }

    #[test]
    fn a_small_shell_that_is_inside_out_counts_beside_a_large_one() {
        let mut both = torus();
        let first = both.vertices.len() as u32;
        both.vertices.positions.extend(torus().vertices.positions.iter().map(|position| position * 0.1));
        both.triangles.extend(torus().triangles.iter().map(|&[a, b, c]| [first + c, first + b, first + a]));
        assert!(has_no_boundary(&both) && !is_closed_outwards(&both));
    }
}
