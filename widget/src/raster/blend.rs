//! See-through surfaces: each sample keeps its layers in order of depth, so triangles may come
//! in any order and may pass through each other.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, i32x8};
use glam::{IVec2, Vec4};

use super::canvas::{EMPTY, LANES, SOLID, Sample, light_of, sample};
use super::cover::LANE_NUMBERS;
use super::edge::DepthPlane;
use super::facet::Facets;
use super::frame::Order;
use super::paint::{RUN, Run};
use super::shade::{Lanes, Shader};
use super::surfaces::{Scratch, for_each_piece, for_each_span};
use crate::color::Rgb;
use crate::model::material::Alpha;

/// A layer behind this many others is dropped.
const MOST_LAYERS: usize = 24;
const END: u32 = u32::MAX;
/// A sample with less than this over an unknown background stays empty.
const FAINTEST: f32 = 0.02;

#[derive(Debug, Clone, Copy)]
struct Layer {
    /// Linear light and alpha.
    color: [f32; 4],
    depth: f32,
    draw: u32,
    /// The next farther layer at this sample.
    next: u32,
}

/// The layers of one strip.
#[derive(Debug, Default)]
pub(crate) struct Layers {
    nearest: Vec<u32>,
    layers: Vec<Layer>,
    facets: Facets,
}

/// What layers are drawn over.
pub(crate) struct Underlay<'a> {
    pub rows: Range<i32>,
    pub samples: &'a mut [Sample],
    /// The nearness of lines in these rows; empty if there are none.
    pub line_depth: &'a [f32],
}

struct Span<'a> {
    draw: u32,
    y: i32,
    columns: Range<i32>,
    plane: &'a DepthPlane,
}

impl Layers {
    /// Makes room for a strip of this many samples, once there has been a layer at all.
    pub fn reserve(&mut self, samples: usize) {
        if self.nearest.capacity() > 0 {
            self.nearest.clear();
            self.layers.clear();
            self.nearest.reserve(samples);
            self.layers.reserve(2 * samples);
        }
    }

    pub fn draw(&mut self, shader: &Shader, under: &mut Underlay, scratch: &mut Scratch, run: &mut Run) {
        let frame = shader.frame;
        let see_through =
            |draw: &super::draw::Draw, placed| (draw.finish.alpha == Alpha::Blend).then(|| draw.surface(placed));
        frame.list_clusters(&under.rows, 2.0, Order::NearToFar, see_through, &mut scratch.visits);
        if scratch.visits.is_empty() {
            return;
        }
        self.layers.clear();
        self.nearest.clear();
        self.nearest.resize(under.samples.len(), END);
        for visit in &scratch.visits {
            let maker = frame.facet_maker(visit.draw);
            for_each_piece(frame, &maker, &maker.source.clusters.list[visit.cluster as usize], |piece| {
                let mut plane = None;
                for_each_span(frame, piece.triangle, under.rows.clone(), &mut scratch.row_reach, |y, columns| {
                    let plane = plane.get_or_insert_with(|| {
                        self.facets.truncate((0, 0));
                        self.facets.push(&maker, piece);
                        piece.triangle.depth_plane()
                    });
                    let span = Span { draw: visit.draw, y, columns, plane };
                    dispatch!(frame.level, simd => self.add_span(simd, shader, under, &span, run));
                });
            });
        }
        self.composite(under.samples, frame.options.backdrop);
    }

    #[inline(always)]
    fn add_span<S: Simd>(&mut self, simd: S, shader: &Shader, under: &Underlay, span: &Span, run: &mut Run) {
        let Span { draw, y, plane, .. } = *span;
        let (finish, stride) = (&shader.frame.draws[draw as usize].finish, shader.frame.extent.stride);
        let rise = i32x8::load_array(simd, LANE_NUMBERS).to_float::<f32x8<S>>() * plane.slope.x as f32;
        for start in span.columns.clone().step_by(RUN) {
            let count = RUN.min((span.columns.end - start) as usize);
            shader.gather(run, &self.facets, draw, &[1; RUN][..count], IVec2::new(start, y));
            for offset in (0..count).step_by(LANES) {
                let at = IVec2::new(start + offset as i32, y);
                let depth = (rise + plane.at(at.x, y)).max(plane.least).min(plane.most);
                let (light, alpha) =
                    shader.light(simd, run, finish, &Lanes { offset, at, depth, openness: f32x8::splat(simd, 1.0) });
                for lane in 0..LANES.min(count - offset) {
                    let x = at.x as usize + lane;
                    let index = (y - under.rows.start) as usize * stride + x;
                    let solid = shader.depth.values[y as usize * stride + x]
                        .max(under.line_depth.get(index).map_or(0.0, |&line| line));
                    // A decal that lies exactly on a solid surface shows.
                    if depth[lane] * 1.000_002 >= solid && alpha[lane] > 0.0 {
                        let color = [light.x[lane], light.y[lane], light.z[lane], alpha[lane].min(1.0)];
                        self.insert(index, Layer { color, depth: depth[lane], draw, next: END });
                    }
                }
            }
        }
    }

    fn insert(&mut self, index: usize, mut layer: Layer) {
        let (mut before, mut after) = (END, self.nearest[index]);
        for _ in 0..MOST_LAYERS {
            match self.layers.get(after as usize) {
                // The same surface again: a doubled face, or an inclusive outline on a seam.
                Some(other) if other.draw == layer.draw && (other.depth - layer.depth).abs() <= 1e-6 * layer.depth => {
                    return;
                }
                Some(other) if other.depth >= layer.depth => (before, after) = (after, other.next),
                _ => {
                    layer.next = after;
                    let added = self.layers.len() as u32;
                    *self.layers.get_mut(before as usize).map_or(&mut self.nearest[index], |nearer| &mut nearer.next) =
                        added;
                    return self.layers.push(layer);
                }
            }
        }
    }

    fn composite(&self, samples: &mut [Sample], backdrop: Rgb) {
        for (slot, &nearest) in samples.iter_mut().zip(&self.nearest).filter(|(_, nearest)| **nearest != END) {
            let (mut light, mut clear) = (Vec4::ZERO, 1.0);
            let chain =
                std::iter::successors(self.layers.get(nearest as usize), |layer| self.layers.get(layer.next as usize));
            for layer in chain.take(MOST_LAYERS) {
                let color = Vec4::from(layer.color);
                light += color.min(Vec4::ONE) * (color.w * clear);
                clear *= 1.0 - color.w;
            }
            if *slot != EMPTY || clear < 1.0 - FAINTEST {
                let behind = if *slot == EMPTY { backdrop.to_linear() } else { light_of(*slot) };
                *slot = sample(SOLID, Rgb::from_linear(light.truncate() + behind * clear));
            }
        }
    }
}
