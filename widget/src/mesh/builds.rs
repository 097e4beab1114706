//! Names what is derived from a mesh, for the frames that miss it and the scheduler that builds it.

use super::MeshData;
use super::on_demand::BuildStatus;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MeshBuild {
    DetailLevels,
    EdgeLists,
}

impl MeshBuild {
    /// Builds it on this thread, unless it exists.
    pub fn build(self, mesh: &MeshData) {
        match self {
            Self::DetailLevels => mesh.build_levels(),
            Self::EdgeLists => _ = mesh.build_topology(),
        }
    }

    pub fn status(self, mesh: &MeshData) -> &BuildStatus {
        match self {
            Self::DetailLevels => &mesh.levels.status,
            Self::EdgeLists => &mesh.topology.status,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::DetailLevels => "detail levels",
            Self::EdgeLists => "edge lists",
        }
    }
}
