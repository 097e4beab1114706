//! kitty's graphics protocol.

#[cfg(feature = "terminal")]
pub(crate) mod files;
pub(super) mod id;

pub(super) mod commands;
pub(crate) mod placeholders;
