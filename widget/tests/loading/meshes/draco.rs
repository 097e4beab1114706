//! Draco, in its plainest encoding.

use ratatui_viewport3d::load::LoadErrorKind::*;

use crate::*;

/// The unit square, or its corners, in lime. Positions are attribute 0, and colours attribute 1.
pub fn square(is_mesh: bool) -> Vec<u8> {
    let start: &[u8] =
        if is_mesh { &[2, 2, 1, 0, 0, 0, 2, 4, 1, 0, 1, 2, 0, 2, 3] } else { &[2, 3, 0, 0, 0, 0, 4, 0, 0, 0] };
    let attributes = [1, 2, 0, 9, 3, 0, 0, 2, 2, 3, 1, 1, 0, 0];
    let positions = [0f32, 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0.].map(f32::to_le_bytes);
    [b"DRACO", start, &attributes, positions.as_flattened(), &LIME[..3].repeat(4)].concat()
}

#[test]
fn meshes_and_clouds_are_read_with_their_colours() {
    let model = load("a.drc", square(true));
    assert_eq!((shape(&model), quarters(model)), (([2, 0, 0], 1.0), [LIME; 4]));
    assert_eq!(shape(&load("a.drc", square(false))).0, [0, 0, 4]);
    assert_refused("a.drc", &square(true)[..50], Invalid, "Draco");
}
