//! Lines, conics and splines: a point for a parameter, and the parameter of a point.

use std::f64::consts::{FRAC_PI_2, PI};
use std::rc::Rc;

use glam::DVec3;

use super::interval::Interval;
use super::space::Space;
use super::spline::SplineCurve;
use crate::load::error::Result;
use crate::load::step::exchange::{Entity, Id};

/// A curve may be trimmed and lie on a surface, but is not wrapped without end.
const DEEPEST_WRAPPING: usize = 8;
/// From a seed, Newton's method has settled after a few.
const NEWTON_STEPS: usize = 12;

/// A conic's centre or vertex, and the two vectors that its coordinates count.
#[derive(Clone, Copy)]
pub(crate) struct Axes {
    pub origin: DVec3,
    pub x: DVec3,
    pub y: DVec3,
}

#[derive(Clone)]
pub(crate) enum Curve {
    Line {
        origin: DVec3,
        step: DVec3,
    },
    /// At (cos t, sin t). A circle is one too.
    Ellipse(Axes),
    /// At (cosh t, sinh t).
    Hyperbola(Axes),
    /// At (t², t).
    Parabola(Axes),
    Spline(Rc<SplineCurve>),
}

impl Curve {
    /// Of a trimmed curve it gives the whole, since an edge's vertices trim it.
    pub fn read(space: Space, mut id: Id) -> Result<Self> {
        let mut is_reversed = false;
        for _ in 0..DEEPEST_WRAPPING {
            let curve = space.exchange.get(id)?;
            if curve.is("TRIMMED_CURVE") {
                is_reversed ^= !curve.flag(4);
            } else if !["SURFACE_CURVE", "SEAM_CURVE", "INTERSECTION_CURVE"].iter().any(|kind| curve.is_like(kind)) {
                let curve = Self::read_plain(space, &curve)?;
                return Ok(if is_reversed { curve.reversed() } else { curve });
            }
            id = curve.id(1)?;
        }
        Err(space.exchange.get(id)?.invalid("is a curve that is defined by itself"))
    }

    fn read_plain(space: Space, curve: &Entity) -> Result<Self> {
        let axes = |x: f64, y: f64| {
            if !(x.is_normal() && y.is_normal()) {
                return Err(curve.invalid("is a curve without a size"));
            }
            let placement = space.placement(curve.id(1)?)?;
            Ok(Axes { origin: placement.translation, x: placement.x_axis * x, y: placement.y_axis * y })
        };
        let length = |index: usize| space.length(curve, index);
        Ok(match curve.kind() {
            "LINE" => Self::Line { origin: space.point(curve.id(1)?)?, step: space.vector(curve.id(2)?)? },
            "CIRCLE" => Self::Ellipse(axes(length(2)?, length(2)?)?),
            "ELLIPSE" => Self::Ellipse(axes(length(2)?, length(3)?)?),
            "HYPERBOLA" => Self::Hyperbola(axes(length(2)?, length(3)?)?),
            "PARABOLA" => Self::Parabola(axes(length(2)?, 2.0 * length(2)?)?),
            "POLYLINE" => Self::Spline(SplineCurve::read_polyline(space, curve)?.into()),
            "B_SPLINE_CURVE"
            | "B_SPLINE_CURVE_WITH_KNOTS"
            | "BEZIER_CURVE"
            | "UNIFORM_CURVE"
            | "QUASI_UNIFORM_CURVE" => Self::Spline(SplineCurve::read(space, curve)?.into()),
            _ => return Err(curve.unsupported()),
        })
    }

    /// The same points, at the negated parameters.
    fn reversed(self) -> Self {
        let mirrored = |axes: Axes| Axes { y: -axes.y, ..axes };
        match self {
            Self::Line { origin, step } => Self::Line { origin, step: -step },
            Self::Ellipse(axes) => Self::Ellipse(mirrored(axes)),
            Self::Hyperbola(axes) => Self::Hyperbola(mirrored(axes)),
            Self::Parabola(axes) => Self::Parabola(mirrored(axes)),
            Self::Spline(spline) => Self::Spline(spline.reversed().into()),
        }
    }

    pub fn domain(&self) -> Interval {
        match self {
            Self::Ellipse(_) => Interval::TURN,
            Self::Spline(spline) => spline.knots.domain,
            _ => Interval::ENDLESS,
        }
    }

    /// The parameters between two at which it may start to bend another way.
    pub fn breaks(&self, low: f64, high: f64) -> Vec<f64> {
        match self {
            Self::Ellipse(_) => quarter_turns(low, high),
            Self::Spline(spline) => spline.knots.domain.repeat(&spline.knots.breaks, low, high),
            _ => Vec::new(),
        }
    }

    /// The steps of one evaluation.
    pub fn cost(&self) -> usize {
        /// A sine and a cosine.
        const OF_A_CONIC: usize = 8;
        if let Self::Spline(spline) = self { OF_A_CONIC + spline.cost() } else { OF_A_CONIC }
    }

    /// The steps that laying out its seeds took.
    pub fn cost_of_reading(&self) -> usize {
        if let Self::Spline(spline) = self { spline.seeds.len() * self.cost() } else { 0 }
    }

    /// The steps of [`Self::parameter_of`].
    pub fn cost_of_search(&self) -> usize {
        if let Self::Spline(spline) = self { spline.seeds.len() + NEWTON_STEPS * self.cost() } else { self.cost() }
    }

    /// The point and the derivative.
    pub fn at(&self, t: f64) -> (DVec3, DVec3) {
        match self {
            Self::Line { origin, step } => (origin + step * t, *step),
            Self::Ellipse(Axes { origin, x, y }) => {
                let (sine, cosine) = t.sin_cos();
                (origin + x * cosine + y * sine, y * cosine - x * sine)
            }
            Self::Hyperbola(Axes { origin, x, y }) => {
                (origin + x * t.cosh() + y * t.sinh(), x * t.sinh() + y * t.cosh())
            }
            Self::Parabola(Axes { origin, x, y }) => (origin + x * t * t + y * t, x * 2.0 * t + y),
            Self::Spline(spline) => spline.at(t),
        }
    }

    /// The parameter of a point that lies on it, or nearly. Distances along the unit vector `ignored` do not count,
    /// which may be zero.
    pub fn parameter_of(&self, point: DVec3, ignored: DVec3) -> f64 {
        let flat = |vector: DVec3| vector - ignored * vector.dot(ignored);
        let coordinates = |&Axes { origin, x, y }: &Axes| {
            let offset = flat(point - origin);
            let normal = flat(x).cross(flat(y));
            [offset.cross(flat(y)), flat(x).cross(offset)].map(|area| area.dot(normal) / normal.length_squared())
        };
        match self {
            Self::Line { origin, step } => flat(point - origin).dot(*step) / flat(*step).length_squared(),
            Self::Ellipse(axes) => {
                let [cosine, sine] = coordinates(axes);
                sine.atan2(cosine)
            }
            Self::Hyperbola(axes) => coordinates(axes)[1].asinh(),
            Self::Parabola(axes) => coordinates(axes)[1],
            Self::Spline(spline) => nearest_on_spline(spline, point, &flat),
        }
    }
}

pub(super) fn quarter_turns(low: f64, high: f64) -> Vec<f64> {
    Interval::TURN.repeat(&[0.0, FRAC_PI_2, PI, PI + FRAC_PI_2], low, high)
}

fn nearest_on_spline(spline: &SplineCurve, point: DVec3, flat: &dyn Fn(DVec3) -> DVec3) -> f64 {
    let mut nearest = f64::INFINITY;
    let mut parameter = spline.knots.domain.start;
    for pair in spline.seeds.windows(2) {
        let chord = flat(pair[1].1 - pair[0].1);
        let offset = flat(point - pair[0].1);
        let share = share_along(chord, offset);
        let distance = offset.distance_squared(chord * share);
        if distance < nearest {
            nearest = distance;
            parameter = Interval::new(pair[0].0, pair[1].0).at(share);
        }
    }
    let miss = |parameter: f64| {
        let (on_curve, slope) = spline.at(parameter);
        (flat(point - on_curve), flat(slope))
    };
    let (mut offset, mut slope) = miss(parameter);
    let mut damping = 1.0;
    for _ in 0..NEWTON_STEPS {
        let tried = spline.knots.domain.limit(parameter + damping * offset.dot(slope) / slope.length_squared());
        let (new_offset, new_slope) = miss(tried);
        if new_offset.length_squared() < offset.length_squared() {
            parameter = tried;
            (offset, slope) = (new_offset, new_slope);
        } else {
            damping /= 2.0;
        }
    }
    parameter
}

/// How far along a chord the point is that lies nearest to an offset from its start, from 0 to 1.
pub(crate) fn share_along(chord: DVec3, offset: DVec3) -> f64 {
    let share = offset.dot(chord) / chord.length_squared();
    if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
}
