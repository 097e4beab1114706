//! Answering, silent and late terminals, and saved calibrations.

use serde_json::{Value, json};

use crate::pty::{ANSWERS, FENCE_QUESTION, Terminal};
use crate::{BINARY, Home, PYRAMID};

fn report(terminal: &mut Terminal) -> Value {
    assert!(terminal.ends().success());
    serde_json::from_str(&terminal.written[terminal.written.find('{').unwrap()..]).unwrap()
}

fn aspect(terminal: &mut Terminal) -> Value {
    let report = report(terminal);
    json!([report["cell_aspect"], report["cell_aspect_source"], report["cell_aspect_confirmed"]])
}

fn doctor(home: &Home, cell: [u16; 2]) -> Terminal {
    Terminal::start(home, &[BINARY, "doctor", "--json"], cell)
}

#[test]
fn the_answer_comes_before_the_window_size_and_that_before_the_default() {
    let home = Home::with(&[]);
    // On a busy machine this test's own answer can be too late, which is the case of another test.
    let answered =
        (0..10).map(|_| report(&mut doctor(&home, [8, 17]).answering())).find(|found| found["terminal"] == "kitty");
    let found =
        ["cell_size", "cell_aspect_source", "glyphs", "background"].map(|key| answered.as_ref().unwrap()[key].clone());
    assert_eq!(json!(found), json!([[9, 21], "query", "octant", "#101010"]));
    assert_eq!(aspect(&mut doctor(&home, [8, 17])), json!([2.125, "ioctl", true]));
    assert_eq!(aspect(&mut doctor(&home, [16, 32])), json!([2.0, "ioctl", false]));
    assert_eq!(aspect(&mut doctor(&home, [0, 0])), json!([2.0, "default", false]));
}

#[test]
fn a_late_answer_presses_no_key() {
    let home = Home::with(&[]);
    let mut terminal = Terminal::run(&home, &[]);
    let asked = ANSWERS
        .map(|(question, answer)| if terminal.sees("Triangles").written.contains(question) { answer } else { "" });
    assert!(asked.contains(&ANSWERS[0].1), "the cell size was not asked for, so nothing is late");
    terminal.send(&asked.concat()).send("j").until(|terminal| terminal.text().matches("rat.glb").count() == 2);
    assert!(!home.file(".config/viewport3d/settings.toml").exists() && terminal.text().contains("Stats"));
}

#[test]
fn keys_typed_before_and_during_the_query_arrive() {
    let home = Home::with(&[]);
    Terminal::run(&home, &[]).answering().send("??").sees("Look around");
    let mut terminal = Terminal::run(&home, &[]);
    terminal.until(|terminal| terminal.written.contains(FENCE_QUESTION)).send("??").sees("Look around");
}

#[test]
fn a_calibration_is_saved_for_its_font_size_and_serves_render() {
    let home = Home::with(&[("a.obj", PYRAMID)]);
    assert!(Terminal::run(&home, &["calibrate"]).sees("◂ 2.125 ▸").send("\x1b[A\x1b").ends().success());
    assert!(!home.file(".config/ratatui-viewport3d/calibration.toml").exists());

    assert!(Terminal::run(&home, &["calibrate"]).sees("◂ 2.125 ▸").send("3\r\r").ends().success());
    assert_eq!(aspect(&mut doctor(&home, [8, 17])), json!([3.0, "saved", true]));
    assert_eq!(aspect(&mut doctor(&home, [14, 28])), json!([2.0, "ioctl", true]));

    let [saved, given, other] = [&[][..], &["--cell-aspect=3"], &["--cell-aspect=2"]].map(|flag| {
        let mut terminal = Terminal::run(&home, &[&["render", "a.obj"], flag].concat());
        assert!(terminal.ends().success() && !terminal.written.contains(FENCE_QUESTION));
        terminal.written.clone()
    });
    assert!(saved == given && saved != other);
}

#[test]
fn the_aspect_follows_the_font_size() {
    let home = Home::with(&[]);
    Terminal::run(&home, &[])
        .sees("Triangles")
        .resize(70, 20, [14, 27])
        .until(|terminal| !terminal.text().contains("Stats"))
        .send("c")
        .sees("◂ 1.929 ▸");
}

#[test]
fn a_guess_is_mentioned_once() {
    let home = Home::with(&[]);
    let is_mentioned = || Terminal::start(&home, &[BINARY], [0, 0]).sees("Triangles").text().contains("is a guess");
    assert_eq!([is_mentioned(), is_mentioned()], [true, false]);
}

#[test]
fn a_damaged_file_is_reported_and_kept() {
    let home = Home::with(&[(".config/ratatui-viewport3d/calibration.toml", "version = [")]);
    let mut terminal = Terminal::run(&home, &["calibrate"]);
    assert_eq!(terminal.sees("Cell aspect").send("\r").ends().exit_code(), 1);
    assert!(terminal.written.contains("damaged"));
    assert_eq!(std::fs::read(home.file(".config/ratatui-viewport3d/calibration.toml")).unwrap(), b"version = [");
}

const IMAGE: &str = "\x1b_Ga=T";

#[test]
fn a_terminal_that_answers_late_still_gets_pixels() {
    let home = Home::with(&[]);
    let mut terminal = Terminal::run(&home, &[]);
    assert!(!terminal.sees("Triangles").written.contains(IMAGE));
    terminal.answering().send(ANSWERS[3].1).until(|terminal| terminal.written.contains(IMAGE)).sees("Triangles");
    assert!(!home.file(".config/viewport3d/settings.toml").exists(), "an answer was taken for keys");
}

#[test]
fn pixels_that_cannot_be_had_are_mentioned() {
    Terminal::run(&Home::with(&[]), &["--glyphs", "pixels"]).sees("No pixels: this terminal");
}

#[test]
fn calibrating_keeps_the_seams_and_does_not_put_pixels_on_other_apps() {
    let home = Home::with(&[]);
    let mut terminal = Terminal::run(&home, &["calibrate"]).answering();
    terminal.until(|terminal| terminal.written.contains(IMAGE)).send("ss").sees("Seams below").send("\r");
    assert!(terminal.ends().success());
    let found = report(
        &mut Terminal::start(&home, &["/usr/bin/env", "TERM=xterm-kitty", BINARY, "doctor", "--json"], [8, 17])
            .answering(),
    );
    assert_eq!([&found["seams"], &found["glyphs"]], ["below", "octant"]);
}

#[test]
fn a_terminal_with_wide_blocks_gets_none() {
    let home = Home::with(&[]);
    let mut terminal =
        Terminal::start(&home, &["/usr/bin/env", "TERM=xterm-kitty", "NO_COLOR=1", BINARY], [8, 17]).answering();
    terminal.block_width = 2;
    let text = terminal.sees("Triangles").until(|terminal| terminal.text().contains('⣿')).text();
    assert!(text.contains("+-") && !text.contains(|glyph| matches!(glyph, '\u{2500}'..='\u{258f}')), "{text}");
}

#[test]
fn the_screen_is_drawn_anew_when_the_samples_change() {
    let home = Home::with(&[]);
    let mut terminal = Terminal::run(&home, &[]);
    terminal.sees("Triangles").send("c").sees("Cell aspect");
    for key in ["\x1b[A", "s", "\x1b"] {
        let clears = terminal.written.matches("\x1b[2J").count();
        terminal.send(key).until(|terminal| terminal.written.matches("\x1b[2J").count() > clears);
    }
}
