//! What lies between the program and the terminal's glass, as far as images must allow for it.

#![cfg_attr(not(all(feature = "pixels", feature = "terminal")), allow(dead_code))]

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Route {
    pub multiplexer: Option<Multiplexer>,
    /// Whether the terminal may be on another machine.
    pub is_remote: bool,
    /// Whether it reads an image from a file that it is told of.
    pub takes_files: bool,
    /// It would crop an image that is wider or higher.
    pub largest_image: Option<[u16; 2]>,
    /// Changes whenever it may have lost its images, so that they are sent again.
    pub attachment: u32,
}

/// One that passes images on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Multiplexer {
    /// `keeps_holes` if text shows through the clear pixels of a sixel image.
    Tmux {
        keeps_holes: bool,
    },
    Zellij,
}
