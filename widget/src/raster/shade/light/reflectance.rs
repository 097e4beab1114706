//! The light that a surface sends to the eye, in linear light.
//!
//! Most surfaces are satin or matte, and take a short path: diffuse light, a highlight and a sheen.
//! Metal and polish mirror the [studio](super::studio) too.
//!
//! For all but metal the eye is taken to be far away. A flat face then has one colour, which reads
//! better in a few cells than a faint gradient does, and costs fewer bytes. The constants were set by eye.

use fearless_simd::Simd;
use glam::Vec3;

use super::lights::{CameraLights, Exposure, IncidentLight};
use super::studio::Reflection;
use crate::material::DIELECTRIC_SPECULAR;
use crate::raster::geometry::material::DrawMaterial;
use crate::raster::geometry::view::View;
use crate::raster::shade::attributes::SurfacePoints;
use crate::raster::shade::fragments::FacetPoints;
use crate::simd::lanes::{Vec3x16, lerp, saturate};
use crate::simd::vector::F32x16;

/// The Blinn-Phong exponent of a matte surface, and what polish adds to it.
const MATTE_EXPONENT: f32 = 5.0;
const POLISH_EXPONENT: f32 = 150.0;
/// A tighter highlight is brighter, up to a limit past which single cells would sparkle.
const HIGHLIGHT_BASE: f32 = 0.3;
const HIGHLIGHT_PER_EXPONENT: f32 = 0.1;
const BRIGHTEST_HIGHLIGHT: f32 = 8.0;
/// The share of a highlight that a satin surface reflects, made a little generous.
const SATIN_SPECULAR: f32 = 0.055;
/// A satin surface mirrors the ambient light a little, and more at a grazing angle. That keeps a
/// black one visible.
const FACING_SHEEN: f32 = 0.03;
const GRAZING_SHEEN: f32 = 0.2;
/// Shapes begin to show in a reflection below the first roughness, and take the highlight's place at the second.
const SATIN_ROUGHNESS: f32 = 0.5;
const POLISHED_ROUGHNESS: f32 = 0.22;
/// With this much more specular than plastic has, a surface takes the long path alone.
const FULL_SPECULAR_EXCESS: f32 = 0.1;
/// A softbox is this many times as bright as its light. Metal would show that as plain white, so
/// it gets a share of it, and of the highlights.
const SOFTBOX_GAIN: f32 = 11.0;
const METAL_SOFTBOX_SHARE: f32 = 0.13;
const METAL_HIGHLIGHT_SHARE: f32 = 0.33;
/// The roughest surface mirrors no shapes, but this share of the diffuse light.
const ROUGH_REFLECTION: f32 = 0.5;
/// The toon look's bands, in the root of the light: how many in a unit, the darkest, and their step.
const TOON_BANDS: f32 = 3.4;
const TOON_DARKEST: f32 = 0.2;
const TOON_STEP: f32 = 0.27;

/// Whether a material takes the short path alone, and so mirrors no shapes.
#[inline]
pub(crate) fn is_satin(material: &DrawMaterial) -> bool {
    material.metallic == 0.0
        && material.roughness >= SATIN_ROUGHNESS
        && material.specular.cmple(DIELECTRIC_SPECULAR).all()
}

/// The short path alone, where all points have one material that [`is_satin`]. It gives the very same bits as
/// [`LitPoints::reflected`], so it does not matter which fragments are shaded together.
#[inline(always)]
pub(crate) fn reflected_by_satin<S: Simd>(
    material: &DrawMaterial,
    color: Vec3x16<S>,
    lights: &CameraLights,
    normal: Vec3x16<S>,
    exposure: &Exposure<S>,
) -> Vec3x16<S> {
    let simd = normal.x.simd;
    let highlight = Highlight::of(F32x16::splat(simd, material.roughness));
    let light = lights.distant_light(normal, highlight.exponent, exposure);
    satin(color, normal, &light, highlight.gain, F32x16::splat(simd, material.specular.max_element()))
}

/// `specular` is the greatest channel of what the surface mirrors head on.
#[inline(always)]
fn satin<S: Simd>(
    color: Vec3x16<S>,
    normal: Vec3x16<S>,
    light: &IncidentLight<S>,
    highlight_gain: F32x16<S>,
    specular: F32x16<S>,
) -> Vec3x16<S> {
    let grazing = -normal.z.abs() + 1.0;
    // Less specular than plastic has means less of a gleam.
    let gleam = (specular * DIELECTRIC_SPECULAR.x.recip()).min(1.0);
    (color * light.diffuse)
        .plus(light.ambient, (grazing * grazing).mul_add(GRAZING_SHEEN, FACING_SHEEN) * gleam)
        .plus(light.highlight + light.point_highlight, highlight_gain * gleam * SATIN_SPECULAR)
}

/// The shape of the Blinn-Phong lobe.
struct Highlight<S: Simd> {
    exponent: F32x16<S>,
    gain: F32x16<S>,
}

impl<S: Simd> Highlight<S> {
    #[inline(always)]
    fn of(roughness: F32x16<S>) -> Self {
        let smoothness = -roughness + 1.0;
        let exponent = (smoothness * smoothness).mul_add(smoothness * POLISH_EXPONENT, MATTE_EXPONENT);
        let gain = exponent.mul_add(HIGHLIGHT_PER_EXPONENT, HIGHLIGHT_BASE).min(BRIGHTEST_HIGHLIGHT);
        Self { exponent, gain }
    }
}

/// Sixteen points of a surface, in a scene's light.
pub(crate) struct LitPoints<'a, S: Simd> {
    lights: &'a CameraLights,
    surface: &'a SurfacePoints<S>,
    exposure: Exposure<S>,
    light: IncidentLight<S>,
    highlight_gain: F32x16<S>,
}

impl<'a, S: Simd> LitPoints<'a, S> {
    #[inline(always)]
    pub fn new(
        lights: &'a CameraLights,
        view: &View,
        points: &FacetPoints<S>,
        surface: &'a SurfacePoints<S>,
        exposure: Exposure<S>,
    ) -> Self {
        // An occlusion map mostly darkens the same hollows again.
        let exposure = Exposure { openness: exposure.openness.min(surface.openness), ..exposure };
        let highlight = Highlight::of(surface.roughness);
        let light = lights.falling_on(view, points, surface.normal, highlight.exponent, exposure);
        Self { lights, surface, exposure, light, highlight_gain: highlight.gain }
    }

    #[inline(always)]
    pub fn reflected(&self, view: &View, points: &FacetPoints<S>) -> Vec3x16<S> {
        let SurfacePoints { normal, color, metallic, roughness, specular, .. } = *self.surface;
        let light = &self.light;
        let peak = specular.x.max(specular.y).max(specular.z);
        let satin = satin(color, normal, light, self.highlight_gain, peak);

        let polish = saturate((-roughness + SATIN_ROUGHNESS) * (SATIN_ROUGHNESS - POLISHED_ROUGHNESS).recip());
        let excess = (peak - DIELECTRIC_SPECULAR.x).max(0.0);
        let gloss = metallic.max(polish).max(excess * FULL_SPECULAR_EXCESS.recip()).min(1.0);
        if gloss.simd_eq(0.0).all_true() {
            return satin;
        }
        let toward_eye = view.toward_eye([points.fragments.x, points.fragments.y]);
        let toward_eye =
            Vec3x16 { x: toward_eye.x * metallic, y: toward_eye.y * metallic, z: toward_eye.z }.normalized();
        let matte_share = (-metallic + 1.0) * (-excess + 1.0);
        let mirrored = self.mirrored(toward_eye, polish, (-matte_share + 1.0).sqrt());
        satin.lerp(mirrored.plus(color * light.diffuse, matte_share), gloss)
    }

    /// `mirror_share` runs from 0 for plastic to 1 for metal.
    #[inline(always)]
    fn mirrored(&self, toward_eye: Vec3x16<S>, polish: F32x16<S>, mirror_share: F32x16<S>) -> Vec3x16<S> {
        let SurfacePoints { normal, color, metallic, roughness, specular, .. } = *self.surface;
        let light = &self.light;
        let facing = normal.dot(toward_eye).max(0.0);
        let reflection = &Reflection::new(normal * (facing + facing) - toward_eye, roughness);
        let room = (self.lights.room.seen(reflection) * self.exposure.openness)
            .lerp(light.diffuse * F32x16::splat(facing.simd, ROUGH_REFLECTION), roughness * roughness);
        let softbox_gain = mirror_share.mul_add(METAL_SOFTBOX_SHARE - 1.0, 1.0) * SOFTBOX_GAIN;
        let highlight_gain = mirror_share.mul_add(METAL_HIGHLIGHT_SHARE - 1.0, 1.0) * self.highlight_gain;
        let seen = room
            .plus(light.point_highlight.plus(light.highlight, -polish + 1.0), highlight_gain)
            .plus(self.lights.softboxes(reflection, self.exposure), softbox_gain * polish);
        // Schlick's approximation: toward a grazing angle, a smooth surface mirrors everything.
        let grazing = (-facing + 1.0) * (-facing + 1.0);
        let fresnel = grazing * grazing * lerp(-roughness + 1.0, polish, -metallic + 1.0);
        seen * specular.lerp(color, metallic).lerp(Vec3x16::splat(facing.simd, Vec3::ONE), fresnel)
    }

    #[inline(always)]
    pub fn reflected_in_bands(&self) -> Vec3x16<S> {
        let strength = self.light.diffuse.y + 1e-6;
        let band = (strength.sqrt() * TOON_BANDS).floor().mul_add(TOON_STEP, TOON_DARKEST);
        self.surface.color * self.light.diffuse * (band * band / strength)
    }
}
