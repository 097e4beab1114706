//! What `render` draws for scripts, and that it loses no file.

use std::fs;

use image::RgbaImage;

use crate::commands::{command, printed, without_colors};
use crate::{Home, boxes};

fn cells(home: &Home, arguments: &str) -> String {
    without_colors(&printed(command(home, &format!("render --size 100x40 {arguments}")).output()))
}

fn bytes(home: &Home, arguments: &str) -> Vec<u8> {
    let output = command(home, &format!("render --output - {arguments}")).output().unwrap();
    assert!(output.status.success());
    output.stdout
}

fn pixels(home: &Home, arguments: &str) -> RgbaImage {
    image::load_from_memory(&bytes(home, &format!("--size 400x300 {arguments}"))).unwrap().into_rgba8()
}

#[track_caller]
fn assert_wrong_usage(home: &Home, arguments: &str, words: &str) {
    let output = command(home, arguments).output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(words), "{output:?}");
}

#[test]
fn every_annotation_shows_in_cells_and_in_a_png() {
    let home = boxes();
    let plain_cells = cells(&home, "pair.obj");
    let plain_pixels = pixels(&home, "pair.obj");
    let cases = [
        ("--grid", "grid "),
        ("--axes", "z"),
        ("--dimensions", "22"),
        ("--labels", "post"),
        ("--color-by height", "height"),
        ("--check", "sound"),
    ];
    for (option, words) in cases {
        assert!(
            cells(&home, &format!("pair.obj {option}")).contains(words) && !plain_cells.contains(words),
            "{option}"
        );
        assert!(pixels(&home, &format!("pair.obj {option}")) != plain_pixels, "{option}");
    }
    // The colour bar runs from viridis's violet to its yellow, below the model.
    let colored = pixels(&home, "pair.obj --color-by height");
    let in_bar = |color: [u8; 4]| (270..300).any(|y| (0..400).any(|x| colored[(x, y)].0 == color));
    assert!(in_bar([68, 1, 84, 255]) && in_bar([253, 231, 37, 255]));
}

#[test]
fn a_check_keeps_its_labels_and_to_the_colours_that_there_are() {
    let text = printed(command(&boxes(), "render open.obj --check --labels --color none").output());
    assert!(text.contains("#1 hole") && text.contains("cube") && !text.contains("38;"), "{text}");
}

#[test]
fn only_and_hide_choose_the_parts() {
    let home = boxes();
    assert!(pixels(&home, "pair.obj --only cube") == pixels(&home, "cube.obj"));
    assert!(pixels(&home, "pair.obj --hide post") == pixels(&home, "cube.obj"));
    assert_wrong_usage(&home, "render pair.obj --only pole", "it has cube, post");
    assert_wrong_usage(&home, "render pair.obj --hide cube --hide post", "nothing to show");
}

#[test]
fn the_four_views_have_one_scale() {
    let home = Home::with(&[("a.obj", &crate::cuboid("a", [40.0, 10.0, 20.0], 0.0))]);
    let sheet = pixels(&home, "a.obj --views --shading normals --edges none");
    // A face's normal is its colour, which no line or text has.
    let extent = |[left, top]: [u32; 2]| {
        let (x, y) = (left + 100, top + 75);
        let is_face = |x: u32, y: u32| sheet[(x, y)] == sheet[(left + 100, top + 75)];
        [(left..left + 200).filter(|&x| is_face(x, y)).count(), (top..top + 150).filter(|&y| is_face(x, y)).count()]
    };
    let [[width, depth], [same_width, height], [same_depth, same_height]] = [[0, 0], [0, 150], [200, 150]].map(extent);
    let in_pixels = [width, same_width, 2 * depth, 2 * same_depth, 4 * height, 4 * same_height];
    assert!(width > 60 && in_pixels.iter().all(|length| length.abs_diff(width) <= 8), "{in_pixels:?}");
    let text = cells(&home, "a.obj --views");
    assert_eq!(["isometric", "40", "10", "20"].map(|words| text.matches(words).count()), [1, 2, 2, 2]);
}

#[test]
fn a_turntable_has_its_frames_in_a_gif_or_a_png() {
    let home = boxes();
    let turn = bytes(&home, "pair.obj --size 400x300 --yaw 0 --turntable 4");
    let mut reader = png::Decoder::new(std::io::Cursor::new(turn)).read_info().unwrap();
    assert_eq!(reader.info().animation_control.unwrap().num_frames, 4);
    for yaw in [0, 90, 180, 270] {
        let mut frame = vec![0; 4 * 400 * 300];
        reader.next_frame(&mut frame).unwrap();
        let still = pixels(&home, &format!("pair.obj --yaw {yaw}"));
        assert!(
            frame.iter().zip(still.as_raw()).filter(|(one, other)| one.abs_diff(**other) > 8).count() < 500,
            "{yaw}"
        );
    }
    printed(command(&home, "render pair.obj --size 40x30 --turntable 5 -o a.gif").output());
    assert_eq!(
        gif::Decoder::new(fs::File::open(home.file("a.gif")).unwrap()).unwrap().into_iter().flatten().count(),
        5
    );
    assert_wrong_usage(&home, "render pair.obj --turntable 5 -o a.txt", ".gif or a .png");
}

#[test]
fn the_output_is_never_an_input() {
    let home = boxes();
    printed(command(&home, "render cube.obj --size 4x4 -o skin.png").output());
    home.write("a.txt", crate::PYRAMID);
    home.write("a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    home.write("a.mtl", "newmtl a\nmap_Kd skin.png\n");
    for arguments in ["render a.txt -o ./a.txt", "render a.obj -o skin.png", "diff a.txt cube.obj -o a.txt"] {
        assert_wrong_usage(&home, arguments, "which is an input");
    }
    assert_eq!(fs::read_to_string(home.file("a.txt")).unwrap(), crate::PYRAMID);
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file_and_a_good_one_its_mode_and_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = boxes();
    symlink("real.png", home.file("link.png")).unwrap();
    printed(command(&home, "render cube.obj --size 4x4 -o link.png").output());
    let mode = |name| home.file(name).metadata().unwrap().permissions().mode();
    assert_eq!(mode("real.png"), mode("cube.obj"));
    fs::set_permissions(home.file("real.png"), PermissionsExt::from_mode(0o640)).unwrap();
    printed(command(&home, "render cube.obj --size 5x5 -o link.png").output());
    assert!(home.file("link.png").is_symlink() && mode("real.png") & 0o777 == 0o640);

    // A limit on the size of files stands in for a full disk.
    let before = fs::read(home.file("real.png")).unwrap();
    let files = fs::read_dir(home.path()).unwrap().count();
    for name in ["link.png", "new.png"] {
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" render cube.obj -o {name}");
        let output =
            std::process::Command::new("sh").args(["-c", &script, crate::BINARY]).current_dir(home.path()).output();
        assert_eq!(output.unwrap().status.code(), Some(1));
    }
    assert!(fs::read(home.file("real.png")).unwrap() == before && fs::read_dir(home.path()).unwrap().count() == files);
}
