//! STL.

use ratatui_viewport3d::load::LoadErrorKind::*;

use crate::*;

pub const TEXT: &str = "solid part\nfacet normal 0 0 0\n outer loop\n  vertex 0 0 0\n  vertex 2 0 0\n  vertex 0 2 0\n endloop\n\
                        endfacet\nendsolid part\n";

/// The same triangle as [`TEXT`].
pub fn binary(header: &str, count: u32, attribute: u16) -> Vec<u8> {
    let numbers = [0f32, 0., 0., 0., 0., 0., 2., 0., 0., 0., 2., 0.].map(f32::to_le_bytes);
    [format!("{header:80}").as_bytes(), &count.to_le_bytes(), numbers.as_flattened(), &attribute.to_le_bytes()].concat()
}

#[test]
fn every_way_to_write_a_triangle_gives_the_triangle() {
    let texts = [
        TEXT.to_uppercase(),
        TEXT.replace("normal 0 0 0", "normal nan -nan 1.#QNAN"),
        TEXT.replace("endsolid part\n", ""),
        TEXT.replace("part", "vertex facet 零件"),
    ];
    let binaries = [binary("", 1, 0), binary("solid but binary", 1, 0), [binary("", 1, 0), vec![0; 7]].concat()];
    for bytes in texts.map(Vec::from).into_iter().chain(savings(TEXT)).chain(binaries) {
        let model = load_among("a.STL", &bytes, &[]).unwrap();
        assert_eq!((shape(&model), model.up()), (([1, 0, 0], 2.0), Up::Z), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn all_solids_are_read() {
    assert_eq!(shape(&load("a.stl", TEXT.to_owned() + &TEXT.replace('2', "4"))), ([2, 0, 0], 10.0));
}

#[test]
fn a_wrong_count_of_zero_is_mended_aloud() {
    let model = load_among("a.stl", binary("", 0, 0), &[]).unwrap();
    assert_eq!(shape(&model).0, [1, 0, 0]);
    assert_warns(&model, "count is 0");
}

#[test]
fn both_colour_conventions_are_read() {
    assert_eq!(quarters(load("a.stl", binary("", 1, 0x8000 | 31)))[2], BLUE);
    assert_eq!(quarters(load("a.stl", binary("COLOR=abcd", 1, 31)))[2], RED);
}

#[test]
fn damage_is_named() {
    assert_refused("a.stl", binary("", 2, 0), Truncated, "1 of 2 triangles");
    assert_refused("a.stl", binary("", u32::MAX, 0), TooLarge, "4294967295 triangles");
    assert_refused("a.stl", &TEXT[..70], Truncated, ":5:");
    assert_refused("a.stl", TEXT.replace("0 2 0", "0 two 0"), Invalid, ":6:");
}

#[test]
fn meshlab_marks_the_faces_that_have_a_colour() {
    let model = load("a.stl", binary("COLOR=\x7f\x7f\x7f MATERIAL=\x7f\x7f\x7f", 1, 0x801f));
    assert_eq!(quarters(model)[2], RED);
}

#[test]
fn solids_on_one_line_are_all_read() {
    for count in [1, 2, 20_000] {
        assert_eq!(load("a.stl", TEXT.repeat(count).replace('\n', " ")).facts().triangles, count);
    }
}
