//! Coordinates that are too large for `f32`, kept relative to a point among them.

use glam::{DVec3, Vec3};

use crate::basics::sort;

/// So many positions choose the origin. Strays are outvoted long before that.
pub(crate) const SAMPLES: usize = 255;
/// Nearer than this, `f32` resolves a ten-thousandth of a unit.
const FAR: f64 = 1024.0;
/// A model that is nearer to zero than this many times its width would gain only a bit or two.
const LEAST_GAIN: f64 = 4.0;

/// Exporters write zero for a vertex that they have no use for, and scanners for a beam that never came back.
pub(crate) fn is_telling(position: &DVec3) -> bool {
    position.is_finite() && *position != DVec3::ZERO
}

/// The median of the first positions if they lie far out, and otherwise zero.
pub(crate) fn among(positions: impl IntoIterator<Item = DVec3>) -> DVec3 {
    among_samples(positions.into_iter().filter(is_telling).take(SAMPLES).collect())
}

fn among_samples(mut samples: Vec<DVec3>) -> DVec3 {
    if samples.iter().all(|sample| sample.abs().max_element() < FAR) {
        return DVec3::ZERO;
    }
    let count = samples.len();
    let mut ranked = |rank: usize| sort::ranked(&mut samples, rank);
    let median = ranked(count / 2);
    let width = (ranked(count - 1 - count / 4) - ranked(count / 4)).max_element();
    let is_far = median.abs().max_element() >= FAR.max(LEAST_GAIN * width);
    if is_far { median.round() } else { DVec3::ZERO }
}

/// A list of positions that chooses its origin while it is read.
#[derive(Default)]
pub(crate) struct Positions {
    origin: Option<DVec3>,
    /// Those that came before there was an origin, and how many of them tell where it should be.
    early: Vec<DVec3>,
    telling: usize,
    relative: Vec<Vec3>,
}

impl Positions {
    #[inline]
    pub fn push(&mut self, position: DVec3) {
        if let Some(origin) = self.origin {
            return self.relative.push((position - origin).as_vec3());
        }
        self.early.push(position);
        self.telling += usize::from(is_telling(&position));
        if self.telling == SAMPLES {
            self.settle();
        }
    }

    pub fn len(&self) -> usize {
        self.early.len() + self.relative.len()
    }

    fn settle(&mut self) -> DVec3 {
        let early = std::mem::take(&mut self.early);
        let origin = *self.origin.get_or_insert_with(|| among(early.iter().copied()));
        self.relative.extend(early.iter().map(|position| (*position - origin).as_vec3()));
        origin
    }

    /// The origin, and the positions relative to it.
    pub fn finish(mut self) -> (DVec3, Vec<Vec3>) {
        (self.settle(), self.relative)
    }
}
