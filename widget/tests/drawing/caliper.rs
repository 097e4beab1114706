//! Circles, thicknesses and angles, from clicks in a small terminal.

use std::f32::consts::TAU;

use glam::Vec3;
use ratatui_viewport3d::viewport::{BoltCircle, Measure, MeasureKind, Snap, SnapKind};
use ratatui_viewport3d::{Object, Up};

use crate::*;

const THICKNESS: f32 = 3.0;

/// A square plate 20 across that lies on z = 0, with a hole of 5 in its middle. `sides` is a multiple of four.
fn plate([x, y]: [f32; 2], sides: usize) -> (Mesh, Material) {
    let mut corners = Vec::new();
    let profile = [(false, 0.0), (true, 0.0), (true, THICKNESS), (false, THICKNESS)];
    let point = |side: usize, step: usize| {
        let (sine, cosine) = (((side % sides) as f32 / sides as f32 + 0.125) * TAU).sin_cos();
        let (is_outer, z) = profile[step % 4];
        let reach = if is_outer { 10.0 / sine.abs().max(cosine.abs()) } else { 2.5 };
        [x + reach * cosine, y + reach * sine, z]
    };
    for (side, step) in (0..sides).flat_map(|side| (0..4).map(move |step| (side, step))) {
        corners.extend([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|(on, up)| point(side + on, step + up)));
    }
    let triangles: Vec<[u32; 3]> =
        (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
    (Mesh::new(&corners, &triangles).unwrap(), Material::default())
}

fn seen_from(yaw: f32, pitch: f32, model: Model) -> Viewport3D {
    let mut view = Viewport3D::new().with_model(model);
    view.camera_mut().set_up(Up::Z).set_angles(yaw.to_radians(), pitch.to_radians());
    draw(&mut view, 80, 24);
    view
}

fn click(view: &Viewport3D, point: [f32; 3]) -> Snap {
    view.snap(view.project(point).unwrap().cell).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found / expected - 1.0).abs() < 1e-4, "{found} for {expected}");
}

#[test]
fn any_click_on_a_rim_or_a_centre_gives_the_hole_and_two_give_their_distance() {
    let mut random = fastrand::Rng::with_seed(3);
    for sides in [12, 16, 32, 100].into_iter().cycle().take(40) {
        let model = [plate([0.0, 0.0], sides), plate([21.0, 0.0], sides)].into_iter().collect();
        let view = seen_from(360.0 * random.f32(), 35.0 + 55.0 * random.f32(), model);
        let (sine, cosine) = (TAU * random.f32()).sin_cos();
        let holes = [click(&view, [2.5 * cosine, 2.5 * sine, THICKNESS]), click(&view, [21.0, 0.0, THICKNESS])];
        for hole in holes {
            assert_eq!(hole.kind, SnapKind::Circle, "{sides} sides");
            assert_near(hole.diameter.unwrap(), 5.0);
        }
        let measure = Measure::between(&holes[0], &holes[1]);
        assert_eq!(measure.kind, MeasureKind::Centers);
        assert_near(measure.length, 21.0);
    }
}

#[test]
fn faces_and_edges_give_thickness_gap_and_angle() {
    let model: Model = [plate([0.0; 2], 16)].into_iter().collect();
    let above = seen_from(20.0, 60.0, model.clone());
    let below = seen_from(20.0, -60.0, model.clone());
    let top = click(&above, [6.0, 1.0, THICKNESS]);
    let hole = click(&above, [0.0, 0.0, THICKNESS]);
    let wall = click(&seen_from(0.0, 0.0, model), [0.0, -10.0, 1.5]);
    let [front, right] = [[2.0, -10.0, THICKNESS], [10.0, 2.0, THICKNESS]].map(|point| click(&above, point));
    let back = click(&above, [2.0, 10.0, THICKNESS]);
    assert_eq!([top.kind, wall.kind, front.kind], [SnapKind::Face, SnapKind::Face, SnapKind::Edge]);
    for (ends, kind, value) in [
        ([top, click(&below, [-6.0, 2.0, 0.0])], MeasureKind::Thickness, 3.0),
        ([hole, click(&below, [0.0; 3])], MeasureKind::Centers, 3.0),
        ([hole, wall], MeasureKind::Gap, 10.0),
        ([hole, click(&below, [10.0, 2.0, 0.0])], MeasureKind::Gap, 10.0),
        ([front, back], MeasureKind::Gap, 20.0),
        ([top, wall], MeasureKind::Angle, 90.0),
        ([front, right], MeasureKind::Angle, 90.0),
    ] {
        for measure in [Measure::between(&ends[0], &ends[1]), Measure::between(&ends[1], &ends[0])] {
            assert_eq!(measure.kind, kind);
            assert_near(measure.angle.map_or(measure.length, f64::to_degrees), value);
        }
    }
}

#[test]
fn an_angle_opens_toward_the_clicks() {
    let corners = [[-0.8, 0.0, 0.0], [0.0; 3], [0.5, 0.5, 0.0]];
    let mut view = showing([Mesh::polyline(&corners).into()]);
    draw(&mut view, 80, 40);
    let [one, other] = [[-0.4, 0.0, 0.0], [0.25, 0.25, 0.0]].map(|point| click(&view, point));
    assert_near(Measure::between(&one, &other).angle.unwrap().to_degrees(), 135.0);
}

#[test]
fn the_circles_that_show_are_listed_and_three_give_their_bolt_circle() {
    let place = |bolt: u8| (f32::from(bolt) * TAU / 5.0).sin_cos();
    let flange = (0..5).map(place).map(|(sine, cosine)| plate([30.0 * cosine, 30.0 * sine], 24)).collect();
    let circles = seen_from(10.0, 40.0, flange).circles();
    let on_top: Vec<Snap> = circles.iter().copied().filter(|circle| circle.point[2] > 1.0).collect();
    assert_eq!((circles.len(), on_top.len()), (5, 5));
    let pitch = BoltCircle::through(&[on_top[0], on_top[1], on_top[4]]).unwrap();
    assert_near(pitch.diameter, 60.0);
    assert!(glam::DVec3::from(pitch.center).distance([0.0, 0.0, 3.0].into()) < 1e-3);
    assert_eq!(BoltCircle::through(&[on_top[0], on_top[1], on_top[0]]), None);
}

#[test]
fn a_circle_is_in_the_files_units_however_its_object_is_scaled() {
    let mut view = Viewport3D::new();
    view.scene_mut().add(Object::new(Mesh::cylinder(2.0, 1.0)).with_scale(Vec3::splat(7.0)));
    draw(&mut view, 80, 24);
    assert_near(view.circles()[0].diameter.unwrap(), 4.0);
}

#[test]
fn concentric_circles_are_exactly_nothing_apart() {
    let view = seen_from(0.0, 60.0, [plate([0.3, 0.7], 16)].into_iter().collect());
    let hole = click(&view, [0.3, 0.7, THICKNESS]);
    let lengths = [1e-7, 0.01].map(|offset| {
        let mut other = hole;
        other.file_point[0] += offset;
        Measure::between(&hole, &other).length
    });
    assert_eq!(lengths[0], 0.0);
    assert_near(lengths[1], 0.01);
}
