//! What becomes of triangles that show their backs.

use crate::raster::geometry::draw::Draw;

/// A back face is pushed away by this share of its nearness, and by its own slope over this many
/// samples. That outweighs the rounding of depth and of vertices, so that of two faces that lie
/// back to back the one toward the eye wins, even if they were cut into triangles differently.
const SETBACK_OF_NEARNESS: f32 = 1e-6;
const SETBACK_OF_SLOPE: f32 = 1.0 / 64.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Backs {
    /// A triangle shows its back if its area times this is positive.
    pub sign: i32,
    pub are_culled: bool,
    /// The factors on a back face's nearness, and on the sum of its slopes, that give its setback.
    pub setback: [f32; 2],
}

impl Backs {
    #[inline(always)]
    pub fn of(draw: &Draw, are_set_back: bool) -> Self {
        let setback = if are_set_back { [SETBACK_OF_NEARNESS, SETBACK_OF_SLOPE] } else { [0.0; 2] };
        Self { sign: draw.back_sign.into(), are_culled: draw.culls_backs, setback }
    }
}
