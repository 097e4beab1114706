//! The browser's tools, as a user works with them.

use crate::browser::stat;
use crate::commands::{ROBOT, without_colors};
use crate::pty::Terminal;
use crate::{Home, boxes, cuboid};

fn shows(name: &'static str, value: &'static str) -> impl Fn(&Terminal) -> bool {
    move |terminal| stat(terminal, name).as_deref() == Some(value)
}

/// However far the model has spun by now.
fn from_the_front(terminal: &mut Terminal) -> &mut Terminal {
    terminal.sees("Triangles").send("1").until(shows("Yaw, pitch", "0°, 0°"));
    while terminal.read(std::time::Duration::from_millis(200)) {}
    terminal
}

#[test]
fn the_check_flies_to_a_hole_and_follows_the_selection() {
    let home = boxes();
    let mut terminal = Terminal::run(&home, &["open.obj"]);
    terminal.sees("Triangles").send("!n").sees("Check: 1 defect").until(shows("Open edges", "4"));
    terminal.sees("at 5, 10, 5").send("\x1b").sees("°, 90°");
    terminal.send("!j").sees("Check: sound").until(shows("Shells", "2"));
}

#[test]
fn parts_are_selected_hidden_and_isolated() {
    let home = boxes();
    let mut terminal = Terminal::run(&home, &["pair.obj", "--dimensions"]);
    let row = from_the_front(&mut terminal).send("\t").sees("● post").find("● post");
    terminal.sees(" 30").click(row).send("h").sees("○ post").until(|terminal| !terminal.text().contains(" 30"));
    terminal.send("i").sees("○ cube").sees("● post").send("H").sees("● cube");
    // A click on the cube in the picture selects that.
    while terminal.read(std::time::Duration::from_millis(500)) {}
    terminal.click((55, 21)).send("h").sees("○ cube").send("\t").sees("1 part hidden");
}

#[test]
fn a_joint_moves_with_the_keys_and_the_slider() {
    let home = Home::with(&[("arm.urdf", ROBOT)]);
    let mut terminal = Terminal::run(&home, &["arm.urdf"]);
    terminal.sees("Triangles").send("\t\x1b[B\x1b[B\x1b[B\x1b[C\x1b[C").until(shows("● arm", "10°"));
    let (_, row) = terminal.sees("turn").find("turn");
    terminal.click((88, row)).until(shows("● arm", "180°"));
}

#[test]
fn a_diff_is_overlaid_or_side_by_side_and_follows_the_file() {
    let home = boxes();
    let mut terminal = Terminal::run(&home, &["diff", "cube.obj", "tall.obj", "--exit-code"]);
    terminal.until(shows("Greatest", "2")).sees("distance").send("|").sees("before: cube.obj").sees("after: tall.obj");
    home.write("tall.obj", &cuboid("cube", [10.0; 3], 0.0));
    assert_eq!(terminal.sees("Identical").send("q").ends().exit_code(), 3);

    Terminal::run(&home, &["cube.obj"])
        .sees("Triangles")
        .send("~")
        .sees("This is the very file")
        .send("j")
        .until(shows("Greatest", "5"));
}

#[test]
fn a_diff_keeps_its_older_model_and_hides_its_parts_too() {
    let home = boxes();
    let mut terminal = Terminal::run(&home, &["diff", "pair.obj", "tall.obj", "--hide", "post"]);
    terminal.until(shows("Greatest", "2")).send("~").sees("Triangles").send("~").until(shows("Greatest", "2"));
}

#[test]
fn a_picture_is_never_saved_over_the_model() {
    let home = boxes();
    Terminal::run(&home, &["cube.obj"]).sees("Triangles").send("p\x15cube.obj\r").sees("one of the model's own files");
}

#[test]
fn the_ruler_snaps_to_corners_and_a_saved_picture_keeps_it() {
    let home = Home::with(&[("wall.obj", "v -0.6 -0.4 0\nv 0.6 -0.4 0\nv 0.6 0.5 0\nv -0.6 0.5 0\nf 1 2 3 4\n")]);
    // The pane's 26 rows span 2 units, about the middle of column 64.
    let view = ["wall.obj", "--fov=90", "--distance=1", "--projection=orthographic"];
    let mut terminal = Terminal::run(&home, &view);
    let save_png = |terminal: &mut Terminal, name: &str| {
        terminal.send(&format!("p\x15{name}\r")).sees(name).sees("Saved");
        image::open(home.file(name)).unwrap().into_rgba8()
    };
    let plain = save_png(from_the_front(&mut terminal).send("r"), "plain.png");
    terminal.click((47, 20)).click((80, 9)).sees("Distance 1.5   x 1.2  y 0.9  z 0   vertex to vertex");
    let has_line = |image: &image::RgbaImage| image.pixels().any(|pixel| pixel.0 == [255, 96, 160, 255]);
    assert!(has_line(&save_png(&mut terminal, "measured.png")) && !has_line(&plain));
    terminal.send("P\r").sees("wall.ans").sees("Saved");
    assert!(without_colors(&std::fs::read_to_string(home.file("wall.ans")).unwrap()).contains("B  1.5"));
}

#[test]
fn a_lone_path_is_browsed_even_if_it_is_called_like_a_command() {
    let home = Home::with(&[("check/a.obj", crate::PYRAMID), ("diff", crate::TRIANGLE)]);
    Terminal::run(&home, &["check"]).until(shows("Triangles", "4"));
    Terminal::run(&home, &["diff", "--grid"]).until(shows("Triangles", "1"));
}

#[test]
fn a_verdict_in_the_browser_covers_the_whole_file() {
    let home = crate::verdicts::kits();
    Terminal::run(&home, &["part.urdf", "--check"]).sees("Check: incomplete").sees("Not checked");
    Terminal::run(&home, &["diff", "part.urdf", "part.urdf"]).sees("Not compared");
    Terminal::run(&home, &["diff", "kit.zip", "taller.zip"])
        .until(shows("After", "lid.obj"))
        .until(shows("Greatest", "2"));
    let mut terminal = Terminal::run(&home, &["diff", "kit.zip", "lidless.zip"]);
    assert!(!terminal.sees("lid.obj: only before").text().contains("Identical"));
}

#[test]
fn a_comparison_follows_the_layers() {
    let print = |length: u32| format!("M83\nG0 Z1\nG1 X9 E1\nG0 X0 Z2\nG1 X{length} E1\n");
    let home = Home::with(&[("a.gcode", &print(9)), ("b.gcode", &print(5))]);
    Terminal::run(&home, &["diff", "a.gcode", "b.gcode", "--layer", "1"]).sees("Identical").send("}").sees("Greatest");
}

#[test]
fn a_folder_that_is_opened_may_be_read_from_and_lists_its_tables_of_points() {
    let home = crate::verdicts::prying("private");
    home.write("downloads/scan.csv", "x,y,z\n1,2,3\n");
    home.write("downloads/sales.csv", "day,sold,left\n1,2,3\n");
    let mut terminal = Terminal::run(&home, &["downloads"]);
    assert!(!terminal.sees("is left out").sees("scan.csv").text().contains("sales.csv"));
    let mut terminal = Terminal::run(&home, &["."]);
    terminal.sees("downloads/").send("odownloads/a.obj\r").until(shows("Triangles", "12"));
    assert!(!terminal.text().contains("is left out"));
}
