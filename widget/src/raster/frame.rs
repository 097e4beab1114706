//! What every pass reads while one frame is drawn.

use fearless_simd::Level;

use super::geometry::culling::RenderQueues;
use super::geometry::draw::{Draw, Draws};
use super::geometry::instances::Instance;
use super::geometry::material::DrawMaterial;
use super::geometry::view::View;
use super::plan::Plan;
use super::target::Target;

pub(crate) struct Frame<'a> {
    /// The vector instructions of this processor.
    pub simd_level: Level,
    pub plan: &'a Plan,
    pub target: &'a Target,
    pub view: &'a View,
    pub instances: &'a [Instance],
    pub draws: &'a Draws,
    pub queues: &'a RenderQueues,
}

impl<'a> Frame<'a> {
    /// The draw with this number, its instance and its material.
    #[inline(always)]
    pub fn draw_call(&self, number: u32) -> (&'a Draw, &'a Instance, &'a DrawMaterial) {
        let draw = &self.draws.list[number as usize];
        (draw, &self.instances[draw.instance as usize], &self.draws.materials[draw.material as usize])
    }
}
