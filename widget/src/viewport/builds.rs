//! Sees to the detail levels and edge lists that a frame would miss, before it is rasterized.

use super::Viewport3D;
use crate::model::product::Product;
use crate::raster::geometry::detail;
use crate::raster::geometry::instances::Instances;
use crate::raster::options::Lod;
use crate::raster::plan::{self, Plan};
use crate::scheduler::SCHEDULER;

/// Edges that take less time to find than a frame without them would be seen are waited for: those
/// of meshes up to this many triangles, and up to this many in all.
const LARGEST_MESH_TO_WAIT_FOR: usize = 100_000;
const MOST_TRIANGLES_TO_WAIT_FOR: usize = 400_000;
/// A mesh that is replaced each tick never gets this many frames old, and so is never simplified.
const FRAMES_BEFORE_LEVELS: u32 = 4;

/// How the builds for a frame stand.
#[derive(Debug, Default)]
pub(super) struct Builds {
    /// The picture will change when one of these ends.
    pub pending: usize,
    pub failure: Option<String>,
}

impl Builds {
    /// Builds small edge lists now, and leaves the rest to the scheduler.
    pub fn request(&mut self, instances: &Instances, plan: &Plan) {
        let (mut failure, mut waited, mut before) = (None, 0, None);
        self.pending = 0;
        for (product, mesh) in detail::missing(instances, plan) {
            let (status, triangles) = (product.status(mesh.data()), mesh.triangle_count());
            let is_repeat = before.replace((product, mesh.identity())) == Some((product, mesh.identity()));
            match product {
                _ if is_repeat => {}
                _ if status.failure.get().is_some() => failure = status.failure.get(),
                Product::DetailLevels if status.count_miss() < FRAMES_BEFORE_LEVELS => self.pending += 1,
                Product::EdgeLists
                    if triangles <= LARGEST_MESH_TO_WAIT_FOR.min(MOST_TRIANGLES_TO_WAIT_FOR - waited) =>
                {
                    product.build(mesh.data());
                    waited += triangles;
                }
                Product::DetailLevels | Product::EdgeLists => {
                    SCHEDULER.request(product, mesh);
                    self.pending += 1;
                }
            }
        }
        if self.failure.as_ref() != failure {
            self.failure = failure.cloned();
        }
    }
}

impl Viewport3D {
    /// Builds now, on this thread, the detail levels and edge lists that the present scene and
    /// settings use. Call it before a single frame that must be final, such as a snapshot.
    pub fn prepare(&mut self) {
        self.fit_camera();
        let options = self.settings.raster_options();
        for model in self.scene.shown().map(|shown| shown.object.model()) {
            if options.lod == Lod::Auto {
                model.prepare();
            }
            if plan::edge_style(&options).is_some() || options.section.is_some() {
                model.parts().for_each(|part| Product::EdgeLists.build(part.mesh().data()));
            }
        }
    }

    /// Why the background thread could not build something for the last frame, such as a panic.
    /// The mesh is still drawn, at full detail or without its edges.
    #[must_use]
    pub fn build_failure(&self) -> Option<String> {
        self.cache.lock().builds.failure.clone()
    }
}

#[cfg(test)]
mod tests {
    use ratatui_core::buffer::Buffer;
    use ratatui_core::layout::Rect;
    use ratatui_core::widgets::Widget;

    use super::*;
    use crate::model::mesh::Mesh;
    use crate::raster::options::Shading;

    #[test]
    fn a_large_mesh_gets_its_levels_even_if_the_scene_is_made_anew_for_each_frame() {
        let mesh = Mesh::height_field(&vec![0.0; 300 * 300], 300, [1.0; 2]).unwrap();
        let (mut view, mut buffer) = (Viewport3D::new(), Buffer::empty(Rect::new(0, 0, 20, 8)));
        for _ in 0..=FRAMES_BEFORE_LEVELS {
            view.scene_mut().clear();
            view.scene_mut().add(mesh.clone());
            view.render(buffer.area, &mut buffer);
        }
        assert!(!Product::DetailLevels.status(mesh.data()).claim(), "they were not asked for");
    }

    #[test]
    fn a_failed_build_is_reported_and_not_waited_for() {
        let (mesh, mut buffer) = (Mesh::torus(1.0, 0.3), Buffer::empty(Rect::new(0, 0, 20, 8)));
        Product::EdgeLists.status(mesh.data()).failure.set("no luck".into()).unwrap();
        let mut view = Viewport3D::new().with_model(mesh).with_shading(Shading::Wireframe);
        view.render(buffer.area, &mut buffer);
        assert_eq!((view.build_failure(), view.needs_redraw()), (Some("no luck".into()), false));
        view.set_model(Mesh::cube(1.0));
        view.render(buffer.area, &mut buffer);
        assert_eq!(view.build_failure(), None);
    }
}
