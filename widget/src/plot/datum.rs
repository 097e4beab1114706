//! One point of a series, and the extent of many.

use glam::DVec4;

use crate::numbers::Number;

/// Beyond this, the difference of two values could overflow.
const LARGEST: f64 = 1e300;

/// One point of a [`Series`](crate::Series), in the data's own units.
///
/// It converts from an array or a tuple of `x`, `y` and `z`, with perhaps a fourth number to colour
/// it by. A coordinate that is NaN, infinite or beyond 1e300 makes it a gap.
///
/// ```
/// # use ratatui_viewport3d::plot::Datum;
/// let (time, depth, ph, celsius) = (60.0, 20.0, 7.6, 12.5);
/// let datum = Datum::from((time, depth, ph, celsius));
/// assert_eq!((datum.position, datum.value), ([60.0, 20.0, 7.6], Some(12.5)));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Datum {
    /// Its x, y and z.
    pub position: [f64; 3],
    /// What it is coloured by, in place of its z.
    pub value: Option<f64>,
}

impl<N: Number> From<[N; 3]> for Datum {
    fn from([x, y, z]: [N; 3]) -> Self {
        (x, y, z).into()
    }
}

impl<N: Number> From<[N; 4]> for Datum {
    fn from([x, y, z, value]: [N; 4]) -> Self {
        (x, y, z, value).into()
    }
}

impl<X: Number, Y: Number, Z: Number> From<(X, Y, Z)> for Datum {
    fn from((x, y, z): (X, Y, Z)) -> Self {
        Self { position: [x.to_f64(), y.to_f64(), z.to_f64()], value: None }
    }
}

impl<X: Number, Y: Number, Z: Number, V: Number> From<(X, Y, Z, V)> for Datum {
    fn from((x, y, z, value): (X, Y, Z, V)) -> Self {
        Self { value: Some(value.to_f64()), ..(x, y, z).into() }
    }
}

impl<T: Copy + Into<Self>> From<&T> for Datum {
    fn from(datum: &T) -> Self {
        (*datum).into()
    }
}

impl Datum {
    /// Its position and then its value, with NaN for each that is missing or unusable.
    #[inline]
    pub(super) fn stored(self) -> DVec4 {
        let [x, y, z] = self.position;
        DVec4::new(x, y, z, self.value.unwrap_or(f64::NAN))
            .map(|number| if is_usable(number) { number } else { f64::NAN })
    }
}

#[inline]
pub(super) fn is_usable(number: f64) -> bool {
    number.abs() <= LARGEST
}

/// The least and the greatest of some numbers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Span {
    pub min: f64,
    pub max: f64,
    /// Where a logarithmic axis starts.
    pub least_positive: f64,
}

impl Span {
    pub const EMPTY: Self = Self { min: f64::INFINITY, max: f64::NEG_INFINITY, least_positive: f64::INFINITY };

    /// NaN is passed over.
    #[inline]
    pub fn add(&mut self, number: f64) {
        self.min = if number < self.min { number } else { self.min };
        self.max = if number > self.max { number } else { self.max };
        let positive = if number > 0.0 { number } else { f64::INFINITY };
        self.least_positive = if positive < self.least_positive { positive } else { self.least_positive };
    }

    pub fn union(self, other: Self) -> Self {
        let least_positive = self.least_positive.min(other.least_positive);
        Self { min: self.min.min(other.min), max: self.max.max(other.max), least_positive }
    }
}

/// The spans of x, y, z and the value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Extent(pub [Span; 4]);

impl Extent {
    pub const EMPTY: Self = Self([Span::EMPTY; 4]);

    pub fn of<'a>(data: impl Iterator<Item = &'a DVec4>) -> Self {
        let mut extent = Self::EMPTY;
        for datum in data {
            extent.0.iter_mut().zip(datum.to_array()).for_each(|(span, number)| span.add(number));
        }
        extent
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|axis| self.0[axis].union(other.0[axis])))
    }
}
