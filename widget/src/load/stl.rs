//! STL, ASCII and binary. Stored normals are ignored: many are zero, NaN or wrong.

use glam::{DVec3, Vec3};

use super::assemble::{Assembler, Vertex, origin};
use super::context::Context;
use super::error::{LoadError, Result};
use super::parse::head::Head;
use super::parse::numbers;
use crate::color::Rgb;
use crate::material::Material;
use crate::model::warning::WarningKind;

const HEADER: usize = 84;
const RECORD: usize = 50;
const REPORT_EVERY: usize = 1 << 14;

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    // Binary files may start with "solid", and text may happen to have a binary file's size.
    let head = Head::of(bytes);
    let is_text = !head.is_binary() && (head.text.contains("facet") || !head.is_exact_binary_stl());
    if is_text { read_text(&numbers::text(bytes), context) } else { read_binary(bytes, context) }
}

fn read_binary(bytes: &[u8], context: &mut Context) -> Result<()> {
    let Some((header, body)) = bytes.split_first_chunk::<HEADER>() else {
        return Err(LoadError::truncated("it ends inside the header"));
    };
    let (records, rest) = body.as_chunks::<RECORD>();
    let mut count = u32::from_le_bytes([header[80], header[81], header[82], header[83]]) as usize;
    context.expect_claimed(count as u64, records.len(), "triangles")?;
    if count > records.len() {
        return Err(LoadError::truncated(format_args!("it holds {} of {count} triangles", records.len())));
    }
    if records[count..].as_flattened().iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace()) {
        if rest.is_empty() {
            context.warn(
                WarningKind::Damaged,
                format_args!(
                    "the header's count is {count}, but the file holds {} triangles; all are shown",
                    records.len()
                ),
            );
            count = records.len();
            context.expect_elements(count as u64, "triangles")?;
        } else {
            let warning = format!("{} bytes after the last triangle are ignored", body.len() - count * RECORD);
            match records.len() > count {
                true => context.omit(WarningKind::Damaged, warning),
                // They are too few to be a triangle.
                false => context.warn(WarningKind::Damaged, warning),
            }
        }
    }

    // Materialise Magics names a colour for the whole part, and marks faces that keep it.
    let part_color = header[..80].windows(9).find_map(|text| <[u8; 3]>::try_from(text.strip_prefix(b"COLOR=")?).ok());
    // MeshLab imitates that header, with a blank for its comma, but gives the mark the opposite sense.
    let flipped = if header.starts_with(b"COLOR=") && header[9..].starts_with(b" MATERIAL=") { 1 << 15 } else { 0 };
    let attribute = |record: &[u8; RECORD]| u16::from_le_bytes([record[48], record[49]]) ^ flipped;
    let is_colored = records[..count]
        .iter()
        .any(|record| attribute(record) != 0 && face_color(attribute(record), part_color.is_some()).is_some());

    let mut assembler = Assembler::with_capacity(count / 2);
    for (number, record) in records[..count].iter().enumerate() {
        if number % REPORT_EVERY == 0 {
            context.progress(number, count)?;
        }
        let color = is_colored
            .then(|| face_color(attribute(record), part_color.is_some()).or(part_color.map(Rgb::from)))
            .flatten();
        let numbers = record[12..48].as_chunks::<4>().0;
        let triangle = [0, 3, 6].map(|first| {
            let position = Vec3::from([0, 1, 2].map(|axis| f32::from_le_bytes(numbers[first + axis])));
            assembler.index(Vertex { position, color: color.map(Rgb::opaque), ..Vertex::default() })
        });
        assembler.geometry.triangles.push(triangle);
    }
    let material = part_color.filter(|_| !is_colored).map_or_else(Material::default, Material::new);
    context.add_single(assembler.finish(DVec3::ZERO), material, Assembler::mesh)
}

/// Five bits a channel. Magics has red lowest and clears bit 15; VisCAM has blue lowest and sets it.
fn face_color(attribute: u16, is_magics: bool) -> Option<Rgb> {
    let [low, middle, high] = [0, 5, 10].map(|shift| ((attribute >> shift & 31) * 255 / 31) as u8);
    match (is_magics, attribute >> 15) {
        (true, 0) => Some(Rgb(low, middle, high)),
        (false, 1) => Some(Rgb(high, middle, low)),
        _ => None,
    }
}

fn read_text(text: &str, context: &mut Context) -> Result<()> {
    let mut assembler = Assembler::default();
    let mut corners = Vec::new();
    let mut in_facet = false;
    let mut ended = false;
    let offset = |word: &str| numbers::offset_in(text, word);
    let line_of = |word: &str| numbers::line_at(text.as_bytes(), offset(word));
    let mut words = text.split_ascii_whitespace().peekable();
    let vertex_words = words.clone().filter(|word| word.eq_ignore_ascii_case("vertex"));
    let origin = origin::among(vertex_words.filter_map(|word| numbers::position(&text[offset(word) + word.len()..])));
    while let Some(word) = words.next() {
        let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
        if is("vertex") {
            let mut position = DVec3::ZERO;
            for axis in 0..3 {
                let number = words.next().filter(|_| words.peek().is_some());
                let number =
                    number.ok_or_else(|| LoadError::truncated("it ends inside a facet").at_line(line_of(word)))?;
                let invalid = || {
                    LoadError::invalid(format_args!("a vertex needs three numbers, but {number:?} is none"))
                        .at_line(line_of(word))
                };
                position[axis] = numbers::parse(number).ok_or_else(invalid)?;
            }
            corners.push(assembler.index(Vertex { position: (position - origin).as_vec3(), ..Vertex::default() }));
            in_facet = true;
        } else if is("endloop") || is("endfacet") && in_facet && !corners.is_empty() {
            if corners.len() < 3 {
                return Err(LoadError::invalid(format_args!("a facet has {} vertices instead of 3", corners.len()))
                    .at_line(line_of(word)));
            }
            let triangles = &mut assembler.geometry.triangles;
            triangles.extend(corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]));
            corners.clear();
            in_facet = false;
            context.expect_elements(triangles.len() as u64, "triangles")?;
            if triangles.len() % REPORT_EVERY == 0 {
                context.progress(offset(word), text.len())?;
            }
        } else if is("facet") {
            if !corners.is_empty() {
                return Err(LoadError::invalid("a facet starts before the last one has ended").at_line(line_of(word)));
            }
            in_facet = true;
            ended = false;
        } else if is("solid") || is("endsolid") {
            ended = is("endsolid");
            // The name may hold any word. It runs to the end of the line, or to a facet on it.
            let mut last = word;
            while let Some(next) = words.next_if(|next| {
                !text[offset(last)..offset(next)].contains(['\n', '\r']) && !starts_facet(&text[offset(next)..])
            }) {
                last = next;
            }
        }
    }
    if in_facet {
        return Err(LoadError::truncated("it ends inside a facet")
            .at_line(numbers::line_at(text.as_bytes(), text.trim_end().len())));
    }
    if !ended {
        context.omit(WarningKind::Damaged, "there is no endsolid, so the file may be cut off");
    }
    context.add_single(assembler.finish(origin), Material::default(), Assembler::mesh)
}

/// Whether a text starts with a facet, and not only with that word.
fn starts_facet(text: &str) -> bool {
    /// `facet`, `normal`, three numbers and `outer`.
    const WORDS_TO_THE_LOOP: usize = 6;
    let mut words = text.split_ascii_whitespace().take(WORDS_TO_THE_LOOP);
    let is = |word: &str, keyword: &str| word.eq_ignore_ascii_case(keyword);
    words.next().is_some_and(|word| is(word, "facet"))
        && words.take_while(|word| !is(word, "facet")).any(|word| is(word, "outer") || is(word, "vertex"))
}
