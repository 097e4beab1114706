//! Depth, interpolation, textures, transparency, lights and lines, seen in pixels.

use ratatui_viewport3d::*;

use crate::{draw, head_on, pixel, square, touched, unlit};

const RED: Rgb = Rgb(255, 0, 0);
const BLUE: Rgb = Rgb(0, 0, 255);

fn showing(models: impl IntoIterator<Item = Model>) -> Viewport3D {
    let mut view = head_on().with_quality(Quality::Fast);
    for model in models {
        view.scene_mut().add(model);
    }
    view
}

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
    let (near, far) = (unlit(square(0.5, 0.01), RED), unlit(square(1.0, 0.0), BLUE));
    for order in [[near.clone(), far.clone()], [far, near]] {
        let image = showing(order).render_image(20, 20);
        assert_eq!([pixel(&image, 10, 10), pixel(&image, 1, 1)], [[255, 0, 0, 255], [0, 0, 255, 255]]);
    }
}

#[test]
fn see_through_layers_blend_in_order_and_only_once() {
    let glass = |z, color| Model::new(square(1.0, z), Material::new(color).with_unlit(true).with_opacity(0.5));
    for order in [[glass(0.2, RED), glass(0.0, BLUE)], [glass(0.0, BLUE), glass(0.2, RED)]] {
        // The diagonal runs exactly through samples. Half of full light is level 188, a quarter 137.
        let image = showing(order).with_background(Rgb::BLACK).render_image(16, 16);
        assert!(
            image
                .rgba
                .as_chunks::<4>()
                .0
                .iter()
                .all(|&[red, rest @ ..]| red.abs_diff(188) <= 1 && rest == [0, 137, 255])
        );
    }
}

#[test]
fn a_clipped_see_through_tiling_is_blended_once_at_each_sample() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        // A floor that passes behind the eye and far past the guard band. Repeated lines leave
        // triangles without area, and close ones slivers.
        let mut lines =
            [(); 2].map(|()| [(); 14].map(|()| random.i8(-6..6) as f32 / 2.0 + random.i8(0..2) as f32 * 1e-4));
        for lines in &mut lines {
            lines[..2].copy_from_slice(&[-3000.0, 3000.0]);
            lines.sort_by(f32::total_cmp);
        }
        let corners: Vec<[f32; 3]> = (0..196).map(|at| [lines[0][at % 14], 0.0, lines[1][at / 14]]).collect();
        let quads = (0..182).filter(|at| at % 14 < 13);
        let triangles: Vec<[u32; 3]> =
            quads.flat_map(|at| [[at, at + 1, at + 14], [at + 1, at + 14, at + 15]]).collect();
        let glass = Material::new(Rgb::WHITE).with_unlit(true).with_opacity(0.5);
        let mut view =
            showing([Model::new(Mesh::new(&corners, &triangles).unwrap(), glass)]).with_background(Rgb::BLACK);
        view.camera_mut().set_projection(Projection::Perspective).set_angles(random.f32() * 6.0, 0.9);
        assert!(
            view.render_image(64, 64).rgba.as_chunks::<4>().0.iter().all(|pixel| pixel[0].abs_diff(188) <= 1),
            "seed {seed}"
        );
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
