//! From a program's coordinates to the machine's: work offsets, G92, G52, G68 and M206.

use std::collections::HashMap;

use glam::{DAffine3, DVec3};

/// The origin of a work coordinate system, and its turn about z in degrees.
#[derive(Clone, Copy, Default)]
pub(super) struct WorkOffset {
    pub origin: DVec3,
    pub degrees: f64,
}

#[derive(Default)]
pub(super) struct Offsets {
    /// Those that the program has set, by their numbers: 0 for G54. The others are in the machine, and taken as 0.
    pub work: HashMap<u32, WorkOffset>,
    pub active: u32,
    pub g92: DVec3,
    pub is_g92_suspended: bool,
    pub g52: DVec3,
    pub g68: DAffine3,
    pub g68_degrees: f64,
    /// A printer's home offset, which is added to the machine's coordinates.
    pub m206: DVec3,
    /// Whether the program chooses systems beyond G59 by their P. G10 L20 then gives their origins.
    pub has_extra_systems: bool,
}

/// Fanuc's and Haas's further work coordinate systems follow the nine of LinuxCNC.
pub(super) const FIRST_EXTRA: u32 = 9;

impl Offsets {
    pub fn for_program(text: &str) -> Self {
        Self { has_extra_systems: text.contains("G54.1") || text.contains("G154"), ..Self::default() }
    }

    pub fn to_machine(&self) -> DAffine3 {
        let shift = self.g52 - self.m206 + if self.is_g92_suspended { DVec3::ZERO } else { self.g92 };
        self.of_system(self.active) * DAffine3::from_translation(shift) * self.g68
    }

    pub fn of_system(&self, number: u32) -> DAffine3 {
        let WorkOffset { origin, degrees } = self.work.get(&number).copied().unwrap_or_default();
        DAffine3::from_translation(origin) * DAffine3::from_rotation_z(degrees.to_radians())
    }
}

/// The number of the work coordinate system that a G code in tenths chooses. `extra` is the line's P.
pub(super) fn system_of(code: u32, extra: Option<f64>) -> Option<u32> {
    match code {
        540..=590 if code.is_multiple_of(10) => Some((code - 540) / 10),
        591..=593 => Some(code - 585),
        541 | 1540 => Some(FIRST_EXTRA.saturating_add(extra? as u32)),
        1100..=1290 if code.is_multiple_of(10) && code != 1120 && code != 1130 => Some(FIRST_EXTRA + code / 10 - 109),
        _ => None,
    }
}
