//! Measuring between two clicks.

use glam::{DVec3, Vec3};
use ratatui::style::Style;
use ratatui_viewport3d::viewport::Snap;
use ratatui_viewport3d::{Label, Material, Mesh, Model, Object, ObjectId, Rgb, Scene};

use crate::subject::units::Units;

const LINE: Rgb = Rgb(255, 96, 160);
/// Of the legs along x, y and z, in the hues of the axis gizmo.
const LEGS: [Rgb; 3] = [Rgb(236, 84, 84), Rgb(84, 196, 96), Rgb(84, 144, 255)];

#[derive(Default)]
pub struct Ruler {
    ends: Vec<Snap>,
}

impl Ruler {
    /// A third point starts anew.
    pub fn add(&mut self, end: Snap) {
        self.ends.truncate(self.ends.len() % 2);
        self.ends.push(end);
    }

    pub fn clear(&mut self) {
        self.ends.clear();
    }

    fn span(&self) -> Option<DVec3> {
        let [from, to] = self.ends[..] else { return None };
        Some((DVec3::from(to.file_point) - DVec3::from(from.file_point)).abs())
    }

    /// The distance, once there are two ends.
    pub fn result(&self, units: Units) -> Option<String> {
        // What is only the rounding of the other lengths is not worth a reading.
        let span = self.span()?;
        let [x, y, z] =
            span.to_array().map(|side| units.number(if side < 1e-6 * span.length() { 0.0 } else { side }, 4));
        Some(format!("Distance {}   x {x}  y {y}  z {z}", units.length(span.length())))
    }

    /// The result, or what to do next.
    pub fn report(&self, units: Units, names_snaps: bool) -> String {
        match self.ends[..] {
            [] => "Click two points on the model".into(),
            [end] => {
                format!("A is on the {} at {}. Click the other end.", end.kind, units.lengths(end.file_point, ", ", 6))
            }
            [from, to, ..] if names_snaps => {
                format!("{}   {} to {}", self.result(units).unwrap_or_default(), from.kind, to.kind)
            }
            _ => self.result(units).unwrap_or_default(),
        }
    }

    /// Adds the line, its legs along the axes and its labels, all in front of the model.
    pub fn add_to(&self, scene: &mut Scene, parent: ObjectId, units: Units) {
        let mut add = |object: Object| scene.add(object.with_parent(parent).with_on_top(true).with_pickable(false));
        let line = |ends: [Vec3; 2], color| Object::new(Model::new(Mesh::polyline(&ends), Material::new(color)));
        if let [from, to] = self.ends.iter().map(|end| Vec3::from(end.point)).collect::<Vec<_>>()[..] {
            let corners = [from, from.with_x(to.x), to.with_z(from.z), to];
            let is_along_an_axis = corners.windows(2).any(|leg| leg[0].distance(leg[1]) > 0.999 * from.distance(to));
            for (leg, color) in corners.windows(2).zip(LEGS).filter(|_| !is_along_an_axis) {
                add(line([leg[0], leg[1]], color));
            }
            add(line([from, to], LINE).with_line_width(2));
        }
        let length = self.span().map(|span| units.length(span.length())).unwrap_or_default();
        for (end, text) in self.ends.iter().zip(["A".to_owned(), format!("B  {length}")]) {
            let label = Label::new(text).with_anchor(end.point).with_style(Style::new().bold()).with_priority(2);
            add(Object::default().with_label(label));
        }
    }
}
