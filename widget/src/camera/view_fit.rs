//! Where the eye must stand for a scene to fill the pane from one direction.
//!
//! Each side of the view is a plane, which is pushed in until it touches the scene. Where opposite
//! planes meet is where the eye belongs.

use glam::{DMat3, DVec2, DVec3, DVec4, Vec4Swizzles};

use super::framing::FILL;

/// The eye stays this share of the scene's radius before its nearest point.
const CLEARANCE: f64 = 0.05;

/// What a [`ViewFit`] holds for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Sight {
    pub center: DVec3,
    /// As in `Lens`.
    pub axes: DMat3,
    pub spread: DVec2,
    pub perspective: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ViewFit {
    pub sight: Sight,
    /// How far the scene reaches toward the right, top, left and bottom planes, and toward the eye.
    sides: DVec4,
    front: f64,
    /// The same for sides that do not lean.
    extent: DVec4,
}

impl ViewFit {
    /// A fit that still needs every point passed to [`Self::add`].
    pub fn new(sight: Sight) -> Self {
        Self { sight, sides: DVec4::NEG_INFINITY, front: f64::NEG_INFINITY, extent: DVec4::NEG_INFINITY }
    }

    /// Without perspective the sides of the view do not lean inward.
    fn lean(&self) -> DVec2 {
        if self.sight.perspective { self.sight.spread * FILL } else { DVec2::ZERO }
    }

    #[inline]
    fn reach(&self, point: DVec3) -> (DVec4, f64, DVec4) {
        let seen = self.sight.axes.transpose() * (point - self.sight.center);
        let aside = seen.truncate();
        let widening = self.lean() * seen.z;
        ((widening + aside, widening - aside).into(), seen.z, (aside, -aside).into())
    }

    #[inline]
    pub fn add(&mut self, point: DVec3) {
        let (sides, front, extent) = self.reach(point);
        if sides.is_finite() {
            self.sides = self.sides.max(sides);
            self.front = self.front.max(front);
            self.extent = self.extent.max(extent);
        }
    }

    pub fn holds_ball(&self, center: DVec3, radius: f64) -> bool {
        let (sides, front, extent) = self.reach(center);
        (sides + radius * (1.0 + self.lean().max_element())).cmple(self.sides).all()
            && front + radius <= self.front
            && (extent + radius).cmple(self.extent).all()
    }

    /// The target's offset from the centre, and the eye's distance from it; `None` for a scene
    /// without any width or height.
    pub(super) fn stand(&self, scene_radius: f64) -> Option<(DVec3, f64)> {
        let spread = self.sight.spread * FILL;
        let needed = self.sides.xy().midpoint(self.sides.zw()) / spread;
        let least = if self.sight.perspective { self.front + CLEARANCE * scene_radius } else { 0.0 };
        let distance = needed.max_element().max(least);
        // Along an axis with room to spare the eye is farther than the planes meet, and perspective counts for less.
        let [tight, flat] = [self.sides, self.extent].map(|sides| (sides.xy() - sides.zw()) / 2.0);
        let room = (distance - needed) * spread;
        let offset = tight + ((flat - tight) * (1.0 - needed / distance)).min(room).max(-room);
        (needed.max_element() > CLEARANCE * scene_radius).then(|| (self.sight.axes * offset.extend(0.0), distance))
    }
}
