//! Axis-aligned boxes.

use glam::{BVec3, DAffine3, DVec3};

/// The smallest box around some points. It is empty until a finite point is added.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Bounds {
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        let mut bounds = Self::EMPTY;
        points.into_iter().for_each(|point| bounds.add(point));
        bounds
    }

    #[inline]
    pub fn add(&mut self, point: DVec3) {
        if point.is_finite() {
            self.min = self.min.min(point);
            self.max = self.max.max(point);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    pub fn center(&self) -> DVec3 {
        if self.is_empty() { DVec3::ZERO } else { self.min.midpoint(self.max) }
    }

    pub fn size(&self) -> DVec3 {
        (self.max - self.min).max(DVec3::ZERO)
    }

    /// Half the diagonal.
    pub fn radius(&self) -> f64 {
        self.size().length() / 2.0
    }

    /// Bit 0 of a corner's number picks x, bit 1 y and bit 2 z.
    pub fn corner(&self, number: usize) -> DVec3 {
        let high = BVec3::new(number & 1 != 0, number & 2 != 0, number & 4 != 0);
        DVec3::select(high, self.max, self.min)
    }

    pub fn transformed(&self, transform: &DAffine3) -> Self {
        let center = transform.transform_point3(self.center());
        let half = transform.matrix3.abs() * self.size() / 2.0;
        if self.is_empty() { Self::EMPTY } else { Self::around([center - half, center + half]) }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn contains(&self, other: Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
    }

    /// The area of one of each pair of sides. A surface that about fills the box has as much.
    pub fn half_area(&self) -> f64 {
        let DVec3 { x, y, z } = self.size();
        x * y + y * z + z * x
    }

    pub fn intersection(self, other: Self) -> Self {
        let common = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        if common.min.cmple(common.max).all() { common } else { Self::EMPTY }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}
