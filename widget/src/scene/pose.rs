//! Position, orientation and size.

use glam::{DAffine3, DMat3, EulerRot, Quat, Vec3, Vec4};

use crate::numbers::{Point, Scale, vector};

/// An orientation. The constructors name the order of a quaternion's parts, and normalise it.
///
/// A quaternion that is zero, NaN or infinite gives a rotation that a [`Scene`](crate::Scene)
/// ignores, so one bad reading from a sensor leaves the object as it was.
///
/// ```
/// # use ratatui_viewport3d::{Mesh, Object, Rotation};
/// // An arrow that was made along +x, turned into the wind.
/// let turn = Rotation::between([1.0, 0.0, 0.0], [0.0, 3.0, 0.0]);
/// let vane = Object::new(Mesh::arrow([0.0; 3], [1.0, 0.0, 0.0], 0.05)).with_rotation(turn);
/// let [_, _, yaw] = turn.to_roll_pitch_yaw();
/// assert_eq!(yaw.to_degrees().round(), 90.0);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rotation(Quat);

impl Rotation {
    /// No rotation.
    pub const IDENTITY: Self = Self(Quat::IDENTITY);

    /// From a quaternion with the scalar last, as in glam, nalgebra's coordinates, ROS and glTF.
    #[must_use]
    pub fn from_xyzw(quaternion: impl Into<[f32; 4]>) -> Self {
        Self(Quat::from_vec4(Vec4::from(quaternion.into()).as_dvec4().normalize().as_vec4()))
    }

    /// From a quaternion with the scalar first, as most inertial sensors send it.
    #[must_use]
    pub fn from_wxyz(quaternion: impl Into<[f32; 4]>) -> Self {
        let [w, x, y, z] = quaternion.into();
        Self::from_xyzw([x, y, z, w])
    }

    /// An anticlockwise turn, when seen from the tip of `axis`.
    #[must_use]
    pub fn from_axis_angle<Form>(axis: impl Point<Form>, radians: f32) -> Self {
        let (sine, cosine) = (radians / 2.0).sin_cos();
        let axis = vector(axis);
        Self::from_xyzw((axis / axis.length() * sine).extend(cosine))
    }

    /// Turns about the fixed x, y and z axes, in that order, as in ROS and URDF. With +x forward and
    /// +z up, those are a vehicle's roll, pitch and yaw, in radians.
    #[must_use]
    pub fn from_roll_pitch_yaw(roll: f32, pitch: f32, yaw: f32) -> Self {
        Self::from_xyzw(Quat::from_euler(EulerRot::ZYX, yaw, pitch, roll))
    }

    /// The shortest turn that takes one direction to another.
    #[must_use]
    pub fn between<A, B>(from: impl Point<A>, to: impl Point<B>) -> Self {
        let [from, to] = [vector(from).try_normalize(), vector(to).try_normalize()];
        Self(from.zip(to).map_or(Quat::NAN, |(from, to)| Quat::from_rotation_arc(from, to)))
    }

    /// The angles that [`Self::from_roll_pitch_yaw`] takes. The pitch is from -π/2 to π/2.
    #[must_use]
    pub fn to_roll_pitch_yaw(self) -> [f32; 3] {
        let (yaw, pitch, roll) = self.0.to_euler(EulerRot::ZYX);
        [roll, pitch, yaw]
    }

    /// This rotation followed by `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self::from_xyzw(next.0 * self.0)
    }

    /// The rotation that is `share` of the shortest way to `other`, from 0 to 1 (spherical linear interpolation).
    #[must_use]
    pub fn blend(self, other: Self, share: f32) -> Self {
        match share {
            ..=0.0 => self,
            1.0.. => other,
            _ => Self::from_xyzw(self.0.slerp(other.0, share)),
        }
    }

    /// The rotation that undoes this one. `start.inverse()` re-zeroes a sensor.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self(self.0.conjugate())
    }

    /// The unit quaternion, with the scalar first.
    #[must_use]
    pub fn to_wxyz(self) -> [f32; 4] {
        let [x, y, z, w] = self.to_xyzw();
        [w, x, y, z]
    }

    /// The unit quaternion, with the scalar last.
    #[must_use]
    pub fn to_xyzw(self) -> [f32; 4] {
        self.0.to_array()
    }
}

/// Where an object is relative to its parent: scaled, then rotated, then moved.
///
/// ```
/// # use ratatui_viewport3d::{Pose, Rotation};
/// let tilt = Rotation::from_axis_angle([1.0, 0.0, 0.0], 0.3);
/// let pose = Pose::at([0.0, 2.0, 0.0]).with_rotation(tilt).with_scale([0.5; 3]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose {
    position: Vec3,
    rotation: Rotation,
    scale: Vec3,
}

impl Default for Pose {
    fn default() -> Self {
        Self::at([0.0; 3])
    }
}

impl Pose {
    /// At this position, unrotated and at its own size.
    #[must_use]
    pub fn at<Form>(position: impl Point<Form>) -> Self {
        Self { position: vector(position), rotation: Rotation::IDENTITY, scale: Vec3::ONE }
    }

    /// Sets the position.
    #[must_use]
    pub fn with_position<Form>(self, position: impl Point<Form>) -> Self {
        Self { position: vector(position), ..self }
    }

    /// Sets the orientation.
    #[must_use]
    pub fn with_rotation(self, rotation: Rotation) -> Self {
        Self { rotation, ..self }
    }

    /// Sets the factor along each of the object's own axes.
    #[must_use]
    pub fn with_scale<Form>(self, scale: impl Scale<Form>) -> Self {
        Self { scale: vector(scale.factors()), ..self }
    }

    /// The position.
    #[must_use]
    pub fn position(&self) -> [f32; 3] {
        self.position.into()
    }

    /// The orientation.
    #[must_use]
    pub fn rotation(&self) -> Rotation {
        self.rotation
    }

    /// The factor along each axis.
    #[must_use]
    pub fn scale(&self) -> [f32; 3] {
        self.scale.into()
    }

    /// The pose that is `share` of the way to `other`, from 0 to 1. The position moves in a straight line, and the
    /// rotation takes the shortest way.
    #[must_use]
    pub fn blend(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self {
            position: self.position.lerp(other.position, share),
            rotation: self.rotation.blend(other.rotation, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }

    /// Any shear is lost.
    pub(crate) fn of_transform(transform: DAffine3) -> Self {
        let (scale, rotation, position) = transform.to_scale_rotation_translation();
        Self { position: position.as_vec3(), rotation: Rotation(rotation.as_quat()), scale: scale.as_vec3() }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.position.is_finite() && self.rotation.0.is_finite() && self.scale.is_finite()
    }

    pub(crate) fn transform(&self) -> DAffine3 {
        // Most objects are never turned, and normalising a rotation takes a root and a division.
        if self.rotation == Rotation::IDENTITY {
            return DAffine3::from_mat3_translation(DMat3::from_diagonal(self.scale.into()), self.position.into());
        }
        let rotation = self.rotation.0.as_dquat().normalize();
        DAffine3::from_scale_rotation_translation(self.scale.into(), rotation, self.position.into())
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use glam::DVec3;

    use super::*;

    #[test]
    fn a_quaternion_comes_back_normalised_in_either_order() {
        let rotation = Rotation::from_wxyz([8.0, 2.0, 4.0, 4.0]);
        assert_eq!((rotation.to_wxyz(), rotation.to_xyzw()), ([0.8, 0.2, 0.4, 0.4], [0.2, 0.4, 0.4, 0.8]));
    }

    #[test]
    fn rotations_follow_in_order_and_the_inverse_undoes_one() {
        let [about_z, about_x] = [Vec3::Z, Vec3::X].map(|axis| Rotation::from_axis_angle(axis, FRAC_PI_2));
        let moved = |rotation| Pose::at([0.0, 0.0, 5.0]).with_rotation(rotation).transform().transform_point3(DVec3::X);
        assert!(moved(about_z.then(about_x)).abs_diff_eq(DVec3::Z * 6.0, 1e-6));
        assert!(moved(about_z.then(about_x).then(about_x.inverse())).abs_diff_eq(DVec3::new(0.0, 1.0, 5.0), 1e-6));
    }
}
