//! One frame: place the scene, rasterize it, fit the cells, write them, add the text.

use glam::IVec2;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::widgets::Widget;

use super::labels::Labels;
use super::settings::Settings;
use super::{Subject, Viewport3D, background, guides};
use crate::camera::Camera;
use crate::camera::lens::Lens;
use crate::cells::Sheet;
use crate::cells::encode::{Encoder, has_fine_lines};
use crate::cells::screen::Quality;
use crate::cells::write::Writer;
use crate::raster::canvas::Dots;
use crate::raster::options::Coverage;
use crate::raster::placed::PlacedList;
use crate::raster::view::Target;
use crate::raster::{Guide, Job, Picture, Rasterizer};
use crate::scene::Scene;

const MOST_CELLS: (u16, u16) = (2048, 1024);

/// What is kept from one frame to the next.
#[derive(Default)]
pub(super) struct Studio {
    pub placed: PlacedList,
    rasterizer: Rasterizer,
    guides: Vec<Guide>,
    sheet: Sheet,
    labels: Labels,
    /// What the sheet and the labels show.
    shown: Option<Snapshot>,
    #[cfg(feature = "pixels")]
    pub pixels: super::pixels::Pixels,
}

/// All that a frame depends on.
#[derive(PartialEq)]
struct Snapshot {
    revision: u64,
    camera: Camera,
    settings: Settings,
    pane: Rect,
    visible: Rect,
    /// Of the meshes whose edges a background thread is still finding.
    pending_edges: usize,
}

impl Studio {
    #[cfg(feature = "pixels")]
    pub fn forget_frame(&mut self) {
        self.shown = None;
    }

    /// `placed` must be up to date.
    pub fn rasterize(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        settings: &Settings,
        target: &Target,
        pane_rows: f64,
    ) -> Picture<'_> {
        let lens = &camera.lens();
        guides::collect(settings, camera, &self.placed.bounds, pane_rows, &mut self.guides);
        let options = &settings.raster_options();
        self.rasterizer.draw(&Job {
            placed: &self.placed,
            lights: scene.lights(),
            guides: &self.guides,
            lens,
            target,
            options,
        })
    }
}

impl Widget for &mut Viewport3D {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        self.pane = self.block.as_ref().map_or(area, |block| block.inner(area));
        if let Some(block) = &self.block {
            block.render(area, buffer);
        }
        let mut visible = self.pane.intersection(buffer.area);
        (visible.width, visible.height) = (visible.width.min(MOST_CELLS.0), visible.height.min(MOST_CELLS.1));
        if visible.is_empty() {
            return;
        }
        let aspect = f64::from(self.settings.screen.cell_aspect().height_over_width());
        self.camera.pane_shape = f64::from(self.pane.width) / (f64::from(self.pane.height) * aspect);
        self.place_scene();

        let snapshot = Snapshot {
            revision: self.scene.revision(),
            camera: self.camera.clone(),
            settings: self.settings,
            pane: self.pane,
            visible,
            pending_edges: background::request(self.studio.placed.entries(), &self.settings.raster_options()),
        };
        let changed = self.studio.shown.as_ref() != Some(&snapshot);
        self.studio.shown = Some(snapshot);
        if changed {
            self.studio.labels.lay_out(&self.scene, &self.studio.placed, &self.camera, &self.settings, self.pane);
        }

        let writer = Writer::new(&self.settings.screen, self.settings.background);
        let mut paper = buffer[(visible.x, visible.y)].clone();
        writer.clear(&mut paper);
        if !self.draw_pixels(visible, changed, buffer) {
            if changed {
                self.draw_cells(visible);
            }
            self.studio.sheet.write(&writer, visible, buffer);
        }
        self.studio.labels.write(&writer, &paper, visible, buffer);
        #[cfg(feature = "pixels")]
        self.studio.pixels.finish_frame(visible, buffer);
    }
}

impl Viewport3D {
    /// Brings the list of parts, and the camera's first fit, up to date.
    pub(super) fn place_scene(&mut self) {
        self.studio.placed.update(&self.scene);
        if self.subject == Subject::Nothing && !self.studio.placed.bounds.is_empty() {
            self.refit();
        } else if self.camera.framing.up != self.camera.up() {
            self.frame_subject();
        }
    }

    /// Builds now, on this thread, the detail levels and edge lists that the present scene and
    /// settings use. Call it before a single frame that must be final, such as a snapshot.
    pub fn prepare(&mut self) {
        self.place_scene();
        background::finish(self.studio.placed.entries(), &self.settings.raster_options());
    }

    /// The camera's lens for the last pane.
    pub(super) fn lens(&self) -> Lens {
        self.camera.lens()
    }

    /// A target of one tile for each cell of the pane.
    pub(super) fn cell_target(&self, visible: Rect) -> Target {
        let screen = &self.settings.screen;
        let dots = screen.glyphs().dots();
        let grid = match self.settings.quality {
            // An outline one fine sample thick would be lost in the fit.
            _ if self.coverage() == Coverage::Inclusive => dots,
            Quality::Fast => dots,
            Quality::Balanced => IVec2::new(4, 8),
            Quality::Best => IVec2::new(8, 16),
        };
        let fine = Dots::new(IVec2::new(2, 4), grid);
        let own = Dots::new(dots, grid);
        let pair = |x: u16, y: u16| IVec2::new(x.into(), y.into());
        Target {
            pane: pair(self.pane.width, self.pane.height),
            offset: pair(visible.x - self.pane.x, visible.y - self.pane.y),
            size: pair(visible.width, visible.height),
            samples_per_tile: grid,
            ink: if has_fine_lines(screen, grid) { fine } else { own },
            fine,
            splat: if grid.y >= 4 { fine } else { own },
            // Two thirds of a cell's height keep the picture over 35 dB from full detail.
            grain: if grid.y >= 8 { 0.65 * grid.y as f32 } else { 1.35 },
            shows_bands: grid.y > 8,
        }
    }

    fn draw_cells(&mut self, visible: Rect) {
        let (target, parallel) = (self.cell_target(visible), self.parallel());
        let Self { scene, camera, settings, studio, .. } = self;
        let encoder =
            Encoder::new(studio.rasterizer.level, &settings.screen, target.samples_per_tile, settings.background);
        let mut sheet = std::mem::take(&mut studio.sheet);
        let picture = studio.rasterize(scene, camera, settings, &target, target.pane.y.into());
        sheet.encode(&picture, &encoder, target.size, parallel);
        if settings.low_bandwidth {
            sheet.economize(&picture, settings.raster_options().backdrop);
        }
        studio.sheet = sheet;
    }

    #[cfg(not(feature = "pixels"))]
    fn draw_pixels(&mut self, _: Rect, _: bool, _: &mut Buffer) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use crate::model::mesh::Mesh;
    use crate::raster::options::Look;
    use crate::viewport::Viewport3D;

    /// Only fused multiply-adds in the shading may differ between processors.
    #[test]
    fn the_widest_instructions_draw_what_the_plainest_do() {
        for look in [Look::Studio, Look::Clay, Look::XRay] {
            let [widest, plainest] = [fearless_simd::Level::new(), fearless_simd::Level::baseline()].map(|level| {
                let mut view = Viewport3D::new().with_model(Mesh::torus(1.0, 0.4)).with_look(look);
                view.studio.rasterizer.level = level;
                view.render_image(90, 60).rgba
            });
            assert!(widest.iter().any(|&byte| byte > 0));
            assert!(widest.iter().zip(plainest).all(|(one, other)| one.abs_diff(other) <= 1), "{look}");
        }
    }
}
