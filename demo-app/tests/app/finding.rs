//! The first minute in the browser: where it starts, and how models and commands are found.

use std::time::Duration;

use crate::browser::stat;
use crate::pty::Terminal;
use crate::{Home, PYRAMID, TRIANGLE, boxes};

#[test]
fn without_a_path_it_shows_the_working_folder_and_the_samples_are_one_key_away() {
    let home = boxes();
    let mut terminal = Terminal::run(&home, &[]);
    assert!(!terminal.sees("cube.obj").text().contains("knot.obj"));
    terminal.send("*").sees("knot.obj").send("*").sees("tall.obj");
}

#[test]
fn an_option_or_a_setting_starts_it_still() {
    let home = boxes();
    let assert_still = |terminal: &mut Terminal| {
        terminal.sees("Yaw, pitch");
        while terminal.read(Duration::from_millis(300)) {}
        assert_eq!(stat(terminal, "Yaw, pitch").as_deref(), Some("30°, 20°"));
    };
    let mut terminal = Terminal::run(&home, &["--no-spin"]);
    assert_still(&mut terminal);
    terminal.send("_").sees("Spin at start: off").send("q").ends();
    assert_still(&mut Terminal::run(&home, &[]));
}

#[test]
fn the_palette_shows_a_commands_key_and_runs_it_and_one_key_undoes_the_style() {
    let home = boxes();
    let mut terminal = Terminal::run(&home, &["--no-spin"]);
    let has_row =
        |terminal: &Terminal| terminal.text().lines().any(|row| row.contains("Save as PNG") && row.contains(" p │"));
    terminal.sees("Triangles").send(":screenshot").sees("> screenshot").until(has_row);
    terminal.send("\x15wire\r").sees("Shading: wireframe").send(":grid\r").sees("Ground grid: on");
    terminal.send("Z").sees("back to its defaults").send("q").ends();
    let mut terminal = Terminal::run(&home, &[]);
    terminal.sees("Triangles").send("G").sees("Ground grid: on").send("v").sees("Shading: flat");
    terminal.send(":isolate\r").sees("Select a part first").sees("● cube");
}

#[test]
fn the_short_help_fits_a_small_window() {
    let home = boxes();
    let mut terminal = Terminal::run(&home, &[]);
    terminal.sees("Triangles").resize(80, 24, [8, 17]).send("?").sees("Back, quit").sees("Select a model");
    assert!(!terminal.sees("? all keys").text().contains("scroll"));
}

#[test]
fn a_selected_folder_shows_what_it_holds_and_a_tile_leads_there() {
    let home = Home::with(&[("kit/lid.obj", TRIANGLE), ("kit/tip.obj", PYRAMID), ("kit/old/a.obj", TRIANGLE)]);
    let mut terminal = Terminal::run(&home, &["."]);
    let (column, row) = terminal.sees("2 models, 1 folder").sees("4 tri").find("tip.obj");
    terminal.click((column, row - 1)).until(|terminal| stat(terminal, "Triangles").as_deref() == Some("4"));
}

#[test]
fn the_gallery_tells_long_names_apart_and_is_in_pixels_where_there_are_any() {
    let names = ["left", "right"].map(|side| format!("extruder_motor_holder_{side}_mounting_bracket_final.obj"));
    let home = Home::with(&[(&names[0], PYRAMID), (&names[1], TRIANGLE)]);
    let mut terminal = Terminal::run(&home, &["--no-spin"]);
    terminal.sees("Triangles").send("g").sees("1×1×1").sees("1 tri").sees("left").sees("right");
    assert!(!terminal.written.contains("\x1b_G"));

    let mut terminal = Terminal::run(&home, &["--no-spin"]).answering();
    terminal.sees("Triangles").send("g").sees("1 tri");
    let has_images = |row: &str| row.split('│').filter(|tile| tile.contains('\u{10eeee}')).count() == 2;
    terminal.until(|terminal| terminal.text().lines().any(has_images));
}
