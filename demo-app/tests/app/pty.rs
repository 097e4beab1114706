//! A terminal for the program to run in. Tests wait for what it shows, never for a time.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize};

use crate::{BINARY, Home};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
const GLANCE: Duration = Duration::from_millis(10);
pub const FENCE_QUESTION: &str = "\x1b[c";
pub const ANSWERS: [(&str, &str); 4] = [
    ("\x1b[16t", "\x1b[6;21;9t"),
    ("\x1b[>0q", "\x1bP>|kitty(0.41.1)\x1b\\"),
    ("\x1b]11;?", "\x1b]11;rgb:1010/1010/1010\x1b\\"),
    (FENCE_QUESTION, "\x1b[?62;c"),
];

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    input: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    child: Box<dyn Child + Send + Sync>,
    parser: vt100::Parser,
    /// All that the program has written.
    pub written: String,
    /// Whether questions get their answers at once.
    pub answers: bool,
    /// In the order of [`ANSWERS`].
    pub replies: [(&'static str, &'static str); 4],
    /// In bytes a second. What it has not taken yet waits, as it does in ssh.
    pub rate: f64,
    /// How far a block moves the cursor.
    pub block_width: usize,
}

fn size(columns: u16, rows: u16, [width, height]: [u16; 2]) -> PtySize {
    PtySize { cols: columns, rows, pixel_width: columns * width, pixel_height: rows * height }
}

impl Terminal {
    /// A silent terminal of 100x30 cells, each of 8x17 pixels.
    pub fn run(home: &Home, arguments: &[&str]) -> Self {
        Self::start(home, &[&[BINARY], arguments].concat(), [8, 17])
    }

    pub fn start(home: &Home, command: &[&str], cell: [u16; 2]) -> Self {
        let pair = portable_pty::native_pty_system().openpty(size(100, 30, cell)).unwrap();
        let mut builder = CommandBuilder::from_argv(command.iter().map(Into::into).collect());
        builder.env_clear();
        builder.cwd(home.path());
        home.environment().into_iter().for_each(|(name, value)| builder.env(name, value));
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        let child = pair.slave.spawn_command(builder).unwrap();
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        let [rows, columns] = [30, 100].map(|side| NonZeroU16::new(side).unwrap());
        let input = pair.master.take_writer().unwrap();
        let parser = vt100::Parser::new(rows, columns, 0);
        Self {
            master: pair.master,
            input,
            output,
            child,
            parser,
            written: String::new(),
            answers: false,
            replies: ANSWERS,
            rate: f64::INFINITY,
            block_width: 1,
        }
    }

    pub fn answering(mut self) -> Self {
        self.answers = true;
        self
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.input.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The cell is counted from 0.
    pub fn click(&mut self, (column, row): (usize, usize)) -> &mut Self {
        self.send(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1))
    }

    pub fn resize(&mut self, columns: u16, rows: u16, cell: [u16; 2]) -> &mut Self {
        self.parser.screen_mut().set_size(NonZeroU16::new(rows).unwrap(), NonZeroU16::new(columns).unwrap());
        self.master.resize(size(columns, rows, cell)).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let script = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
        self
    }

    /// Closes the terminal's end of the line, and waits for the program. `key` must make that draw.
    pub fn hang_up(mut self, key: &str) {
        // The reading thread lets go of the line once it has something that nobody takes.
        self.output = mpsc::channel().1;
        self.send(key);
        self.input = Box::new(std::io::sink());
        self.master = portable_pty::native_pty_system().openpty(size(1, 1, [1, 1])).unwrap().master;
        self.ends();
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    pub fn find(&self, words: &str) -> (usize, usize) {
        let place = |(row, line): (usize, &str)| Some((line[..line.find(words)?].chars().count(), row));
        self.text().lines().enumerate().find_map(place).unwrap()
    }

    /// Whether the line discipline echoes, and waits for whole lines.
    pub fn is_cooked(&self) -> bool {
        let flags = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        flags.contains("ICANON") && flags.split(|letter: char| !letter.is_alphabetic()).any(|flag| flag == "ECHO")
    }

    /// Returns whether anything came within `wait`.
    pub fn read(&mut self, wait: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(wait) else { return false };
        std::thread::sleep(Duration::from_secs_f64(bytes.len() as f64 / self.rate));
        let text = String::from_utf8_lossy(&bytes);
        self.parser.process(&bytes);
        self.written += &text;
        if self.answers {
            let mut answers = self.replies.map(|(question, answer)| if text.contains(question) { answer } else { "" });
            let cursor = format!("\x1b[1;1R\x1b[1;{}R{}", 1 + self.block_width, answers[3]);
            if text.contains("▀\x1b[6n") {
                answers[3] = &cursor;
            }
            self.send(&answers.concat());
        }
        // The query's own questions for the cursor have a fence after them.
        if self.answers && text.ends_with("\x1b[6n") && !text.contains("\x1b7\x1b[6n") {
            self.send("\x1b[1;1R");
        }
        true
    }

    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "the screen stayed at:\n{}", self.text());
            self.read(GLANCE);
        }
        self
    }

    /// Waits for a whole frame with `words` in it.
    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        let is_in_frame =
            |terminal: &Self| terminal.written.rfind("\x1b[?2026h") > terminal.written.rfind("\x1b[?2026l");
        self.until(|terminal| !is_in_frame(terminal) && terminal.text().contains(words))
    }

    #[track_caller]
    pub fn ends(&mut self) -> ExitStatus {
        let start = Instant::now();
        loop {
            assert!(start.elapsed() < PATIENCE, "the program went on at:\n{}", self.text());
            if let Some(status) = self.child.try_wait().unwrap() {
                while self.read(PATIENCE) {}
                return status;
            }
            self.read(GLANCE);
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = self.child.kill();
        }
    }
}
