//! The start of a file, which formats are told by.

use super::numbers::{self, bytes_at};

/// Enough for the comments that come before a signature.
const LENGTH: usize = 2048;

pub(crate) struct Head<'a> {
    /// All of the file.
    pub bytes: &'a [u8],
    /// Its start in lower case, without leading blanks.
    pub text: String,
}

impl<'a> Head<'a> {
    #[cfg(feature = "_load")]
    pub fn of(bytes: &'a [u8]) -> Self {
        let (start, rest) = bytes.split_at(bytes.len().min(LENGTH));
        let is_all = rest.iter().all(|&byte| byte == 0);
        let text = if is_all { numbers::text(start) } else { encoding_rs::UTF_8.decode(start).0 };
        let text = text.trim_start().to_ascii_lowercase();
        Self { bytes, text }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.bytes.len() < LENGTH
    }

    /// Whether it holds bytes that no text does. ZBrush ends its text with a NUL on a line of its own.
    pub fn is_binary(&self) -> bool {
        self.lines().filter(|line| *line != "\0").flat_map(str::bytes).any(|byte| byte < 9 || (14..26).contains(&byte))
    }

    /// Whether the size is just what a binary STL's count asks for.
    pub fn is_exact_binary_stl(&self) -> bool {
        let count = bytes_at(self.bytes, 80).map(u32::from_le_bytes);
        count.is_some_and(|count| count > 0 && 84 + 50 * u64::from(count) == self.bytes.len() as u64)
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        numbers::lines(&self.text).map(|(_, line)| line)
    }

    /// The first word of each line of text that is no `#` comment.
    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        let is_text = !self.is_binary();
        let words = self.lines().filter(move |_| is_text).filter_map(|line| line.split_whitespace().next());
        words.filter(|word| !word.starts_with('#'))
    }

    pub fn is_xml_with(&self, tag: &str) -> bool {
        self.text.starts_with('<') && self.text.contains(tag)
    }
}
