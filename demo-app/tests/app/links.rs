//! Multiplexers and slow links, and what they do to keys and images.

use std::os::unix::fs::PermissionsExt;
use std::time::Instant;

use crate::pty::Terminal;
use crate::{BINARY, Home};

const PASSTHROUGH: &str = "\x1bPtmux;";
const KITTY: &str = "@1|70|8|17|RGB|kitty(0.41.1)";
const FOOT: &str = "@1|71|8|17|RGB,sixel|foot(1.13.1)";

/// A `tmux` that prints what the test has it say, and notes its arguments.
fn home_with_tmux(passthrough: &str, client: &str) -> Home {
    let home = Home::with(&[("bin/tmux", "#!/bin/sh\necho \"$*\" >>asked\ncat answer\n")]);
    std::fs::set_permissions(home.file("bin/tmux"), std::fs::Permissions::from_mode(0o755)).unwrap();
    attach(&home, passthrough, client);
    home
}

fn attach(home: &Home, passthrough: &str, client: &str) {
    std::fs::write(home.file("next"), format!("@1|3.5a|{passthrough}|1|0|100x30\n{client}\nDISPLAY=:0\n")).unwrap();
    std::fs::rename(home.file("next"), home.file("answer")).unwrap();
}

fn in_tmux(home: &Home, arguments: &[&str]) -> Terminal {
    let path = format!("PATH={}:/usr/bin:/bin", home.file("bin").display());
    // The last makes the program wait for an answer from a busy test.
    let command = ["/usr/bin/env", &path, "TMUX=socket", "TMUX_PANE=%1", "XTERM_VERSION=1", BINARY];
    let mut terminal = Terminal::start(home, &[&command, arguments].concat(), [8, 17]).answering();
    terminal.replies[1].1 = "\x1bP>|tmux 3.5a\x1b\\";
    terminal.replies[3].1 = "\x1b[?1;2;4c";
    terminal
}

#[test]
fn doctor_names_the_line_for_tmux_and_changes_nothing() {
    let home = home_with_tmux("off", KITTY);
    let mut terminal = in_tmux(&home, &["doctor"]);
    assert!(
        terminal.ends().success() && terminal.written.contains("set -g allow-passthrough on"),
        "{}",
        terminal.written
    );
    let asked = std::fs::read_to_string(home.file("asked")).unwrap();
    for command in asked.lines().flat_map(|line| line.split(" ; ")) {
        assert!(
            ["display-message -p", "list-clients", "show-environment"].iter().any(|read| command.starts_with(read))
        );
    }
}

#[test]
fn the_picture_follows_the_terminal_that_is_attached() {
    let home = home_with_tmux("on", KITTY);
    let mut terminal = in_tmux(&home, &[]);
    terminal.until(|terminal| terminal.written.contains(PASSTHROUGH)).send(" ");

    attach(&home, "on", FOOT);
    terminal.until(|terminal| terminal.written.contains("\x1bP9;1;0q")).sees("Triangles");
    let before_image = terminal.written.rsplit_once("\x1bP9;1;0q").unwrap().0;
    assert!(before_image.contains('▀') && !terminal.text().contains('\u{10eeee}'), "glyphs lie under the image");

    attach(&home, "on", "@1|72|8|17|RGB|XTerm(379)");
    let clears = terminal.written.matches("\x1b[2J").count();
    terminal.until(|terminal| terminal.written.matches("\x1b[2J").count() > clears).send("?").sees("Find any command");
    assert!(!terminal.written.rsplit_once("\x1b[2J").unwrap().1.contains("\x1bP"));
}

#[test]
fn escape_and_the_key_that_is_joined_to_it_both_count() {
    let home = Home::with(&[]);
    Terminal::run(&home, &[]).sees("Triangles").send("m").sees("Reload").send("\x1b?").sees("Find any command");
}

#[test]
fn a_spin_through_tmux_over_ssh_stays_under_100_kilobytes_a_second() {
    let home = home_with_tmux("on", &format!("{KITTY}\nSSH_CONNECTION=a 1 b 22"));
    let start = Instant::now();
    let mut terminal = in_tmux(&home, &[]);
    terminal.resize(200, 60, [8, 17]).until(|terminal| terminal.written.len() > 300_000);
    // The last frame is still on its way. A busy machine only makes the rate lower.
    let before_last_frame = terminal.written.rfind("\x1b[?2026h").unwrap();
    assert!(before_last_frame as f64 / start.elapsed().as_secs_f64() < 100e3);
}

#[test]
fn on_a_slow_link_no_more_than_half_a_second_of_bytes_comes_before_a_keys_effect() {
    let home = Home::with(&[]);
    let command = ["/usr/bin/env", "SSH_TTY=/dev/pts/0", "TERM=xterm-kitty", BINARY];
    let mut terminal = Terminal::start(&home, &command, [8, 17]).answering();
    terminal.rate = 100e3;
    terminal.sees("Triangles");
    for stage in ["spinning", "at rest"] {
        let pressed = terminal.written.len();
        terminal.send("m").sees("Reload");
        assert!(terminal.written.len() - pressed < 50_000, "{stage}");
        terminal.send("m ").until(|terminal| !terminal.text().contains("Reload"));
        terminal.until(|terminal| terminal.written.contains("a=T"));
    }
    assert!(terminal.written.split("\x1b[?2026h").all(|frame| frame.len() < 50_000));
}
