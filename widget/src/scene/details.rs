//! What few objects have. It is kept apart, because a frame reads every object.

use std::time::Duration;

use super::label::Label;
use super::marks::Highlight;
use super::pose::Pose;
use crate::color::Rgb;

#[derive(Debug, Clone, Default)]
pub(super) struct Details {
    pub highlight: Option<Highlight>,
    /// In the order of their subjects.
    pub labels: Vec<(Subject, Label)>,
    /// By node of the model. Those past the end have the default.
    pub part_styles: Vec<PartStyle>,
    pub glides: Vec<Glide>,
}

/// What of an object a label is on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    Object,
    Node(usize),
    Instance(usize),
    Point(usize),
}

/// How a named part differs from the rest of its object.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct PartStyle {
    pub color: Option<Rgb>,
    pub highlight: Option<Rgb>,
    pub is_hidden: bool,
}

/// A move that takes time.
#[derive(Debug, Clone, Copy)]
pub(super) struct Glide {
    pub path: Path,
    pub elapsed: Duration,
    pub duration: Duration,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Path {
    Pose { from: Pose, to: Pose },
    Joint { number: usize, from: f32, to: f32 },
}

impl Path {
    /// The joint that it moves; `None` if that is the object as a whole.
    pub fn joint(&self) -> Option<usize> {
        match *self {
            Self::Pose { .. } => None,
            Self::Joint { number, .. } => Some(number),
        }
    }
}

impl Details {
    pub fn label(&self, subject: Subject) -> Option<&Label> {
        Some(&self.labels[self.place_of(subject).ok()?].1)
    }

    /// Returns whether that changed anything.
    pub fn set_label(&mut self, subject: Subject, label: Option<Label>) -> bool {
        match (self.place_of(subject), label) {
            (Ok(place), Some(label)) if self.labels[place].1 == label => return false,
            (Err(_), None) => return false,
            (Ok(place), Some(label)) => self.labels[place].1 = label,
            (Ok(place), None) => _ = self.labels.remove(place),
            (Err(place), Some(label)) => self.labels.insert(place, (subject, label)),
        }
        true
    }

    fn place_of(&self, subject: Subject) -> Result<usize, usize> {
        self.labels.binary_search_by_key(&subject, |&(other, _)| other)
    }

    /// Drops all that speaks of the model's nodes.
    pub fn forget_nodes(&mut self) {
        self.part_styles.clear();
        self.labels.retain(|(subject, _)| !matches!(subject, Subject::Node(_)));
    }
}
