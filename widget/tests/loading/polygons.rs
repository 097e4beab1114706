//! Cutting faces into triangles adds no defect.

use crate::verdicts::check;
use crate::*;

/// A closed prism over an outline that runs anticlockwise, turned askew and written with six decimals.
fn prism(outline: &[[f64; 2]], turn: f64) -> String {
    let (sine, cosine) = turn.sin_cos();
    let vertex = |[x, y]: [f64; 2], z: f64| {
        let (x, y) = (x * cosine - y * sine, x * sine + y * cosine);
        format!("v {x:.6} {:.6} {:.6}\n", y * cosine - z * sine, y * sine + z * cosine)
    };
    let count = outline.len();
    let face =
        |corners: Vec<usize>| format!("f {}\n", corners.iter().map(usize::to_string).collect::<Vec<_>>().join(" "));
    let wall = |from: usize| face(vec![from, from % count + 1, from % count + 1 + count, from + count]);
    let vertices = [0.0, 1.0].into_iter().flat_map(|z| outline.iter().map(move |&corner| vertex(corner, z)));
    let caps = [face((1..=count).rev().collect()), face((count + 1..=2 * count).collect())];
    vertices.chain(caps).chain((1..=count).map(wall)).collect()
}

#[test]
fn corners_on_straight_sides_leave_a_solid_sound() {
    let mut random = fastrand::Rng::with_seed(9);
    for case in 0..300 {
        // A skyline on a grid, with a corner at every step of its outline.
        let heights: Vec<u8> = (0..random.usize(1..7)).map(|_| random.u8(1..5)).collect();
        let mut outline: Vec<[u8; 2]> = (0..=heights.len() as u8).map(|x| [x, 0]).collect();
        for (x, &height) in heights.iter().enumerate().rev().chain([(usize::MAX, &0)]) {
            while let Some(&[right, y]) = outline.last().filter(|[_, y]| *y != height) {
                outline.push([right, if y < height { y + 1 } else { y - 1 }]);
            }
            outline.push([x as u8, height]);
        }
        outline.truncate(outline.len() - 2);
        let first = random.usize(..outline.len());
        outline.rotate_left(first);
        let corners: Vec<_> = outline.iter().map(|corner| corner.map(f64::from)).collect();
        let model = load("a.obj", prism(&corners, if case % 2 == 0 { 0.0 } else { random.f64() * 6.0 }));
        let volume: f64 = heights.iter().copied().map(f64::from).sum();
        assert!(check(&model).is_sound(), "case {case}, {outline:?}: {:?}", check(&model).defects());
        assert!((model.facts().volume - volume).abs() < 1e-3 && model.facts().triangles == 4 * corners.len() - 4);
    }
}

#[test]
fn a_twisted_quad_has_two_triangles_and_one_with_a_corner_twice_has_one() {
    let vertices = "v 0 0 0\nv 5 0 0\nv 1 3 1\nv 4 3 -1\n";
    for (face, triangles) in [("1 2 3 4", 2), ("2 3 4 1", 2), ("1 2 3 3", 1), ("1 2 3 1", 1)] {
        let model = load("a.obj", format!("{vertices}f {face}\n"));
        let report = check(&model);
        assert_eq!((model.facts().triangles, report.open_edges), (triangles, triangles + 2), "{face}");
        assert_eq!((report.misoriented_edges, report.degenerate_triangles), (0, 0), "{face}");
    }
}
