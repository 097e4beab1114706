//! The model on show, with its viewport, its animation and its tools.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;
use ratatui_viewport3d::model::{Clip, Joint, ModelNode};
use ratatui_viewport3d::{Highlight, Model, Object, ObjectId, Section, Up, Viewport3D};

use super::inspection::{Compare, Inspection, Materials};
use super::ruler::Ruler;
use crate::browser::action::Tool;
use crate::browser::worker::loaded::Loaded;
use crate::cli::ViewOptions;
use crate::figure::{self, flat};
use crate::files::catalog::Source;
use crate::files::stamp::Stamp;
use crate::subject::clips::ClipChoice;
use crate::subject::coloring::Coloring;
use crate::subject::layers::Layers;
use crate::subject::materials::{self, Row};
use crate::subject::parts::{self, Hidden};
use crate::subject::section::{Cut, Place};
use crate::subject::{Subject, difference};

pub const SPIN_SPEED: f32 = 0.55;
pub const GLIDE: Duration = Duration::from_millis(350);
/// A quicker load shows no progress bar, which would only flash.
pub const PATIENCE: Duration = Duration::from_millis(120);

#[derive(Debug, Clone, PartialEq)]
pub enum Status {
    Ready,
    /// The share that is done, and for how long it has been going.
    Loading(f32, Duration),
    Failed(String),
}

/// After a change to what its scene shows, call [`Self::compose`].
pub struct Viewer {
    pub view: Viewport3D,
    /// The last model that loaded.
    pub shown: Option<Arc<Loaded>>,
    /// That in its chosen colours, with all its layers and parts.
    pub painted: Model,
    pub coloring: Coloring,
    /// What the layers, the hidden parts and the selected material leave of it.
    composed: Model,
    pub layers: Layers,
    pub hidden: Hidden,
    pub has_labels: bool,
    pub name: String,
    /// What was asked for last.
    pub wanted: Option<Source>,
    pub status: Status,
    /// Of the files of what was asked for.
    pub stamp: Stamp,
    /// In place of each model's own up axis.
    pub up: Option<Up>,
    pub clip: usize,
    pub seconds: f32,
    pub is_playing: bool,
    pub section: Option<Cut>,
    pub ruler: Option<Ruler>,
    pub inspection: Option<Inspection>,
    /// How often the camera has been fitted, so that other views can follow.
    pub fits: u64,
    pub object: ObjectId,
    /// The parent of all else in the scene.
    annotations: ObjectId,
}

impl Viewer {
    pub fn new(options: &ViewOptions) -> Self {
        let mut view = Viewport3D::new().with_spin(if options.check { 0.0 } else { SPIN_SPEED });
        options.aim(&mut view);
        Self {
            object: view.scene_mut().add(Object::default()),
            annotations: view.scene_mut().add(Object::default()),
            view,
            shown: None,
            painted: Model::default(),
            coloring: options.coloring(),
            composed: Model::default(),
            layers: options.layers(),
            hidden: Hidden::default(),
            has_labels: false,
            name: String::new(),
            wanted: None,
            status: Status::Ready,
            stamp: Stamp::default(),
            up: options.up,
            clip: 0,
            seconds: options.time.unwrap_or(0.0),
            is_playing: options.time.is_none(),
            section: options.section,
            ruler: None,
            inspection: options.check.then(Inspection::check),
            fits: 0,
        }
    }

    /// The model on show, if it is the one that was asked for.
    pub fn current(&self) -> Option<&Loaded> {
        self.shown.as_deref().filter(|loaded| Some(&loaded.source) == self.wanted.as_ref())
    }

    pub fn subject(&self) -> Option<&Subject> {
        self.current().map(|loaded| &loaded.subject)
    }

    pub fn tool(&self) -> Option<Tool> {
        self.inspection.as_ref().map(Inspection::tool)
    }

    /// The comparison, if the baseline has a pane of its own.
    pub fn beside(&self) -> Option<&Compare> {
        match &self.inspection {
            Some(Inspection::Compare(compare)) if compare.is_side_by_side => Some(compare),
            _ => None,
        }
    }

    /// The model whose colours are on the screen.
    pub fn key(&self) -> &Model {
        self.inspection.as_ref().and_then(Inspection::stand_in).unwrap_or(&self.composed)
    }

    pub fn coloring(&self) -> Coloring {
        Coloring { up: self.up, ..self.coloring.clone() }
    }

    /// Shows a new version of the same file from the same camera, or else a new model, fitted.
    pub fn show(&mut self, loaded: Arc<Loaded>, painted: Model, options: &ViewOptions) {
        let old = self.shown.replace(Arc::clone(&loaded));
        let model = &loaded.subject.model;
        let same_file = old.as_ref().filter(|old| old.source == loaded.source);
        if old.as_ref().is_none_or(|old| !Arc::ptr_eq(old, &loaded)) {
            // A comparison leaves out the same parts of each model.
            let carries = same_file.is_some() || self.tool() == Some(Tool::Compare) && !options.names_parts();
            self.hidden = match old.as_ref().filter(|_| carries) {
                Some(old) => self.hidden.carried(&old.subject.model, model),
                None => options.hidden(model),
            };
            self.ruler.iter_mut().for_each(Ruler::clear);
            self.inspection.iter_mut().for_each(|inspection| inspection.restart(same_file.is_some()));
        }
        if old.is_some() && same_file.is_none() {
            self.seconds = 0.0;
            self.layers = Layers::default();
        }
        if same_file.is_none() {
            // A name means the same in the next file, and a number does not.
            let holds = old.is_none() || matches!(options.clip, ClipChoice::Name(_));
            self.clip = if holds { options.clip_in(model) } else { 0 };
        }
        self.clip = self.clip.min(model.clips().len().saturating_sub(1));
        self.painted = painted;
        // The fit is to the whole of a print.
        let layers = std::mem::take(&mut self.layers);
        self.compose();
        if same_file.is_none() {
            options.joints.iter().for_each(|joint| joint.apply(self.view.scene_mut(), self.object));
            self.place_baseline();
            self.refit();
        }
        self.layers.is_alone = layers.is_alone;
        self.show_layers(layers.last.unwrap_or(usize::MAX));
    }

    /// Shows nothing, as in a folder without models.
    pub fn clear(&mut self) {
        self.shown = None;
        self.wanted = None;
        self.painted = Model::default();
        self.status = Status::Ready;
        (self.name, self.stamp) = Default::default();
        self.inspection.iter_mut().for_each(|inspection| inspection.restart(false));
        self.compose();
    }

    /// Makes the scene anew from the model and the tools.
    pub fn compose(&mut self) {
        let picked = self.selected_material().map(|(model, row)| (row.on(model), row.texture(model).cloned()));
        let (model, map) = picked.unwrap_or_else(|| (self.painted.clone(), None));
        if let Some(Inspection::Materials(materials)) = &mut self.inspection {
            materials.image = map.filter(|_| materials.is_alone).map(|map| Box::new(flat::view(map)));
        }
        self.composed = self.hidden.apply(&self.layers.apply(&model));
        self.view.scene_mut().set_model(self.object, self.composed.clone());
        self.place_baseline();
        self.set_animation();
        self.annotate();
    }

    fn place_baseline(&mut self) {
        let (Some(Inspection::Compare(compare)), Some(loaded)) = (&self.inspection, &self.shown) else { return };
        let model = &loaded.subject.model;
        let baseline = self.posed(&compare.baseline.model.converted_like(model)).centered_like(model);
        if let Some(Inspection::Compare(compare)) = &mut self.inspection {
            compare.view.scene_mut().set_model(compare.object, baseline);
        }
    }

    /// A model with as many layers as are on show, and with the joints that have been moved.
    pub fn posed(&self, model: &Model) -> Model {
        let at_rest = Object::new(self.painted.clone());
        let values = self.painted.joints().iter().map(|joint| (joint.name(), self.joint_value(joint)));
        let moved = values.filter(|&(name, value)| at_rest.joint(name) != Some(value));
        moved.fold(self.layers.apply(model), |model, (name, value)| model.with_joint(name, value))
    }

    /// The part of [`Self::compose`] that is enough if the model itself stays the same.
    pub fn annotate(&mut self) {
        let scene = self.view.scene_mut();
        let stand_in = self.inspection.as_ref().and_then(Inspection::stand_in);
        scene.remove(self.annotations);
        scene.clear_highlight(self.object);
        scene.set_visible(self.object, true);
        self.annotations = scene.add(Object::default());
        let Some(subject) = self.shown.as_ref().map(|loaded| &loaded.subject) else { return };
        match &self.inspection {
            Some(Inspection::Check(check)) => {
                check
                    .work
                    .result()
                    .inspect(|findings| findings.add_to(scene, self.annotations, subject, check.current));
            }
            Some(Inspection::Compare(compare)) if stand_in.is_some() => {
                compare.work.result().inspect(|difference| difference.add_to(scene, self.annotations, subject));
            }
            // The only part that is left needs no pointing out.
            Some(Inspection::Parts(Some(node))) if !self.hidden.isolates(&subject.model, *node) => {
                scene.set_highlight(self.object, Highlight::default().with_node(*node));
            }
            _ => {}
        }
        if self.has_labels {
            parts::add_labels(scene, self.object, self.annotations);
        }
        scene.set_visible(self.object, stand_in.is_none());
        self.ruler.iter().for_each(|ruler| ruler.add_to(scene, self.annotations, subject));
    }

    /// Counted from 1; 0 for a model without layers.
    pub fn last_layer(&self) -> usize {
        self.subject().map_or(0, |subject| self.layers.last_of(&subject.model))
    }

    pub fn show_layers(&mut self, last: usize) {
        let layer = Some(last.max(1)).filter(|&last| last < self.painted.layer_count());
        if std::mem::replace(&mut self.layers.last, layer) != layer {
            self.inspection.iter_mut().for_each(|inspection| inspection.restart(true));
        }
        self.compose();
    }

    pub fn refit(&mut self) {
        let up = self.up.or(self.shown.as_ref().map(|loaded| loaded.subject.model.up())).unwrap_or_default();
        self.view.camera_mut().set_up(up);
        self.view.refit();
        self.fits += 1;
        if let Some(Inspection::Compare(compare)) = &mut self.inspection {
            compare.view.camera_mut().set_up(up);
            self.view.scene_mut().set_visible(self.object, true);
            if compare.is_side_by_side {
                difference::fit_alike([(&mut compare.view, compare.object), (&mut self.view, self.object)]);
            } else if let Some(baseline) = compare.view.scene().get(compare.object) {
                // An outline of both fits closer than their box.
                self.view.scene_mut().add(Object::new(baseline.model().clone()).with_parent(self.annotations));
                self.view.refit();
            }
            self.annotate();
        }
    }

    /// Glides to where a ball fills the pane, and to see it from the side that it is `facing`.
    pub fn fly_to(&mut self, center: Vec3, radius: f32, facing: Option<Vec3>) {
        let narrowness = figure::shape(self.view.area(), &self.view).min(1.0);
        let distance = radius / ((self.view.camera().fov() / 2.0).tan() * narrowness).atan().sin();
        self.view.camera_mut().set_spin(0.0).glide(GLIDE, |camera| match facing {
            Some(facing) => _ = camera.look_at(center + facing * distance, center),
            None => _ = camera.set_target(center).set_distance(distance),
        });
    }

    pub fn is_spinning(&self) -> bool {
        self.view.camera().spin() != 0.0
    }

    /// So that a click can hit what it aims at.
    pub fn come_to_rest(&mut self) {
        self.view.camera_mut().set_spin(0.0);
        self.is_playing = false;
    }

    /// A check and a comparison look at a model at rest, and so leave it no clip.
    pub fn current_clip(&self) -> Option<&Clip> {
        self.subject()?
            .model
            .clips()
            .get(self.clip)
            .filter(|_| self.tool().is_none_or(|tool| matches!(tool, Tool::Parts | Tool::Materials)))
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

    /// Puts the model, and the labels that follow its parts, where the clip has them now.
    pub fn pose(&mut self) {
        self.set_animation();
        if self.has_labels {
            self.annotate();
        }
    }

    fn set_animation(&mut self) {
        let clip = self.current_clip().and(Some(self.clip));
        self.view.scene_mut().set_animation(self.object, clip, self.seconds);
    }

    pub fn selected_node(&self) -> Option<ModelNode<'_>> {
        let Some(Inspection::Parts(selected)) = self.inspection else { return None };
        self.subject()?.model.node(selected?)
    }

    /// The selected row of the list of materials, with the model that it is of.
    pub fn selected_material(&self) -> Option<(&Model, Row<'_>)> {
        let Some(Inspection::Materials(materials)) = &self.inspection else { return None };
        let model = &self.shown.as_ref()?.subject.model;
        Some((model, *materials::rows(model).get(materials.selected?)?))
    }

    /// The view of a map that is shown by itself.
    pub fn image(&self) -> Option<&Viewport3D> {
        if let Some(Inspection::Materials(materials)) = &self.inspection { materials.image.as_deref() } else { None }
    }

    /// That, or else the model's own: the one that the camera keys are meant for.
    pub fn steered_view(&mut self) -> &mut Viewport3D {
        match &mut self.inspection {
            Some(Inspection::Materials(Materials { image: Some(image), .. })) => image,
            _ => &mut self.view,
        }
    }

    /// From its start, and fitted to all of its motion.
    pub fn show_clip(&mut self, number: usize) {
        self.clip = number;
        self.seconds = 0.0;
        self.pose();
        self.refit();
    }

    /// In radians or metres.
    pub fn joint_value(&self, joint: &Joint) -> f32 {
        self.view.scene().get(self.object).and_then(|object| object.joint(joint.name())).unwrap_or(0.0)
    }

    pub fn section_plane(&self) -> Option<Section> {
        Some(self.section?.plane(&self.shown.as_ref()?.subject))
    }

    /// Halfway along an axis, without the side that the first view looks at.
    pub fn cut_across(&self, axis: usize) -> Cut {
        let mut camera = self.view.camera().clone();
        camera.reset();
        Cut { axis, place: Place::Share(0.5), is_reversed: camera.eye()[axis] < camera.target()[axis] }
    }

    /// Keeps `more` of the model's length, or less.
    pub fn move_section(&mut self, more: f64) {
        let bounds = self.subject().map(Subject::extent).unwrap_or_default();
        self.section = Some(self.section.unwrap_or_else(|| self.cut_across(0)).moved(more, bounds));
    }
}
