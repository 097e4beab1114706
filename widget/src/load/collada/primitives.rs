//! One `<triangles>`, `<polylist>` or the like, to geometry.

use glam::{Vec2, Vec4};

use super::library::Library;
use super::sources::{Source, Sources, whole};
use crate::load::assemble::polygon::Cutter;
use crate::load::assemble::{Assembler, Vertex, origin, strip_triangles};
use crate::load::context::Context;
use crate::load::error::Result;
use crate::load::parse::numbers::channel_byte;
use crate::load::xml::Element;
use crate::mesh::geometry::Geometry;

pub(super) const KINDS: [&str; 7] =
    ["triangles", "polylist", "polygons", "tristrips", "trifans", "lines", "linestrips"];

/// Each source with the place of its index among a corner's.
#[derive(Default)]
struct Inputs {
    position: Option<(Source, usize)>,
    normal: Option<(Source, usize)>,
    uv: Option<(Source, usize)>,
    color: Option<(Source, usize)>,
    indices_per_corner: usize,
}

impl Inputs {
    /// Of several sets of one kind, the first is taken, unless `uv_set` names another.
    fn of(
        primitive: Element,
        uv_set: Option<&str>,
        library: &Library,
        sources: &mut Sources,
        context: &mut Context,
    ) -> Result<Self> {
        let mut inputs = Self::default();
        let is_named =
            |input: &Element| input.attribute("semantic") == Some("TEXCOORD") && input.attribute("set") == uv_set;
        let has_named_set = uv_set.is_some() && primitive.all("input").any(|input| is_named(&input));
        for shared in primitive.all("input") {
            let offset = whole(shared, "offset", 0)?;
            inputs.indices_per_corner = inputs.indices_per_corner.max(offset + 1);
            let vertices = library.follow(shared, "source", "vertices");
            for input in
                vertices.iter().flat_map(|vertices| vertices.all("input")).chain(vertices.is_none().then_some(shared))
            {
                let slot = match input.attribute("semantic") {
                    Some("POSITION" | "VERTEX") => &mut inputs.position,
                    Some("NORMAL") => &mut inputs.normal,
                    Some("TEXCOORD") if !has_named_set || is_named(&input) => &mut inputs.uv,
                    Some("COLOR") => &mut inputs.color,
                    _ => continue,
                };
                if slot.is_none() {
                    *slot = Some((sources.of(input, library, context)?, offset));
                }
            }
        }
        Ok(inputs)
    }
}

pub(super) fn read(
    primitive: Element,
    uv_set: Option<&str>,
    library: &Library,
    sources: &mut Sources,
    context: &mut Context,
) -> Result<Geometry> {
    let inputs = Inputs::of(primitive, uv_set, library, sources, context)?;
    let (positions, position_offset) = inputs.position.as_ref().ok_or_else(|| primitive.invalid("has no positions"))?;
    let mut assembler = Assembler::default();
    let mut cutter = Cutter::default();
    let origin = origin::among((0..positions.len()).filter_map(|index| Some(positions.row(index)?.truncate())));
    let sizes = primitive.child("vcount").map(indices).transpose()?.unwrap_or_default();
    for holder in primitive.all("p").chain(primitive.all("ph")) {
        let list = holder.child("p").unwrap_or(holder);
        let mut indices = indices(list)?;
        let mut corners = Vec::new();
        let mut hole_starts = Vec::new();
        for hole in holder.all("h") {
            hole_starts.push((indices.len() / inputs.indices_per_corner) as u32);
            indices.extend(self::indices(hole)?);
        }
        let stored = assembler.geometry.primitive_count();
        let added = indices.len() / inputs.indices_per_corner;
        context.expect_elements((stored + added / 3) as u64, "triangles")?;
        for corner in indices.chunks_exact(inputs.indices_per_corner) {
            let row = |input: &Option<(Source, usize)>| {
                input.as_ref().and_then(|(source, offset)| source.row(corner[*offset]))
            };
            let index = corner[*position_offset];
            let lacking = || list.invalid(format_args!("uses position {index}, but there are {}", positions.len()));
            corners.push(assembler.index(Vertex {
                position: (positions.row(index).ok_or_else(lacking)?.truncate() - origin).as_vec3(),
                normal: row(&inputs.normal).map(|normal| normal.truncate().as_vec3()),
                uv: row(&inputs.uv).map(|uv| Vec2::new(uv.x as f32, 1.0 - uv.y as f32)),
                color: row(&inputs.color).map(|color| Vec4::with_w(color.as_vec4(), 1.0).to_array().map(channel_byte)),
            }));
        }
        hole_starts.dedup();
        hole_starts.retain(|&start| (start as usize) < corners.len());
        if !hole_starts.is_empty() {
            cutter.add_with_holes(&mut assembler.geometry, &corners, &hole_starts)?;
            continue;
        }
        let mut add = |corners: &[u32]| cutter.add(&mut assembler.geometry, corners);
        match primitive.name() {
            "polylist" if !sizes.is_empty() => {
                let mut rest = &corners[..];
                for &size in &sizes {
                    let short = || list.invalid("has fewer corners than <vcount> lists");
                    add(rest.split_off(..size).ok_or_else(short)?)?;
                }
            }
            "triangles" | "polylist" => corners.chunks_exact(3).try_for_each(add)?,
            "lines" => corners.chunks_exact(2).try_for_each(add)?,
            "linestrips" => corners.windows(2).try_for_each(add)?,
            "trifans" => corners.windows(2).skip(1).try_for_each(|pair| add(&[corners[0], pair[0], pair[1]]))?,
            "tristrips" => strip_triangles(&corners).try_for_each(|triangle| add(&triangle))?,
            _ => add(&corners)?,
        }
    }
    Ok(assembler.finish(origin))
}

/// Some exporters write -1 for a corner that has no normal or texture coordinate.
fn indices(list: Element) -> Result<Vec<usize>> {
    let index = |word: &str| match word {
        "-1" => Ok(usize::MAX),
        _ => word.parse().map_err(|_| list.invalid(format_args!("has {word:?} for an index"))),
    };
    list.text().split_ascii_whitespace().map(index).collect()
}
