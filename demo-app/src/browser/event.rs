//! All that can change the state.

use std::path::PathBuf;
use std::time::Duration;

use ratatui::layout::Size;
use ratatui_viewport3d::TerminalProfile;

use super::worker::message::Message;
use crate::files::catalog::Target;
use crate::files::stamp::Stamp;
use crate::terminal::throughput::Allowance;

pub enum Event {
    Input(crossterm::event::Event),
    Resized(Size),
    Elapsed(Duration),
    Worker(Message),
    /// With how the files are now.
    Changed(Watched, Stamp),
    /// With how long its cells took.
    Drawn(Duration),
    /// What the link to the terminal is now known to bear.
    Allowed(Allowance),
    /// What is known of the terminal. `is_late_answer` if it has only now said what it is.
    Profile {
        profile: Box<TerminalProfile>,
        is_late_answer: bool,
    },
    /// What came of an effect, for the user.
    Told(Result<String, String>),
    NameSuggested(String),
    /// A picture was not saved, since that would have replaced this file.
    FileExists(PathBuf),
    PictureSaved(Result<String, String>),
}

/// What some files are watched for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Watched {
    Model,
    Folder,
    Thumbnail(Target),
}
