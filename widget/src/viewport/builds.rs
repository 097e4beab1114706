//! Sees to the detail levels and edge lists that a frame would miss. A frame builds nothing itself.

use super::Viewport3D;
use crate::raster::geometry::detail;
use crate::raster::geometry::instances::Instances;
use crate::raster::options::Lod;
use crate::raster::plan::{self, Plan};
use crate::scheduler::{Product, SCHEDULER};

/// The edges of a smaller mesh take less time to find than a frame without them would be seen.
const MOST_TRIANGLES_TO_WAIT_FOR: usize = 100_000;

/// How the builds for a frame stand.
#[derive(Debug, Default)]
pub(super) struct Builds {
    /// The picture will change when one of these ends.
    pub pending_edge_lists: usize,
    pub failure: Option<String>,
}

impl Builds {
    /// Builds small edge lists now, and leaves the rest to the scheduler.
    pub fn request(&mut self, instances: &Instances, plan: &Plan) {
        let mut failure = None;
        self.pending_edge_lists = 0;
        for (product, mesh) in detail::missing(instances, plan) {
            if let Some(message) = product.failure(mesh.data()).get() {
                failure = Some(message);
            } else if product == Product::EdgeLists && mesh.triangle_count() <= MOST_TRIANGLES_TO_WAIT_FOR {
                product.build(mesh.data());
            } else {
                SCHEDULER.request(product, mesh);
                self.pending_edge_lists += usize::from(product == Product::EdgeLists);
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
            if plan::edge_style(&options).is_some() {
                model.parts().for_each(|part| Product::EdgeLists.build(part.mesh().data()));
            }
        }
    }

    /// Why the background thread could not build something for the last frame, such as a panic.
    /// The mesh is still drawn, at full detail or without its edges.
    #[must_use]
    pub fn build_failure(&self) -> Option<&str> {
        self.cache.builds.failure.as_deref()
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
    fn a_failed_build_is_reported_and_not_waited_for() {
        let (mesh, mut buffer) = (Mesh::torus(1.0, 0.3), Buffer::empty(Rect::new(0, 0, 20, 8)));
        Product::EdgeLists.failure(mesh.data()).set("no luck".into()).unwrap();
        let mut view = Viewport3D::new().with_model(mesh).with_shading(Shading::Wireframe);
        view.render(buffer.area, &mut buffer);
        assert_eq!((view.build_failure(), view.needs_redraw()), (Some("no luck"), false));
        view.set_model(Mesh::cube(1.0));
        view.render(buffer.area, &mut buffer);
        assert_eq!(view.build_failure(), None);
    }
}
