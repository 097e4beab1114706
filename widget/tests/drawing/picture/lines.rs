//! Lines beside surfaces, seams between blocks, and what both blend with.

use ratatui::buffer::Cell;
use ratatui::style::Color;
use ratatui_viewport3d::screen::Seams;
use ratatui_viewport3d::*;

use crate::*;

const YELLOW: Rgb = Rgb(255, 255, 0);

#[test]
fn a_line_keeps_its_dots_and_its_colour_beside_and_over_a_surface() {
    // In the cells of the square's edge, just outside it, and then over it.
    for x in [0.54, 0.2] {
        let line_cells = |surface: Option<Model>| {
            let line = unlit(Mesh::polyline(&[[x, -0.9, 0.1], [x, 0.9, 0.1]]), YELLOW);
            let view = showing(surface.into_iter().chain([line])).with_quality(Quality::Balanced);
            let buffer = draw(&mut view.with_screen(Screen::default().with_fine_lines(true)), 40, 20);
            let is_line = |cell: &&Cell| cell.fg == YELLOW.into();
            buffer.content.iter().filter(is_line).map(|cell| cell.symbol().to_owned()).collect::<String>()
        };
        let alone = line_cells(None);
        assert!(alone.chars().count() >= 18 && alone.chars().all(is_braille));
        assert_eq!(line_cells(Some(square(0.52, 0.0).into())), alone, "at {x}");
    }
}

#[test]
fn the_bounding_box_shows_whole_on_the_faces_that_it_touches() {
    let mut view = Viewport3D::new().with_model(unlit(Mesh::cube(1.0), Rgb(0, 0, 255))).with_bounding_box(true);
    view.set_screen(Screen::default().with_fine_lines(true));
    let buffer = draw(&mut view, 120, 50);
    // The three edges that meet at the nearest corner.
    for (axis, step) in (0..3).flat_map(|axis| (1..20u8).map(move |step| (axis, step))) {
        let mut point = [0.5; 3];
        point[axis] -= f32::from(step) / 20.0;
        let cell = view.project(point).unwrap().cell;
        let around = Rect::new(cell.x - 1, cell.y - 1, 3, 3);
        assert!(around.positions().any(|at| buffer[at].symbol().contains(is_braille)), "{point:?}");
    }
}

#[test]
fn a_slanted_line_is_smooth_in_an_image() {
    let image = head_on().with_model(Mesh::polyline(&[[-0.9, -0.2, 0.0], [0.9, 0.3, 0.0]])).render_image(100, 100);
    let columns: Vec<Vec<u8>> = (10..90).map(|x| (0..100).map(|y| pixel(&image, x, y)[3]).collect()).collect();
    assert!(
        columns.iter().all(|column| (250..400).contains(&column.iter().map(|&alpha| u32::from(alpha)).sum::<u32>()))
    );
    assert!(columns.iter().filter(|column| column.iter().any(|alpha| (1..255).contains(alpha))).count() > 40);
}

#[test]
fn glyphs_keep_off_the_edge_that_has_a_seam() {
    let used = |seams| {
        let mut view =
            Viewport3D::new().with_model(Mesh::torus(1.0, 0.4)).with_screen(Screen::default().with_seams(seams));
        draw(&mut view, 60, 20)
    };
    let whole = used(Seams::None);
    for (seams, allowed) in [(Seams::Above, " ▁▂▃▄▅▆▇▖▗▎▌▐"), (Seams::Below, " ▀▔▘▝▎▌▐")]
    {
        let buffer = used(seams);
        assert!(text(&buffer).chars().all(|glyph| allowed.contains(glyph)), "{seams}: {}", text(&buffer));
        assert!(!text(&whole).chars().all(|glyph| allowed.contains(glyph)));
        assert!(paint::decibels(paint::squared_error(&whole, &buffer)) > 24.0, "{seams}");
    }
}

#[test]
fn edges_blend_with_the_backdrop_that_the_app_says_it_has_painted() {
    let lightest = |backdrop: Option<Rgb>| {
        let mut view = Viewport3D::new().with_model(unlit(Mesh::sphere(1.0), Rgb(0, 0, 100))).with_backdrop(backdrop);
        view.set_screen(Screen::default().with_backdrop(Rgb::BLACK));
        let mut buffer = Buffer::filled(Rect::new(0, 0, 40, 12), Cell::new(" ").set_bg(Color::White).clone());
        view.render(buffer.area, &mut buffer);
        assert_eq!(buffer[(0, 0)].bg, Color::White);
        let red = |color| if let Color::Rgb(red, ..) = color { red } else { 0 };
        buffer.content.iter().map(|cell| red(cell.fg)).max().unwrap()
    };
    assert!(lightest(None) == 0 && lightest(Some(Rgb::WHITE)) > 30);
}
