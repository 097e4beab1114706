//! OFF.

use ratatui_viewport3d::load::LoadErrorKind::*;

use crate::*;

pub const SQUARE: &str = "OFF\n# a tile\n4 1 0\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3\n";

#[test]
fn every_way_to_write_a_square_gives_the_square() {
    let texts =
        [SQUARE.replace("OFF\n# a tile\n", "OFF"), SQUARE.replace("OFF\n", ""), SQUARE.replace("2 3", "2 3 7 # slot")];
    for bytes in texts.map(Vec::from).into_iter().chain(savings(SQUARE)) {
        assert_eq!(shape(&load("a.off", bytes)), ([2, 0, 0], 1.0));
    }
    let without_faces = load_among("a.off", SQUARE.replace("4 1 0", "4 0 0"), &[]).unwrap();
    assert_eq!((shape(&without_faces).0, without_faces.omissions().len()), ([0, 0, 4], 1));
}

#[test]
fn faces_and_vertices_have_colours() {
    let vertices = SQUARE.replace("OFF", "CNOFF").replace(" 0\n", " 0 0 0 1 51 255 0 255\n");
    for text in [SQUARE.replace("2 3", "2 3 0.2 1 0"), vertices] {
        assert_eq!(quarters(load("a.off", text)), [LIME; 4]);
    }
}

#[test]
fn damage_is_named() {
    assert_refused("a.off", SQUARE.replace("2 3", "2 4"), Invalid, "a.off:8: a face uses vertex 4");
    assert_refused("a.off", SQUARE.replace("4 1 0", "4 2 0"), Truncated, "2 faces");
    assert_refused("a.off", SQUARE.replace("4 1 0", "4 999999999 0"), TooLarge, "limit");
}
