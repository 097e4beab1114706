//! SuperSplat's compressed PLY: each run of 256 splats has a box, and each splat a packed place in it.

use glam::DVec3;
use serde_ply::ElementDef;

use super::layout::find_set;
use super::rows::Row;
use crate::load::parse::numbers::channel_byte;

const SPLATS_IN_A_CHUNK: usize = 256;

/// The lowest and highest of the places, and of the colours.
pub(super) struct Chunk([[DVec3; 2]; 2]);

/// The numbers of a chunk's properties. Older files have no range of colours.
pub(super) struct ChunkLayout {
    places: [usize; 6],
    colors: Option<[usize; 6]>,
}

impl ChunkLayout {
    pub fn of(element: &ElementDef) -> Option<Self> {
        Some(Self {
            places: find_set(element, &[["min_x", "min_y", "min_z", "max_x", "max_y", "max_z"]])?,
            colors: find_set(element, &[["min_r", "min_g", "min_b", "max_r", "max_g", "max_b"]]),
        })
    }

    pub fn read(&self, row: &Row) -> Chunk {
        let ends = |properties: [usize; 6]| {
            [0, 3].map(|first| DVec3::from([0, 1, 2].map(|axis| row.scalars[properties[first + axis]])))
        };
        Chunk([ends(self.places), self.colors.map_or([DVec3::ZERO, DVec3::ONE], ends)])
    }
}

/// The place and colour of the splat with this number; `None` if it has no chunk.
pub(super) fn unpack(chunks: &[Chunk], number: usize, [place, color]: [u32; 2]) -> Option<(DVec3, [u8; 4])> {
    let Chunk([places, colors]) = chunks.get(number / SPLATS_IN_A_CHUNK)?;
    let within = |[low, high]: [DVec3; 2], packed: u32, fields: [(u32, u32); 3]| {
        low + (high - low)
            * DVec3::from(fields.map(|(shift, most)| f64::from(packed >> shift & most) / f64::from(most)))
    };
    let color = within(*colors, color, [(24, 255), (16, 255), (8, 255)]).as_vec3().extend(1.0);
    Some((within(*places, place, [(21, 2047), (11, 1023), (0, 2047)]), color.to_array().map(channel_byte)))
}
