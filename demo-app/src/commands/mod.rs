//! The commands that print something and end.

pub mod bench;
pub mod doctor;
pub mod info;
pub mod manual;
pub mod render;

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use ratatui_viewport3d::{Loader, Model, Screen, Viewport3D};

use crate::cli::{Size, ViewOptions};
use crate::config::Settings;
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
    Ok(if file == Path::new("-") {
        Loader::new().load_bytes(read_standard_input()?, "standard input")?
    } else {
        Model::load(file)?
    })
}

fn checked_cells(size: Size) -> Result<Size> {
    ensure!(size.0 <= 2048 && size.1 <= 1024, UsageError("--size is at most 2048x1024 in cells".into()));
    Ok(size)
}

/// A viewport that follows the options alone, and is ready for a final frame.
fn viewport(file: &Path, options: &ViewOptions, screen: Screen) -> Result<Viewport3D> {
    let model = load(file)?;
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
