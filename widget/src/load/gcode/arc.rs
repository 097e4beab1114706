//! The arcs and helices of G2 and G3.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};

/// An arc's chords stay within this many millimetres of it, and within these angles each.
const MOST_SAG: f64 = 0.02;
const CHORD_RADIANS: [f64; 2] = [TAU / 256.0, TAU / 24.0];

/// Named so that anticlockwise turns the first axis toward the second.
#[derive(Clone, Copy, Default)]
pub(super) enum Plane {
    #[default]
    Xy,
    Zx,
    Yz,
}

impl Plane {
    /// To coordinates in which this is the plane of x and y.
    fn enter(self, point: DVec3) -> DVec3 {
        match self {
            Self::Xy => point,
            Self::Zx => point.zxy(),
            Self::Yz => point.yzx(),
        }
    }

    /// Three steps go round the axes.
    fn leave(self, point: DVec3) -> DVec3 {
        self.enter(self.enter(point))
    }
}

pub(super) struct Arc {
    plane: Plane,
    /// These are in the plane's coordinates.
    ends: [DVec3; 2],
    center: DVec2,
    /// Positive if anticlockwise.
    radians: f64,
}

impl Arc {
    /// A negative `radius` asks for the longer way round. `None` if the arc is not determined.
    pub fn new(
        ends: [DVec3; 2],
        center: Option<DVec3>,
        radius: Option<f64>,
        is_clockwise: bool,
        plane: Plane,
    ) -> Option<Self> {
        let ends = ends.map(|end| plane.enter(end));
        let ([from, to], sense) = (ends.map(DVec3::truncate), if is_clockwise { -1.0 } else { 1.0 });
        let center = center.map(|center| plane.enter(center).truncate()).or_else(|| {
            let rise = (radius?.powi(2) - from.distance_squared(to) / 4.0).max(0.0).sqrt();
            Some(from.midpoint(to) + (to - from).try_normalize()?.perp() * rise * sense * radius?.signum())
        })?;
        let turned =
            (sense * (from - center).try_normalize()?.angle_to((to - center).try_normalize()?)).rem_euclid(TAU);
        Some(Self { plane, ends, center, radians: sense * if from == to { TAU } else { turned } })
    }

    /// The corners between its chords, without its ends.
    pub fn corners(&self) -> impl Iterator<Item = DVec3> {
        let ([from, to], spoke) = (self.ends, self.ends[0].truncate() - self.center);
        let chord_radians = (8.0 * MOST_SAG / spoke.length()).sqrt().clamp(CHORD_RADIANS[0], CHORD_RADIANS[1]);
        let chords = (self.radians.abs() / chord_radians).ceil() as u32;
        (1..chords).map(move |chord| f64::from(chord) / f64::from(chords)).map(move |share| {
            let flat = self.center + DVec2::from_angle(share * self.radians).rotate(spoke);
            self.plane.leave(flat.extend(from.z + share * (to.z - from.z)))
        })
    }
}
