//! Latitude, longitude and height, and the great circles between places.

use std::fmt;

use glam::DVec3;

use crate::basics::angle::wrapped_degrees;
use crate::numbers::Number;

/// The Earth's mean radius, in kilometres.
const RADIUS: f64 = 6371.0;

/// A place on the Earth, or above it. It converts from `(latitude, longitude)` and `(latitude, longitude, height)`.
///
/// ```
/// # use ratatui_viewport3d::globe::Place;
/// let lima = Place::from((-12.05, -77.04));
/// assert_eq!(format!("{lima:.2}"), "12.05°S 77.04°W");
/// ```
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Place {
    /// In degrees, positive to the north.
    pub latitude: f64,
    /// In degrees, positive to the east.
    pub longitude: f64,
    /// In kilometres above the ground.
    pub height: f64,
}

impl Place {
    /// A place on the ground.
    #[must_use]
    pub fn new(latitude: impl Number, longitude: impl Number) -> Self {
        Self { latitude: latitude.to_f64(), longitude: longitude.to_f64(), height: 0.0 }
    }

    /// Where it is in the [globe's scene](crate::Globe::viewport_mut). There the Earth has a radius of 1, +y points north,
    /// and +z at latitude and longitude 0.
    #[must_use]
    pub fn to_point(self) -> [f32; 3] {
        self.point().as_vec3().into()
    }

    /// A latitude past a pole is most often a longitude in the wrong place, and is better not shown.
    pub(super) fn is_valid(self) -> bool {
        self.latitude.abs() <= 90.0 && self.longitude.is_finite() && (self.height as f32).is_finite()
    }

    pub(super) fn direction(self) -> DVec3 {
        let (north, outward) = self.latitude.to_radians().sin_cos();
        let (east, front) = self.longitude.to_radians().sin_cos();
        DVec3::new(outward * east, north, outward * front)
    }

    /// From the Earth's centre, in its radii. What is under the ground shows on it.
    pub(super) fn radius(self) -> f64 {
        1.0 + self.height.max(0.0) / RADIUS
    }

    pub(super) fn point(self) -> DVec3 {
        self.direction() * self.radius()
    }

    /// The ground under a point.
    pub(super) fn under(point: DVec3) -> Self {
        Self::new(point.y.atan2(point.x.hypot(point.z)).to_degrees(), point.x.atan2(point.z).to_degrees())
    }

    /// The length of the great circle to another place, in radians.
    pub(super) fn angle_to(self, other: Self) -> f64 {
        let [from, to] = [self, other].map(Self::direction);
        from.cross(to).length().atan2(from.dot(to))
    }

    /// A share of the way along that. Between opposite places, it leads north.
    pub(super) fn toward(self, other: Self, share: f64) -> Self {
        /// A shorter part across the direction is rounding error.
        const NOISE: f64 = 1e-9;
        let from = self.direction();
        let across = other.direction().reject_from_normalized(from);
        let north = Self { latitude: self.latitude + 90.0, ..self }.direction();
        let heading = if across.length() > NOISE { across.normalize() } else { north };
        let (sine, cosine) = (self.angle_to(other) * share).sin_cos();
        Self {
            height: self.height + (other.height - self.height) * share,
            ..Self::under(from * cosine + heading * sine)
        }
    }
}

/// A NaN equals a NaN, so that a route with a gap equals itself.
impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        let same = |own: f64, others: f64| own == others || own.is_nan() && others.is_nan();
        same(self.latitude, other.latitude) && same(self.longitude, other.longitude) && same(self.height, other.height)
    }
}

impl<A: Number, B: Number> From<(A, B)> for Place {
    fn from((latitude, longitude): (A, B)) -> Self {
        Self::new(latitude, longitude)
    }
}

impl<A: Number, B: Number, C: Number> From<(A, B, C)> for Place {
    fn from((latitude, longitude, height): (A, B, C)) -> Self {
        Self { height: height.to_f64(), ..Self::new(latitude, longitude) }
    }
}

impl<P: Copy + Into<Self>> From<&P> for Place {
    fn from(place: &P) -> Self {
        (*place).into()
    }
}

/// Such as `59.9°N 10.7°E`, with one decimal unless the format asks for more.
impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = formatter.precision().unwrap_or(1);
        let longitude = wrapped_degrees(self.longitude);
        let north = if self.latitude < 0.0 { 'S' } else { 'N' };
        let east = if longitude < 0.0 { 'W' } else { 'E' };
        write!(formatter, "{:.decimals$}°{north} {:.decimals$}°{east}", self.latitude.abs(), longitude.abs())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_great_circle_is_the_short_way() {
        let halfway = |from: (i32, i32), to: (i32, i32)| Place::from(from).toward(to.into(), 0.5);
        assert_eq!(halfway((10, 170), (-10, -150)).to_string().replace('S', "N"), "0.0°N 170.0°W");
        // tan(latitude) = tan 45° / cos 45°
        assert_eq!(halfway((45, 0), (45, 90)).to_string(), "54.7°N 45.0°E");
        assert!((halfway((0, 0), (0, 180)).latitude - 90.0).abs() < 1e-6);
        assert_eq!(halfway((5, 5), (5, 5)).to_string(), "5.0°N 5.0°E");
    }
}
