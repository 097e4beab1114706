//! Small-primitive culling: drops the triangles that fall between the samples, without a branch.

use super::facets::corners::Slots;
use crate::raster::geometry::transform::{SLOTS, ScreenVertices};
use crate::raster::target::Region;
use crate::simd::lanes::LANES;

/// With this many samples of a cluster's footprint for each triangle, too few fall between them to
/// be worth looking for.
const SAMPLES_FOR_KEEPING_ALL: i64 = 2;

/// Copies to `kept` at least the triangles whose bounding box holds a sample, and returns them in
/// sixteens. The last are filled up with triangles that have no area.
pub(super) fn near_samples<'a>(
    vertices: &ScreenVertices,
    footprint: Region,
    triangles: &[Slots],
    kept: &'a mut [Slots; SLOTS],
) -> &'a [[Slots; LANES]] {
    let size = footprint.end - footprint.start;
    let samples = i64::from(size.x) * i64::from(size.y);
    let count = if samples >= SAMPLES_FOR_KEEPING_ALL * triangles.len() as i64 {
        kept[..triangles.len()].copy_from_slice(triangles);
        triangles.len()
    } else {
        cull(vertices, triangles, kept)
    };
    kept[count..count + LANES].fill([0; 3]);
    kept[..count.next_multiple_of(LANES)].as_chunks().0
}

/// A box holds no sample if all three corners have the same next column or the same next row.
/// Both are tested at once on the packed coordinates.
fn cull(vertices: &ScreenVertices, triangles: &[Slots], kept: &mut [Slots; SLOTS]) -> usize {
    let next = &vertices.next_sample;
    // Stores to an address that is known only late are dear, so this loop makes just one.
    let mut numbers = [0u8; SLOTS];
    let mut count = 0u8;
    for (number, &[a, b, c]) in triangles.iter().enumerate() {
        let first = next[usize::from(a)];
        let differs = (first ^ next[usize::from(b)]) | (first ^ next[usize::from(c)]);
        numbers[usize::from(count)] = number as u8;
        count += u8::from((differs & 0xffff != 0) & (differs >> 16 != 0));
    }
    for (kept, &number) in kept.iter_mut().zip(&numbers[..count.into()]) {
        *kept = triangles[usize::from(number)];
    }
    count.into()
}
