//! Where the sun stands, and how the night darkens the ground.

use glam::{DVec3, Vec3};

use super::place::Place;
use crate::basics::angle::wrapped_degrees;
use crate::color::Rgb;

/// What multiplies the ground's colour at night. The continents still show.
const NIGHT: Rgb = Rgb(112, 122, 158);
/// The sun's heights, in degrees, between which day turns into night: about the civil twilight.
const TWILIGHT: [f32; 2] = [-7.0, 3.0];

/// Where the sun is overhead at a Unix time, by the Astronomical Almanac's formulas of low precision. They hold to 0.01°
/// from 1950 to 2050.
pub(super) fn subsolar_point(unix_seconds: f64) -> Place {
    /// Noon on 1 January 2000.
    const J2000: f64 = 946_728_000.0;
    let days = (unix_seconds - J2000) / 86_400.0;
    let mean_longitude = 280.460 + 0.985_647_4 * days;
    let mean_anomaly = (357.528 + 0.985_600_3 * days).to_radians();
    let ecliptic_longitude =
        (mean_longitude + 1.915 * mean_anomaly.sin() + 0.020 * (2.0 * mean_anomaly).sin()).to_radians();
    let obliquity = (23.439 - 4e-7 * days).to_radians();
    let declination = (obliquity.sin() * ecliptic_longitude.sin()).asin();
    let right_ascension = (obliquity.cos() * ecliptic_longitude.sin()).atan2(ecliptic_longitude.cos());
    let sidereal_time = 280.460_618 + 360.985_647_366 * days;
    Place::new(declination.to_degrees(), wrapped_degrees(right_ascension.to_degrees() - sidereal_time))
}

/// What multiplies the colour of the ground in a direction.
pub(super) fn shade(direction: Vec3, toward_sun: DVec3) -> Rgb {
    let [dusk, day] = TWILIGHT.map(|degrees| degrees.to_radians().sin());
    let daylight = ((direction.dot(toward_sun.as_vec3()) - dusk) / (day - dusk)).clamp(0.0, 1.0);
    Rgb::from_levels(NIGHT.levels().lerp(Rgb::WHITE.levels(), daylight))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_follows_the_seasons_and_the_equation_of_time() {
        // Noon in UTC on 21 June 2026, and 18:00 on 3 November, when a sundial is 16.4 minutes fast.
        assert_eq!(subsolar_point(1_782_043_200.0).to_string(), "23.4°N 0.5°E");
        assert_eq!(subsolar_point(1_793_728_800.0).to_string(), "15.2°S 94.1°W");
    }
}
