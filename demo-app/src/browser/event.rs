//! All that can change the state.

use std::path::PathBuf;
use std::time::Duration;

use ratatui::layout::Size;
use ratatui_viewport3d::TerminalProfile;

use super::worker::message::Message;
use crate::files::catalog::Target;
use crate::files::stamp::Stamp;

pub enum Event {
    Input(crossterm::event::Event),
    Resized(Size),
    Elapsed(Duration),
    Worker(Message),
    /// With how the files are now.
    Changed(Watched, Stamp),
    Drawn {
        took: Duration,
        is_link_slow: bool,
    },
    /// What is known of the terminal. `is_late_answer` if it has only now said what it is.
    Profile {
        profile: Box<TerminalProfile>,
        is_late_answer: bool,
    },
    /// The terminal is about to be given back.
    Leaving,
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
