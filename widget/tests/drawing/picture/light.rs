//! Cavity shading and cast shadows.

use ratatui_viewport3d::scene::Light;
use ratatui_viewport3d::*;

use crate::*;

/// How much of its level cavity shading leaves at some places.
fn kept<const N: usize>(profile: &[[f32; 2]], pitch: f32, places: [[f32; 2]; N]) -> [f32; N] {
    let [with, without] = [true, false].map(|occlusion| {
        let mut view = head_on().with_model(lathe(profile)).with_occlusion(occlusion);
        view.camera_mut().set_angles(0.0, pitch);
        view.render_image(200, 200)
    });
    places.map(|place| f32::from(pixel_at(&with, place)[0]) / f32::from(pixel_at(&without, place)[0]))
}

#[test]
fn the_floor_of_a_hole_is_dark_all_over_and_the_top_of_a_boss_is_not() {
    let places = [[0.0, 0.0], [0.07, 0.0], [0.5, 0.0]];
    let [middle, edge, plate] = kept(&[[0.0, -0.2], [0.1, -0.2], [0.1, 0.0], [0.9, 0.0]], 0.0, places);
    assert!(middle < 0.8 && middle < edge + 0.08 && plate == 1.0, "{middle} {edge} {plate}");
    let [top, foot] = kept(&[[0.0, 0.2], [0.1, 0.2], [0.1, 0.0], [0.9, 0.0]], 0.0, [[0.0, 0.0], [0.12, 0.0]]);
    assert!(top == 1.0 && foot < 0.95, "{top} {foot}");
}

#[test]
fn the_wall_of_a_through_hole_is_darkened_and_its_rim_is_not() {
    let washer = [[0.12, -0.15], [0.12, 0.0], [0.9, 0.0], [0.9, -0.15], [0.12, -0.15]];
    let [wall, rim] = kept(&washer, 0.6, [[0.0, -0.06], [0.14, 0.0]]);
    assert!(wall < 0.85 && rim == 1.0, "{wall} {rim}");
}

#[test]
fn nothing_convex_gets_a_cavity_or_shades_itself() {
    for mesh in [Mesh::cube(1.0), Mesh::sphere(1.0), Mesh::cylinder(1.0, 1.0)] {
        let mut view = Viewport3D::new().with_model(mesh);
        let [plain, shaded] = [false, true].map(|is_on| {
            view.set_occlusion(is_on);
            view.set_shadows(is_on);
            view.render_image(160, 160).rgba
        });
        let changed = plain.iter().zip(&shaded).filter(|(one, other)| one.abs_diff(**other) > 12).count();
        assert!(changed < 60, "{changed}");
    }
}

#[test]
fn a_shadow_falls_away_from_the_brightest_light() {
    let mut view = showing([square(0.9, 0.0).into(), square(0.1, 0.4).into()]).with_occlusion(false);
    view.scene_mut().set_lights([
        Light::ambient(0.1),
        Light::directional([1.0, 0.0, 1.0], 0.1),
        Light::directional([-1.0, 0.0, 1.0], 0.9),
    ]);
    let mut levels = |shadows| {
        view.set_shadows(shadows);
        let image = view.render_image(100, 100);
        [[0.4, 0.0], [-0.4, 0.0], [0.4, 0.3], [0.0, 0.0]].map(|place| pixel_at(&image, place)[0])
    };
    let [lit, ..] = levels(false);
    let [shadow, others @ ..] = levels(true);
    assert!(f32::from(shadow) < 0.6 * f32::from(lit) && others == [lit; 3], "{lit} {shadow} {others:?}");
}

#[test]
fn the_ground_takes_a_shadow_only_under_the_grid_and_on_any_backdrop() {
    for backdrop in [Rgb::BLACK, Rgb::WHITE] {
        let ground = |grid: bool| {
            let mut view = Viewport3D::new().with_model(Mesh::cube(0.4)).with_background(backdrop).with_shadows(true);
            view.fit_to_box([-1.0; 3], [1.0; 3]);
            view.scene_mut().set_lights([Light::directional([0.0, 1.0, 0.0], 1.0)]);
            view.set_grid(grid);
            let buffer = draw(&mut view, 120, 60);
            [[0.0, -1.0, 0.0], [0.75, -1.0, 0.25]].map(|point| {
                let colors: Vec<_> = paint::pixels(&buffer[view.project(point).unwrap().cell]).flatten().collect();
                colors.iter().map(|color| color[1]).min().unwrap()
            })
        };
        let [under, beside] = ground(true);
        let without = ground(false);
        assert!(under + 15 < beside && without == [backdrop.1; 2], "{under} {beside} {without:?}");
    }
}

#[test]
fn a_floor_that_is_seen_at_a_grazing_angle_has_no_cavity() {
    let [with, without] = [true, false].map(|occlusion| {
        let mut view = Viewport3D::new().with_model(Mesh::plane(2.0, 2.0)).with_occlusion(occlusion);
        view.camera_mut().set_angles(0.3, 0.08);
        view.render_image(400, 300)
    });
    assert!(coverage(&with) > 0.01 && with == without);
}
