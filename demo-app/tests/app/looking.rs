//! A closer look in the browser: the caliper, thin walls, clips, materials, layers and colours.

use std::f32::consts::TAU;
use std::time::Duration;

use crate::browser::stat;
use crate::commands::{command, printed};
use crate::pty::Terminal;
use crate::{Home, cuboid};

/// Three upright pins of twelve sides, 5 across, on a circle of 40.
fn pins() -> String {
    let mut text = String::new();
    for pin in 0..3u8 {
        let (y, x) = (f32::from(pin) * TAU / 3.0).sin_cos();
        for (side, z) in (0..12u8).flat_map(|side| [(side, 0), (side, 2)]) {
            let (sine, cosine) = (f32::from(side) * TAU / 12.0).sin_cos();
            text += &format!("v {:.5} {:.5} {z}\n", 20.0 * x + 2.5 * cosine, 20.0 * y + 2.5 * sine);
        }
        let vertex = |number: i32| format!(" {}", number % 24 - 24);
        for side in 0..12 {
            text += &format!("f{}\n", [0, 2, 3, 1].map(|corner| vertex(2 * side + corner)).concat());
        }
        text += &format!("f{}\n", (0..12).map(|side| vertex(2 * side + 1)).collect::<String>());
    }
    text
}

fn at_rest(terminal: &mut Terminal) -> &mut Terminal {
    while terminal.read(Duration::from_millis(300)) {}
    terminal
}

#[test]
fn a_bolt_circle_is_measured_with_keys_alone() {
    let home = Home::with(&[("pins.obj", &pins())]);
    let mut terminal = Terminal::run(&home, &["pins.obj", "--no-spin", "--yaw=0", "--pitch=0"]);
    at_rest(terminal.sees("Triangles").resize(80, 24, [8, 17]));
    terminal.send("rn").sees("circle Ø5").send("\r").sees("Diameter 5");
    terminal.send("n\r").sees("Centres 34.641 apart").send("n\r").sees("Bolt circle 40 ").sees("Ø40");
    terminal.send("\x7f").sees("Click a rim").send("n").sees("circle Ø5").send("\x1b[C\r").sees("Diameter 5");
}

#[test]
fn what_a_click_would_pick_is_named_before_it() {
    let home = Home::with(&[("wall.obj", "v -0.6 -0.4 0\nv 0.6 -0.4 0\nv 0.6 0.5 0\nv -0.6 0.5 0\nf 1 2 3 4\n")]);
    let view =
        ["wall.obj", "--no-spin", "--yaw=0", "--pitch=0", "--fov=90", "--distance=1", "--projection=orthographic"];
    let mut terminal = Terminal::run(&home, &view);
    terminal.sees("Triangles").send("r").sees("Click a rim");
    for (column, row, words) in [(48, 21, "vertex"), (64, 21, "edge"), (64, 15, "face")] {
        terminal.send(&format!("\x1b[<35;{column};{row}M")).sees(words);
    }
}

#[test]
fn thin_walls_are_found_in_the_browser_and_by_check_with_units() {
    let home = Home::with(&[("lid.obj", &cuboid("lid", [20.0, 0.5, 20.0], 0.0))]);
    let mut terminal = Terminal::run(&home, &["lid.obj"]);
    terminal.sees("Triangles").send("%\r").sees("#1 thin wall").send("%0.4\r").sees("Check: sound");
    terminal.send("%\x15thin\r").sees("expected a size");
    let output = command(&home, "check lid.obj --min-wall 0.8mm").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(["20 x 0.5 x 20 units", "0.5 units thick", "0 units²"].iter().all(|words| text.contains(words)), "{text}");
}

/// A triangle with clips of these names, the first of which lasts a second, the next two, and so on.
fn animated(names: &[&str]) -> Home {
    let count = names.len();
    let mut numbers = vec![0.0f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    numbers.extend((1..=count).flat_map(|seconds| [0.0, seconds as f32]));
    let accessor = |offset: usize, count: usize, kind: &str| serde_json::json!({ "bufferView": 0, "byteOffset": offset, "count": count, "componentType": 5126, "type": kind });
    let mut accessors = vec![accessor(0, 3, "VEC3"), accessor(0, 2, "VEC3")];
    accessors.extend((0..count).map(|clip| accessor(36 + 8 * clip, 2, "SCALAR")));
    let clip = |(number, name): (usize, &&str)| {
        let channels = serde_json::json!([{ "sampler": 0, "target": { "node": 0, "path": "translation" } }]);
        serde_json::json!({ "name": name, "samplers": [{ "input": 2 + number, "output": 1 }], "channels": channels })
    };
    let document = serde_json::json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": "a.bin", "byteLength": 4 * numbers.len() }],
        "bufferViews": [{ "buffer": 0, "byteLength": 4 * numbers.len() }],
        "accessors": accessors,
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "nodes": [{ "mesh": 0 }],
        "scenes": [{ "nodes": [0] }],
        "animations": names.iter().enumerate().map(clip).collect::<Vec<_>>(),
    });
    let home = Home::with(&[("a.gltf", &document.to_string())]);
    std::fs::write(home.file("a.bin"), numbers.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>()).unwrap();
    home
}

#[test]
fn a_clip_is_found_by_name_and_has_one_number_everywhere() {
    let home = animated(&["Idle", "Walk", "Walk_Back", "Jump"]);
    let mut terminal = Terminal::run(&home, &["a.gltf"]);
    terminal.sees("▶ #0 Idle").send("'").sees("#3 Jump").send("back\r").sees("▶ #2 Walk_Back");
    terminal.send("'jum").sees("> jum").send("\x1b").sees("▶ #2 Walk_Back");
    for (clip, title) in [("2", "#2 Walk_Back"), ("walk", "#1 Walk "), ("ump", "#3 Jump")] {
        Terminal::run(&home, &["a.gltf", "--clip", clip]).sees(title);
    }
    assert!(printed(command(&home, "info a.gltf").output()).contains("#2 Walk_Back, 3.00 s"));
    let output = command(&home, "render a.gltf --clip wal").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && message.contains("#1 Walk, #2 Walk_Back"), "{message}");
}

#[test]
fn materials_list_their_maps_and_what_is_missing_and_a_map_can_be_seen_alone() {
    let square = "mtllib a.mtl\nusemtl oak\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";
    let home = Home::with(&[("a.obj", square), ("a.mtl", "newmtl oak\nKd 1 0 0\nmap_Kd grain.png\nnorm gone.png\n")]);
    image::RgbImage::from_pixel(8, 4, [10, 200, 30].into()).save(home.file("grain.png")).unwrap();
    let green_cells = |terminal: &Terminal| {
        let cells = (0..30).flat_map(|row| (0..100).filter_map(move |column| terminal.screen().cell(row, column)));
        cells.filter(|cell| cell.bgcolor() == vt100::Color::Rgb(10, 200, 30)).count()
    };
    let mut terminal = Terminal::run(&home, &["a.obj", "--no-spin"]);
    terminal.sees("Triangles").send("&").sees("! gone.png").sees("8×4");
    assert_eq!(green_cells(&terminal), 0);
    let on_model = green_cells(at_rest(terminal.send("\x1b[B\x1b[B\x1b[B").sees("colour map, 8×4: grain.png")));
    assert!(on_model > 0);
    terminal.send("\r").until(|terminal| green_cells(terminal) > 2 * on_model);
}

#[test]
fn a_print_tells_its_layers_height_and_its_time_and_shows_one_layer_alone() {
    let home = Home::with(&[("a.gcode", ";TIME:7490\nM83\nG0 Z0.3\nG1 X9 E1\nG1 Y9 E1\nG0 Z0.5\nG1 X0 E1\n")]);
    let mut terminal = Terminal::run(&home, &["a.gcode"]);
    terminal
        .sees("z 0.50 mm, 0.2 mm thick")
        .until(|terminal| stat(terminal, "Print time").as_deref() == Some("2 h 05 min"));
    terminal.send("^").sees("One layer alone: on").send("{").sees("z 0.30 mm, 0.3 mm thick");
    let picture = |flags: &str| printed(command(&home, &format!("render a.gcode --layer 2 {flags}")).output());
    assert_ne!(picture(""), picture("--one-layer"));
}

#[test]
fn a_colour_range_is_held_from_file_to_file_and_its_bar_goes_with_the_colours() {
    let home = Home::with(&[("a.obj", &cuboid("a", [9.0, 80.0, 9.0], 0.0)), ("b.obj", &cuboid("b", [1.0; 3], 0.0))]);
    let has_tick =
        |terminal: &Terminal| terminal.text().lines().any(|row| row.contains(" 60 ") && row.contains(" 40 "));
    let mut terminal = Terminal::run(&home, &["a.obj", "--color-by", "height"]);
    terminal.until(has_tick).send("U").sees("0 to 80").send("j").sees("1×1×1").until(has_tick);
    terminal.send("l").sees("Look: clay").until(|terminal| !terminal.text().contains("height"));
    terminal.send("lll").until(has_tick).send("U").until(|terminal| !has_tick(terminal));
    terminal.send(")").sees("Point size: 6");
    assert!(printed(command(&home, "render b.obj --color-range -70:90 --color none").output()).contains("80"));
}
