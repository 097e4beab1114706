//! The summed squared distance to a set of planes (Garland and Heckbert, 1997).
//!
//! Each quadric is kept relative to its own vertex. Errors of a ten-thousandth of the model
//! then fit in `f32`, where the usual form about the origin would round them away.

use std::ops::Add;

use glam::{Vec3, Vec3Swizzles};

/// `error(d) = d·Ad + 2 slope·d + error`, for an offset `d` from the vertex.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Quadric {
    /// xx, yy and zz of the symmetric matrix A.
    diagonal: Vec3,
    /// xy, yz and zx.
    mixed: Vec3,
    slope: Vec3,
    pub error: f32,
}

impl Quadric {
    /// For a plane through the vertex. The length of `normal` is the plane's weight.
    #[inline]
    pub fn of_plane(normal: Vec3) -> Self {
        let unit = normal * (normal.length() + f32::MIN_POSITIVE).recip();
        Self { diagonal: normal * unit, mixed: normal * unit.yzx(), ..Self::default() }
    }

    /// The summed weight of the planes.
    #[inline]
    pub fn weight(&self) -> f32 {
        self.diagonal.element_sum()
    }

    #[inline]
    fn times(&self, offset: Vec3) -> Vec3 {
        self.diagonal * offset + self.mixed * offset.yzx() + (self.mixed * offset).zxy()
    }

    /// The same planes, seen from a vertex that has moved by `offset`.
    #[inline]
    pub fn moved(&self, offset: Vec3) -> Self {
        let slope = self.slope + self.times(offset);
        Self { slope, error: self.error + offset.dot(slope + self.slope), ..*self }
    }

    /// The offset with the least error. A weak pull toward zero settles flat and straight places.
    #[inline]
    pub fn best_offset(&self) -> Vec3 {
        const PULL: f32 = 0.02;
        let scale = (self.weight() + f32::MIN_POSITIVE).recip();
        let diagonal = self.diagonal * scale + PULL;
        let mixed = self.mixed * scale;
        let adjugate = Self {
            diagonal: diagonal.yzx() * diagonal.zxy() - mixed.yzx() * mixed.yzx(),
            mixed: mixed.yzx() * mixed.zxy() - mixed * diagonal.zxy(),
            ..Self::default()
        };
        let determinant = diagonal.x * adjugate.diagonal.x + mixed.x * adjugate.mixed.x + mixed.z * adjugate.mixed.z;
        adjugate.times(self.slope * scale) * (-1.0 / determinant)
    }
}

impl Add for Quadric {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            diagonal: self.diagonal + other.diagonal,
            mixed: self.mixed + other.mixed,
            slope: self.slope + other.slope,
            error: self.error + other.error,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_planes_lead_back_to_their_corner() {
        let planes = [Vec3::new(1.0, 0.2, 0.0), Vec3::new(0.0, 1.0, 0.3), Vec3::new(0.1, 0.0, 1.0)];
        let corner = planes.map(Quadric::of_plane).into_iter().fold(Quadric::default(), Add::add);
        let away = Vec3::new(0.3, -0.2, 0.1);
        let seen_from_away = corner.moved(away);
        let expected: f32 = planes.iter().map(|normal| normal.dot(away).powi(2) / normal.length()).sum();
        assert!((seen_from_away.error - expected).abs() < 1e-6);
        assert!((seen_from_away.best_offset() + away).length() < 0.1 * away.length());
    }
}
