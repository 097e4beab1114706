//! PLY.

use ratatui_viewport3d::load::LoadErrorKind::*;

use crate::*;

const FACE: &str = "element face 1\nproperty list uchar int vertex_indices\n";

/// The unit square's corners, each followed by `values`, and then `rows`.
fn text(properties: &str, values: &str, elements: &str, rows: &str) -> String {
    let corners: String = ["0 0 0", "1 0 0", "1 1 0", "0 1 0"].map(|corner| format!("{corner}{values}\n")).concat();
    let position = "property float x\nproperty float y\nproperty float z\n";
    format!("ply\nformat ascii 1.0\nelement vertex 4\n{position}{properties}{elements}end_header\n{corners}{rows}")
}

fn properties(kind: &str, names: &str) -> String {
    names.split(' ').map(|name| format!("property {kind} {name}\n")).collect()
}

pub fn square() -> String {
    text("", "", FACE, "4 0 1 2 3\n")
}

pub fn binary(is_big: bool) -> Vec<u8> {
    let format = if is_big { "binary_big_endian" } else { "binary_little_endian" };
    let header = square().split_inclusive("end_header\n").next().unwrap().replace("ascii", format);
    let word = |bits: u32| if is_big { bits.to_be_bytes() } else { bits.to_le_bytes() };
    let corners = [0f32, 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0.].map(f32::to_bits).map(word);
    [header.as_bytes(), corners.as_flattened(), &[4], [0, 1, 2, 3].map(word).as_flattened()].concat()
}

#[test]
fn every_way_to_write_a_square_gives_the_square() {
    let texts = [
        square().replace("vertex_indices", "vertex_index").replace("float", "float32"),
        square().replace("element vertex", "obj_info by hand\ncomment end_header\nelement vertex"),
        square().replace("\n1 0 0", "\n\n1,0 0 0"),
        text(&properties("float", "nx ny nz quality[0]"), " nan nan nan 1", FACE, "4 0 1 2 3\n"),
        text("", "", "element tristrips 1\nproperty list int int vertex_indices\n", "5 0 1 3 2 -1\n"),
    ];
    for bytes in texts.map(Vec::from).into_iter().chain(savings(&square())).chain([binary(false), binary(true)]) {
        assert_eq!(shape(&load("a.ply", &bytes)), ([2, 0, 0], 1.0), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn colours_come_from_vertices_or_faces_in_any_type() {
    for (kind, values) in
        [("uchar", " 51 255 0"), ("float", " 0.2 1 0"), ("float", " 51 255 0"), ("ushort", " 13107 65535 0")]
    {
        let colors = properties(kind, "red green blue");
        assert_eq!(quarters(load("a.ply", text(&colors, values, FACE, "4 0 1 2 3\n"))), [LIME; 4], "{kind}");
        let by_face = text("", "", &format!("{FACE}{colors}"), &format!("4 0 1 2 3{values}\n"));
        assert_eq!(quarters(load("a.ply", by_face)), [LIME; 4], "{kind}");
    }
}

#[test]
fn gaussian_splats_are_coloured_points() {
    let model = load("a.ply", text(&properties("float", "f_dc_0 f_dc_1 f_dc_2 opacity"), " -1.8 -1.8 1.8 3", "", ""));
    assert_eq!(shape(&model).0, [0, 0, 4]);
    let mut view = facing(model);
    view.camera_mut().zoom(0.5);
    assert!(view.render_image(8, 8).rgba.as_chunks().0.contains(&BLUE));
}

#[test]
fn a_texture_comes_from_its_comment() {
    let face = format!("{FACE}property list uchar float texcoord\ncomment TextureFile a.png\n");
    let model = load_among("a.ply", text("", "", &face, "4 0 1 2 3 8 0 0 1 0 1 1 0 1\n"), &[("a.png", &png(PATTERN))]);
    assert_eq!(quarters(model.unwrap()), PATTERN);
}

#[test]
fn an_unknown_element_is_passed_over_aloud() {
    let model = load_among(
        "a.ply",
        text("", "", &format!("element camera 1\nproperty float k\n{FACE}"), "7\n4 0 1 2 3\n"),
        &[],
    )
    .unwrap();
    assert_eq!(shape(&model).1, 1.0);
    assert_warns(&model, "camera");
}

#[test]
fn damage_is_named() {
    assert_refused("a.ply", square().replace("2 3\n", "2 4\n"), Invalid, ":14: a face or edge uses vertex 4");
    assert_refused("a.ply", &binary(false)[..binary(false).len() - 30], Truncated, "vertex 3 of 4");
    assert_refused("a.ply", square().replace("vertex 4", "vertex 4000000000"), TooLarge, "limit");
    assert_refused("a.ply", &square()[..40], Truncated, "end_header");
}

#[test]
fn other_properties_are_attributes_even_where_faces_split_the_vertices() {
    let colored_faces = FACE.to_owned() + &properties("uchar", "red green blue");
    for (faces, row) in [(FACE, "4 3 2 1 0\n"), (&colored_faces, "4 3 2 1 0 9 0 0\n")] {
        let text = text("property int64 scalar_label\n", " 0", faces, row).replace(" 1 0 0\n", " 1 0 1\n");
        let model = load("a.ply", text).colored_by("label", ratatui_viewport3d::ColorMap::viridis).unwrap();
        let [top, _, bottom, _] = quarters(model);
        assert!(top[0] > top[2] && bottom[2] > bottom[0], "{top:?} is the second category, {bottom:?} the first");
    }
}

#[test]
fn binary_integers_may_have_64_bits() {
    let header = format!(
        "ply\nformat binary_big_endian 1.0\nelement vertex 1\n{}property int64 time\nend_header\n",
        properties("uchar", "x y z")
    );
    let model = load("a.ply", [header.as_bytes(), &[1, 2, 3], &(-5i64).to_be_bytes()].concat());
    assert_eq!(model.attributes()[0].range(), -5.0..=-5.0);
}

#[test]
fn edges_have_colours() {
    let edges = format!("element edge 1\n{}", properties("uchar", "vertex1 vertex2 red green blue"));
    let image = facing(load("a.ply", text("", "", &edges, "0 2 255 0 0\n"))).render_image(21, 21);
    assert!(matches!(image.rgba.as_chunks().0[10 * 21 + 10], [200..=255, 0, 0, 1..=255]));
}

#[test]
fn compressed_splats_are_points_in_their_chunks() {
    let chunk = properties("float", "min_x min_y min_z max_x max_y max_z");
    let vertex = properties("uint", "packed_position packed_color");
    let rows = format!("1 2 3 5 6 7\n{} 255\n{} 255\n", 0x7ffu32 << 21, 0x3ff << 11);
    let model = load(
        "a.ply",
        format!("ply\nformat ascii 1.0\nelement chunk 1\n{chunk}element vertex 2\n{vertex}end_header\n{rows}"),
    );
    assert_eq!(model.facts().bounds, Some([[1.0, 2.0, 3.0], [5.0, 6.0, 3.0]]));
}

#[test]
fn strips_are_counted_before_they_are_expanded() {
    // The bad index at its end would be the error if it were reached.
    let strip = text(
        "",
        "",
        "element tristrips 1\nproperty list int int vertex_indices\n",
        &format!("101 {}9\n", "0 1 3 2 ".repeat(25)),
    );
    let mut loader = Loader::new().with_limits(ratatui_viewport3d::Limits::default().with_elements(50));
    assert_eq!(loader.load_bytes(strip, "").unwrap_err().kind(), TooLarge);
}
