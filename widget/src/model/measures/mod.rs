//! What can be counted and measured of a model.

pub(crate) mod facts;
pub(crate) mod memory;
pub(crate) mod outliers;
pub(crate) mod solids;

use self::facts::Facts;
use super::Model;
use crate::bounds::Bounds;

/// # Measures
impl Model {
    /// Measures the model. This visits every triangle, so keep the result.
    #[must_use]
    pub fn facts(&self) -> Facts {
        facts::of(self)
    }

    /// About how many bytes it holds: its meshes with their detail levels and edge lists, its textures, skins,
    /// morphs, clips and attributes, and its tree of parts.
    #[must_use]
    pub fn memory_bytes(&self) -> usize {
        memory::held_by(self)
    }

    /// Whether the triangles enclose a volume: they have an area, and every edge is shared by
    /// an even number of them. The first call visits every triangle.
    #[must_use]
    pub fn is_watertight(&self) -> bool {
        self.solids().iter().all(Option::is_some)
            && self.parts().any(|part| part.mesh().data().build_topology().area > 0.0)
    }

    /// For each part, the first of the parts that close each other's open edges; `None` if some
    /// stay open. It builds the edge lists that are missing.
    pub(crate) fn solids(&self) -> &[Option<u32>] {
        self.data.solids.get_or_init(|| solids::find(&self.data.parts))
    }

    /// Whether a few of its points or slivers lie so far from the rest that the camera's
    /// [fit](crate::Viewport3D::set_fits_outliers) leaves them out.
    #[must_use]
    pub fn has_outliers(&self) -> bool {
        self.bulk().is_some()
    }

    /// The lowest and highest corner of the box that holds all but those outliers, if there are any,
    /// in the file's coordinates.
    #[must_use]
    pub fn bulk_bounds(&self) -> Option<[[f64; 3]; 2]> {
        self.bulk().map(|bulk| [bulk.min.into(), bulk.max.into()])
    }

    pub(crate) fn bulk(&self) -> Option<Bounds> {
        *self.data.bulk.get_or_init(|| outliers::find(&self.data.parts))
    }
}
