//! The ruler: what has been picked, what is aimed at, and both in words and in the picture.

use std::f64::consts::TAU;

use glam::DVec3;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui_viewport3d::camera::CameraState;
use ratatui_viewport3d::viewport::{BoltCircle, Measure, MeasureKind, Snap, SnapKind};
use ratatui_viewport3d::{Label, Material, Mesh, Model, Object, ObjectId, Rgb, Scene};

use crate::subject::Subject;
use crate::subject::units::Units;
use crate::text;

const LINE: Rgb = Rgb(255, 96, 160);
const AIM: Rgb = Rgb(255, 214, 64);
/// Of the legs along x, y and z, in the hues of the axis gizmo.
const LEGS: [Rgb; 3] = [Rgb(236, 84, 84), Rgb(84, 196, 96), Rgb(84, 144, 255)];
const CIRCLE_CHORDS: u32 = 64;
/// Enough for a hundredth of a percent.
const DIGITS: usize = 5;

#[derive(Default)]
pub struct Ruler {
    ends: Vec<Snap>,
    /// Through the first end and the two holes before it.
    bolt_circle: Option<BoltCircle>,
    /// What a click or Enter would pick.
    pub aim: Option<Snap>,
    /// The cell that the mouse or the arrow keys are on.
    pub cursor: Option<Position>,
    /// Whether it was the keys, so that the cursor must be drawn.
    pub is_steered_by_keys: bool,
    /// The cursor, the pane and the camera that the aim was found for.
    pub aimed_for: Option<(Position, Rect, CameraState)>,
}

impl Ruler {
    /// A third point starts anew.
    pub fn add(&mut self, end: Snap) {
        self.bolt_circle =
            if let [first, second] = self.ends[..] { BoltCircle::through(&[end, first, second]) } else { None };
        self.ends.truncate(self.ends.len() % 2);
        self.ends.push(end);
    }

    pub fn clear(&mut self) {
        *self = Self { cursor: self.cursor, is_steered_by_keys: self.is_steered_by_keys, ..Self::default() };
    }

    fn measure(&self) -> Option<Measure> {
        let [from, to] = &self.ends[..] else { return None };
        Some(Measure::between(from, to))
    }

    /// The reading, once there is one.
    pub fn result(&self, units: Units) -> Option<String> {
        let first = self.ends.first()?;
        let Some(measure) = self.measure() else {
            let own = format!("Diameter {}", length(first.diameter?, units));
            return Some(match (self.bolt_circle, first.kind) {
                (Some(pitch), _) => format!("Bolt circle {}   {own}", length(pitch.diameter, units)),
                (None, SnapKind::Arc) => format!("Radius {}   {own}", length(first.diameter? / 2.0, units)),
                (None, _) => own,
            });
        };
        let [start, end] = measure.ends.map(DVec3::from);
        // What is only the rounding of the other lengths is not worth a reading.
        let share = |side: f64| units.number(if side < 1e-5 * measure.length { 0.0 } else { side }, 4);
        let [x, y, z] = (end - start).abs().to_array().map(share);
        let straight = length(DVec3::from(first.file_point).distance(self.ends[1].file_point.into()), units);
        let value = value_of(&measure, units);
        Some(match measure.kind {
            MeasureKind::Centers if measure.length == 0.0 => {
                let sizes: Vec<String> = self.ends.iter().filter_map(|end| size_of(end, units)).collect();
                format!("Concentric: {}", sizes.join(" and "))
            }
            MeasureKind::Centers => format!("Centres {value} apart   x {x}  y {y}  z {z}"),
            MeasureKind::Thickness => format!("Thickness {value}"),
            MeasureKind::Gap => format!("Gap {value}   Distance {straight}"),
            MeasureKind::Angle => format!("Angle {value}   Distance {straight}"),
            _ => format!("Distance {value}   x {x}  y {y}  z {z}"),
        })
    }

    /// The reading, or what to do next.
    pub fn report(&self, units: Units, names_snaps: bool) -> String {
        match (&self.ends[..], self.result(units)) {
            ([from, to], Some(result)) if names_snaps => format!("{result}   {} to {}", from.kind, to.kind),
            (_, Some(result)) => result,
            ([end], None) => format!("A is on the {} at {}", end.kind, units.lengths(end.file_point, ", ", 6)),
            (_, None) => "Click a rim, or two places".into(),
        }
    }

    /// Adds the lines, the circles and their labels, all in front of the model.
    pub fn add_to(&self, scene: &mut Scene, parent: ObjectId, subject: &Subject) {
        let mut sketch = Sketch { scene, parent, subject };
        let units = subject.units();
        let measure = self.measure();
        if let Some(measure) = &measure {
            sketch.measure(measure);
        }
        if let Some(pitch) = self.bolt_circle {
            sketch.circle(pitch.center, pitch.axis, pitch.diameter, LINE);
            let label = Label::new(format!("Ø{}", length(pitch.diameter, units))).with_style(Style::new().bold());
            sketch.add(Object::default().with_label(label.with_anchor(subject.to_world(pitch.center))));
        }
        let reading = measure.map(|measure| value_of(&measure, units)).unwrap_or_default();
        let diameter = self.ends.first().and_then(|end| size_of(end, units)).unwrap_or_default();
        for (end, text) in self.ends.iter().zip([format!("A {diameter}"), format!("B  {reading}")]) {
            sketch.snap(end, Label::new(text.trim_end()).with_style(Style::new().bold()).with_priority(2), LINE);
        }
        if let Some(aim) = self.aim.filter(|aim| self.ends.last() != Some(aim)) {
            let text = size_of(&aim, units).map_or_else(|| aim.kind.to_string(), |size| format!("{} {size}", aim.kind));
            sketch.snap(&aim, Label::new(text).with_style(Style::new().bold().fg(AIM.into())).with_priority(3), AIM);
        }
    }
}

fn length(length: f64, units: Units) -> String {
    units.lengths([length], "", DIGITS)
}

fn value_of(measure: &Measure, units: Units) -> String {
    measure.angle.map_or_else(|| length(measure.length, units), |angle| text::measure(angle.to_degrees(), 4) + "°")
}

/// As a drawing gives it: the diameter of a circle, and the radius of an arc.
fn size_of(snap: &Snap, units: Units) -> Option<String> {
    let (sign, share) = if snap.kind == SnapKind::Arc { ('R', 0.5) } else { ('Ø', 1.0) };
    Some(format!("{sign}{}", length(snap.diameter? * share, units)))
}

/// Draws into a scene, in the coordinates of the subject's file.
struct Sketch<'a> {
    scene: &'a mut Scene,
    parent: ObjectId,
    subject: &'a Subject,
}

impl Sketch<'_> {
    fn add(&mut self, object: Object) {
        self.scene.add(object.with_parent(self.parent).with_on_top(true).with_pickable(false));
    }

    fn line(&mut self, points: &[DVec3], color: Rgb, width: u8) {
        let points: Vec<[f32; 3]> = points.iter().map(|&point| self.subject.to_world(point.into())).collect();
        self.add(Object::new(Model::new(Mesh::polyline(&points), Material::new(color))).with_line_width(width));
    }

    fn circle(&mut self, center: [f64; 3], axis: [f64; 3], diameter: f64, color: Rgb) {
        let (one, other) = DVec3::from(axis).any_orthonormal_pair();
        let point = |chord: u32| {
            let (sine, cosine) = (TAU * f64::from(chord) / f64::from(CIRCLE_CHORDS)).sin_cos();
            DVec3::from(center) + (one * cosine + other * sine) * diameter / 2.0
        };
        self.line(&(0..=CIRCLE_CHORDS).map(point).collect::<Vec<_>>(), color, 2);
    }

    fn snap(&mut self, snap: &Snap, label: Label, color: Rgb) {
        if let Some((axis, diameter)) = snap.direction.zip(snap.diameter) {
            self.circle(snap.file_point, axis, diameter, color);
        }
        self.add(Object::default().with_label(label.with_anchor(snap.point)));
    }

    /// A plain distance also gets its legs along the axes.
    fn measure(&mut self, measure: &Measure) {
        let [from, to] = measure.ends.map(DVec3::from);
        let corners = [from, from.with_x(to.x), to.with_z(from.z), to];
        let is_along_an_axis = corners.windows(2).any(|leg| leg[0].distance(leg[1]) > 0.999 * measure.length);
        if measure.kind == MeasureKind::Distance && !is_along_an_axis {
            corners.windows(2).zip(LEGS).for_each(|(leg, color)| self.line(leg, color, 1));
        }
        self.line(&[from, to], LINE, 2);
    }
}
