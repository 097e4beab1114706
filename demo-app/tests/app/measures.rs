//! `check` and `diff`, and the parts of `info`.

use serde_json::{Value, json};

use crate::commands::{ROBOT, command, printed, without_colors};
use crate::{Home, boxes};

pub fn run(home: &Home, arguments: &str) -> (i32, String) {
    let output = command(home, arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn check_has_a_line_for_each_file_and_the_worst_status() {
    let home = boxes();
    let statuses = ["cube.obj pair.obj", "cube.obj open.obj", "gone.obj open.obj"]
        .map(|files| run(&home, &format!("check {files}")).0);
    assert_eq!(statuses, [0, 3, 1]);

    let lines: Vec<Value> =
        run(&home, "check --json gone.obj open.obj pair.obj").1.lines().map(|line| line.parse().unwrap()).collect();
    assert!(lines[0]["error"].as_str().unwrap().contains("cannot be read"));
    let keys = "file watertight open_edges holes non_manifold_edges misoriented_edges degenerate_triangles inside_out shells overhang_area";
    let values = |line: &Value| keys.split(' ').map(|key| line[key].clone()).collect::<Value>();
    assert_eq!(values(&lines[1]), json!(["open.obj", false, 4, 1, 0, 0, 0, false, 1, 0.0]));
    assert_eq!(values(&lines[2]), json!(["pair.obj", true, 0, 0, 0, 0, 0, false, 2, 0.0]));
    assert_eq!(run(&home, "check --json --up x pair.obj").1.parse::<Value>().unwrap()["overhang_area"], 60.0);
}

#[test]
fn check_says_where_a_hole_is_and_speaks_in_millimetres() {
    let home = boxes();
    home.write("arm.urdf", ROBOT);
    assert!(run(&home, "check open.obj").1.contains("hole: 4 edges, 10 units across, at 5, 10, 5 units\n"));
    assert!(run(&home, "check arm.urdf").1.contains("2000 x 200 x 200 mm"));
}

#[test]
fn diff_has_its_distances_and_status() {
    let home = boxes();
    let report =
        |files: &str| printed(command(&home, &format!("diff --json {files}")).output()).parse::<Value>().unwrap();
    let [same, taller, without_post] =
        ["cube.obj cube.obj", "cube.obj tall.obj", "cube.obj pair.obj --hide post"].map(report);
    assert_eq!(json!([same["identical"], same["mean_distance"], without_post["identical"]]), json!([true, 0.0, true]));
    assert_eq!(json!([taller["identical"], taller["max_distance"]]), json!([false, 2.0]));
    assert_eq!(run(&home, "diff cube.obj cube.obj --exit-code"), (0, "identical\n".into()));
    assert_eq!(
        ["tall.obj", "gone.obj"].map(|after| run(&home, &format!("diff --exit-code cube.obj {after}")).0),
        [3, 1]
    );
}

#[test]
fn diff_draws_both_models_or_their_distance() {
    let home = boxes();
    let picture = |options: &str| {
        printed(command(&home, &format!("diff cube.obj tall.obj --size 80x24 -o a.txt {options}")).output());
        without_colors(&std::fs::read_to_string(home.file("a.txt")).unwrap())
    };
    let overlaid = picture("");
    let beside = picture("--side-by-side");
    assert!(overlaid.contains("distance") && overlaid.contains("differ by up to 2,"), "{overlaid}");
    assert!(beside.contains("before: cube.obj") && beside.contains("after: tall.obj"), "{beside}");
}

#[test]
fn info_lists_the_parts() {
    let info: Value = run(&boxes(), "info pair.obj --json").1.parse().unwrap();
    let expected = json!([{ "name": "cube", "parent": null, "triangles": 12 }, { "name": "post", "parent": null, "triangles": 12 }]);
    assert_eq!(info["parts"], expected);
}
