//! What makes objects stand out, and objects that grow or repeat.

use ratatui::style::Color;
use ratatui_viewport3d::*;

use crate::{coverage, draw, head_on, pixel_at, square, touched, unlit};

const RED: Rgb = Rgb(255, 0, 0);
const BLUE: Rgb = Rgb(0, 0, 255);

fn with(objects: impl IntoIterator<Item = Object>) -> Viewport3D {
    let mut view = head_on().with_quality(Quality::Fast);
    objects.into_iter().for_each(|object| _ = view.scene_mut().add(object));
    view
}

fn color_at(view: &mut Viewport3D, at: [f32; 2]) -> Rgb {
    let [red, green, blue, _] = pixel_at(&view.render_image(64, 64), at);
    Rgb(red, green, blue)
}

#[test]
fn each_object_has_its_own_point_size_and_line_width() {
    let covered = |object: Object| coverage(&with([object]).with_point_size(2.0).render_image(100, 100)) * 1e4;
    let point = Object::new(Mesh::point_cloud(&[[0.0; 3]]));
    let line = Object::new(Mesh::polyline(&[[-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]]));
    assert!(covered(point.clone()) < 5.0 && (70.0..90.0).contains(&covered(point.with_point_size(10.0))));
    assert_eq!([1, 2, 5].map(|width| covered(line.clone().with_line_width(width)).round()), [100.0, 200.0, 500.0]);
}

#[test]
fn what_is_on_top_is_drawn_and_picked_through_a_wall() {
    let behind = [
        square(0.3, -0.5),
        Mesh::polyline(&[[-0.5, -0.01, -0.5], [0.5, -0.01, -0.5]]),
        Mesh::point_cloud(&[[0.01, -0.01, -0.5]]),
    ];
    for (mesh, on_top) in behind.into_iter().flat_map(|mesh| [(mesh.clone(), false), (mesh, true)]) {
        let view = &mut with([unlit(square(1.0, 0.0), BLUE).into()]);
        let mark = view
            .scene_mut()
            .add(Object::new(unlit(mesh, RED)).with_on_top(on_top).with_point_size(6.0).with_line_width(3));
        assert_eq!(color_at(view, [0.0, 0.0]), if on_top { RED } else { BLUE });
        draw(view, 40, 20);
        assert_eq!(view.pick((20, 10)).unwrap().object == mark, on_top);
        view.scene_mut().set_on_top(mark, !on_top);
        assert_eq!(color_at(view, [0.0, 0.0]), if on_top { BLUE } else { RED });
    }
}

#[test]
fn opacity_lets_the_rest_through_and_a_highlight_comes_off_again() {
    let view = &mut with([unlit(square(1.0, -0.5), BLUE).into()]);
    let front = view.scene_mut().add(unlit(square(1.0, 0.0), RED));
    let mut seen = |change: &dyn Fn(&mut Scene)| {
        change(view.scene_mut());
        color_at(view, [0.3, 0.1])
    };
    let Rgb(red, _, blue) = seen(&|scene| scene.set_opacity(front, 0.5));
    assert!(red.abs_diff(blue) < 4 && red > 100);
    assert_eq!([0.0, 1.0].map(|opacity| seen(&|scene| scene.set_opacity(front, opacity))), [BLUE, RED]);
    assert!(seen(&|scene| scene.set_highlight(front, Color::LightGreen)).1 > 150);
    assert_eq!(seen(&|scene| scene.clear_highlight(front)), RED);
}

#[test]
fn instances_have_their_own_poses_colours_and_hits() {
    let copies = [([-0.5, 0.0, 0.0], RED), ([f32::NAN; 3], RED), ([0.5, 0.0, 0.0], BLUE)];
    let view = &mut with([Object::new(unlit(square(0.2, 0.0), Rgb::WHITE)).with_instances(copies)]);
    assert_eq!([-0.5, 0.0, 0.5].map(|x| color_at(view, [x, 0.0])), [RED, Rgb::BLACK, BLUE]);
    draw(view, 40, 20);
    let hit = view.pick((30, 10)).unwrap();
    assert_eq!((hit.instance, hit.normal), (Some(2), Some([0.0, 0.0, 1.0])));
    view.scene_mut().set_highlight(hit.object, hit);
    assert!(color_at(view, [-0.5, 0.0]) == RED && color_at(view, [0.5, 0.0]) != BLUE);
    view.scene_mut().clear_highlight(hit.object);
    view.scene_mut().set_instances(hit.object, [([0.5, 0.0, 0.0], RED)]);
    assert_eq!([-0.5, 0.5].map(|x| color_at(view, [x, 0.0])), [Rgb::BLACK, RED]);
    view.scene_mut().clear_instances(hit.object);
    assert_eq!([-0.5, 0.0].map(|x| color_at(view, [x, 0.0])), [Rgb::BLACK, Rgb::WHITE]);
}

#[test]
fn a_trail_keeps_its_latest_points_and_numbers_them_from_the_oldest() {
    let view = &mut head_on();
    let trail = view.scene_mut().add(Object::trail(3000).with_pickable(true));
    let point = |number: i32| [(number - 3500) as f32 / 2000.0, -0.02, 0.0];
    (0..50).for_each(|batch| view.scene_mut().extend(trail, (batch * 100..batch * 100 + 100).map(point)));
    assert_eq!(view.scene().get(trail).unwrap().model().facts().lines, 2999);
    let columns: Vec<u16> = touched(&draw(view, 40, 20)).iter().map(|at| at.x).collect();
    assert!(columns.into_iter().eq(5..35));
    let hit = view.pick((30, 10)).unwrap();
    assert!((point(2000 + hit.vertex.unwrap() as i32)[0] - hit.point[0]).abs() < 1e-3);
    assert!(hit.vertex.unwrap().abs_diff(hit.segment.unwrap()) <= 1 && hit.part == 0);
    view.scene_mut().clear_points(trail);
    assert!(touched(&draw(view, 40, 20)).is_empty());
}

#[test]
fn a_fit_grows_with_a_cloud_and_a_reset_fits_it_as_it_is() {
    for grows in [false, true] {
        let view = &mut Viewport3D::new().with_fit_grows(grows);
        let cloud = view.scene_mut().add(Object::cloud(2));
        let mut push = |points: &[[f32; 3]]| {
            view.scene_mut().extend(cloud, points.iter().copied());
            draw(view, 40, 20);
            view.project(points[0]).is_some()
        };
        assert!(push(&[[0.0; 3], [1.0; 3]]));
        assert_eq!([push(&[[50.0, 0.0, 0.0]]), push(&[[51.0, 1.0, 1.0]])], [grows; 2]);
        view.reset_camera();
        assert_eq!(view.camera().target(), [50.5, 0.5, 0.5]);
    }
}

#[test]
fn arrows_and_tubes_are_closed_and_end_where_they_are_told() {
    let arrow = Model::from(Mesh::arrow([1.0, 0.0, 0.0], [1.0, 3.0, 0.0], 0.1));
    let [low, high] = arrow.facts().bounds.unwrap();
    assert!(low[1].abs() < 1e-5 && (high[1] - 3.0).abs() < 1e-5 && arrow.facts().volume > 0.09);
    let tube = Model::from(Mesh::tube(&[[0.0; 3], [0.0, 0.0, 1.0], [0.0, 0.0, 1.0], [0.0, 0.0, 2.0]], 0.5));
    assert!(tube.is_watertight() && (tube.facts().volume / std::f64::consts::FRAC_PI_2 - 1.0).abs() < 0.06);
    assert_eq!(Mesh::arrow([0.0; 3], [0.0; 3], 1.0).triangle_count(), 0);
    let frame = &mut with([Model::frame(0.9).into()]);
    let [Rgb(red, not_red, _), Rgb(not_green, green, _)] = [[0.7, 0.0], [0.0, 0.7]].map(|at| color_at(frame, at));
    assert!(red > not_red && green > not_green);
}

#[test]
fn roll_pitch_and_yaw_turn_about_x_then_y_then_z() {
    let [roll, pitch, yaw] = [0.3, -0.7, 2.0];
    let about = |axis: usize, angle| Rotation::from_axis_angle(glam::Vec3::AXES[axis], angle);
    let whole = Rotation::from_roll_pitch_yaw(roll, pitch, yaw);
    let stepwise = about(0, roll).then(about(1, pitch)).then(about(2, yaw));
    assert!(glam::Vec4::from(whole.to_xyzw()).abs_diff_eq(stepwise.to_xyzw().into(), 1e-6));
    assert!(glam::Vec3::from(whole.to_roll_pitch_yaw()).abs_diff_eq([roll, pitch, yaw].into(), 1e-5));
}
