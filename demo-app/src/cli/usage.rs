//! Options that cannot apply together with others. They are refused, never ignored.

use std::fmt::{self, Display};

use ratatui_viewport3d::Glyphs;
use ratatui_viewport3d::camera::Projection;
use ratatui_viewport3d::screen::ColorDepth;

use super::view::ViewOptions;

/// Those that change what is compared, and not only how it is shown.
const FOR_COMPARING: [&str; 8] = ["only", "hide", "layer", "one-layer", "joint", "clip", "time", "allow-folder"];

/// A mistake on the command line that only shows once the options are put together.
#[derive(Debug)]
pub struct UsageError(pub String);

impl Display for UsageError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

impl ViewOptions {
    /// Refuses the first option that was given and `is_idle`, by its long name.
    fn refuse(&self, is_idle: impl Fn(&str) -> bool, reason: &str) -> Result<(), UsageError> {
        let idle = self.given.iter().find(|name| is_idle(name));
        idle.map_or(Ok(()), |name| Err(UsageError(format!("--{name} {reason}"))))
    }

    /// For any picture of one model.
    pub fn suit_one_model(&self) -> Result<(), UsageError> {
        let is_paint = |name: &str| self.check && matches!(name, "color-by" | "color-map" | "color-range");
        self.refuse(is_paint, "cannot go with --check, whose colours show the defects")
    }

    /// For one that is saved or printed, and whose view therefore cannot be changed later.
    pub fn suit_a_picture(&self, is_image: bool) -> Result<(), UsageError> {
        let is_for_text = self.glyphs.0.is_some_and(|glyphs| glyphs != Glyphs::Pixels)
            || self.color.0.is_some_and(|depth| depth != ColorDepth::TrueColor);
        if is_image && is_for_text {
            return Err(UsageError("--glyphs and --color are for text, not for an image".into()));
        }
        self.refuse(|name| name == "low-bandwidth" && is_image, "is for text, not for an image")?;
        let is_fitted_flat = self.projection == Some(Projection::Orthographic) && self.distance.is_none();
        self.refuse(|name| name == "fov" && is_fitted_flat, "has no effect on an orthographic view that is fitted")
    }

    pub fn suit_four_views(&self) -> Result<(), UsageError> {
        let has_perspective = self.projection.is_some_and(|projection| projection != Projection::Orthographic);
        let is_idle =
            |name: &str| matches!(name, "fov" | "distance" | "fit") || name == "projection" && has_perspective;
        self.refuse(is_idle, "cannot go with --views, which are orthographic and fitted at one scale")
    }

    pub fn suit_a_comparison(&self, has_picture: bool, shows_own_colors: bool) -> Result<(), UsageError> {
        self.refuse(|name| name == "check", "is for one model")?;
        self.refuse(|name| !has_picture && !FOR_COMPARING.contains(&name), "is for a picture: add --output")?;
        let is_paint = |name: &str| matches!(name, "color-by" | "color-range") && !shows_own_colors;
        self.refuse(is_paint, "needs --side-by-side: overlaid, the colours show the distance")
    }
}
