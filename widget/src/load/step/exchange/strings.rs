//! The escapes by which a STEP file writes quotes, backslashes and letters outside ASCII.

/// What is no escape stays as it is, such as the single backslashes of a Windows path.
pub(super) fn decode(written: &str) -> String {
    let mut text = String::new();
    let mut rest = written;
    while let Some(first) = rest.chars().next() {
        rest = escape(rest, &mut text).unwrap_or_else(|| {
            text.push(first);
            &rest[first.len_utf8()..]
        });
    }
    text
}

/// If `written` starts with an escape, adds its meaning to `text` and returns what follows it.
fn escape<'a>(written: &'a str, text: &mut String) -> Option<&'a str> {
    if written.starts_with("''") || written.starts_with(r"\\") {
        text.push_str(&written[..1]);
        return Some(&written[2..]);
    }
    let (directive, rest) = written.strip_prefix('\\')?.split_once('\\')?;
    match directive {
        "X" => {
            let (digits, rest) = rest.split_at_checked(2)?;
            text.push(u8::from_str_radix(digits, 16).ok()?.into());
            Some(rest)
        }
        // The upper half of ISO 8859-1.
        "S" => {
            let low = rest.bytes().next().filter(u8::is_ascii)?;
            text.push((low + 128).into());
            Some(&rest[1..])
        }
        "X2" | "X4" => {
            let (digits, rest) = rest.split_at(rest.find(|digit: char| !digit.is_ascii_hexdigit())?);
            let rest = rest.strip_prefix(r"\X0\")?;
            let width = if directive == "X2" { 4 } else { 8 };
            let code = |start: usize| u32::from_str_radix(digits.get(start..start + width)?, 16).ok();
            let codes: Vec<u32> = (0..digits.len()).step_by(width).map(code).collect::<Option<_>>()?;
            if directive == "X2" {
                text.push_str(&String::from_utf16_lossy(&codes.iter().map(|&code| code as u16).collect::<Vec<_>>()));
            } else {
                text.extend(codes.into_iter().filter_map(char::from_u32));
            }
            Some(rest)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn escapes_become_letters_and_a_windows_path_stays() {
        assert_eq!(
            decode(r"Geh\X\E4use ''a'' \S\D \X2\04110416D83DDE00\X0\ \X4\0001F600\X0\"),
            "Gehäuse 'a' Ä БЖ😀 😀"
        );
        assert_eq!(decode(r"C:\parts\X2\a.stp \\"), r"C:\parts\X2\a.stp \");
    }
}
