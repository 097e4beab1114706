//! Clipping in homogeneous space, before the division by depth.

use glam::{DVec3, DVec4, Vec2, Vec3, Vec4};

use super::vertex::{GUARD_BAND, ScreenVertex};

/// A vertex on its way through the clipper.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct ClipVertex {
    pub clip: DVec4,
    /// Its distance to the section plane; negative where it is cut away.
    pub section: f64,
    /// The share of each original corner in it.
    pub weights: DVec3,
}

impl ClipVertex {
    pub fn new(clip: Vec4, section: f32, weights: DVec3) -> Self {
        Self { clip: clip.into(), section: section.into(), weights }
    }

    pub fn snapped(&self) -> ScreenVertex {
        ScreenVertex::from_clip(self.clip.as_vec4())
    }

    fn is_finite(&self) -> bool {
        self.clip.is_finite() && self.section.is_finite()
    }
}

/// The space that is kept: beyond the near plane, within a rectangle, and not cut away.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ClipVolume {
    pub near_w: f32,
    pub min: Vec2,
    pub max: Vec2,
}

const PLANES: usize = 6;
/// A vertex that is past a plane by no more than this factor still fits in fixed point.
const ROUNDING_SLACK: f64 = 1.5;

impl ClipVolume {
    pub fn guard_band(near_w: f32) -> Self {
        Self { near_w, min: Vec2::splat(-GUARD_BAND), max: Vec2::splat(GUARD_BAND) }
    }

    /// Not negative on the kept side of the plane with this number.
    #[inline]
    fn distance(&self, plane: usize, vertex: &ClipVertex) -> f64 {
        let DVec4 { x, y, w, .. } = vertex.clip;
        match plane {
            0 => w - f64::from(self.near_w),
            1 => vertex.section,
            2 => x - f64::from(self.min.x) * w,
            3 => f64::from(self.max.x) * w - x,
            4 => y - f64::from(self.min.y) * w,
            _ => f64::from(self.max.y) * w - y,
        }
    }

    /// One bit for each plane that `vertex` is outside.
    #[inline]
    fn outside(&self, vertex: &ClipVertex) -> u8 {
        (0..PLANES).fold(0, |bits, plane| bits | u8::from(self.distance(plane, vertex) < 0.0) << plane)
    }

    /// Always computed from the kept end, so two triangles on one edge get the same point.
    fn crossing(&self, plane: usize, kept: &ClipVertex, cut: &ClipVertex) -> ClipVertex {
        let inside = self.distance(plane, kept);
        let outside = self.distance(plane, cut);
        let share = inside / (inside - outside);
        ClipVertex {
            clip: kept.clip + (cut.clip - kept.clip) * share,
            section: kept.section + (cut.section - kept.section) * share,
            weights: kept.weights + (cut.weights - kept.weights) * share,
        }
    }

    /// Rounding in a cut across an enormous triangle can leave a vertex outside after all.
    fn can_snap(&self, vertex: &ClipVertex) -> bool {
        let DVec4 { x, y, w, .. } = vertex.clip;
        w * ROUNDING_SLACK > f64::from(self.near_w)
            && x.abs().max(y.abs()) <= ROUNDING_SLACK * f64::from(GUARD_BAND) * w
    }

    /// What is left of a line segment.
    #[inline]
    pub fn segment(&self, [mut from, mut to]: [ClipVertex; 2]) -> Option<[ClipVertex; 2]> {
        if self.outside(&from) | self.outside(&to) != 0 {
            for plane in 0..PLANES {
                match (self.distance(plane, &from) < 0.0, self.distance(plane, &to) < 0.0) {
                    (true, true) => return None,
                    (true, false) => from = self.crossing(plane, &to, &from),
                    (false, true) => to = self.crossing(plane, &from, &to),
                    (false, false) => {}
                }
            }
        }
        [from, to].iter().all(|end| end.is_finite() && self.can_snap(end)).then_some([from, to])
    }

    /// Calls `emit` with each triangle that is left of one, and the weights of each of its corners
    /// (Sutherland and Hodgman, 1974).
    pub fn triangle(&self, corners: [ClipVertex; 3], mut emit: impl FnMut([ScreenVertex; 3], [Vec3; 3])) {
        let [a, b, c] = corners.each_ref().map(|corner| self.outside(corner));
        if a & b & c != 0 || !corners.iter().all(ClipVertex::is_finite) {
            return;
        }
        let mut piece = |corners: [&ClipVertex; 3]| {
            if corners.iter().all(|corner| self.can_snap(corner)) {
                emit(corners.map(ClipVertex::snapped), corners.map(|corner| corner.weights.as_vec3()));
            }
        };
        if a | b | c == 0 {
            return piece(corners.each_ref());
        }

        // A plane adds one corner to a convex polygon; the rest of the room is for rounding.
        let mut polygon = [ClipVertex::default(); 3 + 2 * PLANES];
        polygon[..3].copy_from_slice(&corners);
        let mut count = 3;
        for plane in 0..PLANES {
            let before = polygon;
            let before = &before[..std::mem::take(&mut count)];
            for (from, to) in before.iter().zip(before.iter().cycle().skip(1)) {
                let keep_from = self.distance(plane, from) >= 0.0;
                let keep_to = self.distance(plane, to) >= 0.0;
                let (kept, cut) = if keep_from { (from, to) } else { (to, from) };
                let crossing = (keep_from != keep_to).then(|| self.crossing(plane, kept, cut));
                for vertex in keep_from.then_some(*from).into_iter().chain(crossing) {
                    if let Some(slot) = polygon.get_mut(count) {
                        *slot = vertex;
                        count += 1;
                    }
                }
            }
        }
        for next in 2..count {
            piece([&polygon[0], &polygon[next - 1], &polygon[next]]);
        }
    }
}
