//! Tells the line that primes a nozzle from the print, where no comment does.

use glam::Vec3;

use crate::bounds::Bounds;

/// In millimetres. Start codes draw one line, or two side by side.
const WIDEST: f64 = 5.0;
/// They need no more segments than this.
const MOST_SEGMENTS: usize = 16;

/// How many of the first segments prime: a narrow strip that lies apart from all that follows, and has nothing on
/// top of it. Each segment is the number of its first vertex.
pub(super) fn segment_count(positions: &[Vec3], segments: &[u32]) -> usize {
    let around = |positions: &[Vec3]| Bounds::around(positions.iter().map(|position| position.as_dvec3()));
    let flat = |bounds: Bounds| Bounds { min: bounds.min.with_z(0.0), max: bounds.max.with_z(0.0) };
    let primes = |&count: &usize| {
        let (strip, print) = positions.split_at(segments[count] as usize);
        let strip = around(strip);
        let is_strip = strip.size().truncate().min_element() <= WIDEST;
        if !is_strip || positions[segments[count - 1] as usize + 1] == print[0] {
            return false;
        }
        let print = around(print);
        print.size().z > 0.0 && print.max.z > strip.max.z && flat(strip).intersection(flat(print)).is_empty()
    };
    (1..segments.len().min(MOST_SEGMENTS + 1)).rev().find(primes).unwrap_or(0)
}
