//! Objects and the overlays.

use std::f32::consts::FRAC_PI_2;

use ratatui::layout::Position;
use ratatui::style::Color;
use ratatui_viewport3d::*;

use crate::{draw, head_on, square, text, touched};

#[test]
fn children_move_hide_and_go_with_their_parent() {
    let mut view = head_on();
    let scene = view.scene_mut();
    let arm = scene.add(Object::default().with_position([0.0, -0.5, 0.0]));
    let hand = scene.add(Object::new(Mesh::cube(0.3)).with_parent(arm).with_position([1.0, 0.0, 0.0]));
    let half = (FRAC_PI_2 / 2.0).sin();
    scene.set_rotation(arm, Rotation::from_wxyz([half, 0.0, 0.0, half]));
    assert!(glam::Vec3::from(scene.to_world(hand, [0.0; 3]).unwrap()).abs_diff_eq(glam::Vec3::Y * 0.5, 1e-6));
    draw(&mut view, 40, 20);
    assert_eq!(view.pick((20, 5)).map(|hit| hit.object), Some(hand));

    view.scene_mut().set_visible(arm, false);
    assert_eq!((touched(&draw(&mut view, 40, 20)).len(), view.pick((20, 5))), (0, None));
    view.scene_mut().remove(arm);
    assert_eq!(view.scene().iter().count(), 0);
}

#[test]
fn stale_ids_bad_poses_and_cycles_do_no_harm() {
    let mut view = head_on();
    let stale = view.scene_mut().add(Mesh::cube(1.0));
    view.scene_mut().remove(stale);
    let id = view.scene_mut().add(Mesh::sphere(0.5));
    let child = view.scene_mut().add(Object::default().with_parent(id));
    let before = draw(&mut view, 30, 10);
    assert!(!touched(&before).is_empty());
    let scene = view.scene_mut();
    scene.set_position(stale, [1.0; 3]);
    scene.set_model(stale, Mesh::cube(9.0));
    scene.set_parent(id, stale);
    scene.set_parent(id, child);
    scene.set_position(id, [f32::NAN, 0.0, 0.0]);
    scene.set_rotation(id, Rotation::from_xyzw([0.0; 4]));
    scene.set_pose(id, Pose::default().with_scale([f32::INFINITY; 3]));
    assert!(scene.get(stale).is_none() && scene.remove(stale).is_none());
    assert_eq!(draw(&mut view, 30, 10), before);
}

#[test]
fn replacing_a_mesh_leaves_the_camera_where_it_is() {
    let mut view = Viewport3D::new();
    let id = view.scene_mut().add(Mesh::cube(1.0));
    draw(&mut view, 30, 10);
    let eye = view.camera().eye();
    view.scene_mut().set_model(id, Mesh::polyline(&[[0.0; 3], [50.0; 3]]));
    draw(&mut view, 30, 10);
    assert_eq!(view.camera().eye(), eye);
    view.refit();
    assert_ne!(view.camera().eye(), eye);
}

#[test]
fn values_colour_vertices_and_objects() {
    let map = ColorMap::heat(0.0..=10.0);
    let mut view = head_on().with_shading(Shading::Unlit);
    let id = view.scene_mut().add(square(1.0, 0.0).with_values([10.0; 4], &map).unwrap());
    assert_eq!(draw(&mut view, 20, 10)[(10, 5)].bg, Color::from(map.color(10.0)));
    view.scene_mut().set_color(id, map.color(0.0));
    assert_eq!(draw(&mut view, 20, 10)[(10, 5)].bg, Color::from(map.color(0.0)));
}

#[test]
fn the_overlays_draw_around_the_model() {
    let plain = || Viewport3D::new().with_model(Mesh::sphere(10.0));
    let count = touched(&draw(&mut plain(), 80, 24)).len();
    for (mut view, words) in [(plain().with_grid(true), &["grid 5"][..]), (plain().with_axes(true), &["x", "y", "z"])] {
        let buffer = draw(&mut view, 80, 24);
        let letters = text(&buffer).chars().filter(char::is_ascii_graphic).count();
        assert!(touched(&buffer).len() > count + letters, "{words:?} came without lines");
        assert!(words.iter().all(|word| text(&buffer).contains(word)), "{words:?}");
    }
}

#[test]
fn the_bounding_box_runs_through_the_corners_of_the_scene() {
    for is_shown in [false, true] {
        let mut view = head_on().with_bounding_box(is_shown);
        view.scene_mut().add(Mesh::sphere(0.72));
        let shown = touched(&draw(&mut view, 40, 20));
        for corner in [(5, 2), (34, 2), (5, 17), (34, 17)] {
            assert_eq!(shown.contains(&corner.into()), is_shown, "{corner:?}");
        }
        assert!(shown.iter().all(|at| (5..=34).contains(&at.x) && (2..=17).contains(&at.y)));
    }
}

#[test]
fn a_label_follows_its_point_and_dims_behind_a_surface() {
    let mut view = head_on();
    view.scene_mut().add(square(0.3, 0.0));
    let id = view.scene_mut().add(Object::default().with_label("tip"));
    for (position, cell, marker) in [([0.55, 0.55, -1.0], (15, 2), "●"), ([0.05, 0.05, -1.0], (10, 4), "○")] {
        view.scene_mut().set_position(id, position);
        assert_eq!(draw(&mut view, 20, 10)[Position::from(cell)].symbol(), marker);
    }
}

#[test]
fn the_types_cross_threads() {
    fn is_shared<T: Send + Sync + Clone>() {}
    fn is_sent<T: Send>() {}
    is_shared::<Model>();
    is_sent::<Viewport3D>();
    let model = Model::from(Mesh::cube(1.0));
    assert_eq!(std::thread::spawn(move || model.facts().triangles).join().unwrap(), 12);
}

#[test]
fn the_ready_made_shapes_are_closed_and_have_their_volume() {
    use std::f64::consts::PI;
    let shapes = [
        (Mesh::cuboid([1.0, 2.0, 3.0]), 6.0),
        (Mesh::sphere(1.0), 4.0 * PI / 3.0),
        (Mesh::cylinder(1.0, 2.0), 2.0 * PI),
        (Mesh::cone(1.0, 3.0), PI),
        (Mesh::torus(2.0, 0.5), PI * PI),
    ];
    for (mesh, volume) in shapes {
        let model = Model::from(mesh);
        assert!(model.is_watertight() && (model.facts().volume / volume - 1.0).abs() < 0.02, "{volume}");
    }
    let plane = Model::from(Mesh::plane(2.0, 3.0));
    assert!(!plane.is_watertight() && plane.facts().area == 6.0);
}

#[test]
fn an_id_means_nothing_in_another_scene() {
    let mut view = Viewport3D::new().with_model(Mesh::cube(1.0));
    let mut scene = Scene::new();
    let ball = scene.add(Mesh::sphere(1.0));
    assert!(view.scene().get(ball).is_none());
    *view.scene_mut() = scene;
    assert_ne!(view.set_model(Mesh::cube(2.0)), ball);
}

#[test]
fn a_label_keeps_clear_of_a_later_marker() {
    let mut view = head_on();
    for (name, x) in [("first", 0.02), ("second", 0.22)] {
        view.scene_mut().add(Object::default().with_position([x, 0.05, 0.0]).with_label(name));
    }
    assert!(text(&draw(&mut view, 40, 10)).contains("first ● ● second"));
}

#[test]
fn a_ready_made_shape_has_its_own_size_though_it_shares_its_data() {
    for (mesh, corner) in [
        (Mesh::cuboid([1.0, 2.0, 3.0]), [0.5, 1.0, 1.5]),
        (Mesh::cuboid([1.0, 0.0, -3.0]), [0.5, 0.0, 1.5]),
        (Mesh::sphere(3.0).with_colors(&vec![Rgb::WHITE; Mesh::sphere(1.0).vertex_count()]).unwrap(), [3.0; 3]),
        (Mesh::cylinder(2.0, 5.0), [2.0, 2.5, 2.0]),
        (Mesh::cone(0.5, 8.0), [0.5, 4.0, 0.5]),
    ] {
        let most = mesh.positions().map(glam::Vec3::from).fold(glam::Vec3::MIN, glam::Vec3::max);
        assert_eq!((most.to_array(), Model::from(mesh).facts().bounds.unwrap()[1]), (corner, corner.map(f64::from)));
    }
}

#[test]
fn a_viewport_that_has_seen_many_changes_draws_what_a_new_one_does() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut view = head_on();
    let mut ids = Vec::new();
    view.fit_to_box([-1.0; 3], [1.0; 3]);
    let glass = Model::new(Mesh::cube(0.6), Material::new(Rgb::WHITE).with_opacity(0.4));
    let ring: Vec<_> = Mesh::torus(0.4, 0.1).positions().collect();
    let models = [
        Mesh::sphere(0.1).into(),
        Mesh::polyline(&ring).into(),
        Mesh::point_cloud(&ring).into(),
        Model::default(),
        glass,
    ];
    let models = [&models[..], &[Model::from_iter([0.0, 0.2].map(|z| (square(0.2, z), Material::default())))]].concat();
    for step in 0..300 {
        let scene = view.scene_mut();
        let model = models[random.usize(..models.len())].clone();
        let place = [(); 3].map(|()| random.f32() * 2.0 - 1.0);
        let [id, other] = [(); 2].map(|()| random.choice(&ids).copied());
        match (random.u8(..8), id) {
            (0, Some(id)) => _ = scene.remove(id),
            (1, Some(id)) => scene.set_visible(id, random.bool()),
            (2, Some(id)) => scene.set_model(id, model),
            (3, Some(id)) => scene.set_parent(id, other),
            (4 | 5, Some(id)) => scene.set_position(id, place),
            _ => ids.push(scene.add(Object::new(model).with_position(place))),
        }
        ids.retain(|&id| scene.get(id).is_some());
        let mut fresh = head_on();
        *fresh.scene_mut() = view.scene().clone();
        fresh.fit_to_box([-1.0; 3], [1.0; 3]);
        assert!(draw(&mut view, 50, 15) == draw(&mut fresh, 50, 15), "step {step}");
    }
    assert!(touched(&draw(&mut view, 50, 15)).len() > 50);
}
