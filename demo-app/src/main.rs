//! `viewport3d`: browse, preview and inspect 3D models in the terminal.

// Each module imports only from those in the groups above it.
mod figure;
mod terminal;
mod text;

mod names;

mod subject;

mod cli;

mod export;
mod files;

mod commands;

mod browser;

use std::process::ExitCode;

use anyhow::Result;

use self::cli::{Cli, Command, UsageError};
use self::commands::output::{Status, complain, print};
use self::subject::findings::Criteria;

fn main() -> ExitCode {
    let status = match Cli::of_arguments(std::env::args_os().collect()) {
        Ok(cli) => run(cli).unwrap_or_else(|error| {
            complain(&format!("viewport3d: {}", text::error(&error)));
            if error.is::<UsageError>() { Status::WrongUsage } else { Status::Failure }
        }),
        // It quotes the arguments, which may be file names.
        Err(error) if error.use_stderr() => {
            error.render().to_string().lines().for_each(complain);
            Status::WrongUsage
        }
        Err(help) => help.exit(),
    };
    files::converters::remove_passing_results();
    status.into()
}

fn run(cli: Cli) -> Result<Status> {
    match cli.command {
        None => browser::browse(&cli.paths, cli.no_spin, cli.view).map(|()| Status::Success),
        Some(Command::Calibrate) => print(browser::calibrate(cli.view)?),
        Some(Command::Render { file, output, views, turntable, view }) => {
            commands::render::run(&file, output.as_deref(), views, turntable, &view)
        }
        Some(Command::Check { files, json, up, min_wall, read }) => {
            commands::check::run(&files, json, Criteria { up, min_wall }, &read)
        }
        Some(Command::Diff { diff, view }) => {
            commands::diff::run(&diff, &view, |pair| browser::compare(pair, diff.side_by_side, view.clone()))
        }
        Some(Command::Info { file, json, read }) => print(commands::info::run(&file, json, &read)?),
        Some(Command::Doctor { json }) => print(commands::doctor::run(json)),
        Some(Command::Bench { file, frames, threads, json, view }) => {
            print(commands::bench::run(&file, frames, threads, json, &view)?)
        }
        Some(Command::Samples { folder }) => files::samples::write_all(&folder).map(|()| Status::Success),
        Some(Command::Completions { shell }) => print(commands::manual::completions(shell)?),
        Some(Command::Man) => print(commands::manual::man_page()?),
    }
}
