//! Surfaces whose alpha matters: cutouts, which are solid or absent, and see-through ones.

mod alpha;
mod collect;
mod composite;
mod cutouts;
mod fragment_lists;

use self::collect::Collector;
pub(crate) use self::cutouts::draw_cutouts;
pub(crate) use self::fragment_lists::FragmentLists;
use super::buffers::Band;
use super::shade::Shader;
use super::visibility::facets::Facets;
use super::visibility::{Scratch, traverse};

/// Blends the see-through surfaces over the finished band. Each sample sorts its own fragments,
/// so triangles may come in any order and may pass through each other.
pub(crate) fn blend(
    shader: &Shader,
    band: &mut Band,
    facets: &mut Facets,
    lists: &mut FragmentLists,
    scratch: &mut Scratch,
) {
    let frame = shader.frame;
    let queue = &shader.frame.queues.see_through;
    if queue.triangles > 0 {
        lists.reset(band);
        let collector = Collector { lists, frame, solid: shader.depth.blocks_of(band), last: None };
        traverse::surfaces(frame, queue, band, facets, scratch, collector);
        composite::draw(shader, facets, lists, band);
    }
}
