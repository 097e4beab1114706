//! Finishes, maps and sides.

use ratatui_viewport3d::*;

use crate::*;

fn flat_texture(texel: [u8; 4]) -> Texture {
    Texture::from_rgba(1, 1, &texel).unwrap()
}

/// The green of each pixel of a ball, away from its rim.
fn ball(material: Material) -> Vec<u8> {
    let image = head_on().with_model(Model::new(Mesh::sphere(0.9), material)).render_image(80, 80);
    let places = (0..80 * 80).map(|index| [index % 80, index / 80].map(|step| (step as f32 + 0.5) / 40.0 - 1.0));
    places.filter(|[x, y]| x.hypot(*y) < 0.75).map(|place| pixel_at(&image, place)[1]).collect()
}

/// How many neighbouring pixels differ by a visible step.
fn edges(levels: &[u8]) -> usize {
    levels.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 16).count()
}

#[test]
fn polished_metal_mirrors_shapes_and_rough_metal_and_plastic_do_not() {
    let grey = || Material::new(Rgb(200, 200, 200));
    let [chrome, blasted, plastic] = [(1.0, 0.05), (1.0, 0.9), (0.0, 0.5)]
        .map(|(metal, rough)| ball(grey().with_metallic(metal).with_roughness(rough)));
    assert!(
        edges(&chrome) > 3 * edges(&blasted).max(edges(&plastic)),
        "{:?}",
        [&chrome, &blasted, &plastic].map(|ball| edges(ball))
    );
    assert!(blasted.iter().all(|&level| level > 30), "rough metal is not black anywhere");
}

#[test]
fn a_metal_rim_stands_out_from_a_dark_and_from_a_light_backdrop() {
    let rim = |backdrop: Rgb| {
        let chrome = Material::new(Rgb::WHITE).with_metallic(1.0).with_roughness(0.1);
        let mut view = head_on().with_model(Model::new(Mesh::sphere(0.9), chrome)).with_backdrop(backdrop);
        pixel_at(&view.render_image(400, 400), [0.0, -0.89])[1]
    };
    assert!(rim(Rgb::BLACK) > 120 && rim(Rgb::WHITE) < rim(Rgb::BLACK) - 30);
}

#[test]
fn a_normal_map_leans_the_normal_along_the_image_from_either_side_and_in_a_mirror() {
    // 45 degrees to the image's right, and to its top.
    for (texel, [right, up]) in [([218, 128, 218, 255], [1.0, 0.0]), ([128, 218, 218, 255], [0.0, 1.0f32])] {
        let seen = |yaw: f32, scale: [f32; 3]| {
            let model = Model::new(square(0.9, 0.0), Material::default().with_normal_map(flat_texture(texel)));
            let mut view = head_on().with_shading(Shading::Normals);
            view.scene_mut().add(Object::new(model).with_pose(Pose::default().with_scale(scale)));
            view.camera_mut().set_angles(yaw.to_radians(), 0.0);
            let [x, y, ..] = pixel_at(&view.render_image(40, 40), [0.3, 0.1]);
            [x, y].map(|level| ((f32::from(level) - 127.5) / 90.0).round())
        };
        assert_eq!(seen(0.0, [1.0; 3]), [right, up]);
        assert_eq!(seen(0.0, [-1.0, 1.0, 1.0]), [-right, up], "mirrored");
        assert_eq!(seen(180.0, [1.0; 3]), [right, -up], "from behind, a bump is a dent");
    }
}

#[test]
fn a_fine_normal_map_averages_to_flat_and_is_skipped_in_a_tiny_pane() {
    let normal = |texture: Texture, side: u32| {
        let model = Model::new(square(0.9, 0.0), Material::default().with_normal_map(texture));
        pixel_at(&head_on().with_model(model).with_shading(Shading::Normals).render_image(side, side), [0.0; 2])[0]
    };
    let ridges: Vec<[u8; 4]> = (0..512).map(|x| [[218, 128, 218, 255], [38, 128, 218, 255]][x % 2]).collect();
    assert!(normal(Texture::from_rgba(512, 1, ridges.as_flattened()).unwrap(), 40).abs_diff(128) <= 2);
    let leaning = [40, 6].map(|side| normal(flat_texture([218, 128, 218, 255]), side));
    assert!(leaning[0] > 210 && leaning[1].abs_diff(128) <= 1, "{leaning:?}");
}

#[test]
fn an_occlusion_map_darkens_and_a_finish_map_scales_the_metal() {
    let plain = || Material::new(Rgb(200, 200, 200));
    let mean = |material| ball(material).iter().map(|&level| f32::from(level)).sum::<f32>();
    assert_eq!(mean(plain().with_occlusion_map(flat_texture([255; 4]))), mean(plain()));
    assert!(mean(plain().with_occlusion_map(flat_texture([64; 4]))) < 0.75 * mean(plain()));
    let no_metal = plain().with_metallic(1.0).with_metallic_roughness_map(flat_texture([0, 255, 0, 255]));
    assert!((mean(no_metal) / mean(plain()) - 1.0).abs() < 0.01);
}

#[test]
fn a_single_sided_face_is_neither_seen_nor_picked_from_behind() {
    let mut view = head_on().with_model(Model::new(square(0.5, 0.0), Material::default().with_double_sided(false)));
    let seen = [0.0, std::f32::consts::PI].map(|yaw| {
        view.camera_mut().set_angles(yaw, 0.0);
        (!touched(&draw(&mut view, 20, 10)).is_empty(), view.pick((10, 5)).is_some())
    });
    assert_eq!(seen, [(true, true), (false, false)]);
}

#[test]
fn of_two_faces_back_to_back_the_one_toward_the_eye_wins() {
    let corners = [[-0.5, -0.5, 0.0], [0.5, -0.5, 0.0], [0.5, 0.5, 0.0], [-0.5, 0.5, 0.0]];
    // Cut along different diagonals.
    let sides = [([[0, 1, 2], [0, 2, 3]], Rgb(255, 0, 0)), ([[1, 0, 3], [1, 3, 2]], Rgb(0, 0, 255))]
        .map(|(triangles, color)| unlit(Mesh::new(&corners, &triangles).unwrap(), color));
    for (order, side) in [([0, 1], 30), ([1, 0], 30), ([0, 1], 300), ([1, 0], 300)] {
        let mut view = Viewport3D::new().with_quality(Quality::Fast);
        order.into_iter().for_each(|number| _ = view.scene_mut().add(sides[number].clone()));
        for (yaw, wanted) in [(0.0, [255, 0, 0, 255]), (1.1, [255, 0, 0, 255]), (2.2, [0, 0, 255, 255])] {
            view.camera_mut().set_angles(yaw, 0.4);
            let image = view.render_image(side, side);
            let count = |color| image.rgba.as_chunks().0.iter().filter(|&&pixel| pixel == color).count();
            assert!(
                count(wanted) > 20 && count(wanted) + count([0; 4]) == (side * side) as usize,
                "{order:?} {side} {yaw}"
            );
        }
    }
}

fn fence(wire: usize) -> Model {
    let texels: Vec<[u8; 4]> = (0..1024).map(|x| if x % 8 < wire { [255; 4] } else { [0; 4] }).collect();
    let texture = Texture::from_rgba(1024, 1, texels.as_flattened()).unwrap();
    Model::new(square(1.0, 0.0), Material::default().with_texture(texture).with_unlit(true))
}

#[test]
fn a_fine_mask_keeps_its_share_at_any_size() {
    for (wire, side) in [1, 3, 7].into_iter().flat_map(|wire| [(wire, 16), (wire, 100), (wire, 450)]) {
        let covered = coverage(&head_on().with_model(fence(wire)).render_image(side, side));
        assert!((covered - wire as f32 / 8.0).abs() < 0.03, "{wire} eighths at {side}: {covered}");
    }
    let cells = text(&draw(&mut head_on().with_model(fence(2)), 16, 8));
    assert!(cells.matches('░').count() > 100, "{cells}");
}
