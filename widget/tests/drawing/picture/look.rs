//! Cells: their background, their glyphs and colours, and their calm.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, Widget};
use ratatui_viewport3d::scene::Light;
use ratatui_viewport3d::screen::ColorDepth;
#[cfg(feature = "pixels")]
use ratatui_viewport3d::screen::PixelProtocol;
use ratatui_viewport3d::viewport::Look;
use ratatui_viewport3d::*;

use crate::{draw, paint, text, touched, unlit};

fn torus() -> Viewport3D {
    Viewport3D::new().with_model(Mesh::torus(1.0, 0.4))
}

#[test]
fn silhouettes_have_no_dark_fringe_and_keep_the_buffers_colour() {
    for &quality in Quality::ALL {
        for paper in [Color::Reset, Color::Rgb(250, 250, 250)] {
            let view = Viewport3D::new().with_model(unlit(Mesh::sphere(1.0), Rgb(250, 200, 200))).with_quality(quality);
            let mut buffer = Buffer::filled(Rect::new(0, 0, 40, 12), Cell::new(" ").set_bg(paper).clone());
            view.render(buffer.area, &mut buffer);
            assert_eq!(buffer[(0, 0)].bg, paper);
            let colors: Vec<[u8; 3]> = buffer.content.iter().flat_map(paint::pixels).flatten().collect();
            assert!(colors.contains(&[250, 200, 200]) && colors.iter().all(|color| color[0] >= 249 && color[1] >= 199));
        }
    }
}

#[test]
fn a_background_fills_the_inside_of_the_block() {
    let mut view = torus().with_block(Block::bordered().title("T")).with_background(Rgb(1, 2, 3));
    let buffer = draw(&mut view, 40, 12);
    assert_eq!(view.area(), Rect::new(1, 1, 38, 10));
    assert_eq!(
        (buffer[(1, 0)].symbol(), buffer[(0, 0)].bg, buffer[(1, 1)].bg),
        ("T", Color::Reset, Color::Rgb(1, 2, 3))
    );
}

#[test]
fn a_glyph_set_is_kept_to() {
    let symbols = |glyphs| text(&draw(&mut torus().with_glyphs(glyphs), 60, 20));
    assert!(symbols(Glyphs::Ascii).is_ascii() && "/\\_@".chars().all(|glyph| symbols(Glyphs::Ascii).contains(glyph)));
    assert!(symbols(Glyphs::Half).chars().all(|glyph| " ▀▄".contains(glyph)));
    assert!(symbols(Glyphs::Blocks).chars().all(|glyph| matches!(glyph, ' ' | '\u{2580}'..='\u{259f}')));
    assert!(symbols(Glyphs::Braille).chars().all(|glyph| matches!(glyph, ' ' | '\u{2800}'..='\u{28ff}')));
    // Blank cells would keep to every set, and half blocks to `Blocks`.
    assert!(symbols(Glyphs::Half).contains(['▀', '▄']) && symbols(Glyphs::Blocks).contains('▂'));
    assert!(symbols(Glyphs::Braille).contains(|glyph| matches!(glyph, '\u{2801}'..='\u{28ff}')));
    assert!(symbols(Glyphs::Sextant).contains(|glyph| matches!(glyph, '\u{1fb00}'..='\u{1fb3b}')));
    assert!(symbols(Glyphs::Octant).contains(|glyph| matches!(glyph, '\u{1cd00}'..='\u{1cde5}')));
    assert!(!symbols(Glyphs::Octant).contains(|glyph| matches!(glyph, '\u{1cea0}'..='\u{1ceab}')));
    assert_eq!(symbols(Glyphs::Pixels), symbols(Glyphs::Blocks), "without a protocol");
}

#[test]
fn a_colour_depth_is_kept_to_and_none_still_shades() {
    let colors = |depth| {
        draw(&mut torus().with_color_depth(depth), 60, 20).content.into_iter().flat_map(|cell| [cell.fg, cell.bg])
    };
    assert!(colors(ColorDepth::Ansi256).all(|color| matches!(color, Color::Reset | Color::Indexed(16..))));
    assert!(colors(ColorDepth::Ansi16).all(|color| !matches!(color, Color::Rgb(..) | Color::Indexed(_))));
    for depth in [ColorDepth::Ansi256, ColorDepth::Ansi16] {
        assert!(colors(depth).filter(|&color| color != Color::Reset).count() > 100, "{depth}");
    }
    let plain = draw(&mut torus().with_color_depth(ColorDepth::None), 60, 20);
    assert!(plain.content.iter().all(|cell| cell.style() == Cell::EMPTY.style()));
    assert!("░▒▓█".chars().all(|shade| text(&plain).contains(shade)));
}

#[test]
fn the_same_state_gives_the_same_cells_and_a_change_is_never_missed() {
    let mut view = torus();
    let first = draw(&mut view, 40, 12);
    assert_eq!(draw(&mut view, 40, 12), first);
    let changes: [fn(&mut Viewport3D); 5] = [
        |view| _ = view.camera_mut().orbit(0.0, 0.2),
        |view| view.set_look(Look::Clay),
        |view| view.scene_mut().set_lights([Light::ambient(1.0)]),
        |view| _ = view.set_model(Mesh::cube(1.0)),
        |view| view.set_screen(view.screen().with_glyphs(Glyphs::Half)),
    ];
    for (count, change) in changes.iter().enumerate() {
        let before = draw(&mut view, 40, 12);
        let mut fresh = torus();
        change(&mut view);
        changes[..=count].iter().for_each(|change| change(&mut fresh));
        assert_ne!(draw(&mut view, 40, 12), before);
        assert_eq!(draw(&mut view, 40, 12), draw(&mut fresh, 40, 12));
    }
}

#[test]
fn a_slow_spin_does_not_shimmer() {
    for glyphs in [Glyphs::Half, Glyphs::Blocks, Glyphs::Octant] {
        let mut view = Viewport3D::new().with_model(crate::hills(40)).with_glyphs(glyphs);
        let frames = [(); 30].map(|()| {
            view.camera_mut().orbit(0.002, 0.0);
            let pixels = draw(&mut view, 60, 20).content.iter().flat_map(paint::pixels).collect::<Vec<_>>();
            pixels.into_iter().map(|color| color.map_or(0, |[red, ..]| i16::from(red))).collect::<Vec<_>>()
        });
        // A pixel shimmers if it jumps one way, and back in the next frame.
        let shimmers = |three: &[Vec<i16>]| {
            let steps = three[0].iter().zip(&three[1]).zip(&three[2]).map(|((a, b), c)| [b - a, b - c]);
            steps.filter(|steps| steps.iter().all(|&step| step > 12) || steps.iter().all(|&step| step < -12)).count()
        };
        let worst = frames.windows(3).map(shimmers).max().unwrap();
        let covered = frames[0].iter().filter(|&&red| red > 0).count();
        assert!(worst * 200 < covered, "{glyphs}: {worst} of {covered} pixels");
    }
}

#[cfg(feature = "threads")]
#[test]
fn threads_draw_the_same_cells() {
    for &shading in Shading::ALL {
        for &look in Look::ALL {
            let view = || {
                let mut view = torus().with_shading(shading).with_look(look).with_grid(true).with_shadows(true);
                view.set_section(Section::new([0.0, 0.0, 0.8], [0.2, 0.0, 1.0]));
                view.scene_mut().add(crate::hills(50));
                view.scene_mut().add(Object::new(Mesh::sphere(0.1)).with_position([0.0, 0.6, 0.0]));
                view.scene_mut().add(Mesh::polyline(&Mesh::cone(1.5, 1.0).positions().collect::<Vec<_>>()));
                view.scene_mut().add(Mesh::point_cloud(&Mesh::sphere(0.7).positions().collect::<Vec<_>>()));
                view
            };
            let alone = draw(&mut view(), 70, 23);
            assert!(touched(&alone).len() > 100, "{shading} {look}");
            for threads in [2, 3] {
                assert_eq!(crate::draw_on_threads(threads, view(), 70, 23), alone, "{shading} {look} on {threads}");
            }
        }
    }
}

#[test]
fn low_bandwidth_changes_far_fewer_cells_and_stays_close() {
    let spin = |is_low| {
        let mut view = Viewport3D::new().with_model(crate::hills(40)).with_low_bandwidth(is_low);
        let mut shown = draw(&mut view, 100, 30);
        let mut changed = 0;
        for _ in 0..20 {
            view.camera_mut().orbit(0.035, 0.0);
            let next = draw(&mut view, 100, 30);
            changed += shown.diff(&next).len();
            shown = next;
        }
        (shown, changed)
    };
    let [(exact, all), (thrifty, few)] = [false, true].map(spin);
    assert!(few < all * 6 / 10, "{few} of {all}");
    assert!(paint::decibels(paint::squared_error(&exact, &thrifty)) > 33.0);
}

#[test]
fn low_bandwidth_makes_a_large_pane_exact_in_several_small_steps() {
    let mut view = Viewport3D::new().with_model(crate::hills(40)).with_low_bandwidth(true);
    draw(&mut view, 200, 60);
    view.camera_mut().orbit(0.1, 0.0);
    let mut last = draw(&mut view, 200, 60);
    let mut steps = Vec::new();
    while view.needs_redraw() {
        let next = draw(&mut view, 200, 60);
        steps.push(std::mem::replace(&mut last, next).diff(&last).len());
    }
    assert!(steps.len() > 1 && steps.iter().all(|&cells| cells <= 1000), "{steps:?}");
    assert!(last == draw(&mut view.with_low_bandwidth(false), 200, 60));
}

#[test]
fn low_bandwidth_leaves_no_stale_cell_once_the_motion_ends() {
    let [mut exact, mut thrifty] = [false, true].map(|is_low| torus().with_low_bandwidth(is_low));
    for view in [&mut exact, &mut thrifty] {
        for _ in 0..5 {
            view.camera_mut().orbit(0.0, 0.02);
            draw(view, 60, 20);
        }
    }
    assert!(thrifty.needs_redraw() && !exact.needs_redraw());
    assert!(draw(&mut thrifty, 60, 20) == draw(&mut exact, 60, 20) && !thrifty.needs_redraw());

    // The last frame of a glide is exact already, for an app that stops drawing there.
    let [exact, thrifty] = [exact, thrifty].map(|mut view| {
        view.camera_mut().glide(std::time::Duration::from_secs(1), |camera| _ = camera.orbit(0.0, 0.1));
        loop {
            view.advance(std::time::Duration::from_millis(210));
            let buffer = draw(&mut view, 60, 20);
            if !view.camera().is_moving() {
                break buffer;
            }
        }
    });
    assert!(exact == thrifty);
}

#[test]
fn a_label_takes_its_style_and_cannot_act_on_the_terminal() {
    let mut view = torus();
    view.scene_mut().add(Object::default().with_label(Label::new("a\x1b[2Jb").with_style(Style::new().red())));
    let buffer = draw(&mut view, 40, 12);
    assert!(text(&buffer).contains("a\u{fffd}[2Jb"));
    assert!(touched(&buffer).into_iter().any(|at| buffer[at].symbol() == "b" && buffer[at].fg == Color::Red));
}

#[cfg(feature = "pixels")]
#[test]
fn kitty_gets_one_image_id_and_its_deletion() {
    let screen = Screen::default().with_glyphs(Glyphs::Pixels).with_pixels(PixelProtocol::Kitty, [8, 16]);
    let mut view = torus().with_screen(screen);
    let id =
        |text: &str| text.split([',', ';', '\x1b']).find_map(|field| field.strip_prefix("i=")?.parse::<u32>().ok());
    let first = id(&text(&draw(&mut view, 20, 8))).unwrap();
    assert_eq!(id(&text(&draw(&mut view, 30, 9))), Some(first));
    // Row 1 and column 2, so that the cell still shows beside a label.
    let characters: Vec<char> = draw(&mut view, 30, 9)[(2, 1)].symbol().chars().collect();
    assert!(matches!(characters[..], ['\u{10eeee}', '\u{30d}', '\u{30e}', _high_byte_of_id]), "{characters:?}");
    view.set_screen(screen.with_glyphs(Glyphs::Blocks));
    let after = text(&draw(&mut view, 30, 9));
    assert!(after.contains("a=d") && id(&after) == Some(first));
    assert_eq!(view.release_pixels(), None);
}
