//! A machine that is changed in place, and that moves between readings.

use std::time::Duration;

use ratatui::style::Color;
use ratatui_viewport3d::*;

use crate::{draw, find, head_on, pixel_at, square, unlit};

const GREY: Rgb = Rgb(90, 90, 90);

fn machine() -> (Viewport3D, ObjectId) {
    let part = |name, x: f32| (name, unlit(square(0.3, 0.0), GREY), [x, 0.0, 0.0]);
    let mut view = head_on();
    let id = view.scene_mut().add(Model::assemble([part("left", -0.6), part("right", 0.6)]));
    (view, id)
}

fn colors(view: &mut Viewport3D) -> [[u8; 4]; 2] {
    let image = view.render_image(64, 64);
    [-0.6, 0.6].map(|x| pixel_at(&image, [x, 0.0]))
}

#[test]
fn a_part_is_coloured_and_highlighted_alone() {
    let (mut view, id) = machine();
    let plain = colors(&mut view);
    assert!(view.scene_mut().set_part_color(id, "right", Rgb(200, 0, 0)));
    assert_eq!(colors(&mut view), [plain[0], [200, 0, 0, 255]]);

    view.scene_mut().set_part_color(id, "right", Color::Reset);
    view.scene_mut().set_part_highlight(id, "left", Rgb(0, 255, 0));
    let [left, right] = colors(&mut view);
    assert!(left[1] > left[0] + 80 && right == plain[1], "{left:?}");
    assert!(!view.scene_mut().set_part_color(id, "middle", GREY));
}

#[test]
fn a_hidden_part_is_not_drawn_picked_or_labelled() {
    let (mut view, id) = machine();
    view.scene_mut().set_part_label(id, "right", "hot");
    let marker = find("●", &draw(&mut view, 40, 20)).unwrap();
    let hit = view.pick(marker).unwrap();
    assert_eq!(view.scene().get(id).unwrap().model().part_name(hit.part), "right");

    view.scene_mut().set_part_visible(id, "right", false);
    assert_eq!((find("hot", &draw(&mut view, 40, 20)), view.pick(marker)), (None, None));
    assert_eq!(colors(&mut view).map(|color| color[3]), [255, 0]);
}

#[test]
fn setting_what_is_already_there_needs_no_frame() {
    let (mut view, id) = machine();
    for is_new in [true, false] {
        view.scene_mut().set_part_color(id, "left", Rgb::WHITE);
        view.scene_mut().set_part_label(id, "left", "ok");
        assert_eq!(view.needs_redraw(), is_new);
        draw(&mut view, 40, 20);
    }
}

#[test]
fn a_glide_takes_over_from_the_last_and_ends_at_its_pose() {
    const SECOND: Duration = Duration::from_secs(1);
    let (mut view, id) = machine();
    let pose = |view: &Viewport3D| view.scene().get(id).unwrap().pose();
    let turned = Pose::at([4, 0, 0]).with_rotation(Rotation::from_roll_pitch_yaw(1.0, 0.0, 0.0));
    view.scene_mut().glide_pose(id, turned, 2 * SECOND);
    view.advance(SECOND);
    assert!((pose(&view).rotation().to_roll_pitch_yaw()[0] - 0.5).abs() < 1e-4);

    view.scene_mut().glide_pose(id, Pose::at([2, 6, 0]), 2 * SECOND);
    view.advance(SECOND);
    draw(&mut view, 20, 10);
    assert!(pose(&view).position() == [2.0, 3.0, 0.0] && view.needs_redraw());
    view.advance(9 * SECOND);
    draw(&mut view, 20, 10);
    assert!(pose(&view).position() == [2.0, 6.0, 0.0] && !view.needs_redraw());
}
