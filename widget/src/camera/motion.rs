//! Moves of the camera that take time: the spin, and glides between views.

use std::time::Duration;

use glam::DVec3;

use super::{Camera, Stance, finite};
use crate::basics::angle::wrapped;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Glide {
    from: Stance,
    to: Stance,
    elapsed: Duration,
    duration: Duration,
}

impl Glide {
    pub fn drop_offset(&mut self) {
        self.from.offset = DVec3::ZERO;
        self.to.offset = DVec3::ZERO;
    }

    /// Starts and ends at rest. Yaw takes the short way round, and zoom grows by equal factors.
    fn stance(&self) -> Stance {
        let progress = self.elapsed.div_duration_f64(self.duration);
        let eased = progress * progress * (3.0 - 2.0 * progress);
        let from = self.from;
        let to = self.to;
        Stance {
            yaw: wrapped(from.yaw + wrapped(to.yaw - from.yaw) * eased),
            pitch: from.pitch + (to.pitch - from.pitch) * eased,
            zoom: from.zoom * (to.zoom / from.zoom).powf(eased),
            offset: from.offset.lerp(to.offset, eased),
        }
    }
}

impl Camera {
    /// How fast [`Self::advance`] turns the yaw, in radians a second.
    #[must_use]
    pub fn spin(&self) -> f32 {
        self.spin as f32
    }

    /// Sets how fast [`Self::advance`] turns the yaw, in radians a second. 0 stops it.
    pub fn set_spin(&mut self, radians_per_second: f32) -> &mut Self {
        self.spin = finite(radians_per_second).unwrap_or(self.spin);
        self
    }

    /// Eases to the view that `change` sets up, as [`Self::advance`] is called.
    ///
    /// Angles, distance and target glide; other changes apply at once. Steering ends the glide,
    /// but [`Self::set_target`] does not.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use ratatui_viewport3d::camera::Preset;
    /// # use ratatui_viewport3d::Camera;
    /// let mut camera = Camera::default();
    /// camera.glide(Duration::from_millis(300), |camera| {
    ///     camera.set_preset(Preset::Front);
    /// });
    /// camera.advance(Duration::from_millis(150));
    /// assert!(camera.is_moving() && camera.yaw() > 0.0);
    /// camera.advance(Duration::from_millis(150));
    /// assert_eq!(camera.yaw(), 0.0);
    /// ```
    pub fn glide(&mut self, duration: Duration, change: impl FnOnce(&mut Self)) -> &mut Self {
        let before = self.stance;
        let target = self.precise_target();
        let distance = self.precise_distance();
        change(self);
        if !duration.is_zero() {
            // `change` may have moved the anchor or the range, so restate the start in its terms.
            let to = std::mem::replace(self.steer(), before);
            self.stance.offset += (target - self.precise_target()) / self.scene_radius();
            self.stance.zoom *= self.precise_distance() / distance;
            self.glide = Some(Glide { from: self.stance, to, elapsed: Duration::ZERO, duration });
        }
        self
    }

    /// Lets time pass: continues a glide or, if there is none, the spin.
    pub fn advance(&mut self, elapsed: Duration) -> &mut Self {
        match &mut self.glide {
            None => self.stance.yaw = wrapped(self.stance.yaw + self.spin * elapsed.as_secs_f64()),
            Some(glide) => {
                glide.elapsed = glide.elapsed.saturating_add(elapsed);
                if glide.elapsed < glide.duration {
                    self.stance = glide.stance();
                } else {
                    self.stance = glide.to;
                    self.glide = None;
                }
            }
        }
        self
    }

    /// Whether [`Self::advance`] would change the view. [`Viewport3D::needs_redraw`](crate::Viewport3D::needs_redraw)
    /// covers this and all else that calls for a frame.
    #[must_use]
    pub fn is_moving(&self) -> bool {
        self.glide.is_some() || self.spin != 0.0
    }
}
