//! What to draw.

use super::settings::Settings;
use super::text::layer::Caption;
use super::tooltip::Tooltip;
use crate::camera::Camera;
use crate::raster::lines::Guide;
use crate::scene::Scene;

/// A viewport's own scene, or a chart's with its walls and ticks.
#[derive(Clone, Copy)]
pub(crate) struct Content<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub settings: &'a Settings,
    /// Lines and text besides those that the settings ask for. They must follow from the scene's revision, the
    /// camera, the settings and the areas alone, since only those tell a new frame from the last.
    pub guides: &'a [Guide],
    pub captions: &'a [Caption],
    pub tooltip: Option<&'a Tooltip>,
}
