//! The light that a surface sends to the eye, in linear light.
//!
//! The eye is taken to be far away. A flat face then has one colour, which reads better in a
//! few cells than a faint gradient does, and costs fewer bytes. The constants were set by eye.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{DAffine3, Vec3};

use super::attributes::{Fragments, SurfacePoints};
use crate::lanes::{Vec3x16, saturate};
use crate::raster::geometry::view::View;
use crate::scene::light::{Light, LightKind};

/// Light reaches a little past the side, which softens the edge of the shade.
const WRAP: f32 = 0.06;
/// The Blinn-Phong exponent of a matte surface, and what polish adds to it.
const MATTE_EXPONENT: f32 = 5.0;
const POLISH_EXPONENT: f32 = 150.0;
/// A tighter highlight is brighter, up to a limit past which single cells would sparkle.
const HIGHLIGHT_BASE: f32 = 0.3;
const HIGHLIGHT_PER_EXPONENT: f32 = 0.1;
const BRIGHTEST_HIGHLIGHT: f32 = 8.0;
/// The share of light that a surface other than metal reflects, made a little generous.
const DIELECTRIC_SPECULAR: f32 = 0.055;
/// The share of its own colour that a metal's highlight has, and of the diffuse light that it keeps.
const METAL_SPECULAR: f32 = 0.3;
const METAL_DIFFUSE: f32 = 0.5;
/// Metal mirrors a room that is bright above and dim below, in units of the ambient light. The
/// horizon between them is sharper if it is polished.
const ROOM_FLOOR: f32 = 0.2;
const ROOM_SKY: f32 = 2.2;
const MATTE_HORIZON: f32 = 0.5;
const POLISH_HORIZON: f32 = 3.0;
/// Any surface mirrors the room a little, and more at a grazing angle. That keeps a black one visible.
const FACING_SHEEN: f32 = 0.03;
const GRAZING_SHEEN: f32 = 0.2;
/// Ambient light is this much stronger from above, and weaker from below.
const AMBIENT_TILT: f32 = 0.3;
/// The share of direct light that a hollow can block.
const DIRECT_OCCLUSION: f32 = 0.8;
/// The toon look's bands, in the root of the light: how many in a unit, the darkest, and their step.
const TOON_BANDS: f32 = 3.4;
const TOON_DARKEST: f32 = 0.2;
const TOON_STEP: f32 = 0.27;

#[derive(Debug, Clone, Copy)]
struct DirectionalLight {
    toward: Vec3,
    /// Halfway between `toward` and the eye.
    halfway: Vec3,
    power: Vec3,
}

#[derive(Debug, Clone, Copy)]
struct PointLight {
    position: Vec3,
    power: Vec3,
}

/// A scene's lights, in the camera space of [`View`].
#[derive(Debug, Default)]
pub(crate) struct CameraLights {
    ambient: Vec3,
    directional: Vec<DirectionalLight>,
    point: Vec<PointLight>,
}

impl CameraLights {
    pub fn update(&mut self, lights: &[Light], view: &View) {
        self.ambient = Vec3::ZERO;
        self.directional.clear();
        self.point.clear();
        let (to_camera, distance) = (view.lens.world_to_camera(), view.lens.distance);
        for light in lights {
            let transform = if light.follows_camera { DAffine3::IDENTITY } else { to_camera };
            match light.kind {
                LightKind::Ambient => self.ambient += light.power(),
                LightKind::Directional(toward) => {
                    let toward = transform.transform_vector3(toward.into()).as_vec3();
                    let halfway = (toward + Vec3::Z).normalize_or_zero();
                    self.directional.push(DirectionalLight { toward, halfway, power: light.power() });
                }
                LightKind::Point(position) => {
                    let position = (transform.transform_point3(position.into()) / distance).as_vec3();
                    let power = (light.power().as_dvec3() / (distance * distance)).as_vec3();
                    if position.is_finite() && power.is_finite() {
                        self.point.push(PointLight { position, power });
                    }
                }
            }
        }
    }

    /// Whether the light depends only on a surface's normal, and not on its position.
    pub fn is_distant(&self) -> bool {
        self.point.is_empty()
    }

    /// `openness` runs from 1 in the open to 0 deep in a hollow.
    #[inline(always)]
    pub fn falling_on<S: Simd>(
        &self,
        view: &View,
        fragments: &Fragments<S>,
        surface: &SurfacePoints<S>,
        openness: f32x16<S>,
    ) -> IncidentLight<S> {
        let (simd, normal) = (openness.simd, surface.normal);
        let (zero, smoothness) = (Vec3x16::splat(simd, Vec3::ZERO), f32x16::splat(simd, 1.0) - surface.roughness);
        let mut light = IncidentLight {
            diffuse: zero,
            highlight: zero,
            ambient: Vec3x16::splat(simd, self.ambient) * openness,
            exponent: (smoothness * smoothness).mul_add(smoothness * POLISH_EXPONENT, MATTE_EXPONENT),
        };
        for &DirectionalLight { toward, halfway, power } in &self.directional {
            light.add(normal, Vec3x16::splat(simd, toward), Vec3x16::splat(simd, halfway), Vec3x16::splat(simd, power));
        }
        for &PointLight { position, power } in &self.point {
            let offset = Vec3x16::splat(simd, position) - camera_position(view, fragments);
            let (toward, fade) = (offset.normalized(), (offset.dot(offset) + 1e-12).recip());
            let halfway = (toward + Vec3x16::splat(simd, Vec3::Z)).normalized();
            light.add(normal, toward, halfway, Vec3x16::splat(simd, power) * fade);
        }
        let direct_share = openness.mul_add(DIRECT_OCCLUSION, 1.0 - DIRECT_OCCLUSION);
        light.diffuse = (light.diffuse * direct_share).plus(light.ambient, normal.y.mul_add(AMBIENT_TILT, 1.0));
        light.highlight = light.highlight * direct_share;
        light
    }
}

#[inline(always)]
fn camera_position<S: Simd>(view: &View, fragments: &Fragments<S>) -> Vec3x16<S> {
    let (w, z) = match view.lens.perspective {
        true => (fragments.depth.recip(), -fragments.depth.recip()),
        false => (f32x16::splat(fragments.depth.simd, 1.0), (fragments.depth - 1.0) * view.depth_span - 1.0),
    };
    let (x, y) =
        ((fragments.x - view.center.x) * view.focal.x.recip(), (fragments.y - view.center.y) * -view.focal.y.recip());
    Vec3x16 { x: x * w, y: y * w, z }
}

/// The light that reaches sixteen points of a surface.
pub(crate) struct IncidentLight<S: Simd> {
    diffuse: Vec3x16<S>,
    highlight: Vec3x16<S>,
    ambient: Vec3x16<S>,
    exponent: f32x16<S>,
}

impl<S: Simd> IncidentLight<S> {
    #[inline(always)]
    fn add(&mut self, normal: Vec3x16<S>, toward: Vec3x16<S>, halfway: Vec3x16<S>, power: Vec3x16<S>) {
        let facing = normal.dot(toward).mul_add(1.0 / (1.0 + WRAP), WRAP / (1.0 + WRAP)).max(0.0);
        // (1 - x / 4)^4 is close to e^-x, and so to the Blinn-Phong power, and needs no `exp`.
        let lobe = (normal.dot(halfway) - 1.0).mul_add(self.exponent * 0.25, 1.0).max(0.0);
        let lobe = lobe * lobe;
        self.diffuse = self.diffuse.plus(power, facing);
        self.highlight = self.highlight.plus(power, lobe * lobe * facing);
    }

    #[inline(always)]
    pub fn reflected(&self, surface: &SurfacePoints<S>) -> Vec3x16<S> {
        let SurfacePoints { normal, color, metallic, roughness, .. } = *surface;
        let (simd, one) = (metallic.simd, f32x16::splat(metallic.simd, 1.0));
        let (mut diffuse, mut specular) = (self.diffuse, Vec3x16::splat(simd, Vec3::splat(DIELECTRIC_SPECULAR)));
        if metallic.simd_gt(0.0).any_true() {
            let horizon = (one - roughness).mul_add(POLISH_HORIZON, MATTE_HORIZON);
            let room = saturate((normal.y * normal.z).mul_add(horizon, 0.5)).mul_add(ROOM_SKY, ROOM_FLOOR);
            let mirrored = (diffuse * f32x16::splat(simd, METAL_DIFFUSE)).plus(self.ambient, room);
            diffuse = diffuse.plus(mirrored - diffuse, metallic);
            specular = specular.plus(color * f32x16::splat(simd, METAL_SPECULAR) - specular, metallic);
        }
        let grazing = one - normal.z.abs();
        let gain = self.exponent.mul_add(HIGHLIGHT_PER_EXPONENT, HIGHLIGHT_BASE).min(BRIGHTEST_HIGHLIGHT);
        (color * diffuse)
            .plus(self.ambient, (grazing * grazing).mul_add(GRAZING_SHEEN, FACING_SHEEN))
            .plus(specular * self.highlight, gain)
    }

    #[inline(always)]
    pub fn reflected_in_bands(&self, surface: &SurfacePoints<S>) -> Vec3x16<S> {
        let strength = self.diffuse.y + 1e-6;
        let band = (strength.sqrt() * TOON_BANDS).floor().mul_add(TOON_STEP, TOON_DARKEST);
        surface.color * self.diffuse * (band * band / strength)
    }
}
