//! What a mill's program does besides plain moves: offsets, curves, cycles and subprograms.

use ratatui_viewport3d::Format;
use ratatui_viewport3d::load::LoadErrorKind::*;

use crate::gcode::bounds;
use crate::{warnings, *};

/// Each program with the least and the greatest x and y of its cuts.
#[track_caller]
fn assert_cuts(cases: &[(&str, [f64; 4])]) {
    for &(text, expected) in cases {
        let [low, high] = bounds(&load("a.nc", text));
        assert_eq!([low[0], low[1], high[0], high[1]], expected, "{text}");
    }
}

#[test]
fn all_words_of_a_line_count_and_comments_hide_only_themselves() {
    assert_cuts(&[
        ("M5\nM3 M8 S9\nG1 X4", [0.0, 0.0, 4.0, 0.0]),
        ("M5\nM8 M3 G1 X4\nM9 M5\nX9", [0.0, 0.0, 4.0, 0.0]),
        ("G1 (one; two) X4 ; Y(9\nY2", [0.0, 0.0, 4.0, 2.0]),
        ("G5.1 Q1\nG187 P3\nG64 P0.1\nG1 G43 H1 X4\nG4 X9", [0.0, 0.0, 4.0, 0.0]),
        ("G7 G1 X8", [0.0, 0.0, 4.0, 0.0]),
        ("G50 S2000\nG1 X8", [0.0, 0.0, 4.0, 0.0]),
        ("T0101\nG97 S900 M3\nG1 X8", [0.0, 0.0, 4.0, 0.0]),
        ("T101 M6\nG97 S900 M3\nG1 X8", [0.0, 0.0, 8.0, 0.0]),
        ("G8\nG96 S200 M3\nG1 X8", [0.0, 0.0, 8.0, 0.0]),
    ]);
    assert!(["a.tap", "a.CNC", "a.gc", "a.eia"].iter().all(|name| Format::from_path(name) == Some(Format::Gcode)));
    assert_eq!(Model::from_bytes("N10G0X0\nN20G1X1\n").unwrap().format(), Some(Format::Gcode));
}

#[test]
fn offsets_and_rotations_move_the_cuts() {
    assert_cuts(&[
        ("G1 X4\nG10 L2 P2 X30 Y5\nG55 G0 X0 Y0\nG1 X4", [0.0, 0.0, 34.0, 5.0]),
        ("G0 X30\nG10 L20 P1 X1\nG1 X4", [30.0, 0.0, 33.0, 0.0]),
        ("G20 G10 L2 P0 X1\nG0 X0\nG1 X1", [25.4, 0.0, 50.8, 0.0]),
        ("G52 X30\nG0 X0\nG1 X4\nG52 X0\nG0 X0\nG1 Y1", [0.0, 0.0, 34.0, 1.0]),
        ("G0 X30\nG92 X0\nG1 X4\nG92.1\nG1 X1", [1.0, 0.0, 34.0, 0.0]),
        ("G0 X30\nG92 X0\nG92.2\nG0 X1\nG92.3\nG1 X4", [1.0, 0.0, 34.0, 0.0]),
        ("G68 X10 Y0 R90\nG0 X10 Y0\nG1 X14\nG69\nX12", [10.0, 0.0, 12.0, 4.0]),
        ("G68 X0 Y0 R90\nG0 X5\nG3 X-5 I-5", [-5.0, -5.0, 0.0, 5.0]),
        ("o1 repeat [3]\nG90 G0 X0 Y0\nG1 X4\nG91 G68 X0 Y0 R90\no1 endrepeat", [-4.0, 0.0, 4.0, 4.0]),
        ("G10 L20 P2 X30\nG54.1 P2\nG0 X0\nG1 X4", [30.0, 0.0, 34.0, 0.0]),
        ("G1 X4\nM206 X-30\nG0 X0\nG1 X4", [0.0, 0.0, 34.0, 0.0]),
        ("G1 X4\nG53 G1 X-300\nG0 X0\nG1 Y1", [0.0, 0.0, 4.0, 1.0]),
    ]);
}

#[test]
fn splines_bulge_and_arcs_take_all_their_turns() {
    assert_cuts(&[
        ("G5 I0 J4 P0 Q4 X10 Y0", [0.0, 0.0, 10.0, 3.0]),
        ("G5 I0 J4 P0 Q4 X10 Y0\nG5 P0 Q-4 X20 Y0", [0.0, -3.0, 20.0, 3.0]),
        ("G5.1 I5 J4 X10 Y0", [0.0, 0.0, 10.0, 2.0]),
        ("G0 X5\nG3 X0 Y5 I-5 P1", [0.0, 0.0, 5.0, 5.0]),
        ("G0 X5\nG3 X0 Y5 Z-1 I-5 P2", [-5.0, -5.0, 5.0, 5.0]),
    ]);
}

#[test]
fn cycles_subprograms_and_loops_repeat() {
    const THRICE: [f64; 4] = [0.0, 0.0, 6.0, 0.0];
    assert_cuts(&[
        ("G0 Z5\nG81 X0 Z-1 R1\nG91 X2 Z-2 R-4 L3", THRICE),
        ("G0 Z5\nG81 X0 Z-1 R1\nG91 X2 Z-2 R-4 K3", THRICE),
        ("O1\nM98 P0020 L3\nM30\nO20\nG91 G1 X2\nM99\nO30 (unused)\nG1 Y9\nM99", THRICE),
        ("M98 P30020\nM30\nO0020\nG91 G1 X2\nM99", THRICE),
        ("O20\nG91 G1 X2\nM99\nO1\nM98 P20 L3\nM30", THRICE),
        ("M98 P20 L3\nM30\n:0020 (step)\nG91 G1 X2\nM99", THRICE),
        ("M97 P50 L3\nM30\nN50 G91 G1 X2\nM99", THRICE),
        ("o<step> sub\nG91 G1 X2\no<step> endsub\no1 repeat [3]\no<step> call\no1 endrepeat\nM2", THRICE),
        ("G1 X6\no1 repeat [0]\nG1 Y9\no1 endrepeat", THRICE),
        ("O1\nG1 X6\nM99", THRICE),
    ]);
    let row_of_holes = load("a.nc", "G0 Z25\nG81 Z-5 R2\nG91 X2 L3");
    assert_eq!(bounds(&row_of_holes), [[0.0, 0.0, -5.0], [6.0, 0.0, 2.0]]);
    assert_refused("a.nc", "M98 P1\nM30\nO1\nG1 X1\nM98 P1\nM99", Invalid, "calls itself");
}

#[test]
fn a_word_that_is_not_followed_is_named_or_refuses_the_file() {
    for (word, name) in [
        ("G51 P2\nG1 X9", "G51"),
        ("G16\nG1 X9 Y45", "G16"),
        ("G1 X9 A90", "axis A"),
        ("G1 U9", "U, V or W"),
        ("G12 I9", "G12"),
        ("G1 X[4+5]", "expressions"),
        ("M98 P7", "subprogram O7"),
        ("GOTO 10", "GOTO"),
        ("G50 S900\nG90 X8 Z-9", "lathe's cycle"),
    ] {
        let model = load_among("a.nc", format!("M3\nG1 X1\nY1\n{word}\n"), &[]).unwrap();
        assert!(model.omissions().iter().any(|omission| omission.contains(name)), "{:?}", warnings(&model));
        assert_eq!(bounds(&model)[1], [1.0, 1.0, 0.0], "{word}");
        assert_refused("a.nc", format!("M3\nG0 X1\n{word}\n"), Unsupported, name);
    }
    for (word, name) in [("G41 D1", "G41"), ("G55", "G55"), ("X2 ,C1.", "chamfers")] {
        assert_warns(&load_among("a.nc", format!("G1 X1\n{word}\nG1 Y1"), &[]).unwrap(), name);
    }
}

#[test]
fn a_few_lines_cannot_ask_for_a_path_without_end() {
    assert_refused("a.nc", "G2 I500 P100000", TooLarge, "too much for a file of 15 bytes");
    let idle = format!("o1 repeat [4000000000]\n({})\no1 endrepeat\n", "x".repeat(9999));
    assert_refused("a.nc", idle, TooLarge, "repeats");
}
