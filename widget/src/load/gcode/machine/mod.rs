//! The state of a printer or a mill, and the moves that each line makes.

mod origin;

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
    /// A canned cycle's height before its first hole, and its R and Z as they were last written, each with whether
    /// that was under G91.
    cycle_start: Option<f64>,
    cycle: [(f64, bool); 2],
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
    pub fn new(extruder: Extruder, offsets: Offsets) -> Self {
        Self {
            modes: Modes::default(),
            extruder,
            gaps: Gaps::default(),
            position: DVec3::ZERO,
            offsets,
            to_machine: DAffine3::IDENTITY,
            is_probed: [false; 3],
            is_running: None,
            has_no_power: false,
            cycle_start: None,
            cycle: [(0.0, false); 2],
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
        if self.modes.motion == Motion::Turning && words.has_any(b"XZUW") && !words.g_codes.contains(&280) {
            self.gaps.add("a lathe's cycle G90, G92 or G94", false);
            return Ok(());
        }
        words.g_codes.iter().for_each(|&code| self.set_offset(code, axes, words));
        // With a T and a P, Repetier's firmware stores a setting instead.
        if words.m_codes.contains(&206) && !words.has_any(b"TP") {
            self.set_home_offset(axes);
        }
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
        self.modes.detect_lathe(words);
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
        for (kept, written) in self.cycle.iter_mut().zip([self.modes.length(words, b'R'), axes[2]]) {
            *kept = written.map_or(*kept, |height| (height, self.modes.is_relative));
        }
        if axes == [None; 3] {
            return Ok(());
        }
        // A relative R counts from the start, and a relative depth from R.
        let height = |(height, is_relative): (f64, bool), base: f64| if is_relative { base + height } else { height };
        let top = height(self.cycle[0], start);
        let bottom = height(self.cycle[1], top);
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
        self.note_doubts(words);
        let millimeters_per_second = self.feed_per_minute / 60.0;
        take(&Step { ends, curve, to_machine: self.to_machine, extruded, millimeters_per_second, tool: self.tool })
    }

    fn note_doubts(&mut self, words: &Words) {
        if words.shapes_corner || words.has_any(b"R") && self.modes.motion == Motion::Straight && self.modes.is_lathe()
        {
            self.gaps
                .doubt("the chamfers and radii that ,C and ,R ask for are not applied, so those corners are sharp");
        }
        if self.modes.compensates_cutter {
            self.gaps.doubt("G41 and G42 (cutter compensation) are not applied, so the path is the edge of the part");
        }
        let system = self.offsets.active;
        if *self.first_system.get_or_insert(system) != system && !self.offsets.work.contains_key(&system) {
            self.gaps.doubt("a work offset such as G55 is not set in the file, so its cuts lie on those of the first");
        }
    }
}
