//! Keeps the mesh of some data while the axes move, so that a live chart builds only what is new.

use glam::{DAffine3, DMat3, DVec3};

use super::axis::scale::Scales;
use super::datum::Extent;
use super::paint::Ramp;
use crate::basics::locked::Locked;
use crate::mesh::Mesh;

/// A mesh that would be stretched or shrunk by more than this is built again, since `f32` has only so much detail.
const MOST_STRETCH: f64 = 8.0;

#[derive(Debug, Clone, Default)]
pub(super) struct MeshCache(Locked<Option<Built>>);

#[derive(Debug, Clone)]
struct Built {
    /// It lies in the unit cube of these.
    scales: Scales,
    /// On each axis, the levels of the data that the range lets through.
    window: [(bool, f64, f64); 3],
    ramp: Option<Ramp>,
    mesh: Mesh,
}

impl MeshCache {
    /// The mesh of data within `extent`, and what takes it to the unit cube of `scales`.
    pub fn get(
        &self,
        scales: &Scales,
        extent: Extent,
        ramp: Option<&Ramp>,
        build: impl FnOnce() -> Mesh,
    ) -> (Mesh, DAffine3) {
        let window = std::array::from_fn(|axis| {
            let scale = scales.0[axis];
            let (low, high) = scale.levels_of(extent.0[axis]);
            let (start, end) = scale.limits();
            (scale.is_log, low.max(start), high.min(end))
        });
        let built = &mut *self.0.lock();
        let fits = |built: &&Built| built.window == window && built.ramp.as_ref() == ramp;
        let kept =
            built.as_ref().filter(fits).and_then(|built| Some((built.mesh.clone(), between(&built.scales, scales)?)));
        kept.unwrap_or_else(|| {
            let mesh = build();
            *built = Some(Built { scales: *scales, window, ramp: ramp.cloned(), mesh: mesh.clone() });
            (mesh, DAffine3::IDENTITY)
        })
    }
}

fn between(old: &Scales, new: &Scales) -> Option<DAffine3> {
    let [starts, lengths] = [0, 1]
        .map(|part| [old, new].map(|scales| DVec3::from(scales.0.map(|scale| [scale.start, scale.length()][part]))));
    let stretch = lengths[0] / lengths[1];
    let shift = (starts[0] - starts[1]) / lengths[1];
    let is_mild = stretch.min_element() >= MOST_STRETCH.recip() && stretch.max_element() <= MOST_STRETCH;
    is_mild.then(|| DAffine3::from_mat3_translation(DMat3::from_diagonal(stretch), shift))
}
