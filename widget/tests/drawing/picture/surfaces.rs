//! Depth, interpolation, textures, transparency, lights and lines, seen in pixels.

use ratatui_viewport3d::camera::Projection;
use ratatui_viewport3d::scene::Light;
use ratatui_viewport3d::viewport::{Coverage, Sides};
use ratatui_viewport3d::*;

use crate::{draw, head_on, pixel, showing, square, touched, unlit};

const RED: Rgb = Rgb(255, 0, 0);
const BLUE: Rgb = Rgb(0, 0, 255);

/// From `docs/math.md`: halfway across the screen is a quarter of the way along the surface.
#[test]
fn worked_perspective_correct_colour() {
    let corners = [[-1.0, -1.0, 0.0], [3.0, -1.0, -2.0], [3.0, 1.0, -2.0], [-1.0, 1.0, 0.0]];
    let wall = Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap();
    let mut view = showing([wall.with_colors(&[Rgb::BLACK, Rgb::WHITE, Rgb::WHITE, Rgb::BLACK]).unwrap().into()]);
    view.set_shading(Shading::Unlit);
    view.camera_mut().set_projection(Projection::Perspective);
    assert_eq!(pixel(&view.render_image(101, 101), 50, 50), [137, 137, 137, 255]);
}

#[test]
fn the_nearer_surface_wins_in_either_order() {
    let near = unlit(square(0.5, 0.01), RED);
    let far = unlit(square(1.0, 0.0), BLUE);
    for order in [[near.clone(), far.clone()], [far, near]] {
        let image = showing(order).render_image(20, 20);
        assert_eq!([pixel(&image, 10, 10), pixel(&image, 1, 1)], [[255, 0, 0, 255], [0, 0, 255, 255]]);
    }
}

#[test]
fn a_texture_is_upright_and_a_fine_one_turns_grey() {
    let textured = |side: u32, texels: Vec<[u8; 4]>| {
        let texture = Texture::from_rgba(side, side, texels.as_flattened()).unwrap();
        showing([Model::new(square(1.0, 0.0), Material::default().with_texture(texture).with_unlit(true))])
    };
    let corners = vec![[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]];
    assert_eq!(textured(2, corners.clone()).render_image(2, 2).rgba, corners.as_flattened());

    let checks = (0..512 * 512).map(|index| if (index + index / 512) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    let image = textured(512, checks.collect()).render_image(37, 37);
    assert!(image.rgba.as_chunks::<4>().0.iter().all(|pixel| pixel[0].abs_diff(188) <= 2));
}

#[test]
fn each_kind_of_light_brightens_the_side_that_faces_it() {
    let sides = |light: Light| {
        let mut view = showing([Mesh::sphere(1.0).into()]);
        view.scene_mut().set_lights([light]);
        let image = view.render_image(40, 40);
        [pixel(&image, 5, 20)[0], pixel(&image, 34, 20)[0]]
    };
    assert!(matches!(sides(Light::directional([1.0, 0.0, 0.0], 1.0)), [0, 150..=255]));
    assert!(matches!(sides(Light::point([-3.0, 0.0, 0.0], 6.0)), [150..=255, 0]));
    assert!(matches!(sides(Light::ambient(0.5)), [left @ 100..=255, right] if left.abs_diff(right) <= 1));
}

#[test]
fn the_default_rig_leaves_no_side_black_and_tells_a_cubes_faces_apart() {
    let image = showing([Mesh::sphere(1.0).into()]).render_image(60, 60);
    assert!(image.rgba.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == 0 || pixel[0] > 50));
    assert_eq!(pixel(&image, 30, 30)[3], 255);

    let positions: Vec<_> = Mesh::cube(1.0).positions().collect();
    let without_normals = Mesh::new(&positions, &Mesh::cube(1.0).triangles().collect::<Vec<_>>()).unwrap();
    let image = Viewport3D::new().with_model(without_normals).with_quality(Quality::Fast).render_image(60, 60);
    let mut reds: Vec<u8> =
        image.rgba.as_chunks::<4>().0.iter().filter(|pixel| pixel[3] > 0).map(|pixel| pixel[0]).collect();
    reds.sort_unstable();
    reds.dedup();
    assert!(matches!(reds[..], [dark, middle, light] if middle - dark > 25 && light - middle > 25), "{reds:?}");
}

#[test]
fn a_line_is_one_sample_thick_clipped_and_hidden_by_surfaces() {
    let line = unlit(Mesh::polyline(&[[-1e6, 0.05, 0.0], [1e6, 0.05, 0.0]]), RED);
    let image = showing([line, unlit(square(0.5, 0.5), BLUE)]).render_image(20, 20);
    let red: Vec<(u32, u32)> =
        (0..400).map(|at| (at % 20, at / 20)).filter(|&(x, y)| pixel(&image, x, y)[0] > 0).collect();
    assert_eq!(red, (0..5).chain(15..20).map(|x| (x, 9)).collect::<Vec<_>>());
}

#[test]
fn a_wireframe_has_no_diagonals_and_no_hidden_lines() {
    let mut view = showing([Mesh::cube(1.46).into(), Mesh::cube(0.5).into()]).with_shading(Shading::Wireframe);
    let image = view.render_image(40, 40);
    assert!((8..32).all(|x| (8..32).all(|y| pixel(&image, x, y)[3] == 0)));
    assert_eq!((0..40).filter(|&x| pixel(&image, x, 20)[3] > 0).count(), 2);
}

#[test]
fn a_dense_wireframe_does_not_turn_solid() {
    let mut view = Viewport3D::new().with_model(crate::hills(120));
    let solid = touched(&draw(&mut view, 80, 24)).len();
    assert!(
        (solid / 20..solid / 2).contains(&touched(&draw(&mut view.with_shading(Shading::Wireframe), 80, 24)).len())
    );
}

#[test]
fn inclusive_coverage_keeps_a_hair() {
    let mut view = showing([Mesh::cuboid([1.8, 0.001, 0.001]).into()]);
    assert_eq!(touched(&draw(&mut view, 20, 10)).len(), 0);
    assert!(touched(&draw(&mut view.with_coverage(Coverage::Inclusive), 20, 10)).len() >= 18);
}

#[test]
fn back_faces_go_only_when_asked() {
    let mut view = showing([square(1.0, 0.0).into()]).with_sides(Sides::Front);
    assert_eq!(pixel(&view.render_image(9, 9), 2, 4)[3], 255);
    view.camera_mut().orbit(3.0, 0.0);
    assert_eq!(pixel(&view.render_image(9, 9), 2, 4)[3], 0);
    assert_eq!(pixel(&view.with_sides(Sides::Both).render_image(9, 9), 2, 4)[3], 255);
}

#[test]
fn coarse_shading_keeps_creases_and_overlaps_as_sharp_as_the_samples() {
    let mut view = Viewport3D::new().with_model(Mesh::cube(1.0)).with_occlusion(false).with_background(Rgb::BLACK);
    view.scene_mut().add(Object::new(Mesh::cube(0.5)).with_position([0.3, 0.3, 0.4]).with_color(RED));
    let coarse = view.render_image(60, 60);
    // The same samples, each shaded for itself.
    let fine = view.with_quality(Quality::Fast).render_image(120, 120);
    for (x, y) in (0..60 * 60).map(|at| (at % 60, at / 60)) {
        let quad = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| pixel(&fine, 2 * x + right, 2 * y + down));
        let mean = |channel: usize| quad.iter().map(|sample| f32::from(sample[channel])).sum::<f32>() / 4.0;
        assert!(
            (0..3).all(|channel| (f32::from(pixel(&coarse, x, y)[channel]) - mean(channel)).abs() <= 1.0),
            "{x}, {y}"
        );
    }
}

#[test]
fn smooth_runs_lose_no_crease_or_cliff() {
    let shapes = || {
        let mut view = Viewport3D::new().with_model(Mesh::cube(1.0)).with_background(Rgb::BLACK);
        view.scene_mut().add(Object::new(Mesh::sphere(0.45)).with_position([0.3, 0.3, 0.4]));
        view
    };
    // With a second material, here hidden in the cube, no run counts as smooth.
    let mut by_quads = shapes();
    by_quads.scene_mut().add(Object::new(Mesh::cube(0.1)).with_color(RED));
    let coarse = draw(&mut shapes(), 200, 60);
    let fine = draw(&mut by_quads, 200, 60);
    let decibels = crate::paint::decibels(crate::paint::squared_error(&coarse, &fine));
    // Taking every covered run for smooth gives 43 dB.
    assert!(coarse != fine && decibels >= 49.0, "{decibels} dB");
    #[cfg(feature = "threads")]
    assert!(crate::draw_on_threads(3, shapes(), 200, 60) == coarse, "threads change the cells");
}

#[test]
fn a_mesh_looks_the_same_whether_it_or_its_pose_is_stretched() {
    let positions = |scale: f32| crate::hills(40).positions().map(|[x, y, z]| [x, y * scale, z]).collect::<Vec<_>>();
    let [own, posed] = [1.0, 1e-3f32].map(|scale| {
        let triangles: Vec<_> = crate::hills(40).triangles().collect();
        let pose = Pose::default().with_scale([1.0, scale.recip(), 1.0]);
        let mut view = Viewport3D::new();
        view.scene_mut().add(Object::new(Mesh::new(&positions(scale), &triangles).unwrap()).with_pose(pose));
        draw(&mut view, 60, 20)
    });
    assert!(touched(&own).len() > 200);
    assert!(crate::paint::decibels(crate::paint::squared_error(&own, &posed)) > 42.0);
}

#[test]
fn a_finely_divided_line_lights_the_dots_of_a_whole_one() {
    let dots = |pieces: u16| {
        let points: Vec<_> =
            (0..=pieces).map(|at| [f32::from(at) / f32::from(pieces) * 2.4 - 1.6, 0.05, 0.0]).collect();
        showing([unlit(Mesh::polyline(&points), RED)]).render_image(30, 30).rgba
    };
    assert_eq!(dots(1).as_chunks::<4>().0.iter().filter(|pixel| pixel[3] > 0).count(), 28);
    assert!([7, 127, 128, 5000].into_iter().all(|pieces| dots(pieces) == dots(1)));
}

#[test]
fn a_path_that_comes_through_a_surface_toward_the_eye_shows() {
    let path = Mesh::polyline(&[-0.9, -0.5, 0.5, 0.9].map(|z| [0.05, 0.05, z]));
    assert_eq!(
        pixel(&showing([unlit(path, RED), unlit(square(1.0, 0.0), BLUE)]).render_image(20, 20), 10, 9),
        [255, 0, 0, 255]
    );
}

#[test]
fn a_cones_tip_has_no_creases() {
    const SIDES: u32 = 48;
    let rim =
        (0..SIDES).map(|side| (std::f32::consts::TAU * side as f32 / SIDES as f32).sin_cos()).map(|(y, x)| [x, y, 0.0]);
    let faces: Vec<_> = (0..SIDES).map(|side| [side, (side + 1) % SIDES, SIDES]).collect();
    let cone = Mesh::new(&rim.chain([[0.0, 0.0, 2.0]]).collect::<Vec<_>>(), &faces).unwrap();
    let image = head_on().with_model(cone).with_shading(Shading::Normals).render_image(400, 400);
    // On a ring around the tip, the normal should lean straight outward.
    for (sine, cosine) in (0..90).map(|step| (step as f32 * 4.0).to_radians().sin_cos()) {
        let [x, y, ..] = pixel(&image, (200.0 + 25.0 * cosine) as u32, (200.0 - 25.0 * sine) as u32)
            .map(|level| f32::from(level) - 127.5);
        let degrees = (y * cosine - x * sine).atan2(x * cosine + y * sine).to_degrees();
        assert!(degrees.abs() < 7.0, "{degrees}");
    }
}

/// Its back faces are left out once it has been prepared, and that must not show.
#[test]
fn a_closed_mesh_looks_the_same_without_its_backs_and_one_inside_out_keeps_them() {
    let torus = Mesh::torus(1.0, 0.4);
    for is_inside_out in [false, true] {
        let wound = |[a, b, c]: [u32; 3]| if is_inside_out { [c, b, a] } else { [a, b, c] };
        let triangles: Vec<_> = torus.triangles().map(wound).collect();
        let model = Model::from(Mesh::new(torus.positions(), &triangles).unwrap());
        let picture = || Viewport3D::new().with_model(model.clone()).with_lod(Lod::Off).render_image(120, 90).rgba;
        let with_backs = picture();
        model.prepare();
        let differing = picture().iter().zip(&with_backs).filter(|(one, other)| one.abs_diff(**other) > 8).count();
        assert!(differing < 20, "{differing} channels differ");
    }
}
