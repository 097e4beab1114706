//! The one way through a frame, for cells and images alike: prepare it, rasterize it, lay out its text.

pub(crate) mod builds;
pub(crate) mod fitter;

use glam::IVec2;
use ratatui_core::layout::{Rect, Size};

use self::builds::Builds;
use self::fitter::Fitter;
use super::content::Content;
use super::overlays::anchors::Locator;
use super::overlays::dimensions::{self, Measured};
use super::overlays::guides;
use super::overlays::labels::Labels;
use crate::raster::buffers::picture::Picture;
use crate::raster::geometry::instances::Instances;
use crate::raster::lines::Guide;
use crate::raster::picking::Picker;
use crate::raster::plan::Plan;
use crate::raster::{FogBall, Job, Rasterizer};

/// The result of a frame, which picking reads. The next frame uses its memory again.
#[derive(Default)]
pub(super) struct Frame {
    pub instances: Instances,
    /// `None` while nothing is shown.
    pub picker: Option<Picker>,
    pub builds: Builds,
    pub labels: Labels,
    pub rasterizer: Rasterizer,
    measured: Measured,
    guides: Vec<Guide>,
}

impl Frame {
    /// Places the objects, fits the camera to a pane whose width is `shape` times its height, and sees to what the
    /// plan would miss. All that is cheap while nothing changes.
    pub fn prepare(&mut self, content: Content, plan: &Plan, fitter: &mut Fitter, shape: f64) {
        self.instances.update(content.scene);
        fitter.follow(content);
        fitter.grow(content, self.instances.bounds());
        fitter.fit_to_pane(content, shape);
        self.builds.request(&self.instances, plan);
        self.instances.cut(plan.capped_section());
        self.measured.update(content.scene, content.settings);
        self.picker = Some(Picker { lens: content.camera.lens(), plan: *plan });
    }

    /// `cells` is the size of the pane, by which the axis gizmo and the labels are measured.
    pub fn rasterize(&mut self, content: Content, plan: &Plan, cells: Size) -> Picture<'_> {
        let Content { scene, camera, settings, .. } = content;
        let lens = &camera.lens();
        guides::collect(settings, camera, &self.instances.bounds(), cells.height.into(), &mut self.guides);
        self.guides.extend_from_slice(content.guides);
        for line in dimensions::lines(self.measured.bounds, lens) {
            self.guides.extend_from_slice(&line.guides(plan.backdrop));
        }
        let framing = camera.framing();
        let ground = guides::ground(settings, &framing);
        let fog = FogBall { center: framing.bounds.center(), radius: framing.reach() };
        let cells = IVec2::new(cells.width.into(), cells.height.into());
        let instances = &self.instances;
        self.rasterizer.render(&Job {
            instances,
            lights: scene.lights(),
            guides: &self.guides,
            ground,
            fog,
            cells,
            lens,
            plan,
        })
    }

    /// It reads the depth of the last [`Self::rasterize`]. `text_area` holds the part of the `pane` that shows.
    pub fn lay_out_text(&mut self, content: Content, pane: Rect, text_area: Rect) {
        if let Some((picker, sight)) = self.picker.as_ref().zip(self.rasterizer.sight()) {
            let locator = &Locator { scene: content.scene, instances: &self.instances, picker, sight, pane };
            self.labels.lay_out(content, self.measured.bounds, locator, text_area);
        }
    }
}
