//! Builds detail levels and edge lists of large meshes off the drawing thread.

use crate::model::mesh::Mesh;
use crate::raster::options::{Edges, Lod, Options, Shading};
use crate::raster::placed::Placed;
use crate::raster::wire::MOST_TRIANGLES_TO_WAIT_FOR;

/// A smaller scene is quick enough as it is.
const FEWEST_PRIMITIVES: usize = 150_000;
/// A mesh that is replaced each tick never gets this old, and so never costs a thread.
const FRAMES_BEFORE_DETAIL: u8 = 4;

fn needs_edges(options: &Options) -> bool {
    options.shading == Shading::Wireframe || options.edges != Edges::None || options.has_outlines()
}

fn mesh(placed: &Placed) -> &Mesh {
    &placed.model.data().parts[placed.part].mesh
}

/// Starts a thread for whatever is missing, once. Returns how many edge lists are not done yet.
pub(super) fn request(parts: &[Placed], options: &Options) -> usize {
    let primitives: usize = parts.iter().map(|placed| placed.mesh().geometry.primitive_count()).sum();
    let wants_detail = options.lod == Lod::Auto && primitives >= FEWEST_PRIMITIVES;
    let (mut for_detail, mut for_edges, mut pending_edges) = (Vec::new(), Vec::new(), 0);
    for placed in parts {
        let data = placed.mesh();
        if wants_detail && !placed.deformed && data.detail.get().is_none() && data.count_frame() == FRAMES_BEFORE_DETAIL
        {
            for_detail.push(mesh(placed).clone());
        }
        if needs_edges(options)
            && data.geometry.triangles.len() > MOST_TRIANGLES_TO_WAIT_FOR
            && data.finished_topology().is_none()
        {
            pending_edges += 1;
            if data.claim_topology() {
                for_edges.push(mesh(placed).clone());
            }
        }
    }
    if !(for_detail.is_empty() && for_edges.is_empty()) {
        // Where there are no threads, frames stay correct, at full detail.
        let _ = std::thread::Builder::new().name("viewport3d detail".into()).spawn(move || {
            for mesh in &for_edges {
                mesh.data().topology();
            }
            for_detail.iter().for_each(|mesh| mesh.data().prepare());
        });
    }
    pending_edges
}

pub(super) fn finish(parts: &[Placed], options: &Options) {
    for placed in parts {
        if options.lod == Lod::Auto && !placed.deformed {
            placed.mesh().prepare();
        }
        if needs_edges(options) {
            placed.mesh().topology();
        }
    }
}
