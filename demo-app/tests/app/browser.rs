//! Browsing, as a user does it.

use std::time::Duration;

use crate::pty::Terminal;
use crate::{Home, PYRAMID, TRIANGLE};

fn folder() -> Home {
    Home::with(&[
        ("a.obj", TRIANGLE),
        ("broken.obj", "v 0 0 0\nf 1 2 3\n"),
        ("c.obj", PYRAMID),
        ("deep/er/tent.obj", PYRAMID),
    ])
}

pub fn stat(terminal: &Terminal, name: &str) -> Option<String> {
    Some(terminal.text().split_once(name)?.1.split('│').next()?.trim().to_owned())
}

fn shows_triangles(count: &str) -> impl Fn(&Terminal) -> bool {
    move |terminal| stat(terminal, "Triangles").as_deref() == Some(count)
}

#[test]
fn it_starts_spins_takes_keys_resizes_and_quits() {
    let home = Home::with(&[]);
    let mut terminal = Terminal::run(&home, &[]);
    let first = stat(terminal.sees("Yaw, pitch"), "Yaw, pitch");
    assert!(terminal.text().contains("knot.obj") && terminal.text().contains('▄'));
    terminal.until(|terminal| stat(terminal, "Yaw, pitch") != first);
    terminal
        .send("?")
        .sees("Find any command")
        .send("?")
        .sees("Look around")
        .send("?j")
        .until(|terminal| terminal.text().matches("rat.glb").count() == 2);
    terminal
        .resize(40, 12, [8, 17])
        .until(|terminal| terminal.text().lines().nth(11).is_some_and(|line| line.contains("quit")));
    assert!(!terminal.text().contains("Stats"));
    assert!(terminal.send("q").ends().success());
}

#[test]
fn paused_it_falls_silent() {
    let home = folder();
    let mut terminal = Terminal::run(&home, &["c.obj"]);
    terminal.until(|terminal| stat(terminal, "Watertight").as_deref() == Some("yes")).send(" m").sees("Parent folder");
    assert!((0..5).any(|_| !terminal.read(Duration::from_millis(700))));
    // A program that has died is silent too.
    terminal.send("\x1b").until(|terminal| !terminal.text().contains("Parent folder"));
    assert!(terminal.send("q").ends().success());
}

#[test]
fn a_bad_file_shows_its_cause_and_browsing_goes_on() {
    let home = folder();
    let mut terminal = Terminal::run(&home, &["."]);
    terminal
        .until(shows_triangles("1"))
        .send("j")
        .sees("broken.obj:2: face uses vertex 2")
        .send("j")
        .until(shows_triangles("4"));
}

#[test]
fn filter_search_and_typed_paths_find_models() {
    let home = folder();
    let mut terminal = Terminal::run(&home, &["."]);
    terminal.sees("a.obj").send("/cob\r").until(shows_triangles("4"));
    terminal
        .send("ftent")
        .sees("deep/er/tent.obj")
        .send("\ro")
        .sees("Go to")
        .send("de\t")
        .sees("Go to deep/")
        .send("\r")
        .sees("│ er/");
    // With the list's border, because the viewer's title has these words all along.
    terminal.send("\r").sees("│ tent.obj").send("\x7f\x7f").sees("broken.obj");
}

#[test]
fn a_replaced_file_reloads_and_a_half_written_one_does_not() {
    let home = folder();
    let mut terminal = Terminal::run(&home, &["a.obj"]);
    terminal.until(shows_triangles("1")).send("3").sees("0°, 90°");
    home.write("new.tmp", PYRAMID);
    std::fs::rename(home.file("new.tmp"), home.file("a.obj")).unwrap();
    terminal.until(shows_triangles("4")).sees("0°, 90°");
    home.write("a.obj", &PYRAMID[..39]);
    assert!(shows_triangles("4")(terminal.sees("half written")));
}

#[test]
fn menus_take_the_mouse_and_settings_persist() {
    let home = folder();
    let mut terminal = Terminal::run(&home, &["c.obj"]);
    let title = terminal.sees("Triangles").find("Tools");
    let row = terminal.click(title).sees("Ground grid").find("Ground grid");
    assert!(terminal.click(row).sees("Ground grid: on").send("q").ends().success());
    Terminal::run(&home, &["c.obj"]).sees("grid 0.2");
}

#[test]
fn saving_asks_before_it_replaces_a_file() {
    let home = folder();
    home.write("c.png", "precious");
    let mut terminal = Terminal::run(&home, &["c.obj"]);
    terminal.sees("Triangles").send("p").sees("c-2.png").send("\x15c.png\r").sees("it exists");
    assert_eq!(std::fs::read(home.file("c.png")).unwrap(), b"precious");
    terminal.send("\r").sees("Saved");
    assert!(std::fs::read(home.file("c.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn two_clicks_measure_a_distance() {
    let home = Home::with(&[("wall.obj", "v -9 -9 0\nv 9 -9 0\nv 9 9 0\nv -9 9 0\nf 1 2 3 4\n")]);
    // The pane's 26 rows span 2 units.
    let view = ["--yaw=0", "--pitch=0", "--fov=90", "--distance=1", "--projection=orthographic"];
    let mut terminal = Terminal::run(&home, &[&["wall.obj"], &view[..]].concat());
    terminal.sees("Triangles").send("r").sees("Click a rim").click((60, 5)).click((60, 18)).sees("Distance 1 ");
}

#[test]
fn every_page_draws_at_every_size() {
    let home = folder();
    let mut terminal = Terminal::run(&home, &["."]);
    terminal.sees("Triangles").send("Gxb");
    for (key, words) in [
        ("g", "1 model"),
        ("6", "front"),
        ("!", "Open edges"),
        ("\t", "Parts"),
        ("&", "Materials"),
        ("6~|", "before: "),
        ("7", "Motors"),
        ("c", "Cell aspect"),
    ] {
        terminal.send(key).sees(words);
        for (columns, rows) in [(1, 1), (9, 3), (40, 12), (300, 80), (100, 30)] {
            let frames = terminal.written.matches("\x1b[2J").count();
            terminal
                .resize(columns, rows, [8, 17])
                .until(|terminal| terminal.written.matches("\x1b[2J").count() > frames);
        }
    }
    assert!(terminal.send("q").ends().success());
}

#[test]
fn names_cannot_act_on_the_terminal() {
    let home = Home::with(&[("a\x1b]0;x\x07.obj", &format!("mtllib \x1b]0;y\x1b\nusemtl \x1b]0;z\x1b\n{TRIANGLE}"))]);
    let mut terminal = Terminal::run(&home, &["."]);
    terminal.sees("material library").send("g").sees("]0;x").send("o\t").sees("Go to");
    assert!(!terminal.written.contains("\x1b]0;") && !terminal.written.contains('\x07'));
}

#[test]
fn a_late_companion_and_a_changed_thumbnail_are_noticed() {
    let home = Home::with(&[("a.obj", &format!("mtllib a.mtl\nusemtl brass\n{TRIANGLE}")), ("b.obj", "")]);
    let mut terminal = Terminal::run(&home, &["."]);
    terminal.sees("material library");
    home.write("a.mtl", "newmtl brass\nKd 1 1 0\n");
    terminal.until(|terminal| !terminal.text().contains("material library")).send("g").sees("is empty");
    home.write("b.obj", "v 0 0 x\n");
    terminal.sees("not a number");
}

#[test]
fn a_thumbnail_follows_its_companions() {
    let reds_and_greens = |terminal: &Terminal| {
        let cells = (0..30).flat_map(|row| (0..100).filter_map(move |column| terminal.screen().cell(row, column)));
        let pure = |cell: &vt100::Cell| match cell.bgcolor() {
            vt100::Color::Rgb(red, green, blue) if blue < 60 && red.abs_diff(green) > 90 => Some(red > green),
            _ => None,
        };
        cells.filter_map(pure).collect::<Vec<bool>>()
    };
    let painted = format!("mtllib b.mtl\nusemtl paint\n{TRIANGLE}");
    let home = Home::with(&[("a.obj", TRIANGLE), ("b.obj", &painted), ("b.mtl", "newmtl paint\nKd 1 0 0\n")]);
    let mut terminal = Terminal::run(&home, &["."]);
    terminal.sees("Triangles").send("g").sees("b.obj").until(|terminal| reds_and_greens(terminal).contains(&true));
    home.write("b.mtl", "newmtl paint\nKd 0 1.0 0\n");
    terminal.until(|terminal| reds_and_greens(terminal).contains(&false));
}

#[test]
fn a_paste_is_text_and_never_keys() {
    let home = folder();
    let mut terminal = Terminal::run(&home, &["."]);
    terminal
        .sees("Triangles")
        .send("\x1b[200~q\x1b[201~/\x1b[200~c.o\nq\x1b[201~")
        .sees("Filter c.o ")
        .until(shows_triangles("4"));
}

#[test]
fn zero_resets_only_the_pane_of_the_dashboard_that_is_in_use() {
    let home = folder();
    let mut terminal = Terminal::run(&home, &["c.obj"]);
    terminal.sees("Triangles").send(" 7").sees("Track");
    // The upper left and the upper right pane, within their borders.
    let panes = |terminal: &Terminal| {
        let half = terminal.screen().size().1.get() / 2;
        let rows = |left| terminal.screen().rows(left, half - 2).skip(2).take(12);
        [1, half + 1].map(|left| rows(left).map(|row| row.trim_end().to_owned()).collect::<Vec<_>>())
    };
    while terminal.read(Duration::from_millis(300)) {}
    let [flight, track] = panes(&terminal);
    terminal.send("aa8aa").until(|terminal| panes(terminal)[0] != flight && panes(terminal)[1] != track);
    terminal.send("0").until(|terminal| panes(terminal)[1] == track);
    assert!(panes(&terminal)[0] != flight);
    terminal.click((5, 5)).send("0").until(|terminal| panes(terminal)[0] == flight);
}

#[test]
fn only_a_missing_companion_makes_a_model_with_a_warning_reload() {
    let home = Home::with(&[("a.obj", &format!("mtllib a.mtl\n{}", crate::cuboid("a", [1.0; 3], 0.0)))]);
    let mut terminal = Terminal::run(&home, &["."]);
    // A reload would take the ruler's point away.
    terminal.sees("material library").send("r").sees("Click a rim").click((62, 18)).sees("A is on");
    for name in ["b.obj", "c.obj"] {
        home.write(name, TRIANGLE);
        terminal.sees(name);
    }
    assert!(terminal.text().contains("A is on"));
    home.write("a.mtl", "");
    terminal.sees("Click a rim");
}

#[test]
fn a_folder_without_models_shows_none() {
    let home = Home::with(&[("a.obj", PYRAMID), ("empty/notes.txt", "")]);
    let mut terminal = Terminal::run(&home, &["."]);
    assert!(!terminal.sees("Triangles").send("k\r").sees("Open a folder").text().contains("a.obj"));
    terminal.send("\x7fj").until(shows_triangles("4"));
}

#[test]
fn the_hints_follow_the_mode() {
    let home = folder();
    let mut terminal = Terminal::run(&home, &["c.obj"]);
    terminal.sees("! check");
    for (key, hint) in [("g", "Enter open"), ("7", "8 next pane"), ("!", "n next defect"), ("\t", "i isolate")] {
        assert!(!terminal.send(key).sees(hint).text().contains("! check"));
    }
}
