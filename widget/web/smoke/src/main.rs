//! Runs the library as WebAssembly, for `.ci/web`. A clock or a thread compiles for that target, and fails only here.
//!
//! A panic prints no message there, but node's stack trace names the function.

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::Rect;
use ratatui_core::widgets::Widget;
use ratatui_viewport3d::globe::{Globe, Marker};
use ratatui_viewport3d::screen::PixelProtocol;
use ratatui_viewport3d::{Glyphs, Inspector, Mesh, Model, Object, Plot3D, Screen, Series, Viewport3D};

const _: () = assert!(cfg!(target_feature = "simd128"), "`.cargo/config.toml` was not read");

const TRIANGLE: &str = "mtllib paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

fn main() {
    every_glyph_set_draws();
    the_globe_and_a_chart_draw();
    a_large_scene_is_refined_without_a_thread();
    bytes_load_and_a_missing_companion_is_named();
    a_path_is_an_error();
    models_are_compared();
}

fn draws(widget: impl Widget) -> bool {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 30, 12));
    widget.render(buffer.area, &mut buffer);
    buffer.content.iter().any(|cell| *cell != Cell::EMPTY)
}

fn every_glyph_set_draws() {
    let screen = Screen::default().with_pixels(PixelProtocol::Kitty, [4, 8]);
    for &glyphs in Glyphs::ALL {
        let view = Viewport3D::new().with_model(Mesh::cube(1.0)).with_screen(screen.with_glyphs(glyphs));
        assert!(draws(&view));
    }
}

fn the_globe_and_a_chart_draw() {
    let mut globe = Globe::new().with_night(0);
    globe.add(Marker::at(0, 0).with_label("here"));
    assert!(draws(&globe));
    assert!(draws(&Plot3D::new().with_series(Series::scatter([[1, 2, 3], [4, 5, 6]]))));
}

fn a_large_scene_is_refined_without_a_thread() {
    // 100 copies of 1,922 triangles are enough to get detail levels.
    let tile = Mesh::height_field(&[0.0; 32 * 32], 32, [1.0, 1.0]).unwrap();
    let mut view = Viewport3D::new();
    for step in 0..100 {
        view.scene_mut().add(Object::new(tile.clone()).with_position([step % 10, 0, step / 10]));
    }
    assert!(draws(&view));
    assert!(view.is_refining());
    for _ in 0..10 {
        assert!(draws(&view));
    }
    assert!(!view.is_refining());
    assert_eq!(view.build_failure(), None);
}

fn bytes_load_and_a_missing_companion_is_named() {
    let model = Model::from_bytes(TRIANGLE).unwrap();
    assert!(model.warnings_with_kinds().any(|warning| warning.to_string().contains("paint.mtl")));
}

fn a_path_is_an_error() {
    assert!(Model::load("triangle.obj").is_err());
}

fn models_are_compared() {
    let small = Model::from(Mesh::cube(1.0));
    let large = Model::from(Mesh::cube(2.0));
    assert!(Inspector::new().check(&small).unwrap().is_sound());
    assert!(Inspector::new().compare(&small, &large).unwrap().differs());
}
