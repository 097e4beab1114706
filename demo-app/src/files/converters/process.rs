//! Runs a converter away from the terminal, until it ends, takes too long or is no longer wanted.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::process::{Child, Command, Stdio};
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::text::printable;

const POLL: Duration = Duration::from_millis(15);
/// How much of the end of its output is searched for the reason of a failure.
const TAIL_BYTES: u64 = 4096;

/// Each run holds it for reading.
static RUNNING: RwLock<()> = RwLock::new(());
static IS_STOPPING: AtomicBool = AtomicBool::new(false);

/// Ends the converters that are running, waits for that, and lets no more start. They would outlive the program.
pub fn stop_all() {
    IS_STOPPING.store(true, Ordering::Relaxed);
    drop(RUNNING.write());
}

/// Returns its last words, to end a sentence with.
pub fn run(mut command: Command, limit: Duration, go_on: &dyn Fn() -> bool) -> Result<String> {
    let _running = RUNNING.read();
    let program = command.get_program().to_string_lossy().into_owned();
    ensure!(!IS_STOPPING.load(Ordering::Relaxed), "the program is ending");
    // Unlike a pipe, a file never fills up.
    let mut log = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
    // In a group of its own, whatever it starts can be ended with it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = match command.spawn() {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            bail!("the converter {program} was not found: install it, or give its full path in the settings")
        }
        other => other.with_context(|| format!("the converter {program} cannot be started"))?,
    };
    let start = Instant::now();
    loop {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(last_words(&mut log)),
            Some(status) => bail!("{program} failed ({status}){}", last_words(&mut log)),
            None if start.elapsed() > limit => {
                end(&mut child);
                bail!(
                    "{program} was stopped at the time limit of {} s: `converter_seconds` in the settings changes it",
                    limit.as_secs()
                );
            }
            None if !go_on() || IS_STOPPING.load(Ordering::Relaxed) => {
                end(&mut child);
                bail!("converting was cancelled");
            }
            None => std::thread::sleep(POLL),
        }
    }
}

fn end(child: &mut Child) {
    // Either fails only if there is nothing left to end.
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(rustix::process::Pid::from_child(child), rustix::process::Signal::KILL);
    let _ = child.kill().and_then(|()| child.wait());
}

/// The last line that speaks of an error, or else the last line.
fn last_words(log: &mut File) -> String {
    let start = log.metadata().map_or(0, |metadata| metadata.len().saturating_sub(TAIL_BYTES));
    let mut bytes = Vec::new();
    let _ = log.seek(SeekFrom::Start(start)).and_then(|_| log.take(TAIL_BYTES).read_to_end(&mut bytes));
    let text = String::from_utf8_lossy(&bytes);
    let mut lines = text.lines().rev().map(str::trim).filter(|line| !line.is_empty());
    let line = lines.clone().find(|line| line.to_lowercase().contains("error")).or_else(|| lines.next());
    line.map_or_else(String::new, |line| format!(": {}", printable(&line.chars().take(200).collect::<String>())))
}
