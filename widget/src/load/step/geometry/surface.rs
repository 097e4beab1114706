//! The surface of one face: its points and normals, its poles, and the parameters of a point on it.

use glam::{DMat2, DVec2, DVec3, Vec2Swizzles};

use super::curve::Axes;
use super::interval::Interval;
use super::shape::Shape;
use super::space::Space;
use super::spline::SplineSurface;
use crate::load::error::Result;
use crate::load::step::effort::Effort;
use crate::load::step::exchange::Id;

/// A surface may be trimmed and offset, but is not wrapped without end.
const DEEPEST_WRAPPING: usize = 8;
const MOST_NEWTON_STEPS: usize = 24;
/// Newton's method has settled when a step moves the point by less than this share of the tolerance.
const SETTLED: f64 = 1e-5;
/// A search that ends within this share of the tolerance has found the right sheet of a folded surface.
const NEAR_ENOUGH: f64 = 0.05;
/// The nearest seed may lie on another sheet, as on a thread, so this many are tried.
const SEEDS_TRIED: usize = 6;
/// A side of the domain is a pole if it is shorter than this share of the line across the middle.
const COLLAPSED: f64 = 1e-4;

/// A side of the domain that is a single point, such as the tip of a cone. u has no meaning there.
#[derive(Clone, Copy)]
pub(crate) struct Pole {
    pub v: f64,
    pub position: DVec3,
}

#[derive(Clone)]
pub(crate) struct Surface {
    shape: Shape,
    /// Along the shape's normal.
    offset: f64,
    /// Whether u and v have changed places, which turns the normal round.
    pub is_transposed: bool,
    pub domain: [Interval; 2],
    /// At the start and at the end of v.
    pub poles: [Option<Pole>; 2],
}

impl Surface {
    /// Of a trimmed surface it gives the whole, since a face's edges trim it.
    pub fn read(space: Space, mut id: Id, effort: &mut Effort) -> Result<Self> {
        let mut offset = 0.0;
        let mut is_reversed = false;
        for _ in 0..DEEPEST_WRAPPING {
            let surface = space.exchange.get(id)?;
            match surface.kind() {
                "OFFSET_SURFACE" => offset += space.length(&surface, 2)? * if is_reversed { -1.0 } else { 1.0 },
                "RECTANGULAR_TRIMMED_SURFACE" => is_reversed ^= surface.flag(6) != surface.flag(7),
                _ => {
                    let plain = Self::new(Shape::read(space, &surface, effort)?, offset, false);
                    return Ok(if is_reversed { plain.transposed() } else { plain });
                }
            }
            id = surface.id(1)?;
        }
        Err(space.exchange.get(id)?.invalid("is a surface that is defined by itself"))
    }

    fn new(shape: Shape, offset: f64, is_transposed: bool) -> Self {
        let mut domain = shape.domain();
        domain.rotate_left(is_transposed.into());
        let mut surface = Self { shape, offset, is_transposed, domain, poles: [None; 2] };
        surface.poles = [domain[1].start, domain[1].end].map(|v| surface.pole_at(v));
        surface
    }

    /// The plane of a polygon, which runs anticlockwise in it.
    pub fn of_polygon(corners: &[DVec3]) -> Self {
        let origin = corners.first().copied().unwrap_or_default();
        let normal: DVec3 = corners.windows(2).map(|pair| (pair[0] - origin).cross(pair[1] - origin)).sum();
        let normal = normal.normalize_or(DVec3::Z);
        let x = normal.any_orthonormal_vector();
        Self::new(Shape::Plane(Axes { origin, x, y: normal.cross(x) }), 0.0, false)
    }

    pub fn transposed(&self) -> Self {
        Self::new(self.shape.clone(), self.offset, !self.is_transposed)
    }

    /// The same surface, laid out for a face that has these points: its poles are at the ends of v, and of two
    /// surfaces that one profile makes it is the one with the points.
    pub fn arranged_for(&self, points: &[DVec3]) -> Self {
        /// So many tell the two surfaces apart, even if some are where they meet.
        const SAMPLES: usize = 5;
        let mut arranged = self.clone();
        if let Shape::Revolved(revolved) = &self.shape {
            let sides = [revolved.clone(), revolved.other_side()];
            let misses = sides.each_ref().map(|side| {
                let shape = Shape::Revolved(side.clone());
                let miss = |&point: &DVec3| shape.at(side.parameters_of(point))[0].distance(point) - self.offset.abs();
                points.iter().step_by(points.len() / SAMPLES + 1).map(|point| miss(point).abs()).sum::<f64>()
            });
            let rounding = 1e-9 * points.first().map_or(0.0, |point| point.length());
            let [_, other] = sides;
            if misses[1] + rounding < misses[0] / 4.0 {
                arranged = Self::new(Shape::Revolved(other), self.offset, self.is_transposed);
            }
        }
        if arranged.has_pole() {
            return arranged;
        }
        let transposed = arranged.transposed();
        if transposed.has_pole() { transposed } else { arranged }
    }

    fn has_pole(&self) -> bool {
        self.poles.iter().any(Option::is_some)
    }

    fn pole_at(&self, v: f64) -> Option<Pole> {
        let [along_u, along_v] = self.domain;
        if !v.is_finite() || !along_u.length().is_finite() || along_v.is_periodic {
            return None;
        }
        let width = |v: f64| {
            let point = |share: f64| self.plain_at(DVec2::new(along_u.at(share), v))[0];
            [0.3, 0.6, 1.0].map(|share| point(share).distance(point(0.0))).into_iter().fold(0.0, f64::max)
        };
        let position = || self.point(DVec2::new(along_u.start, v));
        (width(v) < COLLAPSED * width(along_v.at(0.5))).then(|| Pole { v, position: position() })
    }

    pub fn is_plane(&self) -> bool {
        matches!(self.shape, Shape::Plane(_))
    }

    /// The steps of one evaluation.
    pub fn cost(&self) -> usize {
        self.shape.cost()
    }

    pub fn breaks(&self, axis: usize, low: f64, high: f64) -> Vec<f64> {
        self.shape.breaks(axis ^ usize::from(self.is_transposed), low, high)
    }

    /// Between its parameters and the shape's, either way.
    fn in_order(&self, uv: DVec2) -> DVec2 {
        if self.is_transposed { uv.yx() } else { uv }
    }

    /// The point and the derivatives, without the offset.
    fn plain_at(&self, uv: DVec2) -> [DVec3; 3] {
        let [point, first, second] = self.shape.at(self.in_order(uv));
        if self.is_transposed { [point, second, first] } else { [point, first, second] }
    }

    pub fn point(&self, uv: DVec2) -> DVec3 {
        self.point_and_normal(uv).0
    }

    /// The normal is zero where there is none.
    pub fn point_and_normal(&self, uv: DVec2) -> (DVec3, DVec3) {
        let [point, along_u, along_v] = self.plain_at(uv);
        let normal = along_u.cross(along_v).normalize_or_zero();
        (point + normal * if self.is_transposed { -self.offset } else { self.offset }, normal)
    }

    /// The parameters of a point that lies on it, or nearly. `hint` has those of a point close by.
    pub fn parameters_of(
        &self,
        point: DVec3,
        hint: Option<DVec2>,
        tolerance: f64,
        effort: &mut Effort,
    ) -> Result<DVec2> {
        let guess = match &self.shape {
            Shape::Plane(axes) => {
                let offset = point - axes.origin;
                return Ok(self.in_order(DVec2::new(offset.dot(axes.x), offset.dot(axes.y))));
            }
            Shape::Revolved(revolved) => {
                effort.spend(revolved.profile.cost_of_search())?;
                revolved.parameters_of(point)
            }
            Shape::Extruded(curve, direction) => {
                effort.spend(curve.cost_of_search())?;
                let u = curve.parameter_of(point, *direction);
                DVec2::new(u, (point - curve.at(u).0).dot(*direction))
            }
            Shape::Spline(spline) => return self.search(spline, point, hint, tolerance, effort),
        };
        Ok(self.descend(point, self.in_order(guess), tolerance, effort)?.0)
    }

    fn search(
        &self,
        spline: &SplineSurface,
        point: DVec3,
        hint: Option<DVec2>,
        tolerance: f64,
        effort: &mut Effort,
    ) -> Result<DVec2> {
        let near_enough = NEAR_ENOUGH * tolerance;
        let mut best = match hint {
            Some(hint) => self.descend(point, hint, tolerance, effort)?,
            None => (DVec2::ZERO, f64::INFINITY),
        };
        let mut tried = -1.0;
        for _ in 0..SEEDS_TRIED {
            if best.1 <= near_enough {
                break;
            }
            effort.spend(spline.seeds.len() / 2)?;
            let mut nearest = (DVec2::ZERO, f64::INFINITY);
            for &(uv, seed) in &spline.seeds {
                let distance = seed.distance_squared(point);
                if tried < distance && distance < nearest.1 {
                    nearest = (uv, distance);
                }
            }
            tried = nearest.1;
            let found = self.descend(point, self.in_order(nearest.0), tolerance, effort)?;
            if found.1 < best.1 - near_enough / 2.0 {
                best = found;
            }
        }
        Ok(best.0)
    }

    /// The Gauss-Newton method, from `uv` to the nearest point. Returns its parameters, and how far off it is.
    fn descend(&self, point: DVec3, mut uv: DVec2, tolerance: f64, effort: &mut Effort) -> Result<(DVec2, f64)> {
        let mut here = self.plain_at(uv);
        let mut damping = 1.0;
        for _ in 0..MOST_NEWTON_STEPS {
            effort.spend(self.cost())?;
            let [on_surface, along_u, along_v] = here;
            let step = self.newton_step(uv, [along_u, along_v], point - on_surface) * damping;
            let movement = (along_u * step.x + along_v * step.y).length();
            if movement <= SETTLED * tolerance || movement.is_nan() {
                break;
            }
            let tried = DVec2::new(self.domain[0].limit(uv.x + step.x), self.domain[1].limit(uv.y + step.y));
            let there = self.plain_at(tried);
            if there[0].distance_squared(point) < on_surface.distance_squared(point) {
                uv = tried;
                here = there;
                damping = f64::min(2.0 * damping, 1.0);
            } else {
                damping /= 4.0;
            }
        }
        Ok((uv, (here[0].distance(point) - self.offset.abs()).abs()))
    }

    /// The change of parameters that best covers `miss`. At a side of the domain it slides along that side.
    fn newton_step(&self, uv: DVec2, slopes: [DVec3; 2], miss: DVec3) -> DVec2 {
        let pull = DVec2::new(slopes[0].dot(miss), slopes[1].dot(miss));
        let squares = DVec2::new(slopes[0].length_squared(), slopes[1].length_squared());
        let mixed = slopes[0].dot(slopes[1]);
        // A little more on the diagonal keeps it solvable where the slopes are parallel, or one is zero.
        let diagonal = squares * (1.0 + 1e-10) + 1e-20 * squares.element_sum();
        let mut step = DMat2::from_cols_array(&[diagonal.x, mixed, mixed, diagonal.y]).inverse() * pull;
        let is_blocked = [0, 1].map(|axis| self.domain[axis].limit(uv[axis] + step[axis]) == uv[axis]);
        for axis in 0..2 {
            if is_blocked[1 - axis] {
                step[axis] = pull[axis] / diagonal[axis];
            } else if is_blocked[axis] {
                step[axis] = 0.0;
            }
        }
        step
    }
}
