//! Culls clusters against the view.

use glam::{DVec3, DVec4, Mat4, Vec4};

use crate::mesh::clusters::Cluster;

/// A bounding ball is taken to be this much larger, for rounding.
pub(crate) const BALL_SLACK: f32 = 1.001;

/// The sides of a rectangle of samples and the near plane, in a mesh's own space.
pub(crate) struct Frustum {
    planes: [Vec4; 5],
}

impl Frustum {
    pub fn new(to_clip: &Mat4, near_w: f32, min: glam::Vec2, max: glam::Vec2) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| to_clip.row(row).as_dvec4());
        let (min, max) = (min.as_dvec2(), max.as_dvec2());
        let planes = [x - w * min.x, w * max.x - x, y - w * min.y, w * max.y - y, w - DVec4::W * f64::from(near_w)];
        let unit = |plane: DVec4| match plane.truncate() {
            DVec3::ZERO => Vec4::W,
            normal => (plane / normal.length()).as_vec4(),
        };
        Self { planes: planes.map(unit) }
    }

    #[inline]
    pub fn may_hold(&self, cluster: &Cluster) -> bool {
        let center = cluster.center.extend(1.0);
        self.planes.iter().fold(true, |inside, plane| inside & (plane.dot(center) >= -BALL_SLACK * cluster.radius))
    }
}
