//! FBX.

use ratatui_viewport3d::load::LoadErrorKind::*;
use ratatui_viewport3d::model::Unit;

use crate::*;

/// Two seconds.
const END: u64 = 2 * 46_186_158_000;

/// The unit square as model 2, with geometry 1 and the lime material 3.
fn document(objects: &str, connections: &str) -> String {
    let connection = |words: &str| format!("C: \"{}\",{words}\n", if words.contains('"') { "OP" } else { "OO" });
    let connections: String =
        ["2,0", "1,2", "3,2"].into_iter().chain(connections.split_terminator(';')).map(connection).collect();
    format!(
        r#"; FBX 7.4.0 project file
FBXHeaderExtension: {{
FBXVersion: 7400
}}
GlobalSettings: {{
Properties70: {{
P: "UpAxis", "int", "Integer", "",2
P: "FrontAxis", "int", "Integer", "",1
P: "UnitScaleFactor", "double", "Number", "",2.54
}}
}}
Objects: {{
Geometry: 1, "Geometry::", "Mesh" {{
Vertices: *12 {{ a: 0,0,0,1,0,0,1,1,0,0,1,0 }}
PolygonVertexIndex: *4 {{ a: 0,1,2,-4 }}
LayerElementUV: 0 {{
MappingInformationType: "ByPolygonVertex"
ReferenceInformationType: "Direct"
UV: *8 {{ a: 0,0,1,0,1,1,0,1 }}
}}
}}
Model: 2, "Model::tile", "Mesh" {{
}}
Material: 3, "Material::paint", "" {{
ShadingModel: "lambert"
Properties70: {{
P: "DiffuseColor", "Color", "", "A",0.0331,1,0
}}
}}
{objects}
}}
Connections: {{
{connections}}}
"#
    )
}

/// A take in which one value goes from 0 to `last`.
fn take(last: f32) -> String {
    format!(
        "AnimationStack: 20, \"AnimStack::move\", \"\" {{\n}}\nAnimationLayer: 21, \"AnimLayer::\", \"\" {{\n}}\n\
         AnimationCurveNode: 22, \"AnimCurveNode::\", \"\" {{\n}}\nAnimationCurve: 23, \"AnimCurve::\", \"\" {{\n\
         KeyTime: *2 {{ a: 0,{END} }}\nKeyValueFloat: *2 {{ a: 0,{last} }}\nKeyAttrFlags: *1 {{ a: 4 }}\n\
         KeyAttrDataFloat: *4 {{ a: 0,0,0,0 }}\nKeyAttrRefCount: *1 {{ a: 2 }}\n}}\n"
    )
}

/// The top edge follows a bone, which moves along x.
pub fn skinned() -> String {
    let identity = "*16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }";
    let skin = format!(
        "Model: 4, \"Model::bone\", \"LimbNode\" {{\n}}\nDeformer: 5, \"Deformer::\", \"Skin\" {{\n}}\n\
         Deformer: 6, \"SubDeformer::\", \"Cluster\" {{\nIndexes: *2 {{ a: 2,3 }}\nWeights: *2 {{ a: 1,1 }}\n\
         Transform: {identity}\nTransformLink: {identity}\n}}\n"
    );
    document(&(skin + &take(2.0)), r#"4,0;5,1;6,5;4,6;21,20;22,21;22,4,"Lcl Translation";23,22,"d|X""#)
}

#[test]
fn it_has_its_shape_colour_unit_and_up_axis_however_it_is_saved() {
    for bytes in savings(&document("", "")) {
        let model = load("a.fbx", bytes);
        assert_eq!((shape(&model), model.unit(), model.up()), (([2, 0, 0], 1.0), Some(Unit::Inch), Up::Z));
        assert_eq!((model.parts().next().unwrap().name(), quarters(model.clone())), ("tile", [LIME; 4]));
    }
}

#[test]
fn a_texture_replaces_the_colour() {
    let texture = "Texture: 4, \"Texture::\", \"\" {\nRelativeFilename: \"a.png\"\n}";
    let text = document(texture, r#"4,3,"DiffuseColor""#);
    assert_eq!(quarters(load_among("a.fbx", &text, &[("a.png", &png(PATTERN))]).unwrap()), PATTERN);
    assert_warns(&load_among("a.fbx", text, &[]).unwrap(), "a.png");
}

#[test]
fn a_mesh_is_placed_by_each_node_and_its_geometric_transform() {
    let second = "Model: 4, \"Model::\", \"Mesh\" {\nProperties70: {\nP: \"Lcl Scaling\", \"Lcl Scaling\", \"\", \"A\",2,2,2\n\
                  P: \"GeometricTranslation\", \"Vector3D\", \"Vector\", \"\",3,0,0\n}\n}";
    let facts = load("a.fbx", document(second, "4,0;1,4")).facts();
    assert_eq!((facts.triangles, facts.bounds), (4, Some([[0.0; 3], [8.0, 2.0, 0.0]])));
}

#[test]
fn skins_and_blend_shapes_follow_their_takes() {
    let shape = "Deformer: 5, \"Deformer::\", \"BlendShape\" {\n}\nDeformer: 6, \"SubDeformer::lean\", \"BlendShapeChannel\" {\n\
                 FullWeights: *1 { a: 100 }\n}\nGeometry: 7, \"Geometry::lean\", \"Shape\" {\nIndexes: *2 { a: 2,3 }\n\
                 Vertices: *6 { a: 2,0,0,2,0,0 }\n}\n";
    let links = r#"5,1;6,5;7,6;21,20;22,21;22,6,"DeformPercent";23,22,"d|DeformPercent""#;
    for text in [skinned(), document(&(shape.to_owned() + &take(100.0)), links)] {
        let model = load("a.fbx", text);
        assert_eq!((model.clips()[0].name(), model.clips()[0].seconds()), ("move", 2.0));
        assert_eq!([0.0, 1.0].map(|seconds| span_at(model.clone(), seconds, 0.5)), [[0.0, 1.0], [0.5, 1.5]]);
    }
}

#[test]
fn vertices_without_weights_follow_their_node() {
    let moved = "\"Model::tile\", \"Mesh\" {\nProperties70: {\nP: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,-5,0\n}";
    let bounds = load("a.fbx", skinned().replace("\"Model::tile\", \"Mesh\" {", moved)).facts().bounds;
    assert_eq!(bounds, Some([[0.0, -5.0, 0.0], [1.0, 1.0, 0.0]]));
}

#[test]
fn unpainted_vertex_colours_leave_the_materials() {
    let layer = "LayerElementColor: 0 {\nMappingInformationType: \"AllSame\"\nReferenceInformationType: \"Direct\"\nColors: *4 { a: 1,1,1,1 }\n}\nLayerElementUV";
    let white = document("", "").replace("LayerElementUV", layer);
    assert_eq!(quarters(load("a.fbx", white.replace("a: 1,1,1,1", "a: 0,0,1,1"))), [BLUE; 4]);
    assert_eq!(quarters(load("a.fbx", white)), [LIME; 4]);
}

#[test]
fn blender_writes_a_textures_scale_as_its_inverse() {
    let texture = "Texture: 4, \"Texture::\", \"\" {\nRelativeFilename: \"a.png\"\nProperties70: {\nP: \"Scaling\", \"Vector\", \"\", \"A\",SCALE,1,1\n}\n}";
    for (creator, scale) in [("FBX SDK", "0.5"), ("Blender (stable FBX IO) - 4.2.0 - 5.12.3", "2")] {
        let text = document(&texture.replace("SCALE", scale), r#"4,3,"DiffuseColor""#)
            .replace("7400\n", &format!("7400\nCreator: \"{creator}\"\n"));
        let [left, right, ..] = quarters(load_among("a.fbx", text, &[("a.png", &png(PATTERN))]).unwrap());
        assert!(left == right && left[0] > left[1], "{creator}: both are in the red half, not {left:?} and {right:?}");
    }
}

#[test]
fn damage_is_named() {
    assert_refused("a.fbx", b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0\xff\0\0", Truncated, "FBX");
    assert_refused("a.fbx", &skinned()[..600], Invalid, "cut off");
}

#[test]
fn a_hidden_group_hides_all_below_it() {
    let models = "Model: 4, \"Model::\", \"Null\" {\nProperties70: {\nP: \"Visibility\", \"Visibility\", \"\", \"A\",0\n}\n}\n\
                  Model: 5, \"Model::\", \"Null\" {\n}\nModel: 6, \"Model::\", \"Mesh\" {\n}";
    let triangles = |models: &str| load("a.fbx", document(models, "4,0;5,4;6,5;1,6")).facts().triangles;
    assert_eq!([triangles(models), triangles(&models.replace("\"A\",0", "\"A\",1"))], [2, 4]);
}

#[test]
fn a_texture_takes_the_set_of_coordinates_that_it_names() {
    let texture = "Texture: 4, \"Texture::\", \"\" {\nRelativeFilename: \"a.png\"\nProperties70: {\nP: \"UVSet\", \"KString\", \"\", \"\",\"paint\"\n}\n}";
    let sets = "LayerElementUV: 0 {\nName: \"light\"\nMappingInformationType: \"ByPolygonVertex\"\nReferenceInformationType: \"Direct\"\n\
                UV: *8 { a: 0,0,0,0,0,0,0,0 }\n}\nLayerElementUV: 1 {\nName: \"paint\"";
    let text = document(texture, r#"4,3,"DiffuseColor""#).replace("LayerElementUV: 0 {", sets);
    assert_eq!(quarters(load_among("a.fbx", text, &[("a.png", &png(PATTERN))]).unwrap()), PATTERN);
}
