//! The rasterizer: instances and a lens in, coloured samples out. It knows nothing of ratatui.
//!
//! [`Rasterizer::render`] is the map: `buffers/` holds the buffers, and each other folder is a step.
//! A frame writes only to the rasterizer's own buffers, and starts no thread.

// Each module imports only from those in the groups above it.
pub(crate) mod options;
pub(crate) mod parallel;
pub(crate) mod target;

pub(crate) mod buffers;
pub(crate) mod plan;

pub(crate) mod geometry;

mod frame;

mod visibility;

mod points;
mod shade;

pub(crate) mod lines;
pub(crate) mod picking;
pub(crate) mod sight;
mod transparency;

use fearless_simd::Level;
use glam::{IVec2, Vec3};

use self::buffers::picture::Picture;
use self::buffers::{Band, Layout, SampleBuffers};
use self::frame::Frame;
use self::geometry::culling::RenderQueues;
use self::geometry::draw::Draws;
use self::geometry::instances::Instances;
use self::geometry::view::View;
use self::lines::Guide;
use self::plan::{ColorPass, Plan, VisibilityPass};
pub(crate) use self::shade::fog::FogBall;
pub(crate) use self::shade::ground::Ground;
use self::shade::light::lights::CameraLights;
use self::shade::occlusion::cavity_map::CavityMap;
use self::shade::shadow::{self, ShadowMap};
use self::shade::{Shader, fog, ground, occlusion};
use self::sight::Sight;
use self::transparency::FragmentLists;
use self::visibility::Scratch;
use self::visibility::caps::{self, Crossing};
use self::visibility::facets::Facets;
use self::visibility::owners::Owners;
use crate::bounds::Bounds;
use crate::camera::lens::Lens;
use crate::scene::light::Light;

/// What to draw, in the rasterizer's terms.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub instances: &'a Instances,
    pub lights: &'a [Light],
    pub guides: &'a [Guide],
    pub ground: Option<Ground>,
    pub fog: FogBall,
    /// The size of the pane in cells of text.
    pub cells: IVec2,
    pub lens: &'a Lens,
    pub plan: &'a Plan,
}

/// Holds the buffers from one frame to the next.
#[derive(Debug)]
pub(crate) struct Rasterizer {
    pub level: Level,
    lights: CameraLights,
    cavities: CavityMap,
    /// The scene as the eye sees it, and as the main light does.
    from_eye: VisibilityBuffer,
    from_light: VisibilityBuffer,
    owners: Owners,
    /// That of the last frame, with its plan and its samples for each row of cells.
    last_view: Option<(View, Plan, f64)>,
}

/// What is nearest at each sample of one view, and the lists that it was drawn from.
#[derive(Debug, Default)]
struct VisibilityBuffer {
    draws: Draws,
    queues: RenderQueues,
    buffers: SampleBuffers,
    bands: Vec<BandMemory>,
    band_rows: usize,
}

/// What a band keeps between its passes.
#[derive(Debug, Default)]
struct BandMemory {
    facets: Facets,
    scratch: Scratch,
    crossings: Vec<Crossing>,
    fragments: FragmentLists,
}

impl Default for Rasterizer {
    fn default() -> Self {
        let (lights, cavities, from_eye, from_light, owners) = Default::default();
        Self { level: Level::new(), lights, cavities, from_eye, from_light, owners, last_view: None }
    }
}

impl Rasterizer {
    pub fn render(&mut self, job: &Job) -> Picture<'_> {
        let plan = &job.plan.with_largest_own_point_size(job.instances.largest_point_size());
        let job @ &Job { guides, .. } = &Job { plan, ..*job };
        let target = &plan.target;
        let level = self.level;
        let threads = plan.threads;
        let instances = job.instances.list();
        let everything = Bounds::around(guides.iter().flat_map(|guide| guide.ends)).union(job.instances.bounds());
        let view = &View::new(job.lens, target, &everything);
        self.lights.update(job.lights, view, plan.backdrop);

        // Visibility: the depth and the id of what is nearest at each sample.
        let toward_light = self.lights.toward_main_light().filter(|_| plan.has_shadows);
        let shadows = toward_light.and_then(|toward| self.from_light.draw_shadow_map(level, job, view, toward));
        self.from_eye.draw(level, job, view, occlusion::margin(view, target).max(points::margin(view, target, plan)));

        // Colour: shading, then lines, then transparency. These read the depth of other bands too.
        let VisibilityBuffer { draws, queues, buffers, bands: memories, band_rows } = &mut self.from_eye;
        let frame = &Frame { simd_level: level, plan, target, view, instances, draws, queues };
        self.last_view = Some((*view, *plan, f64::from(target.pane_samples().y) / f64::from(job.cells.y)));
        if job.instances.has_markers() {
            let (bands, _) = buffers.bands_and_depth(*band_rows);
            self.owners.update(frame, job.cells, &mut bands.zip(memories.iter().map(|memory| &memory.facets)));
        }
        if plan.has_cavity_map {
            let (bands, depth) = buffers.bands_and_depth(*band_rows);
            self.cavities.update(frame, depth, &mut bands.zip(memories.iter().map(|memory| &memory.facets)));
        }
        let (bands, depth) = buffers.bands_and_depth(*band_rows);
        let shader = &Shader::new(frame, &self.lights, depth, &self.cavities, shadows);
        threads.for_each(bands.zip(memories), |(mut band, memory)| memory.color(shader, job, &mut band));

        let has_cutouts = !queues.cutouts.is_empty();
        Picture {
            buffers,
            has_cutouts,
            tiles: target.window.size,
            samples_per_tile: target.samples_per_tile,
            level,
            threads,
        }
    }

    /// That of the last frame. Its owners are known only if the scene [has markers](Instances::has_markers).
    pub fn sight(&self) -> Option<Sight<'_>> {
        let (view, plan, samples_per_row) = self.last_view.as_ref()?;
        Some(Sight {
            view,
            plan,
            depth: self.from_eye.buffers.depth(),
            samples_per_row: *samples_per_row,
            has_clouds: !self.from_eye.queues.clouds.is_empty(),
            owners: &self.owners,
        })
    }
}

impl VisibilityBuffer {
    /// Later passes may look `margin` samples aside.
    fn draw(&mut self, level: Level, &Job { instances, plan, .. }: &Job, view: &View, margin: usize) {
        let target = &plan.target;
        let layout = Layout::new(target.samples(), margin);
        let instances = instances.list();
        self.band_rows = layout.band_rows(plan.band_count);
        self.buffers.reshape(layout);
        self.bands.resize_with(plan.band_count, BandMemory::default);

        // Geometry: each instance's matrices, material and detail, and its clusters that are in view.
        self.draws.update(instances, view, target, plan);
        self.queues.update(&self.draws, instances, view, target, plan);

        let frame =
            &Frame { simd_level: level, plan, target, view, instances, draws: &self.draws, queues: &self.queues };
        let bands = self.buffers.bands_with_depth(self.band_rows).zip(&mut self.bands);
        plan.threads.for_each(bands, |((mut band, depth), memory)| memory.find_visible(frame, &mut band, depth));
    }

    fn draw_shadow_map(&mut self, level: Level, job: &Job, eye: &View, toward_light: Vec3) -> Option<ShadowMap<'_>> {
        let (lens, target) = &shadow::light_view(eye, &job.plan.target, toward_light, job.instances.bounds())?;
        let view = &View::new(lens, target, &job.instances.bounds());
        self.draw(level, &Job { lens, plan: &job.plan.for_shadow_map(*target), ..*job }, view, 2);
        Some(ShadowMap::new(self.buffers.depth(), target.samples(), view, eye))
    }
}

impl BandMemory {
    fn find_visible(&mut self, frame: &Frame, band: &mut Band, depth: &mut [f32]) {
        let Self { facets, scratch, crossings, .. } = self;
        band.clear(frame.simd_level, depth);
        facets.reset(frame, band);
        for pass in frame.plan.visibility_passes() {
            match pass {
                VisibilityPass::Opaque => visibility::draw_opaque(frame, band, depth, facets, scratch),
                VisibilityPass::Impostors => visibility::draw_spheres(frame, band, depth, facets),
                VisibilityPass::Cutouts => transparency::draw_cutouts(frame, band, depth, facets, scratch),
                VisibilityPass::Caps => caps::draw_caps(frame, band, depth, facets, crossings),
                VisibilityPass::Clouds => points::draw_clouds(frame, band, depth, scratch),
                VisibilityPass::Vertices => points::draw_vertices(frame, band, depth, scratch),
            }
        }
    }

    fn color(&mut self, shader: &Shader, job: &Job, band: &mut Band) {
        let Self { facets, scratch, fragments, .. } = self;
        let frame = shader.frame;
        let depth = shader.depth;
        for pass in frame.plan.color_passes() {
            match pass {
                ColorPass::LightPoints => points::light(frame, depth, band),
                ColorPass::ShadeSamples => shade::each_sample(shader, facets, band),
                ColorPass::ShadeQuads => shade::each_quad(shader, facets, band),
                ColorPass::Ground => {
                    if let Some((ground, shadows)) = job.ground.zip(shader.shadows) {
                        ground::draw(frame, &ground, &shadows, band);
                    }
                }
                ColorPass::CapOutlines => lines::draw_cap_outlines(frame, depth, band),
                ColorPass::Contours => lines::draw_contours(frame, depth, facets, band),
                ColorPass::Lines => lines::draw_segments(frame, depth, band, scratch),
                ColorPass::Edges(style) => lines::draw_edges(frame, depth, band, style),
                ColorPass::Fog => fog::draw(frame, depth, band, job.fog),
                ColorPass::Guides => lines::draw_guides(frame, depth, band, job.guides),
                ColorPass::Transparency => transparency::blend(shader, band, facets, fragments, scratch),
            }
        }
    }
}
