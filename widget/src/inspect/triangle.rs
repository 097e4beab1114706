//! The geometry of one triangle, which may have no area.

use glam::DVec3;

pub(super) type Triangle = [DVec3; 3];

/// Along the normal, and as long as the area is large.
#[inline]
pub(super) fn vector_area([a, b, c]: Triangle) -> DVec3 {
    (b - a).cross(c - a) / 2.0
}

#[inline]
pub(super) fn centroid([a, b, c]: Triangle) -> DVec3 {
    (a + b + c) / 3.0
}

/// The corner that the longest edge starts from, and the square of that edge's length.
#[inline]
pub(super) fn longest_edge([a, b, c]: Triangle) -> (usize, f64) {
    let edges = [(0, a.distance_squared(b)), (1, b.distance_squared(c)), (2, c.distance_squared(a))];
    edges.into_iter().fold(edges[0], |longest, edge| if edge.1 > longest.1 { edge } else { longest })
}

/// The square of the distance from `point` to the nearest point of the triangle.
#[inline]
pub(super) fn distance_squared(point: DVec3, [a, b, c]: Triangle) -> f64 {
    let normal = (b - a).cross(c - a);
    let size = normal.length_squared();
    let mut nearest = f64::INFINITY;
    // The normal of three corners in a line is only rounding, and tells no sides apart.
    let is_flat = size <= f64::EPSILON * a.distance_squared(b) * a.distance_squared(c);
    for (from, edge) in [(a, b - a), (b, c - b), (c, a - c)] {
        // Only an edge that the point lies beyond can be nearest.
        if is_flat || edge.cross(point - from).dot(normal) <= 0.0 {
            let share = (point - from).dot(edge) / edge.length_squared().max(f64::MIN_POSITIVE);
            nearest = nearest.min((point - from - edge * share.clamp(0.0, 1.0)).length_squared());
        }
    }
    if nearest.is_finite() { nearest } else { (point - a).dot(normal).powi(2) / size }
}

/// Whether the triangle's plane is at least the root of `distance_squared` from `point`. It is a quick way to rule it out.
#[inline]
pub(super) fn is_plane_beyond(point: DVec3, [a, b, c]: Triangle, distance_squared: f64) -> bool {
    let normal = (b - a).cross(c - a);
    (point - a).dot(normal).powi(2) > distance_squared * normal.length_squared()
}

/// 1 if the ray passes out through the triangle's front, -1 if it passes in, and 0 if it misses.
pub(super) fn crossing(origin: DVec3, direction: DVec3, triangle: Triangle) -> i32 {
    let [a, b, c] = triangle.map(|corner| corner - origin);
    let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(direction));
    let sign = a.dot(b.cross(c)).signum();
    if sides.iter().all(|side| side * sign > 0.0) { sign as i32 } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_distance_is_that_to_the_nearest_of_many_points_of_the_triangle() {
        const STEPS: u32 = 60;
        let mut random = fastrand::Rng::with_seed(7);
        let mut point = || DVec3::from([(); 3].map(|()| random.f64()));
        for case in 0..300 {
            let [a, b, c, from] = [(); 4].map(|()| point());
            let triangle @ [a, b, c] = [[a, b, c], [a, b, b], [a; 3], [a, b, a.lerp(b, 0.25)]][case % 4];
            let shares = (0..=STEPS)
                .flat_map(|u| (0..=STEPS - u).map(move |v| [u, v].map(|it| f64::from(it) / f64::from(STEPS))));
            let sampled = shares.map(|[u, v]| from.distance(a + (b - a) * u + (c - a) * v)).fold(f64::MAX, f64::min);
            let found = distance_squared(from, triangle).sqrt();
            assert!((sampled - 0.02..=sampled + 1e-9).contains(&found), "case {case}: {found} against {sampled}");
        }
    }
}
