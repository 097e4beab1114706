//! The view as square pixels.

use glam::IVec2;

use super::Viewport3D;
use super::render::Shot;
use crate::cells::screen::Quality;
use crate::raster::plan::Plan;
use crate::raster::target::{Target, Window};

/// What is measured in cells, such as the axis gizmo, takes a cell to be this many pixels high.
const PIXELS_PER_ROW: f64 = 16.0;

/// Rows of sRGB and alpha bytes, top row first. See [`Viewport3D::render_image`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Four bytes for each pixel. Alpha is not multiplied in.
    pub rgba: Vec<u8>,
}

impl Image {
    /// The longest side that [`Viewport3D::render_image`] makes.
    pub const MAX_SIDE: u32 = 8192;
}

impl Viewport3D {
    /// Draws the view in square pixels, fitted as a pane of that shape would be.
    ///
    /// Sides are kept within 1 to [`Image::MAX_SIDE`]. Without a background, uncovered pixels
    /// are clear. Labels and other text are left out.
    #[must_use]
    pub fn render_image(&mut self, width: u32, height: u32) -> Image {
        let size = IVec2::from([width, height].map(|side| side.clamp(1, Image::MAX_SIDE) as i32));
        self.fit_camera();
        let (Self { scene, settings, .. }, cache) = (&*self, &mut *self.cache.lock());
        cache.image_instances.update(scene);
        self.grow_fit(cache.image_instances.bounds());
        let camera = self.camera.clone();
        self.fit_to_pane(&camera, f64::from(size.x) / f64::from(size.y));
        let window = Window { pane: size, offset: IVec2::ZERO, size };
        let target = &match self.settings.quality {
            Quality::Fast => Target::pixels(window, 1),
            Quality::Balanced => Target::pixels(window, 2).coarsely_shaded(),
            Quality::Best => Target::pixels(window, 3),
        };
        let plan = &Plan::new(&settings.raster_options(), target);
        cache.builds.request(&cache.image_instances, plan);
        cache.image_instances.cut(plan.capped_section());
        let pane_rows = f64::from(size.y) / PIXELS_PER_ROW;
        let (shot, mut rgba) = (Shot { scene, guides: &[], camera: &camera, settings, pane_rows }, Vec::new());
        cache.renderer.render(shot, &cache.image_instances, target, plan).resolve(settings.background, &mut rgba);
        Image { width: size.x as u32, height: size.y as u32, rgba }
    }
}
