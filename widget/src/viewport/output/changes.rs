//! Tells a frame from the one before it.

use ratatui_core::layout::Rect;

use crate::camera::Camera;
use crate::viewport::content::Content;
use crate::viewport::settings::Settings;
use crate::viewport::tooltip::Tooltip;

/// Where a frame goes in the buffer.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::viewport) struct Areas {
    pub pane: Rect,
    /// The part of the pane that is drawn.
    pub visible: Rect,
    /// Where text may go.
    pub text: Rect,
}

/// How a frame may cut corners. It does so only during motion, and a frame without a change makes up for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::viewport) enum Pace {
    Still,
    /// Pixels are not smoothed.
    Moving,
    /// Cells stand in for pixels, and keep or share their colours.
    SavingBytes,
}

/// From this many changed frames in a row, more are likely to follow, as when an app turns the camera itself.
const STREAM_FRAMES: u8 = 3;
/// With more cells, one exact frame would hold up a slow link, even at the end of a motion.
const LARGE_PANE: u32 = 5000;

/// All that a frame depends on.
#[derive(PartialEq)]
pub(in crate::viewport) struct Snapshot {
    revision: u64,
    camera: Camera,
    settings: Settings,
    tooltip: Option<Tooltip>,
    areas: Areas,
    pub pending_builds: usize,
}

impl Snapshot {
    pub fn new(content: Content, areas: Areas, pending_builds: usize) -> Self {
        let Content { scene, camera, settings, .. } = content;
        Self {
            revision: scene.revision(),
            camera: camera.clone(),
            settings: *settings,
            tooltip: content.tooltip.cloned(),
            areas,
            pending_builds,
        }
    }

    /// Whether `content` would look the same in the same areas.
    pub fn shows(&self, content: Content) -> bool {
        self.revision == content.scene.revision()
            && self.settings == *content.settings
            && self.tooltip.as_ref() == content.tooltip
            && self.camera.shows_the_same_as(content.camera)
    }

    /// Whether more frames are likely to follow this one at once.
    pub fn is_streaming(&self, before: Option<&Self>, changes_in_a_row: u8) -> bool {
        // A camera that has just come to rest ends the stream.
        let has_stopped = before.is_some_and(|before| before.camera.is_moving());
        self.camera.is_moving() || changes_in_a_row >= STREAM_FRAMES && !has_stopped
    }

    pub fn pace_since(&self, before: Option<&Self>) -> Pace {
        match before {
            None => Pace::Still,
            Some(_) if self.settings.low_bandwidth && self.areas.visible.area() > LARGE_PANE => Pace::SavingBytes,
            Some(before) if before.camera.is_moving() && !self.camera.is_moving() => Pace::Still,
            Some(_) if self.settings.low_bandwidth => Pace::SavingBytes,
            Some(before) if self.camera.is_moving() || before.revision != self.revision => Pace::Moving,
            Some(_) => Pace::Still,
        }
    }
}
