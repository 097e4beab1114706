//! What a check has found, in words and in the picture.

use glam::DVec3;
use ratatui::style::Style;
use ratatui_viewport3d::inspect::{Defect, DefectKind, Report};
use ratatui_viewport3d::{InspectError, Inspector, Label, Model, Object, ObjectId, Scene, Up};

use super::Subject;
use super::units::Units;
use crate::text::{count, counted};

/// Only the first defects have labels, and the one that is being looked at.
const MOST_LABELS: usize = 8;
/// The width of the lines, in dots or pixels, and the size of the points.
const LINE_WIDTH: u8 = 2;
const POINT_SIZE: f32 = 8.0;

/// What the user has said of the print.
#[derive(Debug, Clone, Copy)]
pub struct Criteria {
    pub up: Option<Up>,
    /// In millimetres, or in the units of a file that names none.
    pub min_wall: Option<f64>,
}

impl Criteria {
    pub fn check(self, inspector: Inspector, model: &Model) -> Result<Report, InspectError> {
        let min_wall = self.min_wall.map(|thickness| Units::of_check(model.unit()).to_file(thickness));
        inspector.with_up(self.up).with_min_wall(min_wall).check(model)
    }
}

pub struct Findings {
    pub report: Report,
    /// It stands in for the model.
    pub faces: Model,
    marks: Model,
}

impl Findings {
    pub fn new(report: Report) -> Self {
        Self { faces: report.faces_model(), marks: report.marks_model(), report }
    }

    /// Adds the faces, the marks and the labels as children of `parent`.
    pub fn add_to(&self, scene: &mut Scene, parent: ObjectId, subject: &Subject, current: Option<usize>) {
        scene.add(Object::new(self.faces.clone()).with_parent(parent));
        let marks = Object::new(self.marks.clone()).with_on_top(true).with_pickable(false);
        scene.add(marks.with_line_width(LINE_WIDTH).with_point_size(POINT_SIZE).with_parent(parent));
        let defects = self.report.defects();
        for number in (0..defects.len().min(MOST_LABELS)).chain(current.filter(|&number| number >= MOST_LABELS)) {
            let defect @ Defect { kind, center, size, .. } = defects[number];
            let is_current = current == Some(number);
            // The one that has been flown to is large enough to see, and its label must not cover it.
            let anchor = if is_current { DVec3::from(center) + DVec3::from(size) / 2.0 } else { place(&defect).into() };
            let label =
                Label::new(format!("#{} {}", number + 1, name(&defect))).with_anchor(subject.to_world(anchor.into()));
            let label = label.with_style(Style::new().bold().reversed().fg(kind.color().into()));
            let label = label.with_priority(is_current.into()).with_marker(!is_current);
            scene.add(Object::default().with_parent(parent).with_label(label).with_on_top(true));
        }
    }
}

/// Whether some of the model was not checked, and the rest has no defect.
pub fn is_incomplete(report: &Report) -> bool {
    !report.omissions().is_empty() && report.defects().is_empty() && report.degenerate_triangles == 0
}

/// In a few words.
pub fn verdict(report: &Report) -> String {
    match report.defects().len() {
        _ if report.is_sound() => "sound".into(),
        _ if is_incomplete(report) => "incomplete".into(),
        0 if report.degenerate_triangles == 0 => "no triangles".into(),
        0 => "not sound".into(),
        defects => counted(defects, "defect"),
    }
}

/// A name, a value, and the kind of defect that the value tells of, if it does.
pub type Row = (&'static str, String, Option<DefectKind>);

pub fn rows(report: &Report, units: Units) -> Vec<Row> {
    let counting = |name, number: usize, kind| (name, count(number), (number > 0).then_some(kind));
    let answer = |is_so: bool| if is_so { "yes" } else { "no" }.to_owned();
    let mut rows = vec![
        ("Watertight", answer(report.watertight), None),
        counting("Holes", report.holes, DefectKind::Hole),
        counting("Open edges", report.open_edges, DefectKind::Hole),
        counting("Non-manifold edges", report.non_manifold_edges, DefectKind::NonManifold),
        counting("Misoriented edges", report.misoriented_edges, DefectKind::Misoriented),
        counting("Degenerate faces", report.degenerate_triangles, DefectKind::Degenerate),
        ("Inside out", answer(report.inside_out), report.inside_out.then_some(DefectKind::InsideOut)),
        counting("Self-intersections", report.self_intersections, DefectKind::SelfIntersection),
        counting("Empty shells", report.empty_shells, DefectKind::EmptyShell),
    ];
    rows.extend(report.thin_walls.map(|places| counting("Thin walls", places, DefectKind::ThinWall)));
    rows.extend([("Shells", count(report.shells), None), ("Overhangs", units.area(report.overhang_area, 4), None)]);
    rows
}

pub fn name(defect: &Defect) -> String {
    match (defect.kind, defect.holes) {
        (DefectKind::Hole, 0) => "open edges".into(),
        (DefectKind::Hole, 2..) => counted(defect.holes, "hole"),
        (kind, _) => kind.to_string(),
    }
}

/// The point that stands for it.
fn place(defect: &Defect) -> [f64; 3] {
    defect.thinnest_point.unwrap_or(defect.center)
}

/// Its longest side.
pub fn width(defect: &Defect) -> f64 {
    defect.size.into_iter().fold(0.0, f64::max)
}

/// What it is, how large, and where.
pub fn describe(defect: &Defect, units: Units) -> String {
    let noun = match defect.kind {
        DefectKind::InsideOut | DefectKind::Degenerate | DefectKind::EmptyShell | DefectKind::ThinWall => "triangle",
        DefectKind::SelfIntersection => "pair",
        _ => "edge",
    };
    let across = units.length(width(defect));
    let place = units.lengths(place(defect), ", ", 6);
    let thickness = match defect.thickness {
        None => String::new(),
        Some(0.0) => "tapers to an edge, ".into(),
        Some(thickness) => units.length(thickness) + " thick, ",
    };
    format!("{}: {thickness}{}, {across} across, at {place}", name(defect), counted(defect.count, noun))
}
