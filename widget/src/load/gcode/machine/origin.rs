//! The words that move the program's origin: offsets, rotation and homing.

use glam::{DAffine3, DVec3};

use super::{Axes, Machine};
use crate::load::gcode::offsets;
use crate::load::gcode::words::Words;

impl Machine {
    /// Follows a G code in tenths that changes what the coordinates mean.
    pub(super) fn set_offset(&mut self, code: u32, axes: Axes, words: &Words) {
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
                let base = if self.modes.is_relative { self.offsets.g68_degrees } else { 0.0 };
                self.offsets.g68_degrees = base + words.get(b'R').unwrap_or(0.0);
                let turn = DAffine3::from_axis_angle(self.modes.plane.axis(), self.offsets.g68_degrees.to_radians());
                self.offsets.g68 = DAffine3::from_translation(center) * turn * DAffine3::from_translation(-center);
            }
            690 => {
                self.offsets.g68 = DAffine3::IDENTITY;
                self.offsets.g68_degrees = 0.0;
            }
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

    pub(super) fn move_machine_to(&mut self, axes: Axes) {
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

    pub(super) fn set_home_offset(&mut self, axes: Axes) {
        let here = self.to_machine.transform_point3(self.position);
        self.offsets.m206 = [0, 1, 2].map(|axis| axes[axis].unwrap_or(self.offsets.m206[axis])).into();
        self.stay_at(here);
    }

    /// G10 L2 gives the origin of a work coordinate system. G10 L20 gives the present place in it or, on Fanuc's and
    /// Haas's controls, the origin of one beyond G59.
    fn set_work_offset(&mut self, axes: Axes, words: &Words) {
        let Some((kind, number)) = words.get(b'L').zip(words.get(b'P')) else { return };
        let is_extra = kind == 20.0 && self.offsets.has_extra_systems;
        let gives_origin = kind == 2.0 || is_extra;
        let system = match is_extra {
            true => offsets::FIRST_EXTRA.saturating_add(number as u32),
            false => (number as u32).checked_sub(1).unwrap_or(self.offsets.active),
        };
        if kind == 20.0 && !gives_origin {
            self.renamed(axes);
        } else if !gives_origin {
            return;
        }
        let here = self.to_machine.transform_point3(self.position);
        let shift = self.offsets.g92 + self.offsets.g52;
        let offset = self.offsets.work.entry(system).or_default();
        offset.degrees = words.get(b'R').unwrap_or(offset.degrees);
        for (axis, value) in (0..3).filter_map(|axis| Some((axis, axes[axis]?))) {
            offset.origin[axis] = if gives_origin { value } else { here[axis] - shift[axis] - value };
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
