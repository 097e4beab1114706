//! What shading needs to know about a triangle that shows. A sample holds the id of its facet.
//!
//! An attribute divided by `w` is linear across the screen. So each is kept as a plane, and
//! divided by the plane of `1 / w` at the sample. Normals skip that division, since they are
//! normalised anyway.

use glam::{Vec2, Vec3, Vec3A, Vec4};

use super::triangle::Triangle;
use crate::color;
use crate::model::normals::face_normal;
use crate::raster::frame::Frame;
use crate::raster::geometry::detail::MeshLevel;
use crate::raster::geometry::draw::Draw;
use crate::raster::geometry::material::DrawMaterial;
use crate::raster::geometry::vertex::ONE;
use crate::raster::geometry::view::View;
use crate::raster::options::Coverage;
use crate::raster::target::buffers::Band;
use crate::raster::target::sample::Sample;

/// Room is kept for this many facets for each sample, which ordinary overdraw stays within.
const FACETS_PER_SAMPLE: usize = 2;
/// A shading key's steps for a whole unit of the normal.
const KEY_STEPS: f32 = 127.0;
/// Facets share a shade only if their vertex colours are within this many levels of brightness.
const BRIGHTNESS_TOLERANCE: u8 = 16;

/// A value that is linear across the screen.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Plane {
    pub value: Vec4,
    pub per_x: Vec4,
    pub per_y: Vec4,
}

/// One cache line for each triangle, in four rows that are read straight into vector lanes.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Facet {
    /// In camera space, on the side that faces the eye. The fourth numbers are the bits of the
    /// indices of its material, its paint and its draw.
    pub normal: Plane,
    /// The position that the planes are measured from. Then how many samples they may be followed
    /// past the triangle, up to 1, before they run wild.
    pub origin_and_reach: Vec4,
}

impl Facet {
    pub fn draw(&self) -> u32 {
        self.normal.per_y.w.to_bits()
    }
}

/// What a facet with a texture or vertex colours has too.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Paint {
    /// `u / w`, `v / w` and `1 / w`.
    pub uv: Plane,
    pub color: Plane,
}

/// A triangle on the screen, and the mesh's triangle that it is all or part of.
#[derive(Clone, Copy)]
pub(crate) struct MeshTriangle {
    pub on_screen: Triangle,
    pub vertices: [u32; 3],
    /// For each corner, the share of each of `vertices` in it. `None` if it was not clipped.
    pub weights: Option<[Vec3; 3]>,
}

/// The facets of one band. Facet 0 stands for an empty sample, and paint 0 is plain white.
#[derive(Debug, Default)]
pub(crate) struct Facets {
    pub list: Vec<Facet>,
    pub paints: Vec<Paint>,
    /// For each facet, a byte each for the x and y of its normal, the brightness of its vertex
    /// colour, and its material. Facets with close keys are shaded as one surface.
    pub keys: Vec<u32>,
}

/// How far each byte of two shading keys may differ.
pub(crate) fn key_tolerance(normal_tolerance: f32) -> u32 {
    let steps = (normal_tolerance * KEY_STEPS) as u8;
    u32::from_le_bytes([steps, steps, BRIGHTNESS_TOLERANCE, 0])
}

impl Facets {
    /// It makes room for the worst view, so that a spinning model allocates nothing.
    pub fn reset(&mut self, frame: &Frame, band: &Band) {
        let visits = frame.visits;
        let triangles = visits.opaque.triangles + visits.cutouts.triangles + visits.see_through.triangles;
        let room = 1 + triangles.min(FACETS_PER_SAMPLE * band.samples.len());
        self.list.clear();
        self.keys.clear();
        self.paints.clear();
        self.list.reserve(room);
        self.keys.reserve(room);
        self.paints.reserve(if frame.draws.materials.iter().any(DrawMaterial::is_painted) { room } else { 1 });

        let constant = |value: Vec4| Plane { value, ..Plane::default() };
        self.list.push(Facet::default());
        self.keys.push(0);
        self.paints.push(Paint { uv: constant(Vec4::Z), color: constant(Vec4::ONE) });
    }

    #[inline(always)]
    pub fn next_id(&self) -> Sample {
        self.list.len() as Sample
    }

    #[inline(always)]
    pub fn push(&mut self, setup: &FacetSetup, triangle: &MeshTriangle) {
        let gradients = Gradients::new(triangle, setup.overhangs);
        let origin = triangle.on_screen.corners[0].at.as_vec2() * (1.0 / ONE as f32);
        let normals @ [a, b, c] = setup.normals(triangle.vertices, origin);
        let (mut paint, mut brightness) = (0, 0);
        if setup.material.is_painted() {
            (paint, brightness) = (self.paints.len() as u32, setup.brightness(triangle.vertices[0]));
            self.paints.push(setup.paint(&gradients, triangle.vertices));
        }
        let Plane { value, per_x, per_y } = gradients.plane([a.extend(0.0), b.extend(0.0), c.extend(0.0)]);
        let normal = Plane {
            value: value.with_w(f32::from_bits(setup.draw.material)),
            per_x: per_x.with_w(f32::from_bits(paint)),
            per_y: per_y.with_w(f32::from_bits(setup.draw_number)),
        };
        self.list.push(Facet { normal, origin_and_reach: Vec4::new(origin.x, origin.y, gradients.reach(), 0.0) });

        let mean = normals[0] + normals[1] + normals[2];
        let steps = mean * (KEY_STEPS / mean.length()) + (KEY_STEPS + 1.0);
        self.keys.push(u32::from_le_bytes([steps.x as u8, steps.y as u8, brightness, setup.draw.material as u8]));
    }

    /// Takes back the last facet, which no sample names.
    pub fn pop(&mut self) {
        self.keys.pop();
        if self.list.pop().is_some_and(|facet| facet.normal.per_x.w.to_bits() != 0) {
            self.paints.pop();
        }
    }
}

/// Everything but the triangle that a facet is made from.
#[derive(Clone, Copy)]
pub(crate) struct FacetSetup<'a> {
    pub draw: &'a Draw,
    pub level: MeshLevel<'a>,
    view: &'a View,
    draw_number: u32,
    material: &'a DrawMaterial,
    unit_scale: f32,
    flat: bool,
    /// Samples may lie outside the triangle, where the planes of a sliver would run wild.
    overhangs: bool,
}

impl<'a> FacetSetup<'a> {
    #[inline(always)]
    pub fn new(frame: &Frame<'a>, draw_number: u32, level: MeshLevel<'a>) -> Self {
        let (draw, instance, material) = frame.draw(draw_number);
        let (flat, overhangs) = (frame.plan.flat_normals, frame.plan.coverage == Coverage::Inclusive);
        Self {
            draw,
            level,
            view: frame.view,
            draw_number,
            material,
            unit_scale: instance.data().unit_scale,
            flat,
            overhangs,
        }
    }

    #[inline(always)]
    fn normals(&self, [a, b, c]: [u32; 3], at: Vec2) -> [Vec3A; 3] {
        let (matrix, shape, toward_eye) = (&self.draw.normal_matrix, self.level.shape, self.view.toward_eye(at));
        let normal = |vertex: u32| *matrix * Vec3A::from(shape.normals[vertex as usize]);
        let normals = if self.flat { [Vec3A::ZERO; 3] } else { [normal(a), normal(b), normal(c)] };
        let sum = normals[0] + normals[1] + normals[2];
        if sum.dot(toward_eye) > 0.0 {
            return normals;
        }
        // Either the back of a surface, or the rim of a coarse smooth one. The face decides.
        let corners = [shape.positions[a as usize], shape.positions[b as usize], shape.positions[c as usize]];
        let face = (*matrix * face_normal(corners, self.unit_scale)).normalize_or(Vec3A::Z);
        let face = face * face.dot(toward_eye).signum();
        match sum {
            _ if sum == Vec3A::ZERO => [face; 3],
            _ if sum.dot(face + toward_eye) < 0.0 => [-normals[0], -normals[1], -normals[2]],
            _ => normals,
        }
    }

    #[inline(always)]
    fn paint(&self, gradients: &Gradients, [a, b, c]: [u32; 3]) -> Paint {
        let (paint, material) = (self.level.paint, self.material);
        let (mut uvs, mut colors) = ([Vec4::Z; 3], [Vec4::ONE; 3]);
        if material.textures_of.is_some() {
            let uv = |vertex: u32| paint.uvs[vertex as usize].extend(1.0).extend(0.0);
            uvs = [uv(a), uv(b), uv(c)];
        }
        if material.vertex_colors {
            let color = |vertex: u32| color::decode(paint.colors[vertex as usize]);
            colors = [color(a), color(b), color(c)];
        }
        Paint { uv: gradients.plane(uvs), color: gradients.plane(colors) }
    }

    #[inline(always)]
    fn brightness(&self, vertex: u32) -> u8 {
        let color = self.level.paint.colors.get(vertex as usize).filter(|_| self.material.vertex_colors);
        color.map_or(0, |&[red, green, blue, _]| color::luminance(color::Rgb(red, green, blue).levels()) as u8)
    }
}

/// Turns values at a triangle's corners into a plane.
struct Gradients<'a> {
    /// How the barycentric weights of the second and third corner change from sample to sample.
    weight_b: Vec2,
    weight_c: Vec2,
    triangle: &'a MeshTriangle,
}

impl<'a> Gradients<'a> {
    #[inline(always)]
    fn new(triangle: &'a MeshTriangle, overhangs: bool) -> Self {
        let [a, b, c] = &triangle.on_screen.corners;
        let scale = ONE as f32 / triangle.on_screen.area as f32;
        let mut weight_b = (a.at - c.at).as_vec2().perp() * scale;
        let mut weight_c = (b.at - a.at).as_vec2().perp() * scale;
        if overhangs && !(weight_b.abs() + weight_c.abs()).cmplt(Vec2::ONE).all() {
            (weight_b, weight_c) = (Vec2::ZERO, Vec2::ZERO);
        }
        Self { weight_b, weight_c, triangle }
    }

    /// About the triangle's least height in samples, up to 1.
    #[inline(always)]
    fn reach(&self) -> f32 {
        let steepest = self.weight_b.abs().max(self.weight_c.abs()).max_element();
        if steepest > 1.0 { steepest.recip() } else { 1.0 }
    }

    #[inline(always)]
    fn plane(&self, [a, b, c]: [Vec4; 3]) -> Plane {
        let mixed = |share: Vec3| a * share.x + b * share.y + c * share.z;
        let [a, b, c] = self.triangle.weights.map_or([a, b, c], |shares| shares.map(mixed));
        let corners = &self.triangle.on_screen.corners;
        let value = a * corners[0].inverse_w;
        let (to_b, to_c) = (b * corners[1].inverse_w - value, c * corners[2].inverse_w - value);
        Plane {
            value,
            per_x: to_b * self.weight_b.x + to_c * self.weight_c.x,
            per_y: to_b * self.weight_b.y + to_c * self.weight_c.y,
        }
    }
}
