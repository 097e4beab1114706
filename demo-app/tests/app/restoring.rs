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
fn after_quit_control_c_and_sigterm() {
    let home = Home::with(&[]);
    let endings: [fn(&mut Terminal) -> &mut Terminal; 3] =
        [|terminal| terminal.send("q"), |terminal| terminal.send("/\x03"), |terminal| terminal.signal("TERM")];
    for end in endings {
        let mut terminal = Terminal::run(&home, &[]);
        assert!(!is_restored(terminal.sees("Triangles")));
        end(&mut terminal).ends();
        assert!(is_restored(&terminal));
    }
}

#[test]
fn during_control_z() {
    let home = Home::with(&[]);
    let mut terminal = Terminal::run(&home, &[]);
    terminal.sees("Triangles").send("\x1a").until(is_restored);
    // The signal is lost if it comes before the program has stopped.
    for _ in 0..300 {
        if terminal.signal("CONT").read(std::time::Duration::from_millis(100)) && terminal.screen().alternate_screen() {
            break;
        }
    }
    assert!(!is_restored(terminal.sees("Triangles")));
    assert!(terminal.send("q").ends().success());
}

/// No input makes the app panic, so this test runs itself in the terminal, with the app's guard.
#[test]
fn before_a_panics_message() {
    const AS_THE_APP: &str = "VIEWPORT3D_TEST_PANICS";
    if std::env::var_os(AS_THE_APP).is_some() {
        crate::tty::restore_on_panic();
        let _tty = crate::tty::Tty::take().unwrap();
        panic!("on purpose");
    }
    let (home, tests) = (Home::with(&[]), std::env::current_exe().unwrap());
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
