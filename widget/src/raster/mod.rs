//! The rasterizer: a scene and a lens in, coloured samples out. It knows nothing of ratatui.
//!
//! A frame is two passes over horizontal bands, which threads may share. The first finds what
//! is nearest at each sample. The second shades that, then adds lines and see-through surfaces.

mod batch;
mod blend;
mod bresenham;
pub(crate) mod canvas;
mod clip;
mod cover;
mod draw;
mod edge;
mod facet;
mod frame;
mod frustum;
mod lighting;
mod occlusion;
pub(crate) mod options;
mod paint;
pub(crate) mod parallel;
mod pen;
pub(crate) mod placed;
mod points;
pub(crate) mod ray;
mod shade;
mod surfaces;
#[cfg(test)]
mod tests;
mod transform;
pub(crate) mod view;
mod wide;
pub(crate) mod wire;

use std::ops::Range;

use fearless_simd::Level;
use glam::{DAffine3, DVec2, DVec3, IVec2};

use self::blend::{Layers, Underlay};
use self::canvas::{Canvas, DepthMap, EMPTY, Extent, Sample, Strip};
use self::draw::Draw;
use self::facet::Facets;
use self::frame::Frame;
use self::lighting::Rig;
use self::occlusion::Occlusion;
use self::options::{Options, Shading};
use self::paint::Run;
use self::pen::{End, Nib, Pen};
use self::placed::PlacedList;
use self::shade::Shader;
use self::view::{Target, View};
use crate::bounds::Bounds;
use crate::camera::lens::Lens;
use crate::color::Rgb;
use crate::scene::light::Light;

/// A line in the world that is not part of the scene.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Guide {
    pub ends: [DVec3; 2],
    pub color: Rgb,
    /// In front of everything, instead of under the surfaces that it touches.
    pub on_top: bool,
}

/// All that one frame shows.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub placed: &'a PlacedList,
    pub lights: &'a [Light],
    pub guides: &'a [Guide],
    pub lens: &'a Lens,
    pub target: &'a Target,
    pub options: &'a Options,
}

/// The finished samples of the tiles that the frame could touch. All other tiles are empty.
#[derive(Clone, Copy)]
pub(crate) struct Picture<'a> {
    /// Relative to the first wanted tile of the target.
    pub first_tile: IVec2,
    pub tiles: IVec2,
    pub samples_per_tile: IVec2,
    pub stride: usize,
    pub samples: &'a [Sample],
}

/// One band's memory.
#[derive(Debug, Default)]
struct Band {
    rows: Range<i32>,
    facets: Facets,
    scratch: surfaces::Scratch,
    run: Run,
    line_depth: Vec<f32>,
    layers: Layers,
}

/// Holds the buffers from one frame to the next.
#[derive(Debug)]
pub(crate) struct Rasterizer {
    pub level: Level,
    canvas: Canvas,
    draws: Vec<Draw>,
    rig: Rig,
    bands: Vec<Band>,
}

impl Default for Rasterizer {
    fn default() -> Self {
        Self {
            level: Level::new(),
            canvas: Canvas::default(),
            draws: Vec::new(),
            rig: Rig::default(),
            bands: Vec::new(),
        }
    }
}

impl Rasterizer {
    pub fn draw(&mut self, job: &Job) -> Picture<'_> {
        let Job { target, options, lens, .. } = *job;
        let (corner, tiles) = window(job);
        let everything = Bounds::around(job.guides.iter().flat_map(|guide| guide.ends)).union(job.placed.bounds);
        let view = View::new(lens, target, corner, &everything);
        let margin = Occlusion::margin(&view, target);
        let extent = Extent::new(tiles * target.samples_per_tile, margin);
        let largest = Extent::new(target.size * target.samples_per_tile, margin);
        self.canvas.reshape(extent, largest);
        self.draws.clear();
        self.draws.extend(job.placed.entries().iter().map(|placed| Draw::new(placed, &view, target, options)));
        self.rig.set(job.lights, &view);
        let rows_per_band = self.divide(job, tiles, largest);

        let frame = &Frame {
            level: self.level,
            options,
            target,
            view,
            extent,
            placed: job.placed.entries(),
            draws: &self.draws,
        };
        let (length, band_length) = (self.canvas.len(), rows_per_band * extent.stride);
        let (depth, samples) = (&mut self.canvas.depth[..length], &mut self.canvas.samples[..length]);
        let strips = self.bands.iter_mut().zip(depth.chunks_mut(band_length).zip(samples.chunks_mut(band_length)));
        parallel::for_each(options.parallel, strips, |(band, (depth, samples))| band.cover(frame, depth, samples));

        let occlusion = &Occlusion::new(&view, target, options);
        let shader = &Shader { frame, rig: &self.rig, occlusion, depth: DepthMap { extent, values: depth } };
        let strips = self.bands.iter_mut().zip(samples.chunks_mut(band_length));
        parallel::for_each(options.parallel, strips, |(band, samples)| band.shade(shader, job.guides, samples));

        Picture {
            first_tile: corner - target.offset,
            tiles,
            samples_per_tile: target.samples_per_tile,
            stride: extent.stride,
            samples,
        }
    }

    /// Shares the rows of tiles among the bands, and returns the rows of samples in each.
    fn divide(&mut self, job: &Job, tiles: IVec2, largest: Extent) -> usize {
        let count = parallel::band_count(job.options.parallel);
        self.bands.resize_with(count, Band::default);
        let per_tile = job.target.samples_per_tile.y;
        let rows = (tiles.y as usize).div_ceil(count).max(1) as i32 * per_tile;
        // Room for the worst view, so that a spinning model allocates nothing after its first frame.
        let samples = largest.stride * largest.height.div_ceil(count) + largest.stride * per_tile as usize;
        let (mut triangles, mut painted) = (0, 0);
        for (draw, placed) in self.draws.iter().zip(job.placed.entries()) {
            let count = draw.surface(placed).clusters.triangle_count();
            triangles += count;
            painted += if draw.finish.is_painted() { count } else { 0 };
        }
        for (index, band) in (0..).zip(&mut self.bands) {
            band.rows = index * rows..((index + 1) * rows).min(tiles.y * per_tile);
            band.facets.truncate((0, 0));
            band.facets.list.reserve(triangles.min(2 * samples));
            band.facets.paints.reserve(painted.min(2 * samples));
            band.line_depth.clear();
            band.line_depth.reserve(samples);
            band.layers.reserve(samples);
        }
        rows as usize
    }
}

impl Band {
    fn cover(&mut self, frame: &Frame, depth: &mut [f32], samples: &mut [Sample]) {
        depth.fill(0.0);
        samples.fill(EMPTY);
        let mut strip =
            Strip { rows: self.rows.clone(), width: frame.size().x, stride: frame.extent.stride, depth, samples };
        if frame.options.shading != Shading::Points {
            surfaces::cover_strip(frame, &mut strip, &mut self.facets, &mut self.scratch);
        }
        points::cover_strip(frame, &mut strip, &mut self.scratch);
    }

    fn shade(&mut self, shader: &Shader, guides: &[Guide], samples: &mut [Sample]) {
        let frame = shader.frame;
        shader.shade_rows(self.rows.clone(), samples, &self.facets, &mut self.run);

        let mut pen =
            Pen { frame, depth: shader.depth, rows: self.rows.clone(), samples, line_depth: &mut self.line_depth };
        wire::draw(&mut pen);
        let to_clip = frame.view.to_clip(&DAffine3::IDENTITY);
        for guide in guides {
            let end = |point: DVec3| End {
                clip: (to_clip * point.extend(1.0)).as_vec4(),
                section: 1.0,
                color: guide.color.levels(),
            };
            pen.line(guide.ends.map(end), if guide.on_top { Nib::Over } else { Nib::Under });
        }

        if !matches!(frame.options.shading, Shading::Wireframe | Shading::Points) {
            let mut under = Underlay { rows: self.rows.clone(), samples, line_depth: &self.line_depth };
            self.layers.draw(shader, &mut under, &mut self.scratch, &mut self.run);
        }
    }
}

/// The first tile of the pane that anything can touch, and how many. Only they are worked on.
fn window(job: &Job) -> (IVec2, IVec2) {
    let Job { target, lens, .. } = *job;
    let meshes =
        job.placed.entries().iter().map(|placed| view::footprint(lens, target.pane, &placed.bounds, &placed.to_world));
    let guides = job
        .guides
        .iter()
        .map(|guide| view::footprint(lens, target.pane, &Bounds::around(guide.ends), &DAffine3::IDENTITY));
    let nothing = [DVec2::INFINITY, DVec2::NEG_INFINITY];
    let [start, end] = meshes.chain(guides).fold(nothing, |all, one| [all[0].min(one[0]), all[1].max(one[1])]);
    // Points and inclusive outlines reach past their vertices.
    let margin = f64::from(points::LARGEST_SPLAT) * target.splat.size().as_dvec2() / target.samples_per_tile.as_dvec2();
    let (first, last) = (target.offset, target.offset + target.size);
    let start = (start - margin).floor().as_ivec2().clamp(first, last);
    let end = (end + margin).ceil().as_ivec2().clamp(start, last);
    (start, if start.cmplt(end).all() { end - start } else { IVec2::ZERO })
}
