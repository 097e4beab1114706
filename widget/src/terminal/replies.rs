//! Tells a terminal's replies from the keys that were typed among them.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use crate::basics::text::printable;
use crate::color::Rgb;

#[derive(Debug, Default, Clone, PartialEq)]
pub(super) struct Replies {
    /// How many DA1 replies came. Each ends one round of questions.
    pub fences: usize,
    pub has_sixel: bool,
    /// Width and height in pixels, from `CSI 16 t`.
    pub cell_size: Option<[u16; 2]>,
    /// From XTVERSION, such as `kitty(0.41.1)`.
    pub version: Option<String>,
    pub background: Option<Rgb>,
    /// The terminal's limits for sixel: how many colours, and the width and height in pixels.
    pub sixel_colors: Option<u16>,
    pub largest_sixel: Option<[u16; 2]>,
    /// Whether it has read the file that it was told of.
    pub takes_files: bool,
    /// The cursor's column at each report.
    pub columns: Vec<u16>,
    /// Whether a fence came after the last of those.
    pub is_fenced: bool,
    pub typed: Vec<Event>,
    /// Whether the bytes end inside a sequence.
    pub unfinished: bool,
}

impl Replies {
    pub fn parse(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        let mut replies = Self::default();
        let mut rest = &*text;
        while let Some(first) = rest.chars().next() {
            let taken = if let Some(body) = rest.strip_prefix("\x1b[") {
                body.find(|c| ('@'..='~').contains(&c)).map(|end| {
                    replies.control(&body[..end], &body[end..=end]);
                    2 + end + 1
                })
            } else if ["\x1bP", "\x1b]", "\x1b_"].iter().any(|start| rest.starts_with(start)) {
                let ends = [rest.find("\x1b\\").map(|end| (end, 2)), rest.find('\x07').map(|end| (end, 1))];
                ends.into_iter().flatten().min().map(|(end, length)| {
                    replies.string(&rest[2..end]);
                    end + length
                })
            } else if let Some(letter) = rest.strip_prefix("\x1bO").and_then(|after| after.get(..1)) {
                replies.control("", letter);
                Some(3)
            } else {
                replies.typed.push(key_of(first));
                Some(first.len_utf8())
            };
            replies.unfinished = taken.is_none();
            rest = &rest[taken.unwrap_or(rest.len())..];
        }
        replies
    }

    /// Whether a glyph of ambiguous width moved the cursor by two cells.
    pub fn has_wide_blocks(&self) -> bool {
        matches!(self.columns[..], [before, after] if after.checked_sub(before) == Some(2))
    }

    fn control(&mut self, parameters: &str, last: &str) {
        let numbers: Vec<u16> =
            parameters.trim_start_matches('?').split(';').filter_map(|number| number.parse().ok()).collect();
        let code = match (last, numbers.as_slice()) {
            ("c", [_, features @ ..]) => {
                return (self.fences, self.has_sixel, self.is_fenced) = (self.fences + 1, features.contains(&4), true);
            }
            ("R", &[_, column]) => {
                self.columns.push(column);
                return self.is_fenced = false;
            }
            ("S", &[1, 0, colors]) => return self.sixel_colors = Some(colors),
            ("S", &[2, 0, width, height]) => {
                return self.largest_sixel = Some([width, height]).filter(|_| width > 0 && height > 0);
            }
            ("t", &[6, height, width]) => return self.cell_size = (width > 0 && height > 0).then_some([width, height]),
            ("A", _) => KeyCode::Up,
            ("B", _) => KeyCode::Down,
            ("C", _) => KeyCode::Right,
            ("D", _) => KeyCode::Left,
            ("H", _) => KeyCode::Home,
            ("F", _) => KeyCode::End,
            ("Z", _) => KeyCode::BackTab,
            ("~", [3]) => KeyCode::Delete,
            ("~", [5]) => KeyCode::PageUp,
            ("~", [6]) => KeyCode::PageDown,
            _ => return,
        };
        let modifiers = if numbers.get(1) == Some(&2) { KeyModifiers::SHIFT } else { KeyModifiers::NONE };
        self.typed.push(Event::Key(KeyEvent::new(code, modifiers)));
    }

    fn string(&mut self, body: &str) {
        if let Some(version) = body.strip_prefix(">|") {
            self.version = Some(printable(version).chars().take(64).collect());
        } else if body.starts_with('G') {
            self.takes_files = body.ends_with(";OK");
        } else if let Some((_, channels)) = body.strip_prefix("11;rgb").and_then(|color| color.split_once(':')) {
            // Each channel has one to four hex digits, and all of them set is full.
            let level = |digits: &str| {
                Some(
                    (u64::from(u16::from_str_radix(digits, 16).ok()?) * 255 / ((1 << (4 * digits.len().min(4))) - 1))
                        as u8,
                )
            };
            let mut levels = channels.split('/').map(level);
            self.background = (|| Some(Rgb(levels.next()??, levels.next()??, levels.next()??)))();
        }
    }
}

fn key_of(character: char) -> Event {
    let (code, modifiers) = match character {
        '\r' | '\n' => (KeyCode::Enter, KeyModifiers::NONE),
        '\t' => (KeyCode::Tab, KeyModifiers::NONE),
        '\x1b' => (KeyCode::Esc, KeyModifiers::NONE),
        '\x7f' => (KeyCode::Backspace, KeyModifiers::NONE),
        '\x01'..='\x1a' => (KeyCode::Char(char::from(character as u8 - 1 + b'a')), KeyModifiers::CONTROL),
        _ => (KeyCode::Char(character), KeyModifiers::NONE),
    };
    Event::Key(KeyEvent::new(code, modifiers))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_between_replies_are_kept_in_order() {
        let replies = Replies::parse(
            b"a\x1b[6;17;8t\x1b[A\x1bP>|kitty(0.41.1)\x1b\\\x1b]11;rgb:ffff/8080/00\x07\xc3\xa9\x1b[?62;4c\x03",
        );
        assert_eq!((replies.fences, replies.has_sixel, replies.cell_size), (1, true, Some([8, 17])));
        assert_eq!(replies.version.as_deref(), Some("kitty(0.41.1)"));
        assert_eq!(replies.background, Some(Rgb(255, 128, 0)));
        let codes: Vec<KeyCode> = replies.typed.iter().filter_map(Event::as_key_event).map(|key| key.code).collect();
        assert_eq!(codes, [KeyCode::Char('a'), KeyCode::Up, KeyCode::Char('é'), KeyCode::Char('c')]);
    }

    #[test]
    fn only_an_ok_says_that_files_are_read() {
        assert!(Replies::parse(b"\x1b_Gi=1;OK\x1b\\").takes_files);
        assert_eq!(Replies::parse(b"\x1b_Gi=1;EBADF:No such file\x1b\\"), Replies::default());
    }

    #[test]
    fn half_a_reply_is_not_taken_for_keys() {
        let replies = Replies::parse(b"\x1bP>|kit");
        assert!(replies.unfinished && replies.typed.is_empty());
    }
}
