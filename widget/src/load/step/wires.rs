//! Sets of curves, as a sketch or a wireframe is saved.

use glam::DVec3;

use super::effort::Effort;
use super::exchange::{Entity, Id};
use super::geometry::curve::Curve;
use super::geometry::space::Space;
use super::tessellate::sampling::{Arc, DEVIATION};
use crate::bounds::Bounds;
use crate::load::assemble::origin;
use crate::load::error::Result;
use crate::mesh::geometry::Geometry;

/// A composite curve may be made of others, but not without end.
const DEEPEST_COMPOSITE: usize = 8;

pub(super) fn is_set(item: &Entity) -> bool {
    matches!(item.kind(), "GEOMETRIC_CURVE_SET" | "GEOMETRIC_SET")
}

/// Whether a set has bounded surfaces too, as programs wrote them before there were faces.
pub(super) fn has_surfaces(space: Space, set: &Entity) -> bool {
    let kinds = ["CURVE_BOUNDED_SURFACE", "RECTANGULAR_TRIMMED_SURFACE", "B_SPLINE_SURFACE"];
    let is_surface = |element: Entity| kinds.iter().any(|kind| element.is_like(kind));
    set.ids().into_iter().any(|id| space.exchange.get(id).is_ok_and(is_surface))
}

pub(super) fn mesh(space: Space, set: &Entity, effort: &mut Effort) -> Result<Geometry> {
    let mut polylines = Vec::new();
    for id in set.ids() {
        let outcome = add_curve(space, id, &mut polylines, 0, effort);
        effort.context.salvage(format_args!("curve {id}"), outcome)?;
    }
    let mut geometry = Geometry { origin: origin::among(polylines.iter().flatten().copied()), ..Geometry::default() };
    for polyline in polylines {
        let first = geometry.vertices.len() as u32;
        geometry.lines.extend((1..polyline.len() as u32).map(|end| [first + end - 1, first + end]));
        geometry.vertices.positions.extend(polyline.iter().map(|point| (point - geometry.origin).as_vec3()));
    }
    Ok(geometry)
}

fn add_curve(space: Space, id: Id, polylines: &mut Vec<Vec<DVec3>>, depth: usize, effort: &mut Effort) -> Result<()> {
    /// The steps that a point takes, with the memory for it.
    const COST_OF_A_POINT: usize = 200;
    let entity = space.exchange.get(id)?;
    if entity.is("COMPOSITE_CURVE") && depth < DEEPEST_COMPOSITE {
        for segment in entity.ids() {
            add_curve(space, space.exchange.get(segment)?.id(2)?, polylines, depth + 1, effort)?;
        }
        return Ok(());
    }
    if ["POINT", "PLACEMENT", "PLANE", "_SURFACE"].iter().any(|kind| entity.is_like(kind)) {
        return Ok(());
    }
    let curve = Curve::read(space, id)?;
    effort.spend(curve.cost_of_reading())?;
    let arc = if entity.is("TRIMMED_CURVE") {
        Arc::between(&curve, [trim(space, &entity, 2, &curve)?, trim(space, &entity, 3, &curve)?], true)
    } else {
        Arc { curve: &curve, from: curve.domain().start, to: curve.domain().end }
    };
    if (arc.to - arc.from).is_finite() {
        let outline @ [start, .., end] = arc.outline();
        let mut polyline = vec![start];
        polyline.extend(arc.inner_points(DEVIATION * Bounds::around(outline).size().length(), effort)?);
        polyline.push(end);
        effort.spend(COST_OF_A_POINT * polyline.len())?;
        polylines.push(polyline);
    }
    Ok(())
}

/// One end of a trimmed curve, which is given as a point, a parameter or both.
fn trim(space: Space, trimmed: &Entity, index: usize, curve: &Curve) -> Result<DVec3> {
    let choices = trimmed.list(index)?;
    if let Some(&point) = choices.ids().first() {
        return space.point(point);
    }
    let unit = if let Curve::Ellipse(_) = curve { space.radians } else { 1.0 };
    let sign = if trimmed.flag(4) { 1.0 } else { -1.0 };
    Ok(curve.at(sign * unit * choices.number(0)?).0)
}
