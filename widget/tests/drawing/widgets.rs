//! The viewport and the chart behave as ratatui's own widgets do, and take what an app already holds.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::widgets::{Block, Widget};
use ratatui_viewport3d::screen::ColorDepth;
use ratatui_viewport3d::*;

use crate::{draw, text, touched};

const LEFT: Rect = Rect::new(0, 0, 40, 20);
const RIGHT: Rect = Rect::new(40, 0, 20, 8);

fn drawn(widget: impl Widget) -> Buffer {
    let mut buffer = Buffer::empty(LEFT);
    widget.render(LEFT, &mut buffer);
    buffer
}

fn draw_in_both(view: &Viewport3D) {
    let mut buffer = Buffer::empty(LEFT.union(RIGHT));
    view.render(LEFT, &mut buffer);
    view.pane(1).render(RIGHT, &mut buffer);
}

#[test]
fn one_viewport_is_picked_and_steered_in_two_panes() {
    for fit in Fit::ALL {
        let mut view = Viewport3D::new().with_model(Mesh::sphere(1.0));
        view.camera_mut().set_fit(*fit);
        draw_in_both(&view);
        assert!(!view.needs_redraw(), "{fit}");
        for (number, area) in [LEFT, RIGHT].into_iter().enumerate() {
            let cell = Position::new(area.x + area.width / 2 + 2, area.height / 2 - 1);
            let hit = view.pick(cell).unwrap();
            assert_eq!(view.pane(number).project(hit.point).unwrap().cell, cell);
            assert_eq!(view.pane(number).area(), area);
        }
        assert!(view.handle_input(Input::ScrollUp(Position::new(50, 4))) && view.needs_redraw());
        assert!(!view.handle_input(Input::ScrollUp(Position::new(50, 12))), "that is below the right pane");
    }
}

#[test]
fn a_pane_that_is_no_longer_drawn_takes_no_click_and_keeps_no_app_awake() {
    let mut view = Viewport3D::new().with_model(Mesh::sphere(1.0));
    draw_in_both(&view);
    view.camera_mut().orbit(0.1, 0.0);
    drawn(&view);
    drawn(&view);
    assert!(view.pick((50, 4)).is_none() && !view.needs_redraw());
    draw_in_both(&view);
    assert!(view.pick((50, 4)).is_some() && view.pick((20, 10)).is_some());
}

#[test]
fn each_pane_keeps_its_own_fit_to_the_view() {
    let mut view = Viewport3D::new();
    let ball = view.set_model(Mesh::sphere(1.0));
    view.camera_mut().set_fit(Fit::View);
    draw_in_both(&view);
    let origin_cells = |view: &Viewport3D| [0, 1].map(|pane| view.pane(pane).project([0.0; 3]).unwrap().cell);
    let before = origin_cells(&view);
    view.scene_mut().set_position(ball, [0.7, 0.0, 0.0]);
    draw_in_both(&view);
    assert_eq!(origin_cells(&view), before, "the camera does not follow what moves");
}

#[test]
fn a_pan_follows_the_pointer_in_the_pane_that_it_began_in() {
    let panned = |has_second_pane: bool| {
        let mut view = Viewport3D::new().with_model(Mesh::sphere(1.0));
        let mut buffer = Buffer::empty(Rect::new(0, 0, 60, 20));
        for input in [Input::Press(Button::Right, (20, 10).into()), Input::Drag(Button::Right, (26, 10).into())] {
            view.render(LEFT, &mut buffer);
            if has_second_pane {
                view.pane(1).render(Rect::new(40, 0, 8, 20), &mut buffer);
            }
            assert!(view.handle_input(input));
        }
        drawn(&view)
    };
    assert_eq!(panned(true), panned(false));
}

#[test]
fn a_blocks_style_lies_over_the_widgets() {
    let block = Block::bordered().on_blue();
    let view = Viewport3D::new().on_black();
    assert_eq!(drawn(view.in_block(block.clone())), drawn(&view.with_block(block.clone())));
    let chart = Plot3D::new().on_black();
    assert_eq!(drawn(chart.in_block(block.clone())), drawn(&chart.with_block(block)));
}

#[test]
fn a_block_may_borrow_its_title() {
    let title = String::from("bracket");
    let block = || Block::bordered().title(title.as_str());
    let owned = || Block::bordered().title(title.clone());
    let view = Viewport3D::new().with_model(Mesh::cube(1.0)).on_blue();
    assert_eq!(drawn(view.in_block(block())), drawn(&view.clone().with_block(owned())));
    let chart = Plot3D::new().with_series(Series::scatter([[1, 2, 3]]));
    assert_eq!(drawn(chart.in_block(block())), drawn(&chart.clone().with_block(owned())));
}

#[test]
fn a_style_lies_under_the_picture_and_colours_its_text() {
    let mut view = Viewport3D::new().yellow().on_blue();
    view.fit_to_box([-1; 3], [1; 3]);
    view.scene_mut().add(Object::new(Mesh::sphere(0.05)).with_label("tip"));
    let buffer = drawn(&view);
    let letter = buffer.content.iter().find(|cell| cell.symbol() == "p").unwrap();
    assert_eq!((letter.fg, letter.bg), (Color::Yellow, Color::Blue));
    assert_eq!(buffer[(0, 0)].bg, Color::Blue);
    assert_eq!(drawn(&Plot3D::new().on_red())[(0, 0)].bg, Color::Red);
}

#[test]
fn reset_is_no_colour_wherever_it_is_given() {
    let cube = |material| Object::new(Model::new(Mesh::cube(1.0), material));
    let picture = |object: Object| {
        let mut view = Viewport3D::new();
        view.scene_mut().add(object);
        drawn(&view)
    };
    let red = || cube(Material::new(Color::Red));
    assert_eq!(picture(red().with_color(Color::Reset)), picture(red()));
    assert_eq!(picture(cube(Material::new(Color::Reset))), picture(cube(Material::default())));
    assert_eq!(Highlight::from(Color::Reset), Highlight::default());
    let chart = |series: Series| drawn(&Plot3D::new().with_series(series));
    let line = || Series::line([[0, 0, 0], [1, 1, 1]]);
    assert_eq!(chart(line().with_color(Color::Reset)), chart(line()));
}

#[test]
fn builders_work_in_any_order() {
    let screen = Screen::default().with_color_depth(ColorDepth::Ansi16);
    let mut view = Viewport3D::new().with_glyphs(Glyphs::Ascii).with_screen(screen);
    assert_eq!(view.screen(), Viewport3D::new().with_screen(screen).with_glyphs(Glyphs::Ascii).screen());
    view.set_screen(screen);
    assert_eq!(view.screen(), screen, "a later calibration replaces all");

    let mut scene = Scene::new();
    scene.add(Object::new(Mesh::sphere(0.5)).with_position([2, 0, 0]));
    let model_first = Viewport3D::new().with_model(Mesh::cube(1.0)).with_scene(scene.clone());
    assert_eq!(drawn(&model_first), drawn(&Viewport3D::new().with_scene(scene).with_model(Mesh::cube(1.0))));
}

#[test]
fn objects_in_a_charts_viewport_are_drawn_in_the_units_of_its_axes() {
    let axes = [Axis::new("x").with_range(100.0..=200.0), Axis::new("y"), Axis::log("z").with_range(1.0..=1e4)];
    let mut chart = Plot3D::new().with_axes(axes).with_series(Series::scatter([[180.0, 0.5, 1000.0]]));
    let before = drawn(&chart);
    let is_on_the_datum = |cell: &Position| chart.viewport().pick(*cell).is_some();
    let around: Vec<Position> = LEFT.positions().filter(is_on_the_datum).collect();

    let marker = Object::new(Mesh::sphere(1.0)).with_position([180.0, 0.5, 3.0]).with_scale([6.0, 0.006, 0.24]);
    let id = chart.viewport_mut().scene_mut().add(marker);
    assert!(chart.needs_redraw());
    assert_ne!(drawn(&chart), before);
    assert_eq!(chart.viewport().pick(around[around.len() / 2]).map(|hit| hit.object), Some(id));
    assert!(!chart.needs_redraw());
}

#[test]
fn numbers_and_text_come_in_any_form() {
    let narrow: Vec<[f32; 3]> = vec![[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]];
    let wide: Vec<[f64; 3]> = vec![[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]];
    let title = String::from("depth");
    let chart = |series| drawn(&Plot3D::new().with_axes([&title; 3]).with_series(series));
    let expected = chart(Series::line(&wide).with_values([1.0, 2.0]).unwrap());
    assert_eq!(chart(Series::line(&narrow).with_values(1..3).unwrap()), expected);
    assert!(text(&expected).contains("depth"));
    assert_eq!(Series::surface(0..2, [0.0f32, 1.0], (0..4).map(f64::from)).unwrap().len(), 4);

    let positions = |mesh: Mesh| mesh.positions().collect::<Vec<_>>();
    assert_eq!(positions(Mesh::polyline(&wide)), narrow);
    assert_eq!(positions(Mesh::point_cloud(narrow.iter().map(|&point| glam::Vec3::from(point)))), narrow);

    let mut view = Viewport3D::new();
    let id = view.scene_mut().add(Object::new(Mesh::cube(1.0)).with_scale(2).with_label(&title));
    view.scene_mut().set_position(id, wide[1]);
    assert_eq!(view.scene().bounds(id, None), Some([[2.0, 3.0, 4.0], [4.0, 5.0, 6.0]]));
    assert!(!touched(&draw(&mut view, 20, 10)).is_empty());
}
