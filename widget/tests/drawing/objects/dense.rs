//! What makes a dense scene readable: fog, sticks, dashes and fading trails.

use ratatui::style::Color;
use ratatui_viewport3d::*;

use crate::{coverage, draw, head_on, is_braille, pixel_at, square, unlit};

fn with_braille_lines() -> Viewport3D {
    head_on().with_screen(Screen::default().with_fine_lines(true))
}

#[test]
fn fog_fades_the_far_side_into_the_backdrop() {
    for backdrop in [Rgb::BLACK, Rgb::WHITE] {
        let view = &mut head_on().with_fog(0.9).with_backdrop(backdrop);
        for [x, z] in [[-0.5, 2.0], [0.5, -2.0]] {
            view.scene_mut().add(Object::new(unlit(square(0.3, z), Rgb(128, 128, 128))).with_position([x, 0.0, 0.0]));
        }
        let image = view.render_image(64, 64);
        let [near, far] = [-0.5, 0.5].map(|x| pixel_at(&image, [x, 0.0])[0]);
        assert!(near.abs_diff(128) < 8 && far.abs_diff(backdrop.0) < 40, "{near} {far}");
    }
}

#[test]
fn sticks_are_closed_and_as_wide_as_their_cylinders_at_any_size() {
    let pairs = [([0.0, 0.0, 0.0], [1.0, 2.0, 3.0]), ([1.0; 3], [1.0; 3]), ([f32::NAN; 3], [0.0; 3])];
    assert!(Inspector::new().check(&Mesh::sticks(pairs, 0.1).into()).unwrap().is_sound());

    for radius in [0.002, 0.008, 0.02] {
        let upright = (0..30).map(|number| number as f32 * 0.0613 - 0.9).map(|x| ([x, -0.5, 0.0], [x, 0.5, x / 2.0]));
        let view = &mut head_on().with_quality(Quality::Best);
        view.scene_mut().add(Mesh::sticks(upright, radius));
        let share = coverage(&view.render_image(200, 200)) / (30.0 * 2.0 * radius / 4.0);
        assert!((0.8..1.2).contains(&share), "{radius}: {share}");
    }
}

#[test]
fn dashes_leave_gaps_however_finely_the_line_is_divided() {
    for pieces in [1, 1000] {
        let line = Mesh::polyline((0..=pieces).map(|step| [2.0 * step as f32 / pieces as f32 - 1.0, 0.0, 0.0]));
        let [solid, dashed] = [false, true].map(|is_dashed| {
            let view = &mut with_braille_lines();
            view.scene_mut().add(Object::new(line.clone()).with_dashed(is_dashed));
            let dots = |glyph: char| if is_braille(glyph) { (glyph as u8).count_ones() } else { 0 };
            crate::text(&draw(view, 80, 40)).chars().map(dots).sum::<u32>()
        });
        assert!((solid / 3..solid * 3 / 4).contains(&dashed), "{pieces}: {dashed} of {solid}");
    }
}

#[test]
fn a_trail_fades_with_age_across_its_chunks() {
    let view = &mut head_on().with_backdrop(Rgb::BLACK);
    let trail = view.scene_mut().add(Object::trail(4000).with_fading(true).with_color(Rgb::WHITE));
    view.scene_mut().extend(trail, (0..5000).map(|step| [step as f32 / 2000.0 - 1.5, -0.01, 0.0]));
    let buffer = draw(view, 40, 20);
    let levels: Vec<u8> = (1..39).map(|x| Rgb::from(buffer[(x, 10)].fg).0).collect();
    assert!(levels.is_sorted() && levels[0] < 50 && levels[37] > 230, "{levels:?}");
}

#[test]
fn dense_lines_keep_the_surface_behind_them() {
    let view = &mut with_braille_lines();
    let rows = (0..400).map(|step| [if step % 2 == 0 { -0.5 } else { 0.5 }, step as f32 / 400.0 - 0.5, 0.1]);
    view.scene_mut().add(unlit(square(1.0, 0.0), Rgb(0, 0, 200)));
    view.scene_mut().add(Object::new(Mesh::polyline(rows)).with_color(Rgb(255, 0, 0)));
    for quality in Quality::ALL {
        view.set_quality(*quality);
        let cell = &draw(view, 40, 20)[(20, 10)];
        assert_ne!(cell.bg, Color::Reset, "{quality}");
        assert!(*quality == Quality::Fast || (cell.symbol(), cell.bg) == ("⣿", Color::Rgb(0, 0, 200)), "{cell:?}");
    }
}
