//! The size, colour and glyphs of points.

use ratatui_viewport3d::*;

use crate::*;

fn cloud(count: usize) -> Viewport3D {
    Viewport3D::new()
        .with_model(Mesh::point_cloud(&sphere_points(count)))
        .with_screen(Screen::default().with_fine_lines(true))
}

#[test]
fn a_growing_cloud_stays_in_blocks_and_covers_ever_more() {
    let mut before = 0;
    for count in (0..22).map(|step| (50.0 * 1.4f32.powi(step)) as usize) {
        let buffer = draw(&mut cloud(count), 100, 40);
        let covered = buffer.content.iter().flat_map(paint::pixels).flatten().count();
        assert!(!text(&buffer).contains(is_braille), "{count}");
        assert!(
            10 * covered > 9 * before && (before == 0 || 2 * covered < 5 * before),
            "{count}: {before} to {covered}"
        );
        before = covered;
    }
}

#[test]
fn a_sparse_cloud_is_plain_to_see_and_a_dense_one_is_a_shaded_surface() {
    assert!(coverage(&cloud(30).render_image(400, 400)) * 400.0 * 400.0 > 30.0 * 10.0);
    let image = cloud(40_000).render_image(400, 400);
    let patch = |x: f32, y: f32| {
        (0..400u16).map(move |step| [x + f32::from(step % 20) / 200.0, y + f32::from(step / 20) / 200.0])
    };
    let mean = |x, y, channel: usize| {
        patch(x, y).map(|place| f32::from(pixel_at(&image, place)[channel])).sum::<f32>() / 400.0
    };
    assert!(mean(0.0, 0.0, 3) > 253.0);
    assert!(mean(-0.4, 0.4, 0) > 1.25 * mean(0.5, -0.6, 0), "it is lit from the upper left");
}

#[test]
fn a_point_has_the_size_that_is_set() {
    let point = |size: f32| head_on().with_model(Mesh::point_cloud(&[[0.01, 0.01, 0.0]])).with_point_size(size);
    for diameter in [5.0, 12.0, 30.0f32] {
        let area = coverage(&point(diameter).render_image(100, 100)) * 1e4;
        assert!((area / (std::f32::consts::FRAC_PI_4 * diameter * diameter) - 1.0).abs() < 0.1, "{diameter}: {area}");
    }
    assert_eq!(painted_size(&draw(&mut point(16.0), 40, 20)), [2.0, 1.0]);
    assert!(
        text(&draw(&mut point(1.0).with_screen(Screen::default().with_fine_lines(true)), 40, 20)).contains(is_braille)
    );
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(coverage(&point(size).render_image(100, 100)) > 0.0, "{size}");
    }
}

#[test]
fn an_unlit_point_has_exactly_its_colour() {
    let points = Mesh::point_cloud(&sphere_points(300));
    let color = Rgb(201, 77, 13);
    let views = [
        Viewport3D::new().with_model(unlit(points.clone(), color)),
        Viewport3D::new().with_model(points.with_colors(&[color; 300]).unwrap()).with_shading(Shading::Unlit),
    ];
    for mut view in views {
        let image = view.render_image(200, 200);
        let pixels = image
            .rgba
            .as_chunks::<4>()
            .0
            .iter()
            .filter(|pixel| pixel[3] > 0)
            .map(|&[red, green, blue, _]| [red, green, blue]);
        view.set_backdrop(Rgb(20, 20, 20));
        let in_cells: Vec<_> = draw(&mut view, 40, 12).content.iter().flat_map(paint::pixels).flatten().collect();
        assert!(in_cells.len() > 1000 && pixels.chain(in_cells).all(|seen| seen == [201, 77, 13]));
    }
}
