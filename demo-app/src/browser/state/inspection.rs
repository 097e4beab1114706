//! The tools that have a panel: the check, the tree of parts, the materials, and the comparison with another model.

use ratatui_viewport3d::{Model, ObjectId, Viewport3D};

use crate::browser::action::Tool;
use crate::files::catalog::Source;
use crate::subject::difference::Difference;
use crate::subject::findings::Findings;

/// A result that a worker makes for the model on show.
pub enum Work<T> {
    /// It is still to be asked for.
    Due,
    /// With the share that is done.
    Running(f32),
    Done(Box<T>),
    Failed(String),
}

impl<T> Work<T> {
    pub fn result(&self) -> Option<&T> {
        if let Self::Done(result) = self { Some(result) } else { None }
    }
}

impl<T> From<Result<Box<T>, String>> for Work<T> {
    fn from(outcome: Result<Box<T>, String>) -> Self {
        outcome.map_or_else(Self::Failed, Self::Done)
    }
}

pub struct Check {
    pub work: Work<Findings>,
    /// The defect that was visited last.
    pub current: Option<usize>,
    /// Whether a visit was asked for before there was a result.
    pub is_visit_due: bool,
}

/// What each model that is selected is held against.
#[derive(Clone)]
pub struct Baseline {
    /// Without the parts that were hidden.
    pub model: Model,
    pub name: String,
    pub source: Option<Source>,
    /// What else there is to say of the zip files that the two models are from.
    pub remarks: Vec<String>,
}

pub struct Compare {
    pub work: Work<Difference>,
    pub baseline: Baseline,
    pub is_side_by_side: bool,
    /// The baseline's pane.
    pub view: Viewport3D,
    pub object: ObjectId,
}

#[derive(Default)]
pub struct Materials {
    /// A place among the [rows](crate::subject::materials::rows).
    pub selected: Option<usize>,
    /// Whether a map is shown by itself, and not on the model.
    pub is_alone: bool,
    /// It shows the selected map while that is so.
    pub image: Option<Box<Viewport3D>>,
}

pub enum Inspection {
    Check(Check),
    /// With the selected node.
    Parts(Option<usize>),
    Materials(Materials),
    Compare(Box<Compare>),
}

impl Inspection {
    pub fn check() -> Self {
        Self::Check(Check { work: Work::Due, current: None, is_visit_due: false })
    }

    pub fn compare(baseline: Baseline, is_side_by_side: bool) -> Self {
        let mut view = Viewport3D::new();
        let object = view.scene_mut().add(Model::default());
        Self::Compare(Box::new(Compare { work: Work::Due, baseline, is_side_by_side, view, object }))
    }

    pub fn tool(&self) -> Tool {
        match self {
            Self::Check(_) => Tool::Check,
            Self::Parts(_) => Tool::Parts,
            Self::Materials(_) => Tool::Materials,
            Self::Compare(_) => Tool::Compare,
        }
    }

    /// Drops what held for the last model. A new version of the same file keeps its selection.
    pub fn restart(&mut self, is_same_file: bool) {
        match self {
            Self::Check(_) => *self = Self::check(),
            Self::Parts(selected) => *selected = selected.filter(|_| is_same_file),
            Self::Materials(materials) => materials.selected = materials.selected.filter(|_| is_same_file),
            Self::Compare(compare) => compare.work = Work::Due,
        }
    }

    /// The share of its work that is done, while that is running.
    pub fn progress_mut(&mut self) -> Option<&mut f32> {
        match self {
            Self::Check(Check { work: Work::Running(share), .. }) => Some(share),
            Self::Compare(compare) => {
                if let Work::Running(share) = &mut compare.work {
                    Some(share)
                } else {
                    None
                }
            }
            Self::Check(_) | Self::Parts(_) | Self::Materials(_) => None,
        }
    }

    /// The model that is shown in place of the file's own, if there is one.
    pub fn stand_in(&self) -> Option<&Model> {
        match self {
            Self::Check(check) => {
                check.work.result().map(|findings| &findings.faces).filter(|faces| faces.parts().len() > 0)
            }
            Self::Compare(compare) if !compare.is_side_by_side => {
                compare.work.result().map(|difference| &difference.after)
            }
            Self::Compare(_) | Self::Parts(_) | Self::Materials(_) => None,
        }
    }
}
