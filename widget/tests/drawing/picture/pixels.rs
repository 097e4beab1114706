//! When a frame is an image, and how fine a one.

use std::time::Duration;

use ratatui_viewport3d::screen::PixelProtocol;
use ratatui_viewport3d::*;

use crate::*;

fn torus(protocol: PixelProtocol) -> Viewport3D {
    let screen =
        Screen::default().with_glyphs(Glyphs::Pixels).with_pixel_fallback(Glyphs::Half).with_backdrop(Rgb::BLACK);
    Viewport3D::new()
        .with_model(unlit(Mesh::torus(1.0, 0.4), Rgb::WHITE))
        .with_screen(screen.with_pixels(protocol, [8, 16]))
}

/// Of a sixel frame. Smooth edges add greys to black and white.
fn color_count(view: &mut Viewport3D) -> usize {
    text(&draw(view, 30, 10)).matches(";2;").count()
}

#[test]
fn edges_are_smooth_at_rest_and_a_moving_frame_asks_for_one_more() {
    let view = &mut torus(PixelProtocol::Sixel);
    assert!(color_count(view) > 2 && !view.is_refining());
    view.camera_mut().set_spin(1.0);
    view.advance(Duration::from_millis(30));
    assert!(color_count(view) == 2 && view.is_refining());
    assert!(color_count(view) > 2 && !view.is_refining());
}

#[test]
fn with_low_bandwidth_cells_move_and_pixels_rest() {
    let view = &mut torus(PixelProtocol::Kitty).with_low_bandwidth(true);
    draw(view, 30, 10);
    assert!(view.is_in_pixels());
    view.camera_mut().orbit(0.1, 0.1);
    let moving = text(&draw(view, 30, 10));
    assert!(moving.contains('▀') && moving.contains("a=d") && !view.is_in_pixels() && view.is_refining());
    assert!(text(&draw(view, 30, 10)).contains("a=T") && view.is_in_pixels() && !view.is_refining());
}

#[test]
fn the_image_paints_over_a_label_that_has_gone() {
    let view = &mut torus(PixelProtocol::Sixel);
    let label = view.scene_mut().add(Object::default().with_label("gone"));
    view.set_quality(Quality::Fast);
    let labelled = draw(view, 30, 10);
    view.scene_mut().clear_label(label);
    let after = draw(view, 30, 10);
    assert!(text(&labelled).contains("gone") && !text(&after).contains("gone"));
    assert!(labelled.diff(&after).iter().any(|(.., cell)| cell.symbol().contains("\x1bP")));
}

#[test]
fn a_sixel_image_stays_off_the_last_row_of_the_screen() {
    let view = &mut torus(PixelProtocol::Sixel);
    assert!(text(&draw(view, 30, 10)).contains("\"1;1;240;144"), "nine rows of 16 pixels");
    let mut buffer = Buffer::empty(Rect::new(0, 0, 30, 11));
    view.render(Rect::new(0, 0, 30, 10), &mut buffer);
    assert_eq!(view.area().height, 10);
}

/// Of the sequence on the first cell.
fn image_bytes(view: &mut Viewport3D) -> usize {
    draw(view, 24, 11)[(0, 0)].symbol().len()
}

#[test]
fn a_small_pane_that_the_app_turns_takes_few_bytes_until_it_rests() {
    for &protocol in PixelProtocol::ALL {
        let view = &mut torus(protocol).with_model(hills(40));
        let sizes = [(); 4].map(|()| {
            view.camera_mut().orbit(0.02, 0.0);
            image_bytes(view)
        });
        assert!(sizes[3] < 10_000 && view.needs_redraw(), "{protocol}: {sizes:?}");
        assert!(image_bytes(view) > sizes[3] && !view.needs_redraw());
    }
}

#[test]
fn an_image_keeps_to_its_limit_or_gives_way_to_glyphs() {
    let view = &mut torus(PixelProtocol::Kitty).with_model(hills(40));
    let mut bytes = image_bytes(view);
    for _lower_fidelity in 0..2 {
        view.set_screen(view.screen().with_image_limit(bytes - 100));
        draw(view, 24, 11);
        let fewer = image_bytes(view);
        assert!(view.is_in_pixels() && fewer < bytes - 100, "{fewer} after {bytes}");
        bytes = fewer;
    }
    view.set_screen(view.screen().with_image_limit(bytes - 100));
    assert!(text(&draw(view, 24, 11)).contains('▀') && !view.is_in_pixels() && !view.needs_redraw());
}
