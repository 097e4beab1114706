//! Numbers typed into the calibration pane.

use ratatui_core::layout::Size;

use crate::input::Key;
use crate::screen::aspect::CellAspect;

const LONGEST: usize = 24;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Entry {
    /// Height over width.
    Ratio(String),
    /// The width and the height of the square on the glass, in any one unit.
    Ruler(String),
}

impl Entry {
    pub fn prompt(&self) -> (&'static str, &str) {
        match self {
            Self::Ratio(text) => ("Cell height over width: ", text),
            Self::Ruler(text) => ("Measured width and height: ", text),
        }
    }

    pub fn edit(&mut self, key: Key) {
        let (Self::Ratio(text) | Self::Ruler(text)) = self;
        match key {
            Key::Backspace => drop(text.pop()),
            Key::Tab if text.len() < LONGEST => text.push(' '),
            Key::Char(character @ ('0'..='9' | '.' | ',' | '/' | ':' | 'x' | ' ')) if text.len() < LONGEST => {
                text.push(character)
            }
            _ => {}
        }
    }

    /// `square` is the size in cells of what the user measured.
    pub fn aspect(&self, square: Size) -> Result<CellAspect, &'static str> {
        match self {
            Self::Ratio(text) => text.parse().map_err(|_| "Type a ratio from 0.5 to 4, such as 2.1 or 17/8"),
            Self::Ruler(text) => {
                let words = text.split([' ', 'x', '/', ':']).filter(|word| !word.is_empty());
                let lengths: Result<Vec<f32>, _> =
                    words.map(|word| word.trim_end_matches(',').replace(',', ".").parse()).collect();
                let Ok(&[width, height]) = lengths.as_deref() else {
                    return Err("Type two lengths in one unit, such as 61 58.5");
                };
                let aspect = CellAspect::from_width_and_height(
                    width / f32::from(square.width),
                    height / f32::from(square.height),
                );
                aspect.map(|aspect| aspect.stepped(0.0)).map_err(|_| "No cell has that shape: give the width first")
            }
        }
    }
}
