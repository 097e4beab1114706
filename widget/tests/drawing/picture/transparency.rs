//! See-through surfaces and cutouts, seen in pixels.

use ratatui_viewport3d::camera::Projection;
use ratatui_viewport3d::*;

use crate::{pixel, showing, square, unlit};

const RED: Rgb = Rgb(255, 0, 0);
const BLUE: Rgb = Rgb(0, 0, 255);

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
fn a_deep_stack_shows_its_nearest_layers_in_any_order() {
    // Faint sheets reach the limit on layers, and strong ones turn opaque before it.
    for (opacity, layers) in [(0.03f32, 24), (0.4, 60)] {
        let mut heights: Vec<u8> = (0..60).collect();
        for seed in 0..6 {
            // One cluster, so that only the samples can sort them. Every other sheet is red.
            fastrand::Rng::with_seed(seed).shuffle(&mut heights);
            let corners = heights
                .iter()
                .flat_map(|&at| [[-3.0, -2.0], [3.0, -2.0], [0.0, 4.0]].map(|[x, y]| [x, y, f32::from(at) / 100.0]));
            let colors: Vec<Rgb> = heights.iter().flat_map(|at| [if at % 2 == 1 { RED } else { BLUE }; 3]).collect();
            let triangles: Vec<[u32; 3]> = (0..60).map(|sheet| [0, 1, 2].map(|corner| 3 * sheet + corner)).collect();
            let mesh = Mesh::new(&corners.collect::<Vec<_>>(), &triangles).unwrap().with_colors(&colors).unwrap();
            let painted = vec![Model::new(mesh, Material::default().with_unlit(true).with_opacity(opacity))];
            let glass =
                |at: u8| Material::new(if at % 2 == 1 { RED } else { BLUE }).with_unlit(true).with_opacity(opacity);
            let apart = heights.iter().map(|&at| Model::new(square(1.0, f32::from(at) / 100.0), glass(at))).collect();

            let red: f32 = (0..layers).step_by(2).map(|behind| opacity * (1.0 - opacity).powi(behind)).sum();
            let level = 255.0 * (1.055 * red.powf(1.0 / 2.4) - 0.055);
            for models in [painted, apart] {
                let found = pixel(&showing(models).with_background(Rgb::BLACK).render_image(8, 8), 4, 4);
                assert!((f32::from(found[0]) - level).abs() < 2.0, "{found:?} for {level} at {opacity}, seed {seed}");
            }
        }
    }
}

#[test]
fn the_clear_parts_of_many_sprites_hide_nothing() {
    let texture = Texture::from_rgba(2, 1, &[255, 0, 0, 100, 255, 0, 0, 0]).unwrap();
    let sprite =
        |at: u8| Model::new(square(1.0, f32::from(at) / 100.0), Material::default().with_texture(texture.clone()));
    let glass = Model::new(square(1.0, 0.0), Material::new(BLUE).with_unlit(true).with_opacity(0.5));
    let image = showing((1..40).map(sprite).chain([glass])).with_background(Rgb::BLACK).render_image(2, 2);
    assert!(matches!(pixel(&image, 1, 0), [0, 0, 187..=189, 255]));
}

#[test]
fn a_textures_alpha_counts() {
    let over_blue = |alphas: [u8; 2], opacity: f32| {
        let texture = Texture::from_rgba(2, 1, alphas.map(|alpha| [255, 0, 0, alpha]).as_flattened()).unwrap();
        let material = Material::default().with_texture(texture).with_unlit(true).with_opacity(opacity);
        showing([Model::new(square(1.0, 0.2), material), unlit(square(1.0, 0.0), BLUE)]).render_image(2, 2).rgba[..8]
            .to_vec()
    };
    let red = [255, 0, 0, 255];
    let blue = [0, 0, 255, 255];
    let half = [188, 0, 188, 255];
    let is_near = |found: Vec<u8>, wanted: [[u8; 4]; 2]| {
        found.iter().zip(wanted.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1)
    };
    assert!(is_near(over_blue([255, 0], 1.0), [red, blue]));
    assert!(is_near(over_blue([128, 255], 1.0), [half, red]));
    assert!(is_near(over_blue([0, 255], 0.5), [blue, half]));
}
