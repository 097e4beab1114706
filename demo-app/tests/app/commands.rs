//! The commands that print and end.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

use crate::{BINARY, Home, PYRAMID};

pub fn command(home: &Home, arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace()).env_clear().envs(home.environment()).current_dir(home.path());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[track_caller]
pub fn printed(output: std::io::Result<Output>) -> String {
    let output = output.unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(0), ""));
    String::from_utf8(output.stdout).unwrap()
}

fn pyramid() -> Home {
    Home::with(&[("a.obj", PYRAMID), ("bad.obj", "v 0 0 0\nf 1 2 \x1b[2J\n")])
}

/// Fails on any escape sequence but a colour.
pub fn without_colors(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let after_color = |piece: &'_ str| {
        let codes =
            piece.strip_prefix('[').unwrap().trim_start_matches(|code: char| code.is_ascii_digit() || code == ';');
        codes.strip_prefix('m').unwrap().to_owned()
    };
    pieces.next().unwrap().to_owned() + &pieces.map(after_color).collect::<String>()
}

#[test]
fn render_prints_exactly_its_size_in_colour() {
    let home = pyramid();
    let mut in_fzf = command(&home, "render a.obj");
    in_fzf.env("FZF_PREVIEW_COLUMNS", "31").env("FZF_PREVIEW_LINES", "9");
    for text in [printed(command(&home, "render a.obj --size 31x9").output()), printed(in_fzf.output())] {
        assert!(text.contains("38;2;") && ["[39", "[49", "[27"].iter().all(|undoing| !text.contains(undoing)));
        assert_eq!(without_colors(&text).lines().map(|line| line.chars().count()).collect::<Vec<_>>(), [31; 9]);
    }
    let plain = printed(command(&home, "render a.obj --size 31x9").env("NO_COLOR", "1").output());
    assert!(!plain.contains('\x1b') && plain.contains(['░', '▒', '▓']));
}

#[test]
fn a_dash_reads_standard_input() {
    let home = pyramid();
    let mut child = command(&home, "render - --size 20x8").spawn().unwrap();
    child.stdin.take().unwrap().write_all(PYRAMID.as_bytes()).unwrap();
    assert_eq!(printed(child.wait_with_output()), printed(command(&home, "render a.obj --size 20x8").output()));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let home = pyramid();
    let mut child = command(&home, "render a.obj --size 900x300 --quality fast").spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(printed(child.wait_with_output()), "");
}

#[test]
fn a_png_has_its_size_and_background() {
    let home = pyramid();
    printed(command(&home, "render a.obj --size 64x48 --background #102030 --output a.png").output());
    let image = image::open(home.file("a.png")).unwrap().into_rgba8();
    assert_eq!((image.dimensions(), image[(0, 0)].0), ((64, 48), [16, 32, 48, 255]));
    assert_ne!(image[(32, 30)], image[(0, 0)]);
}

#[test]
fn info_and_bench_have_their_keys() {
    let home = pyramid();
    let report = |arguments| serde_json::from_str::<Value>(&printed(command(&home, arguments).output())).unwrap();
    let info = report("info a.obj --json");
    let found = ["format", "triangles", "lines", "points", "bounds", "textures", "materials", "animations", "warnings"]
        .map(|key| &info[key]);
    assert_eq!(json!(found), json!(["obj", 4, 0, 0, [[0.0, 0.0, 0.0], [1.0, 1.0, 1.0]], 0, [], [], []]));
    assert!((info["volume"].as_f64().unwrap() - 1.0 / 6.0).abs() < 1e-12);
    assert!((info["area"].as_f64().unwrap() - 1.5 - 0.75f64.sqrt()).abs() < 1e-12);

    let bench = report("bench a.obj --frames 3 --threads 2 --size 40x12 --json");
    assert!(["median_ms", "p99_ms", "bytes_per_frame"].iter().all(|key| bench[key].as_f64() > Some(0.0)));
}

#[test]
fn failures_have_their_status_and_cause() {
    let cases = [
        ("render bad.obj", 1, "bad.obj:2"),
        ("info gone\x1b[2J.obj", 1, "cannot be read"),
        ("render a.obj --glyphs \x1b]0;x\x07", 2, "blocks"),
        ("render a.obj --size 0x3", 2, "80x24"),
        ("render a.obj --cell-aspect nan", 2, "0.5 to 4"),
        ("--yaw 10 render a.obj", 2, "after `render`"),
        ("a.obj", 2, "viewport3d render"),
    ];
    for (arguments, status, words) in cases {
        let output = command(&pyramid(), arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{arguments}");
        assert!(message.contains(words) && !message.contains(['\x1b', '\x07']), "{message}");
    }
}

#[test]
fn a_cause_is_named_once() {
    for arguments in ["info gone.obj", "check gone.obj", "diff a.obj gone.obj --json"] {
        let message = String::from_utf8(command(&pyramid(), arguments).output().unwrap().stderr).unwrap();
        assert_eq!(message.matches("os error").count(), 1, "{message}");
    }
}

#[test]
fn the_shipped_man_page_and_completions_are_current() {
    let files = [
        ("man", "viewport3d.1"),
        ("completions bash", "viewport3d.bash"),
        ("completions zsh", "_viewport3d"),
        ("completions fish", "viewport3d.fish"),
    ];
    for (arguments, name) in files {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("share").join(name);
        let current = printed(command(&pyramid(), arguments).output());
        if std::env::var_os("UPDATE_GOLDEN").is_some() {
            std::fs::write(&path, &current).unwrap();
        }
        let shipped = std::fs::read_to_string(path).unwrap();
        assert!(shipped.lines().eq(current.lines()), "{name} is out of date: run the tests with UPDATE_GOLDEN=1");
    }
}

/// The covered share of a small PNG of the pyramid.
fn picture(home: &Home, options: &str) -> f32 {
    printed(command(home, &format!("render a.obj --size 60x60 -o a.png {options}")).output());
    let image = image::open(home.file("a.png")).unwrap().into_rgba8();
    image.pixels().map(|pixel| f32::from(pixel[3]) / 255.0).sum::<f32>() / 3600.0
}

#[test]
fn a_section_keeps_what_is_below_a_coordinate_or_a_share() {
    let home = Home::with(&[("a.obj", &PYRAMID.replace("v 0 1 0", "v 0 4 0"))]);
    let [whole, by_value, by_share, nothing] =
        ["", "--section y=1", "--section Y=25%", "--section y=-1"].map(|option| picture(&home, option));
    assert!(
        by_value == by_share && (0.3 * whole..0.7 * whole).contains(&by_value) && nothing == 0.0,
        "{whole} {by_value}"
    );
    for wrong in ["w=1", "z", "z=101%", "z=nan"] {
        let output = command(&home, &format!("render a.obj --section {wrong}")).output().unwrap();
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("z=12.5"),
            "{wrong}"
        );
    }
}

#[test]
fn each_option_of_the_picture_changes_it() {
    let home = pyramid();
    let cells = |options: &str| printed(command(&home, &format!("render a.obj --size 60x20 {options}")).output());
    assert_ne!(cells("--grid"), cells(""));
    assert_ne!(cells("--grid --shadows"), cells("--grid"));
    assert_ne!(cells("--shading points --point-size 16"), cells("--shading points"));
    assert_ne!(cells("--up -y"), cells("--up=-z"));
    assert_ne!(cells("--fit view"), cells(""));
    home.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\n");
    assert!(cells("--cavity off") != cells("") && cells("--cavity on") == cells(""));
}

#[test]
fn render_says_that_text_has_no_pixels() {
    let output = command(&pyramid(), "render a.obj --glyphs pixels").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("no pixels"));
}

pub const ROBOT: &str = r#"<robot name="r"><link name="base"/><link name="slide"/>
<link name="arm"><visual><origin xyz="1 0 0"/><geometry><box size="2 0.2 0.2"/></geometry></visual></link>
<joint name="lift" type="prismatic"><parent link="base"/><child link="slide"/><limit lower="0" upper="0.5"/></joint>
<joint name="turn" type="revolute"><parent link="slide"/><child link="arm"/><axis xyz="0 0 1"/>
<limit lower="0" upper="3.14159265"/></joint></robot>"#;

#[test]
fn joints_are_listed_and_set_in_degrees() {
    let turned = ROBOT.replace("<axis", r#"<origin rpy="0 0 1.5707963"/><axis"#);
    let home = Home::with(&[("a.urdf", ROBOT), ("turned.urdf", &turned)]);
    let run = |arguments: &str| command(&home, arguments).output();
    let info: serde_json::Value = serde_json::from_str(&printed(run("info a.urdf --json"))).unwrap();
    let expected = serde_json::json!([
        { "name": "lift", "type": "prismatic", "limits": [0.0, 0.5], "unit": "m" },
        { "name": "turn", "type": "revolute", "limits": [0.0, 180.0], "unit": "deg" },
    ]);
    assert_eq!(info["joints"], expected);

    let [rest, posed, built] = ["a.urdf", "a.urdf --joint turn=90 --joint lift=0", "turned.urdf"]
        .map(|arguments| printed(run(&format!("render --size 30x10 --color none {arguments}"))));
    assert!(posed == built && posed != rest);
    for (wrong, words) in [("knee=1", "it has lift, turn"), ("turn", "elbow=45"), ("turn=nan", "elbow=45")] {
        let output = run(&format!("render a.urdf --joint {wrong}")).unwrap();
        assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(words), "{wrong}");
    }
}
