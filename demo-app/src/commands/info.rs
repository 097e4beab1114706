//! `viewport3d info`: facts about a model.

use std::path::Path;

use anyhow::Result;
use ratatui_viewport3d::material::MapKind;
use ratatui_viewport3d::model::{Attribute, Joint, ModelNode, Unit};
use ratatui_viewport3d::{Format, Material, Model, Texture};
use serde_json::json;

use super::input;
use super::output::{table, widened};
use crate::cli::ReadOptions;
use crate::subject::joints::limits_of;
use crate::subject::units::Units;
use crate::subject::{Subject, clips, materials};
use crate::text::{count, duration, measure, measures};

pub fn run(file: &Path, as_json: bool, options: &ReadOptions) -> Result<String> {
    let subject = input::load(file, options)?;
    Ok(if as_json { format!("{:#}\n", to_json(&subject)) } else { to_table(&subject) })
}

/// Of each node's own shape.
fn triangles_of_nodes(model: &Model) -> Vec<usize> {
    let mut triangles = vec![0; model.nodes().len()];
    for (node, part) in model.parts().filter_map(|part| Some((part.node()?, part))) {
        triangles[node.index()] += part.mesh().triangle_count();
    }
    triangles
}

fn to_json(subject @ Subject { model, facts, .. }: &Subject) -> serde_json::Value {
    let part = |(node, triangles): (ModelNode, usize)| json!({ "name": node.name(), "parent": node.parent().map(ModelNode::index), "triangles": triangles });
    let map = |(kind, texture): (MapKind, &Texture)| json!({ "kind": kind.name(), "name": texture.name(), "size": texture.original_size() });
    let material = |material: &Material| {
        json!({
            "name": material.name(),
            "diffuse": material.diffuse().map(|color| color.map(widened)),
            "opacity": widened(material.opacity()),
            "maps": materials::maps(material).map(map).collect::<Vec<_>>(),
        })
    };
    let joint = |joint: &Joint| {
        let (limits, unit) = limits_of(joint);
        json!({ "name": joint.name(), "type": joint.kind().name(), "limits": limits.map(|limits| limits.map(widened)), "unit": unit })
    };
    let mut json = json!({
        "format": model.format().map(Format::name),
        "unit": model.unit().map(Unit::name),
        "triangles": facts.triangles,
        "lines": facts.lines,
        "points": facts.points,
        "vertices": facts.vertices,
        "bounds": facts.bounds,
        "area": facts.area,
        "volume": facts.volume,
        "watertight": model.is_watertight(),
        "textures": facts.textures,
        "materials": subject.own_materials().map(material).collect::<Vec<_>>(),
        "animations": model.clips().iter().map(|clip| json!({ "name": clip.name(), "seconds": widened(clip.seconds()) })).collect::<Vec<_>>(),
        "parts": model.nodes().zip(triangles_of_nodes(model)).map(part).collect::<Vec<_>>(),
        "joints": model.joints().iter().map(joint).collect::<Vec<_>>(),
        "attributes": model.attributes().iter().map(Attribute::name).collect::<Vec<_>>(),
        "warnings": subject.warnings(),
    });
    if let Some(filament) = model.filament_mm() {
        json["layers"] = model.layer_count().into();
        json["filament_mm"] = filament.into();
        json["print_seconds"] = model.print_time().map(|time| time.as_secs()).into();
    }
    json
}

fn to_table(subject @ Subject { model, facts, .. }: &Subject) -> String {
    let units = Units::of_file(model.unit());
    let counts = [
        ("triangles", facts.triangles),
        ("lines", facts.lines),
        ("points", facts.points),
        ("vertices", facts.vertices),
        ("textures", facts.textures),
    ];
    let mut rows = vec![("format", model.format().map_or("", Format::name).to_owned())];
    rows.extend(counts.into_iter().filter(|(_, number)| *number > 0).map(|(name, number)| (name, count(number))));
    if let Some([min, max]) = facts.bounds {
        rows.push(("size", units.lengths(subject.size(), " x ", 6)));
        rows.extend([("min", min), ("max", max)].map(|(name, corner)| (name, measures(&corner, ", ", 7))));
    }
    if facts.triangles > 0 {
        rows.push(("area", units.area(facts.area, 6)));
        rows.push(("volume", units.volume(facts.volume, 6)));
        rows.push(("watertight", if model.is_watertight() { "yes" } else { "no" }.into()));
    }
    if let Some(filament) = model.filament_mm() {
        rows.extend([("layers", count(model.layer_count())), ("filament", measure(filament, 6) + " mm")]);
        rows.extend(model.print_time().map(|time| ("print time", duration(time))));
    }
    for attribute in model.attributes() {
        let [low, high] = <[f64; 2]>::from(attribute.range().into_inner()).map(|end| measure(end, 7));
        rows.push(("attribute", format!("{}, {low} to {high}", attribute.name())));
    }
    for material in subject.own_materials() {
        let color = material.color().map_or_else(String::new, |color| format!(" {color}"));
        let opacity =
            if material.opacity() < 1.0 { format!(", opacity {:.2}", material.opacity()) } else { String::new() };
        rows.push(("material", format!("{}{color}{opacity}", materials::name(material))));
        for (kind, texture) in materials::maps(material) {
            rows.push(("map", format!("  {kind}, {}, {}", materials::size(texture), texture.name())));
        }
    }
    for (number, clip) in model.clips().iter().enumerate() {
        rows.push(("animation", format!("{}, {:.2} s", clips::title(model, number), clip.seconds())));
    }
    if model.nodes().len() > 1 {
        rows.extend(model.nodes().map(|node| ("part", "  ".repeat(node.depth()) + node.name())));
    }
    for joint in model.joints() {
        let (limits, unit) = limits_of(joint);
        let limits = limits.map(|limits| limits.map(|limit| measure(limit.into(), 4)));
        let range = limits.map_or_else(String::new, |[low, high]| format!(", {low} to {high} {unit}"));
        rows.push(("joint", format!("{}, {}{range}", joint.name(), joint.kind())));
    }
    rows.extend(subject.warnings().into_iter().map(|warning| ("warning", warning)));
    table(&rows)
}
