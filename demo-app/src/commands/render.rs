//! `viewport3d render`: a picture. As a previewer it must leave the terminal alone.

use std::path::Path;

use anyhow::Result;
use ratatui_viewport3d::TerminalProfile;

use super::output::Status;
use super::picture::Destination;
use super::{input, scene};
use crate::cli::ViewOptions;

pub fn run(
    file: &Path,
    output: Option<&Path>,
    is_sheet: bool,
    turntable: Option<u16>,
    options: &ViewOptions,
) -> Result<Status> {
    if is_sheet {
        options.suit_four_views()?;
    }
    let destination = Destination::new(output, turntable, options)?;
    let subject = input::load(file, &options.read)?;
    destination.spare(file, &subject.model)?;
    let figure = scene::figure(&subject, options, TerminalProfile::without_query().screen())?;
    destination
        .write(if is_sheet { figure.into_sheet(options.edges, [options.yaw, options.pitch]) } else { figure }, options)
}
