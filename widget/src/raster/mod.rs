//! The rasterizer: instances and a lens in, coloured samples out. It knows nothing of ratatui.
//!
//! [`Rasterizer::render`] is the map: each folder is one of its steps. A frame writes only to the
//! rasterizer's own buffers, and starts no thread.

// Each module imports only from those in the groups above it.
pub(crate) mod options;
pub(crate) mod parallel;

pub(crate) mod target;

pub(crate) mod plan;

pub(crate) mod geometry;

mod frame;

mod visibility;

mod shade;

pub(crate) mod lines;
pub(crate) mod picking;
mod points;
mod transparency;

use fearless_simd::Level;

use self::frame::Frame;
use self::geometry::culling::Visits;
use self::geometry::draw::Draws;
use self::geometry::instances::Instances;
use self::geometry::view::View;
use self::lines::Guide;
use self::plan::{ColorPass, Plan, VisibilityPass};
use self::shade::lighting::CameraLights;
use self::shade::{Shader, occlusion};
use self::target::Target;
use self::target::buffers::{Band, Layout, SampleBuffers};
use self::target::picture::Picture;
use self::transparency::FragmentLists;
use self::visibility::Scratch;
use self::visibility::facets::Facets;
use crate::bounds::Bounds;
use crate::camera::lens::Lens;
use crate::scene::light::Light;

/// All that one frame shows.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub instances: &'a Instances,
    pub lights: &'a [Light],
    pub guides: &'a [Guide],
    pub lens: &'a Lens,
    pub target: &'a Target,
    pub plan: &'a Plan,
}

/// Holds the buffers from one frame to the next.
#[derive(Debug)]
pub(crate) struct Rasterizer {
    pub level: Level,
    draws: Draws,
    visits: Visits,
    lights: CameraLights,
    buffers: SampleBuffers,
    bands: Vec<BandMemory>,
}

/// What a band keeps between its passes.
#[derive(Debug, Default)]
struct BandMemory {
    facets: Facets,
    scratch: Scratch,
    fragments: FragmentLists,
}

impl Default for Rasterizer {
    fn default() -> Self {
        let (draws, visits, lights, buffers, bands) = Default::default();
        Self { level: Level::new(), draws, visits, lights, buffers, bands }
    }
}

impl Rasterizer {
    pub fn render(&mut self, job: &Job) -> Picture<'_> {
        let Job { guides, target, plan, .. } = *job;
        let (level, threads, instances) = (self.level, plan.threads, job.instances.list());
        let everything = Bounds::around(guides.iter().flat_map(|guide| guide.ends)).union(job.instances.bounds());
        let view = &View::new(job.lens, target, &everything);
        let layout = Layout::new(target.samples(), occlusion::margin(view, target).max(points::margin(target)));
        let band_rows = layout.band_rows(plan.band_count);
        self.buffers.reshape(layout);
        self.bands.resize_with(plan.band_count, BandMemory::default);

        // Geometry: each instance's matrices, material and detail, and its clusters that are in view.
        self.draws.update(instances, view, target, plan);
        self.visits.update(&self.draws, instances, view, target, plan);
        self.lights.update(job.lights, view);
        let frame =
            &Frame { simd_level: level, plan, target, view, instances, draws: &self.draws, visits: &self.visits };

        // Visibility: the depth and the id of what is nearest at each sample.
        let bands = self.buffers.bands_with_depth(band_rows).zip(&mut self.bands);
        threads.for_each(bands, |((mut band, depth), memory)| memory.find_visible(frame, &mut band, depth));

        // Colour: shading, then lines, then transparency. These read the depth of other bands too.
        let (bands, depth) = self.buffers.bands_and_depth(band_rows);
        let shader = &Shader::new(frame, &self.lights, depth);
        threads.for_each(bands.zip(&mut self.bands), |(mut band, memory)| memory.color(shader, guides, &mut band));

        let (tiles, samples_per_tile) = (target.window.size, target.samples_per_tile);
        Picture { buffers: &self.buffers, tiles, samples_per_tile, level, threads }
    }
}

impl BandMemory {
    fn find_visible(&mut self, frame: &Frame, band: &mut Band, depth: &mut [f32]) {
        let Self { facets, scratch, .. } = self;
        band.clear(depth);
        facets.reset(frame, band);
        for pass in frame.plan.visibility_passes() {
            match pass {
                VisibilityPass::Opaque => visibility::draw_opaque(frame, band, depth, facets, scratch),
                VisibilityPass::Impostors => visibility::draw_spheres(frame, band, depth, facets),
                VisibilityPass::Cutouts => transparency::draw_cutouts(frame, band, depth, facets, scratch),
                VisibilityPass::Clouds => points::draw_clouds(frame, band, depth, scratch),
                VisibilityPass::Vertices => points::draw_vertices(frame, band, depth, scratch),
            }
        }
    }

    fn color(&mut self, shader: &Shader, guides: &[Guide], band: &mut Band) {
        let Self { facets, scratch, fragments } = self;
        let (frame, depth) = (shader.frame, shader.depth);
        for pass in frame.plan.color_passes() {
            match pass {
                ColorPass::LightPoints => points::light(frame, depth, band),
                ColorPass::ShadeSamples => shade::each_sample(shader, facets, band),
                ColorPass::ShadeQuads => shade::each_quad(shader, facets, band),
                ColorPass::Contours => lines::draw_contours(frame, depth, facets, band),
                ColorPass::Lines => lines::draw_segments(frame, depth, band, scratch),
                ColorPass::Edges(style) => lines::draw_edges(frame, depth, band, style),
                ColorPass::Guides => lines::draw_guides(frame, depth, band, guides),
                ColorPass::Transparency => transparency::blend(shader, band, facets, fragments, scratch),
            }
        }
    }
}
