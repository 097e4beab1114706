//! A viewport inside an app: shared references, sleep, saved cameras and keys of the app's own.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;
use ratatui::widgets::{Block, Widget};
use ratatui_viewport3d::camera::{CameraState, Projection};
use ratatui_viewport3d::*;

use crate::{draw, head_on, hills};

fn cube() -> Viewport3D {
    Viewport3D::new().with_model(Mesh::cube(1.0))
}

#[test]
fn threads_can_draw_one_widget_through_shared_references() {
    fn draws_alike<W: Send + Sync>(widget: &W)
    where
        for<'a> &'a W: Widget,
    {
        let draw = || {
            let mut buffer = Buffer::empty(Rect::new(0, 0, 30, 10));
            widget.render(buffer.area, &mut buffer);
            buffer
        };
        let [one, other] =
            std::thread::scope(|scope| [scope.spawn(draw), scope.spawn(draw)].map(|thread| thread.join().unwrap()));
        assert!(one == other && one != Buffer::empty(one.area));
    }
    draws_alike(&cube());
    draws_alike(&Plot3D::new().with_series(Series::bars([[0.0, 0.0, 1.0]])));
}

#[test]
fn it_needs_a_frame_after_each_change_and_none_when_idle() {
    let view = &mut cube();
    let id = view.model_id().unwrap();
    let changes: [&dyn Fn(&mut Viewport3D); 8] = [
        &|_| {},
        &|view| view.fit_to_box([-2.0; 3], [2.0; 3]),
        &|view| view.set_fits_outliers(true),
        &|view| view.set_fit_grows(true),
        &|view| view.scene_mut().set_position(id, [0.1; 3]),
        &|view| view.apply(CameraAction::ZoomIn),
        &|view| view.set_background(Color::Blue),
        &|view| view.set_block(Block::bordered()),
    ];
    for change in changes {
        change(view);
        assert!(view.needs_redraw());
        draw(view, 20, 10);
        assert!(!view.needs_redraw());
    }
    view.scene_mut().set_position(id, [0.1; 3]);
    assert!(!view.needs_redraw());
    view.camera_mut().glide(Duration::from_secs(1), |camera| _ = camera.reset());
    for is_moving in [true, false] {
        view.advance(Duration::from_millis(600));
        draw(view, 20, 10);
        assert_eq!(view.needs_redraw(), is_moving);
    }
}

#[test]
fn an_app_that_sleeps_still_gets_the_detail_levels() {
    let view = &mut Viewport3D::new().with_model(hills(290));
    let first = draw(view, 30, 10);
    let mut last = first.clone();
    while view.needs_redraw() {
        std::thread::sleep(Duration::from_millis(10));
        last = draw(view, 30, 10);
    }
    let prepared = Model::from(hills(290));
    prepared.prepare();
    assert!(last != first && last == draw(&mut Viewport3D::new().with_model(prepared), 30, 10));
}

#[test]
fn a_saved_camera_gives_the_same_picture_in_another_pane() {
    let mut one = cube();
    let mut other = cube();
    one.camera_mut().orbit(1.0, 0.3).zoom(1.7).pan(0.1, 0.2).set_up(Up::Z).set_projection(Projection::Orthographic);
    other.camera_mut().set_state(one.camera().state().to_string().parse().unwrap());
    assert!(draw(&mut one, 40, 20) == draw(&mut other, 40, 20) && draw(&mut one, 40, 20) != draw(&mut cube(), 40, 20));
    assert!("yaw=NaN".parse::<CameraState>().unwrap_err().to_string().contains("yaw"));
}

#[test]
fn look_at_puts_the_eye_there_for_any_up_axis() {
    for &up in Up::ALL {
        for eye in [[3.0, 4.0, -5.0], [1.0, 7.0, 1.0]] {
            let camera = &mut Camera::default();
            camera.set_up(up).look_at(eye, [1.0; 3]);
            assert!(
                glam::Vec3::from(camera.eye()).abs_diff_eq(eye.into(), 1e-4) && camera.target() == [1.0; 3],
                "{up}"
            );
        }
    }
}

#[test]
fn each_action_moves_the_camera_in_a_way_of_its_own() {
    let after = |&action: &CameraAction| {
        let mut view = cube();
        view.camera_mut().orbit(0.1, 0.1);
        view.apply(action);
        view.camera().state().to_string()
    };
    assert_eq!(
        CameraAction::ALL.iter().map(after).collect::<std::collections::HashSet<_>>().len(),
        CameraAction::ALL.len()
    );
}

#[test]
fn a_click_is_no_drag_and_a_point_is_picked_from_two_columns_away() {
    let view = &mut head_on();
    view.scene_mut().add(Mesh::point_cloud(&[[0.9; 3], [0.02, -0.05, 0.0]]));
    draw(view, 40, 20);
    let vertex = |column: u16| view.pick((column, 10)).and_then(|hit| hit.vertex);
    assert_eq!([17, 18, 20, 22, 23].map(vertex), [None, Some(1), Some(1), Some(1), None]);

    let at = Position::new(20, 10);
    let aside = Position::new(22, 10);
    for (path, expected) in [(&[][..], Some(at)), (&[at], Some(at)), (&[aside, at], None)] {
        view.handle_input(Input::Press(Button::Left, at));
        path.iter().for_each(|&cell| _ = view.handle_input(Input::Drag(Button::Left, cell)));
        view.handle_input(Input::Release(Button::Left, at));
        assert_eq!([view.take_click(), view.take_click()], [expected, None]);
    }
}

#[test]
fn ratatui_colours_convert() {
    let colors = [Color::Rgb(1, 2, 3), Color::Indexed(196), Color::Indexed(244), Color::White];
    assert_eq!(colors.map(Rgb::from), [Rgb(1, 2, 3), Rgb(255, 0, 0), Rgb(128, 128, 128), Rgb::WHITE]);
    assert_eq!(cube().with_background(Color::Reset).background(), None);
}
