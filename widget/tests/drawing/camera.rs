//! The conventions, the fit and the controls.

use std::f32::consts::{FRAC_PI_2, PI};
use std::time::Duration;

use ratatui::layout::Position;
use ratatui_viewport3d::camera::{Preset, Projection};
use ratatui_viewport3d::screen::CellAspect;
use ratatui_viewport3d::*;

use crate::{draw, painted_size, touched, unlit};

fn aspect(ratio: f32) -> CellAspect {
    CellAspect::from_height_over_width(ratio).unwrap()
}

fn assert_near(found: [f32; 3], expected: [f32; 3]) {
    assert!(glam::Vec3::from(found).abs_diff_eq(expected.into(), 1e-4), "{found:?} is not {expected:?}");
}

#[test]
fn a_sphere_is_round_at_every_aspect_in_every_glyph_set() {
    let mut random = fastrand::Rng::with_seed(5);
    for &glyphs in Glyphs::ALL {
        for ratio in [1.6, 2.6].into_iter().chain([(); 3].map(|()| 1.6 + random.f32())) {
            let mut view =
                Viewport3D::new().with_model(Mesh::sphere(1.0)).with_glyphs(glyphs).with_cell_aspect(aspect(ratio));
            let [columns, rows] = painted_size(&draw(&mut view, 280, 100));
            assert!((columns / (rows * ratio) - 1.0).abs() < 0.02, "{glyphs} at {ratio}: {columns} by {rows}");
        }
    }
}

/// The point that `docs/math.md` follows from the world to its cell.
#[test]
fn worked_projection() {
    for (ratio, column) in [(2.0, 12), (2.5, 10)] {
        let mut view = Viewport3D::new().with_cell_aspect(aspect(ratio));
        view.camera_mut().set_angles(FRAC_PI_2, 0.0).set_fov(FRAC_PI_2).set_target([0.0; 3]).set_distance(5.0);
        view.scene_mut().add(Mesh::point_cloud(&[[1.0, 2.0, 3.0]]));
        assert_eq!(touched(&draw(&mut view, 40, 10)), [Position::new(column, 2)]);
        let found = view.project([1.0, 2.0, 3.0]).unwrap();
        assert_eq!((found.cell, found.depth), (Position::new(column, 2), 4.0));
    }
}

#[test]
fn the_eye_follows_the_conventions() {
    let eye = |up, yaw, pitch| Camera::default().set_up(up).set_distance(2.0).set_angles(yaw, pitch).eye();
    assert_near(eye(Up::Y, 0.0, 0.0), [0.0, 0.0, 2.0]);
    assert_near(eye(Up::Y, FRAC_PI_2, 0.0), [2.0, 0.0, 0.0]);
    assert_near(eye(Up::Y, 0.0, FRAC_PI_2), [0.0, 2.0, 0.0]);
    assert_near(eye(Up::Z, 0.0, 0.0), [0.0, -2.0, 0.0]);
    assert_near(eye(Up::Z, 0.0, FRAC_PI_2), [0.0, 0.0, 2.0]);
    assert_near(Camera::default().set_distance(3f32.sqrt()).set_preset(Preset::Isometric).eye(), [1.0; 3]);
}

#[test]
fn flying_moves_the_eye_and_turning_does_not() {
    let mut camera = Camera::default();
    camera.set_preset(Preset::Front).set_distance(5.0).fly(1.0, 2.0, 3.0);
    assert_near(camera.eye(), [2.0, 3.0, 4.0]);
    assert_near(camera.turn(FRAC_PI_2, 0.0).eye(), [2.0, 3.0, 4.0]);
    assert_near(camera.target(), [-3.0, 3.0, 4.0]);
    assert_eq!(*camera.reset(), Camera::default());
}

#[test]
fn a_spinning_model_fills_the_pane_without_leaving_it_or_pulsing() {
    for &projection in Projection::ALL {
        for (size, [width, height]) in
            [([3.0, 1.0, 0.5], [120, 12]), ([3.0, 1.0, 0.5], [24, 40]), ([0.3, 3.0, 0.3], [60, 20])]
        {
            let mut view = Viewport3D::new().with_model(unlit(Mesh::cuboid(size), Rgb::WHITE)).with_spin(PI / 36.0);
            view.camera_mut().set_projection(projection);
            draw(&mut view, width, height);
            let distance = view.camera().distance();
            let mut farthest = 0f32;
            for _ in 0..72 {
                let yaw = view.camera().yaw();
                view.advance(Duration::from_secs(1));
                assert_ne!(view.camera().yaw(), yaw);
                let [columns, rows] = painted_size(&draw(&mut view, width, height));
                farthest = farthest.max(columns / f32::from(width)).max(rows / f32::from(height));
                assert_eq!(view.camera().distance(), distance);
                for corner in 0..8 {
                    assert!(
                        view.project([0, 1, 2].map(|axis| size[axis] * ((corner >> axis & 1) as f32 - 0.5))).is_some()
                    );
                }
            }
            assert!(farthest > 0.75, "{projection} {size:?} reaches only {farthest}");
        }
    }
}

#[test]
fn a_box_that_was_fitted_stays_in_view_whatever_the_scene() {
    let mut view = Viewport3D::new();
    view.fit_to_box([10.0, 0.0, -4.0], [-10.0, 6.0, 4.0]);
    view.scene_mut().add(Mesh::cube(0.1));
    view.camera_mut().set_up(Up::Z);
    draw(&mut view, 60, 20);
    assert_near(view.camera().target(), [0.0, 3.0, 0.0]);
    assert!(view.project([10.0, 6.0, 4.0]).is_some() && view.project([-10.0, 0.0, -4.0]).is_some());
}

#[test]
fn the_wheel_and_an_orbit_keep_their_point_in_place() {
    let mut view = Viewport3D::new().with_model(Mesh::cube(1.0));
    draw(&mut view, 80, 24);
    let cell = Position::new(50, 9);
    let before = view.camera().distance();
    let point = view.pick(cell).unwrap().point;
    (0..5).for_each(|_| assert!(view.handle_input(Input::ScrollUp(cell))));
    assert!(view.camera().distance() < 0.6 * before);
    assert_eq!(view.project(point).unwrap().cell, cell);
    let eye = view.camera().eye();
    assert_ne!(view.camera_mut().orbit_about(point, 0.7, 0.4).eye(), eye);
    assert_eq!(view.project(point).unwrap().cell, cell);
}

#[test]
fn the_mouse_counts_only_over_the_pane() {
    let mut view = Viewport3D::new().with_model(Mesh::cube(1.0));
    draw(&mut view, 20, 10);
    let before = view.camera().clone();
    for (start, is_used) in [(30, false), (10, true)] {
        assert_eq!(view.handle_input(Input::Press(Button::Left, Position::new(start, 5))), is_used);
        assert_eq!(view.handle_input(Input::Drag(Button::Left, Position::new(15, 5))), is_used);
        assert_eq!(view.camera().yaw() < before.yaw(), is_used);
    }
    assert!(view.handle_input(Input::Key(Key::Char('0'))) && !view.handle_input(Input::Key(Key::Char('q'))));
    assert_eq!(*view.camera(), before);
}

#[test]
fn a_glide_goes_on_while_the_camera_follows_a_target() {
    let mut camera = Camera::default();
    camera.glide(Duration::from_secs(2), |camera| _ = camera.set_preset(Preset::Top));
    for step in [1.0, 2.0] {
        camera.set_target([step; 3]).advance(Duration::from_secs(1));
    }
    assert_eq!((camera.pitch(), camera.target()), (FRAC_PI_2, [2.0; 3]));
}
