//! A scene's lights in camera space, and the light that they cast on sixteen points.

use fearless_simd::Simd;
use glam::{DAffine3, Vec3};

use super::studio::{Reflection, Room, Softbox};
use crate::color::{Rgb, luminance};
use crate::raster::geometry::view::View;
use crate::raster::shade::fragments::FacetPoints;
use crate::scene::light::{Light, LightKind};
use crate::simd::lanes::Vec3x16;
use crate::simd::vector::F32x16;

/// Light reaches a little past the side, which softens the edge of the shade.
const WRAP: f32 = 0.06;
/// Ambient light is this much stronger from above, and weaker from below.
const AMBIENT_TILT: f32 = 0.3;
/// The share of direct light that a hollow can block.
const DIRECT_OCCLUSION: f32 = 0.8;
/// The share of the direct light that the studio's walls throw back, for glossy surfaces to mirror.
const BOUNCE: f32 = 0.36;

#[derive(Debug, Clone, Copy)]
struct DirectionalLight {
    toward: Vec3,
    /// Halfway between `toward` and the eye.
    halfway: Vec3,
    power: Vec3,
    softbox: Softbox,
}

#[derive(Debug, Clone, Copy)]
struct PointLight {
    position: Vec3,
    power: Vec3,
}

/// How much of the light gets to sixteen points, from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Exposure<S: Simd> {
    /// It falls in a hollow.
    pub openness: F32x16<S>,
    /// It falls in a cast shadow.
    pub main_light: F32x16<S>,
}

impl<S: Simd> Exposure<S> {
    /// The share of a direct light that a hollow lets in.
    #[inline(always)]
    fn direct_share(&self) -> F32x16<S> {
        self.openness.mul_add(DIRECT_OCCLUSION, 1.0 - DIRECT_OCCLUSION)
    }
}

/// The light that reaches sixteen points of a surface.
pub(crate) struct IncidentLight<S: Simd> {
    /// All that a white, matte surface would send on.
    pub diffuse: Vec3x16<S>,
    pub ambient: Vec3x16<S>,
    /// The Blinn-Phong lobes of the directional lights, and of the point lights.
    pub highlight: Vec3x16<S>,
    pub point_highlight: Vec3x16<S>,
}

/// In the camera space of [`View`].
#[derive(Debug, Default)]
pub(crate) struct CameraLights {
    ambient: Vec3,
    /// The brightest, which is the main light, comes first.
    directional: Vec<DirectionalLight>,
    point: Vec<PointLight>,
    pub(crate) room: Room,
}

impl CameraLights {
    pub fn update(&mut self, lights: &[Light], view: &View, backdrop: Rgb) {
        self.ambient = Vec3::ZERO;
        self.directional.clear();
        self.point.clear();
        let to_camera = view.lens.world_to_camera();
        let distance = view.lens.distance;
        for light in lights {
            let transform = if light.follows_camera { DAffine3::IDENTITY } else { to_camera };
            match light.kind {
                LightKind::Ambient => self.ambient += light.power(),
                LightKind::Directional(toward) => {
                    let toward = transform.transform_vector3(toward.into()).as_vec3();
                    let halfway = (toward + Vec3::Z).normalize_or_zero();
                    let softbox = Softbox::new(toward);
                    self.directional.push(DirectionalLight { toward, halfway, power: light.power(), softbox });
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
        for number in 1..self.directional.len() {
            if luminance(self.directional[number].power) > luminance(self.directional[0].power) {
                self.directional.swap(0, number);
            }
        }
        let at_target =
            |light: &PointLight| (light.power / light.position.distance_squared(Vec3::NEG_Z)).min(Vec3::ONE);
        let direct: Vec3 =
            self.directional.iter().map(|light| light.power).chain(self.point.iter().map(at_target)).sum();
        self.room = Room::new(self.ambient + direct * BOUNCE, backdrop);
    }

    /// Whether the light depends only on a surface's normal, and not on its position.
    pub fn is_distant(&self) -> bool {
        self.point.is_empty()
    }

    /// The direction of the light that casts shadows.
    pub fn toward_main_light(&self) -> Option<Vec3> {
        self.directional.first().and_then(|light| light.toward.try_normalize())
    }

    /// `exponent` is that of the highlights.
    #[inline(always)]
    pub(crate) fn falling_on<S: Simd>(
        &self,
        view: &View,
        points: &FacetPoints<S>,
        normal: Vec3x16<S>,
        exponent: F32x16<S>,
        exposure: Exposure<S>,
    ) -> IncidentLight<S> {
        let simd = exponent.simd;
        let direct_share = exposure.direct_share();
        let mut light = self.distant_light(normal, exponent, &exposure);
        for &PointLight { position, power } in &self.point {
            let offset = Vec3x16::splat(simd, position) - points.position(view);
            let power = Vec3x16::splat(simd, power);
            let toward = offset.normalized();
            let fade = (offset.dot(offset) + 1e-12).recip();
            let halfway = (toward + Vec3x16::splat(simd, Vec3::Z)).normalized();
            let facing = facing(normal, toward) * fade * direct_share;
            light.diffuse = light.diffuse.plus(power, facing);
            light.point_highlight = light.point_highlight.plus(power, lobe(normal, halfway, exponent) * facing);
        }
        light
    }

    /// The same without the point lights.
    #[inline(always)]
    pub(crate) fn distant_light<S: Simd>(
        &self,
        normal: Vec3x16<S>,
        exponent: F32x16<S>,
        exposure: &Exposure<S>,
    ) -> IncidentLight<S> {
        let simd = exponent.simd;
        let none = Vec3x16::splat(simd, Vec3::ZERO);
        let ambient = Vec3x16::splat(simd, self.ambient) * exposure.openness;
        let diffuse = ambient * normal.y.mul_add(AMBIENT_TILT, 1.0);
        let mut light = IncidentLight { diffuse, ambient, highlight: none, point_highlight: none };
        let direct_share = exposure.direct_share();
        let mut share = direct_share * exposure.main_light;
        for &DirectionalLight { toward, halfway, power, .. } in &self.directional {
            let power = Vec3x16::splat(simd, power);
            let facing = facing(normal, Vec3x16::splat(simd, toward)) * share;
            let lobe = lobe(normal, Vec3x16::splat(simd, halfway), exponent);
            light.diffuse = light.diffuse.plus(power, facing);
            light.highlight = light.highlight.plus(power, lobe * facing);
            share = direct_share;
        }
        light
    }

    /// The power of each directional light, times the share of a reflection that its softbox fills.
    #[inline(always)]
    pub(crate) fn softboxes<S: Simd>(&self, reflection: &Reflection<S>, exposure: Exposure<S>) -> Vec3x16<S> {
        let simd = exposure.openness.simd;
        let mut sum = Vec3x16::splat(simd, Vec3::ZERO);
        let mut share = exposure.openness * exposure.main_light;
        for light in &self.directional {
            sum = sum.plus(Vec3x16::splat(simd, light.power), light.softbox.seen(reflection) * share);
            share = exposure.openness;
        }
        sum
    }
}

#[inline(always)]
fn facing<S: Simd>(normal: Vec3x16<S>, toward: Vec3x16<S>) -> F32x16<S> {
    normal.dot(toward).mul_add(1.0 / (1.0 + WRAP), WRAP / (1.0 + WRAP)).max(0.0)
}

/// (1 - x / 4)^4 is close to e^-x, and so to the Blinn-Phong power, and needs no `exp`.
#[inline(always)]
fn lobe<S: Simd>(normal: Vec3x16<S>, halfway: Vec3x16<S>, exponent: F32x16<S>) -> F32x16<S> {
    let root = (normal.dot(halfway) - 1.0).mul_add(exponent * 0.25, 1.0).max(0.0);
    (root * root) * (root * root)
}
