//! How far away the terminal is.

use super::identity::Environment;
use crate::basics::choice::choice;

choice! {
    /// What lies between the program and the terminal. An app sets the pace of its frames by it.
    ///
    /// ```no_run
    /// # use ratatui_viewport3d::terminal::Link;
    /// # use ratatui_viewport3d::{TerminalProfile, Viewport3D};
    /// let profile = TerminalProfile::detect();
    /// let view = Viewport3D::new().with_low_bandwidth(profile.link() != Link::Local);
    /// ```
    Link {
        /// The terminal is on this machine.
        Local = "local",
        /// It may be on another. Its answer to a question for the cursor tells when a frame has arrived.
        Remote = "remote",
        /// It may be on another, and nothing tells when a frame has arrived. A multiplexer answers in the terminal's place.
        Unmeasurable = "unmeasurable",
    }
}

pub(super) fn is_over_ssh(variable: Environment) -> bool {
    ["SSH_CONNECTION", "SSH_TTY"].into_iter().any(|name| variable(name).is_some())
}

/// Without a desktop there is some link, as to a container or a web page, even if it is not ssh.
pub(super) fn is_on_this_machine(variable: Environment) -> bool {
    let has_desktop = cfg!(any(target_os = "macos", windows))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WT_SESSION"].into_iter().any(|name| variable(name).is_some());
    has_desktop && !is_over_ssh(variable)
}
