//! Tables of points, as spreadsheets, surveyors and sensors write them.

use ratatui_viewport3d::load::LoadErrorKind::*;
use ratatui_viewport3d::model::Unit;
use ratatui_viewport3d::{Format, WarningKind};

use crate::*;

const BOUNDS: Option<[[f64; 3]; 2]> = Some([[1.5, 20.25, -3.0], [3.5, 23.25, -2.0]]);

/// Twelve rows after `header`, with `{x}`, `{y}`, `{z}` and the row's number `{n}` filled in.
fn table(header: &str, row: &str) -> String {
    let fill = |number: u8| {
        let [x, y, z] =
            [(1.5, number % 3), (20.25, number / 3), (-3.0, number % 2)].map(|(first, step)| first + f64::from(step));
        let values = [("{x}", x), ("{y}", y), ("{z}", z), ("{-z}", -z), ("{n}", number.into())];
        values.iter().fold(format!("{row}\n"), |row, (place, value)| row.replace(place, &value.to_string()))
    };
    header.to_owned() + &(0..12).map(fill).collect::<String>()
}

#[test]
fn names_tell_the_position_wherever_it_stands() {
    for (header, row) in [
        ("No,X (m),Y (m),Z (m)\n", "{n},{x},{y},{z}"),
        ("No X [m] Y [m] Z [m]\n", "{n} {x} {y} {z}"),
        ("t;x_mm;y_mm;z_mm\n", "0,{n};{x};{y};{z}"),
        ("stamp,vel.x,vel.y,vel.z,pose.position.x,pose.position.y,pose.position.z\n", "{n},7,8,9,{x},{y},{z}"),
        ("time\tPosX\tPosY\tPosZ\n", "12:00:{n}\t{x}\t{y}\t{z}"),
        ("# timestamp tx ty tz qx qy qz qw\n", "{n} {x} {y} {z} 0 0 0 1"),
        ("P,N,E,Z,D\n", "{n},{y},{x},{z},oak"),
        ("Point,Northing,Easting,Ortho Height\n", "{n},{y},{x},{z}"),
        ("north,east,down\n", "{y},{x},{-z}"),
        ("\"heat\",\"Points:0\",\"Points:1\",\"Points:2\"\n", "5,{x},{y},{z}"),
        ("name,x,y,z\n", "\"1, 2, \"\"3\"\"\nand 4\",\"{x}\",{y},{z}"),
        ("name x y z\n", "\"post 1 2 3\" {x} {y} {z}"),
        ("Site 7\n\n\"x\",\"y\",\"z\"\n", "\"{n}\",{x},{y},{z}"),
        ("id,x,y,z\n-,m,m,m\n", "{n},{x},{y},{z},"),
        ("# columns: z y x\n", "{z} {y} {x}"),
        ("# ID, X, Y, Z, ERROR, TRACK[] as (IMAGE, POINT)\n# 12 points\n", "7 {x} {y} {z} 0.5"),
        ("Point No   X   Y   Z\n", "7 {x} {y} {z}"),
        ("ITEM: ATOMS id type x y z\n", "7 1 {x} {y} {z}"),
        ("X Y Z Return Number\n", "{x} {y} {z} 1"),
        ("# all the points are given as x y z\n", "{x} {y} {z} 9 8 7"),
        ("laser,Points_m_XYZ:0,Points_m_XYZ:1,Points_m_XYZ:2\n", "7,{x},{y},{z}"),
    ] {
        for bytes in savings(&table(header, row)) {
            let facts = load("a.csv", bytes).facts();
            assert_eq!((facts.points, facts.bounds), (12, BOUNDS), "{header}");
        }
    }
    let mixed = load("a.csv", "x (m),y (m),z (mm)\n1,2,3000\n");
    assert_eq!((mixed.unit(), mixed.facts().bounds), (Some(Unit::Meter), Some([[1.0, 2.0, 3.0]; 2])));
}

#[test]
fn units_may_have_a_line_of_their_own() {
    for header in ["n,x,y,z\n,in,in,in\n", "n,x,y,z\n[-],[in],[in],[in]\n"] {
        assert_eq!(load("a.csv", table(header, "{n},{x},{y},{z}")).unit(), Some(Unit::Inch), "{header}");
    }
}

#[test]
fn thousands_may_be_set_apart() {
    for text in ["x,y,z\n\"-1,014.5\",\"2,000,000.25\",3\n", "x;y;z\n-1.014,5;2\u{a0}000\u{a0}000,25;3\n"] {
        assert_eq!(load("a.csv", text).facts().bounds, Some([[-1014.5, 2_000_000.25, 3.0]; 2]), "{text}");
    }
}

#[test]
fn the_numbers_of_a_surveys_points_may_come_in_any_order() {
    let rows = ["101,1.5,2.5,3.5", "7,4.5,0.5,3.25", "7,2.5,1.5,3.75"];
    let survey = load_among("a.csv", rows.join("\n"), &[]).unwrap();
    assert_eq!(survey.facts().bounds, Some([[1.5, 0.5, 3.25], [4.5, 2.5, 3.75]]));
    assert_refused("a.csv", rows.map(|row| format!("3,{row}\n")).concat(), NotAModel, "may be a label or a coordinate");
}

#[test]
fn names_without_a_position_are_listed_and_never_guessed_at() {
    for names in [
        "time, heat, wind",
        "lat, lon, alt",
        "acc_x, acc_y, acc_z",
        "left_x, left_y, left_z, right_x, right_y, right_z",
    ] {
        let row = vec!["{x}"; names.split(',').count()].join(",");
        assert_refused("a.xyz", table(&format!("{names}\n"), &row), NotAModel, names);
    }
}

#[test]
fn without_names_a_label_a_count_or_a_time_may_come_first() {
    for row in ["post {x} {y} {z}", "old post,2024-05-01 10:00:{n},{x},{y},{z}", "{x} {y} {z} {n}"] {
        assert_eq!(load("a.xyz", table("# from the yard\n", row)).facts().bounds, BOUNDS, "{row}");
    }
    for row in ["{n},{x},{y},{z}", "{n}.5 {x} {y} {z} 9", "{n},17000000{n}.5,{x},{y},{z}", "{n} {x} {y} {z} 9 8 7"] {
        let model = load_among("a.xyz", table("", row), &[]).unwrap();
        assert_eq!(model.facts().bounds, BOUNDS, "{row}");
        assert!(model.warnings_with_kinds().map(|warning| warning.kind).eq([WarningKind::Ambiguous]));
    }
    assert_refused("a.xyz", table("", "{n}.{n},{x},{y},{z}"), NotAModel, "may be a time or a coordinate");
}

#[test]
fn a_row_without_its_height_is_no_point() {
    for (row, last) in
        [("{x},{y},{z},77", "2,21,,77\n"), ("{x}\t{y}\t{z}\t77", "2\t21\t\t77\n"), ("{x} {y} {z} 77", "2 21 77\n")]
    {
        let model = load_among("a.xyz", table("", row) + last, &[]).unwrap();
        assert_eq!(model.facts().bounds, BOUNDS, "{row}");
        assert!(model.omissions()[0].contains("line 13"));
    }
}

#[test]
fn only_a_table_of_points_counts_as_a_model() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, expected) in [
        ("scan.csv", table("", "{x},{y},{z}").repeat(99), Some(Format::Xyz)),
        ("scan.TXT", table("x y z\n", "{x} {y} {z}"), Some(Format::Xyz)),
        ("sales.csv", table("day,sold,left\n", "{n},{x},{y}"), None),
        ("notes.txt", table("", "Print {n} of them at {x} or {y} degrees, and let them cool"), None),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
        assert_eq!(Format::of_file(folder.path().join(name)), expected, "{name}");
    }
}

pub const PTX: &str = "3\n1\n10 0 0\n0 1 0\n-1 0 0\n0 0 1\n0 1 0 0\n-1 0 0 0\n0 0 1 0\n10 0 0 1\n\
                       1 0 0 0.5 255 0 0\n0 0 0 0.5 0 0 0\n2 0 3 0.7 0 255 0\n";

#[test]
fn each_scan_of_a_ptx_file_has_its_own_pose() {
    let facts = load("a.ptx", PTX.to_owned() + &PTX.replace("10 0 0", "20 0 0")).facts();
    assert_eq!((facts.points, facts.bounds), (4, Some([[10.0, 1.0, 0.0], [20.0, 2.0, 3.0]])));
    assert_refused("a.ptx", PTX.replacen('3', "4", 1), Truncated, "inside a scan");
}
