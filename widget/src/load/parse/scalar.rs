//! The numbers in the fixed-size records of binary clouds, all little-endian.

use super::numbers::bytes_at;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scalar {
    /// Each with its size in bytes: 1, 2, 4 or 8.
    Unsigned(usize),
    Signed(usize),
    F32,
    F64,
}

impl Scalar {
    pub fn size(self) -> usize {
        match self {
            Self::Unsigned(size) | Self::Signed(size) => size,
            Self::F32 => 4,
            Self::F64 => 8,
        }
    }

    /// NaN if `record` is too short.
    #[inline]
    pub fn read(self, record: &[u8], offset: usize) -> f64 {
        let whole = |size: usize| {
            Some(record.get(offset..)?.get(..size)?.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte)))
        };
        let value = match self {
            Self::Unsigned(size) => whole(size).map(|bits| bits as f64),
            Self::Signed(size) => whole(size).map(|bits| ((bits << (64 - 8 * size)) as i64 >> (64 - 8 * size)) as f64),
            Self::F32 => bytes_at(record, offset).map(|bytes| f32::from_le_bytes(bytes).into()),
            Self::F64 => bytes_at(record, offset).map(f64::from_le_bytes),
        };
        value.unwrap_or(f64::NAN)
    }
}
