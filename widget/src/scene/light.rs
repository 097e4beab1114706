//! Lights, and the default rig.

use glam::Vec3;

use crate::color::{OptionalColor, Rgb};
use crate::numbers::{Point, vector};

/// A source of light. An intensity of 1 lights a white surface that faces it to full white.
///
/// ```
/// # use ratatui_viewport3d::scene::Light;
/// # use ratatui_viewport3d::{Rgb, Scene};
/// let mut scene = Scene::new();
/// scene.set_lights([
///     Light::ambient(0.2),
///     Light::directional([-1.0, 1.0, 1.0], 0.8).following_camera(),
///     Light::point([0.0, 3.0, 0.0], 4.0).with_color(Rgb(255, 200, 150)),
/// ]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Light {
    pub(crate) kind: LightKind,
    color: Rgb,
    intensity: f32,
    pub(crate) follows_camera: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum LightKind {
    Ambient,
    /// A unit vector toward the light, or zero.
    Directional(Vec3),
    Point(Vec3),
}

impl Light {
    fn new(kind: LightKind, intensity: f32) -> Self {
        let intensity = if intensity.is_finite() { intensity.max(0.0) } else { 0.0 };
        Self { kind, color: Rgb::WHITE, intensity, follows_camera: false }
    }

    /// Light from all around, a little stronger from the top of the screen.
    #[must_use]
    pub fn ambient(intensity: f32) -> Self {
        Self::new(LightKind::Ambient, intensity)
    }

    /// Parallel light, like the sun's. `toward_light` points from the scene to the source.
    #[must_use]
    pub fn directional<Form>(toward_light: impl Point<Form>, intensity: f32) -> Self {
        Self::new(LightKind::Directional(vector(toward_light).normalize_or_zero()), intensity)
    }

    /// Light from one place. It has `intensity` at a distance of 1, and fades with the square.
    #[must_use]
    pub fn point<Form>(position: impl Point<Form>, intensity: f32) -> Self {
        Self::new(LightKind::Point(vector(position)), intensity)
    }

    /// Sets the colour, which is white at first.
    #[must_use]
    pub fn with_color(self, color: impl OptionalColor) -> Self {
        Self { color: color.into_rgb().unwrap_or(Rgb::WHITE), ..self }
    }

    /// Fixes the light to the camera: +X is then right, +Y up and +Z toward the viewer.
    #[must_use]
    pub fn following_camera(self) -> Self {
        Self { follows_camera: true, ..self }
    }

    /// The default rig: a warm key from the upper left, a cool fill from the right and enough
    /// ambient light that no side is black. It follows the camera.
    #[must_use]
    pub fn studio() -> Vec<Self> {
        vec![
            Self::ambient(0.10).with_color(Rgb(236, 240, 255)),
            Self::directional([-0.47, 0.69, 0.55], 1.10).with_color(Rgb(255, 250, 242)).following_camera(),
            Self::directional([0.85, -0.05, 0.30], 0.15).with_color(Rgb(216, 228, 255)).following_camera(),
        ]
    }

    /// The colour.
    #[must_use]
    pub fn color(&self) -> Rgb {
        self.color
    }

    /// The intensity.
    #[must_use]
    pub fn intensity(&self) -> f32 {
        self.intensity
    }

    /// Whether it is fixed to the camera.
    #[must_use]
    pub fn follows_camera(&self) -> bool {
        self.follows_camera
    }

    /// The unit vector toward a directional light.
    #[must_use]
    pub fn direction(&self) -> Option<[f32; 3]> {
        if let LightKind::Directional(toward) = self.kind { Some(toward.into()) } else { None }
    }

    /// Where a point light is.
    #[must_use]
    pub fn position(&self) -> Option<[f32; 3]> {
        if let LightKind::Point(position) = self.kind { Some(position.into()) } else { None }
    }

    /// Colour times intensity, in linear light.
    pub(crate) fn power(&self) -> Vec3 {
        self.color.to_linear() * self.intensity
    }
}
