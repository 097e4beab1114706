//! Wavefront OBJ, through tobj.

mod bump;
mod elements;
mod feed;
mod groups;
mod mtl;
mod runs;
mod statements;
mod survey;
mod twins;

use glam::{Vec2, Vec3};

use self::feed::{Feed, NO_COLOR};
use self::groups::Shares;
use self::survey::Survey;
use self::twins::Twins;
use super::assemble::polygon::Cutter;
use super::assemble::{Assembler, Vertex};
use super::context::Context;
use super::error::{LoadError, Result};
use super::parse::numbers::channel_byte;
use crate::model::Part;
use crate::model::warning::WarningKind;

/// In corners.
const REPORT_EVERY: usize = 1 << 16;

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let text = crate::load::parse::numbers::text(bytes);
    let survey = Survey::of(&text);
    context.expect_elements(survey.counts.into_iter().max().unwrap_or(0) as u64, "vertices")?;
    context.expect_elements(survey.elements as u64, "faces")?;
    for keyword in &survey.skipped {
        context.omit(
            WarningKind::Unsupported,
            format_args!("'{keyword}' statements are left out: only polygons, lines and points are read"),
        );
    }
    if let Some((keyword, count, line)) = &survey.unknown {
        context.omit(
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
            let line = feed.refused_line();
            return Err(feed
                .error
                .unwrap_or_else(|| LoadError::invalid("a number is missing or malformed").at_line(line)));
        }
    };
    let Feed { slots, elements, groups: named, .. } = feed;
    let Survey { counts, libraries, origin, .. } = survey;

    let assembler = || Assembler::with_capacity(counts[0] / (slots.len() + 1));
    let mut assemblers: Vec<Assembler> = std::iter::repeat_with(assembler).take(slots.len() + 1).collect();
    let is_bytes = groups.iter().flat_map(|group| &group.mesh.vertex_color).any(|&channel| channel > 1.5);
    let mut vertices = Vec::new();
    let mut cutter = Cutter::default();
    let position_numbers = elements.position_numbers();
    let mut twins = Twins::new(assemblers.len());
    for group in groups {
        if let Some(slot) = group.name.parse().ok().filter(|&slot: &usize| slot < assemblers.len()) {
            context.go_on()?;
            let added = add_vertices(&group.mesh, if is_bytes { 255.0 } else { 1.0 }, &mut assemblers[slot]);
            twins.note(slot, &added, &position_numbers[vertices.len()..]);
            vertices.extend(added);
        }
    }
    let mut corners_done = 0;
    let mut next_node = named.of_elements();
    let mut shares = vec![Shares::default(); assemblers.len()];
    let mut corners = Vec::new();
    elements.for_each(|slot, given| {
        corners.clear();
        corners.extend(given.iter().map(|&corner| vertices[corner as usize]));
        corners_done += corners.len();
        if corners_done % REPORT_EVERY < corners.len() {
            context.go_on()?;
            context.expect_elements(assemblers[slot].geometry.triangles.len() as u64, "triangles")?;
        }
        shares[slot].turn_to(next_node(), &assemblers[slot].geometry);
        let geometry = &mut assemblers[slot].geometry;
        match twins.are_found {
            true => cutter.add_numbered(geometry, &corners, given.iter().map(|&it| position_numbers[it as usize])),
            false => cutter.add(geometry, &corners),
        }
    })?;
    drop((elements, vertices, twins));

    let mut names = vec![None; assemblers.len()];
    slots.iter().for_each(|(name, &slot)| names[slot] = Some(name.as_str()));
    let mut library = mtl::Library::read(&libraries, context);
    for ((assembler, name), shares) in assemblers.into_iter().zip(names).zip(shares) {
        let geometry = assembler.finish(origin);
        if geometry.primitive_count() == 0 {
            continue;
        }
        let material = library.material(name, &geometry.vertices, context);
        let selections = shares.selections(&geometry);
        let Some(whole) = context.single(geometry, material, Assembler::mesh)? else { continue };
        let mut vertices = 0;
        for (tree_node, selection) in selections {
            context.go_on()?;
            let mesh = selection.map_or_else(|| whole.mesh.clone(), |selection| whole.mesh.piece(&selection));
            vertices += mesh.vertex_count();
            context.add_part(Part { tree_node, ..Part::new(mesh, whole.material) })?;
        }
        context.model.border_vertices += vertices.saturating_sub(whole.mesh.vertex_count());
    }
    context.model.tree.clone_from(&named.nodes);
    Ok(())
}

/// Returns the assembler's index for each corner. `full` is the value of a colour channel at its brightest.
fn add_vertices(mesh: &tobj::Mesh, full: f32, assembler: &mut Assembler) -> Vec<u32> {
    let normals = mesh.normals.as_chunks().0;
    let uvs = mesh.texcoords.as_chunks().0;
    let colors = mesh.vertex_color.as_chunks().0;
    let vertex = |(index, &position): (usize, &[f32; 3])| Vertex {
        position: position.into(),
        normal: normals.get(index).map(|&normal| Vec3::from_array(normal)),
        uv: uvs.get(index).map(|&[u, v]| Vec2::new(u, 1.0 - v)),
        color: colors
            .get(index)
            .filter(|color| **color != [NO_COLOR; 3])
            .map(|&[red, green, blue]| [red, green, blue, full].map(|channel| channel_byte(channel / full))),
    };
    let positions = mesh.positions.as_chunks().0;
    let shared: Vec<u32> = match normals.is_empty() && uvs.is_empty() && colors.is_empty() {
        true => assembler.bare_indices(positions),
        false => positions.iter().enumerate().map(|entry| assembler.index(vertex(entry))).collect(),
    };
    mesh.indices.iter().map(|&index| shared[index as usize]).collect()
}
