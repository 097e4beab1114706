//! What a caliper or a protractor would read between two places of a model.

use std::f64::consts::PI;

use glam::DVec3;

use super::snap::{Snap, SnapKind};
use crate::basics::choice::choice;
use crate::mesh::topology::circles::Circle;

/// The sine of a tenth of a degree: more than a file's rounding turns a face, and less than any draft angle.
const PARALLEL: f64 = 1.75e-3;
/// A gap under this share of the distance is only rounding: the two lie in one plane, or on one line.
const FLUSH: f64 = 1e-4;
/// Holes whose diameters differ by a smaller share are of one size.
const SAME_SIZE: f64 = 0.01;

choice! {
    /// What a [`Measure`] gives.
    ///
    /// ```
    /// # use ratatui_viewport3d::viewport::{Measure, MeasureKind};
    /// let is_wall = |measure: Measure| measure.kind == MeasureKind::Thickness;
    /// ```
    MeasureKind {
        /// Straight from one point to the other.
        Distance = "distance",
        /// Between the centres of two circles. If their axes are parallel, it is between those, so that it makes no
        /// difference which end of a hole was picked. It is 0 for concentric circles.
        Centers = "centres",
        /// Between parallel faces that have the solid between them.
        Thickness = "thickness",
        /// At right angles to a face or an edge, to a point or to something parallel.
        Gap = "gap",
        /// Between faces or edges that are not parallel.
        Angle = "angle",
    }
}

/// The reading between two [snaps](Snap) on one model, in its file's coordinates and units.
///
/// ```
/// # use ratatui_viewport3d::viewport::{Measure, MeasureKind};
/// # use ratatui_viewport3d::{Mesh, Viewport3D};
/// # use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
/// # let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 30));
/// let view = Viewport3D::new().with_model(Mesh::cube(2.0));
/// view.render(buffer.area, &mut buffer);
/// let click = |point: [f32; 3]| view.snap(view.project(point).unwrap().cell).unwrap();
/// let measure = Measure::between(&click([0.0, 0.0, 1.0]), &click([1.0, 0.0, 0.0]));
/// assert_eq!(measure.angle.map(|angle| angle.to_degrees().round()), Some(90.0));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Measure {
    /// What the two call for.
    pub kind: MeasureKind,
    /// From one of the [`ends`](Self::ends) to the other.
    pub length: f64,
    /// Of the line that is measured. For an angle, they are the two points.
    pub ends: [[f64; 3]; 2],
    /// In radians, if the kind is [`MeasureKind::Angle`]. It is the angle that opens toward the two points: 135° between
    /// a face and its chamfer.
    pub angle: Option<f64>,
}

/// A snap as geometry.
#[derive(Clone, Copy)]
enum Figure {
    Point,
    Axis(DVec3),
    Line(DVec3),
    Plane(DVec3),
}

impl Figure {
    fn of(snap: &Snap) -> Self {
        match (snap.kind, snap.direction.map(DVec3::from)) {
            (SnapKind::Circle | SnapKind::Arc, Some(axis)) => Self::Axis(axis),
            (SnapKind::Edge, Some(heading)) => Self::Line(heading),
            (SnapKind::Face, Some(normal)) => Self::Plane(normal),
            _ => Self::Point,
        }
    }

    fn rank(self) -> u8 {
        match self {
            Self::Point => 0,
            Self::Axis(_) => 1,
            Self::Line(_) => 2,
            Self::Plane(_) => 3,
        }
    }
}

fn are_parallel(one: DVec3, other: DVec3) -> bool {
    one.cross(other).length() < PARALLEL
}

fn are_square(one: DVec3, other: DVec3) -> bool {
    one.dot(other).abs() < PARALLEL
}

impl Measure {
    /// The centre distance of two circles, the thickness or the gap between things that are parallel, the angle between
    /// faces or edges that are not, and otherwise the plain distance.
    #[must_use]
    pub fn between(from: &Snap, to: &Snap) -> Self {
        use Figure::{Axis, Line, Plane, Point};
        if Figure::of(from).rank() > Figure::of(to).rank() {
            let swapped = Self::between(to, from);
            return Self { ends: [swapped.ends[1], swapped.ends[0]], ..swapped };
        }
        let start = DVec3::from(from.file_point);
        let span = DVec3::from(to.file_point) - start;
        let are_concentric =
            from.diameter.zip(to.diameter).is_some_and(|(one, other)| span.length() < FLUSH * one.min(other));
        let span = if are_concentric { DVec3::ZERO } else { span };
        let along = |kind, step: DVec3| Self {
            kind,
            length: step.length(),
            ends: [start.into(), (start + step).into()],
            angle: None,
        };
        let across = |kind, step: DVec3| match step.length() > FLUSH * span.length() {
            true => along(kind, step),
            false => along(if kind == MeasureKind::Centers { kind } else { MeasureKind::Distance }, span),
        };
        let turn = |angle: f64| Self { angle: Some(angle), ..along(MeasureKind::Angle, span) };
        match (Figure::of(from), Figure::of(to)) {
            (Axis(one), Axis(other)) if are_parallel(one, other) => across(MeasureKind::Centers, span.reject_from(one)),
            (Axis(_), Axis(_)) => along(MeasureKind::Centers, span),
            (Axis(axis), Line(heading)) if are_square(axis, heading) => {
                across(MeasureKind::Gap, span.project_onto(axis.cross(heading)))
            }
            (Line(one), Line(other)) if !are_parallel(one, other) => turn(angle_between_lines(one, other, span)),
            (Point | Axis(_) | Line(_), Line(heading)) => across(MeasureKind::Gap, span.reject_from(heading)),
            (Line(heading), Plane(normal)) if !are_square(heading, normal) => {
                turn(heading.dot(normal).abs().min(1.0).asin())
            }
            (Plane(one), Plane(other)) if !are_parallel(one, other) => turn(PI - one.angle_between(other)),
            (Plane(one), Plane(other)) if one.dot(span) < 0.0 && other.dot(span) > 0.0 => {
                across(MeasureKind::Thickness, span.project_onto(other))
            }
            (_, Plane(normal)) => across(MeasureKind::Gap, span.project_onto(normal)),
            _ => along(MeasureKind::Distance, span),
        }
    }
}

/// The pitch circle of a ring of bolts, in its file's coordinates and units.
///
/// ```
/// # use ratatui_viewport3d::viewport::BoltCircle;
/// # let view = ratatui_viewport3d::Viewport3D::new();
/// if let [first, second, third, ..] = view.circles()[..] {
///     let pitch_diameter = BoltCircle::through(&[first, second, third]).map(|circle| circle.diameter);
/// }
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct BoltCircle {
    /// It is level with the first hole.
    pub center: [f64; 3],
    /// The unit vector along the holes.
    pub axis: [f64; 3],
    /// Through the centres of the holes.
    pub diameter: f64,
}

impl BoltCircle {
    /// `None` unless the three are circles of one size, with parallel axes, and do not stand in a row.
    #[must_use]
    pub fn through(holes: &[Snap; 3]) -> Option<Self> {
        let (axis, diameter) = holes[0].direction.map(DVec3::from).zip(holes[0].diameter)?;
        let is_alike = |hole: &Snap| {
            hole.direction.is_some_and(|other| are_parallel(axis, other.into()))
                && hole.diameter.is_some_and(|other| (other - diameter).abs() <= SAME_SIZE * diameter)
        };
        let start = DVec3::from(holes[0].file_point);
        let offsets @ [_, one, other] = holes.map(|hole| (DVec3::from(hole.file_point) - start).reject_from(axis));
        let are_apart = one.length().min(other.length()) > SAME_SIZE * diameter;
        if !holes.iter().all(is_alike) || !are_apart || are_parallel(one.normalize(), other.normalize()) {
            return None;
        }
        let circle = Circle::through(offsets)?;
        Some(Self { center: (start + circle.center).into(), axis: axis.into(), diameter: 2.0 * circle.radius })
    }
}

/// Of two lines, each from where they come closest toward its own point. `span` leads from one point to the other.
fn angle_between_lines(one: DVec3, other: DVec3, span: DVec3) -> f64 {
    let normal = one.cross(other);
    let [to_meeting, from_other] = [other, one].map(|heading| span.cross(heading).dot(normal));
    (one * to_meeting.signum()).angle_between(other * from_other.signum())
}
