//! From a program's coordinates to the machine's: work offsets, G92, G52 and G68.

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
}

impl Offsets {
    pub fn to_machine(&self) -> DAffine3 {
        let shift = self.g52 + if self.is_g92_suspended { DVec3::ZERO } else { self.g92 };
        self.of_system(self.active) * DAffine3::from_translation(shift) * self.g68
    }

    pub fn of_system(&self, number: u32) -> DAffine3 {
        let WorkOffset { origin, degrees } = self.work.get(&number).copied().unwrap_or_default();
        DAffine3::from_translation(origin) * DAffine3::from_rotation_z(degrees.to_radians())
    }
}

/// The number of the work coordinate system that a G code in tenths chooses. `extra` is the line's P.
pub(super) fn system_of(code: u32, extra: Option<f64>) -> Option<u32> {
    /// Fanuc's and Haas's further ones follow the nine of LinuxCNC.
    const FIRST_EXTRA: u32 = 9;
    match code {
        540..=590 if code.is_multiple_of(10) => Some((code - 540) / 10),
        591..=593 => Some(code - 585),
        541 | 1540 => Some(FIRST_EXTRA.saturating_add(extra? as u32)),
        1100..=1290 if code.is_multiple_of(10) && code != 1120 && code != 1130 => Some(FIRST_EXTRA + code / 10 - 109),
        _ => None,
    }
}
