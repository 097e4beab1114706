//! glTF that is odd, partly damaged, or small and costly.

use ratatui_viewport3d::Limits;
use ratatui_viewport3d::load::LoadErrorKind::*;
use serde_json::{Value, json};

use crate::gltf::Document;
use crate::*;

#[test]
fn what_the_specification_allows_is_no_damage() {
    let mut document = Document::rich();
    document.json["extras"] = json!([1]);
    document.json["nodes"][0]["extras"] = json!("note");
    document.json["scenes"] = json!([{ "nodes": [0, 1] }, { "name": "empty" }]);
    document.json["animations"][0]["channels"][0]["target"] = json!({ "path": "pointer" });
    assert_eq!(shape(&document.load()), ([2, 0, 0], 1.0));

    let mut glb = Document::square().glb();
    let after_json = 20 + usize::from(u16::from_le_bytes([glb[12], glb[13]]));
    glb.splice(after_json..after_json, *b"\x04\0\0\0XTRAdata");
    let length = glb.len() as u32;
    glb[8..12].copy_from_slice(&length.to_le_bytes());
    assert_eq!(shape(&load("a.glb", glb)), ([2, 0, 0], 1.0));
}

#[test]
fn one_damaged_piece_costs_that_piece_and_a_warning() {
    type Damage = fn(&mut Document) -> usize;
    let damages: [(&str, Damage); 8] = [
        ("node 3", |document| document.push("nodes", json!({ "mesh": 0, "translation": [1] }))),
        ("mesh 9", |document| document.push("nodes", json!({ "mesh": 9 }))),
        ("node 9", |document| document.push("nodes", json!({ "children": [9] }))),
        ("accessor 99", |document| {
            let mesh = document.push("meshes", json!({ "primitives": [{ "attributes": { "POSITION": 99 } }] }));
            document.push("nodes", json!({ "mesh": mesh }))
        }),
        ("animation 1", |document| document.push("animations", json!({ "channels": 5 }))),
        ("skin 1", |document| document.push("skins", json!({ "joints": [99] }))),
        ("NORMAL", |document| {
            document.primitive()["attributes"]["NORMAL"] = json!(document.floats("VEC3", &[0., 0., 1.]));
            0
        }),
        ("material 0", |document| {
            document.json["materials"][0]["doubleSided"] = json!("yes");
            0
        }),
    ];
    for (words, damage) in damages {
        let mut document = Document::rich();
        damage(&mut document);
        let model = load_among("a.glb", document.glb(), &[]).unwrap();
        assert_eq!(
            (shape(&model), model.clips().len(), model.warnings_with_kinds().len()),
            (([2, 0, 0], 1.0), 1, 1),
            "{words}"
        );
        assert_warns(&model, words);
    }
}

#[test]
fn nodes_keep_their_places_far_from_the_origin() {
    let mut document = Document::square();
    document.json["nodes"] =
        json!([{ "mesh": 0, "translation": [4e7, 0, 0] }, { "mesh": 0, "translation": [4e7 + 0.25, 0, 0] }]);
    assert_eq!(document.load().facts().bounds, Some([[4e7, 0.0, 0.0], [4e7 + 1.25, 1.0, 0.0]]));
}

#[test]
fn primitives_that_share_an_accessor_take_only_their_own_vertices() {
    let mut document = Document::square();
    let positions = document
        .floats("VEC3", &(0..240u8).flat_map(|vertex| [vertex / 2, vertex % 2, 0].map(f32::from)).collect::<Vec<_>>());
    let primitive = |first: u8| json!({ "attributes": { "POSITION": positions }, "indices": document.bytes("SCALAR", 3, &[first + 2, first + 1, first]) });
    document.json["meshes"][0]["primitives"] = (0..238).map(primitive).collect();
    let model = Loader::new()
        .with_limits(Limits::default().with_unpacked_bytes(20_000))
        .load_bytes(document.glb(), "")
        .unwrap();
    assert_eq!((shape(&model), model.facts().vertices), (([238, 0, 0], 119.0), 3 * 238));
}

#[test]
fn accessors_without_data_share_one_limit() {
    let mut document = Document::square();
    document.json["accessors"] = vec![json!({ "componentType": 5126, "type": "VEC3", "count": 400_000 }); 3].into();
    document.json["meshes"][0]["primitives"] =
        (0..3).map(|accessor| json!({ "attributes": { "POSITION": accessor }, "mode": 0 })).collect();
    assert_refused("a.glb", document.glb(), TooLarge, "accessors without data");
}

#[test]
fn instances_are_measured_as_if_each_were_stored() {
    // The two halves of a tetrahedron, which only together are closed.
    let mut document = Document::square();
    let positions = document.floats("VEC3", &[0., 0., 0., 1., 0., 0., 0., 1., 0., 0., 0., 1.]);
    let half = |indices: [u8; 6]| json!({ "attributes": { "POSITION": positions }, "indices": document.bytes("SCALAR", 6, &indices) });
    document.json["meshes"][0]["primitives"] = [[0, 2, 1, 0, 1, 3], [1, 2, 3, 0, 3, 2]].map(half).into_iter().collect();
    let node = |number: i32| json!({ "mesh": 0, "translation": [9 * number, 0, 0], "scale": [if number % 2 == 0 { 6 } else { -6 }, 1, 1] });
    document.json["nodes"] = (0..100).map(node).collect::<Value>();
    let model = document.load();
    assert!(model.is_watertight() && (model.facts().volume - 100.0).abs() < 1e-9, "{:?}", model.facts());
}
