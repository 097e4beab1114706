//! One frame: plan it, bring the instances up to date, rasterize them, fit the cells, add the text.

use glam::IVec2;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::widgets::Widget;

use super::Viewport3D;
use super::builds::Builds;
use super::guides;
use super::labels::Labels;
use super::settings::Settings;
use crate::camera::Camera;
use crate::cells::encode::{Encoder, has_braille_lines};
use crate::cells::grid::CellGrid;
use crate::cells::screen::Quality;
use crate::cells::write::Writer;
use crate::raster::geometry::instances::Instances;
use crate::raster::lines::Guide;
use crate::raster::options::Coverage;
use crate::raster::picking::Picker;
use crate::raster::plan::Plan;
use crate::raster::target::picture::Picture;
use crate::raster::target::{Target, Window};
use crate::raster::{Job, Rasterizer};
use crate::scene::Scene;

const MOST_CELLS: (u16, u16) = (2048, 1024);

/// What is kept from one frame to the next.
#[derive(Default)]
pub(super) struct FrameCache {
    /// Of the last frame in the pane, which picking speaks of.
    pub instances: Instances,
    /// Of the last image, which must not disturb those. The next frame lets go of its models.
    pub image_instances: Instances,
    pub builds: Builds,
    pub renderer: Renderer,
    cells: CellGrid,
    pub labels: Labels,
    /// What the cells and the labels show.
    pub shown: Option<Snapshot>,
    pub picker: Option<Picker>,
    /// Whether the last frame cut a corner because of its pace.
    pub is_inexact: bool,
    #[cfg(feature = "pixels")]
    pub pixels: super::pixels::PixelCache,
}

/// How a frame may cut corners. It does so only during motion, and a frame without a change makes up for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    Still,
    /// Pixels are not smoothed.
    Moving,
    /// Cells stand in for pixels, and keep or share their colours.
    SavingBytes,
}

/// All that a frame depends on.
#[derive(PartialEq)]
pub(super) struct Snapshot {
    revision: u64,
    camera: Camera,
    settings: Settings,
    pane: Rect,
    visible: Rect,
    pending_edge_lists: usize,
}

/// The rasterizer, with the guides that are drawn around the scene.
#[derive(Default)]
pub(super) struct Renderer {
    rasterizer: Rasterizer,
    guides: Vec<Guide>,
}

/// What is drawn, and how it is seen.
#[derive(Clone, Copy)]
pub(super) struct Shot<'a> {
    pub scene: &'a Scene,
    pub instances: &'a Instances,
    pub camera: &'a Camera,
    pub settings: &'a Settings,
    /// The height of the pane in cells, which sets the size of the axis gizmo.
    pub pane_rows: f64,
}

impl Renderer {
    pub fn render(&mut self, shot: Shot, target: &Target, plan: &Plan) -> Picture<'_> {
        let Shot { scene, instances, camera, settings, pane_rows } = shot;
        guides::collect(settings, camera, &instances.bounds(), pane_rows, &mut self.guides);
        let (lens, ground) = (&camera.lens(), guides::ground(settings, &camera.framing));
        self.rasterizer.render(&Job {
            instances,
            lights: scene.lights(),
            guides: &self.guides,
            ground,
            lens,
            target,
            plan,
        })
    }
}

impl Widget for &mut Viewport3D {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Some(visible) = self.lay_out(area, buffer) else { return };
        let target = &self.cell_target(visible);
        let plan = Plan::new(&self.settings.raster_options(), target);
        self.fit_camera();
        self.camera.view_fit = self.new_view_fit(&self.camera).or(self.camera.view_fit);
        self.cache.instances.update(&self.scene);
        self.cache.image_instances = Instances::default();
        self.cache.builds.request(&self.cache.instances, &plan);
        self.cache.instances.cut(plan.capped_section());

        let before = self.cache.shown.replace(self.snapshot(visible));
        let changed = before != self.cache.shown;
        if changed {
            let picker = self.cache.picker.insert(Picker { lens: self.camera.lens(), plan });
            self.cache.labels.lay_out(
                &self.scene,
                &self.cache.instances,
                picker,
                &self.camera,
                &self.settings,
                self.pane,
            );
        }

        let writer =
            Writer::new(&self.settings.cell_screen(), self.settings.background).over_painted(self.settings.backdrop);
        let mut blank = buffer[(visible.x, visible.y)].clone();
        writer.clear(&mut blank);
        let was_inexact = std::mem::take(&mut self.cache.is_inexact);
        let pace = if changed { Some(self.pace_since(before.as_ref())) } else { was_inexact.then_some(Pace::Still) };
        if !self.draw_pixels(target.window, visible, pace, buffer) {
            if let Some(pace) = pace {
                self.draw_cells(target, &plan, pace == Pace::SavingBytes);
            }
            self.cache.cells.write(&writer, visible, buffer);
        }
        self.cache.labels.write(&writer, &blank, visible, buffer);
        #[cfg(feature = "pixels")]
        self.cache.pixels.encoder.finish_frame(visible, buffer);
    }
}

impl Viewport3D {
    /// Whether another frame would improve on the last, even if nothing changes: the last one
    /// [saved bytes](Self::set_low_bandwidth), was moving and so left its pixels jagged, or lacks
    /// edges or caps that are still being found.
    ///
    /// An app that draws only after a change should go on drawing while this is true.
    #[must_use]
    pub fn needs_redraw(&self) -> bool {
        self.cache.shown.as_ref().is_some_and(|shown| self.cache.is_inexact || shown.pending_edge_lists > 0)
    }

    /// Draws the block, and returns the cells of the pane that are in the buffer, if any are.
    fn lay_out(&mut self, area: Rect, buffer: &mut Buffer) -> Option<Rect> {
        self.pane = self.block.as_ref().map_or(area, |block| block.inner(area));
        if let Some(block) = &self.block {
            block.render(area, buffer);
        }
        let mut visible = self.pane.intersection(buffer.area);
        (visible.width, visible.height) = (visible.width.min(MOST_CELLS.0), visible.height.min(MOST_CELLS.1));
        if visible.is_empty() {
            (self.cache.shown, self.cache.picker) = (None, None);
            return None;
        }
        let aspect = f64::from(self.settings.screen.cell_aspect().height_over_width());
        self.camera.pane_shape = f64::from(self.pane.width) / (f64::from(self.pane.height) * aspect);
        Some(visible)
    }

    fn pace_since(&self, before: Option<&Snapshot>) -> Pace {
        match before {
            None => Pace::Still,
            Some(before) if before.camera.is_moving() && !self.camera.is_moving() => Pace::Still,
            Some(_) if self.settings.low_bandwidth => Pace::SavingBytes,
            Some(before) if self.camera.is_moving() || before.revision != self.scene.revision() => Pace::Moving,
            Some(_) => Pace::Still,
        }
    }

    fn snapshot(&self, visible: Rect) -> Snapshot {
        Snapshot {
            revision: self.scene.revision(),
            camera: self.camera.clone(),
            settings: self.settings,
            pane: self.pane,
            visible,
            pending_edge_lists: self.cache.builds.pending_edge_lists,
        }
    }

    /// A target of one tile for each cell of the pane.
    fn cell_target(&self, visible: Rect) -> Target {
        let screen = &self.settings.cell_screen();
        let dots = screen.glyphs().dots();
        // An inclusive outline one fine sample thick would be lost in the fit.
        let quality = if self.coverage() == Coverage::Inclusive { Quality::Fast } else { self.settings.quality };
        let grid = match quality {
            Quality::Fast => dots,
            Quality::Balanced => IVec2::new(4, 8),
            Quality::Best => IVec2::new(8, 16),
        };
        let pair = |x: u16, y: u16| IVec2::new(x.into(), y.into());
        let window = Window {
            pane: pair(self.pane.width, self.pane.height),
            offset: pair(visible.x - self.pane.x, visible.y - self.pane.y),
            size: pair(visible.width, visible.height),
        };
        let target = Target::cells(window, grid, dots, has_braille_lines(screen, grid));
        if quality == Quality::Balanced { target.coarsely_shaded() } else { target }
    }

    fn draw_cells(&mut self, target: &Target, plan: &Plan, saves_bytes: bool) {
        let Self { scene, camera, settings, cache, .. } = self;
        let shot =
            Shot { scene, instances: &cache.instances, camera, settings, pane_rows: target.window.pane.y.into() };
        let picture = &cache.renderer.render(shot, target, plan);
        cache.cells.encode(
            picture,
            &Encoder::new(picture.level, &settings.cell_screen(), target.samples_per_tile, settings.background)
                .with_cutouts(picture.has_cutouts),
        );
        cache.is_inexact |= saves_bytes && cache.cells.save_bytes(picture, plan.backdrop);
    }

    #[cfg(not(feature = "pixels"))]
    fn draw_pixels(&mut self, _: Window, _: Rect, _: Option<Pace>, _: &mut Buffer) -> bool {
        false
    }
}

/// Only x86 has instructions beyond its baseline to choose from.
#[cfg(all(test, target_arch = "x86_64", not(target_feature = "sse4.2")))]
mod tests {
    use fearless_simd::Level;

    use crate::model::mesh::Mesh;
    use crate::raster::options::Look;
    use crate::viewport::Viewport3D;

    /// Only fused multiply-adds in the shading may differ between processors.
    #[test]
    fn wider_instructions_draw_what_the_plainest_do() {
        let widest = Level::new();
        let sse4 = Level::Sse4_2(widest.as_sse4_2().expect("there is nothing to compare the baseline with"));
        for look in [Look::Studio, Look::Clay, Look::XRay] {
            let draw = |level| {
                let mut view = Viewport3D::new().with_model(Mesh::torus(1.0, 0.4)).with_look(look);
                view.cache.renderer.rasterizer.level = level;
                view.render_image(90, 60).rgba
            };
            let plainest = draw(Level::baseline());
            assert!(plainest.iter().any(|&byte| byte > 0));
            for level in [sse4, widest].into_iter().chain(widest.as_avx2().map(Level::Avx2)) {
                assert!(draw(level).iter().zip(&plainest).all(|(one, other)| one.abs_diff(*other) <= 1), "{look}");
            }
        }
    }
}
