//! The room that glossy surfaces mirror: a photographer's studio, as a formula.
//!
//! It has a bright ceiling, a dark floor, an upright strip light and a black flag, and each
//! directional light is a softbox in it. Every edge is a ramp as wide as the surface's blur, so a
//! rough surface needs no prefiltered image. It is fixed to the camera. The shapes were set by eye.

use fearless_simd::Simd;
use glam::{Vec2, Vec3};

use crate::color::Rgb;
use crate::simd::lanes::{Vec3x16, lerp, saturate};
use crate::simd::vector::F32x16;

/// The width of an edge in a mirror, and what the square of the roughness adds, in radians.
const LEAST_BLUR: f32 = 0.05;
const ROUGH_BLUR: f32 = 2.6;
/// The horizon lies low, since the sides of a thing that is seen from above mirror what is below.
const HORIZON: f32 = -0.22;
/// The brightness at the horizon, and what it gains straight up or down.
const CEILING: [f32; 2] = [0.85, 0.55];
const FLOOR: [f32; 2] = [0.05, 0.5];
const CEILING_TINT: Vec3 = Vec3::new(0.94, 0.98, 1.06);
const FLOOR_TINT: Vec3 = Vec3::new(1.06, 0.98, 0.9);
/// Upright panels: how far to the right each stands, half its width, and the brightness that it adds.
const PANELS: [[f32; 3]; 2] = [[-0.66, 0.15, 1.1], [0.42, 0.2, -0.72]];
/// A silhouette mirrors what lies behind, from this far back on. That is lit before a dark backdrop
/// and black before a light one, so that the outline shows.
const BACK_WALL: f32 = -0.86;
const WALL_BEFORE_DARK: f32 = 0.6;
const WALL_BEFORE_LIGHT: f32 = 0.2;
/// Half the width and height of a softbox, in radians.
const SOFTBOX: Vec2 = Vec2::new(0.3, 0.24);

/// The directions that sixteen points mirror.
#[derive(Clone, Copy)]
pub(crate) struct Reflection<S: Simd> {
    direction: Vec3x16<S>,
    /// One over the width of an edge.
    sharpness: F32x16<S>,
}

impl<S: Simd> Reflection<S> {
    #[inline(always)]
    pub fn new(direction: Vec3x16<S>, roughness: F32x16<S>) -> Self {
        Self { direction, sharpness: (roughness * roughness).mul_add(ROUGH_BLUR, LEAST_BLUR).recip() }
    }

    /// The share that lies past an edge, which is `distance` behind the middle.
    #[inline(always)]
    fn past(&self, distance: F32x16<S>) -> F32x16<S> {
        saturate(distance.mul_add(self.sharpness, 0.5))
    }

    /// The share that lies in a band, whose centre is `offset` aside.
    #[inline(always)]
    fn within(&self, offset: F32x16<S>, half_width: f32) -> F32x16<S> {
        self.past(-offset.abs() + half_width).min(self.sharpness * (2.0 * half_width))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Room {
    light: Vec3,
    back_wall: f32,
}

impl Room {
    /// `light` is about its mean.
    pub fn new(light: Vec3, backdrop: Rgb) -> Self {
        Self { light, back_wall: if backdrop.is_light() { WALL_BEFORE_LIGHT } else { WALL_BEFORE_DARK } }
    }

    #[inline(always)]
    pub fn seen<S: Simd>(&self, reflection: &Reflection<S>) -> Vec3x16<S> {
        let Vec3x16 { x, y, z } = reflection.direction;
        let simd = reflection.sharpness.simd;
        let is_above = reflection.past(y - HORIZON);
        let floor = (-y + HORIZON).max(0.0).mul_add(FLOOR[1], FLOOR[0]);
        let mut panels = F32x16::splat(simd, 1.0);
        for [place, half_width, gain] in PANELS {
            panels = reflection.within(x - place, half_width).mul_add(gain, panels);
        }
        let level = lerp(floor, y.mul_add(CEILING[1], CEILING[0]), is_above) * panels;
        let level = lerp(level, F32x16::splat(simd, self.back_wall), reflection.past(-z + BACK_WALL));
        Vec3x16::splat(simd, self.light * FLOOR_TINT).lerp(Vec3x16::splat(simd, self.light * CEILING_TINT), is_above)
            * level
    }
}

/// What a directional light looks like in a mirror.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Softbox {
    toward: Vec3,
    across: Vec3,
    up: Vec3,
}

impl Softbox {
    pub fn new(toward: Vec3) -> Self {
        let across = Vec3::Y.cross(toward).normalize_or(Vec3::X);
        Self { toward, across, up: toward.cross(across) }
    }

    /// The share of the reflection that it fills.
    #[inline(always)]
    pub fn seen<S: Simd>(&self, reflection: &Reflection<S>) -> F32x16<S> {
        let direction = reflection.direction;
        let simd = reflection.sharpness.simd;
        let share = reflection.within(direction.dot(Vec3x16::splat(simd, self.across)), SOFTBOX.x)
            * reflection.within(direction.dot(Vec3x16::splat(simd, self.up)), SOFTBOX.y);
        direction.dot(Vec3x16::splat(simd, self.toward)).simd_gt(0.0).select(share, F32x16::splat(simd, 0.0))
    }
}
