//! `viewport3d info`: facts about a model.

use std::path::Path;

use anyhow::Result;
use ratatui_viewport3d::{Attribute, Format, Joint, Material, Model, Unit};
use serde_json::json;

use super::{load, table};
use crate::describe::{own_materials, unit_suffix};
use crate::joints::limits_of;
use crate::text::{count, measure};

pub fn run(file: &Path, as_json: bool) -> Result<String> {
    let model = load(file)?;
    Ok(if as_json { format!("{:#}\n", to_json(&model)) } else { to_table(&model) })
}

/// Without the digits that widening would make up: 0.1, not 0.10000000149.
pub(super) fn widened(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}

fn to_json(model: &Model) -> serde_json::Value {
    let facts = model.facts();
    let material = |material: &Material| json!({ "name": material.name(), "diffuse": material.diffuse().map(|color| color.map(widened)), "opacity": widened(material.opacity()) });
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
        "materials": own_materials(model).map(material).collect::<Vec<_>>(),
        "animations": model.clips().iter().map(|clip| json!({ "name": clip.name(), "seconds": widened(clip.seconds()) })).collect::<Vec<_>>(),
        "joints": model.joints().iter().map(joint).collect::<Vec<_>>(),
        "attributes": model.attributes().iter().map(Attribute::name).collect::<Vec<_>>(),
        "warnings": model.warnings(),
    });
    if let Some(filament) = model.filament_mm() {
        (json["layers"], json["filament_mm"]) = (model.layers().into(), filament.into());
    }
    json
}

fn to_table(model: &Model) -> String {
    let facts = model.facts();
    let unit = |power: &str| unit_suffix(model, power);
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
        let size = [0, 1, 2].map(|axis| measure(max[axis] - min[axis], 6));
        rows.push(("size", size.join(" x ") + &unit("")));
        rows.extend(
            [("min", min), ("max", max)].map(|(name, corner)| (name, corner.map(|value| measure(value, 7)).join(", "))),
        );
    }
    if facts.triangles > 0 {
        rows.push(("area", measure(facts.area, 6) + &unit("²")));
        rows.push(("volume", measure(facts.volume, 6) + &unit("³")));
        rows.push(("watertight", if model.is_watertight() { "yes" } else { "no" }.into()));
    }
    if let Some(filament) = model.filament_mm() {
        rows.extend([("layers", count(model.layers())), ("filament", measure(filament, 6) + " mm")]);
    }
    for attribute in model.attributes() {
        let [low, high] = <[f64; 2]>::from(attribute.range().into_inner()).map(|end| measure(end, 7));
        rows.push(("attribute", format!("{}, {low} to {high}", attribute.name())));
    }
    let named = |name: &str| if name.is_empty() { "(unnamed)".to_owned() } else { name.to_owned() };
    for material in own_materials(model) {
        let color = material.color().map_or_else(String::new, |color| format!(" {color}"));
        let opacity =
            if material.opacity() < 1.0 { format!(", opacity {:.2}", material.opacity()) } else { String::new() };
        rows.push(("material", named(material.name()) + &color + &opacity));
    }
    rows.extend(
        model.clips().iter().map(|clip| ("animation", format!("{}, {:.2} s", named(clip.name()), clip.seconds()))),
    );
    for joint in model.joints() {
        let (limits, unit) = limits_of(joint);
        let limits = limits.map(|limits| limits.map(|limit| measure(limit.into(), 4)));
        let range = limits.map_or_else(String::new, |[low, high]| format!(", {low} to {high} {unit}"));
        rows.push(("joint", format!("{}, {}{range}", joint.name(), joint.kind())));
    }
    rows.extend(model.warnings().iter().map(|warning| ("warning", warning.clone())));
    table(&rows)
}
