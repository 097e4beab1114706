//! Where labels go, and what they leave of the picture.

use ratatui::style::{Color, Modifier, Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui_viewport3d::scene::{LabelSide, WhenHidden};
use ratatui_viewport3d::*;

use crate::{draw, find, head_on, lathe, square, text, unlit};

fn labelled(labels: impl IntoIterator<Item = Label>) -> Viewport3D {
    let mut view = head_on();
    labels.into_iter().for_each(|label| _ = view.scene_mut().add(Object::default().with_label(label)));
    view
}

#[test]
fn a_label_takes_its_side_and_style_and_counts_wide_characters() {
    for (side, start) in [(LabelSide::Right, (22, 10)), (LabelSide::Left, (15, 10)), (LabelSide::Above, (18, 9))] {
        let label = Label::new("温度").with_side(side).with_style(Style::new().fg(Color::Cyan).bold());
        let buffer = draw(&mut labelled([label.with_anchor([0.01, -0.01, 0.0])]), 40, 20);
        let first = &buffer[start];
        assert_eq!((first.symbol(), first.fg, first.modifier), ("温", Color::Cyan, Modifier::BOLD), "{side}");
        assert_eq!([&buffer[(start.0 + 2, start.1)], &buffer[(20, 10)]].map(|cell| cell.symbol()), ["度", "●"]);
    }
}

#[test]
fn over_any_picture_a_label_has_one_ink_on_one_plate_that_it_can_be_read_on() {
    let lightness = |color: Color| i32::from(Rgb::from(color).1);
    for backdrop in [Rgb::BLACK, Rgb::WHITE] {
        let view = &mut labelled([Label::new("abcdefgh").with_anchor([-0.5, -0.01, 0.5])]).with_backdrop(backdrop);
        for (x, color) in [(-1.0, Rgb(0, 0, 120)), (1.0, Rgb(250, 250, 200))] {
            view.scene_mut().add(Object::new(unlit(square(1.0, 0.0), color)).with_position([x, 0.0, 0.0]));
        }
        let buffer = draw(view, 40, 20);
        let start = find("abcdefgh", &buffer).unwrap();
        let first = &buffer[start];
        assert!((start.x..start.x + 8).all(|x| buffer[(x, start.y)].style() == first.style()));
        assert!((lightness(first.fg) - lightness(first.bg)).abs() > 130, "{first:?}");
        assert_eq!(Rgb::from(first.fg).is_light(), !backdrop.is_light());
    }
}

#[test]
fn text_keeps_its_lines_and_spans() {
    let lines = [Line::from(vec!["pump ".into(), "hot".light_red().bold()]), Line::from("92").right_aligned()];
    let buffer = draw(&mut labelled([Text::from_iter(lines).into()]), 40, 20);
    let [name, state, value] = ["pump", "hot", "92"].map(|word| find(word, &buffer).unwrap());
    assert_eq!([buffer[name].fg, buffer[state].fg], [Color::Reset, Color::LightRed]);
    assert_eq!((value.x, value.y), (name.x + 6, name.y + 1));
}

#[test]
fn a_label_stands_on_what_can_be_seen_of_its_object() {
    let view = &mut head_on();
    // The origin of both is far from their surfaces, and the wall hides the ring's left side and middle.
    let ring = lathe(&[[0.5, -3.0], [0.9, -3.0]]);
    let ring = view.scene_mut().add(Object::new(ring).with_label("ring"));
    let wall = view.scene_mut().add(Object::new(square(1.0, 0.0)).with_position([-0.7, 0.0, 0.0]));
    let buffer = draw(view, 40, 20);
    let hit = view.pick(find("●", &buffer).unwrap()).unwrap();
    assert!(hit.object == ring && hit.triangle.is_some());

    view.scene_mut().set_position(wall, [0.0; 3]);
    let buffer = draw(view, 40, 20);
    assert!(find("○", &buffer).is_some() && find("●", &buffer).is_none());
}

#[test]
fn instances_and_points_have_labels_that_are_picked() {
    let view = &mut head_on();
    let scene = view.scene_mut();
    let balls = scene.add(Object::new(Mesh::sphere(0.2)).with_instances([[-0.8, 0.6, 0.0], [0.2, 0.6, 0.0]]));
    let cloud = scene.add(Mesh::point_cloud([[-0.8, -0.6, 0.0], [0.2, -0.6, 0.0]]));
    scene.set_instance_label(balls, 1, "ball");
    scene.set_point_label(cloud, 1, "point");
    scene.set_instance_label(balls, usize::MAX, "none");
    scene.set_point_label(cloud, usize::MAX, "none");
    let buffer = draw(view, 40, 20);
    let [ball, point] = ["ball", "point"].map(|word| view.pick(find(word, &buffer).unwrap()).unwrap());
    assert_eq!((ball.object, ball.instance, ball.is_label), (balls, Some(1), true));
    assert_eq!((point.object, point.vertex, point.point), (cloud, Some(1), [0.2, -0.6, 0.0]));
    assert_eq!(find("none", &buffer), None);
}

#[test]
fn a_tooltip_follows_the_mouse_and_goes_with_it() {
    let view = &mut head_on();
    view.scene_mut().add(square(0.5, 0.0));
    draw(view, 40, 20);
    for (cell, is_shown) in [((20, 10), true), ((2, 2), false)] {
        view.handle_input(Input::Hover(cell.into()));
        view.set_tooltip(view.hovered(), |hit| format!("z is {}", hit.point[2].abs()));
        assert!(view.needs_redraw());
        assert_eq!(find("z is 0", &draw(view, 40, 20)).map(|at| at.y), is_shown.then_some(9));
    }
}

#[test]
fn a_point_on_a_surface_is_picked_from_beside_it_and_its_marker_shows_its_highlight() {
    let view = &mut head_on();
    view.scene_mut().add(square(1.0, 0.0));
    let sensors = view.scene_mut().add(Mesh::point_cloud([[-0.5, 0.5, 0.0], [0.01, -0.01, 0.0]]));
    view.scene_mut().set_point_label(sensors, 1, "s1");
    draw(view, 40, 20);
    let hit = view.pick((18, 11)).unwrap();
    assert_eq!((hit.object, hit.vertex), (sensors, Some(1)));
    assert_ne!(view.pick((16, 11)).unwrap().object, sensors);

    view.scene_mut().set_highlight(sensors, Highlight::from(hit).with_color(Rgb(0, 255, 0)));
    let marker = &draw(view, 40, 20)[(20, 10)];
    assert_eq!((marker.symbol(), marker.fg), ("●", Color::Rgb(0, 255, 0)));
}

#[test]
fn a_crowd_gets_leaders_and_the_least_are_dropped() {
    let label = |number: i32| {
        Label::new(format!("<{number:02}>")).with_priority(number).with_anchor([number as f32 / 20.0 - 0.49, 0.0, 0.0])
    };
    let shown = text(&draw(&mut labelled((0..20).map(label)), 40, 20));
    let count = shown.matches('<').count();
    assert!(
        (5..20).contains(&count)
            && shown.contains("<19>")
            && shown.contains("<18>")
            && shown.contains(['╭', '╮', '╰', '╯'])
    );
    assert_eq!([shown.matches('>').count(), shown.matches('●').count()], [count; 2]);
}

#[test]
fn behind_a_surface_it_hides_dims_or_shows() {
    for (when, expected) in
        [(WhenHidden::Hide, None), (WhenHidden::Dim, Some(Modifier::DIM)), (WhenHidden::Show, Some(Modifier::empty()))]
    {
        let view = &mut labelled([Label::new("a").with_anchor([0.0, 0.0, -0.5]).with_when_hidden(when)]);
        view.scene_mut().add(square(1.0, 0.0));
        assert_eq!(
            draw(view, 40, 20).content.iter().find(|cell| cell.symbol() == "a").map(|cell| cell.modifier),
            expected
        );
    }
}

#[test]
fn nothing_hides_the_label_of_what_is_on_top() {
    let view = &mut labelled([]);
    view.scene_mut().add(square(1.0, 0.0));
    view.scene_mut()
        .add(Object::new(square(0.1, 0.0)).with_position([0.0, 0.0, -0.5]).with_on_top(true).with_label("a"));
    assert!(text(&draw(view, 40, 20)).contains('●'));
}

#[test]
fn a_point_shows_whole_on_a_slanting_surface_and_not_through_it() {
    for size in [6.0, 10.0, 24.0] {
        let [on, alone, under] = [(0.5, 1.0), (0.5, 0.0), (-0.5, 1.0)].map(|(height, opacity)| {
            let view = &mut Viewport3D::new();
            view.scene_mut()
                .add(Object::new(unlit(Mesh::cuboid([4.0, 1.0, 4.0]), Rgb(0, 0, 255))).with_opacity(opacity));
            let point = unlit(Mesh::point_cloud([[0.0, height, 0.0]]), Rgb(255, 0, 0));
            view.scene_mut().add(Object::new(point).with_point_size(size));
            let is_red = |color: Color| matches!(color, Color::Rgb(200.., 0, ..50));
            draw(view, 60, 30).content.iter().filter(|cell| is_red(cell.fg) || is_red(cell.bg)).count()
        });
        assert!(on == alone && on > 0 && under == 0, "{size}: {on} {alone} {under}");
    }
}

#[test]
fn a_large_point_does_not_hide_its_own_label() {
    let mut random = fastrand::Rng::with_seed(2);
    for size in (4..64u8).map(f32::from) {
        let view = &mut Viewport3D::new().with_model(Mesh::cuboid([4.0, 1.0, 4.0]));
        let point = Mesh::point_cloud([[random.f32(), 0.5, random.f32()]]);
        let cloud = view.scene_mut().add(Object::new(point).with_point_size(size));
        view.scene_mut().set_point_label(cloud, 0, "s1");
        assert!(find("●", &draw(view, 60, 30)).is_some(), "{size}");
    }
}

#[test]
fn what_is_not_shown_has_no_label_and_no_tooltip() {
    let view = &mut head_on().with_fog(f32::NAN);
    let scene = view.scene_mut();
    scene.add(Object::trail(9).with_label("trail"));
    let balls = scene.add(Object::new(Mesh::sphere(0.3)).with_instances([[0.0; 3], [f32::NAN; 3]]));
    scene.set_instance_label(balls, 1, "lost");
    assert!(!text(&draw(view, 40, 20)).contains(char::is_alphabetic));
    view.set_tooltip(view.pick((20, 10)).unwrap(), |_| "ball");
    view.scene_mut().set_visible(balls, false);
    assert!(text(&draw(view, 40, 20)).trim().is_empty() && !view.needs_redraw());
}
