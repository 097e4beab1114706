//! The camera at one moment, for one shape of pane: from the world to the view and back.

use glam::{DAffine3, DMat3, DVec2, DVec3};

/// In camera space the eye is at the origin and looks along -Z, with +Y up. In normalised space
/// the pane runs from -1 to 1 on both axes, with +Y up.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lens {
    pub eye: DVec3,
    /// The camera's right, up and backward directions in the world, as columns.
    pub axes: DMat3,
    /// From the eye to the target.
    pub distance: f64,
    /// Half the pane's width and height, at a depth of 1.
    pub spread: DVec2,
    pub perspective: bool,
    /// The size of what the camera was fitted to.
    pub scene_radius: f64,
}

/// A half line in the world.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ray {
    pub origin: DVec3,
    /// One step along it adds 1 to the depth.
    pub direction: DVec3,
    /// The depth at which it starts.
    pub start: f64,
}

impl Lens {
    /// The point that the eye looks at.
    pub fn target(&self) -> DVec3 {
        self.eye - self.axes.z_axis * self.distance
    }

    /// The look-at transform. The axes are orthonormal, so their transpose is their inverse.
    pub fn world_to_camera(&self) -> DAffine3 {
        let rotation = self.axes.transpose();
        DAffine3::from_mat3_translation(rotation, -(rotation * self.eye))
    }

    /// Nothing nearer than this depth is drawn.
    pub fn near(&self) -> f64 {
        if self.perspective { 2e-3 * self.distance.min(self.scene_radius) } else { f64::NEG_INFINITY }
    }

    /// Half the pane's width and height in world units, at `depth`.
    pub fn half_extent(&self, depth: f64) -> DVec2 {
        self.spread * if self.perspective { depth } else { self.distance }
    }

    /// A world point's normalised position and depth, unless it is behind the near plane.
    pub fn project(&self, point: DVec3) -> Option<(DVec2, f64)> {
        let seen = self.axes.transpose() * (point - self.eye);
        let depth = -seen.z;
        (depth >= self.near() && seen.is_finite()).then(|| (seen.truncate() / self.half_extent(depth), depth))
    }

    /// The ray through a normalised position.
    pub fn ray(&self, normalised: DVec2) -> Ray {
        let aside = self.axes * (normalised * self.spread).extend(0.0);
        let (origin, direction) = if self.perspective {
            (self.eye, aside - self.axes.z_axis)
        } else {
            (self.eye + aside * self.distance, -self.axes.z_axis)
        };
        Ray { origin, direction, start: self.near() }
    }
}
