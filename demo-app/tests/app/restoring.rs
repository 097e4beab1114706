//! The terminal is given back however the program ends.

use crate::Home;
use crate::pty::Terminal;

fn is_restored(terminal: &Terminal) -> bool {
    let screen = terminal.screen();
    let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
    terminal.is_cooked()
        && !screen.alternate_screen()
        && !screen.hide_cursor()
        && !has_mouse
        && !screen.bracketed_paste()
}

#[test]
fn after_quit_control_c_sigterm_and_an_abort() {
    let home = Home::with(&[]);
    let endings: [fn(&mut Terminal) -> &mut Terminal; 4] = [
        |terminal| terminal.send("q"),
        |terminal| terminal.send("/\x03"),
        |terminal| terminal.signal("TERM"),
        |terminal| terminal.signal("ABRT"),
    ];
    for end in endings {
        let mut terminal = Terminal::run(&home, &[]);
        assert!(!is_restored(terminal.sees("Triangles")));
        end(&mut terminal).ends();
        assert!(is_restored(&terminal));
    }
}

#[test]
fn during_control_z_even_under_another_shell() {
    let home = Home::with(&[]);
    // The outer shell has job control. It goes on only when the inner one has stopped too.
    let script = r#"set -m; /bin/sh -c '"$0"; true' "$0"; echo at the prompt; read line; fg"#;
    let mut terminal = Terminal::start(&home, &["/bin/sh", "-c", script, crate::BINARY], [8, 17]);
    terminal
        .sees("Triangles")
        .send("\x1a")
        .until(|terminal| is_restored(terminal) && terminal.text().contains("at the prompt"));
    assert!(!is_restored(terminal.send("\n").sees("Triangles")));
    assert!(terminal.send("q").ends().success());
}

#[test]
fn control_z_without_a_shell_goes_on() {
    let home = Home::with(&[]);
    let mut terminal = Terminal::run(&home, &[]);
    terminal
        .sees("Triangles")
        .send("\x1a")
        .sees("no shell to suspend to")
        .signal("TSTP")
        .send("?")
        .sees("Find any command");
}

/// No input makes the app panic, so this test runs itself in the terminal, with the app's guard.
#[test]
fn before_a_panics_message() {
    const AS_THE_APP: &str = "VIEWPORT3D_TEST_PANICS";
    if std::env::var_os(AS_THE_APP).is_some() {
        crate::tty::restore_on_panic();
        let _tty = crate::tty::Tty::take(crate::tty::RawMode::enter().unwrap()).unwrap();
        panic!("on purpose");
    }
    let home = Home::with(&[]);
    let tests = std::env::current_exe().unwrap();
    let command =
        ["/usr/bin/env", &format!("{AS_THE_APP}=1"), tests.to_str().unwrap(), "before_a_panics_message", "--nocapture"];
    let mut terminal = Terminal::start(&home, &command, [8, 17]);
    assert!(!terminal.ends().success() && terminal.written.contains("\x1b[?1049h"));
    assert!(is_restored(&terminal) && terminal.text().contains("on purpose"));
}

#[test]
fn a_hang_up_ends_it_even_if_that_was_ignored() {
    let home = Home::with(&[]);
    let mut terminal = Terminal::start(&home, &["/bin/sh", "-c", "trap '' HUP; exec \"$0\"", crate::BINARY], [8, 17]);
    assert!(!terminal.sees("Triangles").signal("HUP").ends().success());
}

#[test]
fn a_hang_up_without_a_signal_ends_it_quietly() {
    for keys in ["", " "] {
        let home = Home::with(&[]);
        let script = "trap '' HUP; \"$0\" 2>errors; echo $? >status";
        let mut terminal = Terminal::start(&home, &["/bin/sh", "-c", script, crate::BINARY], [8, 17]);
        terminal.sees("Triangles").send(keys).send("v").sees("Shading: ");
        terminal.hang_up("v");
        assert_eq!(["errors", "status"].map(|name| std::fs::read_to_string(home.file(name)).unwrap()), ["", "0\n"]);
    }
}

#[test]
fn all_of_a_long_burst_is_taken() {
    let home = Home::with(&[]);
    let mut terminal = Terminal::run(&home, &[]);
    terminal.sees("Triangles").send(&format!(" {}?", "ad".repeat(1500))).sees("Find any command");
}

#[test]
fn over_ssh_the_pacing_comes_back_after_a_slow_reply() {
    const QUESTION: &str = "\x1b[?2026l\x1b[6n";
    let home = Home::with(&[]);
    let mut terminal = Terminal::start(&home, &["/usr/bin/env", "SSH_TTY=/dev/pts/0", crate::BINARY], [8, 17]);
    terminal.answers = true;
    terminal.until(|terminal| terminal.written.contains(QUESTION)).answers = false;
    let questions = |terminal: &Terminal| terminal.written.matches(QUESTION).count();
    terminal.until(|terminal| questions(terminal) == 3);
    for asked in 4..7 {
        terminal
            .send("\x1b[1;1R")
            .until(|terminal| questions(terminal) == asked && terminal.written.ends_with(QUESTION));
    }
}
