//! Object File Format, as Geomview defines it and mesh libraries write it.

use glam::DVec3;

use super::assemble::polygon::Cutter;
use super::assemble::{Assembler, Vertex, origin};
use super::context::Context;
use super::error::{LoadError, LoadErrorKind, Result};
use super::parse::numbers::{self, channel_byte};
use crate::material::Material;
use crate::model::warning::WarningKind;

const REPORT_EVERY: usize = 1 << 14;

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let text = &*numbers::text(bytes);
    let without_comments =
        numbers::lines(text).map(|(number, line)| (number, line.split('#').next().unwrap_or_default().trim()));
    let mut lines = without_comments.filter(|(_, line)| !line.is_empty());
    let (prefix, [vertex_count, face_count]) = header(&mut lines)?;
    context.expect_claimed(vertex_count.max(face_count) as u64, text.len(), "vertices or faces")?;

    let origin = origin::among(lines.clone().take(vertex_count).filter_map(|(_, line)| numbers::position(line)));
    let mut vertices = Vec::new();
    let mut values = Vec::new();
    let mut assembler = Assembler::default();
    let mut cutter = Cutter::default();
    let mut corners = Vec::new();
    for row in 0..vertex_count + face_count {
        let Some((number, line)) = lines.next() else {
            return Err(LoadError::truncated(format_args!(
                "it holds {row} of {vertex_count} vertices and {face_count} faces"
            )));
        };
        if row % REPORT_EVERY == 0 {
            context.progress(numbers::offset_in(text, line), text.len())?;
        }
        let invalid = |cause: &dyn std::fmt::Display| LoadError::invalid(cause).at_line(number);
        values.clear();
        for word in line.split_ascii_whitespace() {
            values.push(numbers::parse(word).ok_or_else(|| invalid(&format_args!("{word:?} is not a number")))?);
        }
        if row < vertex_count {
            let (&position, rest) =
                values.split_first_chunk().ok_or_else(|| invalid(&"a vertex needs three numbers"))?;
            let (normal, rest) = rest
                .split_first_chunk()
                .filter(|_| prefix.contains('N'))
                .map_or((None, rest), |(&normal, rest)| (Some(DVec3::from(normal).as_vec3()), rest));
            let color = color(rest).filter(|_| prefix.contains('C'));
            vertices.push(Vertex { position: (DVec3::from(position) - origin).as_vec3(), normal, color, uv: None });
            continue;
        }
        let (indices, rest) = values[1..]
            .split_at_checked(values[0] as usize)
            .ok_or_else(|| invalid(&format_args!("a face has fewer than its {} corners", values[0])))?;
        corners.clear();
        for &index in indices {
            let vertex = vertices.get(index as usize).filter(|_| index >= 0.0);
            let vertex = vertex.ok_or_else(|| {
                invalid(&format_args!("a face uses vertex {index}, but the file has {vertex_count}, counted from 0"))
            })?;
            corners.push(assembler.index(Vertex { color: color(rest).or(vertex.color), ..*vertex }));
        }
        let numbers = indices.iter().map(|&index| index as u32);
        cutter.add_numbered(&mut assembler.geometry, &corners, numbers)?;
        context.expect_elements(assembler.geometry.triangles.len() as u64, "triangles")?;
    }
    if lines.next().is_some_and(|(_, line)| numbers::position(line).is_some()) {
        context.omit(WarningKind::Damaged, "there is more data than the header lists, which is left out");
    }
    if face_count == 0 {
        assembler.geometry.points = vertices.into_iter().map(|vertex| assembler.index(vertex)).collect();
    }
    context.add_single(assembler.finish(origin), Material::default(), Assembler::mesh)
}

/// The letters before `OFF`, and the counts of vertices and faces. The keyword is optional, and some
/// collections have the counts stuck to it.
fn header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<(String, [usize; 2])> {
    let ended = || LoadError::truncated("it ends inside the header");
    let (mut number, first) = lines.next().ok_or_else(ended)?;
    let first = first.to_ascii_uppercase();
    let (prefix, mut counts) = first.split_once("OFF").unwrap_or(("", &first));
    if prefix.contains('4') || counts.contains("BINARY") {
        return Err(LoadError::new(LoadErrorKind::Unsupported, "binary and four-dimensional OFF files are not read"));
    }
    if counts.is_empty() {
        (number, counts) = lines.next().ok_or_else(ended)?;
    }
    let mut counts = counts.split_ascii_whitespace().map(|word| word.parse().ok());
    let counts = counts.next().flatten().zip(counts.next().flatten());
    let counts = counts.ok_or_else(|| {
        LoadError::invalid("this is not an OFF model: the counts of vertices and faces are missing").at_line(number)
    })?;
    Ok((prefix.to_owned(), counts.into()))
}

/// Channels count to 255 or to 1. A single number is an index into a table that the file does not hold.
fn color(values: &[f64]) -> Option<[u8; 4]> {
    let &[red, green, blue] = values.first_chunk()?;
    let full = if values.iter().take(4).any(|&channel| channel > 1.0) { 255.0 } else { 1.0 };
    Some([red, green, blue, full].map(|channel| channel_byte((channel / full) as f32)))
}
