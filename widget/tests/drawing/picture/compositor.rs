//! What is sent when popups, tabs and dropped panes meet pictures in pixels.

use ratatui::style::{Color, Modifier, Style};
use ratatui::widgets::{Block, Clear};
use ratatui_viewport3d::screen::PixelProtocol;
use ratatui_viewport3d::viewport::Compositor;
use ratatui_viewport3d::{Glyphs, Object, Screen};

use crate::*;

const WINDOW: Rect = Rect::new(0, 0, 40, 13);
const PANE: Rect = Rect::new(2, 1, 30, 9);

struct App {
    compositor: Compositor,
    last: Buffer,
}

impl App {
    fn new() -> Self {
        Self { compositor: Compositor::new(), last: Buffer::empty(WINDOW) }
    }

    /// The symbols that ratatui would send.
    fn frame(&mut self, draw: impl FnOnce(&mut Buffer)) -> String {
        let mut buffer = Buffer::empty(WINDOW);
        draw(&mut buffer);
        self.compositor.finish(&mut buffer);
        let sent = self.last.diff_iter(&buffer).map(|(.., cell)| cell.symbol()).collect();
        self.last = buffer;
        sent
    }
}

fn labelled_cube(protocol: PixelProtocol) -> Viewport3D {
    let screen = Screen::default().with_glyphs(Glyphs::Pixels).with_backdrop(Rgb::BLACK).with_pixels(protocol, [8, 18]);
    let mut view = Viewport3D::new().with_screen(screen);
    view.scene_mut().add(Object::new(Mesh::cube(1.0)).with_label("cube"));
    view
}

fn has_image(sent: &str) -> bool {
    ["\x1b_Ga=T", "\x1bP9", "\x1b]1337"].iter().any(|start| sent.contains(start))
}

fn popup(area: Rect, clears: bool, buffer: &mut Buffer) {
    if clears {
        Clear.render(area, buffer);
    }
    Block::bordered().title("Popup").render(area, buffer);
}

#[test]
fn a_still_picture_sends_nothing_with_or_without_a_popup() {
    for &protocol in PixelProtocol::ALL {
        let view = labelled_cube(protocol);
        let mut app = App::new();
        for popup_area in [Rect::ZERO, Rect::new(0, 0, 12, 4), Rect::new(20, 7, 16, 5), Rect::ZERO] {
            let draw = |buffer: &mut Buffer| {
                view.render(PANE, buffer);
                popup(popup_area, true, buffer);
            };
            assert_ne!(app.frame(draw), "");
            assert_eq!([app.frame(draw), app.frame(draw)], ["", ""], "{protocol} under {popup_area}");
        }
    }
}

#[test]
fn a_still_picture_sends_nothing_without_a_compositor_too() {
    for &protocol in PixelProtocol::ALL {
        let view = &mut labelled_cube(protocol);
        assert_eq!(draw(view, 30, 10).diff(&draw(view, 30, 10)), [], "{protocol}");
    }
}

#[test]
fn a_popup_shows_even_over_the_first_cell_and_without_clearing() {
    for (&protocol, clears) in PixelProtocol::ALL.iter().flat_map(|protocol| [(protocol, true), (protocol, false)]) {
        let mut view = labelled_cube(protocol);
        let mut app = App::new();
        for _ in 0..3 {
            view.camera_mut().orbit(0.1, 0.0);
            let sent = app.frame(|buffer| {
                view.render(PANE, buffer);
                popup(Rect { width: 12, height: 3, ..PANE }, clears, buffer);
            });
            assert!(has_image(&sent), "{protocol}");
            if matches!(protocol, PixelProtocol::Sixel | PixelProtocol::Iterm2) {
                assert!(sent.contains("\x1b8┌Popup"), "text must follow each {protocol} image");
            }
            let title = &app.last[(PANE.x + 1, PANE.y)];
            assert_eq!((title.symbol(), title.fg), ("P", Color::Reset));
        }
    }
}

#[test]
fn sixel_leaves_the_cells_of_a_popup_unpainted_until_it_closes() {
    let view = labelled_cube(PixelProtocol::Sixel);
    let mut app = App::new();
    // Three bands make a row of cells.
    let first_bands =
        |sent: String| sent.split_once("\x1bP9").unwrap().1.split('-').skip(1).take(2).collect::<String>();
    let covered = app.frame(|buffer| {
        view.render(PANE, buffer);
        Clear.render(Rect { height: 1, ..PANE }, buffer);
    });
    assert_eq!(first_bands(covered), "");
    assert_ne!(first_bands(app.frame(|buffer| view.render(PANE, buffer))), "");
}

#[test]
fn dimming_the_screen_does_not_rename_the_image() {
    let view = labelled_cube(PixelProtocol::Kitty);
    let mut app = App::new();
    app.frame(|buffer| view.render(PANE, buffer));
    let before = app.last[(5, 2)].clone();
    app.frame(|buffer| {
        view.render(PANE, buffer);
        buffer.set_style(WINDOW, Style::new().fg(Color::DarkGray).add_modifier(Modifier::DIM));
    });
    assert_eq!(app.last[(5, 2)], before);
}

#[test]
fn under_a_limit_only_the_first_placeholder_of_a_run_has_its_place() {
    let mut view = labelled_cube(PixelProtocol::Kitty);
    view.set_screen(view.screen().with_image_limit(1_000_000));
    let mut app = App::new();
    app.frame(|buffer| {
        view.render(PANE, buffer);
        Clear.render(Rect::new(16, 0, 1, 13), buffer);
    });
    let marks =
        |x: u16, y: u16| app.last[(x, y)].symbol().strip_prefix('\u{10eeee}').map(|marks| marks.chars().count());
    assert_eq!(marks(PANE.right() - 1, 5), None, "a clear cell");
    let mut bare = 0;
    for at in PANE.positions() {
        let expected = if marks(at.x - 1, at.y).is_some() { 0 } else { 3 };
        assert!(marks(at.x, at.y).is_none_or(|count| count == expected), "{at}");
        bare += usize::from(marks(at.x, at.y) == Some(0));
    }
    assert!(bare > 20);
}

#[test]
fn the_image_of_a_hidden_or_dropped_pane_is_freed_once() {
    for protocol in [PixelProtocol::Kitty, PixelProtocol::KittyPlaced] {
        let view = labelled_cube(protocol);
        let mut app = App::new();
        let deletions = |app: &mut App| [(); 2].map(|()| app.frame(|_| {}).matches("a=d").count());
        assert!(has_image(&app.frame(|buffer| view.render(PANE, buffer))));
        assert_eq!(deletions(&mut app), [1, 0]);
        assert!(view.pick((17, 5)).is_none() && !view.needs_redraw());

        assert!(has_image(&app.frame(|buffer| view.render(PANE, buffer))));
        assert!(view.pick((17, 5)).is_some());
        drop(view);
        assert_eq!(deletions(&mut app), [1, 0]);
        assert_eq!(app.compositor.release_pixels(), "");
    }
}

#[test]
fn all_images_are_freed_at_the_end() {
    let view = labelled_cube(PixelProtocol::Kitty);
    let mut app = App::new();
    app.frame(|buffer| {
        view.pane(0).render(Rect { width: 15, ..PANE }, buffer);
        view.pane(1).render(Rect { x: 20, width: 15, ..PANE }, buffer);
    });
    assert_eq!(app.compositor.release_pixels().matches("a=d").count(), 2);
}

#[test]
fn a_pane_that_was_drawn_in_another_buffer_stays_out_of_the_frame() {
    let view = &mut labelled_cube(PixelProtocol::Sixel);
    assert_eq!(App::new().frame(|_| drop(draw(view, 30, 10))), "");
}

#[test]
fn a_wide_character_or_an_icon_over_the_pane_is_sent_and_so_is_the_image() {
    for &protocol in PixelProtocol::ALL {
        let view = labelled_cube(protocol);
        let sent = App::new().frame(|buffer| {
            view.render(PANE, buffer);
            buffer.set_string(PANE.x - 1, PANE.y, "日 \u{f0214}", Style::new());
        });
        assert!(has_image(&sent) && sent.contains('日') && sent.contains('\u{f0214}'), "{protocol}");
    }
}

#[test]
fn an_inset_is_sent_again_when_the_image_under_it_is() {
    let mut lower = labelled_cube(PixelProtocol::Iterm2);
    let inset = labelled_cube(PixelProtocol::Iterm2);
    let mut app = App::new();
    let images = [0.0, 0.0, 0.1].map(|turn| {
        lower.camera_mut().orbit(turn, 0.0);
        let sent = app.frame(|buffer| {
            (&lower).render(PANE, buffer);
            (&inset).render(Rect::new(20, 2, 10, 4), buffer);
        });
        sent.matches("\x1b]1337").count()
    });
    assert_eq!(images, [2, 0, 2]);
}

#[test]
fn a_viewport_that_lasts_for_one_frame_is_freed_in_the_next() {
    let mut app = App::new();
    let deletions = [(); 3].map(|()| {
        let sent = app.frame(|buffer| labelled_cube(PixelProtocol::KittyPlaced).render(PANE, buffer));
        assert!(has_image(&sent));
        sent.matches("a=d").count()
    });
    assert_eq!(deletions, [0, 1, 1]);
}
