//! Brings an angle into one turn about zero.

use std::f64::consts::PI;

/// The same angle, from -π to π.
pub(crate) fn wrapped(radians: f64) -> f64 {
    within_half_turn(radians, PI)
}

/// The same angle, from -180° to 180°.
#[cfg(feature = "globe")]
pub(crate) fn wrapped_degrees(degrees: f64) -> f64 {
    within_half_turn(degrees, 180.0)
}

fn within_half_turn(angle: f64, half_turn: f64) -> f64 {
    if angle.abs() <= half_turn { angle } else { (angle + half_turn).rem_euclid(2.0 * half_turn) - half_turn }
}
