//! What an update asks of the world outside the state.

use std::path::PathBuf;

use ratatui_viewport3d::calibration::Calibration;

use super::worker::message::{Job, JobKind};
use crate::cli::Size;
use crate::figure::Figure;
use crate::files::config::Settings;

pub enum Effect {
    Quit,
    Suspend,
    /// Something on the screen has changed.
    Draw,
    /// The next frame is to be sent whole. Some terminals give glyphs that they do not know no width, so after
    /// the calibration's samples the screen is not what ratatui takes it to be.
    Clear,
    Start(Job),
    Cancel(JobKind),
    /// The font may have changed.
    RefreshProfile,
    SaveCalibration(Calibration),
    /// What differs between the two is stored.
    SaveSettings {
        before: Settings,
        after: Settings,
    },
    /// Finds a name like this in the working folder that no file has yet.
    SuggestName(PathBuf),
    SavePicture(Box<Picture>),
}

pub struct Picture {
    pub figure: Figure,
    pub path: PathBuf,
    pub may_replace: bool,
    /// The model's own files, which it never replaces.
    pub inputs: Vec<PathBuf>,
    pub as_png: bool,
    /// In pixels for a PNG, and otherwise in cells.
    pub size: Size,
}
