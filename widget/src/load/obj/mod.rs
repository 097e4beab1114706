//! Wavefront OBJ, through tobj.

mod bump;
mod feed;
mod mtl;
mod statements;
mod survey;

use glam::{Vec2, Vec3};

use self::feed::{Feed, NO_COLOR};
use self::survey::Survey;
use super::assemble::{Assembler, Vertex};
use super::context::Context;
use super::error::{LoadError, Result};
use super::numbers::channel_byte;
use super::polygon::Cutter;
use crate::model::warning::WarningKind;

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let survey = Survey::of(&text);
    context.expect_elements(survey.counts.into_iter().max().unwrap_or(0) as u64, "vertices")?;
    context.expect_elements(survey.elements as u64, "faces")?;
    for keyword in &survey.skipped {
        context.warn(
            WarningKind::Unsupported,
            format_args!("'{keyword}' statements are left out: only polygons, lines and points are read"),
        );
    }
    if let Some((keyword, count, line)) = &survey.unknown {
        context.warn(
            WarningKind::Damaged,
            format_args!("line {line}: {keyword:?} is not an OBJ statement; {count} such lines are left out"),
        );
    }

    let mut feed = Feed::new(&text, &survey, context);
    let options =
        tobj::LoadOptions { single_index: true, triangulate: false, ignore_points: false, ignore_lines: false };
    let groups = match tobj::load_obj_buf(&mut feed, &options, |_| Err(tobj::LoadError::OpenFileFailed)) {
        Ok((groups, _)) => groups,
        Err(_) => {
            return Err(feed
                .error
                .unwrap_or_else(|| LoadError::invalid("a number is missing or malformed").at_line(feed.line)));
        }
    };
    let Feed { origin, slots, .. } = feed;

    let assembler = || Assembler::with_capacity(survey.counts[0] / (slots.len() + 1));
    let mut assemblers: Vec<Assembler> = std::iter::repeat_with(assembler).take(slots.len() + 1).collect();
    let is_bytes = groups.iter().flat_map(|group| &group.mesh.vertex_color).any(|&channel| channel > 1.5);
    let mut cutter = Cutter::default();
    for group in groups {
        if let Some(assembler) = group.name.parse().ok().and_then(|slot: usize| assemblers.get_mut(slot)) {
            add_group(&group.mesh, if is_bytes { 255.0 } else { 1.0 }, assembler, &mut cutter)?;
        }
    }

    let mut names = vec![None; assemblers.len()];
    slots.iter().for_each(|(name, &slot)| names[slot] = Some(name.as_str()));
    let mut library = mtl::Library::read(&survey.libraries, context);
    for (assembler, name) in
        assemblers.into_iter().zip(names).filter(|(assembler, _)| assembler.geometry.primitive_count() > 0)
    {
        let geometry = assembler.finish(origin.get());
        let material = library.material(name, &geometry.vertices, context);
        context.add_single(geometry, material, Assembler::mesh)?;
    }
    Ok(())
}

/// `full` is the value of a colour channel at its brightest.
fn add_group(mesh: &tobj::Mesh, full: f32, assembler: &mut Assembler, cutter: &mut Cutter) -> Result<()> {
    let (normals, uvs, colors) =
        (mesh.normals.as_chunks().0, mesh.texcoords.as_chunks().0, mesh.vertex_color.as_chunks().0);
    let vertex = |(index, &position): (usize, &[f32; 3])| Vertex {
        position: position.into(),
        normal: normals.get(index).map(|&normal| Vec3::from_array(normal)),
        uv: uvs.get(index).map(|&[u, v]| Vec2::new(u, 1.0 - v)),
        color: colors
            .get(index)
            .filter(|color| **color != [NO_COLOR; 3])
            .map(|&[red, green, blue]| [red, green, blue, full].map(|channel| channel_byte(channel / full))),
    };
    let shared: Vec<u32> =
        mesh.positions.as_chunks().0.iter().enumerate().map(|entry| assembler.index(vertex(entry))).collect();
    let indices: Vec<u32> = mesh.indices.iter().map(|&index| shared[index as usize]).collect();

    // tobj gives no counts if all faces are triangles.
    let mut counts = mesh.face_arities.iter();
    let mut rest = indices.as_slice();
    while let Some((corners, later)) = rest.split_at_checked(counts.next().map_or(3, |&count| count as usize)) {
        cutter.add(&mut assembler.geometry, corners)?;
        rest = later;
    }
    Ok(())
}
