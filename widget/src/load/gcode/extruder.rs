//! How much filament a move pushes in, and which letter says so.

use std::f64::consts::PI;

use super::modes::Modes;
use super::words::Words;

pub(super) struct Extruder {
    /// One for each extruder: E alone, or A and B.
    letters: &'static [u8],
    positions: [f64; 2],
    is_relative: bool,
    /// In mm. While the amounts are volumes, this is what makes them lengths.
    diameter: f64,
    is_volumetric: bool,
}

impl Extruder {
    pub fn new(letters: &'static [u8]) -> Self {
        Self { letters, positions: [0.0; 2], is_relative: false, diameter: 0.0, is_volumetric: false }
    }

    pub fn is_named_in(&self, words: &Words) -> bool {
        words.has_any(self.letters)
    }

    /// Amounts are in mm³ from here on, unless the diameter is 0.
    pub fn set_diameter(&mut self, diameter: f64) {
        self.diameter = diameter;
        self.is_volumetric = diameter > 0.0;
    }

    pub fn set_mode(&mut self, m_code: u32, words: &Words, modes: &Modes) {
        match m_code {
            82 | 83 => self.is_relative = m_code == 83,
            200 => {
                modes.length(words, b'D').inspect(|&diameter| self.set_diameter(diameter));
                words.get(b'S').inspect(|&switch| self.is_volumetric = switch != 0.0 && self.diameter > 0.0);
            }
            _ => {}
        }
    }

    /// G92. `otherwise` is for an extruder that the line does not name.
    pub fn rename_position(&mut self, words: &Words, modes: &Modes, otherwise: Option<f64>) {
        for (position, &letter) in self.positions.iter_mut().zip(self.letters) {
            *position = modes.length(words, letter).or(otherwise).unwrap_or(*position);
        }
    }

    /// Returns the millimetres of filament, which are negative for a retraction.
    pub fn advance(&mut self, words: &Words, modes: &Modes) -> f64 {
        let mut total = 0.0;
        for (position, &letter) in self.positions.iter_mut().zip(self.letters) {
            let Some(value) = modes.length(words, letter) else { continue };
            let amount = if self.is_relative || modes.is_relative { value } else { value - *position };
            *position += amount;
            total += amount;
        }
        if self.is_volumetric { total / (PI / 4.0 * self.diameter.powi(2)) } else { total }
    }
}

/// Tells a printer that calls its extruder A, as MakerBot's and those run by LinuxCNC do, from a mill whose A turns.
#[derive(Default)]
pub(super) struct Signs {
    pub has_g_codes: bool,
    has_e: bool,
    has_spindle: bool,
    has_heaters_or_layers: bool,
    last_a: f64,
    /// The moves with an A or a B, and those in which A grows by less than the way that is gone, as filament does.
    moves: usize,
    feeding_moves: usize,
}

impl Signs {
    /// `way` is the length of the line's move in the plane.
    pub fn note(&mut self, words: &Words, modes: &Modes, way: f64) {
        self.has_g_codes |= !words.g_codes.is_empty();
        self.has_spindle |= words.m_codes.iter().any(|code| matches!(code, 3 | 4));
        self.has_heaters_or_layers |= words.m_codes.iter().any(|code| matches!(code, 82 | 83 | 104 | 109 | 140 | 190));
        self.has_e |= way > 0.0 && words.has_any(b"E");
        let a = modes.length(words, b'A');
        if way > 0.0 && words.has_any(b"AB") {
            let growth = a.map_or(0.0, |a| if modes.is_relative { a } else { a - self.last_a });
            self.moves += 1;
            self.feeding_moves += usize::from(growth > 0.0 && growth < way);
        }
        self.last_a = a.unwrap_or(self.last_a);
    }

    pub fn note_layer(&mut self) {
        self.has_heaters_or_layers = true;
    }

    pub fn say_a_extrudes(&self) -> bool {
        let feeds = !self.has_spindle && 2 * self.feeding_moves > self.moves;
        !self.has_e && self.moves > 0 && (self.has_heaters_or_layers || feeds)
    }
}
