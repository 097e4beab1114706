//! Detail levels: coarser copies of a mesh, each good enough at some size on the screen.
//!
//! A level's *grain* is a length in the mesh's units. The level looks like the original
//! as long as one sample is at least that large.

mod cloud;
mod quadric;
mod shell;
mod simplify;

use super::clusters::Clusters;
use super::geometry::{Geometry, Vertices};
use super::topology::closed::is_closed_outwards;
use crate::basics::capacity::capacity_bytes;
use crate::bounds::Bounds;

/// Levels end at about this many triangles or points. It is low for scenes of many small parts.
const FEWEST_PRIMITIVES: usize = 250;

pub(crate) struct SurfaceLevel {
    pub grain: f32,
    pub vertices: Vertices,
    pub clusters: Clusters,
}

/// A subset of the mesh's own points.
pub(crate) struct CloudLevel {
    pub grain: f32,
    pub clusters: Clusters,
}

/// A true sphere about the origin.
#[derive(Clone, Copy)]
pub(crate) struct SphereLevel {
    pub grain: f32,
    pub radius: f32,
}

/// Levels from fine to coarse.
#[derive(Default)]
pub(crate) struct DetailLevels {
    pub surfaces: Vec<SurfaceLevel>,
    /// Only the ready-made sphere has one.
    pub sphere: Option<SphereLevel>,
    pub clouds: Vec<CloudLevel>,
    /// Only the outer points, at the grains where most of a cloud is buried.
    pub shells: Vec<CloudLevel>,
    /// Whether the original's back faces may be left out when it is seen from outside.
    pub hides_its_backs: bool,
}

impl DetailLevels {
    pub fn of(geometry: &Geometry, triangles: &Clusters, bounds: &Bounds) -> Self {
        let worthwhile = |count: usize| count >= 2 * FEWEST_PRIMITIVES && (bounds.radius() as f32).is_normal();
        let mut detail = Self::default();
        if worthwhile(triangles.triangle_count()) {
            detail.surfaces = simplify::levels(&geometry.vertices, triangles, bounds);
            detail.hides_its_backs = is_closed_outwards(geometry);
        }
        if worthwhile(geometry.points.len()) {
            (detail.clouds, detail.shells) = cloud::levels(geometry, bounds);
        }
        detail
    }

    pub fn heap_bytes(&self) -> usize {
        let surfaces = self.surfaces.iter().map(|level| level.vertices.heap_bytes() + level.clusters.heap_bytes());
        let clouds = self.clouds.iter().chain(&self.shells).map(|level| level.clusters.heap_bytes());
        let lists = capacity_bytes(&self.surfaces) + capacity_bytes(&self.clouds) + capacity_bytes(&self.shells);
        lists + surfaces.chain(clouds).sum::<usize>()
    }
}
