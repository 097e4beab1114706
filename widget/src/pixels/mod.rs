//! RGBA bytes in, cells that show them through a terminal's image protocol out.

// Each module imports only from those in the groups above it.
mod bitmap;
pub(crate) mod carrier;
pub(crate) mod format;
mod palette;

mod margins;

mod quantize;

mod payload;
mod sixel;

mod iterm2;
pub(crate) mod kitty;

pub(crate) mod picture;

pub(crate) mod pane;
