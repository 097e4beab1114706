//! The projection: from the world to samples.

use fearless_simd::Simd;
use glam::{DAffine3, DMat4, DVec3, DVec4, Mat4, Vec2, Vec3, Vec4};

use super::instances::Instance;
use crate::bounds::Bounds;
use crate::camera::lens::Lens;
use crate::raster::target::Target;
use crate::simd::lanes::Vec3x16;
use crate::simd::vector::F32x16;

/// An orthographic view's nearness runs from 1 at the target by this much, for the whole depth
/// of the scene, so that it stays positive.
const ORTHOGRAPHIC_RANGE: f64 = 0.25;
/// Keeps the division by `w` finite where there is no near plane.
const LEAST_W: f64 = 1e-9;
/// Samples are taken to be no further from square than this, which keeps margins small.
const WIDEST_SAMPLE: f32 = 20.0;
/// From more radii away than this, depth cues no longer grow to make up for the distance.
const FARTHEST_RELIEF: f64 = 8.0;

/// The projection for one frame. Camera space is divided by the distance to the target, so the
/// numbers are near 1 for a model of any size.
#[derive(Debug, Clone, Copy)]
pub(crate) struct View {
    pub lens: Lens,
    /// Samples for each unit of camera space, at the target. The cell aspect is in here.
    pub focal: Vec2,
    /// Where the line of sight meets the screen.
    pub center: Vec2,
    /// The change in depth, as a share of the distance, for each unit of nearness at the target.
    pub depth_span: f32,
    pub near_w: f32,
    /// How far a ray leans aside for each sample from the centre; 0 without perspective.
    lean: Vec2,
    pub world_to_clip: DMat4,
}

impl View {
    /// `scene` holds all that is drawn.
    pub fn new(lens: &Lens, target: &Target, scene: &Bounds) -> Self {
        let half_pane = target.pane_samples().as_dvec2() / 2.0;
        let focal = half_pane / lens.spread;
        // Samples are the centres of their little squares.
        let center = half_pane - (target.window.offset * target.samples_per_tile).as_dvec2() - 0.5;
        let (w, nearness, depth_span) = if lens.perspective {
            (DVec4::NEG_Z, DVec4::W, 1.0)
        } else {
            let reach = (scene.center().distance(lens.eye) + scene.radius()) / lens.distance + 1.0;
            let slope = ORTHOGRAPHIC_RANGE / reach;
            (DVec4::W, DVec4::new(0.0, 0.0, slope, 1.0 + slope), slope.recip())
        };
        let x = DVec4::X * focal.x + w * center.x;
        let y = DVec4::NEG_Y * focal.y + w * center.y;
        let projection = DMat4::from_cols(x, y, nearness, w).transpose();
        let scale = DMat4::from_scale(DVec3::splat(lens.distance.recip()));
        Self {
            lens: *lens,
            focal: focal.as_vec2(),
            center: center.as_vec2(),
            depth_span: depth_span as f32,
            near_w: (lens.near() / lens.distance).max(LEAST_W) as f32,
            lean: if lens.perspective { focal.recip().as_vec2() * Vec2::new(-1.0, 1.0) } else { Vec2::ZERO },
            world_to_clip: projection * scale * DMat4::from(lens.world_to_camera()),
        }
    }

    /// Composed in double precision, so that large coordinates cancel before they are rounded.
    #[inline]
    pub fn to_clip(self, to_world: &DAffine3) -> Mat4 {
        let DMat4 { x_axis, y_axis, z_axis, w_axis } = self.world_to_clip;
        let linear = to_world.matrix3;
        let turned = |vector: DVec3| x_axis * vector.x + y_axis * vector.y + z_axis * vector.z;
        let origin = turned(to_world.translation) + w_axis;
        DMat4::from_cols(turned(linear.x_axis), turned(linear.y_axis), turned(linear.z_axis), origin).as_mat4()
    }

    /// The same picture of a mesh, from a copy that is moved toward the eye, before all the rest.
    #[cold]
    pub fn lifted(&self, to_clip: Mat4) -> Mat4 {
        /// With perspective the copy is shrunk toward the eye by this factor. More would push it through the near plane.
        const SHRINK: f32 = 1.0 / 16.0;
        match self.lens.perspective {
            true => Mat4::from_diagonal(Vec4::new(SHRINK, SHRINK, 1.0, SHRINK)) * to_clip,
            false => Mat4::from_translation(Vec3::Z * 2.0 * ORTHOGRAPHIC_RANGE as f32) * to_clip,
        }
    }

    pub fn world_to_clip(&self, point: DVec3) -> Vec4 {
        (self.world_to_clip * point.extend(1.0)).as_vec4()
    }

    /// How far a point of the world is in front of the eye.
    #[inline]
    pub fn distance_ahead(&self, point: DVec3) -> f64 {
        self.lens.axes.z_axis.dot(self.lens.eye - point)
    }

    /// The rows of samples that one unit of the world spans at a depth.
    #[inline]
    pub fn rows_per_unit(&self, depth: f64) -> f64 {
        f64::from(self.focal.y) / if self.lens.perspective { depth.max(self.lens.near()) } else { self.lens.distance }
    }

    /// The same in the middle of an instance, or at the target if the eye is within its reach.
    pub fn rows_per_unit_at_center(&self, instance: &Instance) -> f64 {
        let depth = self.distance_ahead(instance.bounds.center());
        self.rows_per_unit(if depth > instance.radius { depth } else { instance.radius.min(self.lens.distance) })
    }

    /// How many samples across are as long as one down.
    pub fn columns_per_row(&self) -> f32 {
        (self.focal.x / self.focal.y).clamp(WIDEST_SAMPLE.recip(), WIDEST_SAMPLE)
    }

    /// The direction from samples toward the eye, in camera space. It is not normalised.
    #[inline(always)]
    pub fn toward_eye<S: Simd>(&self, [x, y]: [F32x16<S>; 2]) -> Vec3x16<S> {
        Vec3x16 {
            x: (x - self.center.x) * self.lean.x,
            y: (y - self.center.y) * self.lean.y,
            z: F32x16::splat(x.simd, 1.0),
        }
    }

    /// What attributes are multiplied by to make them linear on the screen, at a nearness.
    #[inline(always)]
    pub fn inverse_w<S: Simd>(&self, nearness: F32x16<S>) -> F32x16<S> {
        if self.lens.perspective { nearness } else { F32x16::splat(nearness.simd, 1.0) }
    }

    /// The points of camera space that samples show at a nearness.
    #[inline(always)]
    pub fn position<S: Simd>(&self, [x, y]: [F32x16<S>; 2], nearness: F32x16<S>) -> Vec3x16<S> {
        let z = self.camera_z(nearness);
        let w = if self.lens.perspective { -z } else { F32x16::splat(x.simd, 1.0) };
        Vec3x16 {
            x: (x - self.center.x) * self.focal.x.recip() * w,
            y: (y - self.center.y) * -self.focal.y.recip() * w,
            z,
        }
    }

    /// Just the z of those points.
    #[inline(always)]
    pub fn camera_z<S: Simd>(&self, nearness: F32x16<S>) -> F32x16<S> {
        if self.lens.perspective { -nearness.recip() } else { (nearness - 1.0) * self.depth_span - 1.0 }
    }

    /// The nearness of what is this far in front of the eye, in the world's units.
    pub fn nearness_at(&self, distance_ahead: f64) -> f32 {
        let share = (distance_ahead / self.lens.distance) as f32;
        if self.lens.perspective { share.max(0.0).recip() } else { 1.0 + (1.0 - share) / self.depth_span }
    }

    /// From that camera space to the world.
    pub fn to_world(self) -> DAffine3 {
        DAffine3::from_mat3_translation(self.lens.axes * self.lens.distance, self.lens.eye)
    }

    /// The unit normal, on the eye's side, of a plane whose nearness has these slopes on the screen.
    #[inline(always)]
    pub fn face_normal<S: Simd>(
        &self,
        [per_x, per_y]: [F32x16<S>; 2],
        inverse_w: F32x16<S>,
        toward_eye: Vec3x16<S>,
    ) -> Vec3x16<S> {
        let x = per_x * (-self.focal.x * self.depth_span);
        let y = per_y * (self.focal.y * self.depth_span);
        Vec3x16 { x, y, z: inverse_w - x * toward_eye.x - y * toward_eye.y }.normalized()
    }

    /// Times a relative change in nearness over a number of rows, this gives the true slope.
    pub fn slope_scale(&self) -> f32 {
        self.focal.y * self.depth_span
    }

    /// Times `nearness - 1`, about how far in front of the target a sample is, in scene radii.
    pub fn relief_scale(&self) -> f32 {
        (self.lens.distance / self.lens.scene_radius).min(FARTHEST_RELIEF) as f32 * self.depth_span
    }
}
