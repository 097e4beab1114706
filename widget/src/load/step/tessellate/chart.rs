//! The plane in which a region is cut into triangles.
//!
//! It is the surface's parameters, scaled so that a chord within the tolerance is about 1 long in either direction.
//! Triangles that are well shaped here are thus long where the surface is straight. Toward a pole the chart narrows
//! to a point, as a sinusoidal map of the Earth does.

use glam::DVec2;

use super::patch::{Node, Patch, extent};
use crate::load::error::Result;

pub(super) struct Chart {
    center: DVec2,
    scale: DVec2,
    /// The v of each pole that the region reaches.
    poles: Vec<f64>,
}

impl Chart {
    pub fn of(outline: &[Node], patch: &mut Patch) -> Result<Self> {
        /// Where across the region its bends are looked at.
        const LINES: [f64; 3] = [0.1, 0.5, 0.9];
        let [low, high] = extent(outline);
        let center = low.midpoint(high);
        if patch.surface.is_plane() {
            return Ok(Self { center, scale: DVec2::ONE, poles: Vec::new() });
        }
        patch.loosen_for([low, high]);
        let mut chords = DVec2::ONE;
        for axis in 0..2 {
            for share in LINES {
                let mut ends = [low.lerp(high, share); 2];
                ends[0][axis] = low[axis];
                ends[1][axis] = high[axis];
                chords[axis] = chords[axis].max(1.0 + patch.cuts(ends[0], ends[1])?.len() as f64);
            }
        }
        let scale = chords / (high - low);
        let poles = patch.surface.poles.iter().flatten().map(|pole| pole.v).filter(|&v| v == low.y || v == high.y);
        Ok(Self { center, scale: if scale.is_finite() { scale } else { DVec2::ONE }, poles: poles.collect() })
    }

    /// 1 across the middle, and 0 at a pole.
    fn width(&self, v: f64) -> f64 {
        self.poles.iter().map(|pole| (v - pole) / (self.center.y - pole)).product()
    }

    pub fn is_pole(&self, uv: DVec2) -> bool {
        self.poles.contains(&uv.y)
    }

    pub fn place_of(&self, uv: DVec2) -> DVec2 {
        (uv - self.center) * self.scale * DVec2::new(self.width(uv.y), 1.0)
    }

    pub fn parameters_at(&self, place: DVec2) -> DVec2 {
        let offset = place / self.scale;
        let v = self.center.y + offset.y;
        let width = self.width(v);
        DVec2::new(if width > 0.0 { self.center.x + offset.x / width } else { self.center.x }, v)
    }
}
