//! Dimensions, snapping, and text in images.

use ratatui::style::{Color, Style};
use ratatui_viewport3d::viewport::SnapKind;
use ratatui_viewport3d::{Label, Object};

use crate::*;

#[test]
fn dimensions_name_each_axis_that_is_not_seen_end_on() {
    let mut view = Viewport3D::new().with_model(Mesh::cuboid([42.5, 17.0, 8.25])).with_dimensions(true);
    for (preset, expected) in
        [(Preset::Isometric, [true; 3]), (Preset::Front, [true, true, false]), (Preset::Top, [true, false, true])]
    {
        view.camera_mut().set_preset(preset);
        let text = text(&draw(&mut view, 60, 24));
        assert_eq!(["42.5", "17", "8.25"].map(|size| text.contains(size)), expected, "{preset}");
    }
}

#[test]
fn a_click_snaps_to_a_vertex_then_to_an_edge_and_never_to_a_diagonal() {
    let mut view = showing([square(0.75, 0.0).into(), square(0.25, -0.5).into()]);
    draw(&mut view, 80, 40);
    let snap = |cell: (u16, u16)| {
        view.snap(cell).map(|snap| (snap.kind, snap.point.map(|number| (number * 80.0).round() as i32)))
    };
    assert_eq!(snap((71, 4)), Some((SnapKind::Vertex, [60, 60, 0])), "from outside the shape");
    assert_eq!(snap((30, 5)), Some((SnapKind::Edge, [-19, 60, 0])));
    assert_eq!(snap((50, 14)), Some((SnapKind::Face, [21, 22, 0])), "over a diagonal and a hidden corner");
    assert_eq!(snap((2, 2)), None);
}

#[test]
fn a_labeled_image_has_its_marker_on_the_point_and_its_text_beside_it() {
    let mut view = head_on();
    let label = Label::new("HHH").with_anchor([-0.52, 0.33, 0.0]).with_style(Color::Rgb(255, 0, 0));
    view.scene_mut().add(Object::default().with_label(label));
    let image = view.render_labeled_image(200, 200, (20, 10));
    assert_eq!(pixel_at(&image, [-0.52, 0.33]), [255, 0, 0, 255]);
    let is_inked = |x: u32| (60..80).any(|y| pixel(&image, x, y) == [255, 0, 0, 255]);
    assert_eq!([6, 7, 8, 9].map(|cell| (10 * cell..10 * cell + 10).any(is_inked)), [true, true, true, false]);
    assert_eq!(coverage(&view.render_image(200, 200)), 0.0);
}

#[test]
fn cells_and_images_are_put_where_they_belong_and_cut_at_the_edge() {
    let mut image = Image::new(4, 4, None);
    let mut cells = Buffer::empty(Rect::new(3, 5, 2, 1));
    cells.set_string(4, 5, "▀", Style::new().fg(Color::Rgb(1, 2, 3)).bg(Color::Rgb(4, 5, 6)));
    image.draw_buffer(&cells, Rgb(0, 0, 0));
    image.paste(&Image::new(9, 9, Some(Rgb(7, 8, 9))), 3, 3);
    let found = [(1, 0), (2, 1), (2, 2), (3, 3)].map(|(x, y)| pixel(&image, x, y));
    assert_eq!(found, [[0; 4], [1, 2, 3, 255], [4, 5, 6, 255], [7, 8, 9, 255]]);
}
