//! Where a LAS point keeps each of its attributes.

use super::header::Header;
use crate::load::parse::scalar::Scalar::{self, F32, F64, Signed, Unsigned};

pub(super) const CLASS: &str = "classification";
/// The first of the formats that LAS 1.4 added, which lay a point out anew.
const FIRST_WIDE_FORMAT: u8 = 6;
/// The size of the description of one extra attribute.
const DESCRIPTION: usize = 192;

pub(super) struct Field {
    pub name: String,
    offset: usize,
    kind: Kind,
}

enum Kind {
    /// Some bits of a byte: the first, and how many.
    Bits(u8, u8),
    /// With a scale and an offset.
    Number(Scalar, f64, f64),
}

impl Field {
    #[inline]
    pub fn read(&self, record: &[u8]) -> f64 {
        match self.kind {
            Kind::Bits(first, count) => f64::from(record[self.offset] >> first & ((1 << count) - 1)),
            Kind::Number(scalar, scale, offset) => scalar.read(record, self.offset) * scale + offset,
        }
    }
}

pub(super) fn color_offset(point_format: u8) -> Option<usize> {
    match point_format {
        2 => Some(20),
        3 | 5 => Some(28),
        7 | 8 | 10 => Some(30),
        _ => None,
    }
}

pub(super) fn of(header: &Header) -> Vec<Field> {
    let format = header.point_format;
    let plain = |scalar| Kind::Number(scalar, 1.0, 0.0);
    let mut standard = vec![("intensity", 12, plain(Unsigned(2)))];
    if format < FIRST_WIDE_FORMAT {
        standard.extend([
            (CLASS, 15, Kind::Bits(0, 5)),
            ("return_number", 14, Kind::Bits(0, 3)),
            ("number_of_returns", 14, Kind::Bits(3, 3)),
            ("scan_angle", 16, plain(Signed(1))),
            ("point_source_id", 18, plain(Unsigned(2))),
        ]);
        standard.extend((format != 0 && format != 2).then_some(("gps_time", 20, plain(F64))));
    } else {
        standard.extend([
            (CLASS, 16, plain(Unsigned(1))),
            ("return_number", 14, Kind::Bits(0, 4)),
            ("number_of_returns", 14, Kind::Bits(4, 4)),
            // In steps of 0.006 degrees.
            ("scan_angle", 18, Kind::Number(Signed(2), 0.006, 0.0)),
            ("point_source_id", 20, plain(Unsigned(2))),
            ("gps_time", 22, plain(F64)),
        ]);
        standard.extend(matches!(format, 8 | 10).then_some(("nir", 36, plain(Unsigned(2)))));
    }
    standard
        .into_iter()
        .map(|(name, offset, kind)| Field { name: name.into(), offset, kind })
        .chain(extra(header))
        .collect()
}

/// Those that a record describes, in the bytes after the standard ones.
fn extra(header: &Header) -> Vec<Field> {
    const TYPES: [Scalar; 10] =
        [Unsigned(1), Signed(1), Unsigned(2), Signed(2), Unsigned(4), Signed(4), Unsigned(8), Signed(8), F32, F64];
    let mut fields = Vec::new();
    let mut offset = header.standard_size();
    for description in header.record(b"LASF_Spec", 4).unwrap_or_default().as_chunks::<DESCRIPTION>().0 {
        let code = usize::from(description[2]);
        let options = description[3];
        // Type 0 is so many bytes of no known meaning. Those over 10 are pairs and triples.
        let Some(code) = code.checked_sub(1) else {
            offset += usize::from(options);
            continue;
        };
        let scalar = TYPES[code % TYPES.len()];
        let count = 1 + code / TYPES.len();
        if count == 1 && offset + scalar.size() <= header.record_size {
            let stated = |bit: u8, at: usize| (options >> bit & 1 == 1).then(|| F64.read(description, at));
            let name =
                String::from_utf8_lossy(description[4..36].split(|&byte| byte == 0).next().unwrap_or_default()).into();
            fields.push(Field {
                name,
                offset,
                kind: Kind::Number(scalar, stated(3, 112).unwrap_or(1.0), stated(4, 136).unwrap_or(0.0)),
            });
        }
        offset += count * scalar.size();
    }
    fields
}
