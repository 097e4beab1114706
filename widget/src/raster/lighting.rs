//! The light that a surface sends to the eye, in linear light, for eight samples at once.
//!
//! The eye is taken to be far away. A flat face then has one colour, which reads better in a
//! few cells than a faint gradient does, and costs fewer bytes.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3;

use super::view::View;
use super::wide::{Wide, saturate};
use crate::scene::light::{Light, LightKind};

/// Light reaches a little past the side, which softens the edge of the shade.
const WRAP: f32 = 0.06;
/// The share of light that a surface other than metal reflects, made a little generous.
const GLOSS: f32 = 0.055;

#[derive(Debug, Clone, Copy)]
struct Sun {
    toward: Vec3,
    /// Halfway between `toward` and the eye.
    halfway: Vec3,
    power: Vec3,
}

#[derive(Debug, Clone, Copy)]
struct Bulb {
    position: Vec3,
    power: Vec3,
}

/// A scene's lights, in the camera space of [`View`].
#[derive(Debug, Default)]
pub(crate) struct Rig {
    ambient: Vec3,
    suns: Vec<Sun>,
    bulbs: Vec<Bulb>,
}

/// Eight samples of a surface.
#[derive(Clone, Copy)]
pub(crate) struct Surface<S: Simd> {
    pub normal: Wide<S>,
    pub color: Wide<S>,
    pub metallic: f32x8<S>,
    pub roughness: f32x8<S>,
    /// From 1 in the open to 0 deep in a cavity.
    pub openness: f32x8<S>,
}

struct Gathered<S: Simd> {
    diffuse: Wide<S>,
    highlight: Wide<S>,
    /// The sharpness of highlights, from the roughness.
    sharpness: f32x8<S>,
}

impl<S: Simd> Gathered<S> {
    #[inline(always)]
    fn add(&mut self, normal: Wide<S>, toward: Wide<S>, halfway: Wide<S>, power: Wide<S>) {
        let facing = normal.dot(toward).mul_add(1.0 / (1.0 + WRAP), WRAP / (1.0 + WRAP)).max(0.0);
        // (1 - x / 4)^4 is close to e^-x, and so to the Blinn-Phong power, and needs no `exp`.
        let lobe = (normal.dot(halfway) - 1.0).mul_add(self.sharpness * 0.25, 1.0).max(0.0);
        let lobe = lobe * lobe;
        self.diffuse = self.diffuse.plus(power, facing);
        self.highlight = self.highlight.plus(power, lobe * lobe * facing);
    }
}

impl Rig {
    pub fn set(&mut self, lights: &[Light], view: &View) {
        self.ambient = Vec3::ZERO;
        self.suns.clear();
        self.bulbs.clear();
        let (to_camera, distance) = (view.lens.world_to_camera(), view.lens.distance);
        for light in lights {
            let transform = if light.follows_camera { glam::DAffine3::IDENTITY } else { to_camera };
            match light.kind {
                LightKind::Ambient => self.ambient += light.power(),
                LightKind::Directional(toward) => {
                    let toward = transform.transform_vector3(toward.into()).as_vec3();
                    self.suns.push(Sun {
                        toward,
                        halfway: (toward + Vec3::Z).normalize_or_zero(),
                        power: light.power(),
                    });
                }
                LightKind::Point(position) => {
                    let position = (transform.transform_point3(position.into()) / distance).as_vec3();
                    let power = (light.power().as_dvec3() / (distance * distance)).as_vec3();
                    if position.is_finite() && power.is_finite() {
                        self.bulbs.push(Bulb { position, power });
                    }
                }
            }
        }
    }

    pub fn needs_positions(&self) -> bool {
        !self.bulbs.is_empty()
    }

    /// `position` must be given if [`Self::needs_positions`]. `banded` is the toon look.
    #[inline(always)]
    pub fn light<S: Simd>(&self, simd: S, surface: &Surface<S>, position: Option<Wide<S>>, banded: bool) -> Wide<S> {
        let Surface { normal, color, metallic, roughness, openness } = *surface;
        let (zero, one) = (Wide::splat(simd, Vec3::ZERO), f32x8::splat(simd, 1.0));
        let smoothness = one - roughness;
        let sharpness = (smoothness * smoothness).mul_add(smoothness * 150.0, 5.0);
        let mut gathered = Gathered { diffuse: zero, highlight: zero, sharpness };
        for sun in &self.suns {
            gathered.add(
                normal,
                Wide::splat(simd, sun.toward),
                Wide::splat(simd, sun.halfway),
                Wide::splat(simd, sun.power),
            );
        }
        if let Some(position) = position {
            for bulb in &self.bulbs {
                let offset = Wide::splat(simd, bulb.position) - position;
                let (toward, fade) = (offset.normalized(), (offset.dot(offset) + 1e-12).recip());
                let halfway = (toward + Wide::splat(simd, Vec3::Z)).normalized();
                gathered.add(normal, toward, halfway, Wide::splat(simd, bulb.power) * fade);
            }
        }

        let ambient = Wide::splat(simd, self.ambient);
        let direct_share = openness.mul_add(0.8, 0.2);
        let mut diffuse = (gathered.diffuse * direct_share).plus(ambient, normal.y.mul_add(0.3, 1.0) * openness);
        if banded {
            let strength = diffuse.y + 1e-6;
            let band = (strength.sqrt() * 3.4).floor().mul_add(0.27, 0.2);
            return color * diffuse * (band * band / strength);
        }
        // Metal mirrors a studio that is bright above and dim below, more clearly if polished.
        let skyward = saturate((normal.y * normal.z).mul_add(smoothness.mul_add(3.0, 0.5), 0.5));
        let mirrored = (diffuse * f32x8::splat(simd, 0.5)).plus(ambient, skyward.mul_add(2.2, 0.2) * openness);
        diffuse = diffuse.plus(mirrored - diffuse, metallic);
        let gloss = Wide::splat(simd, Vec3::splat(GLOSS));
        let tint = gloss.plus(color * f32x8::splat(simd, 0.3) - gloss, metallic);
        // Any surface mirrors the room at a grazing angle, which keeps a black one visible.
        let grazing = one - normal.z.abs();
        let sheen = (grazing * grazing).mul_add(0.2, 0.03) * openness;
        (color * diffuse)
            .plus(ambient, sheen)
            .plus(tint * gathered.highlight, sharpness.mul_add(0.1, 0.3).min(8.0) * direct_share)
    }
}
