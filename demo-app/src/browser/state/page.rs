//! What is on the screen besides the model: the page, what lies over it, and a notice.

use std::path::PathBuf;

use ratatui_viewport3d::{CalibrationPane, Viewport3D};

use super::dashboard::Dashboard;
use super::picker::Picker;
use crate::text::printable;

/// What fills the window.
pub enum Page {
    Model,
    FourViews(Sheet),
    Gallery,
    Dashboard(Box<Dashboard>),
    /// The pane keeps its own buffers, and so is drawn through `&mut`.
    Calibration(Box<CalibrationPane>),
}

pub struct Sheet {
    pub views: Vec<Viewport3D>,
    /// The shape of the panes and the number of the viewer's fit, when the views were fitted.
    pub fitted: Option<(f32, u64)>,
}

/// What takes the keys before the page does.
pub enum Overlay {
    None,
    Menu { menu: usize, row: usize },
    Help { scroll: u16, shows_all: bool },
    Prompt(Prompt),
    Picker(Picker),
}

pub struct Prompt {
    pub purpose: Purpose,
    pub input: tui_input::Input,
    /// Completions, or why the last answer was refused.
    pub hint: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Purpose {
    Filter,
    GoTo,
    /// While the size is only offered, typing replaces it.
    MinWall {
        is_offered: bool,
    },
    /// `overwrites` is the existing file that the user has been warned of.
    Save {
        as_png: bool,
        overwrites: Option<PathBuf>,
    },
}

/// A line for the user.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub tone: Tone,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Quiet,
    Plain,
    Warning,
    Problem,
}

impl Notice {
    pub fn new(tone: Tone, text: impl std::fmt::Display) -> Self {
        Self { text: printable(&format!("{text:#}")), tone }
    }
}
