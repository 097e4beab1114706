//! What a script can rely on: a verdict covers the whole file, no option is ignored, and nothing is lost or leaked.

use serde_json::{Value, json};

use crate::commands::{ROBOT, command};
use crate::measures::run;
use crate::{Home, PYRAMID, boxes, cuboid};

fn report(home: &Home, arguments: &str) -> (i32, Value) {
    let (status, text) = run(home, &format!("{arguments} --json"));
    (status, text.parse().unwrap())
}

pub fn kits() -> Home {
    let home = boxes();
    let [cube, open, tall, pair] = ["cube", "open", "tall", "pair"]
        .map(|name| std::fs::read_to_string(home.file(&format!("{name}.obj"))).unwrap());
    home.write_zip("kit.zip", &[("v1/body.obj", &pair), ("v1/lid.obj", &cube), ("v1/read me.txt", "Print it")]);
    home.write_zip("same.zip", &[("v2/lid.obj", &cube), ("v2/body.obj", &pair)]);
    home.write_zip("taller.zip", &[("body.obj", &pair), ("lid.obj", &tall)]);
    home.write_zip("holed.zip", &[("body.obj", &pair), ("lid.obj", &open), ("bad.obj", "f 1 2 3\n")]);
    home.write_zip("broken.zip", &[("body.obj", &pair), ("lid.obj", "f 1 2 3\n")]);
    home.write_zip("lidless.zip", &[("body.obj", &pair)]);
    home.write_zip("with_cad.zip", &[("body.obj", &pair), ("lid.iges", "S      1")]);
    home.write_zip("with_amf.zip", &[("body.obj", &pair), ("lid.amf", "<amf/>")]);
    home.write("part.urdf", &ROBOT.replace(r#"<link name="base"/>"#, &link_with("gone.obj")));
    home
}

fn link_with(mesh: &str) -> String {
    format!(r#"<link name="base"><visual><geometry><mesh filename="{mesh}"/></geometry></visual></link>"#)
}

#[test]
fn check_covers_every_model_of_a_zip_file_and_names_what_it_cannot() {
    let home = kits();
    home.write_zip(
        "robot.zip",
        &[("r.urdf", &ROBOT.replace(r#"<link name="base"/>"#, &link_with("a.obj"))), ("a.obj", PYRAMID)],
    );
    for (file, status, omission) in [
        ("kit.zip", 0, ""),
        ("robot.zip", 0, ""),
        ("holed.zip", 3, "bad.obj"),
        ("broken.zip", 1, "lid.obj"),
        ("with_cad.zip", 1, "lid.iges"),
        ("with_amf.zip", 1, "lid.amf"),
        ("part.urdf", 1, "gone.obj"),
    ] {
        let (found, json) = report(&home, &format!("check {file}"));
        assert_eq!((found, &json["sound"]), (status, &json!(status == 0)), "{file}");
        assert!(json["omissions"][0].as_str().unwrap_or_default().contains(omission), "{json}");
    }
    let json = report(&home, "check holed.zip").1;
    assert_eq!(
        json!([json["holes"], json["models"][1]["file"], json["models"][1]["holes"]]),
        json!([1, std::path::Path::new("holed.zip").join("lid.obj"), 1])
    );
    assert!(run(&home, "check part.urdf").1.starts_with("part.urdf: incomplete\n"));
}

#[test]
fn diff_matches_the_models_of_zip_files_by_name() {
    let home = kits();
    for (files, statuses, words) in [
        ("kit.zip same.zip", [0, 0], "identical"),
        ("lidless.zip pair.obj", [0, 0], "identical"),
        ("kit.zip taller.zip", [0, 3], "lid.obj: they differ by up to 2,"),
        ("kit.zip lidless.zip", [0, 3], "lid.obj: only before"),
        ("kit.zip broken.zip", [1, 1], "not compared: lid.obj: after: line 1"),
        ("with_amf.zip with_amf.zip", [1, 1], "not compared: lid.amf"),
        ("with_cad.zip pair.obj", [1, 1], "without lid.iges"),
        ("kit.zip pair.obj", [1, 1], "without lid.obj"),
        ("part.urdf part.urdf", [1, 1], "gone.obj"),
        ("part.urdf cube.obj", [1, 3], "gone.obj"),
    ] {
        let (status, text) = run(&home, &format!("diff {files}"));
        let (strict, json) = report(&home, &format!("diff --exit-code {files}"));
        assert!([status, strict] == statuses && text.contains(words), "{files}: {status}, {strict}, {text}");
        assert_eq!((&json["identical"], json["warnings"] != json!([])), (&json!(strict == 0), status == 1), "{files}");
    }
}

#[test]
fn diff_and_check_take_the_layers_and_the_pose_that_are_asked_for() {
    let print = |length: u32| format!("M83\nG0 Z1\nG1 X9 E1\nG0 X0 Z2\nG1 X{length} E1\n");
    let other_way = ROBOT.replace(r#"xyz="0 0 1""#, r#"xyz="0 0 -1""#);
    let home = Home::with(&[("a.gcode", &print(9)), ("b.gcode", &print(5)), ("a.urdf", ROBOT), ("b.urdf", &other_way)]);
    let statuses = ["a.gcode b.gcode", "a.gcode b.gcode --layer 1", "a.urdf b.urdf", "a.urdf b.urdf --joint turn=90"];
    assert_eq!(statuses.map(|arguments| run(&home, &format!("diff --exit-code {arguments}")).0), [3, 0, 0, 3]);
    for (options, more) in [("--check", "--joint turn=90"), ("--views", "--yaw 100"), ("--views", "--pitch -30")] {
        let [plain, changed] =
            ["", more].map(|more| run(&home, &format!("render a.urdf --size 80x30 {options} {more}")));
        assert!(
            plain.0 == 0 && changed.0 == 0 && plain.1.replace("isometric", "") != changed.1.replace("free", ""),
            "{more}"
        );
    }
}

#[test]
fn an_option_that_cannot_apply_is_a_usage_error() {
    let home = boxes();
    for (arguments, option) in [
        ("render cube.obj --check --color-by height", "--color-by"),
        ("render cube.obj --views --fov 20", "--fov"),
        ("render cube.obj --views --projection perspective", "--projection"),
        ("render cube.obj -o a.png --color 16", "--color"),
        ("render cube.obj --projection orthographic --fov 20", "--fov"),
        ("render cube.obj -o a.png --low-bandwidth", "--low-bandwidth"),
        ("diff cube.obj tall.obj --time 1", "--time"),
        ("diff cube.obj tall.obj --layer 1", "--layer"),
        ("diff cube.obj tall.obj --json --yaw 10", "--yaw"),
        ("diff cube.obj tall.obj --side-by-side", "--side-by-side"),
        ("diff cube.obj tall.obj -o a.png --color-by height", "--color-by"),
    ] {
        let output = command(&home, arguments).output().unwrap();
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(option),
            "{arguments}"
        );
    }
}

#[test]
fn samples_replaces_no_file() {
    let home = Home::with(&[("mine/knot.obj", PYRAMID)]);
    assert_eq!(["new", "new", "mine"].map(|folder| run(&home, &format!("samples {folder}")).0), [0, 0, 1]);
    assert!(
        std::fs::read_to_string(home.file("mine/knot.obj")).unwrap() == PYRAMID && home.file("mine/rat.glb").exists()
    );
}

/// A model in `downloads` that names a material library in `name`, beside that.
pub fn prying(name: &str) -> Home {
    let model = format!("mtllib ../{name}/a.mtl\nusemtl red\n{}", cuboid("cube", [1.0; 3], 0.0));
    Home::with(&[("downloads/a.obj", &model), (&format!("{name}/a.mtl"), "newmtl red\nKd 1 0 0")])
}

#[test]
fn the_home_folder_is_no_models_project() {
    let home = prying("Images");
    let warnings = |options: &str| report(&home, &format!("info downloads/a.obj {options}")).1["warnings"].to_string();
    assert!(warnings("").contains("--allow-folder"));
    assert_eq!(warnings("--allow-folder Images"), "[]");
}
