//! How far back the eye must stand for a scene to fill the pane at every yaw.
//!
//! The scene is swept about the up axis into a stack of rings. What holds those rings holds the
//! spinning scene, so the distance never depends on the yaw.

use glam::{DVec2, DVec3, Vec2, Vec3};

use crate::basics::choice::choice;
use crate::bounds::Bounds;
use crate::model::provenance::Up;

choice! {
    /// Which motions the fitted view leaves room for.
    ///
    /// ```
    /// # use ratatui_viewport3d::{Fit, Viewport3D};
    /// let mut thumbnail = Viewport3D::new();
    /// thumbnail.camera_mut().set_fit(Fit::View);
    /// ```
    #[derive(Default)]
    Fit {
        /// Spinning about the up axis.
        #[default]
        Turntable = "turntable",
        /// Turning any way about the centre, as an object that follows a sensor does.
        Sphere = "sphere",
        /// None: the present view fills the pane, as suits a still or a thumbnail. The picture
        /// grows and shrinks as the camera turns, and each new angle costs a pass over the scene.
        View = "view",
    }
}

const SLICES: usize = 48;
/// The share of the pane that the scene may reach.
pub(super) const FILL: f64 = 0.95;

#[derive(Debug, Clone, Copy, PartialEq)]
struct Slice {
    lowest: f32,
    highest: f32,
    radius: f32,
}

/// The outline of a scene. Lengths in `slices` and `reach` are in units of `radius`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Framing {
    pub bounds: Bounds,
    /// Half the diagonal of `bounds`, or 1 if they have no size.
    pub radius: f64,
    pub up: Up,
    upward: Vec3,
    slices: [Slice; SLICES],
    /// To the farthest point; 0 if there is none but the centre.
    reach: f32,
}

impl Default for Framing {
    fn default() -> Self {
        Self::within(Bounds::EMPTY, Up::Y)
    }
}

#[inline]
fn slice_at(height: f32) -> usize {
    (((height + 1.0) * 0.5 * SLICES as f32) as usize).min(SLICES - 1)
}

impl Framing {
    /// An outline that still needs every point passed to [`Self::add`].
    pub fn within(bounds: Bounds, up: Up) -> Self {
        let radius = Some(bounds.radius()).filter(|radius| radius.is_normal()).unwrap_or(1.0);
        let empty = Slice { lowest: f32::INFINITY, highest: f32::NEG_INFINITY, radius: 0.0 };
        Self { bounds, radius, up, upward: up.axes().y_axis.as_vec3(), slices: [empty; SLICES], reach: 0.0 }
    }

    /// A point's distance from the up axis, and its height.
    #[inline]
    fn ring_of(&self, point: DVec3) -> Vec2 {
        let offset = (point - self.bounds.center()).as_vec3() * (self.radius as f32).recip();
        let height = offset.dot(self.upward);
        Vec2::new((offset - self.upward * height).length(), height)
    }

    #[inline]
    pub fn add(&mut self, point: DVec3) {
        let ring = self.ring_of(point);
        if ring.is_finite() {
            let slice = &mut self.slices[slice_at(ring.y)];
            slice.lowest = slice.lowest.min(ring.y);
            slice.highest = slice.highest.max(ring.y);
            slice.radius = slice.radius.max(ring.x);
            self.reach = self.reach.max(ring.length());
        }
    }

    /// From the centre to the farthest point, in the world's units.
    pub fn reach(&self) -> f64 {
        self.radius * self.reach_in_radii()
    }

    /// A scene that is only its centre counts as a whole ball.
    fn reach_in_radii(&self) -> f64 {
        if self.reach > 0.0 { self.reach.into() } else { 1.0 }
    }

    /// Whether a ball lies within the outline so far.
    pub fn holds_ball(&self, center: DVec3, radius: f64) -> bool {
        let ring = self.ring_of(center);
        let radius = (radius / self.radius) as f32;
        let bottom = slice_at(ring.y - radius);
        let top = slice_at(ring.y + radius);
        ring.length() + radius <= self.reach
            && self.slices[bottom].lowest <= ring.y - radius
            && self.slices[top].highest >= ring.y + radius
            && self.slices[bottom..=top].iter().all(|slice| slice.radius >= ring.x + radius)
    }

    /// The least distance, in radii, at which the scene stays within `spread` (see `Lens`).
    pub fn distance(&self, fit: Fit, pitch: f64, spread: DVec2, perspective: bool) -> f64 {
        let spread = spread * FILL;
        // Without perspective the sides of the view do not lean inward.
        let lean = if perspective { spread } else { DVec2::ZERO };
        if fit == Fit::Sphere || self.reach == 0.0 {
            return self.reach_in_radii() * (1.0 + lean.min_element().powi(2)).sqrt() / spread.min_element();
        }
        let (sine, cosine) = pitch.sin_cos();
        let sideways = (1.0 + (lean.x * cosine).powi(2)).sqrt();
        // A flat scene seen edge on would otherwise draw the eye into itself.
        let mut distance = 1.05 * f64::from(self.reach);
        for slice in self.slices.iter().filter(|slice| slice.lowest <= slice.highest) {
            let radius = f64::from(slice.radius);
            for height in [slice.lowest, slice.highest].map(f64::from) {
                let top = height * (cosine + lean.y * sine) + radius * (lean.y * cosine - sine).abs();
                let bottom = height * (lean.y * sine - cosine) + radius * (lean.y * cosine + sine).abs();
                let side = height * lean.x * sine + radius * sideways;
                distance = distance.max(top.max(bottom) / spread.y).max(side / spread.x);
            }
        }
        distance
    }
}
