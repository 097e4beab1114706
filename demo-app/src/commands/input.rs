//! Loads the model that a command names.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use ratatui_viewport3d::Model;

use crate::cli::ReadOptions;
use crate::files::catalog::{Entry, STANDARD_INPUT, Source};
use crate::files::config;
use crate::files::converters::Converters;
use crate::files::reader::Reader;
use crate::subject::Subject;

/// The entry for a path on the command line. `-` is standard input, which is read now.
pub fn entry(path: &Path) -> Result<Entry> {
    const LIMIT: u64 = 2 << 30;
    if path != Path::new("-") {
        return Ok(Entry::at(path.to_owned(), path.file_name().map_or(path, Path::new)));
    }
    let mut bytes = Vec::new();
    io::stdin().take(LIMIT + 1).read_to_end(&mut bytes).context("standard input cannot be read")?;
    ensure!(bytes.len() as u64 <= LIMIT, "standard input is over the limit of {LIMIT} bytes");
    Ok(Entry::unfiled(STANDARD_INPUT, Source::Piped(bytes.into())))
}

pub fn load(path: &Path, options: &ReadOptions) -> Result<Subject> {
    load_entry(path, &entry(path)?, &reader_for(path, options)?).map(Subject::new)
}

pub fn reader_for(file: &Path, options: &ReadOptions) -> Result<Reader> {
    // Damaged settings matter only to a file that needs them.
    let converters = config::converters()
        .or_else(|error| if Converters::default().takes(file) { Err(error) } else { Ok(Converters::default()) })?;
    Ok(Reader { converters, allowed_folders: options.allowed_folders.clone() })
}

/// `entry` is the one for `path`.
pub fn load_entry(path: &Path, entry: &Entry, reader: &Reader) -> Result<Model> {
    match entry.source() {
        Some(Source::Piped(bytes)) => Ok(reader.loader().load_bytes(bytes, STANDARD_INPUT)?),
        _ => load_file(path, reader),
    }
}

fn load_file(file: &Path, reader: &Reader) -> Result<Model> {
    if !reader.converters.takes(file) {
        return Ok(reader.loader().load(file)?);
    }
    let converted = convert(&reader.converters, file).with_context(|| file.display().to_string())?;
    let model = reader.loader_of_converted(file).load(converted);
    model.with_context(|| format!("{}: what the converter made cannot be read", file.display()))
}

/// A signal ends the converter first, since it is in a process group of its own.
fn convert(converters: &Converters, file: &Path) -> Result<PathBuf> {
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
