//! Finds vertices that are the same: files repeat them for every face, group or seam.

use std::hash::{BuildHasher, Hash};

use glam::{DVec3, Vec3};
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// For each of `count` items, the index of the first item with the same key.
pub(crate) fn first_equal<K: Hash + Eq>(count: usize, key: impl Fn(usize) -> K) -> Vec<u32> {
    let hash = |&index: &u32| FxBuildHasher.hash_one(key(index as usize));
    let mut seen = HashTable::with_capacity(count);
    (0..count as u32)
        .map(|index| {
            let wanted = key(index as usize);
            let same = |&other: &u32| key(other as usize) == wanted;
            match seen.entry(FxBuildHasher.hash_one(&wanted), same, hash) {
                Entry::Occupied(first) => *first.get(),
                Entry::Vacant(slot) => *slot.insert(index).get(),
            }
        })
        .collect()
}

/// A hashable form of a vector, in which 0 and -0 are equal.
#[inline]
pub(crate) fn bits(vector: Vec3) -> (u32, u32, u32) {
    let vector = vector + 0.0;
    (vector.x.to_bits(), vector.y.to_bits(), vector.z.to_bits())
}

/// How far apart two copies of a corner may be by rounding alone, in a shape with this largest coordinate
/// and this radius. CAD programs work out a corner anew for each face.
pub(crate) fn rounding(largest: f64, radius: f64) -> f64 {
    /// Some sixteen steps of an `f32`, but never a share of the shape that could be seen.
    const OF_LARGEST: f64 = 2e-6;
    const MOST_OF_RADIUS: f64 = 1e-4;
    (OF_LARGEST * largest).min(MOST_OF_RADIUS * radius)
}

/// Gives one place to those of some `vertices` that lie within `tolerance` of each other on each axis.
/// Returns whether any changed.
pub(crate) fn merge_near(
    position_of: impl Fn(u32) -> DVec3,
    vertices: impl Iterator<Item = u32>,
    tolerance: f64,
    place: &mut [u32],
) -> bool {
    // In cubes of twice the tolerance, all that is near lies in one of eight.
    let cube_of = |position: DVec3| (position / (2.0 * tolerance)).floor();
    // No shape is 2²¹ times its rounding across, so these bits tell its cubes apart.
    let place_bits = |place: f64, step: u64| (place as i64 as u64).wrapping_add(step & 1) & 0x1f_ffff;
    // Each bit of `steps` moves one cube along an axis.
    let key = |cube: DVec3, steps: u64| {
        place_bits(cube.x, steps) << 42 | place_bits(cube.y, steps >> 1) << 21 | place_bits(cube.z, steps >> 2)
    };
    let mut first_in_cube = FxHashMap::<u64, u32>::default();
    let mut merged = FxHashMap::default();
    for vertex in vertices.take_while(|_| tolerance > 0.0) {
        let position = position_of(vertex);
        let lowest = cube_of(position - tolerance);
        let is_near = |other: &&u32| position_of(**other).abs_diff_eq(position, tolerance);
        match (0..8).filter_map(|steps| first_in_cube.get(&key(lowest, steps))).find(is_near) {
            Some(&other) if other != vertex => _ = merged.insert(vertex, other),
            Some(_) => {}
            None => _ = first_in_cube.entry(key(cube_of(position), 0)).or_insert(vertex),
        }
    }
    place.iter_mut().for_each(|place| *place = *merged.get(place).unwrap_or(place));
    !merged.is_empty()
}

/// For each vertex, the first vertex at the same place.
pub(crate) fn places(positions: &[Vec3]) -> Vec<u32> {
    first_equal(positions.len(), |vertex| bits(positions[vertex]))
}
