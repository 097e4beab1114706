//! Keyframed clips, and their values at a given time.

// Only glTF and FBX files make clips.
#![cfg_attr(not(feature = "gltf"), allow(dead_code))]

use std::sync::Arc;

use glam::{Quat, Vec4};

/// One animation of a [`Model`](crate::Model).
///
/// ```no_run
/// # #[cfg(feature = "gltf")] {
/// # use ratatui_viewport3d::{Model, Viewport3D};
/// # let elapsed_seconds = 0.5;
/// let model = Model::load("fox.glb").unwrap();
/// let mut view = Viewport3D::new();
/// let id = view.set_model(model.clone());
/// let walk = model.clips().iter().position(|clip| clip.name() == "Walk");
/// view.scene_mut().set_animation(id, walk, elapsed_seconds);
/// # }
/// ```
#[derive(Debug, Clone)]
pub struct Clip {
    pub(crate) name: String,
    pub(crate) seconds: f32,
    pub(crate) channels: Vec<Channel>,
}

impl Clip {
    /// It lasts until its last key.
    pub(crate) fn new(name: String, channels: Vec<Channel>) -> Self {
        let seconds = channels.iter().filter_map(|channel| channel.times.last()).copied().fold(0.0, f32::max);
        Self { name, seconds, channels }
    }

    /// The name that the file gives it; empty if there is none. It holds no control characters.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How long it lasts.
    #[must_use]
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// The place in the clip after playing in a loop for `seconds`.
    pub(crate) fn looped(&self, seconds: f32) -> f32 {
        if (0.0..=self.seconds).contains(&seconds) { seconds } else { seconds.rem_euclid(self.seconds).max(0.0) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    /// Each key holds an in-tangent, a value and an out-tangent.
    Cubic,
}

/// The keyframes of one property of one node.
#[derive(Debug, Clone)]
pub(crate) struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// Never empty.
    pub times: Arc<[f32]>,
    /// `width` numbers for each time, or three times that if cubic.
    pub values: Arc<[f32]>,
    pub width: usize,
}

impl Channel {
    /// Writes the value at `seconds` to `out`. The first and last keys hold before and after.
    pub fn sample(&self, seconds: f32, out: &mut [f32]) {
        let later = self.times.partition_point(|&time| time <= seconds);
        let from = later.saturating_sub(1);
        let to = later.min(self.times.len() - 1);
        let span = self.times[to] - self.times[from];
        let t = if span > 0.0 { (seconds - self.times[from]) / span } else { 0.0 };
        let key = |index: usize| &self.values[index * self.width..][..self.width];

        if (self.property, self.interpolation) == (Property::Rotation, Interpolation::Linear) {
            let rotation = |index| Quat::from_vec4(Vec4::from_slice(key(index)).normalize_or(Vec4::W));
            return rotation(from).slerp(rotation(to), t).write_to_slice(out);
        }
        for (lane, value) in out.iter_mut().enumerate().take(self.width) {
            let at = |index: usize| key(index)[lane];
            *value = match self.interpolation {
                Interpolation::Step => at(from),
                Interpolation::Linear => at(from) + (at(to) - at(from)) * t,
                Interpolation::Cubic => {
                    let start = at(3 * from + 1);
                    let end = at(3 * to + 1);
                    let rest = 1.0 - t;
                    let tangents = at(3 * from + 2) * rest - at(3 * to) * t;
                    start + (end - start) * t * t * (3.0 - 2.0 * t) + tangents * span * t * rest
                }
            };
        }
    }
}
