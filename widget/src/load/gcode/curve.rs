//! The curves between the ends of a move: arcs and helices (G2, G3), and cubic splines (G5).

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};

/// An arc's chords stay within this many millimetres of it, and within these angles each.
const MOST_SAG: f64 = 0.02;
const CHORD_RADIANS: [f64; 2] = [TAU / 256.0, TAU / 24.0];
/// The fewest and the most for a spline.
const SPLINE_CHORDS: [f64; 2] = [8.0, 256.0];
/// Ends that are nearer than this are one, as after a run of relative moves.
const SAME_PLACE: f64 = 1e-6;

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

    /// What an anticlockwise turn goes around.
    pub fn axis(self) -> DVec3 {
        self.leave(DVec3::Z)
    }

    /// Three steps go round the axes.
    fn leave(self, point: DVec3) -> DVec3 {
        self.enter(self.enter(point))
    }
}

pub(super) enum Curve {
    Arc(Arc),
    /// The four control points of a Bézier curve.
    Spline([DVec3; 4]),
}

impl Curve {
    /// How many chords stand in for it.
    pub fn chords(&self) -> u64 {
        let chords = match self {
            Self::Arc(arc) => {
                let radius = arc.ends[0].truncate().distance(arc.center);
                arc.radians.abs() / (8.0 * MOST_SAG / radius).sqrt().clamp(CHORD_RADIANS[0], CHORD_RADIANS[1])
            }
            // Wang's formula.
            Self::Spline([a, b, c, d]) => {
                let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
                (0.75 * bend / MOST_SAG).sqrt().clamp(SPLINE_CHORDS[0], SPLINE_CHORDS[1])
            }
        };
        (chords.ceil() as u64).max(1)
    }

    /// The point at a share of the way.
    pub fn at(&self, share: f64) -> DVec3 {
        match *self {
            Self::Arc(Arc { plane, ends: [from, to], center, radians }) => {
                let flat = center + DVec2::from_angle(share * radians).rotate(from.truncate() - center);
                plane.leave(flat.extend(from.z + share * (to.z - from.z)))
            }
            Self::Spline([a, b, c, d]) => {
                let middle = b.lerp(c, share);
                a.lerp(b, share).lerp(middle, share).lerp(middle.lerp(c.lerp(d, share), share), share)
            }
        }
    }
}

#[derive(Clone, Copy)]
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
        let [from, to] = ends.map(DVec3::truncate);
        let sense = if is_clockwise { -1.0 } else { 1.0 };
        let center = center.map(|center| plane.enter(center).truncate()).or_else(|| {
            let rise = (radius?.powi(2) - from.distance_squared(to) / 4.0).max(0.0).sqrt();
            Some(from.midpoint(to) + (to - from).try_normalize()?.perp() * rise * sense * radius?.signum())
        })?;
        let turned =
            (sense * (from - center).try_normalize()?.angle_to((to - center).try_normalize()?)).rem_euclid(TAU);
        Some(Self { plane, ends, center, radians: sense * if from.distance(to) < SAME_PLACE { TAU } else { turned } })
    }

    /// The same, after so many full turns.
    pub fn with_more_turns(self, turns: f64) -> Self {
        Self { radians: self.radians + TAU * turns.max(0.0).floor().copysign(self.radians), ..self }
    }
}
