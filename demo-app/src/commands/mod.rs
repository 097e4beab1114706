//! The commands that print something and end.

pub mod bench;
pub mod doctor;
pub mod info;
pub mod manual;
pub mod render;

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use ratatui_viewport3d::{Loader, Model, Screen, Viewport3D};

use crate::cli::{Size, ViewOptions};
use crate::config::{self, Settings};
use crate::converters::Converters;
use crate::section;

/// A mistake on the command line that only shows once the options are put together.
#[derive(Debug)]
pub struct UsageError(pub String);

impl std::fmt::Display for UsageError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

pub fn read_standard_input() -> Result<Vec<u8>> {
    const LIMIT: u64 = 2 << 30;
    let mut bytes = Vec::new();
    io::stdin().take(LIMIT + 1).read_to_end(&mut bytes).context("standard input cannot be read")?;
    ensure!(bytes.len() as u64 <= LIMIT, "standard input is over the limit of {LIMIT} bytes");
    Ok(bytes)
}

fn load(file: &Path) -> Result<Model> {
    if file == Path::new("-") {
        return Ok(Loader::new().load_bytes(read_standard_input()?, "standard input")?);
    }
    // Damaged settings matter only to a file that needs them.
    let converters = config::converters()
        .or_else(|error| if Converters::default().takes(file) { Err(error) } else { Ok(Converters::default()) })?;
    if !converters.takes(file) {
        return Ok(Model::load(file)?);
    }
    let converted = convert(&converters, file).with_context(|| file.display().to_string())?;
    Model::load(converted).with_context(|| format!("{}: what the converter made cannot be read", file.display()))
}

/// A signal ends the converter first, since it is in a process group of its own.
fn convert(converters: &Converters, file: &Path) -> Result<std::path::PathBuf> {
    let [is_signalled, is_done] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    #[cfg(unix)]
    for &signal in signal_hook::consts::TERM_SIGNALS.iter().chain(&[signal_hook::consts::SIGHUP]) {
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&is_done))?;
        signal_hook::flag::register(signal, Arc::clone(&is_signalled))?;
    }
    let converted = converters.convert(file, false, &|| !is_signalled.load(Ordering::Relaxed));
    is_done.store(true, Ordering::Relaxed);
    converted
}

fn checked_cells(size: Size) -> Result<Size> {
    ensure!(size.0 <= 2048 && size.1 <= 1024, UsageError("--size is at most 2048x1024 in cells".into()));
    Ok(size)
}

/// A viewport that follows the options alone, and is ready for a final frame.
fn viewport(file: &Path, options: &ViewOptions, screen: Screen) -> Result<Viewport3D> {
    let model = options.coloring().apply(&load(file)?).map_err(UsageError)?;
    ensure!(
        options.layer.is_none() || model.layers() > 0,
        UsageError("--layer is for a printer's G-code, and this model has no layers".into())
    );
    let model = model.up_to_layer(options.layer.map_or(usize::MAX, |layer| layer as usize));
    let clips = model.clips().len();
    ensure!(
        options.clip < clips.max(1),
        UsageError(format!("--clip counts from 0, and the model has {clips} animations"))
    );
    if let Some(mistake) = options.joints.iter().find_map(|joint| joint.mistake_for(&model)) {
        bail!(UsageError(mistake));
    }
    let mut view = Viewport3D::new().with_screen(options.screen(screen)).with_background(options.background);
    Settings::default().overridden(options).style(&mut view);
    view.set_grid(options.grid);
    view.set_point_size(options.point_size);
    view.set_section(
        options.section.and_then(|cut| Some(cut.plane(section::extent(&model, &model.facts())?, DVec3::ZERO))),
    );
    view.camera_mut().set_up(options.up.unwrap_or(model.up()));
    let id = view.scene_mut().add(model);
    view.scene_mut().set_animation(id, options.clip, options.time.unwrap_or(0.0));
    options.joints.iter().for_each(|joint| joint.apply(view.scene_mut(), id));
    options.aim(&mut view);
    view.prepare();
    Ok(view)
}

/// Rows of a name and a value, with the values in line.
fn table(rows: &[(&str, String)]) -> String {
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    rows.iter().map(|(name, value)| format!("{name:width$}  {value}\n")).collect()
}
