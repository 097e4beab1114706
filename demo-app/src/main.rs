//! `viewport3d`: browse, preview and inspect 3D models in the terminal.

// Each module imports only from those in the groups above it.
mod describe;
mod samples;
mod text;

mod coloring;
mod converters;
mod legend;
mod section;

mod action;
mod catalog;
mod cli;
mod config;
mod export;

mod joints;
mod keymap;
mod worker;

mod state;

mod commands;
mod ui;
mod update;

mod pacer;
mod tty;

mod app;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use self::cli::{Cli, Command};
use self::commands::UsageError;

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        // It quotes the arguments, which may be file names.
        Err(error) if error.use_stderr() => return fail(error.render().to_string().lines(), 2),
        Err(help) => help.exit(),
    };
    match run(cli).and_then(|output| print(&output)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => fail([format!("viewport3d: {error:#}").as_str()], if error.is::<UsageError>() { 2 } else { 1 }),
    }
}

/// Returns what to print.
fn run(cli: Cli) -> Result<String> {
    match cli.command {
        None => app::browse(&cli.paths, cli.view),
        Some(Command::Calibrate) => app::calibrate(cli.view),
        Some(Command::Render { file, output, view }) => commands::render::run(&file, output.as_deref(), &view),
        Some(Command::Info { file, json }) => commands::info::run(&file, json),
        Some(Command::Doctor { json }) => Ok(commands::doctor::run(json)),
        Some(Command::Bench { file, frames, threads, json, view }) => {
            commands::bench::run(&file, frames, threads, json, &view)
        }
        Some(Command::Samples { folder }) => samples::write_all(&folder).map(|()| String::new()),
        Some(Command::Completions { shell }) => commands::manual::completions(shell),
        Some(Command::Man) => commands::manual::man_page(),
    }
}

/// A reader that has left, as a previewer does when the selection moves on, is no error.
fn print(output: &str) -> Result<()> {
    match io::stdout().write_all(output.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => Ok(other?),
    }
}

fn fail<'a>(lines: impl IntoIterator<Item = &'a str>, status: u8) -> ExitCode {
    for line in lines {
        let _ = writeln!(io::stderr(), "{}", text::printable(line));
    }
    ExitCode::from(status)
}
