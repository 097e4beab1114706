//! Bresenham's lines.

use glam::IVec2;

/// One point for each step along the longer axis, both ends included. The points do not depend
/// on which end is `from`, though their order does.
pub(crate) struct Line {
    point: IVec2,
    major_step: IVec2,
    minor_step: IVec2,
    major: i32,
    minor: i32,
    /// Twice the distance to the true line, in steps of `1 / major`, less the half that rounds.
    error: i32,
    remaining: i32,
}

impl Line {
    pub fn new(from: IVec2, to: IVec2) -> Self {
        let size = (to - from).abs();
        let sign = (to - from).signum();
        let along = if size.x >= size.y { IVec2::X } else { IVec2::Y };
        let major = size.max_element();
        let minor = size.min_element();
        // A tie rounds toward the greater coordinate, whichever way the line is walked.
        let minor_step = sign - sign * along;
        let error = -major - i32::from(minor_step.element_sum() < 0);
        Self { point: from, major_step: sign * along, minor_step, major, minor, error, remaining: major + 1 }
    }

    pub fn steps(&self) -> i32 {
        self.major
    }
}

impl Iterator for Line {
    type Item = IVec2;

    #[inline]
    fn next(&mut self) -> Option<IVec2> {
        if self.remaining == 0 {
            return None;
        }
        let point = self.point;
        self.remaining -= 1;
        self.point += self.major_step;
        self.error += 2 * self.minor;
        if self.error >= 0 {
            self.point += self.minor_step;
            self.error -= 2 * self.major;
        }
        Some(point)
    }
}
