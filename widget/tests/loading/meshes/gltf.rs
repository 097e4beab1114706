//! glTF and GLB.

use base64::prelude::*;
use ratatui_viewport3d::load::LoadErrorKind::*;
use serde_json::{Value, json};

use crate::*;

/// A document whose one mesh is the unit square.
pub struct Document {
    pub json: Value,
    buffer: Vec<u8>,
}

impl Document {
    pub fn square() -> Self {
        let json =
            json!({ "asset": { "version": "2.0" }, "accessors": [], "bufferViews": [], "nodes": [{ "mesh": 0 }] });
        let mut document = Self { json, buffer: Vec::new() };
        let positions = document.floats("VEC3", &[0., 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0.]);
        document.json["meshes"] = json!([{ "primitives": [{ "attributes": { "POSITION": positions }, "mode": 6 }] }]);
        document
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn bytes(&mut self, kind: &str, count: usize, bytes: &[u8]) -> usize {
        let accessor = json!({ "bufferView": self.view(bytes), "componentType": 5121, "type": kind, "count": count });
        self.push("accessors", accessor)
    }

    pub fn floats(&mut self, kind: &str, numbers: &[f32]) -> usize {
        let count = numbers.len() / kind.strip_prefix("VEC").map_or(1, |width| width.parse().unwrap());
        let index =
            self.bytes(kind, count, &numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>());
        self.json["accessors"][index]["componentType"] = json!(5126);
        index
    }

    pub fn textured(pixels: [[u8; 4]; 4], material: Value) -> Self {
        let mut document = Self::square();
        document.primitive()["attributes"]["TEXCOORD_0"] =
            json!(document.floats("VEC2", &[0., 1., 1., 1., 1., 0., 0., 0.]));
        document.primitive()["material"] = json!(0);
        document.json["images"] = json!([{ "bufferView": document.view(&png(pixels)), "mimeType": "image/png" }]);
        document.json["textures"] = json!([{ "source": 0 }]);
        document.json["materials"] = json!([material]);
        document
    }

    /// One channel of the last node, with keys at 0 and 2 seconds.
    pub fn animate(&mut self, path: &str, interpolation: &str, kind: &str, values: &[f32]) {
        let input = self.floats("SCALAR", &[0.0, 2.0]);
        let output = self.floats(kind, values);
        let node = self.json["nodes"].as_array().unwrap().len() - 1;
        self.json["animations"] = json!([{
            "name": "move",
            "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
            "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
        }]);
    }

    /// The top edge follows a second node.
    fn skin(&mut self) {
        self.primitive()["attributes"]["JOINTS_0"] =
            json!(self.bytes("VEC4", 4, &[0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]));
        self.primitive()["attributes"]["WEIGHTS_0"] = json!(self.floats("VEC4", &[1., 0., 0., 0.].repeat(4)));
        self.json["nodes"] = json!([{ "mesh": 0, "skin": 0 }, { "children": [2] }, {}]);
        self.json["skins"] = json!([{ "joints": [1, 2] }]);
    }

    /// With most features at once.
    pub fn rich() -> Self {
        let mut document =
            Self::textured(PATTERN, json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }));
        document.primitive()["targets"] = json!([{ "POSITION": 0 }]);
        document.primitive()["indices"] = json!(document.bytes("SCALAR", 4, &[0, 1, 2, 3]));
        document.skin();
        document.animate("rotation", "LINEAR", "VEC4", &[0., 0., 0., 1., 0., 0., 1., 0.]);
        document
    }

    fn with_uri(&self, uri: Option<String>) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.buffer.len(), "uri": uri }]);
        format!("{json:#}")
    }

    pub fn text(&self) -> String {
        self.with_uri(Some(format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&self.buffer))))
    }

    pub fn glb(&self) -> Vec<u8> {
        let json = self.with_uri(None);
        let json = json.clone() + &" ".repeat(json.len().next_multiple_of(4) - json.len());
        let length = |bytes: usize| (bytes as u32).to_le_bytes();
        let total = length(28 + json.len() + self.buffer.len());
        [
            b"glTF\x02\0\0\0",
            &total[..],
            &length(json.len()),
            b"JSON",
            json.as_bytes(),
            &length(self.buffer.len()),
            b"BIN\0",
            &self.buffer,
        ]
        .concat()
    }

    #[track_caller]
    pub fn load(&self) -> Model {
        load("a.glb", self.glb())
    }

    fn span_at(&self, seconds: f32, height: f32) -> [f32; 2] {
        span_at(self.load(), seconds, height)
    }
}

#[test]
fn every_container_gives_the_square() {
    let document = Document::square();
    for bytes in savings(&document.text()).into_iter().chain([document.glb()]) {
        assert_eq!(shape(&load("a.gltf", bytes)), ([2, 0, 0], 1.0));
    }
    let apart = document.with_uri(Some("my%20data.bin".into()));
    assert_eq!(shape(&load_among("a.gltf", &apart, &[("my data.bin", &document.buffer)]).unwrap()).1, 1.0);
    assert_refused("a.gltf", apart, Io, "my data.bin");
}

#[test]
fn every_primitive_mode_is_read() {
    let counts = [[0, 0, 4], [0, 2, 0], [0, 4, 0], [0, 3, 0], [1, 0, 0], [2, 0, 0], [2, 0, 0]];
    for (mode, expected) in counts.into_iter().enumerate() {
        let mut document = Document::square();
        document.primitive()["mode"] = json!(mode);
        assert_eq!(shape(&load_among("a.glb", document.glb(), &[]).unwrap()).0, expected, "mode {mode}");
    }
}

#[test]
fn nodes_nest_and_instance_and_only_the_default_scene_shows() {
    let mut document = Document::square();
    document.json["nodes"] = json!([
        { "mesh": 0, "translation": [100, 0, 0] },
        { "mesh": 0, "children": [2], "scale": [-2, 1, 1] },
        { "mesh": 0, "translation": [1, 0, 3] },
    ]);
    document.json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [1] }]);
    document.json["scene"] = json!(1);
    let model = load_among("a.gltf", document.text(), &[]).unwrap();
    assert_eq!(model.omissions(), ["only one of its 2 scenes is shown"]);
    assert_eq!(shape(&model), ([4, 0, 0], 4.0));
    assert_eq!(model.facts().bounds, Some([[-4.0, 0.0, 0.0], [0.0, 1.0, 3.0]]));
    let child = model.parts().last().unwrap().to_model();
    assert_eq!(child.facts().bounds, Some([[-4.0, 0.0, 3.0], [-2.0, 1.0, 3.0]]));
}

#[test]
fn sparse_and_quantized_accessors_are_read() {
    let mut sparse = Document::square();
    let places = sparse.view(&[2]);
    let values = sparse.view([1f32, 3., 0.].map(f32::to_le_bytes).as_flattened());
    sparse.json["accessors"][0]["sparse"] = json!({ "count": 1, "indices": { "bufferView": places, "componentType": 5121 }, "values": { "bufferView": values } });
    assert_eq!(shape(&sparse.load()).1, 2.0);

    let mut quantized = Document::square();
    let index = quantized.bytes("VEC3", 4, &[0, 0, 0, 9, 255, 0, 0, 9, 255, 51, 0, 9, 0, 51, 0, 9]);
    quantized.primitive()["attributes"]["POSITION"] = json!(index);
    quantized.json["accessors"][index]["normalized"] = json!(true);
    quantized.json["bufferViews"][index]["byteStride"] = json!(4);
    quantized.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    assert_eq!(shape(&quantized.load()).1, 0.2);
}

#[test]
fn colours_textures_and_their_transforms_show() {
    let mut colored = Document::square();
    colored.primitive()["attributes"]["COLOR_0"] = json!(colored.floats("VEC3", &[0., 0., 1.].repeat(4)));
    assert_eq!(quarters(colored.load()), [BLUE; 4]);

    let base = |info: Value| {
        Document::textured(PATTERN, json!({ "pbrMetallicRoughness": { "baseColorTexture": info } })).load()
    };
    assert_eq!(quarters(base(json!({ "index": 0 }))), PATTERN);
    let moved = json!({ "index": 0, "extensions": { "KHR_texture_transform": { "offset": [0.0, 0.5] } } });
    assert_eq!(quarters(base(moved)), [BLUE, WHITE, RED, GREEN]);
}

#[test]
fn glowing_and_unlit_materials_need_no_light() {
    let glowing = json!({ "emissiveFactor": [1, 1, 1], "emissiveTexture": { "index": 0 } });
    let unlit = json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } }, "extensions": { "KHR_materials_unlit": {} } });
    for material in [glowing, unlit] {
        let mut view = facing(Document::textured(PATTERN, material).load()).with_shading(Shading::Smooth);
        view.scene_mut().set_lights([]);
        assert_eq!(view.render_image(2, 2).rgba, PATTERN.as_flattened());
    }
}

#[test]
fn each_alpha_mode_does_its_own_thing() {
    let shown = |mode: &str| {
        let material = json!({ "alphaMode": mode, "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } });
        quarters(Document::textured([RED, [255, 0, 0, 100], [255, 0, 0, 160], [255, 0, 0, 0]], material).load())
    };
    assert_eq!(shown("OPAQUE"), [RED; 4]);
    assert_eq!(shown("MASK"), [RED, CLEAR, RED, CLEAR]);
    assert!(matches!(shown("BLEND"), [RED, [160..=175, ..], [200..=215, ..], CLEAR]));
}

#[test]
fn each_interpolation_moves_a_node_its_own_way() {
    let ends = [0., 0., 0., 2., 0., 0.];
    let with_tangents = [[0.; 3], [0.; 3], [3., 0., 0.], [1., 0., 0.], [2., 0., 0.], [0.; 3]];
    // Halfway, a Hermite curve is at the mean plus an eighth of the span times the tangents' difference.
    for (interpolation, values, start) in
        [("STEP", &ends[..], 0.0), ("LINEAR", &ends, 1.0), ("CUBICSPLINE", with_tangents.as_flattened(), 1.5)]
    {
        let mut document = Document::square();
        document.animate("translation", interpolation, "VEC3", values);
        assert_eq!(document.span_at(1.0, 0.5), [start, start + 1.0], "{interpolation}");
        assert_eq!(document.span_at(3.0, 0.5), document.span_at(1.0, 0.5));
        assert!(matches!(document.load().clips(), [clip] if clip.name() == "move" && clip.seconds() == 2.0));
    }
}

#[test]
fn rotations_skins_and_morphs_play() {
    let mut turning = Document::square();
    turning.animate("rotation", "LINEAR", "VEC4", &[0., 0., 0., 1., 0., 0., 0.866_025, 0.5]);
    assert_eq!(turning.span_at(1.5, 0.5), [-1.0, 0.0]);

    let mut skinned = Document::square();
    skinned.skin();
    skinned.animate("translation", "LINEAR", "VEC3", &[0., 0., 0., 4., 0., 0.]);
    assert_eq!(skinned.span_at(1.0, 0.25), [0.5, 1.5]);

    let mut morphed = Document::square();
    morphed.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    morphed.animate("weights", "LINEAR", "SCALAR", &[0.0, 1.0]);
    assert_eq!(morphed.span_at(1.0, 0.5), [0.0, 1.5]);
}

#[test]
fn damage_and_unknown_extensions_are_named() {
    let changed = |key: &str, value: Value| {
        let mut document = Document::square();
        document.json[key] = value;
        document.glb()
    };
    assert_refused("a.glb", changed("extensionsRequired", json!(["EXT_unheard_of"])), Unsupported, "EXT_unheard_of");
    assert_refused("a.glb", changed("nodes", json!([{ "children": [1] }, { "children": [0] }])), Invalid, "cycle");
    assert_refused("a.glb", changed("nodes", json!([{ "mesh": 3 }])), Invalid, "mesh 3");
    assert_refused("a.glb", changed("nodes", json!([])), NotAModel, "no node");
    let chain: Vec<Value> = (1..300).map(|child| json!({ "children": [child] })).chain([json!({})]).collect();
    assert_refused("a.glb", changed("nodes", chain.into()), TooLarge, "levels");
    for count in [4_000_000_000u64, 90_000_000] {
        let unstored = json!([{ "componentType": 5126, "type": "VEC3", "count": count }]);
        assert_refused("a.glb", changed("accessors", unstored), TooLarge, "limit");
    }
    assert_refused("a.glb", &Document::square().glb()[..200], Truncated, "200 of");
    assert_refused("a.gltf", &Document::square().text()[..200], Truncated, "JSON");
}

#[test]
fn a_normal_map_follows_the_given_tangents_or_else_the_image() {
    let mut document = Document::textured([LEANING; 4], json!({ "normalTexture": { "index": 0 } }));
    assert_eq!(normal_of(load("a.glb", document.glb())), [7, 0, 7]);
    document.json["materials"][0]["normalTexture"]["scale"] = json!(0.5);
    assert_eq!(normal_of(load("a.glb", document.glb())), [4, 0, 9]);
    let mirrored = json!({ "KHR_texture_transform": { "scale": [-1, 1] } });
    document.json["materials"][0]["normalTexture"] = json!({ "index": 0, "extensions": mirrored });
    assert_eq!(normal_of(load("a.glb", document.glb())), [-7, 0, 7]);

    document.primitive()["attributes"]["NORMAL"] = json!(document.floats("VEC3", &[0., 0., 1.].repeat(4)));
    document.primitive()["attributes"]["TANGENT"] = json!(document.floats("VEC4", &[0., 1., 0., 1.].repeat(4)));
    assert_eq!(normal_of(load("a.glb", document.glb())), [0, 7, 7]);
}

#[test]
fn normals_follow_a_morph_without_any_and_a_joint_that_is_scaled_unevenly() {
    let mut morphed = Document::square();
    morphed.primitive()["targets"] =
        json!([{ "POSITION": morphed.floats("VEC3", &[0., 0., 0., 0., 0., 0., 0., 0., -1., 0., 0., -1.]) }]);
    morphed.json["meshes"][0]["weights"] = json!([1]);
    assert_eq!(normal_of(load("a.glb", morphed.glb())), [0, 7, 7]);

    morphed.skin();
    morphed.json["nodes"][1]["scale"] = json!([1, 1, 0.2]);
    let model = load("a.glb", morphed.glb());
    assert!((model.facts().bounds.unwrap()[0][2] + 0.2).abs() < 1e-6, "the facts are of the rest pose");
    assert_eq!(normal_of(model), [0, 2, 10]);
}

#[test]
fn a_back_face_shows_only_if_its_material_is_double_sided() {
    for (material, alpha) in [(json!({}), 0), (json!({ "doubleSided": true }), 255)] {
        let mut document = Document::textured(PATTERN, material);
        document.json["nodes"][0] = json!({ "mesh": 0, "rotation": [0, 1, 0, 0], "translation": [1, 0, 0] });
        assert_eq!(quarters(load("a.glb", document.glb())).map(|pixel| pixel[3]), [alpha; 4]);
    }
}

#[test]
fn a_transmission_map_says_where_the_glass_is() {
    let glass =
        json!({ "KHR_materials_transmission": { "transmissionFactor": 1, "transmissionTexture": { "index": 0 } } });
    let [clear, solid, ..] = quarters(load("a.glb", Document::textured(PATTERN, json!({ "extensions": glass })).glb()));
    assert!(clear[0] < 160 && solid == WHITE, "{clear:?} {solid:?}");
}

#[test]
fn specular_glossiness_mirrors_in_the_colour_of_its_map() {
    let finish = json!({ "diffuseFactor": [0, 0, 0, 1], "specularGlossinessTexture": { "index": 0 } });
    let document =
        Document::textured(PATTERN, json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": finish } }));
    let image = facing(load("a.glb", document.glb())).with_shading(Shading::Smooth).render_image(2, 2);
    let [red, green, ..] = image.rgba.as_chunks::<4>().0 else { panic!() };
    assert!(red[0] > 120 && red[1] < 30 && green[1] > 120 && green[0] < 30, "{red:?} {green:?}");
}

#[test]
fn a_shrunk_mask_keeps_the_share_that_passes_its_cutoff() {
    let texels = [150, 100, 100, 100].map(|alpha| [255, 255, 255, alpha]);
    let map = json!({ "index": 0, "extensions": { "KHR_texture_transform": { "scale": [300, 300] } } });
    let document =
        Document::textured(texels, json!({ "alphaMode": "MASK", "pbrMetallicRoughness": { "baseColorTexture": map } }));
    let image = facing(load("a.glb", document.glb())).render_image(40, 40);
    let covered = image.rgba.as_chunks::<4>().0.iter().filter(|pixel| pixel[3] > 0).count();
    assert!((370..430).contains(&covered), "{covered} of 1600");
}
