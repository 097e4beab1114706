//! The cell fit, against a plain search through every glyph.

use fastrand::Rng;
use fearless_simd::Level;
use glam::{IVec2, Vec3};
use ratatui_core::style::Color;

use super::encode::{CellRun, Encoder};
use super::fitted::FittedCell;
use super::glyph::Glyph;
use super::palette::{ANSI_16, ANSI_256};
use crate::color::Rgb;
use crate::raster::buffers::sample::{EMPTY, SOLID, Sample, color_of, sample};
use crate::screen::{Glyphs, Screen};
use crate::simd::lanes::LANES;

fn fit(level: Level, glyphs: Glyphs, grid: IVec2, samples: &[Sample]) -> FittedCell {
    let mut cells = [FittedCell::Blank];
    let padded = [samples, &[EMPTY; 8 * LANES]].concat();
    let encoder = Encoder::new(level, &Screen::default().with_glyphs(glyphs), grid, None);
    let run = CellRun { samples: &padded, stride: grid.x as usize, first: IVec2::ZERO };
    encoder.rows(&mut std::iter::once((run, &mut cells[..])));
    cells[0]
}

/// The samples that `glyph` leaves out, and those that it fills.
fn sides(glyph: Glyph, grid: IVec2, samples: &[Sample]) -> [Vec<Vec3>; 2] {
    [false, true].map(|side| {
        let is_on_side =
            |(index, _): &(i32, _)| glyph.fills(IVec2::new(index % grid.x, index / grid.x), grid) == Some(side);
        (0..).zip(samples).filter(is_on_side).map(|(_, &sample)| color_of(sample).levels()).collect()
    })
}

fn error(side: &[Vec3], color: Vec3) -> f32 {
    side.iter().map(|level| level.distance_squared(color)).sum()
}

fn least_error(glyph: Glyph, grid: IVec2, samples: &[Sample]) -> f32 {
    sides(glyph, grid, samples).iter().map(|side| error(side, side.iter().sum::<Vec3>() / side.len() as f32)).sum()
}

#[test]
fn no_glyph_of_the_set_has_less_error_than_the_fit() {
    let mut random = Rng::with_seed(4);
    let grid = IVec2::new(8, 16);
    for (glyphs, rows) in [(Glyphs::Blocks, 2), (Glyphs::Octant, 4)] {
        let mosaics = (0..=u8::MAX >> (8 - 2 * rows)).filter_map(|pattern| Glyph::mosaic(rows, pattern));
        let eighths = (1..8).flat_map(|count| [Glyph::lower_eighths(count), Glyph::left_eighths(count)]);
        let set: Vec<Glyph> = mosaics.chain(eighths).collect();
        for _ in 0..60 {
            let [near, far] = [(); 2].map(|()| Rgb(random.u8(..), random.u8(..), random.u8(..)));
            let across = glam::Vec2::from_angle(random.f32() * 6.3);
            let offset = random.f32() * 8.0 - 4.0;
            let color = |index: i32| match across.dot(glam::Vec2::new((index % 8 - 4) as f32, (index / 8 - 8) as f32))
                > offset
            {
                true => near,
                false => far,
            };
            let samples: Vec<Sample> = (0..128).map(|index| sample(SOLID, color(index))).collect();
            let best = set.iter().map(|&glyph| least_error(glyph, grid, &samples)).fold(f32::MAX, f32::min);
            for level in [Level::new(), Level::baseline()] {
                let (glyph, inside, outside) = match fit(level, glyphs, grid, &samples) {
                    FittedCell::Split { glyph, inside, outside } => (glyph, inside, outside),
                    FittedCell::Flat(color) => (Glyph::SPACE, color, color),
                    other => panic!("a covered cell became {other:?}"),
                };
                let [left_out, filled] = sides(glyph, grid, &samples);
                // Rounding the colours, and keeping a faint split flat, may cost this much.
                assert!(
                    error(&left_out, outside.levels()) + error(&filled, inside.levels()) <= best * 1.001 + 3.0 * 128.0
                );
            }
        }
    }
}

#[test]
fn worked_fit() {
    let grid = IVec2::new(4, 8);
    let dark = Rgb(40, 40, 40);
    let light = Rgb(200, 200, 200);
    let samples: Vec<Sample> = (0..32).map(|index| sample(SOLID, if index < 20 { dark } else { light })).collect();
    let errors = [Glyph::SPACE, Glyph::LOWER_HALF, Glyph::lower_eighths(3)]
        .map(|glyph| least_error(glyph, grid, &samples) / 3.0);
    assert_eq!(errors, [192_000.0, 76_800.0, 0.0]);
    let expected = FittedCell::Split { glyph: Glyph::lower_eighths(3), inside: light, outside: dark };
    assert_eq!(fit(Level::new(), Glyphs::Blocks, grid, &samples), expected);
}

#[test]
fn the_top_three_eighths_are_the_inverse_of_a_glyph() {
    let samples: Vec<Sample> =
        (0..32).map(|index| if index < 12 { sample(SOLID, Rgb::WHITE) } else { EMPTY }).collect();
    let expected =
        FittedCell::Over { glyph: Glyph::lower_eighths(5), color: Rgb::WHITE, inverted: true, strength: 255 };
    assert_eq!(fit(Level::new(), Glyphs::Blocks, IVec2::new(4, 8), &samples), expected);
}

#[test]
fn greys_get_no_tint_from_a_small_palette() {
    for level in 0..=255 {
        let mixture = ANSI_16.mixture(Rgb(level, level, level));
        for color in [mixture.nearest, mixture.first, mixture.second] {
            assert!(matches!(color, Color::Black | Color::DarkGray | Color::Gray | Color::White), "{level}: {color}");
        }
    }
    assert_eq!(ANSI_256.mixture(Rgb(255, 135, 0)).nearest, Color::Indexed(208));
}
