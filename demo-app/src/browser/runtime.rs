//! Hands events to the update, and carries out its effects.

use std::path::{Path, PathBuf};

use anyhow::Result;
use ratatui_viewport3d::TerminalProfile;
use ratatui_viewport3d::calibration::Calibration;
use ratatui_viewport3d::terminal::replace_file;

use super::effect::{Effect, Picture};
use super::event::Event;
use super::state::State;
use super::update;
use super::worker::Workers;
use crate::export::{self, ImageFormat};
use crate::files::stamp;
use crate::terminal::signals::{self, Signal};
use crate::text;

/// Why the terminal is to be given back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Quit,
    Signal(Signal),
}

pub struct Runtime {
    pub state: State,
    pub profile: TerminalProfile,
    pub workers: Workers,
    /// `None` once the settings cannot be stored.
    settings_path: Option<PathBuf>,
    /// The rest is for the loop to act on.
    pub exit: Option<Exit>,
    pub is_stale: bool,
    pub must_clear: bool,
}

impl Runtime {
    pub fn new(state: State, profile: TerminalProfile, settings_path: Option<PathBuf>) -> Self {
        let workers = Workers::new(state.reader.clone());
        Self { state, profile, workers, settings_path, exit: None, is_stale: true, must_clear: false }
    }

    /// What comes of an effect at once is handled before this returns.
    pub fn dispatch(&mut self, event: Event) {
        let effects = update::update(&mut self.state, event);
        let outcomes: Vec<Event> = effects.into_iter().filter_map(|effect| self.perform(effect)).collect();
        outcomes.into_iter().for_each(|outcome| self.dispatch(outcome));
    }

    /// Tells the state what is known of the terminal now, and hands it the keys that were typed while that was asked.
    pub fn share_profile(&mut self, is_late_answer: bool) {
        let typed = self.profile.take_typed();
        self.dispatch(Event::Profile { profile: Box::new(self.profile.clone()), is_late_answer });
        typed.into_iter().for_each(|input| self.dispatch(Event::Input(input)));
    }

    fn perform(&mut self, effect: Effect) -> Option<Event> {
        match effect {
            Effect::Quit => self.exit = Some(Exit::Quit),
            Effect::Suspend if signals::can_stop() => self.exit = Some(Exit::Signal(Signal::StopJob)),
            Effect::Suspend => return Some(Event::Told(Ok("There is no shell to suspend to".into()))),
            Effect::Draw => self.is_stale = true,
            Effect::Clear => self.must_clear = true,
            Effect::Start(job) => self.workers.start(job),
            Effect::Cancel(kind) => self.workers.cancel(kind),
            Effect::RefreshProfile => {
                self.profile.refresh();
                return Some(Event::Profile { profile: Box::new(self.profile.clone()), is_late_answer: false });
            }
            Effect::SaveCalibration(calibration) => return Some(self.save_calibration(calibration)),
            Effect::SaveSettings { before, after } => {
                let error = after.save_changes(&before, self.settings_path.as_ref()?).err()?;
                // Once is enough: the settings still work for this run.
                self.settings_path = None;
                return Some(Event::Told(Err(text::error(&error))));
            }
            Effect::SuggestName(name) => return Some(Event::NameSuggested(free_name(&name))),
            Effect::SavePicture(picture)
                if picture.inputs.iter().any(|input| stamp::is_same_file(input, &picture.path)) =>
            {
                return Some(Event::PictureSaved(Err(format!(
                    "{} is one of the model's own files",
                    text::path(&picture.path)
                ))));
            }
            Effect::SavePicture(picture) if !picture.may_replace && picture.path.symlink_metadata().is_ok() => {
                return Some(Event::FileExists(picture.path));
            }
            Effect::SavePicture(picture) => {
                let path = text::path(&std::path::absolute(&picture.path).unwrap_or_default());
                let outcome = save(*picture).map(|()| format!("Saved {path}"));
                return Some(Event::PictureSaved(outcome.map_err(|cause| format!("{path} cannot be saved: {cause}"))));
            }
        }
        None
    }

    fn save_calibration(&mut self, calibration: Calibration) -> Event {
        let saved = self.profile.save(calibration).map_err(|error| error.to_string());
        self.share_profile(false);
        Event::Told(
            saved.map(|()| format!("Saved: cell aspect {}, {} glyphs", calibration.cell_aspect, calibration.glyphs)),
        )
    }
}

fn save(Picture { figure, path, as_png, size, .. }: Picture) -> Result<()> {
    let bytes = if as_png {
        export::image(figure, size, ImageFormat::Png, 1)?
    } else {
        export::text(figure, size).into_bytes()
    };
    Ok(replace_file(path, bytes)?)
}

/// `name`, or else the same with a number, in the working folder.
fn free_name(name: &Path) -> String {
    let [stem, extension] = [name.file_stem(), name.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
    let numbered = (2..).map(|number| format!("{stem}-{number}.{extension}"));
    [format!("{stem}.{extension}")]
        .into_iter()
        .chain(numbered)
        .find(|name| !Path::new(name).exists())
        .unwrap_or_default()
}
