//! glTF's extensions for compression, instances and images.

use image::ImageFormat;
use serde_json::json;

use crate::gltf::Document;
use crate::*;

/// The square, with its positions filtered and compressed, and its indices compressed.
pub fn meshopt() -> Document {
    let mut document = Document::square();
    let mut filtered = [0; 48];
    let mut room = [0; 999];
    let positions = [0., 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0.];
    meshoptimizer::encode_filter_exp(&mut filtered, 4, 12, 15, &positions, meshoptimizer::EncodeExpMode::Separate)
        .unwrap();
    let mut compress = |bytes: &[u8], accessor: usize, mut extension: serde_json::Value| {
        let view = document.view(bytes);
        let stored = document.json["bufferViews"][view].take();
        extension.as_object_mut().unwrap().extend(stored.as_object().unwrap().clone());
        document.json["bufferViews"][view] =
            json!({ "buffer": 1, "byteLength": 48, "extensions": { "KHR_meshopt_compression": extension } });
        if accessor == 1 {
            document.push("accessors", json!({ "componentType": 5123, "type": "SCALAR", "count": 6 }));
        }
        document.json["accessors"][accessor]["bufferView"] = json!(view);
    };
    let length = meshoptimizer::encode_vertex_buffer(&mut room, 999, &filtered, 4, 12).unwrap();
    compress(
        &room[..length],
        0,
        json!({ "mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 4, "byteStride": 12 }),
    );
    let length = meshoptimizer::encode_index_buffer(&mut room, 999, &[0u32, 1, 2, 0, 2, 3], 6).unwrap();
    compress(&room[..length], 1, json!({ "mode": "TRIANGLES", "count": 6, "byteStride": 2 }));
    *document.primitive() = json!({ "attributes": { "POSITION": 0 }, "indices": 1 });
    document.json["extensionsRequired"] = json!(["KHR_meshopt_compression"]);
    document
}

#[test]
fn meshopt_is_read_under_both_its_names() {
    for text in [meshopt().text(), meshopt().text().replace("KHR_meshopt", "EXT_meshopt")] {
        assert_eq!(shape(&load("a.gltf", text)), ([2, 0, 0], 1.0));
    }
}

#[test]
fn draco_gives_a_primitive_its_indices_and_attributes() {
    let mut document = Document::square();
    let extension =
        json!({ "bufferView": document.view(&draco::square(true)), "attributes": { "POSITION": 0, "COLOR_0": 1 } });
    document.json["accessors"] = json!([
        { "componentType": 5126, "type": "VEC3", "count": 4 },
        { "componentType": 5121, "type": "VEC3", "count": 4, "normalized": true },
    ]);
    *document.primitive() = json!({ "attributes": { "POSITION": 0, "COLOR_0": 1 }, "extensions": { "KHR_draco_mesh_compression": extension } });
    document.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    // glTF's colours are linear.
    assert_eq!((shape(&document.load()), quarters(document.load())), (([2, 0, 0], 1.0), [[124, 255, 0, 255]; 4]));
}

#[test]
fn instances_are_placed_within_their_node_and_share_the_mesh() {
    let mut document = Document::square();
    let attributes = json!({
        "TRANSLATION": document.floats("VEC3", &[0., 0., 0., 5., 0., 0.]),
        "ROTATION": document.floats("VEC4", &[0., 0., 0., 1., 0., 0., 1., 0.]),
        "SCALE": document.floats("VEC3", &[1., 1., 1., 2., 2., 2.]),
    });
    document.json["nodes"] = json!([{ "mesh": 0, "scale": [10, 1, 1], "extensions": { "EXT_mesh_gpu_instancing": { "attributes": attributes } } }]);
    let facts = document.load().facts();
    assert_eq!((facts.triangles, facts.area, facts.bounds), (4, 50.0, Some([[0.0, -2.0, 0.0], [50.0, 1.0, 0.0]])));
}

#[test]
fn an_extensions_image_is_taken_before_the_fallback() {
    for (name, bytes, colors) in [
        ("EXT_texture_webp", images::encoded(ImageFormat::WebP), PATTERN),
        ("KHR_texture_basisu", images::ktx2(LIME), [LIME; 4]),
    ] {
        let mut document =
            Document::textured([BLUE; 4], json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }));
        let image = json!({ "bufferView": document.view(&bytes) });
        document.json["textures"][0]["extensions"][name] = json!({ "source": document.push("images", image) });
        assert_eq!(quarters(document.load()), colors, "{name}");
    }
}

#[test]
fn a_hidden_node_hides_its_children() {
    let mut document = Document::square();
    document.json["nodes"] = json!([{ "mesh": 0 }, { "children": [2], "extensions": { "KHR_node_visibility": { "visible": false } } }, { "mesh": 0 }]);
    assert_eq!(document.load().facts().triangles, 2);
}
