//! G-code, as text and binary.

use std::f64::consts::TAU;
use std::io::Write;

use ratatui_viewport3d::Format;
use ratatui_viewport3d::load::LoadErrorKind::*;
use ratatui_viewport3d::model::Unit;

use crate::*;

/// Two layers of two sides of a square, with travel, a lift and a retraction between them.
pub const PRINT: &str = "G21\nG90\nM82\nG28\nG1 X10 Y10 Z0.2 F3000\n;LAYER_CHANGE\n;TYPE:External perimeter\nG1 X20 E1\nG1 Y20 E2\n\
                         G1 E0\nG1 Z5\nG1 X10 Y10\nG1 Z0.4\nG1 E2\nG92 E0\n;LAYER_CHANGE\n;TYPE:Solid infill\nG1 X20 E1\nG1 Y20 E2\nG1 X99\n";

pub fn bounds(model: &Model) -> [[f64; 3]; 2] {
    model.facts().bounds.unwrap().map(|corner| corner.map(|value| (value * 10.0).round() / 10.0))
}

#[track_caller]
fn assert_is_the_print(model: &Model) {
    assert_eq!((model.facts().lines, model.layer_count(), model.filament_mm()), (4, 2, Some(4.0)));
    assert_eq!(
        (bounds(model), model.up(), model.unit()),
        ([[10.0, 10.0, 0.2], [20.0, 20.0, 0.4]], Up::Z, Some(Unit::Millimeter))
    );
}

#[test]
fn every_way_to_write_a_print_gives_the_print() {
    let numbered: String = PRINT
        .lines()
        .zip(1..)
        .map(
            |(line, number)| if line.starts_with(';') { format!("{line}\n") } else { format!("N{number} {line}*42\n") },
        )
        .collect();
    let texts = [
        PRINT.replace(' ', ""),
        PRINT.to_lowercase(),
        numbered,
        PRINT.replace("LAYER_CHANGE", "LAYER:7"),
        PRINT.replace("G1 Y20", "(a corner) Y20"),
        PRINT.replace("G21", "PRINT_START X=5 E=9\nM117 G1 X5 E9\nM203 X500 E50\nG10 P0 X7\nG4 X1\nG28 X Y"),
        PRINT.replace("M82", "M83").replace("Y20 E2", "Y20 E1").replace("G1 E0", "G1 E-2"),
        PRINT.replace("G1 X20 E1\nG1 Y20 E2", "G91\nG1 X10 E1\nG1 Y10 E1\nG90"),
        PRINT.replace("G1 X20 E1\nG1 Y20 E2\nG1 X99", "G92 X0 Y0\nG1 X10 E1\nG1 Y10 E2"),
    ];
    for bytes in texts.map(Vec::from).into_iter().chain(savings(PRINT)) {
        assert_is_the_print(&load("a.gcode", bytes));
    }
}

#[test]
fn layers_can_be_taken_off_and_features_are_named() {
    let model = load("a.gcode", PRINT);
    assert_eq!([0, 1, 2, 3].map(|layer| model.up_to_layer(layer).facts().lines), [2, 2, 4, 4]);
    assert_eq!(coloring::legend(&model, 60), "feature External perimeter Solid infill");
    assert!(coloring::legend(&load("a.gcode", PRINT.replace("TYPE", "")), 60).starts_with("height"));
}

#[test]
fn a_priming_line_is_left_out_of_the_size_and_is_no_layer() {
    let primed = PRINT.replace("G28\n", "G28\n;TYPE:Custom\nG1 Z0.3\nG1 Y25 E9\nG92 E0\n");
    let without_features = primed.replace(";TYPE", ";");
    let without_comments = without_features.replace(";LAYER", ";");
    for text in [primed, without_features, without_comments] {
        let model = load("a.gcode", &text);
        assert_eq!((model.layer_count(), bounds(&model)), (2, [[10.0, 10.0, 0.2], [20.0, 20.0, 0.4]]), "{text}");
        assert_eq!((model.facts().lines, model.bulk_bounds()), (5, model.facts().bounds));
    }
    let round_a_corner = PRINT
        .replace("G28\n", "G28\nG1 Z0.3\nG1 Y25 E9\nG1 X25 E18\nG92 E0\n")
        .replace(";LAYER", ";")
        .replace(";TYPE", ";");
    assert_eq!(bounds(&load("a.gcode", round_a_corner)), [[10.0, 10.0, 0.2], [20.0, 20.0, 0.4]]);
}

#[test]
fn a_spiral_without_comments_has_a_layer_for_each_turn() {
    let step = |step: u32| {
        let (sine, cosine) = (TAU * f64::from(step) / 50.0).sin_cos();
        format!(
            "G1 X{:.3} Y{:.3} Z{:.3} E1\n",
            9.0 * cosine,
            9.0 * sine,
            0.3 + 0.3 * f64::from(step.saturating_sub(50)) / 50.0
        )
    };
    assert_eq!(
        load("a.gcode", format!("M83\nG0 X9 Z0.3\n{}", (1..=550).map(step).collect::<String>())).layer_count(),
        11
    );
}

#[test]
fn arcs_turn_the_right_way_in_each_plane() {
    for (arc, expected) in [
        ("G2 X-10 I-10", [[-10.0, -10.0, 0.0], [10.0, 0.0, 0.0]]),
        ("G3 X-10 I-10 Z4", [[-10.0, 0.0, 0.0], [10.0, 10.0, 4.0]]),
        ("G2 I-10", [[-10.0, -10.0, 0.0], [10.0, 10.0, 0.0]]),
        ("G3 X0 Y10 R10", [[0.0, 0.0, 0.0], [10.0, 10.0, 0.0]]),
        ("G3 X0 Y10 R-10", [[0.0, 0.0, 0.0], [20.0, 20.0, 0.0]]),
        ("G90.1 G3 X-10 I0 J0", [[-10.0, 0.0, 0.0], [10.0, 10.0, 0.0]]),
        ("G18 G2 X-10 I-10", [[-10.0, 0.0, 0.0], [10.0, 0.0, 10.0]]),
        ("G19 G3 Y-20 J-10", [[10.0, -20.0, 0.0], [10.0, 0.0, 10.0]]),
    ] {
        assert_eq!(bounds(&load("a.nc", format!("G0 X10\n{arc}\n"))), expected, "{arc}");
    }
}

#[test]
fn a_mill_shows_its_cuts_and_holes_in_millimetres() {
    let model = load("a.nc", "%\nG20 G0 Z1\nX1\nM3 S900 G1 Z0 F9\nX2\nG0 Z1\nG81 X3 Z-1 R0.5\nY1\nG80\nX9\n");
    assert_eq!((model.facts().lines, model.layer_count(), model.filament_mm()), (4, 0, None));
    assert_eq!(bounds(&model), [[25.4, 0.0, -25.4], [76.2, 25.4, 25.4]]);
    assert_refused("a.gcode", "G28\nG0 X5\n", NotAModel, "no move");
    assert_warns(&load_among("a.ngc", "G1 X1\nG1 X#1\n", &[]).unwrap(), "variables");
}

#[test]
fn a_machine_cuts_only_where_it_is_on_and_where_it_was_sent() {
    for (text, lines, corners) in [
        ("M4\nG1 X1 S900\nX50 S0\nX51 S900\nM5\nG1 X99", 2, [[0.0; 3], [51.0, 0.0, 0.0]]),
        ("G0 X1\nX5 Y5 M8\nG1 Z-1", 1, [[5.0, 5.0, -1.0], [5.0, 5.0, 0.0]]),
        ("G0 X7 Z5\nG28 X Y\nG1 X1", 1, [[0.0, 0.0, 5.0], [1.0, 0.0, 5.0]]),
        ("G0 Z10\nG91 G81 X1 R-8 Z-5", 1, [[1.0, 0.0, -3.0], [1.0, 0.0, 2.0]]),
    ] {
        let model = load("a.nc", text);
        assert_eq!((model.facts().lines, bounds(&model)), (lines, corners), "{text}");
    }
}

fn meat_packed(text: &str) -> Vec<u8> {
    let mut packed = vec![255, 255, 251, 255, 255, 247];
    for pair in text.replace(' ', "").split_inclusive('\n').flat_map(|line| line.as_bytes().chunks(2)) {
        let code = |byte: &u8| b"0123456789.E\nGX".iter().position(|known| known == byte).unwrap_or(15) as u8;
        packed.push(code(&pair[0]) | pair.get(1).map_or(0, code) << 4);
        packed.extend(pair.iter().filter(|byte| code(byte) == 15));
    }
    packed
}

/// A thumbnail, and then the print in three blocks: deflated, shrunk and packed, and plain.
pub fn binary(has_checksums: bool) -> Vec<u8> {
    let mut file = [b"GCDE\x01\0\0\0", &[has_checksums.into(), 0][..]].concat();
    let mut block = |[kind, compression]: [u16; 2], size: usize, parameters: &[u8], data: &[u8]| {
        let sizes = [size, data.len()].map(|size| (size as u32).to_le_bytes());
        let sizes = &sizes.as_flattened()[..if compression == 0 { 4 } else { 8 }];
        let block = [&kind.to_le_bytes(), &compression.to_le_bytes(), sizes, parameters, data].concat();
        file.extend(block.iter().chain(crc32fast::hash(&block).to_le_bytes().iter().filter(|_| has_checksums)));
    };
    let [first, second, third] = PRINT.split_inclusive("Y20 E2\n").collect::<Vec<_>>()[..] else { unreachable!() };
    block([5, 0], 3, &[0; 6], b"png");
    let mut deflater = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    deflater.write_all(first.as_bytes()).unwrap();
    block([1, 1], first.len(), &[0, 0], &deflater.finish().unwrap());
    let packed = meat_packed(second);
    let mut room = [0; 999];
    block(
        [1, 3],
        packed.len(),
        &[2, 0],
        heatshrink::encode(&packed, &mut room, &heatshrink::Config::new(12, 4).unwrap()).unwrap(),
    );
    block([1, 0], third.len(), &[0, 0], third.as_bytes());
    file
}

#[test]
fn binary_gcode_is_the_same_print() {
    [true, false].into_iter().for_each(|has_checksums| assert_is_the_print(&load("a.bgcode", binary(has_checksums))));
    let mut damaged = binary(true);
    assert_refused("a.bgcode", &damaged[..100], Truncated, "block");
    damaged[60] ^= 1;
    assert_refused("a.bgcode", damaged, Invalid, "checksum");
}

#[test]
fn a_sliced_3mf_without_meshes_shows_its_gcode() {
    let empty = b"<model><resources/><build/></model>";
    let model = load(
        "a.gcode.3mf",
        threemf::zipped(&[("3D/3dmodel.model", empty), ("Metadata/plate_1.gcode", PRINT.as_bytes())]),
    );
    assert_is_the_print(&model);
    assert_eq!(model.format(), Some(Format::ThreeMf));
}

#[test]
fn a_prints_walls_are_closed_in_pixels_and_solid_in_cells() {
    use ratatui::prelude::{Buffer, Rect, Widget};

    let layers: String = (1..=20).map(|layer| format!("G0 X0 Z{layer}\nG1 X20 E1\n")).collect();
    let mut view = Viewport3D::new().with_model(load("a.gcode", format!("M83\n{layers}")));
    view.camera_mut().set_preset(Preset::Front);
    let image = view.render_image(160, 160);
    assert!((60..100).all(|row| image.rgba[4 * (160 * row + 80) + 3] == 255));
    let mut buffer = Buffer::empty(Rect::new(0, 0, 20, 8));
    view.render(buffer.area, &mut buffer);
    assert!(!buffer.content.iter().any(|cell| cell.symbol().starts_with(|glyph| ('⠁'..='⣿').contains(&glyph))));
}

#[test]
fn volumes_and_other_letters_give_the_same_filament() {
    // A filament of this diameter has a section of 2 mm².
    let doubled = PRINT.replace("E2", "E4").replace("E1", "E2");
    for text in [format!("M200 D1.595769\n{doubled}"), format!("M200 D2\nM200 S0\n{PRINT}")] {
        assert!((load("a.gcode", text).filament_mm().unwrap() - 4.0).abs() < 1e-5);
    }
    let with_a = PRINT.replace(" E", " A");
    let without_signs = with_a.replace("M82", "").replace(";LAYER", ";");
    [with_a, without_signs].iter().for_each(|text| assert_is_the_print(&load("a.gcode", text)));
}

#[test]
fn very_many_layers_share_their_parts() {
    let model = load("a.gcode", "M83\nG91\nM808 L70000\nG0 Z0.1\nG1 X1 E1\nG1 X-1 E1\nM808\n");
    assert_eq!((model.layer_count(), model.up_to_layer(300).facts().lines), (70_000, 600));
    assert!(model.parts().len() < 33_000);
}

#[test]
fn a_print_has_its_slicers_time_and_each_layer_its_height() {
    let text = ";TIME:95\nM83\nG0 Z0.3\nG1 X9 E1\nG0 Z0.5\nG1 Y4 E1\nG1 X0 E1\nG0 Z0.75\nG1 Y0 E1\n";
    let model = load("a.gcode", text);
    assert_eq!(model.print_time().map(|time| time.as_secs()), Some(95));
    let hundredths = [0, 1, 2, 3, 4].map(|layer| model.layer_z(layer).map(|z| (100.0 * z).round()));
    assert_eq!(hundredths, [None, Some(30.0), Some(50.0), Some(75.0), None]);
    let alone = model.only_layer(2).facts();
    assert_eq!((alone.lines, alone.bounds.unwrap().map(|corner| corner[2])), (2, [0.5; 2]));
    assert_eq!(model.only_layer(9).facts().lines, 4);
}
