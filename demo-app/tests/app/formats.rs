//! What zip files, toolpaths and attributes add to the commands and the browser.

use serde_json::{Value, json};

use crate::commands::{command, printed};
#[cfg(unix)]
use crate::pty::Terminal;
use crate::{Home, PYRAMID};

fn folder() -> Home {
    let layers: String = (1..=12)
        .map(|layer| format!(";LAYER_CHANGE\n;TYPE:Perimeter\nG1 X0 Y0 Z{layer}\nG1 X9 E1\nG1 Y9 E1\n"))
        .collect();
    let cloud = "x y z warmth\n0 0 0 10\n1 0 0 20\n0 1 1 30\n";
    let home = Home::with(&[
        ("m/print.gcode", &format!("M83\n{layers}")),
        ("m/scan.xyz", cloud),
        ("m/notes.txt", "hello"),
        ("m/.old.obj", PYRAMID),
    ]);
    let tent = format!("mtllib tent.mtl\nusemtl canvas\n{PYRAMID}");
    home.write_zip("m/kit.zip", &[("inner/tent.obj", &tent), ("inner/tent.mtl", "newmtl canvas\nKd 1 0 0")]);
    home
}

#[test]
fn info_has_layers_filament_and_attributes() {
    let home = folder();
    let info =
        |file: &str| printed(command(&home, &format!("info --json m/{file}")).output()).parse::<Value>().unwrap();
    assert_eq!([&info("print.gcode")["layers"], &info("print.gcode")["filament_mm"]], [&json!(12), &json!(24.0)]);
    assert_eq!(info("scan.xyz")["attributes"], json!(["warmth"]));
    assert_eq!(info("kit.zip/inner/tent.obj")["materials"][0]["diffuse"], json!([1.0, 0.0, 0.0]));
}

#[test]
fn render_colours_by_what_it_is_asked_and_stops_at_a_layer() {
    let home = folder();
    let render = |arguments: &str| command(&home, &format!("render --size 60x20 m/{arguments}")).output();
    let picture = printed(render("scan.xyz --color-by warmth"));
    assert!(picture.lines().count() == 20 && picture.lines().nth(18).unwrap().contains("warmth"));
    assert_ne!(picture, printed(render("scan.xyz --color-by warmth --color-map turbo")));
    assert_ne!(printed(render("print.gcode --layer 3")), printed(render("print.gcode")));
    assert_eq!(printed(render("print.gcode --layer 99")), printed(render("print.gcode")));
    for (arguments, words) in
        [("scan.xyz --color-by mass", "it has height, warmth"), ("scan.xyz --layer 1", "no layers")]
    {
        let output = render(arguments).unwrap();
        assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(words));
    }
}

#[cfg(unix)]
#[test]
fn a_zip_file_is_entered_left_and_searched_like_a_folder() {
    let home = folder();
    let mut terminal = Terminal::run(&home, &["m/kit.zip"]);
    terminal.sees("inner/").send("\r").sees("tent.obj").sees("1 left out").sees("canvas");
    terminal.send("\x7f\x7f").sees("kit.zip/").sees("scan.xyz").send("ftent").sees("tent.obj");
    assert!(!terminal.text().contains("tent.mtl"));
}

#[cfg(unix)]
#[test]
fn files_that_are_left_out_are_counted_and_can_be_shown() {
    let home = folder();
    let mut terminal = Terminal::run(&home, &["m"]);
    assert!(!terminal.sees("2 left out").text().contains("notes.txt"));
    terminal.send("H").sees("notes.txt").sees(".old.obj").until(|terminal| !terminal.text().contains("left out"));
}

#[cfg(unix)]
#[test]
fn keys_and_the_slider_choose_layers_and_colours() {
    let home = folder();
    let mut terminal = Terminal::run(&home, &["m/print.gcode", "--layer", "5"]);
    terminal.sees("Layer  5/12").sees("Perimeter").send("}}{").sees("Layer  6/12");
    let (column, row) = terminal.find("Layer  6/12");
    terminal.click((column + 12, row)).sees("Layer  1/12");
    terminal.send("M").until(|terminal| !terminal.text().contains("Perimeter")).sees("Layer  1/12");
    terminal.send("j").sees("Points").send("M").sees("warmth");
}
