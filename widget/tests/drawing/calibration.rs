//! The calibration pane.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Stylize};
use ratatui::widgets::{Block, Widget};
use ratatui_viewport3d::calibration::Calibration;
use ratatui_viewport3d::screen::CellAspect;
use ratatui_viewport3d::*;

use crate::{find, text, touched};

fn draw(pane: &mut CalibrationPane, width: u16, height: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    pane.render(buffer.area, &mut buffer);
    buffer
}

/// Returns the ratio afterwards. A line end stands for Enter.
fn typed(pane: &mut CalibrationPane, keys: &str) -> f32 {
    for key in keys.chars().map(|key| if key == '\n' { Key::Enter } else { Key::Char(key) }) {
        assert_eq!(pane.handle_input(Input::Key(key)), None);
    }
    pane.calibration().cell_aspect.height_over_width()
}

#[test]
fn steps_the_mouse_typing_and_reset_set_the_ratio() {
    let mut pane = CalibrationPane::new(Screen::default());
    draw(&mut pane, 80, 24);
    let drag = [Input::Press(Button::Left, Position::new(5, 5)), Input::Drag(Button::Left, Position::new(8, 5))];
    for input in [Input::Key(Key::Up), Input::Key(Key::Left), Input::ScrollUp(Position::ORIGIN)].into_iter().chain(drag)
    {
        pane.handle_input(input);
    }
    assert_eq!(typed(&mut pane, ""), 2.13);
    assert_eq!(typed(&mut pane, "17/8\n"), 2.125);
    assert_eq!(typed(&mut pane, "r"), 2.0);
    assert_eq!(typed(&mut pane, "9\n"), 2.0);
    assert!(text(&draw(&mut pane, 80, 24)).contains("from 0.5 to 4"));
    assert_eq!([(); 2].map(|()| pane.handle_input(Input::Key(Key::Esc))), [None, Some(CalibrationOutcome::Cancelled)]);
}

#[test]
fn a_ruler_gives_the_true_ratio() {
    let mut pane = CalibrationPane::new(Screen::default());
    typed(&mut pane, "m");
    let buffer = draw(&mut pane, 100, 30);
    let is_square = |&at: &Position| {
        buffer[at].modifier == Modifier::REVERSED && buffer[at].fg != Color::Reset && buffer[at].symbol() == " "
    };
    let square = touched(&buffer)
        .into_iter()
        .filter(is_square)
        .map(|at| Rect::new(at.x, at.y, 1, 1))
        .reduce(Rect::union)
        .unwrap();
    assert_eq!(typed(&mut pane, &format!("{} {}\n", square.width * 7, square.height * 17)), 2.429);
}

#[test]
fn a_click_on_a_sample_picks_its_glyphs() {
    let mut pane = CalibrationPane::new(Screen::default());
    let shown = text(&draw(&mut pane, 100, 30));
    let place = shown[..shown.find("octant").unwrap()].chars().count() as u16;
    pane.handle_input(Input::Press(Button::Left, Position::new(place % 100, place / 100)));
    let expected = Calibration::new(CellAspect::default(), Glyphs::Octant);
    assert_eq!(pane.handle_input(Input::Key(Key::Enter)), Some(CalibrationOutcome::Accepted(expected)));
}

#[test]
fn it_fits_any_area_and_shows_the_ratio_from_40x12() {
    let mut pane = CalibrationPane::new(Screen::default());
    for (width, height) in
        [0, 1, 7, 40, 57, 120].into_iter().flat_map(|width| [0, 1, 3, 12, 21, 40].map(|height| (width, height)))
    {
        assert!(text(&draw(&mut pane, width, height)).contains("2.000") || width < 40 || height < 12);
    }
}

#[test]
fn as_a_popup_it_clears_its_area_and_shows_everything_at_its_preferred_size() {
    let pane = CalibrationPane::new(Screen::default()).with_block(Block::bordered().title("Shape")).on_blue();
    let area = Rect::from((Position::new(3, 2), pane.preferred_size()));
    let [first, second] = [(); 2].map(|()| {
        let mut buffer = Buffer::filled(Rect::new(0, 0, 90, 30), ratatui::buffer::Cell::new("§"));
        buffer.set_style(buffer.area, Modifier::UNDERLINED);
        (&pane).render(area, &mut buffer);
        buffer
    });
    for at in second.area.positions() {
        let is_old = second[at].symbol() == "§" || second[at].modifier.contains(Modifier::UNDERLINED);
        assert_eq!(is_old, !area.contains(at), "{at}");
    }
    assert_eq!((find("Shape", &second), second[(4, 3)].bg), (Some(Position::new(4, 2)), Color::Blue));

    let has_octants = |buffer: &Buffer| text(buffer).contains(|glyph| matches!(glyph, '\u{1cd00}'..='\u{1cde5}'));
    assert!(!has_octants(&first) && has_octants(&second), "they wait until the text under them is erased");
}

#[test]
fn the_mouse_counts_only_over_a_pane_that_is_shown() {
    let mut pane = CalibrationPane::new(Screen::default());
    let scrolled = |pane: &mut CalibrationPane, x: u16| {
        pane.handle_input(Input::ScrollUp(Position::new(x, 5)));
        typed(pane, "")
    };
    assert_eq!(scrolled(&mut pane, 5), 2.0);
    draw(&mut pane, 40, 12);
    assert_eq!([scrolled(&mut pane, 40), scrolled(&mut pane, 39)], [2.0, 2.01]);
    pane.hide();
    assert_eq!(scrolled(&mut pane, 5), 2.01);
    draw(&mut pane, 40, 12);
    assert_eq!(scrolled(&mut pane, 5), 2.02);
}
