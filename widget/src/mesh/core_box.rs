//! Where most of a set of points lie, whatever a few strays do.

use glam::DVec3;

use crate::basics::sort;
use crate::bounds::Bounds;

/// Enough for the share that is left out to be right to a few hundredths.
pub(crate) const SAMPLES: usize = 256;
/// Large and prime, so that the samples follow no pattern that the points have.
const SAMPLE_STRIDE: u64 = 2_654_435_761;

/// The box of `count` points, without the outermost `share` of them on each side.
pub(crate) fn core_box(count: usize, share: f64, point: &dyn Fn(usize) -> DVec3) -> Bounds {
    sampled_core_box(count, SAMPLES, share, point)
}

/// The same, judged by at most this many samples.
pub(crate) fn sampled_core_box(count: usize, samples: usize, share: f64, point: &dyn Fn(usize) -> DVec3) -> Bounds {
    let indices = (0..count.min(samples) as u64).map(|number| (number * SAMPLE_STRIDE % count as u64) as usize);
    let mut points: Vec<DVec3> = indices.map(point).filter(|point| point.is_finite()).collect();
    let Some(last) = points.len().checked_sub(1) else { return Bounds::EMPTY };
    let left_out = (points.len() as f64 * share) as usize;
    let min = sort::ranked(&mut points, left_out);
    let max = sort::ranked(&mut points, last - left_out);
    Bounds { min, max }
}
