//! NURBS: curves and surfaces that are weighted sums of control points.

use std::iter::repeat_n;

use glam::{DVec2, DVec3, DVec4};

use super::interval::Interval;
use super::space::Space;
use crate::bounds::Bounds;
use crate::load::error::Result;
use crate::load::step::exchange::{Entity, List};

/// The highest that CAD kernels allow.
const HIGHEST_DEGREE: usize = 25;
/// A spline is closed if its ends are no farther apart than this share of its size.
const CLOSING_GAP: f64 = 1e-4;

/// The knot vector of one direction.
#[derive(Clone)]
pub(crate) struct Knots {
    degree: usize,
    values: Vec<f64>,
    pub domain: Interval,
    /// The distinct knots in the domain, where one polynomial gives way to the next.
    pub breaks: Vec<f64>,
}

/// The basis functions that are not zero at one parameter, from that of the control point `first` on.
struct Basis {
    first: usize,
    values: [f64; HIGHEST_DEGREE + 1],
    slopes: [f64; HIGHEST_DEGREE + 1],
}

impl Knots {
    /// `places` are those of the degree, the multiplicities and the knots among the spline's attributes.
    fn read(spline: &Entity, points: usize, places: [usize; 3]) -> Result<Self> {
        let degree = spline.number(places[0])? as usize;
        if !(1..=HIGHEST_DEGREE).contains(&degree) || points <= degree {
            return Err(spline.invalid(format_args!("has {points} control points for a degree of {degree}")));
        }
        let count = points + degree + 1;
        let spans = points - degree;
        let mut values = Vec::with_capacity(count);
        if spline.is_like("_WITH_KNOTS") {
            let multiplicities = spline.list(places[1])?.numbers()?;
            let knots = spline.list(places[2])?.numbers()?;
            let repeated = knots.iter().zip(multiplicities).flat_map(|(&knot, times)| repeat_n(knot, times as usize));
            values.extend(repeated.take(count + 1));
        } else if spline.is_like("BEZIER_") {
            values
                .extend((0..count).map(|index| (index.clamp(1, points + degree - 1) - 1) / degree).map(|it| it as f64));
        } else if spline.is_like("QUASI_UNIFORM_") {
            values.extend((0..count).map(|index| index.saturating_sub(degree).min(spans) as f64));
        } else {
            values.extend((0..count).map(|index| index as f64 - degree as f64));
        }
        if values.len() != count || !values.is_sorted() || !(values[points] - values[degree]).is_normal() {
            return Err(spline.invalid("has knots that do not fit its control points"));
        }
        Ok(Self::new(degree, values))
    }

    fn new(degree: usize, values: Vec<f64>) -> Self {
        let mut breaks = values[degree..values.len() - degree].to_vec();
        breaks.dedup();
        Self { degree, domain: Interval::new(breaks[0], breaks[breaks.len() - 1]), values, breaks }
    }

    /// The Cox-de Boor recurrence, whose last step also gives the derivatives.
    fn basis(&self, parameter: f64) -> Basis {
        let Self { degree, values: knots, domain, .. } = self;
        let parameter = domain.bring_in(parameter);
        let span = knots.partition_point(|&knot| knot <= parameter && knot < domain.end).max(degree + 1) - 1;
        let mut basis =
            Basis { first: span - degree, values: [0.0; HIGHEST_DEGREE + 1], slopes: [0.0; HIGHEST_DEGREE + 1] };
        basis.values[0] = 1.0;
        for order in 1..=*degree {
            let mut carried = 0.0;
            let mut previous_share = 0.0;
            for index in 0..order {
                let low = knots[span + index + 1 - order];
                let high = knots[span + index + 1];
                let share = basis.values[index] / (high - low);
                basis.values[index] = carried + (high - parameter) * share;
                basis.slopes[index] = order as f64 * (previous_share - share);
                carried = (parameter - low) * share;
                previous_share = share;
            }
            basis.values[order] = carried;
            basis.slopes[order] = order as f64 * previous_share;
        }
        basis
    }

    /// Parameters that lie close enough for Newton's method to get from the nearest to any point.
    fn seeds(&self) -> Vec<f64> {
        /// A spline of few spans can still bend a long way.
        const FEWEST: usize = 8;
        let steps = self.degree.max(FEWEST.div_ceil(self.breaks.len() - 1));
        let mut seeds = Vec::new();
        for span in self.breaks.windows(2) {
            seeds.extend((0..steps).map(|step| Interval::new(span[0], span[1]).at(step as f64 / steps as f64)));
        }
        seeds.push(self.domain.end);
        seeds
    }
}

/// A row of control points in homogeneous coordinates.
fn control_points(space: Space, points: &List, weights: Option<&List>) -> Result<Vec<DVec4>> {
    let mut row = Vec::with_capacity(points.len());
    for index in 0..points.len() {
        let weight = weights.map_or(Ok(1.0), |weights| weights.number(index))?;
        if weight <= 0.0 {
            return Err(points.invalid("has a weight that is not positive"));
        }
        row.push(space.point(points.id(index)?)?.extend(1.0) * weight);
    }
    Ok(row)
}

/// They are the last attribute of a rational spline.
fn weights<'e, 'a>(spline: &'e Entity<'a>) -> Result<Option<&'e List<'a>>> {
    spline.is_like("RATIONAL_").then(|| spline.list(spline.len().saturating_sub(1))).transpose()
}

fn projected(point: DVec4) -> DVec3 {
    point.truncate() / point.w
}

/// The quotient rule.
fn projected_slope(point: DVec4, slope: DVec4) -> DVec3 {
    (slope.truncate() - projected(point) * slope.w) / point.w
}

#[derive(Clone)]
pub(crate) struct SplineCurve {
    pub knots: Knots,
    points: Vec<DVec4>,
    /// A polyline along it, with the parameter of each point.
    pub seeds: Vec<(f64, DVec3)>,
}

impl SplineCurve {
    pub fn read(space: Space, spline: &Entity) -> Result<Self> {
        let points = control_points(space, spline.list(2)?, weights(spline)?)?;
        Ok(Self::new(Knots::read(spline, points.len(), [1, 6, 7])?, points))
    }

    pub fn read_polyline(space: Space, polyline: &Entity) -> Result<Self> {
        let points = control_points(space, polyline.list(1)?, None)?;
        if points.len() < 2 {
            return Err(polyline.invalid("has fewer than two points"));
        }
        let knots = (0..points.len() + 2).map(|index| (index.clamp(1, points.len()) - 1) as f64);
        Ok(Self::new(Knots::new(1, knots.collect()), points))
    }

    fn new(knots: Knots, points: Vec<DVec4>) -> Self {
        let mut curve = Self { knots, points, seeds: Vec::new() };
        curve.seeds = curve.knots.seeds().into_iter().map(|seed| (seed, curve.at(seed).0)).collect();
        let size = Bounds::around(curve.seeds.iter().map(|&(_, point)| point)).size().length();
        let gap = curve.seeds[0].1.distance(curve.seeds[curve.seeds.len() - 1].1);
        curve.knots.domain.is_periodic = gap < CLOSING_GAP * size;
        curve
    }

    pub fn reversed(&self) -> Self {
        let knots = self.knots.values.iter().rev().map(|knot| -knot).collect();
        Self::new(Knots::new(self.knots.degree, knots), self.points.iter().rev().copied().collect())
    }

    /// The steps of one evaluation.
    pub fn cost(&self) -> usize {
        (self.knots.degree + 1).pow(2)
    }

    /// The point and the derivative.
    pub fn at(&self, parameter: f64) -> (DVec3, DVec3) {
        let basis = self.knots.basis(parameter);
        let mut point = DVec4::ZERO;
        let mut slope = DVec4::ZERO;
        for (index, &control) in self.points[basis.first..=basis.first + self.knots.degree].iter().enumerate() {
            point += control * basis.values[index];
            slope += control * basis.slopes[index];
        }
        (projected(point), projected_slope(point, slope))
    }
}

pub(crate) struct SplineSurface {
    pub knots: [Knots; 2],
    /// A row along v for each step along u.
    rows: Vec<Vec<DVec4>>,
    /// A grid of points on it, with their parameters.
    pub seeds: Vec<(DVec2, DVec3)>,
}

impl SplineSurface {
    pub fn read(space: Space, spline: &Entity) -> Result<Self> {
        let grid = spline.list(3)?;
        let weights = weights(spline)?;
        let mut rows = Vec::new();
        for row in 0..grid.len() {
            rows.push(control_points(space, grid.list(row)?, weights.map(|all| all.list(row)).transpose()?)?);
        }
        let width = rows.first().map_or(0, Vec::len);
        if rows.iter().any(|row| row.len() != width) {
            return Err(spline.invalid("has rows of control points that differ in length"));
        }
        let knots = [Knots::read(spline, rows.len(), [1, 8, 10])?, Knots::read(spline, width, [2, 9, 11])?];
        Ok(Self { knots, rows, seeds: Vec::new() })
    }

    /// The steps that [`Self::survey`] takes.
    pub fn cost_of_survey(&self) -> usize {
        self.knots[0].seeds().len() * self.knots[1].seeds().len() * self.cost()
    }

    /// Lays out the seeds, and finds the directions in which it is closed.
    pub fn survey(&mut self) {
        let [along_u, along_v] = self.knots.each_ref().map(Knots::seeds);
        for &u in &along_u {
            for uv in along_v.iter().map(|&v| DVec2::new(u, v)) {
                self.seeds.push((uv, self.at(uv)[0]));
            }
        }
        let counts = [along_u.len(), along_v.len()];
        let strides = [along_v.len(), 1];
        for axis in 0..2 {
            let mut gap = 0.0f64;
            let mut size = 0.0f64;
            for line in 0..counts[1 - axis] {
                let point = |step: usize| self.seeds[line * strides[1 - axis] + step * strides[axis]].1;
                gap = gap.max(point(0).distance(point(counts[axis] - 1)));
                size = size.max(point(0).distance(point(counts[axis] / 2)));
            }
            self.knots[axis].domain.is_periodic = gap < CLOSING_GAP * size;
        }
    }

    /// The steps of one evaluation.
    pub fn cost(&self) -> usize {
        (self.knots[0].degree + self.knots[1].degree + 2).pow(2) / 2
    }

    /// The point, and the derivatives along u and v.
    pub fn at(&self, uv: DVec2) -> [DVec3; 3] {
        let along_u = self.knots[0].basis(uv.x);
        let along_v = self.knots[1].basis(uv.y);
        let mut point = DVec4::ZERO;
        let mut slopes = [DVec4::ZERO; 2];
        for (step, row) in self.rows[along_u.first..=along_u.first + self.knots[0].degree].iter().enumerate() {
            let mut row_point = DVec4::ZERO;
            let mut row_slope = DVec4::ZERO;
            for (index, &control) in row[along_v.first..=along_v.first + self.knots[1].degree].iter().enumerate() {
                row_point += control * along_v.values[index];
                row_slope += control * along_v.slopes[index];
            }
            point += row_point * along_u.values[step];
            slopes[0] += row_point * along_u.slopes[step];
            slopes[1] += row_slope * along_u.values[step];
        }
        [projected(point), projected_slope(point, slopes[0]), projected_slope(point, slopes[1])]
    }
}
