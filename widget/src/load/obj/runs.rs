//! Runs of lines that need no tidying. A scan is little else, so they are looked at only once.

/// In lines. tobj's table of a larger group's vertices misses the cache, and smaller groups repeat more.
pub(super) const LONGEST_RUN: usize = 1 << 13;

#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The bytes from its start to the end of the file.
    pub remaining_bytes: usize,
    pub bytes: usize,
    pub lines: usize,
    pub kind: RunKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RunKind {
    /// `v` and three words of digits, points and signs.
    Vertices,
    /// `f` and three numbers from 1 to `highest`, which are listed from `first` on.
    Triangles { first: usize, highest: u32 },
}

impl Run {
    /// The one that `text` starts with. The numbers of triangles are added to `indices`.
    #[inline]
    pub fn at(text: &[u8], indices: &mut Vec<u32>) -> Option<Self> {
        let mut rest = text;
        let mut lines = 0;
        let first = indices.len();
        let is_vertices = text.first() == Some(&b'v');
        while lines < LONGEST_RUN
            && let Some(later) = if is_vertices { after_vertex(rest) } else { after_triangle(rest, indices) }
        {
            rest = later;
            lines += 1;
        }
        let highest = indices[first..].iter().copied().max().unwrap_or(0);
        let kind = if is_vertices { RunKind::Vertices } else { RunKind::Triangles { first, highest } };
        (lines > 0).then_some(Self { remaining_bytes: text.len(), bytes: text.len() - rest.len(), lines, kind })
    }
}

/// Where one of two bytes first stands. `memchr` is no quicker on lines this short, and in a user's debug build it
/// is not optimised.
#[inline]
pub(super) fn find_either([one, other]: [u8; 2], text: &[u8]) -> Option<usize> {
    text.iter().position(|&byte| byte == one || byte == other)
}

#[inline]
fn after_line_end(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b"\n").or_else(|| text.strip_prefix(b"\r\n"))
}

#[inline]
fn after_vertex(text: &[u8]) -> Option<&[u8]> {
    /// A line is looked at in one piece of this many bytes, which the compiler makes vector code of.
    const WINDOW: usize = 64;
    let text = text.strip_prefix(b"v ")?;
    let window = text.first_chunk::<WINDOW>()?;
    let length = find_either([b'\n', b'\r'], window)?;
    let mut blanks = 0;
    let mut others = 0;
    for (place, &byte) in window.iter().enumerate() {
        let is_in_line = (place as u8) < length as u8;
        let is_in_number = byte.is_ascii_digit() | (byte == b'.') | (byte == b'-') | (byte == b'e');
        blanks += u8::from(is_in_line & (byte == b' '));
        others += u8::from(is_in_line & !is_in_number);
    }
    after_line_end(&text[length..]).filter(|_| (blanks, others) == (2, 2))
}

#[inline]
fn after_triangle<'a>(text: &'a [u8], indices: &mut Vec<u32>) -> Option<&'a [u8]> {
    /// So that the number fits a `u32`.
    const MOST_DIGITS: usize = 9;
    let mut rest = text.strip_prefix(b"f")?;
    let mut triangle = [0; 3];
    for corner in &mut triangle {
        let digits = rest.strip_prefix(b" ")?;
        let mut index = 0u32;
        let length = digits.iter().position(|&byte| {
            index =
                if byte.is_ascii_digit() { index.wrapping_mul(10).wrapping_add(u32::from(byte - b'0')) } else { index };
            !byte.is_ascii_digit()
        })?;
        (index > 0 && length <= MOST_DIGITS).then_some(())?;
        *corner = index;
        rest = &digits[length..];
    }
    after_line_end(rest).inspect(|_| indices.extend(triangle))
}
