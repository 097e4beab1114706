//! Sees to the detail levels and edge lists that a frame would miss, before it is rasterized.

use crate::mesh::builds::MeshBuild;
use crate::mesh::scheduler::SCHEDULER;
use crate::raster::geometry::detail;
use crate::raster::geometry::instances::Instances;
use crate::raster::plan::Plan;

/// Edges that take less time to find than a frame without them would be seen are waited for: those
/// of meshes up to this many triangles, and up to this many in all.
const LARGEST_MESH_TO_WAIT_FOR: usize = 100_000;
const MOST_TRIANGLES_TO_WAIT_FOR: usize = 400_000;
/// A mesh that is replaced each tick never gets this many frames old, and so is never simplified.
pub(in crate::viewport) const FRAMES_BEFORE_LEVELS: u32 = 4;

/// How the builds for a frame stand.
#[derive(Debug, Default)]
pub(in crate::viewport) struct Builds {
    /// The picture will change when one of these ends.
    pub pending: usize,
    pub failure: Option<String>,
}

impl Builds {
    /// Builds small edge lists now, and leaves the rest to the scheduler.
    pub fn request(&mut self, instances: &Instances, plan: &Plan) {
        let mut failure = None;
        let mut waited = 0;
        let mut before = None;
        self.pending = 0;
        for (build, mesh) in detail::missing(instances, plan) {
            let status = build.status(mesh.data());
            let triangles = mesh.triangle_count();
            let is_repeat = before.replace((build, mesh.identity())) == Some((build, mesh.identity()));
            match build {
                _ if is_repeat => {}
                _ if status.failure.get().is_some() => failure = status.failure.get(),
                MeshBuild::DetailLevels if status.count_miss() < FRAMES_BEFORE_LEVELS => self.pending += 1,
                MeshBuild::EdgeLists
                    if triangles <= LARGEST_MESH_TO_WAIT_FOR.min(MOST_TRIANGLES_TO_WAIT_FOR - waited) =>
                {
                    build.build(mesh.data());
                    waited += triangles;
                }
                MeshBuild::DetailLevels | MeshBuild::EdgeLists => {
                    SCHEDULER.request(build, mesh);
                    self.pending += 1;
                }
            }
        }
        if self.failure.as_ref() != failure {
            self.failure = failure.cloned();
        }
    }
}
