//! The model on show, with its viewports, animation and tools.

use std::sync::Arc;
use std::time::Duration;

use glam::DVec3;
use ratatui::layout::Position;
use ratatui::style::Style;
use ratatui_viewport3d::{
    Clip, Hit, Label, Material, Mesh, Model, Object, ObjectId, Preset, Projection, Rgb, Section, Up, Viewport3D,
};

use crate::catalog::Source;
use crate::coloring::Coloring;
use crate::describe::unit_suffix;
use crate::joints::JointSetting;
use crate::section::{self, Cut, Place};
use crate::text::measure;
use crate::worker::loading::Loaded;
use crate::worker::stamp::Watch;

pub const SPIN_SPEED: f32 = 0.55;
/// A quicker load shows no progress bar, which would only flash.
pub const PATIENCE: Duration = Duration::from_millis(120);
/// The other three of the four views.
pub const SIDE_PRESETS: [Preset; 3] = [Preset::Top, Preset::Front, Preset::Side];

#[derive(Debug, Clone, PartialEq)]
pub enum Status {
    Ready,
    /// The share that is done, and for how long it has been going.
    Loading(f32, Duration),
    Failed(String),
}

pub struct Viewer {
    pub view: Viewport3D,
    pub side_views: [Viewport3D; 3],
    /// The last model that loaded.
    pub shown: Option<Arc<Loaded>>,
    /// That in its chosen colours, with all its layers, where the scene has it.
    pub painted: Model,
    pub coloring: Coloring,
    /// The last layer that is shown, counted from 1; `None` for all.
    pub layer: Option<usize>,
    pub name: String,
    /// What was asked for last.
    pub wanted: Option<Source>,
    pub status: Status,
    pub watch: Watch,
    /// In place of each model's own up axis.
    pub up: Option<Up>,
    pub clip: usize,
    pub seconds: f32,
    pub is_playing: bool,
    pub section: Option<Cut>,
    /// The points that were clicked, while measuring.
    pub ruler: Option<Vec<Hit>>,
    ruler_object: Option<ObjectId>,
    object: ObjectId,
    /// From the file's coordinates to the world's.
    shift: DVec3,
}

impl Viewer {
    pub fn new() -> Self {
        let mut view = Viewport3D::new().with_spin(SPIN_SPEED);
        let side_view = |preset| {
            let mut view = Viewport3D::new();
            view.camera_mut().set_preset(preset).set_projection(Projection::Orthographic);
            view
        };
        Self {
            object: view.scene_mut().add(Object::default()),
            view,
            side_views: SIDE_PRESETS.map(side_view),
            shown: None,
            painted: Model::default(),
            coloring: Coloring::default(),
            layer: None,
            name: String::new(),
            wanted: None,
            status: Status::Ready,
            watch: Watch::default(),
            up: None,
            clip: 0,
            seconds: 0.0,
            is_playing: true,
            section: None,
            ruler: None,
            ruler_object: None,
            shift: DVec3::ZERO,
        }
    }

    /// The model on show, if it is the one that was asked for.
    pub fn current(&self) -> Option<&Loaded> {
        self.shown.as_deref().filter(|loaded| Some(&loaded.source) == self.wanted.as_ref())
    }

    pub fn is_spinning(&self) -> bool {
        self.view.camera().spin() != 0.0
    }

    /// Shows a new version of the same file from the same camera, or else a new model, fitted.
    pub fn show(&mut self, loaded: Arc<Loaded>, painted: Model, joints: &[JointSetting]) {
        let is_new = self.shown.as_ref().is_none_or(|old| old.source != loaded.source);
        let [min, max] = loaded.facts.bounds.unwrap_or_default().map(DVec3::from);
        // The viewport names points in `f32`, which is too coarse for map coordinates.
        let is_far = min.midpoint(max).length() > 100.0 * min.distance(max);
        self.shift = if is_far { -min.midpoint(max) } else { DVec3::ZERO };
        self.painted = if is_far { painted.centered() } else { painted };
        self.view.scene_mut().set_model(self.object, self.painted.clone());
        joints.iter().for_each(|joint| joint.apply(self.view.scene_mut(), self.object));
        if is_new && self.shown.is_some() {
            (self.clip, self.seconds, self.layer) = (0, 0.0, None);
        }
        self.clip = self.clip.min(loaded.model.clips().len().saturating_sub(1));
        self.shown = Some(loaded);
        self.restart_ruler();
        self.pose();
        if is_new {
            self.refit();
        }
        self.show_layers(self.last_layer());
    }

    /// Counted from 1; 0 for a model without layers.
    pub fn last_layer(&self) -> usize {
        self.current().map_or(0, |loaded| loaded.model.layers().min(self.layer.unwrap_or(usize::MAX)))
    }

    pub fn show_layers(&mut self, last: usize) {
        if self.painted.layers() > 0 {
            self.layer = Some(last.max(1)).filter(|&last| last < self.painted.layers());
            self.view.scene_mut().set_model(self.object, self.painted.up_to_layer(last));
        }
    }

    pub fn refit(&mut self) {
        let up = self.up.or(self.shown.as_ref().map(|loaded| loaded.model.up())).unwrap_or_default();
        self.view.camera_mut().set_up(up);
        self.view.refit();
        for (side_view, preset) in self.side_views.iter_mut().zip(SIDE_PRESETS) {
            side_view.camera_mut().clone_from(self.view.camera());
            side_view.camera_mut().reset().set_spin(0.0).set_preset(preset).set_projection(Projection::Orthographic);
        }
    }

    pub fn current_clip(&self) -> Option<&Clip> {
        self.current()?.model.clips().get(self.clip)
    }

    pub fn is_animating(&self) -> bool {
        self.is_playing && self.current_clip().is_some_and(|clip| clip.seconds() > 0.0)
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.view.advance(elapsed);
        if self.is_animating() {
            self.seek(elapsed.as_secs_f32());
        }
    }

    pub fn seek(&mut self, seconds: f32) {
        if let Some(length) = self.current_clip().map(Clip::seconds).filter(|&length| length > 0.0) {
            self.seconds = (self.seconds + seconds).rem_euclid(length);
            self.pose();
        }
    }

    pub fn pose(&mut self) {
        self.view.scene_mut().set_animation(self.object, self.clip, self.seconds);
    }

    pub fn section_plane(&self) -> Option<Section> {
        Some(self.section?.plane(self.extent()?, self.shift))
    }

    fn extent(&self) -> Option<[[f64; 3]; 2]> {
        self.shown.as_ref().and_then(|loaded| section::extent(&loaded.model, &loaded.facts))
    }

    /// Halfway along an axis, without the side that the first view looks at.
    pub fn cut_across(&self, axis: usize) -> Cut {
        let mut camera = self.view.camera().clone();
        camera.reset();
        Cut { axis, place: Place::Share(0.5), is_reversed: camera.eye()[axis] < camera.target()[axis] }
    }

    /// Keeps `more` of the model's length, or less.
    pub fn move_section(&mut self, more: f64) {
        let bounds = self.extent().unwrap_or_default();
        self.section = Some(self.section.unwrap_or_else(|| self.cut_across(0)).moved(more, bounds));
    }

    pub fn restart_ruler(&mut self) {
        self.ruler.iter_mut().for_each(Vec::clear);
        if let Some(id) = self.ruler_object.take() {
            self.view.scene_mut().remove(id);
        }
    }

    /// Takes the point under `cell` as one end of the ruler, and returns what to tell the user.
    pub fn measure_at(&mut self, cell: Position, four_views: bool) -> Option<String> {
        let side_views = self.side_views.iter().filter(|_| four_views);
        let hit = [&self.view].into_iter().chain(side_views).find_map(|view| view.pick(cell))?;
        let mut ends = self.ruler.clone()?;
        ends.truncate(ends.len() % 2);
        ends.push(hit);
        self.restart_ruler();

        let unit = unit_suffix(&self.shown.as_ref()?.model, "");
        let [from, to] = [ends[0], hit].map(|end| DVec3::from(end.point.map(f64::from)));
        let length = measure(from.distance(to), 4) + &unit;
        let line = Model::new(Mesh::polyline(&[ends[0].point, hit.point]), Material::new(Rgb(255, 96, 160)));
        let scene = self.view.scene_mut();
        let ruler = scene.add(Object::new(line).with_pickable(false));
        for (end, text) in ends.iter().zip(["A".to_owned(), format!("B  {length}")]) {
            scene.add(
                Object::default()
                    .with_parent(ruler)
                    .with_label(Label::new(text).with_anchor(end.point).with_style(Style::new().bold())),
            );
        }
        let report = match ends.len() {
            1 => format!("A is at {}. Click the other end.", hit.file_point.map(|value| measure(value, 6)).join(", ")),
            _ => format!(
                "Distance {length}  (x y z: {})",
                (to - from).abs().to_array().map(|value| measure(value, 4)).join("  ")
            ),
        };
        (self.ruler, self.ruler_object) = (Some(ends), Some(ruler));
        Some(report)
    }
}
