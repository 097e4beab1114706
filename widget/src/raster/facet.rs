//! What shading needs to know about a triangle that reached the canvas.
//!
//! An attribute divided by `w` is linear across the screen. So each is kept as a plane, and
//! divided by the plane of `1 / w` at the sample. Normals skip that division, since they are
//! normalised anyway.

use std::ops::{Add, Mul, Sub};

use glam::{Vec2, Vec3, Vec3A, Vec4};

use super::draw::{Draw, Source};
use super::edge::{ONE, Triangle};
use super::view::View;
use crate::color;
use crate::model::normals::face_normal;
use crate::model::texture::Footprint;

/// A value that is linear across the screen.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Plane<T> {
    pub value: T,
    pub per_x: T,
    pub per_y: T,
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Plane<T> {
    #[inline(always)]
    pub fn at(&self, offset: Vec2) -> T {
        self.value + self.per_x * offset.x + self.per_y * offset.y
    }
}

/// One cache line for each visible triangle.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Facet {
    /// In camera space, on the side that faces the eye.
    pub normal: Plane<Vec4>,
    /// The sample position that the planes are measured from.
    pub origin: Vec2,
    pub draw: u32,
    /// Its index in [`Facets::paints`], if its draw is painted.
    pub paint: u32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Paint {
    /// `u / w`, `v / w` and `1 / w`.
    uv: Plane<Vec3A>,
    color: Plane<Vec4>,
}

impl Paint {
    #[inline]
    pub fn vertex_color(&self, offset: Vec2) -> Vec4 {
        (self.color.at(offset) / self.uv.at(offset).z).max(Vec4::ZERO).min(Vec4::ONE)
    }

    #[inline]
    pub fn footprint(&self, offset: Vec2) -> Footprint {
        let scaled = self.uv.at(offset);
        let w = scaled.z.recip();
        let uv = scaled.truncate() * w;
        let step = |per: Vec3A| (per.truncate() - uv * per.z) * w;
        Footprint { uv, step_x: step(self.uv.per_x), step_y: step(self.uv.per_y) }
    }
}

/// A triangle on the canvas, and the mesh's triangle that it is all or part of.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub triangle: &'a Triangle,
    pub vertices: [u32; 3],
    /// For each corner, the share of each of `vertices` in it. `None` if it was not clipped.
    pub mix: Option<&'a [Vec3; 3]>,
}

/// Everything but the triangle that a facet is made from.
#[derive(Clone, Copy)]
pub(crate) struct FacetMaker<'a> {
    pub view: &'a View,
    pub draw: &'a Draw,
    pub draw_index: u32,
    pub source: Source<'a>,
    pub unit_scale: f32,
    pub flat: bool,
    /// Samples may lie outside the triangle, where the planes of a sliver would run wild.
    pub overhangs: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Facets {
    pub list: Vec<Facet>,
    pub paints: Vec<Paint>,
}

impl Facets {
    /// The tag that the next facet will have. Tag 0 is the empty sample.
    #[inline(always)]
    pub fn next_tag(&self) -> u32 {
        self.list.len() as u32 + 1
    }

    pub fn truncate(&mut self, (facets, paints): (usize, usize)) {
        self.list.truncate(facets);
        self.paints.truncate(paints);
    }

    pub fn lengths(&self) -> (usize, usize) {
        (self.list.len(), self.paints.len())
    }

    #[inline(always)]
    pub fn push(&mut self, maker: &FacetMaker, piece: Piece) {
        let spread = Spread::new(piece, maker.overhangs);
        let origin = piece.triangle.corners[0].at.as_vec2() * (1.0 / ONE as f32);
        let normal = maker.normal(&spread, piece, origin);
        self.list.push(Facet { normal, origin, draw: maker.draw_index, paint: self.paints.len() as u32 });
        if maker.draw.finish.is_painted() {
            self.paints.push(maker.paint(&spread, piece));
        }
    }
}

impl FacetMaker<'_> {
    #[inline(always)]
    fn normal(&self, spread: &Spread, piece: Piece, origin: Vec2) -> Plane<Vec4> {
        let (matrix, toward_eye) = (&self.draw.normal_matrix, self.view.toward_eye(origin));
        let [a, b, c] = piece.vertices;
        let normal = |vertex: u32| *matrix * Vec3A::from(self.source.shape.normals[vertex as usize]);
        let mut normals = if self.flat { [Vec3A::ZERO; 3] } else { [normal(a), normal(b), normal(c)] };
        let sum = normals[0] + normals[1] + normals[2];
        if sum.dot(toward_eye) <= 0.0 {
            // Either the back of a surface, or the rim of a coarse smooth one. The face decides.
            let positions = &self.source.shape.positions;
            let corners = [positions[a as usize], positions[b as usize], positions[c as usize]];
            let face = (*matrix * face_normal(corners, self.unit_scale)).normalize_or(Vec3A::Z);
            let face = face * face.dot(toward_eye).signum();
            if sum == Vec3A::ZERO {
                normals = [face; 3];
            } else if sum.dot(face + toward_eye) < 0.0 {
                normals = [-normals[0], -normals[1], -normals[2]];
            }
        }
        spread.plane([normals[0].extend(0.0), normals[1].extend(0.0), normals[2].extend(0.0)])
    }

    fn paint(&self, spread: &Spread, piece: Piece) -> Paint {
        let (paint, finish) = (self.source.paint, &self.draw.finish);
        let uv = |vertex: u32| if finish.textured { paint.uvs[vertex as usize].extend(1.0).into() } else { Vec3A::Z };
        let color = |vertex: u32| color::decode(paint.colors[vertex as usize]);
        Paint {
            uv: spread.plane(piece.vertices.map(uv)),
            color: if finish.vertex_colors { spread.plane(piece.vertices.map(color)) } else { Plane::default() },
        }
    }
}

/// Spreads values at a triangle's corners into a plane.
struct Spread<'a> {
    /// How the barycentric weights of the second and third corner change from sample to sample.
    weight_b: Vec2,
    weight_c: Vec2,
    inverse_w: [f32; 3],
    mix: Option<&'a [Vec3; 3]>,
}

impl<'a> Spread<'a> {
    #[inline(always)]
    fn new(piece: Piece<'a>, overhangs: bool) -> Self {
        let [a, b, c] = &piece.triangle.corners;
        let scale = ONE as f32 / piece.triangle.area as f32;
        let mut weight_b = (a.at - c.at).as_vec2().perp() * scale;
        let mut weight_c = (b.at - a.at).as_vec2().perp() * scale;
        if overhangs && !(weight_b.abs() + weight_c.abs()).cmplt(Vec2::ONE).all() {
            (weight_b, weight_c) = (Vec2::ZERO, Vec2::ZERO);
        }
        Self { weight_b, weight_c, inverse_w: [a.inverse_w, b.inverse_w, c.inverse_w], mix: piece.mix }
    }

    #[inline(always)]
    fn plane<T>(&self, [a, b, c]: [T; 3]) -> Plane<T>
    where
        T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
    {
        let mixed = |share: Vec3| a * share.x + b * share.y + c * share.z;
        let [a, b, c] = self.mix.map_or([a, b, c], |mix| [mixed(mix[0]), mixed(mix[1]), mixed(mix[2])]);
        let value = a * self.inverse_w[0];
        let (to_b, to_c) = (b * self.inverse_w[1] - value, c * self.inverse_w[2] - value);
        Plane {
            value,
            per_x: to_b * self.weight_b.x + to_c * self.weight_c.x,
            per_y: to_b * self.weight_b.y + to_c * self.weight_c.y,
        }
    }
}
