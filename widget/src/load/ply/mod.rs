//! Stanford PLY, through serde-ply.

mod elements;
mod layout;
mod rows;
mod splats;

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, BufRead, Read};

use serde::de::MapAccess;
use serde_ply::{DeserializeError, PlyProperty, PlyReader, PropertyType};

use self::elements::{Elements, Reader};
use self::rows::{Row, Rows, Shape};
use super::context::Context;
use super::error::{LoadError, Result};
use super::parse::numbers;
use crate::material::Material;
use crate::material::texture::{Content, TextureMap};
use crate::mesh::Mesh;
use crate::model::warning::WarningKind;

const REPORT_EVERY: usize = 1 << 15;

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let (header, body) = split(bytes)?;
    let is_text = header.lines().any(|line| line.starts_with("format") && line.contains("ascii"));
    // serde-ply needs the last value to be followed by something.
    let tidy_body = if is_text { tidied(&body) } else { Cow::Borrowed(&*body) };
    let body = &*tidy_body;
    let remaining = Cell::new(&*tidy_body);
    let types = header
        .lines()
        .map(str::split_ascii_whitespace)
        .filter_map(|mut words| words.next().filter(|&key| key == "property").and(words.next()));
    let mut declared = types;
    let readable = header.replace("property int64", "property double").replace("property uint64", "property double");
    let mut reader = PlyReader::from_reader(HeaderAndBody { header: readable.as_bytes(), body: &remaining })
        .map_err(|cause| LoadError::invalid(format_args!("the header is not valid: {}", cause.0)))?;

    let definitions = reader.header().elem_defs.clone();
    let texture_of = |comment: &String| {
        Some(comment.split_once(' ').filter(|(key, _)| key.eq_ignore_ascii_case("TextureFile"))?.1.to_owned())
    };
    let textures: Vec<String> = reader.header().comments.iter().filter_map(texture_of).collect();
    let mut elements = Elements::default();
    elements.most_triangles = context.most_elements();
    context.expect_textures(textures.len());
    for element in &definitions {
        context.expect_claimed(element.count as u64, body.len(), &format!("{} rows", element.name))?;
        if element.name.eq_ignore_ascii_case("vertex") && elements.vertex_count == 0 {
            elements.vertex_count = element.count;
        }
    }

    let done = || body.len() - remaining.get().len();
    let locate = |error: LoadError| match is_text {
        true => error.at_line(header.lines().count() + numbers::line_at(body, done().saturating_sub(1))),
        false => error,
    };
    for element in &definitions {
        let kind = elements.reader(element)?;
        // The finer harmonics of splats have no use in points.
        if matches!(kind, Reader::Skip) && element.count > 0 && element.name != "sh" {
            let warning = format!("the element '{}' is left out", element.name);
            // Cameras and materials have neither a place nor a list of corners.
            let is_geometry = |property: &PlyProperty| {
                matches!(property.property_type, PropertyType::List { .. }) || property.name == "x"
            };
            // A scanner's grid only says again which vertices the faces join.
            let has_faces = || definitions.iter().any(|other| other.name == "face" && other.count > 0);
            match element.properties.iter().any(is_geometry) && !(element.name == "range_grid" && has_faces()) {
                true => context.omit(WarningKind::Unsupported, warning),
                false => context.warn(WarningKind::Unsupported, warning),
            }
        }
        let shape = |property: &PlyProperty| match (&property.property_type, declared.next()) {
            (PropertyType::List { .. }, _) => Shape::List,
            (_, Some("int64")) if !is_text => Shape::BitsOfI64,
            (_, Some("uint64")) if !is_text => Shape::BitsOfU64,
            _ => Shape::Scalar,
        };
        let shapes: Vec<Shape> = element.properties.iter().map(shape).collect();
        let mut fault = None;
        let mut rows = 0;
        let take = |row: &Row| {
            rows += 1;
            if rows % REPORT_EVERY == 0 {
                context.progress(done(), body.len())?;
            }
            elements.take(&kind, row)
        };
        if let Err(DeserializeError(cause)) =
            (&mut reader).next_value_seed(Rows { shapes: &shapes, take, fault: &mut fault })
        {
            let place = format!("{} {} of {}", element.name, rows + 1, element.count);
            return Err(locate(fault.unwrap_or_else(|| match cause.kind() {
                io::ErrorKind::UnexpectedEof => LoadError::truncated(format_args!("it ends in {place}")),
                _ => LoadError::invalid(format_args!("{place} is not valid: {cause}")),
            })));
        }
    }
    if is_text && remaining.get().iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace()) {
        context.omit(
            WarningKind::Damaged,
            "there is more data than the header lists, which is left out; the values may be out of step",
        );
    }

    let (geometries, attributes) = elements.finish(textures.len())?;
    context.model.attributes = attributes;
    for (number, geometry) in geometries.into_iter().enumerate() {
        let name = textures.get(number).filter(|_| !geometry.vertices.uvs.is_empty());
        let texture = name.and_then(|name| context.texture(name, Content::Color, |context| context.companion(name)));
        context.add_single(
            geometry,
            Material { color_map: texture.map(TextureMap::new), ..Material::default() },
            Mesh::from_geometry,
        )?;
    }
    Ok(())
}

/// The header, with one LF to a line, and the data after it.
fn split(bytes: &[u8]) -> Result<(String, Cow<'_, [u8]>)> {
    const END: &[u8] = b"end_header";
    // Only a text file can start with a byte-order mark.
    if encoding_rs::Encoding::for_bom(bytes).is_some() {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let (header, body) = split(text.trim_start_matches('\u{feff}').as_bytes())?;
        return Ok((header, body.into_owned().into()));
    }
    if !bytes.trim_ascii_start().get(..3).is_some_and(|magic| magic.eq_ignore_ascii_case(b"ply")) {
        return Err(LoadError::invalid("this is not a PLY model: it does not start with 'ply'").at_line(1));
    }
    let starts_line = |&at: &usize| {
        bytes[..at].iter().rev().find(|byte| !b" \t".contains(byte)).is_some_and(|byte| b"\r\n".contains(byte))
    };
    let end = memchr::memmem::find_iter(bytes, END)
        .find(starts_line)
        .ok_or_else(|| LoadError::truncated("the header has no end_header"))?;
    let (header, rest) = bytes.split_at(end + END.len());
    let rest = &rest[rest.iter().take_while(|byte| b" \t".contains(byte)).count()..];
    // After a header with bare CRs, an LF is the first byte of the data.
    let ending = if rest.starts_with(b"\r\n") && header.contains(&b'\n') { 2 } else { rest.len().min(1) };
    let header = encoding_rs::UTF_8.decode(header).0.replace("\r\n", "\n").replace('\r', "\n");
    Ok((format!("ply{}\n", header.trim_start().get(3..).unwrap_or_default()), rest[ending..].into()))
}

/// Text data with a final line end, and with numbers in the form that Rust reads.
fn tidied(body: &[u8]) -> Cow<'_, [u8]> {
    if body.last().is_some_and(u8::is_ascii_whitespace) && memchr::memchr3(b',', b'#', b'(', body).is_none() {
        return body.into();
    }
    let mut tidy = Vec::with_capacity(body.len() + 1);
    for piece in body.split_inclusive(u8::is_ascii_whitespace) {
        let word = piece.trim_ascii_end();
        match str::from_utf8(word).ok().filter(|word| word.contains([',', '#', '('])).and_then(numbers::parse) {
            Some(number) => tidy.extend(number.to_string().bytes().chain(piece[word.len()..].iter().copied())),
            None => tidy.extend(piece),
        }
    }
    tidy.push(b'\n');
    tidy.into()
}

/// The header and then the data. The position in the data stays visible while serde-ply reads.
struct HeaderAndBody<'a> {
    header: &'a [u8],
    body: &'a Cell<&'a [u8]>,
}

impl Read for HeaderAndBody<'_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }

    /// Only the data is read this way. It is called for each value, so it must be this short.
    #[inline]
    fn read_exact(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        let (wanted, rest) = self.body.get().split_at_checked(buffer.len()).ok_or(io::ErrorKind::UnexpectedEof)?;
        buffer.copy_from_slice(wanted);
        self.body.set(rest);
        Ok(())
    }
}

impl BufRead for HeaderAndBody<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(if self.header.is_empty() { self.body.get() } else { self.header })
    }

    fn consume(&mut self, amount: usize) {
        match self.header {
            [] => self.body.set(&self.body.get()[amount..]),
            header => self.header = &header[amount..],
        }
    }
}
