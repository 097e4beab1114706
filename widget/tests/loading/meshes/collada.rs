//! COLLADA.

use ratatui_viewport3d::WarningKind;
use ratatui_viewport3d::model::Unit;

use crate::*;

const POLYLIST: &str = r##"<polylist count="1" material="skin">
<input semantic="VERTEX" source="#corners" offset="0"/><input semantic="TEXCOORD" source="#uvs" offset="1" set="0"/>
<vcount>4</vcount><p>0 0 1 1 2 2 3 3</p></polylist>"##;
const NODE: &str = r##"<node id="tile" name="Tile"><instance_geometry url="#square"><bind_material><technique_common>
<instance_material symbol="skin" target="#paint"/></technique_common></bind_material></instance_geometry></node>"##;
const COLOR: &str = "<color>1 0 0 1</color>";

/// The unit square, in red.
pub fn square() -> String {
    format!(
        r##"<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit name="inch" meter="0.0254"/><up_axis>Z_UP</up_axis></asset>
<library_images><image id="picture"><init_from>my%20tiles.png</init_from></image></library_images>
<library_effects><effect id="look"><profile_COMMON>
<newparam sid="surface"><surface type="2D"><init_from>picture</init_from></surface></newparam>
<newparam sid="sampler"><sampler2D><source>surface</source></sampler2D></newparam>
<technique sid="common"><lambert><diffuse>{COLOR}</diffuse></lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="paint" name="paint"><instance_effect url="#look"/></material></library_materials>
<library_geometries><geometry id="square"><mesh>
<source id="places"><float_array id="numbers" count="12">0 0 0 1 0 0
1 1 0 0 1 0</float_array><technique_common><accessor source="#numbers" count="4" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<source id="uvs"><float_array id="pairs" count="8">0 0 1 0 1 1 0 1</float_array><technique_common>
<accessor source="#pairs" count="4" stride="2"><param name="S" type="float"/><param name="T" type="float"/></accessor>
</technique_common></source>
<vertices id="corners"><input semantic="POSITION" source="#places"/></vertices>
{POLYLIST}
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="all">{NODE}</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#all"/></scene>
</COLLADA>
"##
    )
}

#[test]
fn it_has_its_shape_colour_unit_and_up_axis_however_it_is_saved() {
    for bytes in savings(&square()) {
        let model = load("a.dae", bytes);
        assert_eq!((shape(&model), model.unit(), model.up()), (([2, 0, 0], 1.0), Some(Unit::Inch), Up::Z));
        assert_eq!((model.parts().next().unwrap().name(), quarters(model.clone())), ("Tile", [RED; 4]));
    }
}

#[test]
fn every_kind_of_primitive_is_read() {
    for (kind, lists, expected) in [
        ("triangles", "<p>0 1 2 0 2 3</p>", ([2, 0, 0], 1.0)),
        ("polygons", "<p>0 1 2 3</p>", ([2, 0, 0], 1.0)),
        ("tristrips", "<p>0 1 3 2</p>", ([2, 0, 0], 1.0)),
        ("trifans", "<p>0 1 2 3</p>", ([2, 0, 0], 1.0)),
        ("lines", "<p>0 1 2 3</p>", ([0, 2, 0], 0.0)),
        ("linestrips", "<p>0 1 2 3</p>", ([0, 3, 0], 0.0)),
    ] {
        let primitive = format!(r##"<{kind}><input semantic="VERTEX" source="#corners" offset="0"/>{lists}</{kind}>"##);
        assert_eq!(shape(&load("a.dae", square().replace(POLYLIST, &primitive))), expected, "{kind}");
    }
}

#[test]
fn a_texture_is_found_through_its_sampler_and_is_the_right_way_up() {
    let text = square().replace(COLOR, r#"<texture texture="sampler" texcoord="UV"/>"#);
    assert_eq!(quarters(load_among("a.dae", &text, &[("my tiles.png", &png(PATTERN))]).unwrap()), PATTERN);
    let without = load_among("a.dae", text, &[]).unwrap();
    assert!(without.warnings_with_kinds().map(|warning| warning.kind).eq([WarningKind::MissingTexture]));
}

#[test]
fn transforms_apply_from_last_to_first_and_nodes_can_be_instanced() {
    let moved = r##"<node><matrix>1 0 0 10 0 1 0 0 0 0 1 0 0 0 0 1</matrix><rotate>0 0 1 90</rotate><translate>1 0 0</translate>
        <scale>2 2 2</scale><instance_node url="#tile"/></node>"##;
    let model = load("a.dae", square().replace(NODE, &format!("{NODE}{moved}")));
    let high = model.facts().bounds.unwrap()[1].map(f64::round);
    assert_eq!((shape(&model), high), (([4, 0, 0], 5.0), [10.0, 3.0, 0.0]));
}

#[test]
fn damage_is_named() {
    let circle = square().replace("</instance_geometry>", r##"</instance_geometry><instance_node url="#tile"/>"##);
    assert_refused("a.dae", circle, LoadErrorKind::Invalid, "contains itself");
    assert_refused("a.dae", square().replace("3 3</p>", "9 3</p>"), LoadErrorKind::Invalid, "9");
    assert_refused("a.dae", &square()[..900], LoadErrorKind::Truncated, "ends early");
}

#[test]
fn a_damaged_node_or_primitive_costs_only_itself() {
    let bad_node = NODE.replace("<instance_geometry", "<matrix>1 2</matrix><instance_geometry");
    for text in [
        square().replace(NODE, &(bad_node + NODE)),
        square().replace(POLYLIST, &(POLYLIST.replace("3 3<", "9 9<") + POLYLIST)),
    ] {
        let model = load_among("a.dae", text, &[]).unwrap();
        assert_eq!((shape(&model), model.warnings_with_kinds().len()), (([2, 0, 0], 1.0), 1));
    }
}

#[test]
fn a_colour_may_be_a_parameter_of_the_effect_or_of_the_material() {
    let parameter = r#"<profile_COMMON><newparam sid="tint"><float4>0 0 1 1</float4></newparam>"#;
    let text = square().replace(COLOR, r#"<param ref="tint"/>"#).replace("<profile_COMMON>", parameter);
    let set = r#"look"><setparam ref="tint"><float3>0 1 0</float3></setparam></instance_effect>"#;
    assert_eq!(
        [text.clone(), text.replace(r#"look"/>"#, set)].map(|text| quarters(load("a.dae", text))[0]),
        [BLUE, GREEN]
    );
}

#[test]
fn a_texture_takes_the_set_of_coordinates_that_it_is_bound_to() {
    // The positions serve as the first set, whose third index is always that of the origin.
    let sets = r##"<input semantic="TEXCOORD" source="#places" offset="2" set="0"/><input semantic="TEXCOORD" source="#uvs" offset="1" set="1"/>"##;
    let binding =
        r#"paint"><bind_vertex_input semantic="UV" input_semantic="TEXCOORD" input_set="1"/></instance_material>"#;
    let text = (square().replace(COLOR, r#"<texture texture="sampler" texcoord="UV"/>"#))
        .replace(r##"<input semantic="TEXCOORD" source="#uvs" offset="1" set="0"/>"##, sets)
        .replace("0 0 1 1 2 2 3 3", "0 0 0 1 1 0 2 2 0 3 3 0")
        .replace(r#"paint"/>"#, binding);
    assert_eq!(quarters(load_among("a.dae", text, &[("my tiles.png", &png(PATTERN))]).unwrap()), PATTERN);
}

#[test]
fn a_hole_in_a_polygon_stays_open() {
    let primitive = r##"<polygons><input semantic="VERTEX" source="#corners" offset="0"/><ph><p>0 1 2 3</p><h>4 5 6</h></ph></polygons>"##;
    let text =
        square().replace(POLYLIST, primitive).replace("1 1 0 0 1 0<", "1 1 0 0 1 0 .25 .25 0 .25 .75 0 .75 .25 0<");
    assert_eq!(shape(&load("a.dae", text)), ([7, 0, 0], 0.875));
}

#[test]
fn each_of_many_damaged_nodes_has_its_line() {
    let text = square().replace(NODE, &("<node><matrix>1</matrix></node>\n".repeat(50_000) + NODE));
    let model = load_among("a.dae", text, &[]).unwrap();
    assert!(
        model.omissions()[0].contains("line 22:") && model.omissions()[9].contains("line 31:"),
        "{:?}",
        model.omissions()
    );
}
