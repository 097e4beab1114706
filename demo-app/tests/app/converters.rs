//! Converters, played by shell scripts.

use std::process::Output;
use std::time::{Duration, Instant};

use crate::commands::command;
use crate::pty::Terminal;
use crate::{Home, PYRAMID, TRIANGLE};

const SETTINGS: &str = if cfg!(target_os = "macos") {
    "Library/Application Support/viewport3d/settings.toml"
} else {
    ".config/viewport3d/settings.toml"
};
/// It starts a second process, which adds to a file for as long as the test's folder is there.
const ENDLESS: &str = r#"(while echo >> "$HOME/beats"; do sleep 0.05; done) & wait"#;

/// `script` gets the input as `$1` and the output as `$2`.
fn converting(script: &str, more_settings: &str) -> Home {
    let home = Home::with(&[("parts/a.step", PYRAMID), ("parts/b.obj", TRIANGLE), ("convert", script)]);
    let list = format!("['/bin/sh', '{}', '{{input}}', '{{output}}.obj']", home.file("convert").display());
    home.write(SETTINGS, &format!("version = 1\n{more_settings}\n[converters]\nSTEP = {list}\n"));
    home
}

fn info(home: &Home, file: &str) -> Output {
    command(home, "info --json --").arg(file).env("PATH", "/usr/bin:/bin").output().unwrap()
}

#[track_caller]
fn assert_fails(home: &Home, file: &str, words: &str) {
    let error = |output: &Output| String::from_utf8_lossy(&output.stderr).into_owned();
    let output = info(home, file);
    assert!(output.status.code() == Some(1) && error(&output).contains(words), "{}", error(&output));
}

#[track_caller]
fn eventually(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(20));
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Whether the process that [`ENDLESS`] started has stopped beating.
fn has_ended(home: &Home) -> bool {
    let beats = || home.file("beats").metadata().unwrap().len();
    let before = beats();
    std::thread::sleep(Duration::from_millis(600));
    before == beats()
}

#[test]
fn a_result_is_kept_until_its_file_changes_and_a_name_stays_a_name() {
    let home = converting(r#"echo >> "$HOME/runs"; cp "$1" "$2""#, "");
    let name = "-$(touch x); {output} 'a'.step";
    let triangles_and_runs = |text: &str| {
        if std::fs::read_to_string(home.file(name)).ok().as_deref() != Some(text) {
            home.write(name, text);
        }
        let json: serde_json::Value = serde_json::from_slice(&info(&home, name).stdout).unwrap();
        (json["triangles"].as_u64().unwrap(), home.file("runs").metadata().unwrap().len())
    };
    assert_eq!([PYRAMID, PYRAMID, TRIANGLE].map(triangles_and_runs), [(4, 1), (4, 1), (1, 2)]);
}

#[test]
fn failures_name_their_cause() {
    assert_fails(&converting("echo 'Error: no solid'; echo bye; exit 3", ""), "parts/a.step", "3): Error: no solid");
    assert_fails(&converting("true", ""), "parts/a.step", "wrote no model");
    let home = converting("", "");
    for (list, words) in [
        ("['no-such-program', '{input}', '{output}.stl']", "no-such-program was not found"),
        ("'convert {input} {output}'", "must be a list"),
        ("['sh', '-c', 'cp {input} {output}.obj']", "an argument of its own"),
    ] {
        home.write(SETTINGS, &format!("version = 1\nconverters.step = {list}"));
        assert_fails(&home, "parts/a.step", words);
    }
}

#[test]
fn only_the_users_settings_name_one() {
    let planted = "version = 1\nconverters.scad = ['/bin/cp', '{input}', '{output}.obj']";
    let home = Home::with(&[("a.scad", TRIANGLE), ("settings.toml", planted), ("viewport3d/settings.toml", planted)]);
    assert_fails(&home, "a.scad", "install OpenSCAD");
}

#[test]
fn the_time_limit_ends_all_that_it_started() {
    let home = converting(ENDLESS, "converter_seconds = 1");
    assert_fails(&home, "parts/a.step", "time limit of 1 s");
    eventually(|| has_ended(&home));
}

#[test]
fn moving_on_or_quitting_ends_it() {
    for keys in ["j", "q"] {
        let home = converting(ENDLESS, "");
        let mut terminal = Terminal::run(&home, &["parts"]);
        terminal.sees("Loading").until(|_| home.file("beats").exists()).send(keys);
        eventually(|| {
            terminal.read(Duration::from_millis(1));
            has_ended(&home)
        });
    }
}

#[test]
fn a_file_that_may_include_others_is_converted_anew_and_leaves_nothing_behind() {
    let home = converting(r#"cp "$HOME/parts/b.obj" "$2""#, "");
    home.write("parts/a.step", "#1=DOCUMENT_FILE('b.obj');");
    let triangles = |included: &str| {
        home.write("parts/b.obj", included);
        serde_json::from_slice::<serde_json::Value>(&info(&home, "parts/a.step").stdout).unwrap()["triangles"].as_u64()
    };
    assert_eq!([TRIANGLE, PYRAMID].map(triangles), [Some(1), Some(4)]);
    let cache = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    assert_eq!(home.file(cache).join("viewport3d/converted").read_dir().unwrap().count(), 0);
}
