//! What shading needs to know about a triangle that shows. A sample holds the id of its facet.
//!
//! An attribute divided by `w` is linear across the screen. So each is kept as a plane, and
//! divided by the plane of `1 / w` at the sample. Normals skip that division, since they are
//! normalised anyway.

pub(crate) mod corners;
pub(crate) mod gradients;
pub(crate) mod setup;
pub(crate) mod tangents;

use glam::Vec4;

use crate::raster::buffers::Band;
use crate::raster::buffers::sample::Sample;
use crate::raster::frame::Frame;
use crate::raster::geometry::material::DrawMaterial;
use crate::simd::lanes::LANES;

/// Room is kept for this many facets for each sample, which ordinary overdraw stays within.
const FACETS_PER_SAMPLE: usize = 2;
/// A shading key's steps for a whole unit of the normal.
pub(super) const KEY_STEPS: f32 = 127.0;
/// Multiplying by it spreads numbers evenly over the high bits (Fibonacci hashing).
pub(super) const GOLDEN_RATIO: u32 = 0x9e37_79b9;

/// A facet whose key is this or more shares its shade with no other.
pub(crate) const ALONE: u32 = 1 << 31;

/// Marks a facet whose normal and paint are the same all over. Its normal is a unit vector.
pub(crate) const EVEN: f32 = -1.0;
/// Marks a sphere impostor, whose normal still lacks the part along the line of sight.
pub(crate) const SPHERICAL: f32 = 1.0;

/// A value that is linear across the screen.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Plane {
    pub value: Vec4,
    pub per_x: Vec4,
    pub per_y: Vec4,
}

impl Plane {
    const fn constant(value: Vec4) -> Self {
        Self { value, per_x: Vec4::ZERO, per_y: Vec4::ZERO }
    }
}

/// One cache line for each triangle, in four rows that are read straight into vector lanes.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Facet {
    /// In camera space, on the side that faces the eye. The fourth numbers are the bits of the
    /// indices of its material, its paint and its draw.
    pub normal: Plane,
    /// The position that the planes are measured from. Then how many samples they may be followed
    /// past the triangle, up to 1, before they run wild. Last, `EVEN`, `SPHERICAL` or 0.
    pub origin_and_reach: Vec4,
}

impl Facet {
    pub fn is_even(&self) -> bool {
        self.origin_and_reach.w == EVEN
    }

    pub fn draw(&self) -> u32 {
        self.normal.per_y.w.to_bits()
    }
}

/// What a facet with a texture or vertex colours has too.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Paint {
    /// `u / w`, `v / w` and `1 / w`. The fourth number of its value is the bits of the index of its
    /// tangents.
    pub uv: Plane,
    pub color: Plane,
}

impl Paint {
    pub const WHITE: Self = Self { uv: Plane::constant(Vec4::Z), color: Plane::constant(Vec4::ONE) };
}

/// The facets of one band. Facet 0 stands for an empty sample, and paint 0 is plain white.
#[derive(Debug, Default)]
pub(crate) struct Facets {
    pub list: Vec<Facet>,
    pub paints: Vec<Paint>,
    /// Only of facets with a normal map. The fourth number is the handedness.
    pub tangents: Vec<Plane>,
    /// For each facet, a byte each for the x and y of its normal, and for hashes of its vertex
    /// colour and its material. Facets with close keys are shaded as one surface.
    pub keys: Vec<u32>,
}

/// Hashes a number to 7 bits of a key. Numbers in a row, or a power of two apart, get distant ones.
#[inline(always)]
pub(super) fn key_byte(number: u32) -> u32 {
    number.wrapping_mul(GOLDEN_RATIO) >> 25
}

/// How far each byte of two shading keys may differ.
pub(crate) fn key_tolerance(normal_tolerance: f32) -> u32 {
    let steps = (normal_tolerance * KEY_STEPS) as u8;
    u32::from_le_bytes([steps, steps, 0, 0])
}

impl Facets {
    /// It makes room for the worst view, so that a spinning model allocates nothing.
    pub fn reset(&mut self, frame: &Frame, band: &Band) {
        let queues = frame.queues;
        let triangles = queues.opaque.triangles
            + queues.cutouts.triangles
            + queues.see_through.triangles
            + queues.spheres.triangles;
        let room = 1 + triangles.min(FACETS_PER_SAMPLE * band.samples.len());
        self.list.clear();
        self.keys.clear();
        self.paints.clear();
        self.tangents.clear();
        self.list.reserve(room);
        self.keys.reserve(room + LANES);
        self.paints.reserve(if frame.draws.materials.iter().any(DrawMaterial::is_painted) { room } else { 1 });
        self.tangents.reserve(if frame.draws.materials.iter().any(|material| material.shows_relief) {
            room
        } else {
            1
        });

        self.list.push(Facet::default());
        self.keys.push(0);
        self.tangents.push(Plane::default());
        self.paints.push(Paint::WHITE);
    }

    /// Brings the facets of some samples into the cache.
    pub fn prefetch<'a>(&self, samples: impl Iterator<Item = &'a Sample>) {
        let last = self.list.len() - 1;
        std::hint::black_box(samples.fold(0, |bits, &sample| bits | self.list[last.min(sample as usize)].draw()));
    }

    #[inline(always)]
    pub fn next_id(&self) -> Sample {
        self.list.len() as Sample
    }
}
