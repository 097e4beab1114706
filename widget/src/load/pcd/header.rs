//! The lines of text that a PCD file starts with.

use std::collections::HashMap;

use glam::{DAffine3, DQuat, DVec3, DVec4};

use crate::load::error::{LoadError, Result};
use crate::load::limits::check;
use crate::load::parse::scalar::Scalar;

const LONGEST_HEADER: usize = 1 << 16;

pub(super) struct Field {
    pub name: String,
    pub scalar: Scalar,
    pub count: usize,
    /// The bytes, and the words of text, that the fields before it take.
    pub offset: usize,
    pub word: usize,
}

pub(super) struct Header {
    pub fields: Vec<Field>,
    pub record_size: usize,
    pub points: usize,
    pub encoding: String,
    /// From the sensor, whose frame the points are in, to the world.
    pub viewpoint: DAffine3,
    pub lines: usize,
}

impl Header {
    /// Also returns the data after it.
    pub fn read(bytes: &[u8]) -> Result<(Self, &[u8])> {
        let mut entries = HashMap::<String, Vec<String>>::new();
        let mut at = 0;
        let mut lines = 0;
        while !entries.contains_key("DATA") {
            let length = bytes[at..].iter().position(|byte| b"\r\n".contains(byte));
            let end = at + length.ok_or_else(|| LoadError::truncated("the header has no DATA line"))?;
            check(end as u64, LONGEST_HEADER as u64, "bytes of header")?;
            let line = String::from_utf8_lossy(&bytes[at..end]);
            let mut words = line.split_whitespace();
            entries.extend(words.next().map(|key| (key.to_ascii_uppercase(), words.map(str::to_owned).collect())));
            at = end + 1 + usize::from(bytes[end..].starts_with(b"\r\n"));
            lines += 1;
        }
        let word = |key: &str, number: usize| entries.get(key).and_then(|words| words.get(number)).map(String::as_str);
        let count = |key: &str, number: usize| {
            let parse = |word: &str| {
                word.parse::<u32>().map_err(|_| LoadError::invalid(format_args!("{key} has {word:?} for a count")))
            };
            word(key, number).map(|word| parse(word).map(|count| count as usize)).transpose()
        };
        let names = entries
            .get("FIELDS")
            .or(entries.get("COLUMNS"))
            .ok_or_else(|| LoadError::invalid("the header has no FIELDS"))?;
        let mut fields = Vec::new();
        let mut record_size = 0usize;
        let mut words = 0usize;
        for (number, name) in names.iter().enumerate() {
            let scalar = match (word("TYPE", number).unwrap_or("F"), count("SIZE", number)?.unwrap_or(4)) {
                ("F", 4) => Scalar::F32,
                ("F", 8) => Scalar::F64,
                ("U", size @ (1 | 2 | 4 | 8)) => Scalar::Unsigned(size),
                ("I", size @ (1 | 2 | 4 | 8)) => Scalar::Signed(size),
                (kind, size) => {
                    return Err(LoadError::invalid(format_args!(
                        "field {name} has type {kind} and size {size}, which PCD does not define"
                    )));
                }
            };
            let count = count("COUNT", number)?.unwrap_or(1);
            fields.push(Field { name: name.clone(), scalar, count, offset: record_size, word: words });
            record_size = record_size.saturating_add(scalar.size().saturating_mul(count));
            words = words.saturating_add(count);
        }
        let grid =
            count("WIDTH", 0)?.map(|width| Ok(width.saturating_mul(count("HEIGHT", 0)?.unwrap_or(1)))).transpose()?;
        let points = count("POINTS", 0)?.or(grid).ok_or_else(|| LoadError::invalid("the header has no POINTS"))?;
        let encoding = word("DATA", 0).unwrap_or_default().to_ascii_lowercase();
        let viewpoint = entries.get("VIEWPOINT").map_or(Ok(DAffine3::IDENTITY), |words| viewpoint(words))?;
        Ok((Self { fields, record_size, points, encoding, viewpoint, lines }, &bytes[at..]))
    }
}

/// A translation, and a quaternion with its real part first.
fn viewpoint(words: &[String]) -> Result<DAffine3> {
    let finite = |word: &String| crate::load::parse::numbers::parse(word).filter(|number| number.is_finite());
    let numbers: Vec<f64> = words.iter().map_while(finite).collect();
    let [x, y, z, real, i, j, k] = numbers[..] else { return Err(LoadError::invalid("VIEWPOINT needs seven numbers")) };
    let rotation = DQuat::from_vec4(DVec4::new(i, j, k, real).normalize_or(DVec4::W));
    Ok(DAffine3::from_rotation_translation(rotation, DVec3::new(x, y, z)))
}
