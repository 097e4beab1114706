//! Distances between two models.

use std::ops::ControlFlow;

use ratatui_viewport3d::inspect::Comparison;
use ratatui_viewport3d::{ColorMap, InspectError, Inspector};

use crate::*;

fn compare(before: &[Triangle], after: &[Triangle]) -> Comparison {
    Inspector::new().compare(&model(&[before]), &model(&[after])).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found - expected).abs() <= share * expected, "{found} against {expected}");
}

#[test]
fn order_rounding_and_the_cuts_of_flat_faces_make_no_difference() {
    let torus = triangles_of(&Mesh::torus(7.0, 2.0));
    let mut rewritten = flipped(&torus);
    fastrand::Rng::with_seed(1).shuffle(&mut rewritten);
    for number in rewritten.as_flattened_mut().as_flattened_mut() {
        *number = format!("{number:.5e}").parse().unwrap();
    }
    let recut: Vec<Triangle> = cube(1.0)
        .chunks(2)
        .flat_map(|face| {
            let [a, b, c] = face[0];
            let d = face[1][2];
            [[a, b, d], [b, c, d]]
        })
        .collect();
    for found in [compare(&torus, &rewritten), compare(&cube(1.0), &recut)] {
        assert_eq!((found.identical, found.max_distance, found.mean_distance), (true, 0.0, 0.0));
        assert_eq!(found.removed_model(ColorMap::viridis).facts().triangles, 0);
    }
}

#[test]
fn the_greater_direction_counts() {
    let taller = cuboid([0.0; 3], [10.0, 12.0, 10.0]);
    for found in [compare(&cube(10.0), &taller), compare(&taller, &cube(10.0))] {
        assert_eq!((found.identical, found.max_distance), (false, 2.0));
        // The old top lies 2 below the new one, but nearer to the walls at its rim.
        let old = (36.0 * 2.0 + 176.0 / 3.0) / 600.0;
        let new = (100.0 * 2.0 + 80.0) / 680.0;
        assert_near(found.mean_distance, f64::midpoint(old, new), 0.01);
    }
}

#[test]
fn a_missing_face_is_found_though_all_its_vertices_remain() {
    let found = compare(&cuboid([0.0; 3], [3.0, 1.0, 7.3]), &cuboid([0.0; 3], [3.0, 1.0, 7.3])[2..]);
    assert_near(found.max_distance, 0.5, 1e-3);
    assert_eq!(found.farthest_point[0], 0.0);
    assert_eq!(found.removed_model(ColorMap::viridis).facts().bounds.unwrap().map(|corner| corner[0]), [0.0; 2]);

    let sphere = sphere();
    assert!(!compare(&sphere, &sphere[1..]).identical);
}

#[test]
fn one_vertex_that_moves_outwards_gives_its_own_distance() {
    let sphere = sphere();
    let mut random = fastrand::Rng::with_seed(2);
    for step in [1e-3, 0.02, 0.5] {
        let mut bumped = sphere.clone();
        let chosen = sphere[random.usize(..sphere.len())][0];
        for corner in bumped.as_flattened_mut().iter_mut().filter(|corner| **corner == chosen) {
            *corner = chosen.map(|number| number * (1.0 + step));
        }
        assert_near(compare(&sphere, &bumped).max_distance, step.into(), 1e-3);
    }
}

#[test]
fn a_small_bump_is_found_on_a_plate_that_is_cut_the_other_way() {
    let plate = |is_recut: bool, bump: f32| -> Vec<Triangle> {
        let corner =
            |[x, y]: [u16; 2]| [f32::from(x) / 2.0, f32::from(y) / 2.0, if [x, y] == [77, 131] { bump } else { 0.0 }];
        let quad = |[x, y]: [u16; 2]| {
            let [a, b, c, d] = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]].map(corner);
            if is_recut { [[a, b, d], [b, c, d]] } else { [[a, b, c], [a, c, d]] }
        };
        (0..200).flat_map(|x| (0..200).map(move |y| [x, y])).flat_map(quad).collect()
    };
    assert_near(compare(&plate(false, 0.0), &plate(true, 0.02)).max_distance, 0.02, 1e-3);
}

#[test]
fn fans_of_slivers_are_measured_like_any_triangles() {
    let disc = |radius: f32, sides: u16| -> Vec<Triangle> {
        let rim = |step: u16| {
            let (sine, cosine) = (f32::from(step % sides) * std::f32::consts::TAU / f32::from(sides)).sin_cos();
            [radius * cosine, radius * sine * 0.6, radius * sine * 0.8]
        };
        (0..sides).map(|step| [[0.0; 3], rim(step), rim(step + 1)]).collect()
    };
    let found = compare(&disc(10.0, 2000), &disc(11.0, 1500));
    assert_near(found.max_distance, 1.0, 1e-3);
    // The integral of the distance over the ring, by the larger disc's area, and nothing the other way.
    assert_near(found.mean_distance, (10.0 + 2.0 / 3.0) / 121.0 / 2.0, 0.03);
}

#[test]
fn clouds_and_lines_are_measured_too() {
    let line = Mesh::polyline(&[[0.0; 3], [8.0, 0.0, 0.0]]);
    let ends = Mesh::point_cloud(&[[0.0; 3], [8.0, 0.0, 0.0]]);
    let found = Inspector::new().compare(&ends.into(), &line.into()).unwrap();
    assert_eq!((found.max_distance, found.farthest_point), (4.0, [4.0, 0.0, 0.0]));
    assert_near(found.mean_distance, 1.0, 0.01);
}

#[test]
fn it_can_be_cancelled_and_needs_two_shapes() {
    let shape = model(&[&cube(1.0)]);
    let cancelling = Inspector::new().with_progress(|_| ControlFlow::Break(()));
    assert_eq!(cancelling.compare(&shape, &shape).unwrap_err(), InspectError::Cancelled);
    assert_eq!(Inspector::new().compare(&shape, &Model::default()).unwrap_err(), InspectError::Empty);
}

/// One ring of 64 lines, as triangles without an area, for each turn, each `rise` above the last.
fn turns(count: usize, radius: f32, rise: f32) -> Vec<Triangle> {
    let ring = |turn: usize| {
        (0..64).map(move |step| {
            let corner = |step: i32, radius: f32| {
                let (sin, cos) = (step as f32 * std::f32::consts::TAU / 64.0).sin_cos();
                [radius * cos, radius * sin, rise * turn as f32]
            };
            [corner(step, radius), corner(step + 1, radius), corner(step + 1, radius)]
        })
    };
    (0..count).flat_map(ring).collect()
}

#[test]
fn copies_in_one_place_are_compared_as_one() {
    assert_near(compare(&turns(3000, 10.0, 0.0), &turns(3000, 10.1, 0.0)).max_distance, 0.1, 0.01);
}

#[test]
fn thousands_of_turns_that_almost_coincide_are_refused() {
    let [before, after] = [10.0, 10.1].map(|radius| model(&[&turns(3000, radius, 1e-5)]));
    assert_eq!(Inspector::new().compare(&before, &after).unwrap_err(), InspectError::TooDense);
}
