//! The directions in which a normal map leans a triangle's normals.

use glam::{Mat2, Mat3, Vec3, Vec4};

use super::corners::{Attributes, Slots};
use crate::raster::frame::Frame;
use crate::raster::geometry::detail::MeshLevel;

/// Finds the tangents of one draw's triangles.
pub(crate) struct Tangents<'a> {
    level: MeshLevel<'a>,
    attributes: &'a Attributes,
    unit_scale: f32,
    to_camera: Mat3,
    /// From the mesh's texture coordinates to the normal map's.
    to_map: Mat2,
}

impl<'a> Tangents<'a> {
    /// `None` if the draw shows no normal map.
    pub fn new(frame: &Frame, draw_number: u32, level: MeshLevel<'a>, attributes: &'a Attributes) -> Option<Self> {
        let (_, instance, material) = frame.draw_call(draw_number);
        let normal_map = instance.material().normal_map.as_ref().filter(|_| material.shows_relief)?;
        Some(Self {
            level,
            attributes,
            unit_scale: instance.data().unit_scale,
            to_camera: (frame.view.lens.axes.transpose() * instance.to_world.matrix3 / instance.stretch).as_mat3(),
            to_map: normal_map.map.transform.matrix2,
        })
    }

    /// At each corner, in camera space, with the mesh's own handedness in `w`.
    pub fn of(&self, slots: Slots) -> [Vec4; 3] {
        let turned = |tangent: Vec4| (self.to_camera * tangent.truncate()).normalize_or_zero().extend(tangent.w);
        match self.level.shape.tangents.is_empty() {
            true => [turned(self.derived(slots)); 3],
            false => slots.map(|slot| turned(self.attributes.tangents[usize::from(slot)])),
        }
    }

    /// The direction in which `u` grows. A normal map's y is that in which `v` falls.
    fn derived(&self, slots: Slots) -> Vec4 {
        let MeshLevel { shape, paint, .. } = self.level;
        let vertices @ [a, b, c] = slots.map(|slot| self.attributes.vertices[usize::from(slot)] as usize);
        let [to_b, to_c] = [b, c].map(|corner| (shape.positions[corner] - shape.positions[a]) * self.unit_scale);
        let [uv_b, uv_c] = [b, c].map(|corner| self.to_map * (paint.uvs[corner] - paint.uvs[a]));
        let sign = uv_b.perp_dot(uv_c).signum();
        let along_u = (to_b * uv_c.y - to_c * uv_b.y) * sign;
        let along_v = (to_c * uv_b.x - to_b * uv_c.x) * sign;
        let tangent: Vec3 = along_u.normalize_or_zero();
        let normal: Vec3 = vertices.iter().map(|&vertex| shape.normals[vertex]).sum();
        tangent.extend(-normal.cross(tangent).dot(along_v).signum())
    }
}
