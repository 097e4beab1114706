//! One frame: plan it, bring the instances up to date, rasterize them, fit the cells, add the text.

use glam::IVec2;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::widgets::Widget;

use super::builds::Builds;
use super::dimensions::{self, Measured};
use super::labels::{Caption, Labels};
use super::settings::Settings;
use super::text_layer::Claim;
use super::{Viewport3D, guides};
use crate::bounds::Bounds;
use crate::camera::Camera;
use crate::camera::lens::Lens;
use crate::cells::encode::{Encoder, has_braille_lines};
use crate::cells::grid::CellGrid;
use crate::cells::screen::{Quality, Screen};
use crate::cells::swatch::Swatches;
use crate::cells::write::Writer;
use crate::color::Rgb;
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
    pub measured: Measured,
    /// What the cells and the labels show.
    pub shown: Option<Snapshot>,
    pub picker: Option<Picker>,
    /// Whether the last frame cut a corner because of its pace.
    pub is_inexact: bool,
    /// Whether the last frame had no cell to draw in.
    was_empty: bool,
    pub has_new_block: bool,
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
    text_area: Rect,
    pending_builds: usize,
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
    /// Besides those that the settings ask for.
    pub guides: &'a [Guide],
    pub camera: &'a Camera,
    pub settings: &'a Settings,
    /// The box whose dimensions are shown; empty if none are.
    pub measured: Bounds,
    /// The height of the pane in cells, which sets the size of the axis gizmo.
    pub pane_rows: f64,
}

/// What a viewport shows: its own scene, or a chart's with its walls and ticks. Those must follow
/// from the scene's revision, the camera, the settings and the areas alone.
#[derive(Clone, Copy)]
pub(crate) struct Content<'a> {
    pub scene: &'a Scene,
    pub guides: &'a [Guide],
    pub captions: &'a [Caption],
    /// Where text may go. It holds the pane.
    pub text_area: Rect,
}

impl Renderer {
    pub fn render(&mut self, shot: Shot, instances: &Instances, target: &Target, plan: &Plan) -> Picture<'_> {
        let Shot { scene, camera, settings, pane_rows, .. } = shot;
        guides::collect(settings, camera, &instances.bounds(), pane_rows, &mut self.guides);
        self.guides.extend(shot.guides);
        let (lens, ground) = (&camera.lens(), guides::ground(settings, &camera.framing()));
        self.guides.extend(dimensions::lines(shot.measured, lens).flat_map(|line| line.guides(plan.backdrop)));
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

impl Widget for &Viewport3D {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let pane = self.draw_block(area, buffer);
        self.draw(Content { scene: &self.scene, guides: &[], captions: &[], text_area: pane }, pane, buffer);
    }
}

impl Widget for &mut Viewport3D {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        (&*self).render(area, buffer);
    }
}

impl Viewport3D {
    /// Whether the next frame may differ from the last: something has been changed since, the
    /// camera [is moving](Camera::is_moving), or the picture [is being refined](Self::is_refining).
    ///
    /// While it is false an app can sleep until its next event. A new area is for the app to notice.
    #[must_use]
    pub fn needs_redraw(&self) -> bool {
        self.is_stale(self.scene.revision())
    }

    /// Whether a later frame will improve on the last, even if nothing changes: the last one
    /// [saved bytes](Self::set_low_bandwidth), was moving and so left its pixels jagged, or lacks
    /// edges, caps or detail levels that are still being built.
    #[must_use]
    pub fn is_refining(&self) -> bool {
        let cache = self.cache.lock();
        cache.shown.as_ref().is_some_and(|shown| cache.is_inexact || shown.pending_builds > 0)
    }

    /// [`Self::needs_redraw`], for a scene at this revision.
    pub(crate) fn is_stale(&self, revision: u64) -> bool {
        let (is_refining, cache) = (self.is_refining(), self.cache.lock());
        let Some(shown) = &cache.shown else { return !cache.was_empty };
        let has_changed = shown.revision != revision || shown.camera != self.camera || shown.settings != self.settings;
        has_changed || cache.has_new_block || is_refining || self.camera.is_moving()
    }

    /// Returns the area inside the block.
    pub(crate) fn draw_block(&self, area: Rect, buffer: &mut Buffer) -> Rect {
        let Some(block) = &self.block else { return area };
        block.render(area, buffer);
        block.inner(area)
    }

    /// What the scene is seen against, or a guess.
    pub(crate) fn behind(&self) -> Rgb {
        self.settings.raster_options().backdrop
    }

    pub(crate) fn swatches(&self) -> Swatches {
        Swatches::new(self.settings.cell_screen(), self.settings.background)
    }

    pub(crate) fn has_text_at(&self, cell: Position) -> bool {
        self.cache.lock().labels.layer.claim_on(cell) == Claim::Taken
    }

    /// The width of some cells over their height, in true lengths.
    pub(crate) fn shape_of(&self, cells: Rect) -> f64 {
        let aspect = f64::from(self.settings.screen.cell_aspect().height_over_width());
        f64::from(cells.width) / (f64::from(cells.height) * aspect)
    }

    /// Fits the camera to `pane`, and returns the lens that a frame there will have, unless the fit grows.
    /// The pane must not be empty.
    pub(crate) fn fit_and_lens(&self, pane: Rect) -> Lens {
        self.fit_camera();
        self.fit_to_pane(&self.camera, self.shape_of(pane));
        self.camera.lens()
    }

    pub(crate) fn draw(&self, content: Content, pane: Rect, buffer: &mut Buffer) {
        let Self { camera, settings, .. } = self;
        let Content { scene, guides, captions, text_area } = content;
        let cache = &mut *self.cache.lock();
        let visible = drawable(pane, buffer);
        self.pane.set(pane);
        (cache.was_empty, cache.has_new_block) = (visible.is_empty(), false);
        if visible.is_empty() {
            (cache.shown, cache.picker) = (None, None);
            return;
        }

        // Plan, and bring the instances and the fit up to date.
        let target = &self.cell_target(pane, visible);
        let plan = Plan::new(&settings.raster_options(), target);
        cache.instances.update(scene);
        self.grow_fit(cache.instances.bounds());
        let picker = Picker { lens: self.fit_and_lens(pane), plan };
        cache.image_instances = Instances::default();
        cache.builds.request(&cache.instances, &plan);
        cache.instances.cut(plan.capped_section());

        // After a change, lay out the labels anew.
        let now = self.snapshot(content, pane, visible, cache.builds.pending);
        let before = cache.shown.replace(now);
        let measured = cache.measured.bounds(self, scene);
        let shot = Shot { scene, guides, camera, settings, measured, pane_rows: pane.height.into() };
        let was_inexact = std::mem::take(&mut cache.is_inexact);
        let pace = if before == cache.shown {
            was_inexact.then_some(Pace::Still)
        } else {
            cache.picker = Some(picker);
            cache.labels.lay_out(shot, captions, &cache.instances, &picker, [pane, drawable(text_area, buffer)]);
            Some(self.pace_since(before.as_ref(), scene.revision()))
        };

        // Rasterize, unless the last picture still holds. Then write it, and the labels over it.
        if let Some(pace) = pace {
            cache.draw(shot, target, &plan, visible, pace);
        }
        let writer = Writer::new(&settings.cell_screen(), settings.background).over_painted(settings.backdrop);
        cache.write(&writer, visible, buffer);
    }

    fn snapshot(&self, content: Content, pane: Rect, visible: Rect, pending_builds: usize) -> Snapshot {
        let Content { scene, text_area, .. } = content;
        let (camera, settings) = (self.camera.clone(), self.settings);
        Snapshot { revision: scene.revision(), camera, settings, pane, visible, text_area, pending_builds }
    }

    fn pace_since(&self, before: Option<&Snapshot>, revision: u64) -> Pace {
        match before {
            None => Pace::Still,
            Some(before) if before.camera.is_moving() && !self.camera.is_moving() => Pace::Still,
            Some(_) if self.settings.low_bandwidth => Pace::SavingBytes,
            Some(before) if self.camera.is_moving() || before.revision != revision => Pace::Moving,
            Some(_) => Pace::Still,
        }
    }

    /// A target of one tile for each cell of the pane.
    fn cell_target(&self, pane: Rect, visible: Rect) -> Target {
        let screen = &picture_screen(&self.settings, &self.scene);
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
            pane: pair(pane.width, pane.height),
            offset: pair(visible.x - pane.x, visible.y - pane.y),
            size: pair(visible.width, visible.height),
        };
        let target = Target::cells(window, grid, dots, has_braille_lines(screen, grid));
        if quality == Quality::Balanced { target.coarsely_shaded() } else { target }
    }
}

/// A print's lines fill its shape, and in braille that would be a dim screen of dots.
fn picture_screen(settings: &Settings, scene: &Scene) -> Screen {
    /// A print is its scene's subject, so a large scene need not be searched.
    const FIRST_OBJECTS: usize = 8;
    let (screen, mut objects) = (settings.cell_screen(), scene.iter().take(FIRST_OBJECTS));
    screen.with_fine_lines(screen.fine_lines() && objects.all(|(_, object)| object.model().layer_count() == 0))
}

/// The cells of `area` that are in the buffer, and not too many.
fn drawable(area: Rect, buffer: &Buffer) -> Rect {
    let visible = area.intersection(buffer.area);
    Rect { width: visible.width.min(MOST_CELLS.0), height: visible.height.min(MOST_CELLS.1), ..visible }
}

impl FrameCache {
    /// Makes an image where the screen asks for one and can show it, and otherwise cells.
    #[cfg_attr(not(feature = "pixels"), expect(unused_variables))]
    fn draw(&mut self, shot: Shot, target: &Target, plan: &Plan, visible: Rect, pace: Pace) {
        #[cfg(feature = "pixels")]
        if self.draw_pixels(shot, target.window, visible, pace) {
            return;
        }
        self.draw_cells(shot, target, plan, pace == Pace::SavingBytes);
    }

    fn write(&mut self, writer: &Writer, visible: Rect, buffer: &mut Buffer) {
        self.labels.layer.note_blanks(writer, buffer);
        #[cfg(feature = "pixels")]
        let is_in_pixels = self.write_pixels(visible, buffer);
        #[cfg(not(feature = "pixels"))]
        let is_in_pixels = false;
        if !is_in_pixels {
            self.cells.write(writer, visible, buffer);
        }
        self.labels.layer.write(writer, |at| self.color_at(at, visible), buffer);
        #[cfg(feature = "pixels")]
        self.pixels.encoder.finish_frame(visible, buffer);
    }

    fn draw_cells(&mut self, shot: Shot, target: &Target, plan: &Plan, saves_bytes: bool) {
        let (picture, settings) = (&self.renderer.render(shot, &self.instances, target, plan), shot.settings);
        self.cells.encode(
            picture,
            &Encoder::new(
                picture.level,
                &picture_screen(settings, shot.scene),
                target.samples_per_tile,
                settings.background,
            )
            .with_cutouts(picture.has_cutouts),
        );
        self.is_inexact |= saves_bytes && self.cells.save_bytes(picture, plan.backdrop);
    }

    /// The colour that the last frame filled a cell with, if it did.
    fn color_at(&self, at: Position, visible: Rect) -> Option<Rgb> {
        let cell = visible.contains(at).then(|| IVec2::new((at.x - visible.x).into(), (at.y - visible.y).into()))?;
        #[cfg(feature = "pixels")]
        if self.pixels.encoder.has_image() {
            return self.pixels.color_at(cell);
        }
        self.cells.color_at(cell)
    }
}

/// Only x86 has instructions beyond its baseline to choose from.
#[cfg(all(test, target_arch = "x86_64", not(target_feature = "avx2")))]
mod tests {
    use fearless_simd::Level;

    use crate::model::mesh::Mesh;
    use crate::raster::options::Look;
    use crate::viewport::Viewport3D;

    /// Only fused multiply-adds in the shading may differ between processors.
    #[test]
    fn wider_instructions_draw_what_the_plainest_do() {
        let widest = Level::new();
        let avx2 = Level::Avx2(widest.as_avx2().expect("there is nothing to compare the baseline with"));
        for look in [Look::Studio, Look::Clay, Look::XRay] {
            let draw = |level| {
                let mut view = Viewport3D::new().with_model(Mesh::torus(1.0, 0.4)).with_look(look);
                view.cache.lock().renderer.rasterizer.level = level;
                view.render_image(90, 60).rgba
            };
            let plainest = draw(Level::baseline());
            assert!(plainest.iter().any(|&byte| byte > 0));
            for level in [avx2, widest] {
                assert!(draw(level).iter().zip(&plainest).all(|(one, other)| one.abs_diff(*other) <= 1), "{look}");
            }
        }
    }
}
