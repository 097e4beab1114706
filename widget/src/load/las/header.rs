//! The header of a LAS file, and its variable-length records.

use glam::DVec3;

use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::load::parse::scalar::Scalar;

/// Of version 1.0's header, and of the header of a record.
const SHORTEST: usize = 227;
const RECORD_HEADER: usize = 54;
/// The bytes of a point in each format, without extra ones.
const POINT_SIZES: [usize; 11] = [20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67];
/// LASzip sets one of these bits in the point format.
const COMPRESSED: u8 = 0xc0;

pub(super) struct Header<'a> {
    pub point_format: u8,
    pub is_compressed: bool,
    pub record_size: usize,
    pub points: u64,
    pub first_point: usize,
    pub scale: DVec3,
    pub offset: DVec3,
    records: &'a [u8],
}

impl<'a> Header<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        if !bytes.starts_with(b"LASF") {
            // Well logs share the extension.
            return Err(LoadError::new(
                LoadErrorKind::NotAModel,
                "this is not a lidar file: it does not start with LASF",
            ));
        }
        let whole = |size: usize, at: usize| Scalar::Unsigned(size).read(bytes, at) as usize;
        let header_size = whole(2, 94);
        let first_point = whole(4, 96);
        if bytes.len() < SHORTEST.max(first_point) {
            return Err(LoadError::truncated("it ends inside the header"));
        }
        let vector = |first: usize| DVec3::from([0, 8, 16].map(|at| Scalar::F64.read(bytes, first + at)));
        // Version 1.4 has a wider count, and may leave the old one at 0.
        let wide_count = Some(whole(8, 247)).filter(|&count| bytes[25] >= 4 && header_size >= 255 && count > 0);
        let header = Self {
            point_format: bytes[104] & !COMPRESSED,
            is_compressed: bytes[104] & COMPRESSED != 0,
            record_size: whole(2, 105),
            points: wide_count.unwrap_or(whole(4, 107)) as u64,
            first_point,
            scale: vector(131),
            offset: vector(155),
            records: bytes.get(header_size..first_point).unwrap_or_default(),
        };
        match POINT_SIZES.get(usize::from(header.point_format)) {
            None => Err(LoadError::new(
                LoadErrorKind::Unsupported,
                format_args!("LAS has no point format {}", header.point_format),
            )),
            Some(&size) if header.record_size < size => Err(LoadError::invalid(format_args!(
                "its points have {} bytes, but their format needs {size}",
                header.record_size
            ))),
            Some(_) => Ok(header),
        }
    }

    pub fn standard_size(&self) -> usize {
        POINT_SIZES[usize::from(self.point_format)]
    }

    /// The data of the record that has this owner and number.
    pub fn record(&self, owner: &[u8], number: u16) -> Option<&'a [u8]> {
        let mut rest = self.records;
        loop {
            let (header, later) = rest.split_first_chunk::<RECORD_HEADER>()?;
            let (data, later) = later.split_at_checked(u16::from_le_bytes([header[20], header[21]]).into())?;
            if header[2..].starts_with(owner) && header[18..20] == number.to_le_bytes() {
                return Some(data);
            }
            rest = later;
        }
    }
}
