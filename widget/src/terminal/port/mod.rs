//! The terminal as a line of bytes both ways, for the few milliseconds of a query.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(super) use self::unix::{Port, has_input, send};
#[cfg(windows)]
pub(super) use self::windows::{Port, has_input, send};
