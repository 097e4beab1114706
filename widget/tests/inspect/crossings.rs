//! Shells that pass through themselves, and those that only touch themselves.

use ratatui_viewport3d::Inspector;
use ratatui_viewport3d::inspect::{DefectKind, Report};

use crate::*;

fn check(triangles: &[Triangle]) -> Report {
    Inspector::new().check(&model(&[triangles])).unwrap()
}

fn moved(triangles: &[Triangle], change: impl Fn([f32; 3]) -> [f32; 3]) -> Vec<Triangle> {
    triangles.iter().map(|triangle| triangle.map(&change)).collect()
}

/// Turned about two axes, and written with six digits.
fn askew(triangles: &[Triangle], radians: f32) -> Vec<Triangle> {
    let (sine, cosine) = radians.sin_cos();
    moved(triangles, |[x, y, z]| {
        let (x, y) = (x * cosine - y * sine, x * sine + y * cosine);
        [x, y * cosine - z * sine, y * sine + z * cosine].map(|number| format!("{number:.5e}").parse().unwrap())
    })
}

/// A ribbon along a path in x and y, which narrows along z so that its rims never meet.
fn ribbon(path: &[[f32; 2]]) -> Vec<Triangle> {
    let rims = |step: usize| [-1.0, 1.0].map(|side| [path[step][0], path[step][1], side * (9.0 - step as f32)]);
    let quad = |step: usize| {
        let [a, b] = rims(step - 1);
        let [d, c] = rims(step);
        [[a, b, c], [a, c, d]]
    };
    (1..path.len()).flat_map(quad).collect()
}

#[test]
fn a_pole_that_is_pushed_out_of_the_other_side_is_found_and_drawn() {
    let pushed = |depth: f32| moved(&sphere(), |corner| if corner[1] == 1.0 { [0.0, depth, 0.0] } else { corner });
    assert!(check(&pushed(-0.99)).is_sound());
    let report = check(&pushed(-1.5));
    let [defect] = report.defects() else { panic!("{:?}", report.defects()) };
    assert_eq!(
        (defect.kind, defect.count, report.watertight),
        (DefectKind::SelfIntersection, report.self_intersections, true)
    );
    assert!(!report.is_sound() && (defect.center[1] + 1.0).abs() < 0.01 && defect.size[0] < 0.1, "{defect:?}");
    assert_eq!(report.marks_model().facts().lines, report.self_intersections);
}

#[test]
fn faces_that_touch_do_not_cross_and_those_that_go_on_do() {
    let start = [[0.0, 0.0], [9.0, 0.0], [9.0, 4.0], [4.0, 4.0]];
    let ends: [(&[[f32; 2]], bool); 6] = [
        (&[[4.0, 0.0]], false),
        (&[[4.0, 0.0], [2.0, 3.0]], false),
        (&[[4.0, 0.0], [2.0, 0.0], [2.0, 3.0]], false),
        (&[[4.0, -0.01]], true),
        (&[[4.0, -2.0]], true),
        (&[[4.0, 0.0], [3.0, -2.0]], true),
    ];
    let mut random = fastrand::Rng::with_seed(6);
    for (end, crosses) in ends {
        for radians in [0.0].into_iter().chain((0..40).map(|_| random.f32() * 6.0)) {
            let report = check(&askew(&ribbon(&[&start, end].concat()), radians));
            assert_eq!(report.self_intersections > 0, crosses, "{end:?} at {radians}");
        }
    }
}

#[test]
fn two_triangles_may_cross_from_a_corner_that_they_share() {
    let [hub, a, b, c, d] = [[0.0; 3], [4.0, -2.0, 0.0], [4.0, 2.0, 0.0], [2.0, 0.0, 2.0], [2.0, 0.0, -2.0]];
    assert_eq!(check(&[[hub, a, b], [hub, b, c], [hub, c, d]]).self_intersections, 1);
}

#[test]
fn shells_may_overlap_each_other() {
    let report = check(&[cube(2.0), cuboid([1.0; 3], [3.0; 3])].concat());
    assert!(report.is_sound() && report.shells == 2);
}

#[test]
fn large_fans_are_searched_whole() {
    const SIDES: usize = 30_000;
    let rim = |step: usize| (std::f32::consts::TAU * (step % SIDES) as f32 / SIDES as f32).sin_cos();
    let side = |step: usize| {
        let [from, to] = [rim(step), rim(step + 1)].map(|(y, x)| [x, y, 0.0]);
        [[from, to, [0.0, 0.0, 1.0]], [to, from, [0.0; 3]]]
    };
    assert!(check(&(0..SIDES).flat_map(side).collect::<Vec<_>>()).is_sound());
}
