//! What a command prints, and the status that it ends with.

use std::io::{self, Write};

use anyhow::Result;

use crate::text::printable;

/// The greater of two is the one to end with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success,
    /// `check` has found a defect, or `diff` a difference.
    Found,
    Failure,
    WrongUsage,
}

impl From<Status> for std::process::ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Success => 0,
            Status::Failure => 1,
            Status::WrongUsage => 2,
            Status::Found => 3,
        })
    }
}

/// A reader that has left, as a previewer does when the selection moves on, is no error.
pub fn print(output: impl AsRef<[u8]>) -> Result<Status> {
    // Asking turns on the console's processing of colour codes.
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    match io::stdout().write_all(output.as_ref()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(Status::Success),
    }
}

/// Writes a line to standard error.
pub fn complain(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Rows of a name and a value, with the values in line.
pub fn table(rows: &[(impl AsRef<str>, String)]) -> String {
    let width = rows.iter().map(|(name, _)| name.as_ref().len()).max().unwrap_or(0);
    rows.iter().map(|(name, value)| format!("{:width$}  {value}\n", name.as_ref())).collect()
}

/// Without the digits that widening would make up: 0.1, not 0.10000000149.
pub fn widened(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}
