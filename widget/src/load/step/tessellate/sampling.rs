//! Cuts curves into chords that keep within a tolerance.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::DVec3;

use crate::load::error::Result;
use crate::load::step::effort::Effort;
use crate::load::step::geometry::curve::{Curve, share_along};
use crate::load::step::geometry::interval::Interval;

/// A chord may stray from its curve by this share of the body's diagonal: half a pixel in a picture 1000 across.
pub(crate) const DEVIATION: f64 = 1.0 / 2000.0;
/// A circle has at least 24 chords, so that a small hole is still round, and its area is off by about 1%.
pub(super) const WIDEST_TURN: f64 = PI / 12.0;
/// A turn counts only where the chord strays by over this share of the tolerance. A corner would never be done.
pub(super) const LEAST_DEVIATION: f64 = 1.0 / 32.0;
/// Far more than any tolerance needs. Only a curve of NaN or of wild size gets there.
const DEEPEST_SPLIT: usize = 64;

pub(super) fn distance_to_chord(point: DVec3, [from, to]: [DVec3; 2]) -> f64 {
    point.distance(from.lerp(to, share_along(to - from, point - from)))
}

/// How far a chord may stray, if it gets `allowance` times the usual turn and tolerance.
pub(super) fn allowed_deviation(chord_length: f64, tolerance: f64, allowance: f64) -> f64 {
    let sagitta_of_widest_turn = chord_length * (allowance * WIDEST_TURN / 4.0).tan() / 2.0;
    sagitta_of_widest_turn.max(LEAST_DEVIATION * tolerance).min(allowance * tolerance)
}

/// Any curve, by its parameter.
pub(super) struct Path<'p> {
    pub point: &'p dyn Fn(f64) -> DVec3,
    /// The steps of one evaluation.
    pub cost: usize,
    /// In rising order. A curve can return to its chord at any few points, but hardly at each of these.
    pub breaks: Vec<f64>,
}

impl Path<'_> {
    /// The parameters strictly within `range` at which to cut it, in rising order. As in the Douglas-Peucker
    /// algorithm, a chord that strays too far is split where it strays the most.
    pub fn cuts(&self, range: Interval, tolerance: f64, effort: &mut Effort) -> Result<Vec<f64>> {
        let mut cuts = Vec::new();
        let mut pending = vec![(range, 0)];
        while let Some((span, depth)) = pending.pop() {
            match self.worst_point(span, tolerance, effort)?.filter(|_| depth < DEEPEST_SPLIT) {
                Some(cut) => pending.extend(
                    [Interval::new(cut, span.end), Interval::new(span.start, cut)].map(|half| (half, depth + 1)),
                ),
                None => cuts.push(span.end),
            }
        }
        cuts.pop();
        Ok(cuts)
    }

    fn worst_point(&self, span: Interval, tolerance: f64, effort: &mut Effort) -> Result<Option<f64>> {
        let first = self.breaks.partition_point(|&knot| knot <= span.start);
        let breaks = &self.breaks[first..self.breaks.partition_point(|&knot| knot < span.end).max(first)];
        effort.spend((5 + 2 * breaks.len()) * self.cost)?;
        let chord = [span.start, span.end].map(self.point);
        let between_breaks = breaks.windows(2).map(|pair| pair[0].midpoint(pair[1]));
        let probes = [0.5, 0.25, 0.75].map(|share| span.at(share)).into_iter().chain(breaks.iter().copied());
        let mut worst = (span.at(0.5), 0.0);
        for probe in probes.chain(between_breaks) {
            let deviation = distance_to_chord((self.point)(probe), chord);
            if deviation > worst.1 {
                worst = (probe, deviation);
            }
        }
        let allowed = allowed_deviation(chord[0].distance(chord[1]), tolerance, 1.0);
        Ok((worst.1 > allowed).then_some(worst.0))
    }
}

/// A stretch of a curve, from one parameter to another that may be lower.
pub(crate) struct Arc<'c> {
    pub curve: &'c Curve,
    pub from: f64,
    pub to: f64,
}

impl<'c> Arc<'c> {
    /// From one point on a curve to another, along the curve or against it. If they are one, it goes all the way round.
    pub fn between(curve: &'c Curve, ends: [DVec3; 2], is_forward: bool) -> Self {
        let [from, to] = ends.map(|end| curve.parameter_of(end, DVec3::ZERO));
        let domain = curve.domain();
        let is_closed = ends[0].distance(ends[1]) <= 1e-12 * ends[0].length();
        let sign = if is_forward { 1.0 } else { -1.0 };
        let (from, to) = match domain.period() {
            Some(period) if is_closed => (from, from + sign * period),
            Some(period) => (from, from + sign * (sign * (to - from)).rem_euclid(period)),
            None if is_closed && domain.length().is_finite() => {
                if is_forward {
                    (domain.start, domain.end)
                } else {
                    (domain.end, domain.start)
                }
            }
            None => (from, to),
        };
        Self { curve, from, to }
    }

    /// A few points that tell about how large it is.
    pub fn outline(&self) -> [DVec3; 5] {
        [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| self.curve.at(self.from + share * (self.to - self.from)).0)
    }

    /// The points between its ends. There is at least one, so that it differs from a straight edge with the same ends.
    pub fn inner_points(&self, tolerance: f64, effort: &mut Effort) -> Result<Vec<DVec3>> {
        let range = Interval::new(self.from.min(self.to), self.from.max(self.to));
        let point = |parameter: f64| self.curve.at(parameter).0;
        let mut cuts = if let Curve::Ellipse(axes) = self.curve {
            even_cuts(range, axes.x.length().max(axes.y.length()), tolerance, effort)?
        } else {
            let breaks = self.curve.breaks(range.start, range.end);
            Path { point: &point, cost: self.curve.cost(), breaks }.cuts(range, tolerance, effort)?
        };
        if cuts.is_empty() {
            cuts.push(range.at(0.5));
        }
        if self.to < self.from {
            cuts.reverse();
        }
        Ok(cuts.into_iter().map(point).collect())
    }
}

/// Even steps keep the two rims of a cylinder in step.
fn even_cuts(angles: Interval, radius: f64, tolerance: f64, effort: &mut Effort) -> Result<Vec<f64>> {
    /// Keeps rounding from adding a chord to a half or a quarter of a circle.
    const SLACK: f64 = 1e-6;
    /// Within a body of any size, no arc needs more.
    const MOST_CHORDS: usize = 1024;
    let widest = (8.0 * tolerance / radius).sqrt().min(WIDEST_TURN);
    // With a vertex at each quarter, the box round a circle has its true size.
    let turn = FRAC_PI_2 / (FRAC_PI_2 / widest - SLACK).ceil();
    let chords = ((angles.length() / turn - SLACK).ceil() as usize).min(MOST_CHORDS);
    effort.spend(chords)?;
    Ok((1..chords).map(|chord| angles.at(chord as f64 / chords as f64)).collect())
}
