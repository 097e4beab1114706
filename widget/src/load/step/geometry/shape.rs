//! The kinds of surface. Cylinders, cones, spheres and tori are all a profile that is turned about an axis.

use std::f64::consts::TAU;
use std::rc::Rc;

use glam::{DAffine3, DVec2, DVec3};

use super::curve::{Axes, Curve, quarter_turns};
use super::interval::Interval;
use super::space::Space;
use super::spline::SplineSurface;
use crate::load::error::Result;
use crate::load::step::effort::Effort;
use crate::load::step::exchange::Entity;

#[derive(Clone)]
pub(crate) enum Shape {
    Plane(Axes),
    Revolved(Revolved),
    /// u runs along the curve, and v along the unit vector.
    Extruded(Curve, DVec3),
    Spline(Rc<SplineSurface>),
}

impl Shape {
    pub fn read(space: Space, surface: &Entity, effort: &mut Effort) -> Result<Self> {
        let length = |index: usize| space.length(surface, index);
        Ok(match surface.kind() {
            "PLANE" => {
                let placement = space.placement(surface.id(1)?)?;
                Self::Plane(Axes { origin: placement.translation, x: placement.x_axis, y: placement.y_axis })
            }
            "CYLINDRICAL_SURFACE" => Revolved::line(space.placement(surface.id(1)?)?, length(2)?, 0.0),
            "CONICAL_SURFACE" => {
                Revolved::line(space.placement(surface.id(1)?)?, length(2)?, surface.number(3)? * space.radians)
            }
            "SPHERICAL_SURFACE" => Revolved::circle(space.placement(surface.id(1)?)?, 0.0, length(2)?),
            "TOROIDAL_SURFACE" | "DEGENERATE_TOROIDAL_SURFACE" => {
                Revolved::circle(space.placement(surface.id(1)?)?, length(2)?, length(3)?)
            }
            "SURFACE_OF_REVOLUTION" => {
                Revolved::any(space.placement(surface.id(2)?)?, Curve::read(space, surface.id(1)?)?)
            }
            "SURFACE_OF_LINEAR_EXTRUSION" => {
                Self::Extruded(Curve::read(space, surface.id(1)?)?, space.vector(surface.id(2)?)?.normalize())
            }
            "B_SPLINE_SURFACE"
            | "B_SPLINE_SURFACE_WITH_KNOTS"
            | "BEZIER_SURFACE"
            | "UNIFORM_SURFACE"
            | "QUASI_UNIFORM_SURFACE" => {
                let mut spline = SplineSurface::read(space, surface)?;
                effort.spend(spline.cost_of_survey())?;
                spline.survey();
                Self::Spline(spline.into())
            }
            _ => return Err(surface.unsupported()),
        })
    }

    pub fn domain(&self) -> [Interval; 2] {
        match self {
            Self::Plane(_) => [Interval::ENDLESS; 2],
            Self::Revolved(revolved) => [Interval::TURN, revolved.profile_domain()],
            Self::Extruded(curve, _) => [curve.domain(), Interval::ENDLESS],
            Self::Spline(spline) => spline.knots.each_ref().map(|knots| knots.domain),
        }
    }

    /// As for a [curve](Curve::breaks), along u or v.
    pub fn breaks(&self, axis: usize, low: f64, high: f64) -> Vec<f64> {
        match (self, axis) {
            (Self::Revolved(_), 0) => quarter_turns(low, high),
            (Self::Revolved(Revolved { profile: curve, .. }), _) | (Self::Extruded(curve, _), 0) => {
                curve.breaks(low, high)
            }
            (Self::Spline(spline), _) => spline.knots[axis].domain.repeat(&spline.knots[axis].breaks, low, high),
            _ => Vec::new(),
        }
    }

    /// The steps of one evaluation.
    pub fn cost(&self) -> usize {
        match self {
            Self::Plane(_) => 1,
            Self::Revolved(Revolved { profile: curve, .. }) | Self::Extruded(curve, _) => 2 * curve.cost(),
            Self::Spline(spline) => spline.cost(),
        }
    }

    /// The point, and the derivatives along u and v.
    pub fn at(&self, uv: DVec2) -> [DVec3; 3] {
        match self {
            Self::Plane(Axes { origin, x, y }) => [origin + x * uv.x + y * uv.y, *x, *y],
            Self::Revolved(revolved) => revolved.at(uv),
            Self::Extruded(curve, direction) => {
                let (point, slope) = curve.at(uv.x);
                [point + direction * uv.y, slope, *direction]
            }
            Self::Spline(spline) => spline.at(uv),
        }
    }
}

/// u is the angle by which the profile is turned, and v runs along the profile.
#[derive(Clone)]
pub(crate) struct Revolved {
    origin: DVec3,
    axis: DVec3,
    /// From the axis toward the part of the profile that is used. One that crosses the axis makes two surfaces.
    outward: DVec3,
    pub profile: Curve,
}

impl Revolved {
    fn about(placement: DAffine3, profile: Curve) -> Self {
        Self { origin: placement.translation, axis: placement.z_axis, outward: placement.x_axis, profile }
    }

    fn line(placement: DAffine3, radius: f64, half_angle: f64) -> Shape {
        let origin = placement.translation + placement.x_axis * radius;
        let step = placement.x_axis * half_angle.sin() + placement.z_axis * half_angle.cos();
        Shape::Revolved(Self::about(placement, Curve::Line { origin, step }))
    }

    fn circle(placement: DAffine3, major_radius: f64, minor_radius: f64) -> Shape {
        let origin = placement.translation + placement.x_axis * major_radius;
        let axes = Axes { origin, x: placement.x_axis * minor_radius, y: placement.z_axis * minor_radius };
        Shape::Revolved(Self::about(placement, Curve::Ellipse(axes)))
    }

    fn any(placement: DAffine3, profile: Curve) -> Shape {
        const SAMPLES: usize = 8;
        let mut revolved = Self::about(placement, profile);
        let mut farthest = DVec3::ZERO;
        for sample in 0..=SAMPLES {
            let (point, _) = revolved.profile.at(revolved.profile.domain().at(sample as f64 / SAMPLES as f64));
            let radial = revolved.radial(point);
            // Where both sides are as far, the one that the profile starts on wins.
            if radial.length() > 1.001 * farthest.length() {
                farthest = radial;
            }
        }
        revolved.outward = farthest.normalize_or(revolved.outward);
        Shape::Revolved(revolved)
    }

    /// The surface that the profile makes beyond the axis.
    pub fn other_side(&self) -> Self {
        Self { outward: -self.outward, ..self.clone() }
    }

    fn radial(&self, point: DVec3) -> DVec3 {
        (point - self.origin).reject_from_normalized(self.axis)
    }

    /// The stretch of the profile that is on the outward side of the axis.
    fn profile_domain(&self) -> Interval {
        /// A profile that comes this near to the axis, for its size, touches it. A line that slopes less is parallel.
        const ROUNDING: f64 = 1e-7;
        match self.profile {
            Curve::Line { origin, step } if step.dot(self.outward).abs() > ROUNDING * step.length() => {
                let rate = step.dot(self.outward);
                let apex = -self.radial(origin).dot(self.outward) / rate;
                let is_skew = self.radial(origin + step * apex).length() > ROUNDING * (origin.length() + step.length());
                match (is_skew, rate > 0.0) {
                    (true, _) => Interval::ENDLESS,
                    (false, true) => Interval::new(apex, f64::INFINITY),
                    (false, false) => Interval::new(f64::NEG_INFINITY, apex),
                }
            }
            Curve::Ellipse(Axes { origin, x, y }) => {
                let swing = DVec2::new(x.dot(self.outward), y.dot(self.outward));
                let cosine = -self.radial(origin).dot(self.outward) / swing.length();
                if cosine.abs() < 1.0 + ROUNDING {
                    let half = cosine.clamp(-1.0, 1.0).acos();
                    Interval::new(swing.to_angle() - half, swing.to_angle() + half)
                } else {
                    Interval::TURN
                }
            }
            _ => self.profile.domain(),
        }
    }

    fn at(&self, uv: DVec2) -> [DVec3; 3] {
        let (sine, cosine) = uv.x.sin_cos();
        let turned = |vector: DVec3| {
            let along = self.axis * vector.dot(self.axis);
            along + (vector - along) * cosine + self.axis.cross(vector) * sine
        };
        let (point, slope) = self.profile.at(uv.y);
        let offset = turned(point - self.origin);
        [self.origin + offset, self.axis.cross(offset), turned(slope)]
    }

    /// The parameters of a point on it. They are exact if the profile lies in a plane with the axis.
    pub fn parameters_of(&self, point: DVec3) -> DVec2 {
        let radial = self.radial(point);
        let mut v = self.profile.parameter_of(point - radial + self.outward * radial.length(), DVec3::ZERO);
        let domain = self.profile_domain();
        if let Curve::Ellipse(_) = self.profile {
            v -= ((v - domain.at(0.5)) / TAU).round() * TAU;
        }
        let v = domain.limit(v);
        let unturned = self.radial(self.profile.at(v).0);
        let unturned = if unturned.length() > radial.length() / 2.0 { unturned } else { self.outward };
        DVec2::new(unturned.cross(radial).dot(self.axis).atan2(unturned.dot(radial)), v)
    }
}
