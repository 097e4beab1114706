//! 3MF.

use std::io::{Cursor, Write};

use ratatui_viewport3d::Limits;
use ratatui_viewport3d::load::LoadErrorKind::*;
use ratatui_viewport3d::model::Unit;

use crate::*;

const ROOT: &str = "3D/3dmodel.model";

pub fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn package(xml: impl AsRef<[u8]>) -> Vec<u8> {
    zipped(&[(ROOT, xml.as_ref()), ("3D/a.png", &png(PATTERN))])
}

pub fn model(unit: &str, resources: &str, items: &str) -> String {
    format!(
        "<?xml version='1.0'?>\n<model unit='{unit}'>\n<resources>{resources}</resources>\n<build>{items}</build>\n</model>\n"
    )
}

/// The unit square as object 1, with more attributes on the object and on its two triangles.
fn square(object: &str, [lower, upper]: [&str; 2]) -> String {
    let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| format!("<vertex x='{x}' y='{y}' z='0'/>")).concat();
    let triangles = format!("<triangle v1='0' v2='1' v3='2' {lower}/><triangle v1='0' v2='2' v3='3' {upper}/>");
    format!(
        "<object id='1' {object}><mesh><vertices>{corners}</vertices><triangles>{triangles}</triangles></mesh></object>"
    )
}

fn group(id: u32, components: &str) -> String {
    format!("<object id='{id}'><components>{components}</components></object>")
}

const ITEM: &str = "<item objectid='1'/>";

pub fn colored() -> String {
    let groups = "<basematerials id='5'><base name='red' displaycolor='#FF0000'/></basematerials>\
                  <m:colorgroup id='6'><m:color color='#0000FFFF'/></m:colorgroup>";
    let object = square("pid='5' pindex='0'", ["", "pid='6' p1='0'"])
        + &group(2, "<component objectid='1' transform='1 0 0 0 1 0 0 0 1 0 0 0'/>");
    model("millimeter", &format!("{groups}{object}"), "<item objectid='2'/>")
}

#[test]
fn any_saving_of_the_xml_gives_the_square_and_its_unit() {
    for bytes in savings(&model("inch", &square("", [""; 2]), ITEM)) {
        let model = load("a.3mf", package(bytes));
        assert_eq!((shape(&model), model.unit(), model.up()), (([2, 0, 0], 1.0), Some(Unit::Inch), Up::Z));
    }
}

#[test]
fn components_in_other_parts_take_both_transforms() {
    let component = "<component p:path='/3D/Objects/a.model' objectid='1' transform='2 0 0 0 1 0 0 0 1 0 0 5'/>";
    let root = model("millimeter", &group(1, component), "<item objectid='1' transform='0 1 0 -1 0 0 0 0 1 10 0 0'/>");
    let relationships = "<Relationships><Relationship Target='/3D/Main.model' Type='x/3dmodel'/></Relationships>";
    let other = model("millimeter", &square("", [""; 2]), "");
    let parts = [("_rels/.rels", relationships), ("3D/main.model", &root), ("3D/Objects/a.model", &other)];
    let model = load("a.3mf", zipped(&parts.map(|(name, text)| (name, text.as_bytes()))));
    assert_eq!(model.facts().bounds, Some([[9.0, 0.0, 5.0], [10.0, 2.0, 5.0]]));
}

#[test]
fn materials_colours_and_textures_show() {
    let [top_left, .., bottom_right] = quarters(load("a.3mf", package(colored())));
    assert_eq!([top_left, bottom_right], [BLUE, RED]);

    let coordinates = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(u, v)| format!("<m:tex2coord u='{u}' v='{v}'/>")).concat();
    let groups = format!(
        "<m:texture2d id='7' path='/3D/a.png'/><m:texture2dgroup id='8' texid='7'>{coordinates}</m:texture2dgroup>"
    );
    let object = square("pid='8' pindex='0'", ["p1='0' p2='1' p3='2'", "p1='0' p2='2' p3='3'"]);
    assert_eq!(quarters(load("a.3mf", package(model("meter", &(groups + &object), ITEM)))), PATTERN);
}

#[test]
fn cycles_and_explosions_are_refused() {
    assert_refused("a.3mf", package(model("meter", &group(1, "<component objectid='1'/>"), ITEM)), Invalid, "cycle");
    let doubling: String =
        (2..60).map(|id| group(id, &format!("<component objectid='{}'/>", id - 1).repeat(2))).collect();
    let bytes = package(model("meter", &(square("", [""; 2]) + &doubling), "<item objectid='59'/>"));
    assert_refused("a.3mf", bytes, TooLarge, "instances");

    assert_refused("a.3mf", package(model("meter", &" ".repeat(17 << 20), "")), TooLarge, "one tag or text");

    let padded = package(model("meter", &" ".repeat(2_000_000), ""));
    let mut loader = Loader::new().with_limits(Limits::default().with_unpacked_bytes(1_000_000));
    assert_eq!(loader.load_bytes(padded, "a.3mf").unwrap_err().kind(), TooLarge);
}

#[test]
fn a_limit_met_inside_an_object_names_its_place_once() {
    let mut loader = Loader::new().with_limits(Limits::default().with_elements(3));
    let error = loader.load_bytes(package(model("meter", &square("", [""; 2]), ITEM)), "a.3mf").unwrap_err();
    assert_eq!(error.kind(), TooLarge);
    assert_eq!(error.message().matches("3dmodel.model, line 3: ").count(), 1, "{error}");
}

#[test]
fn damage_is_named() {
    assert_refused(
        "a.3mf",
        package(colored().replace("v3='3'", "v3='4'")),
        Invalid,
        "line 3: a triangle uses vertex 4",
    );
    assert_refused("a.3mf", &package(colored())[..300], Truncated, "ZIP");
    assert_refused("a.3mf", package(model("meter", &square("", [""; 2]), "")), NotAModel, "build lists no object");
    assert_refused("a.3mf", zipped(&[("notes.txt", b"hello")]), NotAModel, "without a 3MF model");
}

#[test]
fn a_damaged_object_costs_only_itself() {
    let broken = square("", [""; 2]).replace("id='1'", "id='2'").replace("v3='3'", "v3='9'");
    let items = "<item objectid='2'/><item objectid='7'/><item objectid='1'/>";
    let model = load_among("a.3mf", package(model("meter", &(broken + &square("", [""; 2])), items)), &[]).unwrap();
    assert_eq!((shape(&model), model.warnings_with_kinds().len()), (([2, 0, 0], 1.0), 2));
}

#[test]
fn bare_ampersands_slices_and_percent_codes_do_no_harm() {
    let slices =
        "<s:slicestack id='5'><s:slice><s:vertices><s:vertex x='0' y='0'/></s:vertices></s:slice></s:slicestack>";
    let other = model("meter", &(square("name='nut & bolt'", [""; 2]) + slices + "<metadata>R&D</metadata>"), "");
    for [stored, named] in [["a b", "a%20b"], ["a%20b", "a b"], ["100%25", "100%25"]] {
        let root = model("meter", "", &format!("<item objectid='1' p:path='/3D/{named}.model'/>"));
        let bytes = zipped(&[(ROOT, root.as_bytes()), (&format!("3D/{stored}.model"), other.as_bytes())]);
        assert_eq!(shape(&load_among("a.3mf", bytes, &[]).unwrap()), ([2, 0, 0], 1.0));
    }
}

#[test]
fn slicers_helpers_are_left_out() {
    let with_second = |attributes: &str| {
        let objects = square("", [""; 2]) + &square(attributes, [""; 2]).replace("id='1'", "id='2'");
        model(
            "meter",
            &(objects + &group(3, "<component objectid='1'/><component objectid='2'/>")),
            "<item objectid='3'/>",
        )
    };
    let bambu = "<config><object id='3'><part id='1' subtype='normal_part'/><part id='2' subtype='modifier_part'/></object></config>";
    let volume = |id: u32, kind: &str| {
        format!("<volume firstid='{id}' lastid='{id}'><metadata key='volume_type' value='{kind}'/></volume>")
    };
    let prusa =
        format!("<config><object id='2'>{}{}</object></config>", volume(0, "SupportBlocker"), volume(1, "ModelPart"));
    for (attributes, name, config, triangles) in [
        ("type='other'", "notes", "", 2),
        ("", "Metadata/model_settings.config", bambu, 2),
        ("", "Metadata/Slic3r_PE_model.config", &prusa, 3),
    ] {
        let bytes = zipped(&[(ROOT, with_second(attributes).as_bytes()), (name, config.as_bytes())]);
        assert_eq!(load("a.3mf", bytes).facts().triangles, triangles, "{name}");
    }
}

/// One half is a mix of two materials, and the other has a colour over a material.
pub fn layered() -> String {
    let groups = "<basematerials id='5'><base displaycolor='#FF0000'/><base displaycolor='#0000FF'/></basematerials>\
                  <m:compositematerials id='6' matid='5' matindices='1 0'><m:composite values='1 3'/></m:compositematerials>\
                  <m:colorgroup id='7'><m:color color='#33FF00'/></m:colorgroup>\
                  <m:multiproperties id='8' pids='5 7'><m:multi pindices='1'/></m:multiproperties>";
    model("meter", &(groups.to_owned() + &square("", ["pid='6' p1='0'", "pid='8' p1='0'"])), ITEM)
}

#[test]
fn materials_are_mixed_and_layered_in_linear_light() {
    let [top_left, .., bottom_right] = quarters(load("a.3mf", package(layered())));
    assert_eq!([top_left, bottom_right], [LIME, [225, 0, 137, 255]]);
    let multiplied =
        layered().replace("pids='5 7'", "pids='5 7' blendmethods='multiply'").replace("pindices='1'", "pindices='0'");
    assert_eq!(quarters(load("a.3mf", package(multiplied)))[0], [51, 0, 0, 255]);
}

pub fn lattice() -> String {
    let beams = "<b:beamlattice radius='1' cap='butt'><b:beams><b:beam v1='0' v2='1'/></b:beams></b:beamlattice>";
    let vertices = "<vertices><vertex x='0' y='0' z='0'/><vertex x='0' y='0' z='10'/></vertices>";
    model("meter", &format!("<object id='1'><mesh>{vertices}{beams}</mesh></object>"), ITEM)
}

#[test]
fn beams_are_solid_rods_with_their_caps() {
    let rod = load("a.3mf", package(lattice()));
    // A polygon of twelve sides in the unit circle has an area of 3.
    assert!(rod.is_watertight() && (rod.facts().volume - 30.0).abs() < 1e-4, "{:?}", rod.facts());
    let ends = |text: String| load("a.3mf", package(text)).facts().bounds.unwrap().map(|corner| corner[2]);
    assert_eq!(ends(lattice().replace("v2='1'", "v2='1' r2='2' cap2='sphere'")), [0.0, 12.0]);
    assert_eq!(ends(lattice().replace("cap=", "ballmode='all' ballradius='3' cap=")), [-3.0, 13.0]);
}

#[test]
fn curas_blockers_and_modifiers_are_left_out() {
    let marked = |mark: &str| {
        let second = square("", [""; 2]).replace("id='1'", "id='2'").replace("<mesh>", &format!("{mark}<mesh>"));
        load(
            "a.3mf",
            package(model("meter", &(square("", [""; 2]) + &second), "<item objectid='1'/><item objectid='2'/>")),
        )
    };
    for (mark, triangles) in [
        ("<metadatagroup><metadata name='cura:anti_overhang_mesh'>True</metadata></metadatagroup>", 2),
        ("<metadatagroup><metadata name='cura:cutting_mesh'>True</metadata></metadatagroup>", 2),
        ("<cura:settings><cura:setting key='infill_mesh'>True</cura:setting></cura:settings>", 2),
        (
            "<metadata name='cura:anti_overhang_mesh'>False</metadata><metadata name='cura:drop_to_buildplate'>True</metadata>",
            4,
        ),
    ] {
        assert_eq!(marked(mark).facts().triangles, triangles, "{mark}");
    }
}

#[test]
fn beams_that_meet_are_sound_and_too_many_become_lines() {
    let with = |beams: &str, attributes: &str| {
        let text = lattice().replace("</vertices>", "<vertex x='0' y='0' z='20'/></vertices>");
        load_among(
            "a.3mf",
            package(text.replace("</b:beams>", &format!("{beams}</b:beams>")).replace("cap='butt'", attributes)),
            &[],
        )
        .unwrap()
    };
    let beam = "<b:beam v1='1' v2='2'/>";
    for attributes in ["cap='butt'", "cap='sphere'", "ballmode='all' ballradius='1'"] {
        for count in [1, 5001] {
            assert!(verdicts::check(&with(&beam.repeat(count), attributes)).is_sound(), "{count} with {attributes}");
        }
    }
    let huge = with(&beam.repeat(125_000), "");
    assert_eq!((shape(&huge).0, huge.omissions().len()), ([0, 125_001, 0], 1));
}
