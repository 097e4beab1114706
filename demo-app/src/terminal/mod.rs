//! The terminal's modes, the signals that must restore them, and the pace of frames.

pub(crate) mod pacer;
pub(crate) mod signals;
pub(crate) mod throughput;
pub(crate) mod tty;
