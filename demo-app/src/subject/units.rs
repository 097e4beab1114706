//! A model's lengths as they are shown: in millimetres or metres where its unit is known.

use ratatui_viewport3d::model::Unit;

use crate::text::{measure, measures};

#[derive(Debug, Clone, Copy)]
pub struct Units {
    unit: Option<Unit>,
    /// From the file's unit to that.
    factor: f64,
    /// Whether a figure without a known unit says so.
    is_explicit: bool,
}

impl Units {
    /// Those that suit a thing which is `size` long in a file's `unit`.
    pub fn for_size(unit: Option<Unit>, size: f64) -> Self {
        let reading = unit.map(|unit| unit.for_reading(size));
        Self {
            unit: reading.map(|(unit, _)| unit),
            factor: reading.map_or(1.0, |(_, factor)| factor),
            is_explicit: false,
        }
    }

    /// Millimetres whatever the size, as a printer wants them, or else the file's own "units".
    pub fn of_check(unit: Option<Unit>) -> Self {
        Self { is_explicit: true, ..Self::for_size(unit, 0.0) }
    }

    /// From a length as it is shown to the file's unit.
    pub fn to_file(self, length: f64) -> f64 {
        length / self.factor
    }

    pub fn of_file(unit: Option<Unit>) -> Self {
        Self { unit, factor: 1.0, is_explicit: false }
    }

    pub fn length(self, length: f64) -> String {
        self.lengths([length], "", 4)
    }

    /// Each to about so many `digits`, with the unit once at the end.
    pub fn lengths(self, lengths: impl IntoIterator<Item = f64>, separator: &str, digits: usize) -> String {
        let numbers: Vec<f64> = lengths.into_iter().map(|length| length * self.factor).collect();
        measures(&numbers, separator, digits) + &self.suffix("")
    }

    /// A length without its unit.
    pub fn number(self, length: f64, digits: usize) -> String {
        measure(length * self.factor, digits)
    }

    pub fn area(self, area: f64, digits: usize) -> String {
        measure(area * self.factor.powi(2), digits) + &self.suffix("²")
    }

    pub fn volume(self, volume: f64, digits: usize) -> String {
        measure(volume * self.factor.powi(3), digits) + &self.suffix("³")
    }

    /// Those in which the area and the volume of a thing of this size have no long tail of digits.
    pub fn for_bulk(self, size: f64) -> Self {
        let millimeters = Some(size * self.factor).filter(|_| self.unit == Some(Unit::Millimeter));
        match millimeters {
            Some(1000.0..) => Self { unit: Some(Unit::Meter), factor: self.factor / 1000.0, ..self },
            Some(100.0..) => Self { unit: Some(Unit::Centimeter), factor: self.factor / 10.0, ..self },
            _ => self,
        }
    }

    fn suffix(self, power: &str) -> String {
        let name = self.unit.map(Unit::name).or(self.is_explicit.then_some("units"));
        name.map_or_else(String::new, |name| format!(" {name}{power}"))
    }
}
