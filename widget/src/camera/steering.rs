//! Relative moves of the camera: orbit, pan, zoom and free flight.

use glam::DVec3;

use super::{Camera, Range, ZOOM_RANGE, finite, finite_point};
use crate::numbers::Point;

impl Camera {
    /// Moves the eye around the target. The pitch stops straight above and below.
    pub fn orbit(&mut self, yaw: f32, pitch: f32) -> &mut Self {
        let [yaw, pitch] = [yaw, pitch].map(|angle| finite(angle).unwrap_or(0.0));
        self.face(self.stance.yaw + yaw, self.stance.pitch + pitch)
    }

    /// Orbits about a world point, which keeps its place on the screen.
    pub fn orbit_about<Form>(&mut self, point: impl Point<Form>, yaw: f32, pitch: f32) -> &mut Self {
        match finite_point(point) {
            Some(pivot) => self.swing(pivot, yaw, pitch),
            None => self,
        }
    }

    /// Turns the head: the eye stays where it is. Positive angles look left and up.
    pub fn turn(&mut self, left: f32, up: f32) -> &mut Self {
        self.swing(self.lens().eye, left, -up)
    }

    /// Slides the picture to the right and up, by shares of the pane's height.
    pub fn pan(&mut self, right: f32, up: f32) -> &mut Self {
        let lens = self.lens();
        let height = 2.0 * lens.half_extent(lens.distance).y;
        self.shift(lens.axes * DVec3::new(right.into(), up.into(), 0.0) * -height)
    }

    /// Moves the eye and the target together, in radii of the scene, as the camera faces.
    pub fn fly(&mut self, forward: f32, right: f32, up: f32) -> &mut Self {
        let step = DVec3::new(right.into(), up.into(), f64::from(-forward));
        self.shift(self.axes() * step * self.scene_radius())
    }

    /// Enlarges the picture by moving closer: 2 halves the distance, 0.5 doubles it.
    pub fn zoom(&mut self, factor: f32) -> &mut Self {
        if let Some(factor) = finite(factor).filter(|&factor| factor > 0.0) {
            let stance = self.steer();
            stance.zoom = (stance.zoom * factor).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        }
        self
    }

    /// Zooms toward a world point, which keeps its place on the screen.
    pub fn zoom_toward<Form>(&mut self, point: impl Point<Form>, factor: f32) -> &mut Self {
        match finite_point(point) {
            Some(point) => self.zoom_about(point, factor),
            None => self,
        }
    }

    /// Whether the scene reaches well past the pane, so that its centre is no useful pivot.
    pub(crate) fn shows_only_a_part(&self) -> bool {
        let lens = self.lens();
        lens.half_extent(lens.distance).max_element() < 0.6 * self.scene_radius() || self.stance.zoom > 1.5
    }

    pub(crate) fn zoom_about(&mut self, point: DVec3, factor: f32) -> &mut Self {
        let before = self.stance.zoom;
        self.zoom(factor);
        self.shift((point - self.precise_target()) * (1.0 - before / self.stance.zoom))
    }

    pub(crate) fn swing(&mut self, pivot: DVec3, yaw: f32, pitch: f32) -> &mut Self {
        // A fitted distance follows the pitch, which would move the pivot on the screen.
        if self.range == Range::Fitted {
            self.range = Range::Radii(self.precise_distance() * self.stance.zoom / self.scene_radius());
        }
        let before = self.axes();
        let arm = self.precise_target() - pivot;
        self.orbit(yaw, pitch);
        self.shift(self.axes() * (before.transpose() * arm) - arm)
    }

    fn shift(&mut self, by: DVec3) -> &mut Self {
        let offset = self.stance.offset + by / self.scene_radius();
        if offset.as_vec3().is_finite() {
            self.steer().offset = offset;
        }
        self
    }
}
