//! How one model differs from another, in words and in the picture.

use glam::Vec3;
use ratatui::style::Style;
use ratatui_viewport3d::inspect::Comparison;
use ratatui_viewport3d::{ColorMap, Label, Model, Object, ObjectId, Rgb, Scene, Viewport3D};

use super::Subject;
use super::coloring::MapName;
use super::units::Units;

/// What has not changed stays a plain grey, so that a change is the only colour.
const RAMP: [Rgb; 5] = [Rgb(190, 196, 206), Rgb(250, 220, 80), Rgb(250, 150, 40), Rgb(232, 60, 44), Rgb(190, 20, 120)];
/// What has been removed lets what is behind it show.
const REMOVED_OPACITY: f32 = 0.45;

pub const INCOMPLETE: &str = "incomplete: what was read is the same, but not all was";

pub struct Difference {
    pub comparison: Comparison,
    /// It stands in for the newer model.
    pub after: Model,
    removed: Model,
}

impl Difference {
    pub fn new(comparison: Comparison, map: Option<MapName>) -> Self {
        let map = |range: std::ops::RangeInclusive<f32>| match map {
            Some(name) => name.over(range),
            None => ColorMap::from_stops(range, &RAMP),
        };
        Self { after: comparison.after_model(map), removed: comparison.removed_model(map), comparison }
    }

    /// Adds both models as children of `parent`, with a label where they are farthest apart.
    pub fn add_to(&self, scene: &mut Scene, parent: ObjectId, after: &Subject) {
        scene.add(Object::new(self.after.clone()).with_parent(parent));
        scene.add(Object::new(self.removed.clone()).with_opacity(REMOVED_OPACITY).with_parent(parent));
        if self.comparison.differs() {
            let label = Label::new(after.units().length(self.comparison.max_distance)).with_style(Style::new().bold());
            let label = label.with_anchor(after.to_world(self.comparison.farthest_point));
            scene.add(Object::default().with_parent(parent).with_label(label));
        }
    }
}

/// Of two panes side by side. Two versions of a file have one name.
pub fn titles(before: &str, after: &str) -> [String; 2] {
    [format!("before: {before}"), format!("after: {after}")]
}

/// In one line.
pub fn summary(comparison: &Comparison, units: Units) -> String {
    let [most, mean] = [comparison.max_distance, comparison.mean_distance].map(|distance| units.length(distance));
    match comparison.identical {
        true => "identical".into(),
        false if comparison.differs() => format!("they differ by up to {most}, and by {mean} on average"),
        false => INCOMPLETE.into(),
    }
}

/// Gives each view the same fit, which holds the objects of all.
pub fn fit_alike<const N: usize>(views: [(&mut Viewport3D, ObjectId); N]) {
    let corners = views.iter().filter_map(|(view, id)| view.scene().bounds(*id, None)).flatten().map(Vec3::from);
    let (min, max) = corners.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), at| (min.min(at), max.max(at)));
    views.into_iter().for_each(|(view, _)| view.fit_to_box(min, max));
}
