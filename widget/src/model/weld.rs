//! Finds vertices that are the same: files repeat them for every face, group or seam.

use std::hash::{BuildHasher, Hash};

use glam::Vec3;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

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

/// For each vertex, the first vertex at the same place.
pub(crate) fn places(positions: &[Vec3]) -> Vec<u32> {
    first_equal(positions.len(), |vertex| bits(positions[vertex]))
}
