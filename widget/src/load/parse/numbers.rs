//! Numbers and lines of text, as exporters write them.

/// A file's text, without the NULs that pad it to a whole block. More of them than a block holds stand for a
/// piece that was never written, and stay.
#[cfg(feature = "_load")]
pub(crate) fn text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    const LARGEST_BLOCK: usize = 1 << 16;
    let mut text = encoding_rs::UTF_8.decode(bytes).0;
    let length = text.trim_end_matches('\0').len();
    if length > 0 && text.len() - length < LARGEST_BLOCK {
        match &mut text {
            std::borrow::Cow::Borrowed(text) => *text = &text[..length],
            std::borrow::Cow::Owned(text) => text.truncate(length),
        }
    }
    text
}

/// Also reads a decimal comma, and Microsoft's spellings of NaN and infinity.
pub(crate) fn parse(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| {
        let unsigned = word.trim_start_matches(['-', '+']).to_ascii_lowercase();
        if ["1.#", "1,#", "nan("].iter().any(|start| unsigned.starts_with(start)) {
            return Some(f64::NAN);
        }
        word.replacen(',', ".", 1).parse().ok().filter(|_| !word.ends_with(',') && !word.starts_with(','))
    })
}

/// The three numbers that a text starts with.
pub(crate) fn position(text: &str) -> Option<glam::DVec3> {
    let mut numbers = text.split_ascii_whitespace().map(parse);
    Some(glam::DVec3::new(numbers.next()??, numbers.next()??, numbers.next()??))
}

/// A colour channel from 0 to 1 as a byte. NaN is full, so that the material's colour shows.
pub(crate) fn channel_byte(share: f32) -> u8 {
    if share.is_nan() { u8::MAX } else { (share * 255.0 + 0.5) as u8 }
}

/// The line, counted from 1, that the byte at `offset` is on. LF, CR LF and CR all end a line.
pub(crate) fn line_at(text: &[u8], offset: usize) -> usize {
    let ends_line =
        |&index: &usize| text[index] == b'\n' || text[index] == b'\r' && text.get(index + 1) != Some(&b'\n');
    1 + (0..offset.min(text.len())).filter(ends_line).count()
}

/// The lines of a text with their numbers, counted from 1. LF, CR LF and CR all end a line.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// Where in `text` a slice of it starts.
pub(crate) fn offset_in(text: &str, slice: &str) -> usize {
    slice.as_ptr() as usize - text.as_ptr() as usize
}

/// `N` bytes at a place in a binary file.
#[inline]
pub(crate) fn bytes_at<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}
