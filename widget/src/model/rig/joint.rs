//! The joints of a robot: what each one does to its link, for a value.

// Only URDF files make joints.
#![cfg_attr(not(feature = "urdf"), allow(dead_code))]

use std::ops::RangeInclusive;

use glam::{DAffine3, DVec3};

use crate::basics::choice::choice;

choice! {
    /// How a [`Joint`] moves.
    ///
    /// ```
    /// # use ratatui_viewport3d::model::{Joint, JointKind};
    /// let unit_of = |joint: &Joint| if joint.kind() == JointKind::Prismatic { "m" } else { "rad" };
    /// ```
    JointKind {
        /// It turns between limits. Its value is in radians.
        Revolute = "revolute",
        /// It turns without end. Its value is in radians.
        Continuous = "continuous",
        /// It slides. Its value is in metres.
        Prismatic = "prismatic",
    }
}

/// A joint of a robot that can be [set](crate::Scene::set_joint).
///
/// ```no_run
/// # use ratatui_viewport3d::Model;
/// for joint in Model::load("arm.urdf")?.joints() {
///     println!("{} is {}, within {:?}", joint.name(), joint.kind(), joint.limits());
/// }
/// # Ok::<(), ratatui_viewport3d::LoadError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Joint {
    pub(crate) name: String,
    pub(crate) kind: JointKind,
    /// The lower is no greater than the upper.
    pub(crate) limits: Option<[f32; 2]>,
    /// Its value until a scene sets another; within the limits.
    pub(crate) rest: f32,
}

impl Joint {
    /// It rests at 0, or at the limit that is nearest to that.
    pub(crate) fn new(name: String, kind: JointKind, limits: Option<[f32; 2]>) -> Self {
        let joint = Self { name, kind, limits, rest: 0.0 };
        Self { rest: joint.limited(0.0), ..joint }
    }

    pub(crate) fn limited(&self, value: f32) -> f32 {
        self.limits.map_or(value, |[lower, upper]| value.clamp(lower, upper))
    }

    /// The name that the file gives it. It holds no control characters.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it moves.
    #[must_use]
    pub fn kind(&self) -> JointKind {
        self.kind
    }

    /// Its least and greatest value, if it has any. One of the two may be infinite.
    #[must_use]
    pub fn limits(&self) -> Option<RangeInclusive<f32>> {
        self.limits.map(|[lower, upper]| lower..=upper)
    }
}

/// How a node follows a joint: its own, or the one that it mimics.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Motion {
    pub joint: usize,
    pub multiplier: f64,
    pub offset: f64,
    /// Of length 1.
    pub axis: DVec3,
    pub slides: bool,
}

impl Motion {
    /// A joint without a value is at rest.
    pub fn transform(&self, joints: &[Joint], joint_values: &[f32]) -> DAffine3 {
        let own = joint_values.get(self.joint).unwrap_or(&joints[self.joint].rest);
        let value = f64::from(*own) * self.multiplier + self.offset;
        if self.slides {
            DAffine3::from_translation(self.axis * value)
        } else {
            DAffine3::from_axis_angle(self.axis, value)
        }
    }
}
