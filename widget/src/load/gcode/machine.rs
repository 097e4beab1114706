//! The state of a printer or a mill, and the move that each line makes.

use glam::DVec3;

use super::arc::{Arc, Plane};
use super::words::{SHARING_M_CODES, Words};

const MILLIMETERS_IN_AN_INCH: f64 = 25.4;

/// One move, in millimetres.
pub(super) struct Step {
    pub from: DVec3,
    pub to: DVec3,
    pub arc: Option<Arc>,
    /// Unless it extrudes: G0, or a move with the spindle or the laser turned off.
    pub is_travel: bool,
    /// The filament that is pushed in on the way.
    pub extruded: f64,
    pub millimeters_per_second: f64,
    pub tool: f64,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Motion {
    #[default]
    Rapid,
    Straight,
    Arc {
        is_clockwise: bool,
    },
    /// It ends where it touches, which only the next G92 tells.
    Probe,
    /// A canned cycle, shown as its plunge.
    Drill,
}

#[derive(Default)]
pub(super) struct Machine {
    position: DVec3,
    /// From the program's coordinates to the machine's, as G92 set it.
    offset: DVec3,
    filament: f64,
    motion: Motion,
    plane: Plane,
    is_relative: bool,
    has_relative_filament: bool,
    has_absolute_centers: bool,
    is_in_inches: bool,
    has_probed: bool,
    /// By M5, and by a power of 0. A file that never speaks of them cuts all the same.
    is_stopped: bool,
    has_no_power: bool,
    /// Where a canned cycle's plunge starts and ends.
    plunge: [f64; 2],
    feed_per_minute: f64,
    tool: f64,
}

impl Machine {
    pub fn run(&mut self, words: &Words) -> Option<Step> {
        let mut is_move =
            words.get(b'M').is_none_or(|code| SHARING_M_CODES.contains(&code)) || !words.g_codes.is_empty();
        for &code in &words.g_codes {
            is_move &= self.set_mode(code);
        }
        match words.get(b'M').map(|code| code as u32) {
            Some(code @ 3..=5) => self.is_stopped = code == 5,
            Some(82) => self.has_relative_filament = false,
            Some(83) => self.has_relative_filament = true,
            _ => {}
        }
        let unit = if self.is_in_inches { MILLIMETERS_IN_AN_INCH } else { 1.0 };
        let length = |letter: u8| words.get(letter).map(|value| value * unit);
        let axes = [b'X', b'Y', b'Z'].map(length);
        if words.g_codes.contains(&920) {
            self.rename_position(axes, length(b'E'));
        } else if words.g_codes.contains(&280) {
            self.home(axes);
        }
        // Bambu's printers use T255 and up for other things than tools.
        self.tool =
            words.get(b'T').filter(|tool| (0.0..255.0).contains(tool) && words.g_codes.is_empty()).unwrap_or(self.tool);
        if !is_move {
            return None;
        }
        self.has_no_power = words.get(b'S').map_or(self.has_no_power, |power| power == 0.0);
        self.feed_per_minute = length(b'F').unwrap_or(self.feed_per_minute);
        let is_relative = self.is_relative || self.has_relative_filament;
        let extruded = length(b'E').map_or(0.0, |value| if is_relative { value } else { value - self.filament });
        self.filament += extruded;

        let mut from = self.position;
        let place = |axis: usize, value: f64| value + if self.is_relative { from[axis] } else { self.offset[axis] };
        let mut to = DVec3::from([0, 1, 2].map(|axis| axes[axis].map_or(from[axis], |value| place(axis, value))));
        let (mut arc, mut end) = (None, to);
        match self.motion {
            Motion::Rapid | Motion::Straight => {}
            Motion::Probe => {
                self.has_probed = true;
                return None;
            }
            Motion::Arc { is_clockwise } => {
                let stated = [b'I', b'J', b'K'].map(length);
                let base = if self.has_absolute_centers { self.offset } else { from };
                let center = stated
                    .iter()
                    .any(Option::is_some)
                    .then(|| base + DVec3::from(stated.map(Option::unwrap_or_default)));
                arc = Arc::new([from, to], center, length(b'R'), is_clockwise, self.plane);
            }
            Motion::Drill if axes == [None; 3] => return None,
            Motion::Drill => {
                let top = length(b'R').map_or(self.plunge[0], |top| place(2, top));
                // A relative depth counts from there.
                let bottom = axes[2].map_or(self.plunge[1], |depth| if self.is_relative { top + depth } else { to.z });
                self.plunge = [top, bottom];
                (end, from, to) = (to.with_z(from.z), to.with_z(self.plunge[0]), to.with_z(self.plunge[1]));
            }
        }
        self.position = end;
        let (is_travel, millimeters_per_second) =
            (self.motion == Motion::Rapid || self.is_stopped || self.has_no_power, self.feed_per_minute / 60.0);
        (from != to || arc.is_some()).then_some(Step {
            from,
            to,
            arc,
            is_travel,
            extruded,
            millimeters_per_second,
            tool: self.tool,
        })
    }

    /// Takes a G code in tenths. Returns whether the line's X, Y and Z may still be a move.
    fn set_mode(&mut self, code: u32) -> bool {
        match code {
            0 | 800 => self.motion = Motion::Rapid,
            // A spline is shown as its chord.
            10 | 50 => self.motion = Motion::Straight,
            20 | 30 => self.motion = Motion::Arc { is_clockwise: code == 20 },
            310 | 382..=385 => self.motion = Motion::Probe,
            730 | 810..=890 => self.motion = Motion::Drill,
            170 => self.plane = Plane::Xy,
            180 => self.plane = Plane::Zx,
            190 => self.plane = Plane::Yz,
            200 | 210 => self.is_in_inches = code == 200,
            900 | 910 => self.is_relative = code == 910,
            901 | 911 => self.has_absolute_centers = code == 901,
            // Compensation, work offsets, path control and feed modes, which leave the path as it is written.
            400..=430 | 490 | 540..=593 | 610..=640 | 930..=990 => {}
            _ => return false,
        }
        true
    }

    /// G92 gives the present place new coordinates. Without any, it is 0 on all axes.
    fn rename_position(&mut self, axes: [Option<f64>; 3], filament: Option<f64>) {
        let otherwise = (axes == [None; 3] && filament.is_none()).then_some(0.0);
        self.filament = filament.or(otherwise).unwrap_or(self.filament);
        for (axis, value) in axes.into_iter().enumerate().filter_map(|(axis, value)| Some((axis, value.or(otherwise)?)))
        {
            match self.has_probed {
                true => self.position[axis] = value + self.offset[axis],
                false => self.offset[axis] = self.position[axis] - value,
            }
        }
    }

    fn home(&mut self, axes: [Option<f64>; 3]) {
        for axis in (0..3).filter(|&axis| axes[axis].is_some() || axes == [None; 3]) {
            (self.position[axis], self.offset[axis]) = (0.0, 0.0);
        }
    }
}
