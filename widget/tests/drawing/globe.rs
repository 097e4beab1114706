//! The globe: its map, its features, and what a cell stands for.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;
use ratatui::widgets::Widget;
use ratatui_viewport3d::globe::{Marker, Place, Route};
use ratatui_viewport3d::*;

use crate::{find, is_braille, text};

const MIDDLE: Position = Position::new(40, 12);

fn draw_at(globe: &Globe, width: u16, height: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    globe.render(buffer.area, &mut buffer);
    buffer
}

fn draw(globe: &Globe) -> Buffer {
    draw_at(globe, 81, 25)
}

fn above(place: (i32, i32)) -> Globe {
    Globe::new().with_center(place).with_screen(Screen::default().with_fine_lines(true))
}

/// In the last frame.
fn color_of(place: (i32, i32), globe: &Globe, buffer: &Buffer) -> Rgb {
    buffer[globe.viewport().project(Place::from(place).to_point()).unwrap().cell].bg.into()
}

fn click(globe: &mut Globe, cell: Position) {
    globe.handle_input(Input::Press(Button::Left, cell));
    globe.handle_input(Input::Release(Button::Left, cell));
}

#[test]
fn the_continents_and_oceans_are_in_their_places_at_40x12() {
    let lands = [(23, 10), (-8, -55), (42, -100), (55, 90), (-25, 133)];
    let seas = [(30, -42), (-25, -15), (-20, 80), (0, -140), (25, 165)];
    for place in lands.into_iter().chain(seas) {
        // Off the middle, so that east and west cannot be mistaken.
        let globe = above((place.0 - 10, place.1 - 25));
        let Rgb(_, green, blue) = color_of(place, &globe, &draw_at(&globe, 40, 12));
        assert_eq!(green > blue, lands.contains(&place), "{place:?}");
    }
}

#[test]
fn the_night_darkens_the_side_away_from_the_sun() {
    // At 06:00 UTC on 20 March 2026 the sun stands over 92° E.
    let day = above((0, 0));
    let night = above((0, 0)).with_night(1_773_986_400);
    let [by_day, by_night] = [&day, &night].map(|globe| {
        let buffer = draw(globe);
        [(0, -25), (0, 55)].map(|place| color_of(place, globe, &buffer).2)
    });
    assert!(by_night[0] < by_day[0] - 30 && by_night[1].abs_diff(by_day[1]) < 3, "{by_day:?} {by_night:?}");
}

#[test]
fn an_image_is_laid_on_from_the_west() {
    let halves: Vec<[u8; 4]> = (0..64).map(|x| if x < 32 { [255, 0, 0, 255] } else { [0, 255, 0, 255] }).collect();
    let globe = above((0, 0)).with_image(Texture::from_rgba(64, 1, halves.as_flattened()).unwrap());
    let buffer = draw(&globe);
    let [west, east] = [(0, -40), (0, 40)].map(|place| color_of(place, &globe, &buffer));
    assert!(west.0 > 150 && west.1 < 30 && east.1 > 150 && east.0 < 30);
}

#[test]
fn the_far_side_is_hidden_but_a_satellite_shows_past_the_horizon() {
    let mut globe = above((0, 0));
    globe.add(Marker::at(0, 88).with_label("rim"));
    globe.add(Marker::at(0, -93).with_label("past"));
    globe.add(Marker::at(30, 180).with_label("far").with_height(400));
    globe.add(Marker::at(40, -110).with_label("high").with_height(2000));
    globe.add(Route::between((20, 150), (-20, -150)));
    let shown = text(&draw(&globe));
    assert_eq!(["rim", "past", "far", "high"].map(|name| shown.contains(name)), [true, false, false, true]);
    assert!(!shown.contains(is_braille));
    globe.turn_to((0, 180));
    globe.advance(Duration::from_secs(1));
    assert!(text(&draw(&globe)).contains(is_braille));
}

#[test]
fn a_route_bends_toward_the_pole_and_its_label_travels_along() {
    let mut globe = above((0, 0));
    let route = Route::between((40, -50), (40, 50)).with_label("flight");
    let id = globe.add(route.clone().with_progress(0.5));
    let dot = find("●", &draw(&globe)).unwrap();
    // tan(latitude) = tan 40° / cos 50°
    assert_eq!(dot, globe.viewport().project(Place::new(52.55, 0).to_point()).unwrap().cell);
    assert_eq!(globe.pick(dot).unwrap().feature, Some(id));

    globe.set(id, route.with_progress(0.9));
    assert!(find("●", &draw(&globe)).unwrap().x > dot.x + 8);
    globe.remove(id);
    assert!(!text(&draw(&globe)).contains(|glyph| glyph == '●' || is_braille(glyph)));
}

#[test]
fn a_click_gives_a_marker_or_the_ground_and_shows_it() {
    let mut globe = above((35, 139));
    let tokyo = globe.add(Marker::at(35.0, 139.0).with_label("Tokyo").with_value(228));
    draw(&globe);
    click(&mut globe, Position::new(MIDDLE.x - 2, MIDDLE.y));
    let hit = globe.take_click().unwrap();
    assert_eq!((hit.feature, hit.place, globe.take_click()), (Some(tokyo), Place::new(35, 139), None));
    assert!(text(&draw(&globe)).contains("35.0°N 139.0°E"));

    let cell = Position::new(30, 16);
    click(&mut globe, cell);
    let hit = globe.take_click().unwrap();
    assert_eq!((hit.feature, globe.viewport().project(hit.place.to_point()).unwrap().cell), (None, cell));
    assert!(text(&draw(&globe)).contains(&hit.place.to_string()));

    globe.turn_to((-35, -41));
    globe.advance(Duration::from_secs(1));
    assert!(!text(&draw(&globe)).contains('°'), "the tooltip goes with the far side");
    click(&mut globe, Position::ORIGIN);
    assert_eq!((globe.take_click(), globe.selected()), (None, None));
}

#[test]
fn it_turns_the_short_way_and_then_rests() {
    let mut globe = above((0, 170));
    let samoa = globe.add(Marker::at(-14, -170));
    globe.turn_to(samoa);
    globe.advance(Duration::from_millis(350));
    assert!(globe.center().longitude.abs() > 179.0 && globe.needs_redraw());
    globe.advance(Duration::from_secs(1));
    assert_eq!((find("●", &draw(&globe)), globe.needs_redraw()), (Some(MIDDLE), false));
}

#[test]
fn the_ground_follows_a_drag_at_any_zoom_and_the_earth_stays_in_the_middle() {
    for steps in [0, 10] {
        let mut globe = above((0, 0));
        globe.add(Marker::at(0, 0));
        draw(&globe);
        (0..steps).for_each(|_| _ = globe.handle_input(Input::ScrollUp(Position::new(30, 8))));
        assert_eq!(find("●", &draw(&globe)), Some(MIDDLE));
        let to = Position::new(MIDDLE.x + 6, MIDDLE.y + 2);
        globe.handle_input(Input::Press(Button::Left, MIDDLE));
        globe.handle_input(Input::Drag(Button::Left, to));
        assert_eq!(find("●", &draw(&globe)), Some(to));
        assert!(!globe.handle_input(Input::Key(Key::Char('W'))));
    }
}

#[test]
fn values_share_one_range_that_the_colour_bar_shows() {
    let stops = |range| ColorMap::from_colors(range, [Rgb(0, 255, 0), Rgb(255, 0, 255)]);
    let mut globe = above((0, 0)).with_color_map(stops).with_color_axis("load");
    for (longitude, value) in [(-40, 0), (-20, 10), (40, 1000)] {
        globe.add(Marker::at(0, longitude).with_value(value));
    }
    let buffer = draw(&globe);
    let dots: Vec<Color> = buffer.content.iter().filter(|cell| cell.symbol() == "●").map(|cell| cell.fg).collect();
    assert!(Rgb::from(dots[1]).1 > 245 && dots[2] == Color::Rgb(255, 0, 255), "{dots:?}");
    assert!(find("load", &buffer).is_some() && find("1000", &buffer).is_some());
    globe.clear();
    assert!(draw(&globe) == draw(&above((0, 0))));
}

#[test]
fn bad_places_and_any_area_do_no_harm() {
    let mut globe = above((0, 0)).with_night(f64::NAN).with_center((f64::NAN, 0));
    let plain = draw(&globe);
    for place in [(f64::NAN, 0.0, 0.0), (120.0, 180.0, 0.0), (0.0, f64::INFINITY, 0.0), (0.0, 0.0, 1e300)] {
        globe.add(Marker::new(place).with_label("bad"));
        globe.add(Route::between(place, (0, 0)).with_progress(0.5));
        globe.turn_to(place);
    }
    globe.add(Route::through([(0, 0); 0]).with_progress(f64::NAN).with_label("bad"));
    assert!(draw(&globe) == plain);
    globe.add(Marker::at(0, 0).with_value(1));
    for (width, height) in [(0, 0), (1, 1), (1, 30), (3, 14), (200, 2)] {
        draw_at(&globe, width, height);
    }
}

#[test]
fn the_colour_bar_asks_for_a_frame_and_outlives_a_bad_value() {
    let mut globe = above((0, 0));
    globe.add(Marker::at(0, -20).with_value(0));
    let id = globe.add(Marker::at(0, 20).with_value(100));
    let before = draw(&globe);
    for value in [f64::INFINITY, f64::MAX, f64::NAN, 100.0] {
        globe.set(id, Marker::at(0, 20).with_value(value));
    }
    assert!(draw(&globe) == before);
    globe.set(id, Marker::at(0, 20).with_value(200));
    assert!(globe.needs_redraw());
}

#[test]
fn a_tooltip_shows_only_while_its_marker_is_under_the_mouse() {
    let mut globe = above((0, 0));
    let id = globe.add(Marker::at(0, 0).with_tooltip("details"));
    let has_tooltip_at_rest = |globe: &mut Globe| {
        globe.hide();
        draw(globe);
        let shown = text(&draw(globe));
        assert!(!globe.needs_redraw());
        shown.contains("details")
    };
    draw(&globe);
    globe.handle_input(Input::Hover(MIDDLE));
    assert!(has_tooltip_at_rest(&mut globe));
    globe.set(id, Marker::at(40, 40).with_tooltip("details"));
    assert!(!has_tooltip_at_rest(&mut globe));
    globe.select(id);
    assert!(has_tooltip_at_rest(&mut globe.clone()));
}
