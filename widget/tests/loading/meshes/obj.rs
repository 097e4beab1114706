//! OBJ and MTL.

use ratatui_viewport3d::Model;
use ratatui_viewport3d::load::LoadErrorKind::*;

use crate::*;

const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
pub const TEXTURED: &str = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n\
                            vn 0 0 1\nusemtl paint\nf 1/1/1 2/2/1 3/3/1 4/4/1\n";

fn painted(statements: &str) -> Model {
    let library = format!("newmtl paint\n{statements}\n");
    load_among("a.obj", TEXTURED, &[("a.mtl", library.as_bytes()), ("my image.png", &png(PATTERN))]).unwrap()
}

#[test]
fn every_way_to_write_a_square_gives_the_square() {
    let texts = [
        format!("{CORNERS}f -4 -3 -2 -1\n"),
        format!("f 1 2 3 4\n{CORNERS}"),
        format!("{CORNERS}f 1 2 \\\n 3 4 # a comment\n"),
        format!("# C:\\\n{CORNERS}f\t1\t2  3 4  \n"),
        format!("{CORNERS}vt 0.5\nvn nan 0 -1.#IND\nf 1/1 2/1 3/1\nf 1//1 3//1 4//1\n"),
        format!("{CORNERS}o\ng\nusemtl\ns off\nf 1/ 2/ 3/ 4/\n"),
        "v 0 0 0 2\nv 1 0 0 2\nv 1 1 0 2\nv 0 1 0 2\nf 1 2 3 4\n".into(),
        "v 0,0 0,0 0\nv 1,0 0 0\nv 1,0 1,0 0\nv 0 1,0 0\nf 1 2 3 4\n".into(),
        "v 0 0 0\nv 1 0 0\nv 1 1 0\nf -3 -2 -1\nv 0 1 0 # last\nf 1 -2 -1\n".into(),
    ];
    for bytes in texts.map(Vec::from).into_iter().chain(savings(&format!("{CORNERS}f 1 2 3 4\n"))) {
        assert_eq!(shape(&load("a.obj", &bytes)), ([2, 0, 0], 1.0), "{}", String::from_utf8_lossy(&bytes));
    }
    assert_eq!(shape(&load("a.obj", [b"# Gr\xfc\xdfe\n", CORNERS.as_bytes(), b"f 1 2 3 4\n"].concat())).1, 1.0);
}

#[test]
fn a_concave_polygon_keeps_its_area_from_any_first_corner() {
    let mut corners = ["v 0 0 0", "v 0 3 0", "v 0 3 1", "v 0 1 1", "v 0 1 3", "v 0 0 3"];
    for _ in 0..6 {
        corners.rotate_left(1);
        assert_eq!(shape(&load("a.obj", corners.join("\n") + "\nf 1 2 3 4 5 6\n")), ([4, 0, 0], 5.0));
    }
}

#[test]
fn lines_points_and_lone_vertices_count() {
    assert_eq!(shape(&load("a.obj", format!("{CORNERS}f 1 2 3\nl 1 2 3 4\np 1 4\n"))).0, [1, 3, 2]);
    assert_eq!(shape(&load("a.obj", CORNERS)).0, [0, 0, 4]);
}

#[test]
fn vertex_colours_count_to_1_or_to_255() {
    for color in [" 0.2 1 0\n", " 51 255 0\n"] {
        assert_eq!(quarters(load("a.obj", CORNERS.replace('\n', color) + "f 1 2 3 4\n")), [LIME; 4]);
    }
}

#[test]
fn map_coordinates_keep_their_detail() {
    let model =
        load("a.obj", "v 512000.00 5400000.00 0\nv 512000.01 5400000.00 0\nv 512000.00 5400000.02 0\nf 1 2 3\n");
    assert!((model.facts().area - 1e-4).abs() < 1e-9);
    assert!((model.facts().bounds.unwrap()[1][1] - 5_400_000.02).abs() < 1e-6);
}

#[test]
fn each_material_takes_its_faces() {
    let text = format!("usemtl dark red\nmtllib a.mtl b.mtl\n{CORNERS}f 1 2 3\nusemtl blue\nf 1 3 4\n");
    let files: [(&str, &[u8]); 2] =
        [("a.mtl", b"newmtl dark red\r\nKd 1 0 0\r\n"), ("b.mtl", b"newmtl blue\nkd 0 0 1")];
    let [top_left, .., bottom_right] = quarters(load_among("a.obj", text, &files).unwrap());
    assert_eq!([top_left, bottom_right], [BLUE, RED]);
}

#[test]
fn material_values_read_as_exporters_mean_them() {
    assert_eq!(painted("Kd 0.5\nKa\nNs").materials()[0].diffuse(), Some([0.5; 3]));
    for (statements, opacity) in [("d 0.25", 0.25), ("Tr 0.25", 0.75), ("Tr 0.9\nd 0.5", 0.5), ("Tr 1", 1.0)] {
        assert_eq!(painted(statements).materials()[0].opacity(), opacity, "{statements}");
    }
    assert_warns(&painted("d 0"), "fully clear");
    assert_warns(&painted("Kd spectral red.rfl"), "a.mtl:2");
}

#[test]
fn a_texture_is_upright_and_follows_its_options() {
    assert_eq!(quarters(painted("map_Kd my image.png")), PATTERN);
    assert_eq!(quarters(painted("map_Kd -bm 1 -o 0.5 0 0 -s 1 1 my image.png")), [GREEN, RED, WHITE, BLUE]);
}

#[test]
fn a_missing_companion_is_a_warning_and_the_shape_shows() {
    for (model, name) in
        [(load_among("a.obj", TEXTURED, &[]).unwrap(), "a.mtl"), (painted("map_Kd gone.png"), "gone.png")]
    {
        assert_warns(&model, name);
        assert_eq!(shape(&model).1, 1.0);
    }
    assert_warns(&load_among("a.obj", format!("{CORNERS}f 1 2 3\ncurv 0 1 1 2\n"), &[]).unwrap(), "curv");
}

#[test]
fn companions_are_found_despite_the_authors_machine() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("Maps")).unwrap();
    std::fs::write(folder.path().join("Maps/Wood.png"), png(PATTERN)).unwrap();
    std::fs::write(folder.path().join("a.obj"), TEXTURED).unwrap();
    let textures = |name: &str| {
        std::fs::write(folder.path().join("A.MTL"), format!("newmtl paint\nmap_Kd {name}\n")).unwrap();
        Model::load(folder.path().join("a.obj")).unwrap().facts().textures
    };
    for name in [r"Maps\Wood.png", "maps/wood.PNG", r"C:\Work\Chair\maps\wood.png", "/gone/chair/Maps/Wood.png"] {
        assert_eq!(textures(name), 1, "{name}");
    }
    for name in ["Maps", "https://example.invalid/Maps/Wood.png"] {
        assert_eq!(textures(name), 0, "{name}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    assert_refused("a.obj", format!("{CORNERS}f 1 2 5\n"), Invalid, ":5: face uses vertex 5, but the file has 4");
    assert_refused("a.obj", format!("{CORNERS}f 0 1 2\n"), Invalid, "counted from 1");
    assert_refused("a.obj", format!("{CORNERS}f 1 2 99999999999999999999999\n"), Invalid, ":5:");
    assert_refused("a.obj", "v 0 0 0\r\nv 1 x 0\r\n", Invalid, ":2: \"x\" is not a number");
    assert_refused("a.obj", format!("{CORNERS}f 1 2 3\nf 1 3"), Truncated, ":6:");
}

#[test]
fn norm_is_a_normal_map_and_bump_is_one_too_or_else_holds_heights() {
    let obj = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
    let normal = |statement: &str, image: &[u8]| {
        let mtl = format!("newmtl a\n{statement} a.png\n");
        normal_of(load_among("a.obj", obj, &[("a.mtl", mtl.as_bytes()), ("a.png", image)]).unwrap())
    };
    for statement in ["norm", "bump", "map_Bump -bm 1.000000"] {
        assert_eq!(normal(statement, &png([[166, 128, 249, 255]; 4])), [3, 0, 10], "{statement}");
    }
    assert_eq!(normal("map_Bump -bm 0.5", &png([LEANING; 4])), [4, 0, 9]);

    // It rises to the right and to the top.
    let mut ramp = io::Cursor::new(Vec::new());
    let heights = image::GrayImage::from_fn(16, 16, |x, y| [(8 * x + 8 * (15 - y)) as u8].into());
    heights.write_to(&mut ramp, image::ImageFormat::Png).unwrap();
    let [x, y, _] = normal("bump -bm 50", ramp.get_ref());
    assert!(x < -1 && y < -1, "{x} {y}");
}

/// A row of unit squares, as a scanner writes them.
pub fn strip(squares: usize) -> String {
    let vertices: String = (0..=squares).map(|x| format!("v {x}.0 0.0 0.0\nv {x}.0 1.0 0.0\n")).collect();
    let square = |first: usize| format!("f {first} {0} {1}\nf {1} {0} {2}\n", first + 2, first + 1, first + 3);
    vertices + &(0..squares).map(|x| square(2 * x + 1)).collect::<String>()
}

#[test]
fn long_runs_of_plain_lines_are_read_as_any_others() {
    let text = strip(9000);
    let parted =
        text.replace("f 5001 ", "usemtl b\nf 5001 ").replace("f 9001 9003 9002", "f 9001 9003 9002 # odd\nusemtl");
    for text in [text.replace('\n', "\r\n"), text.replace('\n', " \n"), parted, text.clone()] {
        assert_eq!(shape(&load_among("a.obj", text, &[]).unwrap()), ([18_000, 0, 0], 9000.0));
    }
    assert_eq!(load("a.obj", &text).facts().vertices, 18_002);
    assert_refused("a.obj", text.replace("v 6000.0 1.0", "v 6000.0 1.0.0"), Invalid, "a.obj:12002: ");
    assert_refused("a.obj", text.replace("f 3 5 4", "f 3 5 18003"), Invalid, "a.obj:18005: face uses vertex 18003");
}

#[test]
fn a_large_concave_polygon_is_filled_exactly() {
    let teeth = (0..500).rev().flat_map(|tooth| [(2, 3), (1, 3), (1, 1), (0, 1)].map(|(x, y)| (2 * tooth + x, y)));
    let corners: String = [(0, 0), (1000, 0)].into_iter().chain(teeth).map(|(x, y)| format!("v {x} {y} 0\n")).collect();
    let face: String = (1..=2002).map(|corner| format!(" {corner}")).collect();
    assert_eq!(shape(&load("a.obj", format!("{corners}f{face}\n"))), ([2000, 0, 0], 2000.0));
}

#[test]
fn kd_is_srgb_unless_blender_wrote_it() {
    assert_eq!(quarters(painted("Kd 0.2 1 0")), [LIME; 4]);
    let library = b"# Blender 4.2 MTL File\n\nnewmtl paint\nKd 0.0331 1 0";
    assert_eq!(quarters(load_among("a.obj", TEXTURED, &[("a.mtl", library)]).unwrap()), [LIME; 4]);
}

#[test]
fn a_hash_in_a_name_is_part_of_it_and_a_comment_is_not() {
    let library = b"newmtl Map #1\nKd 1 0 0\nnewmtl Map #2 # second\nmap_Kd Map #2.png #tiles\nnewmtl red\nKd 1 0 0\n";
    let files = [("a.mtl", &library[..]), ("Map #2.png", &png(PATTERN))];
    for (name, colors) in [("Map #1", [RED; 4]), ("Map #2", PATTERN), ("red #warm", [RED; 4])] {
        assert_eq!(quarters(load_among("a.obj", TEXTURED.replace("paint", name), &files).unwrap()), colors, "{name}");
    }
}

#[test]
fn zbrush_has_colours_in_comments_and_a_nul_at_the_end() {
    let text = format!("{CORNERS}#MRGB ff33ff00ff33ff00\n#MRGB 0033ff00ff33ff00\nf 1 2 3 4\n\0");
    assert_eq!(quarters(load("a.obj", text)), [LIME; 4]);
}

#[test]
fn a_texture_is_not_multiplied_by_vertex_colours() {
    let text = TEXTURED.replace(CORNERS, &CORNERS.replace('\n', " 0.5 0.5 0.5\n"));
    let files = [("a.mtl", &b"newmtl paint\nmap_Kd a.png"[..]), ("a.png", &png(PATTERN))];
    assert_eq!(quarters(load_among("a.obj", text, &files).unwrap()), PATTERN);
}
