//! Where the model is cut open, as the command line and the keys say it.

use std::fmt;
use std::str::FromStr;

use glam::DVec3;
use ratatui_viewport3d::Section;

use super::Subject;
use crate::text::measure;

const AXES: [&str; 3] = ["x", "y", "z"];

/// A plane across one axis of the file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cut {
    pub axis: usize,
    pub place: Place,
    /// Whether the side above the plane stays, instead of the one below.
    pub is_reversed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    /// In the file's coordinates.
    At(f64),
    /// From 0 at the model's low end to 1 at its high one.
    Share(f64),
}

impl Cut {
    pub fn plane(self, subject: &Subject) -> Section {
        let [low, high] = subject.extent().map(|corner| corner[self.axis]);
        let value = match self.place {
            Place::At(value) => value,
            Place::Share(share) => low + (high - low) * share,
        };
        let sign = if self.is_reversed { -1.0 } else { 1.0 };
        Section::new([0.0; 3], (DVec3::AXES[self.axis] * sign).as_vec3())
            .moved_by((value + subject.model.shift()[self.axis]) * sign)
    }

    /// Keeps `more` of the model's length, or less if that is negative.
    pub fn moved(self, more: f64, bounds: [[f64; 3]; 2]) -> Self {
        let [low, high] = bounds.map(|corner| corner[self.axis]);
        let share = match self.place {
            Place::At(value) => (value - low) / (high - low).max(f64::MIN_POSITIVE),
            Place::Share(share) => share,
        };
        Self { place: Place::Share((share + if self.is_reversed { -more } else { more }).clamp(0.0, 1.0)), ..self }
    }
}

impl FromStr for Cut {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = || {
            let (axis, value) = text.split_once('=')?;
            let axis = AXES.iter().position(|name| name.eq_ignore_ascii_case(axis.trim()))?;
            let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
            let place = match value.trim().strip_suffix('%') {
                Some(percent) => {
                    Place::Share(number(percent).filter(|percent| (0.0..=100.0).contains(percent))? / 100.0)
                }
                None => Place::At(number(value)?),
            };
            Some(Self { axis, place, is_reversed: false })
        };
        parsed().ok_or("expected x, y or z, and a coordinate or a share from 0% to 100%, such as z=12.5 or z=50%")
    }
}

impl fmt::Display for Cut {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Place::At(value) => write!(formatter, "{}={}", AXES[self.axis], measure(value, 6)),
            Place::Share(share) => write!(formatter, "{}={:.0}%", AXES[self.axis], 100.0 * share),
        }
    }
}
