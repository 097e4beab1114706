//! Paints cells as a terminal would, to measure what a user sees.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use ratatui::symbols::braille::BRAILLE;
use ratatui::symbols::pixel::{OCTANTS, QUADRANTS, SEXTANTS};

/// The pixels of a cell. Halves, thirds, quarters and eighths all fall on whole ones.
pub const CELL: [usize; 2] = [8, 24];

/// Whether the glyph's foreground is at each pixel, row by row. A letter fills its cell.
pub fn stencil(symbol: &str) -> impl Iterator<Item = bool> + use<> {
    let glyph = symbol.chars().next().unwrap_or(' ');
    let among = |set: &[char]| set.iter().position(|&other| other == glyph);
    let mosaics: [(&[char], usize); 4] = [(&QUADRANTS, 2), (&SEXTANTS, 3), (&OCTANTS, 4), (&BRAILLE, 4)];
    let mosaic = mosaics.into_iter().find_map(|(set, rows)| Some((among(set)?, rows)));
    let lower = among(&['▁', '▂', '▃', '▄', '▅', '▆', '▇']);
    let left = among(&['▏', '▎', '▍', '▌', '▋', '▊', '▉']);
    (0..CELL[0] * CELL[1]).map(move |pixel| {
        let (x, y) = (pixel % CELL[0], pixel / CELL[0]);
        match (mosaic, lower, left, glyph) {
            (Some((pattern, rows)), ..) => pattern >> (2 * (y * rows / CELL[1]) + x / 4) & 1 == 1,
            (_, Some(eighths), ..) => y / 3 >= 7 - eighths,
            (_, _, Some(eighths), _) => x <= eighths,
            (.., '▔') => y < 3,
            (.., '▕') => x == 7,
            _ => true,
        }
    })
}

/// The colour of each pixel of a cell; `None` where the terminal's own background shows.
pub fn pixels(cell: &Cell) -> impl Iterator<Item = Option<[u8; 3]>> + use<> {
    let rgb = |color| if let Color::Rgb(red, green, blue) = color { Some([red, green, blue]) } else { None };
    let colors = [rgb(cell.bg), rgb(cell.fg).or(Some([255; 3]))];
    let reversed = cell.modifier.contains(Modifier::REVERSED);
    stencil(cell.symbol()).map(move |is_set| colors[usize::from(is_set != reversed)])
}

/// The mean squared difference of two pictures on black, for each channel of each pixel.
pub fn squared_error(one: &Buffer, other: &Buffer) -> f64 {
    let differing = one.content.iter().zip(&other.content).filter(|(one, other)| one != other);
    let channels = |cell| pixels(cell).flat_map(Option::unwrap_or_default).map(f64::from);
    let errors = differing.flat_map(|(one, other)| channels(one).zip(channels(other)).map(|(a, b)| (a - b).powi(2)));
    errors.fold(0.0, |sum, error| sum + error) / (one.content.len() * CELL[0] * CELL[1] * 3) as f64
}

/// The peak signal-to-noise ratio of a mean squared error, in dB.
pub fn decibels(squared_error: f64) -> f64 {
    10.0 * (255.0 * 255.0 / squared_error).log10()
}
