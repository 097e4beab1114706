//! Defects, shells and overhangs.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use ratatui_viewport3d::inspect::{DefectKind, Report};
use ratatui_viewport3d::{InspectError, Inspector, Up};

use crate::*;

fn check(triangles: &[Triangle]) -> Report {
    Inspector::new().check(&model(&[triangles])).unwrap()
}

/// Open edges, holes, non-manifold edges, misoriented edges, degenerate triangles and shells.
fn counts(report: &Report) -> [usize; 6] {
    let Report { open_edges, holes, non_manifold_edges, misoriented_edges, degenerate_triangles, shells, .. } = *report;
    [open_edges, holes, non_manifold_edges, misoriented_edges, degenerate_triangles, shells]
}

#[test]
fn closed_solids_are_sound() {
    for mesh in [
        Mesh::cube(2.0),
        mesh(&sphere()),
        Mesh::sphere(1.0),
        Mesh::cylinder(1.0, 2.0),
        Mesh::cone(1.0, 2.0),
        Mesh::torus(1.0, 0.3),
    ] {
        let report = Inspector::new().check(&mesh.into()).unwrap();
        assert!(report.is_sound() && counts(&report) == [0, 0, 0, 0, 0, 1], "{:?}", report.defects().first());
    }
}

#[test]
fn a_hole_is_located_and_faces_outwards() {
    let report = check(&cube(2.0)[..10]);
    assert_eq!((counts(&report), report.watertight, report.inside_out), ([4, 1, 0, 0, 0, 1], false, false));
    let [hole] = report.defects() else { panic!("{:?}", report.defects()) };
    assert_eq!(
        (hole.kind, hole.count, hole.center, hole.size),
        (DefectKind::Hole, 4, [1.0, 2.0, 1.0], [2.0, 0.0, 2.0])
    );
    assert_eq!(hole.facing, [0.0, 1.0, 0.0]);
    assert_eq!(report.marks_model().facts().lines, 4);
    assert_eq!(check(&cube(2.0)[2..]).defects()[0].facing, [-1.0, 0.0, 0.0]);
}

#[test]
fn each_triangle_taken_from_a_sphere_is_a_hole() {
    let sphere = sphere();
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..20 {
        let mut rest = sphere.clone();
        let mut taken = Vec::<Triangle>::new();
        for _ in 0..random.usize(1..9) {
            let number = random.usize(..rest.len());
            let touches = |other: &Triangle| other.iter().any(|corner| rest[number].contains(corner));
            if !taken.iter().any(touches) {
                taken.push(rest.swap_remove(number));
            }
        }
        assert_eq!(counts(&check(&rest)), [3 * taken.len(), taken.len(), 0, 0, 0, 1]);
    }
}

#[test]
fn holes_that_touch_are_one_place() {
    let mut triangles = cube(1.0);
    triangles.retain(|triangle| ![cube(1.0)[0], cube(1.0)[5]].contains(triangle));
    let report = check(&triangles);
    assert_eq!((report.holes, report.defects().iter().map(|defect| defect.holes).collect::<Vec<_>>()), (2, vec![2]));
}

#[test]
fn each_kind_of_defect_is_counted_alone() {
    let sound = cube(1.0);
    let one_flipped = [flipped(&sound[..1]), sound[1..].to_vec()].concat();
    let sharing_an_edge = [cube(1.0), cuboid([1.0, 1.0, 0.0], [2.0, 2.0, 1.0])].concat();
    let with_a_needle = [&sound[..], &[[[0.0; 3], [1.0, 0.0, 0.0], [1.0, 0.0, 0.0]]]].concat();
    let with_a_nan = [&sound[..], &[[[0.0; 3], [1.0, 0.0, 0.0], [f32::NAN; 3]]]].concat();
    let cases = [
        (one_flipped, [0, 0, 0, 3, 0, 1]),
        (sharing_an_edge, [0, 0, 1, 0, 0, 1]),
        (with_a_needle, [0, 0, 0, 0, 1, 1]),
        (with_a_nan, [0, 0, 0, 0, 1, 1]),
    ];
    for (triangles, expected) in cases {
        let report = check(&triangles);
        assert_eq!((counts(&report), report.is_sound(), report.inside_out), (expected, false, false));
    }
}

#[test]
fn a_flat_triangle_that_closes_a_t_junction_is_only_degenerate() {
    let mut triangles = cube(0.7);
    let [a, b, c] = triangles.swap_remove(0);
    let between = [0, 1, 2].map(|axis| a[axis] * 0.3 + c[axis] * 0.7);
    triangles.extend([[a, b, between], [between, b, c], [a, between, c]]);
    assert_eq!(counts(&check(&triangles)), [0, 0, 0, 0, 1, 1]);
}

#[test]
fn a_shell_that_faces_inwards_is_a_defect_unless_it_is_a_cavity() {
    let outer = cube(3.0);
    let inner = cuboid([1.0; 3], [2.0; 3]);
    let beside = cuboid([5.0; 3], [6.0; 3]);
    let cases = [
        (flipped(&outer), true),
        ([outer.clone(), flipped(&inner)].concat(), false),
        ([flipped(&outer), inner].concat(), true),
        ([outer.clone(), flipped(&beside)].concat(), true),
        ([outer.clone(), beside].concat(), false),
        ([outer.clone(), flipped(&cuboid([2.0, 1.0, 1.0], [9.0, 2.0, 2.0]))].concat(), true),
        ([outer.clone(), flipped(&cuboid([-6.0, 1.0, 1.0], [1.0, 2.0, 2.0]))].concat(), true),
        (flipped(&outer[1..]), false),
    ];
    for (number, (triangles, expected)) in cases.into_iter().enumerate() {
        let report = check(&triangles);
        assert_eq!((report.inside_out, report.is_sound()), (expected, !expected && report.watertight), "case {number}");
    }
}

#[test]
fn vertices_that_differ_by_rounding_are_one_also_across_parts() {
    for (gap, is_closed) in [(1e-12, true), (1e-6, true), (1e-3, false)] {
        let mut triangles = cube(10.0);
        triangles[0][0][0] += gap;
        for model in [model(&[&triangles]), model(&[&triangles[..3], &triangles[3..]])] {
            assert_eq!(
                [Inspector::new().check(&model).unwrap().is_sound(), model.is_watertight()],
                [is_closed; 2],
                "{gap}"
            );
        }
    }
}

#[test]
fn solids_that_are_parts_of_their_own_may_touch() {
    let report = Inspector::new().check(&model(&[&cube(1.0), &cuboid([1.0, 0.0, 0.0], [2.0, 1.0, 1.0])])).unwrap();
    assert!(report.is_sound() && report.shells == 2);
}

#[test]
fn overhangs_look_down_by_more_than_45_degrees_and_are_off_the_bed() {
    let shelf = model(&[&cube(1.0), &cuboid([2.0, 1.0, 0.0], [5.0, 2.0, 2.0])]);
    let area = |model: &Model, up| Inspector::new().with_up(up).check(model).unwrap().overhang_area;
    assert_eq!([Up::Y, Up::Z, Up::X, Up::NegativeY].map(|up| area(&shelf, up)), [6.0, 0.0, 2.0, 1.0]);
    let ramp = |run: f32| model(&[&[[[0.0; 3], [run, 1.0, 0.0], [0.0, 0.0, 1.0]]]]);
    assert!(area(&ramp(1.0), Up::Y) == 0.0 && area(&ramp(1.01), Up::Y) > 0.7);
}

#[test]
fn it_stops_at_any_report_of_its_progress() {
    let hollow = model(&[&cube(3.0), &flipped(&cuboid([1.0; 3], [2.0; 3]))]);
    let run = |most: usize| {
        let calls = AtomicUsize::new(0);
        let stop = |_| {
            if calls.fetch_add(1, Ordering::Relaxed) < most {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let outcome = Inspector::new().with_progress(stop).check(&hollow);
        (outcome.err(), calls.into_inner())
    };
    let (error, calls) = run(usize::MAX);
    assert!(error.is_none() && calls > 5);
    assert!((0..calls).all(|most| run(most).0 == Some(InspectError::Cancelled)));
}

#[test]
fn a_closed_shell_without_a_volume_is_a_defect() {
    let [a, b, c, d] = [[0.0, 0.0, 0.1], [1.0, 0.0, 0.4], [1.0, 1.0, 1.1], [0.0, 1.0, 0.8]];
    let report = check(&[[a, b, c], [a, c, d], [b, a, d], [b, d, c]]);
    assert_eq!((counts(&report), report.empty_shells, report.is_sound()), ([0, 0, 0, 0, 0, 1], 1, false));
    assert_eq!(report.defects()[0].kind, DefectKind::EmptyShell);

    let foil = cuboid([0.0; 3], [100.0, 100.0, 0.01]);
    let grain_beside_a_block = [cube(1000.0), cuboid([-0.02; 3], [-0.01; 3])].concat();
    let half_flipped = [flipped(&cube(1.0)[..6]), cube(1.0)[6..].to_vec()].concat();
    assert!([foil, grain_beside_a_block, half_flipped].iter().all(|triangles| check(triangles).empty_shells == 0));
}
