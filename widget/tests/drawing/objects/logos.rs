//! Words and images as solids.

use ratatui_viewport3d::*;

use crate::{head_on, pixel_at, unlit};

#[test]
fn every_letter_is_a_closed_solid_of_its_own_shape() {
    let mut pictures = std::collections::HashSet::new();
    for letter in '!'..='~' {
        let model = Model::from(Mesh::text(&letter.to_string(), 0.25).unwrap());
        let [low, high] = model.facts().bounds.unwrap();
        assert!(
            model.is_watertight() && model.facts().volume > 0.0 && (high[2] - low[2] - 0.25).abs() < 1e-6,
            "{letter}"
        );
        let beside = Mesh::text(&format!("H{letter}"), 0.25).unwrap();
        assert!(pictures.insert(head_on().with_model(beside).render_image(48, 48).rgba), "{letter}");
    }
}

#[test]
fn what_cannot_be_written_is_named() {
    assert!(Mesh::text("café", 0.2).unwrap_err().to_string().contains("'é'"));
    assert!(Mesh::text(&"a".repeat(1001), 0.2).unwrap_err().to_string().contains("limit of 1000"));
    assert_eq!(Mesh::text(" ", 0.2).unwrap().triangle_count(), 0);
}

fn image(pixel: impl Fn(u32, u32) -> [u8; 4]) -> Texture {
    Texture::from_rgba(40, 40, &(0..1600).flat_map(|index| pixel(index % 40, index / 40)).collect::<Vec<_>>()).unwrap()
}

#[test]
fn an_image_is_cut_out_by_its_alpha_or_its_background() {
    for background in [[0; 4], [255; 4]] {
        // A square in the upper half.
        let shape =
            image(|x, y| if (10..30).contains(&x) && (4..20).contains(&y) { [200, 0, 0, 255] } else { background });
        let mesh = Mesh::extruded_image(&shape, 0.1);
        let model = Model::from(mesh.clone());
        assert!(model.is_watertight() && (model.facts().volume / 0.02 - 1.0).abs() < 0.05, "{:?}", model.facts());
        let picture = head_on().with_model(unlit(mesh, Rgb::WHITE)).render_image(64, 64);
        assert_eq!(pixel_at(&picture, [0.0, 0.1]), [200, 0, 0, 255]);
    }
}

#[test]
fn the_light_parts_of_a_relief_stand_out() {
    let ramp = image(|x, _| [x as u8 * 6, x as u8 * 6, x as u8 * 6, 255]);
    for (depth, rises) in [(0.2, true), (-0.2, false)] {
        let mesh = Mesh::relief(&ramp, depth);
        let front =
            |side: f32| mesh.positions().filter(|at| at[0] * side > 0.4).map(|at| at[2]).fold(f32::MIN, f32::max);
        assert!((front(1.0) > front(-1.0)) == rises && (front(1.0) - front(-1.0)).abs() > 0.1);
    }
}
