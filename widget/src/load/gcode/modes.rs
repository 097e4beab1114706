//! What the G codes of a line set, and whether its coordinates are then a move.

use super::curve::Plane;
use super::words::Words;

const MILLIMETERS_IN_AN_INCH: f64 = 25.4;

/// Modes that bend the path in ways that are not followed: the code that starts each in tenths, the one that ends
/// it, and its name.
const UNFOLLOWED: [(u32, u32, &str); 8] = [
    (160, 150, "G16 (polar coordinates)"),
    (510, 500, "G51 (scaling)"),
    (511, 501, "G51.1 (mirroring)"),
    (660, 670, "G66 (a macro at each point)"),
    (681, 691, "G68.1 (a tilted plane)"),
    (682, 690, "G68.2 (a tilted plane)"),
    (121, 131, "G12.1 (polar interpolation)"),
    (1120, 1130, "G112 (polar interpolation)"),
];

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Motion {
    #[default]
    Rapid,
    Straight,
    Arc {
        is_clockwise: bool,
    },
    Spline {
        is_cubic: bool,
    },
    /// It ends where it touches, which only the next G92 tells.
    Probe,
    /// A canned cycle, shown as its plunge.
    Drill,
    /// A lathe's cycle of turning, threading or facing, which is not followed.
    Turning,
}

/// What a G code makes of the coordinates on its line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coordinates {
    Move,
    /// They are its parameters.
    Taken,
    Unknown,
}

#[derive(Default)]
pub(super) struct Modes {
    pub motion: Motion,
    pub plane: Plane,
    pub is_relative: bool,
    pub has_absolute_centers: bool,
    /// After a hole, the tool goes back only to where the plunge began (G99).
    pub stays_low: bool,
    pub compensates_cutter: bool,
    is_in_inches: bool,
    /// On a lathe, X is then a diameter.
    has_diameters: bool,
    /// Whether G7 or G8 has said so.
    has_stated_diameters: bool,
    /// Fanuc's and Haas's lathes take G90, G92 and G94 for cycles.
    has_lathe_codes: bool,
    /// Whether a tool was chosen with its offset, as in T0101.
    has_turret: bool,
    /// For each of [`UNFOLLOWED`].
    unfollowed: [bool; UNFOLLOWED.len()],
}

impl Modes {
    /// The number after a letter, in millimetres.
    pub fn length(&self, words: &Words, letter: u8) -> Option<f64> {
        let unit = if self.is_in_inches { MILLIMETERS_IN_AN_INCH } else { 1.0 };
        let share = if self.has_diameters && letter == b'X' { 0.5 } else { 1.0 };
        words.get(letter).map(|value| value * unit * share)
    }

    /// The name of a mode that is on and is not followed.
    pub fn unfollowed(&self) -> Option<&'static str> {
        UNFOLLOWED.iter().zip(self.unfollowed).find(|(_, is_on)| *is_on).map(|(&(.., name), _)| name)
    }

    /// A lathe's program seldom says that X is a diameter, but it sets its spindle in ways that a mill's does not.
    pub fn detect_lathe(&mut self, words: &Words) {
        if !words.has_any(b"ST") {
            return;
        }
        self.has_turret |= words.get(b'T').is_some_and(|tool| tool > 100.0) && !words.m_codes.contains(&6);
        let sets_spindle = |code: u32| words.g_codes.contains(&code) && words.has_any(b"S");
        // A mill's G50 ends scaling, among the other codes that it starts with.
        let limits_spindle = sets_spindle(500) && words.g_codes.len() == 1;
        let is_lathe = limits_spindle || sets_spindle(960) || sets_spindle(970) && self.has_turret;
        if is_lathe && !self.has_stated_diameters && !self.has_lathe_codes {
            self.has_lathe_codes = true;
            self.has_diameters = true;
            self.plane = Plane::Zx;
        }
    }

    /// Whether a G code in tenths starts one of a lathe's cycles on this line.
    pub fn is_turning_cycle(&self, code: u32, words: &Words) -> bool {
        self.has_lathe_codes && matches!(code, 900 | 920 | 940) && words.g_codes.len() == 1 && words.has_any(b"XZUW")
    }

    /// Takes a G code in tenths.
    pub fn set(&mut self, code: u32, words: &Words) -> Coordinates {
        if let Some(mode) = UNFOLLOWED.iter().position(|&(start, end, _)| code == start || code == end) {
            self.unfollowed[mode] = code == UNFOLLOWED[mode].0;
            return if matches!(code, 150 | 160 | 670 | 690) { Coordinates::Move } else { Coordinates::Taken };
        }
        match code {
            _ if self.is_turning_cycle(code, words) => self.motion = Motion::Turning,
            0 | 800 => self.motion = Motion::Rapid,
            // The last two cut threads.
            10 | 320 | 330 => self.motion = Motion::Straight,
            20 | 30 => self.motion = Motion::Arc { is_clockwise: code == 20 },
            // Without a place, Fanuc's controls take these for a mode of looking ahead.
            50 | 51 if words.has_any(b"IJPQ") && words.has_any(b"XY") && !words.has_any(b"Z") => {
                self.motion = Motion::Spline { is_cubic: code == 50 };
            }
            310 | 382..=385 => self.motion = Motion::Probe,
            730 | 810..=890 => self.motion = Motion::Drill,
            // On a lathe these have no R plane, and are cycles of many passes.
            740 | 760 if words.has_any(b"R") && words.has_any(b"Z") && !words.has_any(b"K") && !self.is_lathe() => {
                self.motion = Motion::Drill;
            }
            70 | 80 => {
                self.has_diameters = code == 70;
                self.has_stated_diameters = true;
                self.has_lathe_codes = false;
            }
            170 => self.plane = Plane::Xy,
            180 => self.plane = Plane::Zx,
            190 => self.plane = Plane::Yz,
            200 | 210 => self.is_in_inches = code == 200,
            700 | 710 if !words.has_any(b"IJPQRUW") => self.is_in_inches = code == 700,
            400..=421 => self.compensates_cutter = code != 400,
            900 | 910 => self.is_relative = code == 910,
            901 | 911 => self.has_absolute_centers = code == 901,
            980 | 990 => self.stays_low = code == 990,
            // Tool lengths, exact stops, path control and feed modes leave the path as it is written.
            90 | 430 | 440 | 490 | 530 | 610..=640 | 930..=970 => {}
            // Dwells, retractions, homes, looking ahead and smoothing, and the offsets, which the machine sets.
            40 | 50 | 51 | 100 | 110 | 280..=301 | 431 | 432 | 520 | 680 | 920..=923 | 1030 | 1870 => {
                return Coordinates::Taken;
            }
            _ => return Coordinates::Unknown,
        }
        Coordinates::Move
    }

    pub fn is_lathe(&self) -> bool {
        self.has_diameters || matches!(self.plane, Plane::Zx)
    }
}
