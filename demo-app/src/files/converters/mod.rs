//! Other programs that turn what has no reader into a model. Only the user's settings name them.

mod cache;
mod command;
mod process;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use ratatui_viewport3d::{Archive, Format};
use toml_edit::{DocumentMut, Item};

pub use self::cache::remove_passing_results;
use self::command::Command;
pub use self::process::stop_all;

const DEFAULT_SECONDS: i64 = 120;
pub const NOT_FROM_ZIP: &str = "a converter cannot read from a zip file: unpack it first";

/// Extensions that are worth a converter, with the format's name and a program that has a recipe in the manual.
const ADVICE: [(&[&str], &str, &str); 4] = [
    (&["iges", "igs"], "IGES", "Gmsh"),
    (&["scad"], "OpenSCAD", "OpenSCAD"),
    (&["blend"], "A Blender file", "Blender"),
    (&["usd", "usda", "usdc", "usdz"], "USD", "Blender"),
];

#[derive(Debug, Default)]
pub struct Converters {
    /// By extension, in lower case. A mistake in one is reported when it is needed.
    commands: BTreeMap<String, Result<Command, String>>,
    seconds: Option<i64>,
    settings_path: PathBuf,
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn advice(path: &Path) -> Option<(&'static str, &'static str)> {
    let extension = extension(path);
    ADVICE
        .iter()
        .find(|(extensions, ..)| extensions.contains(&&*extension))
        .map(|&(_, format, program)| (format, program))
}

/// Whether a file surely includes no other. Only its own program could list those that it does.
fn stands_alone(path: &Path) -> bool {
    /// The entities by which an assembly names the files of its parts: in STEP, and by their numbers in IGES.
    const STEP_REFERENCES: [&str; 3] = ["DOCUMENT_FILE", "EXTERNAL_SOURCE", "EXTERNAL_IDENTIFICATION"];
    let is_reference: fn(&str) -> bool = match &*extension(path) {
        "usdz" => return true,
        "step" | "stp" => |line| STEP_REFERENCES.iter().any(|entity| line.contains(entity)),
        "iges" | "igs" => |line| line.starts_with("     416"),
        _ => return false,
    };
    let lines = File::open(path).map(|file| BufReader::new(file).split(b'\n'));
    lines.is_ok_and(|mut lines| lines.all(|line| line.is_ok_and(|line| !is_reference(&String::from_utf8_lossy(&line)))))
}

impl Converters {
    pub fn from_settings(document: &DocumentMut, settings_path: &Path) -> Self {
        let table = document.get("converters").and_then(Item::as_table_like);
        let command = |(key, item): (&str, &Item)| (key.trim_start_matches('.').to_lowercase(), Command::parse(item));
        Self {
            commands: table.iter().flat_map(|table| table.iter()).map(command).collect(),
            seconds: document.get("converter_seconds").and_then(Item::as_integer),
            settings_path: settings_path.to_owned(),
        }
    }

    /// Whether a file is to be converted, or could be once a converter is set. In a zip file, our own reader stands in.
    pub fn takes(&self, path: &Path) -> bool {
        let is_ours = || Format::from_path(path).is_some() && path.parent().and_then(Archive::root_of).is_some();
        self.commands.contains_key(&extension(path)) && !is_ours() || advice(path).is_some()
    }

    /// Returns the model that the converter made, now or earlier. `afresh` passes over the cache.
    pub fn convert(&self, path: &Path, afresh: bool, go_on: &dyn Fn() -> bool) -> Result<PathBuf> {
        let extension = extension(path);
        let settings = self.settings_path.display();
        let command = match (self.commands.get(&extension), advice(path)) {
            (Some(Ok(command)), _) => command,
            (Some(Err(mistake)), _) => bail!("the converter for .{extension} in {settings} {mistake}"),
            (None, advice) => {
                let (format, program) = advice.unwrap_or(("This format", "a converter"));
                bail!(
                    "{format} needs a converter: install {program}, and add it for `{extension}` under [converters] in {settings}, as docs/formats.md shows"
                )
            }
        };
        ensure!(path.parent().and_then(Archive::root_of).is_none(), NOT_FROM_ZIP);
        // An absolute path cannot be taken for an option.
        let input = std::path::absolute(path)?;
        let metadata = input.metadata().context("cannot be read")?;
        ensure!(metadata.is_file(), "cannot be read: it is not a regular file");
        let entry =
            cache::Entry::of((command, &input, metadata.len(), metadata.modified().ok()), stands_alone(&input))?;
        if let Some(model) = entry.model().filter(|_| !afresh) {
            return Ok(model);
        }
        let folder = entry.draft()?;
        let limit = Duration::from_secs(self.seconds.unwrap_or(DEFAULT_SECONDS).max(1).unsigned_abs());
        let last_words = process::run(command.with_paths(&input, folder.path()), limit, go_on)?;
        entry.keep(folder)?.with_context(|| format!("{} wrote no model{last_words}", command.program()))
    }
}
