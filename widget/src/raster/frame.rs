//! What every stage reads while one frame is drawn.

use std::ops::Range;

use fearless_simd::Level;
use glam::{IVec2, Vec2};

use super::canvas::Extent;
use super::draw::{Draw, Source};
use super::facet::FacetMaker;
use super::frustum::Frustum;
use super::options::{Coverage, Options, Shading, Sides};
use super::placed::Placed;
use super::view::{Target, View};
use crate::model::clusters::{Block, CLUSTER_SIZE, Cluster, LANES};

pub(crate) struct Frame<'a> {
    /// The vector instructions of this processor.
    pub level: Level,
    pub options: &'a Options,
    pub target: &'a Target,
    pub view: View,
    pub extent: Extent,
    /// These two lists run in step.
    pub placed: &'a [Placed],
    pub draws: &'a [Draw],
}

/// A cluster that may be in view.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Visit {
    /// Sorts near clusters first, so that they can hide the far ones.
    farness: u32,
    pub draw: u32,
    pub cluster: u32,
}

/// The order in which clusters are listed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    NearToFar,
    AsStored,
}

/// Room for the positions of a deformed cluster.
pub(crate) type MovedBlocks = [Block; CLUSTER_SIZE / LANES];

impl<'a> Frame<'a> {
    pub fn size(&self) -> IVec2 {
        IVec2::new(self.extent.width as i32, self.extent.height as i32)
    }

    /// Lists the clusters of `source` that may come within `margin` of `rows`.
    pub fn list_clusters(
        &self,
        rows: &Range<i32>,
        margin: f32,
        order: Order,
        source: impl Fn(&Draw, &'a Placed) -> Option<Source<'a>>,
        visits: &mut Vec<Visit>,
    ) {
        visits.clear();
        let min = Vec2::new(0.0, rows.start as f32) - margin;
        let max = Vec2::new(self.extent.width as f32, rows.end as f32) + margin;
        let mut total = 0;
        for (index, (draw, placed)) in (0..).zip(self.draws.iter().zip(self.placed)) {
            let Some(source) = source(draw, placed).filter(|source| !source.clusters.list.is_empty()) else { continue };
            total += source.clusters.list.len();
            visits.reserve(total - visits.len());
            let frustum = Frustum::new(&draw.to_clip, self.view.near_w, min, max);
            let (nearness, w) = (draw.to_clip.row(2), draw.to_clip.row(3));
            for (number, cluster) in (0..).zip(&source.clusters.list) {
                let is_kept = || draw.section_distance(cluster.center) >= -cluster.radius;
                if placed.deformed || frustum.may_hold(cluster) && is_kept() {
                    let center = cluster.center.extend(1.0);
                    let farness = (w.dot(center) / nearness.dot(center)).max(0.0).to_bits();
                    visits.push(Visit { farness, draw: index, cluster: number });
                }
            }
        }
        if order == Order::NearToFar {
            visits.sort_unstable();
        }
    }

    pub fn facet_maker(&self, draw_index: u32) -> FacetMaker<'_> {
        let (draw, placed) = (&self.draws[draw_index as usize], &self.placed[draw_index as usize]);
        FacetMaker {
            view: &self.view,
            draw,
            draw_index,
            source: draw.surface(placed),
            unit_scale: placed.mesh().unit_scale(),
            flat: self.options.shading == Shading::Flat,
            overhangs: self.options.coverage == Coverage::Inclusive,
        }
    }

    /// A triangle is dropped if its area times this is positive.
    pub fn back_sign(&self, draw: &Draw) -> i64 {
        match self.options.sides {
            Sides::Both => 0,
            Sides::Front if draw.mirrored => -1,
            Sides::Front => 1,
        }
    }

    /// Whether the section plane may pass through a cluster.
    pub fn is_cut(&self, draw: &Draw, placed: &Placed, cluster: &Cluster) -> bool {
        self.options.section.is_some() && (placed.deformed || draw.section_distance(cluster.center) < cluster.radius)
    }
}

/// The positions of a cluster in this frame.
#[inline]
pub(crate) fn blocks<'a>(
    placed: &Placed,
    source: &Source<'a>,
    cluster: &Cluster,
    moved: &'a mut MovedBlocks,
) -> &'a [Block] {
    if !placed.deformed {
        return source.clusters.blocks(cluster);
    }
    let members = source.clusters.vertices(cluster);
    for (block, vertices) in moved.iter_mut().zip(members) {
        *block = Block::gather(vertices, &source.shape.positions);
    }
    &moved[..members.len()]
}
