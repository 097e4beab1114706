//! The vectors and masks of `fearless_simd`, with the same methods, in a form that compiles sooner.
//!
//! There, an operation is a deep tree of `#[inline(always)]` calls, which the compiler pastes wherever it is used
//! and then simplifies each time. Here it is an ordinary function, which is simplified once and then inlined.

use std::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Div, Index, Mul, MulAssign, Neg, Not, Shl, Shr,
    Sub,
};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, f32x16, i32x8, i32x16, mask32x16, u8x64, u16x32, u32x8, u32x16, u64x4};

use super::operation;

pub(crate) const LANES: usize = 16;

/// A number in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Vector<S, V> {
    pub simd: S,
    lanes: V,
}

/// True or false in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Mask<S, M> {
    pub simd: S,
    lanes: M,
}

pub(crate) type F32x4<S> = Vector<S, f32x4<S>>;
pub(crate) type F32x8<S> = Vector<S, f32x8<S>>;
pub(crate) type F32x16<S> = Vector<S, f32x16<S>>;
pub(crate) type I32x8<S> = Vector<S, i32x8<S>>;
pub(crate) type I32x16<S> = Vector<S, i32x16<S>>;
pub(crate) type U8x64<S> = Vector<S, u8x64<S>>;
pub(crate) type U16x32<S> = Vector<S, u16x32<S>>;
pub(crate) type U32x8<S> = Vector<S, u32x8<S>>;
pub(crate) type U32x16<S> = Vector<S, u32x16<S>>;
pub(crate) type U64x4<S> = Vector<S, u64x4<S>>;
pub(crate) type Mask32x16<S> = Mask<S, mask32x16<S>>;

/// A vector, or one number for all lanes.
pub(crate) trait Operand<S, V> {
    fn lanes(self, simd: S) -> V;
}

impl<S, V> Operand<S, V> for Vector<S, V> {
    #[inline(always)]
    fn lanes(self, _: S) -> V {
        self.lanes
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl<S: Simd, V: SimdBase<S, Element = $number>> Operand<S, V> for $number {
            #[inline(always)]
            fn lanes(self, simd: S) -> V {
                Vector::splat(simd, self).lanes
            }
        }
    )*};
}

numbers!(f32, i32, u16, u32);

/// Methods of a trait that take operands, and give a `Vector` or a `Mask`.
macro_rules! methods {
    ($trait:ident -> $kind:ident of $lanes:ty: $($method:ident($($operand:ident),*)),*) => {$(
        #[inline(always)]
        pub fn $method(self $(, $operand: impl Operand<S, V>)*) -> $kind<S, $lanes> {
            // One copy serves for all types of operands.
            #[inline(always)]
            fn apply<S: Simd, V: $trait<S>>(simd: S, lanes: V $(, $operand: V)*) -> $lanes {
                operation!(simd, lanes.$method($($operand),*))
            }
            $kind { simd: self.simd, lanes: apply(self.simd, self.lanes $(, $operand.lanes(self.simd))*) }
        }
    )*};
}

impl<S: Simd, V: SimdBase<S>> Vector<S, V> {
    methods!(SimdBase -> Vector of V: abs(), unzip_low(other));
    #[cfg(not(target_arch = "aarch64"))]
    methods!(SimdBase -> Vector of V: min(other), max(other));
    methods!(SimdBase -> Mask of V::Mask: simd_eq(other), simd_ne(other));
    methods!(SimdBase -> Mask of V::Mask: simd_lt(other), simd_le(other), simd_gt(other), simd_ge(other));

    #[inline(always)]
    pub fn splat(simd: S, value: V::Element) -> Self {
        Self { simd, lanes: operation!(simd, V::splat(simd, value)) }
    }

    #[inline(always)]
    pub fn load_array(simd: S, values: V::Array) -> Self {
        Self { simd, lanes: operation!(simd, V::load_array(simd, values)) }
    }

    #[inline(always)]
    pub fn to_array(self) -> V::Array {
        operation!(self.simd, self.lanes.to_array())
    }

    #[inline(always)]
    pub fn from_slice(simd: S, values: &[V::Element]) -> Self {
        Self { simd, lanes: operation!(simd, V::from_slice(simd, values)) }
    }

    #[inline(always)]
    pub fn store_slice(self, values: &mut [V::Element]) {
        operation!(self.simd, self.lanes.store_slice(values));
    }

    #[inline(always)]
    pub fn reduce_min(self) -> V::Element {
        operation!(self.simd, self.lanes.reduce_min())
    }

    #[inline(always)]
    pub fn reduce_max(self) -> V::Element {
        operation!(self.simd, self.lanes.reduce_max())
    }

    /// The lanes from `FIRST` on, continued by those of `next`.
    #[inline(always)]
    pub fn slide<const FIRST: usize>(self, next: Self) -> Self {
        self.with(operation!(self.simd, self.lanes.slide::<FIRST>(next.lanes)))
    }

    #[inline(always)]
    pub fn interleave(self, other: Self) -> (Self, Self) {
        let (low, high) = operation!(self.simd, self.lanes.interleave(other.lanes));
        (self.with(low), self.with(high))
    }

    #[inline(always)]
    pub fn deinterleave(self, other: Self) -> (Self, Self) {
        let (even, odd) = operation!(self.simd, self.lanes.deinterleave(other.lanes));
        (self.with(even), self.with(odd))
    }

    /// The same bits, as another type of number.
    #[inline(always)]
    pub fn bitcast<T: FromBits<Self>>(self) -> T {
        T::from_bits(self)
    }

    #[inline(always)]
    fn with<W>(self, lanes: W) -> Vector<S, W> {
        Vector { simd: self.simd, lanes }
    }
}

/// Where `self` is NaN, x86 gives `other`, so a clamp gets rid of NaN. NEON's plain instructions would pass it on,
/// but it has a second pair that does not.
#[cfg(target_arch = "aarch64")]
impl<S: Simd, V: SimdBase<S>> Vector<S, V> {
    methods!(SimdBase -> Vector of V: min_precise(other), max_precise(other));

    #[inline(always)]
    pub fn min(self, other: impl Operand<S, V>) -> Self {
        self.min_precise(other)
    }

    #[inline(always)]
    pub fn max(self, other: impl Operand<S, V>) -> Self {
        self.max_precise(other)
    }
}

/// A vector of as many bits as `T` has.
pub(crate) trait FromBits<T> {
    fn from_bits(other: T) -> Self;
}

impl<S: Simd, V: SimdBase<S>, W: SimdBase<S, ByteVector = V::ByteVector>> FromBits<Vector<S, V>> for Vector<S, W> {
    #[inline(always)]
    fn from_bits(other: Vector<S, V>) -> Self {
        other.with(operation!(other.simd, other.lanes.bitcast()))
    }
}

impl<S: Simd, V: SimdFloat<S>> Vector<S, V> {
    methods!(SimdFloat -> Vector of V: sqrt(), recip(), approximate_recip(), floor(), round_ties_even());
    methods!(SimdFloat -> Vector of V: mul_add(factor, term), mul_sub(factor, term));
}

impl<S: Simd> F32x16<S> {
    /// Rounds toward zero.
    #[inline(always)]
    pub fn to_int(self) -> I32x16<S> {
        self.with(operation!(self.simd, self.lanes.to_int()))
    }
}

impl<S: Simd> I32x16<S> {
    #[inline(always)]
    pub fn to_float(self) -> F32x16<S> {
        self.with(operation!(self.simd, self.lanes.to_float()))
    }
}

impl<S: Simd> I32x8<S> {
    #[inline(always)]
    pub fn to_float(self) -> F32x8<S> {
        self.with(operation!(self.simd, self.lanes.to_float()))
    }
}

impl<S: Simd, V: SimdInt<S>> Vector<S, V> {
    methods!(SimdInt -> Vector of V: saturating_sub(other));
}

impl<S: Simd, V: SimdSplit<S>> Vector<S, V> {
    #[inline(always)]
    pub fn split(self) -> (Vector<S, V::Split>, Vector<S, V::Split>) {
        let (low, high) = operation!(self.simd, self.lanes.split());
        (self.with(low), self.with(high))
    }
}

impl<S: Simd, V: SimdCombine<S>> Vector<S, V> {
    methods!(SimdCombine -> Vector of V::Combined: combine(high));
}

impl<S: Simd, V: SimdNarrow<S>> Vector<S, V> {
    methods!(SimdNarrow -> Vector of V::Narrowed: narrow(high));
}

impl<S: Simd, V: SimdBase<S>> Index<usize> for Vector<S, V> {
    type Output = V::Element;

    #[inline(always)]
    fn index(&self, lane: usize) -> &V::Element {
        &self.lanes[lane]
    }
}

impl<S: Simd, M: SimdMask<S>> Mask<S, M> {
    #[inline(always)]
    pub fn splat(simd: S, value: bool) -> Self {
        Self { simd, lanes: operation!(simd, M::splat(simd, value)) }
    }

    #[inline(always)]
    pub fn from_bitmask(simd: S, bits: u64) -> Self {
        Self { simd, lanes: operation!(simd, M::from_bitmask(simd, bits)) }
    }

    #[inline(always)]
    pub fn to_bitmask(self) -> u64 {
        operation!(self.simd, self.lanes.to_bitmask())
    }

    #[inline(always)]
    pub fn any_true(self) -> bool {
        operation!(self.simd, self.lanes.any_true())
    }

    #[inline(always)]
    pub fn all_true(self) -> bool {
        operation!(self.simd, self.lanes.all_true())
    }

    /// `set` in the lanes that are set, and `clear` in the rest.
    #[inline(always)]
    pub fn select<V: SimdBase<S, Mask = M>>(self, set: Vector<S, V>, clear: Vector<S, V>) -> Vector<S, V>
    where
        M: Select<V>,
    {
        set.with(operation!(self.simd, Select::<V>::select(self.lanes, set.lanes, clear.lanes)))
    }
}

impl<S: Simd> Mask32x16<S> {
    #[inline(always)]
    pub fn split(self) -> [Mask<S, fearless_simd::mask32x8<S>>; 2] {
        let (low, high) = operation!(self.simd, self.simd.split_mask32x16(self.lanes));
        [Mask { simd: self.simd, lanes: low }, Mask { simd: self.simd, lanes: high }]
    }
}

impl<S, M> Operand<S, M> for Mask<S, M> {
    #[inline(always)]
    fn lanes(self, _: S) -> M {
        self.lanes
    }
}

macro_rules! binary_operators {
    ($kind:ident: $($trait:ident::$method:ident),*) => {$(
        impl<S: Simd, V: Copy + $trait<Output = V>, T: Operand<S, V>> $trait<T> for $kind<S, V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                #[inline(always)]
                fn apply<S: Simd, V: $trait<Output = V>>(simd: S, lanes: V, other: V) -> V {
                    operation!(simd, lanes.$method(other))
                }
                Self { simd: self.simd, lanes: apply(self.simd, self.lanes, other.lanes(self.simd)) }
            }
        }
    )*};
}

binary_operators!(Vector: Add::add, Sub::sub, Mul::mul, Div::div, BitAnd::bitand, BitOr::bitor, BitXor::bitxor);
binary_operators!(Mask: BitAnd::bitand, BitOr::bitor);

macro_rules! assignments {
    ($kind:ident: $($trait:ident::$method:ident = $operator:ident::$operation:ident),*) => {$(
        impl<S: Simd, V: Copy + $operator<Output = V>, T: Operand<S, V>> $trait<T> for $kind<S, V> {
            #[inline(always)]
            fn $method(&mut self, other: T) {
                *self = self.$operation(other);
            }
        }
    )*};
}

assignments!(Vector: AddAssign::add_assign = Add::add, MulAssign::mul_assign = Mul::mul);
assignments!(Vector: BitOrAssign::bitor_assign = BitOr::bitor, BitAndAssign::bitand_assign = BitAnd::bitand);
assignments!(Mask: BitOrAssign::bitor_assign = BitOr::bitor, BitAndAssign::bitand_assign = BitAnd::bitand);

macro_rules! unary_operators {
    ($kind:ident: $($trait:ident::$method:ident),*) => {$(
        impl<S: Simd, V: Copy + $trait<Output = V>> $trait for $kind<S, V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self) -> Self {
                Self { simd: self.simd, lanes: operation!(self.simd, self.lanes.$method()) }
            }
        }
    )*};
}

unary_operators!(Vector: Neg::neg, Not::not);
unary_operators!(Mask: Not::not);

macro_rules! shifts {
    ($($trait:ident::$method:ident),*) => {$(
        impl<S: Simd, V: SimdInt<S>> $trait<u32> for Vector<S, V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, bits: u32) -> Self {
                self.with(operation!(self.simd, self.lanes.$method(bits)))
            }
        }

        impl<S: Simd, V: SimdInt<S>> $trait for Vector<S, V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, bits: Self) -> Self {
                self.with(operation!(self.simd, self.lanes.$method(bits.lanes)))
            }
        }
    )*};
}

shifts!(Shl::shl, Shr::shr);
