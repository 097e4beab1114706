//! The state of a printer or a mill, and the moves that each line makes.

use glam::{DAffine3, DVec3};

use super::curve::{Arc, Curve};
use super::extruder::Extruder;
use super::gaps::Gaps;
use super::modes::{Coordinates, Modes, Motion};
use super::offsets::{self, Offsets};
use super::words::Words;
use crate::load::error::Result;

/// A line's X, Y and Z in millimetres.
type Axes = [Option<f64>; 3];

/// One move that prints or cuts, in millimetres.
pub(super) struct Step {
    /// Its ends and its curve are in the program's coordinates.
    pub ends: [DVec3; 2],
    pub curve: Option<Curve>,
    pub to_machine: DAffine3,
    /// The filament that is pushed in on the way.
    pub extruded: f64,
    pub millimeters_per_second: f64,
    pub tool: f64,
}

pub(super) struct Machine {
    pub modes: Modes,
    pub extruder: Extruder,
    pub gaps: Gaps,
    /// In the program's coordinates.
    pub position: DVec3,
    offsets: Offsets,
    to_machine: DAffine3,
    /// The axes that a probe has moved along.
    is_probed: [bool; 3],
    /// `None` until an M3, M4 or M5. A file that never speaks of the spindle or the laser cuts all the same.
    is_running: Option<bool>,
    has_no_power: bool,
    /// A canned cycle's height before its first hole, and its R and Z as they were last written.
    cycle_start: Option<f64>,
    cycle: [f64; 2],
    /// From a spline's end to its second control point.
    last_handle: DVec3,
    /// A, B and C: now, and at the first cut.
    angles: DVec3,
    first_angles: Option<DVec3>,
    /// The work coordinate system of the first cut.
    first_system: Option<u32>,
    feed_per_minute: f64,
    tool: f64,
}

impl Machine {
    pub fn new(extruder: Extruder) -> Self {
        Self {
            modes: Modes::default(),
            extruder,
            gaps: Gaps::default(),
            position: DVec3::ZERO,
            offsets: Offsets::default(),
            to_machine: DAffine3::IDENTITY,
            is_probed: [false; 3],
            is_running: None,
            has_no_power: false,
            cycle_start: None,
            cycle: [0.0; 2],
            last_handle: DVec3::ZERO,
            angles: DVec3::ZERO,
            first_angles: None,
            first_system: None,
            feed_per_minute: 0.0,
            tool: 0.0,
        }
    }

    /// Gives `take` each move of the line that prints or cuts.
    pub fn run(&mut self, words: &Words, take: &mut dyn FnMut(&Step) -> Result<()>) -> Result<()> {
        let is_move = self.set_modes(words) && words.may_move();
        let axes = [b'X', b'Y', b'Z'].map(|letter| self.modes.length(words, letter));
        words.g_codes.iter().for_each(|&code| self.set_offset(code, axes, words));
        if words.has_expressions && words.may_move() {
            self.gaps.add("the use of variables and expressions", self.extruder.is_named_in(words));
            self.extruder.advance(words, &self.modes);
            return Ok(());
        }
        if !is_move {
            return Ok(());
        }
        self.has_no_power = words.get(b'S').map_or(self.has_no_power, |power| power == 0.0);
        self.feed_per_minute = self.modes.length(words, b'F').unwrap_or(self.feed_per_minute);
        let extruded = self.extruder.advance(words, &self.modes);
        if words.g_codes.contains(&530) {
            // The machine's own coordinates, which are for getting clear.
            self.move_machine_to(axes);
            return Ok(());
        }
        if self.modes.motion == Motion::Drill {
            return self.drill(axes, words, take);
        }
        self.cycle_start = None;
        let ends = [self.position, self.target(axes)];
        let curve = match self.modes.motion {
            Motion::Probe => {
                (0..3).for_each(|axis| self.is_probed[axis] |= axes[axis].is_some());
                return Ok(());
            }
            Motion::Arc { is_clockwise } if words.has_any(b"XYZIJKR") => {
                let arc = self.arc(ends, is_clockwise, words, extruded);
                if arc.is_none() && !words.has_any(b"IJKR") && ends[0].truncate() != ends[1].truncate() {
                    self.gaps.add("an arc without I, J, K or R", extruded > 0.0);
                    self.position = ends[1];
                    return Ok(());
                }
                arc.map(Curve::Arc)
            }
            Motion::Spline { is_cubic } if words.has_any(b"XY") => Some(self.spline(ends, is_cubic, words)),
            _ => None,
        };
        self.position = ends[1];
        self.emit(ends, curve, extruded, words, take)
    }

    /// Returns whether the line's X, Y and Z may still be a move.
    fn set_modes(&mut self, words: &Words) -> bool {
        let mut is_move = true;
        for &code in words.g_codes.iter().filter(|&&code| offsets::system_of(code, words.get(b'P')).is_none()) {
            let coordinates = self.modes.set(code, words);
            let has_parameters = words.has_any(b"XYZUVWIJKRPQ");
            is_move &= coordinates == Coordinates::Move || !has_parameters;
            if coordinates == Coordinates::Unknown && has_parameters {
                self.gaps.add(&format!("G{}", f64::from(code) / 10.0), self.extruder.is_named_in(words));
            }
            // These take an extruder's position, or a time, without any other parameter.
            is_move &= !matches!(code, 40 | 280 | 920);
        }
        for &code in &words.m_codes {
            self.is_running = if (3..=5).contains(&code) { Some(code != 5) } else { self.is_running };
            self.extruder.set_mode(code, words, &self.modes);
        }
        // Bambu's printers use T255 and up for other things than tools, and M104 T1 only heats one.
        let chooses_tool = words.g_codes.is_empty() && words.m_codes.iter().all(|code| *code < 100 || *code == 135);
        self.tool = words.get(b'T').filter(|tool| (0.0..255.0).contains(tool) && chooses_tool).unwrap_or(self.tool);
        is_move
    }

    fn target(&self, axes: Axes) -> DVec3 {
        let base = if self.modes.is_relative { self.position } else { DVec3::ZERO };
        DVec3::from([0, 1, 2].map(|axis| axes[axis].map_or(self.position[axis], |value| base[axis] + value)))
    }

    fn lengths(&self, words: &Words, letters: [u8; 3]) -> DVec3 {
        letters.map(|letter| self.modes.length(words, letter).unwrap_or(0.0)).into()
    }

    fn arc(&self, ends: [DVec3; 2], is_clockwise: bool, words: &Words, extruded: f64) -> Option<Arc> {
        let base = if self.modes.has_absolute_centers { DVec3::ZERO } else { ends[0] };
        let center = words.has_any(b"IJK").then(|| base + self.lengths(words, *b"IJK"));
        let arc = Arc::new(ends, center, self.modes.length(words, b'R'), is_clockwise, self.modes.plane)?;
        // Marlin's P counts the full turns, and that of LinuxCNC and Grbl counts the arc among them.
        let turns = words.get(b'P').map_or(0.0, |turns| if extruded > 0.0 { turns } else { turns - 1.0 });
        Some(arc.with_more_turns(turns))
    }

    fn spline(&mut self, [from, to]: [DVec3; 2], is_cubic: bool, words: &Words) -> Curve {
        let handle = |letters: [u8; 2]| self.lengths(words, [letters[0], letters[1], b'Z']).with_z(0.0);
        // Without a handle of its own, it goes on in the direction that the last one ended in.
        let first = from + if words.has_any(b"IJ") { handle(*b"IJ") } else { -self.last_handle };
        self.last_handle = handle(*b"PQ");
        match is_cubic {
            true => Curve::Spline([from, first, to + self.last_handle, to]),
            false => Curve::Spline([from, from.lerp(first, 2.0 / 3.0), to.lerp(first, 2.0 / 3.0), to]),
        }
    }

    fn drill(&mut self, axes: Axes, words: &Words, take: &mut dyn FnMut(&Step) -> Result<()>) -> Result<()> {
        /// The most that controls take.
        const MOST_HOLES: f64 = 9999.0;
        let start = *self.cycle_start.get_or_insert(self.position.z);
        self.cycle = [self.modes.length(words, b'R').unwrap_or(self.cycle[0]), axes[2].unwrap_or(self.cycle[1])];
        if axes == [None; 3] {
            return Ok(());
        }
        // A relative R counts from the start, and a relative depth from R.
        let top = self.cycle[0] + if self.modes.is_relative { start } else { 0.0 };
        let bottom = self.cycle[1] + if self.modes.is_relative { top } else { 0.0 };
        // Beside an I, K is the depth of a peck.
        let holes = words.get(b'L').or(words.get(b'K').filter(|_| !words.has_any(b"I"))).unwrap_or(1.0);
        for _ in 0..holes.min(if self.modes.is_relative { MOST_HOLES } else { 1.0 }) as u32 {
            let place = self.target([axes[0], axes[1], None]);
            self.position = place.with_z(if self.modes.stays_low { top } else { start.max(top) });
            self.emit([place.with_z(top), place.with_z(bottom)], None, 0.0, words, take)?;
        }
        Ok(())
    }

    /// Hands a move on if it prints or cuts, and if it is known where.
    fn emit(
        &mut self,
        ends: [DVec3; 2],
        curve: Option<Curve>,
        extruded: f64,
        words: &Words,
        take: &mut dyn FnMut(&Step) -> Result<()>,
    ) -> Result<()> {
        let extrudes = extruded > 0.0;
        let angles_before = self.angles;
        if !self.extruder.is_named_in(words) {
            for (axis, angle) in (0..3).filter_map(|axis| Some((axis, words.get(b"ABC"[axis])?))) {
                self.angles[axis] = angle + if self.modes.is_relative { self.angles[axis] } else { 0.0 };
            }
        }
        let is_travel = self.modes.motion == Motion::Rapid || self.is_running == Some(false) || self.has_no_power;
        let has_other_axes = self.angles != angles_before || words.has_any(b"UVW");
        let moves = ends[0] != ends[1] || curve.is_some() || has_other_axes && !extrudes;
        if !moves || is_travel && !extrudes {
            return Ok(());
        }
        let first_angles = *self.first_angles.get_or_insert(angles_before);
        let turned =
            (0..3).find(|&axis| self.angles[axis] != first_angles[axis] || angles_before[axis] != first_angles[axis]);
        let other_axis = match turned {
            _ if extrudes => None,
            Some(axis) => Some(["the rotary axis A", "the rotary axis B", "the rotary axis C"][axis]),
            None => words.has_any(b"UVW").then_some("a move along U, V or W"),
        };
        if let Some(name) = self.modes.unfollowed().or(other_axis) {
            self.gaps.add(name, extrudes);
            return Ok(());
        }
        self.note_doubts();
        let millimeters_per_second = self.feed_per_minute / 60.0;
        take(&Step { ends, curve, to_machine: self.to_machine, extruded, millimeters_per_second, tool: self.tool })
    }

    fn note_doubts(&mut self) {
        if self.modes.compensates_cutter {
            self.gaps.doubt("G41 and G42 (cutter compensation) are not applied, so the path is the edge of the part");
        }
        let system = self.offsets.active;
        if *self.first_system.get_or_insert(system) != system && !self.offsets.work.contains_key(&system) {
            self.gaps.doubt("a work offset such as G55 is not set in the file, so its cuts lie on those of the first");
        }
    }

    /// Follows a G code in tenths that changes what the coordinates mean.
    fn set_offset(&mut self, code: u32, axes: Axes, words: &Words) {
        let with = |old: DVec3| DVec3::from([0, 1, 2].map(|axis| axes[axis].unwrap_or(old[axis])));
        let here = self.to_machine.transform_point3(self.position);
        match code {
            100 => return self.set_work_offset(axes, words),
            280 => return self.home(axes),
            920 => return self.rename_position(axes, words),
            520 => self.offsets.g52 = with(self.offsets.g52),
            921 => self.offsets.g92 = DVec3::ZERO,
            922 | 923 => self.offsets.is_g92_suspended = code == 922,
            680 if words.has_any(b"IJK") && words.has_any(b"Z") => {
                self.gaps.doubt("G68 about another axis is not applied")
            }
            680 => {
                // Mach3 calls the centre A and B.
                let center = if words.has_any(b"AB") { self.lengths(words, *b"ABZ") } else { with(self.position) };
                let turn =
                    DAffine3::from_axis_angle(self.modes.plane.axis(), words.get(b'R').unwrap_or(0.0).to_radians());
                self.offsets.g68 = DAffine3::from_translation(center) * turn * DAffine3::from_translation(-center);
            }
            690 => self.offsets.g68 = DAffine3::IDENTITY,
            _ => match offsets::system_of(code, words.get(b'P')) {
                Some(system) => self.offsets.active = system,
                None => return,
            },
        }
        self.stay_at(here);
    }

    /// After a change of the offsets, finds the program's coordinates for a place of the machine.
    fn stay_at(&mut self, place: DVec3) {
        self.to_machine = self.offsets.to_machine();
        self.position = self.to_machine.inverse().transform_point3(place);
    }

    fn move_machine_to(&mut self, axes: Axes) {
        let here = self.to_machine.transform_point3(self.position);
        self.stay_at([0, 1, 2].map(|axis| axes[axis].unwrap_or(here[axis])).into());
    }

    /// The present place with new coordinates. A probe has left the true ones unknown, so along its axes these are
    /// taken for them.
    fn renamed(&mut self, axes: Axes) -> DVec3 {
        let renamed = DVec3::from([0, 1, 2].map(|axis| axes[axis].unwrap_or(self.position[axis])));
        self.position = DVec3::select(self.is_probed.into(), renamed, self.position);
        renamed
    }

    /// G10 L2 gives the origin of a work coordinate system, and G10 L20 the present place in it.
    fn set_work_offset(&mut self, axes: Axes, words: &Words) {
        let Some((kind, number)) = words.get(b'L').zip(words.get(b'P')) else { return };
        let system = (number as u32).checked_sub(1).unwrap_or(self.offsets.active);
        if kind == 20.0 {
            self.renamed(axes);
        } else if kind != 2.0 {
            return;
        }
        let here = self.to_machine.transform_point3(self.position);
        let shift = self.offsets.g92 + self.offsets.g52;
        let offset = self.offsets.work.entry(system).or_default();
        offset.degrees = words.get(b'R').unwrap_or(offset.degrees);
        for (axis, value) in (0..3).filter_map(|axis| Some((axis, axes[axis]?))) {
            offset.origin[axis] = if kind == 2.0 { value } else { here[axis] - shift[axis] - value };
        }
        self.stay_at(here);
    }

    /// G92 gives the present place new coordinates. Without any, it is 0 on all axes.
    fn rename_position(&mut self, axes: Axes, words: &Words) {
        let otherwise = (!words.has_any(b"XYZABCE")).then_some(0.0);
        self.extruder.rename_position(words, &self.modes, otherwise);
        let renamed = self.renamed(axes.map(|value| value.or(otherwise)));
        if std::mem::take(&mut self.offsets.is_g92_suspended) {
            self.offsets.g92 = DVec3::ZERO;
        }
        self.offsets.g92 += self.offsets.g68.transform_vector3(self.position - renamed);
        self.to_machine = self.offsets.to_machine();
        self.position = renamed;
    }

    fn home(&mut self, axes: Axes) {
        let homed = axes.map(|value| (value.is_some() || axes == [None; 3]).then_some(0.0));
        // A printer forgets G92 when it homes, and a mill does not.
        if self.is_running.is_none() {
            self.offsets.g92 = DVec3::select(homed.map(|axis| axis.is_some()).into(), DVec3::ZERO, self.offsets.g92);
        }
        self.move_machine_to(homed);
    }
}
