//! Three-component vectors for eight samples at once.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{SimdInterleaved, f32x4, f32x8, i32x8, u32x8};
use glam::Vec3;

use super::canvas::{LANES, SOLID};
use crate::color::{LEVEL_OF_ROOT, TOE_END, TOE_SLOPE};

/// Eight directions, positions or colours.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub z: f32x8<S>,
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: Vec3) -> Self {
        Self { x: f32x8::splat(simd, value.x), y: f32x8::splat(simd, value.y), z: f32x8::splat(simd, value.z) }
    }

    /// From eight entries of four numbers. The fourth numbers are returned apart.
    #[inline(always)]
    pub fn load(simd: S, entries: &[[f32; 4]]) -> (Self, f32x8<S>) {
        let numbers = entries[..LANES].as_flattened();
        let low = f32x4::load_four_interleaved(simd, &numbers[..16]);
        let high = f32x4::load_four_interleaved(simd, &numbers[16..]);
        let wide = Self { x: low[0].combine(high[0]), y: low[1].combine(high[1]), z: low[2].combine(high[2]) };
        (wide, low[3].combine(high[3]))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.x.mul_add(other.x, self.y.mul_add(other.y, self.z * other.z))
    }

    /// Zero stays zero.
    #[inline(always)]
    pub fn normalized(self) -> Self {
        self * (self.dot(self) + 1e-30).sqrt().recip()
    }

    /// `self + other * factor`.
    #[inline(always)]
    pub fn plus(self, other: Self, factor: f32x8<S>) -> Self {
        Self {
            x: other.x.mul_add(factor, self.x),
            y: other.y.mul_add(factor, self.y),
            z: other.z.mul_add(factor, self.z),
        }
    }

    /// Linear light to solid samples.
    #[inline(always)]
    pub fn encoded(self) -> u32x8<S> {
        Self { x: level_of(self.x), y: level_of(self.y), z: level_of(self.z) }.packed()
    }

    /// Levels from 0 to 255 to solid samples.
    #[inline(always)]
    pub fn packed(self) -> u32x8<S> {
        (byte_of(self.x) | byte_of(self.y) << 8 | byte_of(self.z) << 16) | SOLID
    }
}

#[inline(always)]
fn level_of<S: Simd>(light: f32x8<S>) -> f32x8<S> {
    let root = light.min(1.0).sqrt();
    let [c0, c1, c2, c3, c4] = LEVEL_OF_ROOT;
    let curve = root.mul_add(c4, c3).mul_add(root, c2).mul_add(root, c1).mul_add(root, c0);
    light.simd_lt(TOE_END).select(light * TOE_SLOPE, curve)
}

/// The clamp is on integers, where it also holds for what NaN converts to.
#[inline(always)]
fn byte_of<S: Simd>(level: f32x8<S>) -> u32x8<S> {
    (level + 0.5).to_int::<i32x8<S>>().max(0).min(255).bitcast()
}

#[inline(always)]
pub(crate) fn saturate<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    value.max(0.0).min(1.0)
}

macro_rules! by_component {
    ($trait:ident, $method:ident) => {
        impl<S: Simd> $trait for Wide<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { x: self.x.$method(other.x), y: self.y.$method(other.y), z: self.z.$method(other.z) }
            }
        }
    };
}

by_component!(Add, add);
by_component!(Sub, sub);
by_component!(Mul, mul);

impl<S: Simd> Mul<f32x8<S>> for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32x8<S>) -> Self {
        self * Self { x: factor, y: factor, z: factor }
    }
}
