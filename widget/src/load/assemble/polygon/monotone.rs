//! Cuts a large polygon into triangles in O(n log n) time, where ear clipping could take O(n²).
//!
//! A line sweeps down the polygon. The inside of each stretch that it crosses is a *monotone* piece, whose
//! corners are cut off as soon as they can be (de Berg et al., *Computational Geometry*, chapter 3).

use glam::DVec2;

use crate::basics::sort;

/// Corners move inward by this share of the polygon's size. That parts the edges of a slit to a hole,
/// and is far below what `f32` can show.
const INSET: f64 = 1e-11;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

/// The corners of a monotone piece that are above the line and still lack triangles, from the top. All but
/// the first lie on one side.
struct Funnel {
    corners: Vec<u32>,
    side: Side,
}

/// A stretch of the line inside the polygon, between two edges. Each is known by its first corner.
struct Span {
    left: u32,
    right: u32,
    funnel: Funnel,
    /// After two spans have merged, the right one's piece, until the next corner joins it to the left one.
    merged: Option<Funnel>,
}

struct Sweep<'a> {
    points: Vec<DVec2>,
    cuts: &'a mut Vec<u32>,
}

/// `outline` runs anticlockwise. Appends three of its indices for each triangle, or returns `None` if it
/// is found to cross itself.
pub(super) fn cut(outline: &[DVec2], cuts: &mut Vec<u32>) -> Option<()> {
    let kept: Vec<usize> =
        (0..outline.len()).filter(|&corner| outline[corner] != outline[(corner + 1) % outline.len()]).collect();
    let inset = INSET * outline.iter().map(|point| point.abs().max_element()).fold(0.0, f64::max);
    let moved = |corner: usize| {
        let [before, own, after] = [kept.len() - 1, 0, 1].map(|step| outline[kept[(corner + step) % kept.len()]]);
        let arriving = (own - before).normalize();
        let leaving = (after - own).normalize();
        own + (arriving + leaving).perp().normalize_or(arriving) * inset
    };
    Sweep { points: (0..kept.len()).map(moved).collect(), cuts }.run()?;
    cuts.iter_mut().for_each(|corner| *corner = kept[*corner as usize] as u32);
    Some(())
}

impl Sweep<'_> {
    fn run(&mut self) -> Option<()> {
        let count = self.points.len() as u32;
        let mut order: Vec<u32> = (0..count).collect();
        let mut rank = vec![0; count as usize];
        // From the top, and in a row from the left.
        sort::by_key(&mut order, |&corner| sort::rising(self.at(corner).x));
        sort::by_key(&mut order, |&corner| sort::falling(self.at(corner).y));
        (0..).zip(&order).for_each(|(place, &corner)| rank[corner as usize] = place);
        // Spans come and go in the middle of the row, so it holds only their numbers.
        let mut spans = Vec::<Span>::new();
        let mut row = Vec::<u32>::new();
        for corner in order {
            let before = (corner + count - 1) % count;
            let after = (corner + 1) % count;
            let is_above = |other: u32| rank[other as usize] < rank[corner as usize];
            // Left edges run down and right edges up, so the outside is to the right of each.
            let is_past = |&span: &u32| {
                let right = spans[span as usize].right;
                right != corner && self.turn([right, (right + 1) % count, corner]) < 0.0
            };
            let place = row.partition_point(is_past);
            let number = row.get(place).map(|&span| span as usize);
            let is_convex = self.turn([before, corner, after]) > 0.0;
            match (is_above(before), is_above(after)) {
                (true, false) => {
                    let span = Some(&mut spans[number?]).filter(|span| span.left == before)?;
                    self.extend(span, corner, Side::Left);
                    span.left = corner;
                }
                (false, true) => {
                    let span = Some(&mut spans[number?]).filter(|span| span.right == corner)?;
                    self.extend(span, corner, Side::Right);
                    span.right = before;
                }
                (false, false) => {
                    let top = Funnel { corners: vec![corner], side: Side::Left };
                    let new = match is_convex {
                        true => Span { left: corner, right: before, funnel: top, merged: None },
                        false => self.split(&mut spans[number?], corner, before),
                    };
                    row.insert(place + usize::from(!is_convex), spans.len() as u32);
                    spans.push(new);
                }
                (true, true) if is_convex => {
                    let span = Some(&mut spans[number?]).filter(|span| (span.left, span.right) == (before, corner))?;
                    span.merged.iter().chain([&span.funnel]).for_each(|funnel| self.close(funnel, corner));
                    row.remove(place);
                }
                (true, true) => {
                    let [left, right] = spans.get_disjoint_mut([number?, *row.get(place + 1)? as usize]).ok()?;
                    (left.right == corner && right.left == before).then_some(())?;
                    self.extend(left, corner, Side::Right);
                    self.extend(right, corner, Side::Left);
                    let funnel = Funnel { corners: std::mem::take(&mut right.funnel.corners), ..right.funnel };
                    left.right = right.right;
                    left.merged = Some(funnel);
                    row.remove(place + 1);
                }
            }
        }
        row.is_empty().then_some(())
    }

    fn at(&self, corner: u32) -> DVec2 {
        self.points[corner as usize]
    }

    /// Positive if anticlockwise.
    fn turn(&self, [a, b, c]: [u32; 3]) -> f64 {
        (self.at(b) - self.at(a)).perp_dot(self.at(c) - self.at(a))
    }

    /// Adds a corner on one side of a span.
    fn extend(&mut self, span: &mut Span, corner: u32, side: Side) {
        if let Some(mut ended) = span.merged.take() {
            if side == Side::Left {
                std::mem::swap(&mut span.funnel, &mut ended);
            }
            self.close(&ended, corner);
        }
        self.push(&mut span.funnel, corner, side);
    }

    /// Parts a span at a corner inside it. It keeps the left part, and the right part is returned.
    fn split(&mut self, span: &mut Span, corner: u32, before: u32) -> Span {
        let mut funnel = span.merged.take().unwrap_or_else(|| {
            // The corner is joined to the lowest one above it, where a new piece starts.
            let lowest = span.funnel.corners[span.funnel.corners.len() - 1];
            let new = Funnel { corners: vec![lowest], side: span.funnel.side };
            if new.side == Side::Left { std::mem::replace(&mut span.funnel, new) } else { new }
        });
        self.push(&mut span.funnel, corner, Side::Right);
        self.push(&mut funnel, corner, Side::Left);
        Span { left: corner, right: std::mem::replace(&mut span.right, before), funnel, merged: None }
    }

    fn push(&mut self, funnel: &mut Funnel, corner: u32, side: Side) {
        if side != funnel.side {
            self.close(funnel, corner);
            funnel.corners.drain(..funnel.corners.len() - 1);
            funnel.side = side;
        }
        while let [.., upper, lower] = funnel.corners[..]
            && self.turn([upper, lower, corner]) * if side == Side::Left { 1.0 } else { -1.0 } > 0.0
        {
            self.cuts.extend([upper, lower, corner]);
            funnel.corners.pop();
        }
        funnel.corners.push(corner);
    }

    /// Joins a corner to all of a funnel's.
    fn close(&mut self, funnel: &Funnel, corner: u32) {
        self.cuts.extend(funnel.corners.windows(2).flat_map(|pair| [pair[0], pair[1], corner]));
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    #[track_caller]
    fn assert_filled(outline: &[DVec2]) {
        let mut cuts = Vec::new();
        cut(outline, &mut cuts).expect("it does not cross itself");
        let whole: f64 = (0..outline.len()).map(|at| outline[at].perp_dot(outline[(at + 1) % outline.len()])).sum();
        let corners = cuts.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|corner| outline[corner as usize]));
        let covered: f64 = corners.map(|[a, b, c]| (b - a).perp_dot(c - a).abs()).sum();
        assert_eq!(cuts.len() / 3, outline.len() - 2);
        assert!((covered / whole - 1.0).abs() < 1e-9, "{covered} of {whole}");
    }

    #[test]
    fn stars_of_any_shape_are_filled_exactly() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let count = 5 + seed as u32;
            let corner = |at| DVec2::from_angle(TAU * f64::from(at) / f64::from(count)) * (0.1 + random.f64());
            assert_filled(&(0..count).map(corner).collect::<Vec<_>>());
        }
    }

    #[test]
    fn combs_spirals_and_slits_to_holes_are_filled_whichever_way_they_lie() {
        let teeth = (0..40).rev().flat_map(|tooth| [(2, 9), (1, 9), (1, 1), (0, 1)].map(|(x, y)| (2 * tooth + x, y)));
        let comb: Vec<_> = [(0, 0), (40, 0), (80, 0)].into_iter().chain(teeth).collect();
        let slit = vec![(0, 0), (9, 0), (9, 9), (0, 9), (0, 3), (3, 3), (3, 6), (6, 6), (6, 3), (3, 3), (0, 3)];
        let wall = |at: i32, out: f64| DVec2::from_angle(f64::from(at) * 0.1) * (f64::from(at) * 0.1 + out);
        let spiral: Vec<_> = (10..400).map(|at| wall(at, 3.0)).chain((10..400).rev().map(|at| wall(at, 0.0))).collect();
        let on_grid =
            |corners: Vec<(i32, i32)>| corners.into_iter().map(|(x, y)| DVec2::new(x.into(), y.into())).collect();
        for outline in [on_grid(comb), on_grid(slit), spiral] {
            for turn in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y, DVec2::new(3.0, 4.0)] {
                assert_filled(&outline.iter().map(|&point| turn.rotate(point)).collect::<Vec<_>>());
            }
        }
    }
}
