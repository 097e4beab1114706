//! Poses a robot, from `--joint NAME=VALUE` or with keys, in the units that people use.

use std::f32::consts::PI;
use std::ops::RangeInclusive;
use std::str::FromStr;

use ratatui_viewport3d::model::{Joint, JointKind};
use ratatui_viewport3d::{Model, ObjectId, Scene};

/// A value in degrees, or in metres for a joint that slides.
#[derive(Debug, Clone, PartialEq)]
pub struct JointSetting {
    name: String,
    value: f32,
}

impl FromStr for JointSetting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text.rsplit_once('=').unwrap_or_default();
        match value.trim().parse::<f32>() {
            Ok(value) if value.is_finite() && !name.is_empty() => Ok(Self { name: name.trim().to_owned(), value }),
            _ => Err("expected a joint's name and a number, such as elbow=45".into()),
        }
    }
}

impl JointSetting {
    /// Does nothing to a model without this joint, since a folder may hold several robots.
    pub fn apply(&self, scene: &mut Scene, id: ObjectId) {
        if let Some(joint) = scene.get(id).and_then(|object| self.joint_in(object.model())) {
            scene.set_joint(id, &self.name, self.value_for(joint));
        }
    }

    /// The same for a model by itself.
    pub fn pose(&self, model: &Model) -> Model {
        self.joint_in(model).map_or_else(|| model.clone(), |joint| model.with_joint(&self.name, self.value_for(joint)))
    }

    fn value_for(&self, joint: &Joint) -> f32 {
        if slides(joint) { self.value } else { self.value.to_radians() }
    }

    /// Why it cannot be applied to a model, if it cannot.
    pub fn mistake_for(&self, model: &Model) -> Option<String> {
        let names: Vec<&str> = model.joints().iter().map(Joint::name).collect();
        let others =
            if names.is_empty() { "it has none that move".into() } else { format!("it has {}", names.join(", ")) };
        self.joint_in(model).is_none().then(|| format!("the model has no joint {:?}; {others}", self.name))
    }

    fn joint_in<'a>(&self, model: &'a Model) -> Option<&'a Joint> {
        model.joints().iter().find(|joint| joint.name() == self.name)
    }
}

/// From radians or metres to the unit that people use, and its symbol.
pub fn reading(joint: &Joint, value: f32) -> String {
    if slides(joint) { format!("{:.0} mm", value * 1000.0) } else { format!("{:.0}°", value.to_degrees()) }
}

/// The values that a slider runs between, in radians or metres.
pub fn travel(joint: &Joint) -> RangeInclusive<f32> {
    /// Generators write a limit beyond this for none.
    const ENDLESS: f32 = 1e6;
    let half = if slides(joint) { 1.0 } else { PI };
    let [lower, upper] = joint.limits().map_or([None; 2], |limits| {
        <[f32; 2]>::from(limits.into_inner()).map(|limit| Some(limit).filter(|limit| limit.abs() < ENDLESS))
    });
    let lower = lower.unwrap_or(upper.map_or(-half, |upper| upper.min(0.0) - half));
    lower..=upper.unwrap_or(lower.max(0.0) + half)
}

/// What a key adds.
pub fn step(joint: &Joint) -> f32 {
    const SLIDING_STEPS: f32 = 20.0;
    if slides(joint) { (travel(joint).end() - travel(joint).start()) / SLIDING_STEPS } else { 5f32.to_radians() }
}

fn slides(joint: &Joint) -> bool {
    joint.kind() == JointKind::Prismatic
}

/// A joint's limits as `--joint` takes them, and their unit.
pub fn limits_of(joint: &Joint) -> (Option<[f32; 2]>, &'static str) {
    let limits = joint.limits().map(|limits| [*limits.start(), *limits.end()]);
    if slides(joint) { (limits, "m") } else { (limits.map(|limits| limits.map(f32::to_degrees)), "deg") }
}
