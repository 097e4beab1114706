//! Tells the line that primes a nozzle from the print, where no comment does.

use glam::Vec3;

use crate::bounds::Bounds;

/// In millimetres. Start codes draw one line, or two side by side.
const WIDEST: f64 = 5.0;
/// They need no more segments than this.
const MOST_SEGMENTS: usize = 16;
/// Some go round a corner of the bed. With more sides than this, it could be a skirt.
const MOST_SIDES: usize = 3;

/// How many of the first segments prime: a narrow strip or a few lines that lie apart from all that follows, and have
/// nothing on top of them. Each segment is the number of its first vertex.
pub(super) fn segment_count(positions: &[Vec3], segments: &[u32]) -> usize {
    let around = |positions: &[Vec3]| Bounds::around(positions.iter().map(|position| position.as_dvec3()));
    let flat = |bounds: Bounds| Bounds { min: bounds.min.with_z(0.0), max: bounds.max.with_z(0.0) };
    let primes = |&count: &usize| {
        let (strip, print) = positions.split_at(segments[count] as usize);
        let strip = around(strip);
        let is_strip = strip.size().truncate().min_element() <= WIDEST;
        if !is_strip && count > MOST_SIDES || positions[segments[count - 1] as usize + 1] == print[0] {
            return false;
        }
        let print = around(print);
        let is_apart = |bounds: Bounds| flat(bounds).intersection(flat(print)).is_empty();
        let is_side_apart = |&first: &u32| is_apart(around(&positions[first as usize..][..2]));
        let lies_apart = if is_strip { is_apart(strip) } else { segments[..count].iter().all(is_side_apart) };
        print.size().z > 0.0 && print.max.z > strip.max.z && lies_apart
    };
    (1..segments.len().min(MOST_SEGMENTS + 1)).rev().find(primes).unwrap_or(0)
}
