//! One line of G-code as letters with numbers.

/// The M codes that may share a line with a move: spindle, tool change and coolant. What follows any
/// other is its own parameters, or a message.
pub(super) const SHARING_M_CODES: std::ops::RangeInclusive<f64> = 3.0..=9.0;

#[derive(Default)]
pub(super) struct Words {
    /// In tenths, so that G90.1 is 901.
    pub g_codes: Vec<u32>,
    pub has_expressions: bool,
    values: [Option<f64>; 26],
}

impl Words {
    /// The number after an upper-case letter.
    #[inline]
    pub fn get(&self, letter: u8) -> Option<f64> {
        self.values[usize::from(letter - b'A')]
    }

    /// Takes a line without its `;` comment. Blanks between words are optional, so `E` never starts an exponent.
    pub fn read(&mut self, line: &str) {
        self.g_codes.clear();
        (self.values, self.has_expressions) = ([None; 26], false);
        let (bytes, mut at) = (line.as_bytes(), 0);
        let span = |from: usize, is_within: fn(u8) -> bool| {
            from + bytes[from..].iter().take_while(|&&byte| is_within(byte)).count()
        };
        while let Some(letter) = bytes.get(at).map(u8::to_ascii_uppercase) {
            at += 1;
            match letter {
                b'(' => at = span(at, |byte| byte != b')'),
                // A checksum ends the line.
                b'*' => return,
                b'A'..=b'Z' => {
                    let start = span(at, |byte| byte == b' ');
                    at = span(start, |byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+'));
                    let Ok(number) = line[start..at].parse::<f64>() else {
                        self.has_expressions |= b"XYZ".contains(&letter) && matches!(bytes.get(at), Some(b'#' | b'['));
                        // The name of a macro, such as Klipper's PRINT_START. Only G28 takes bare letters.
                        match self.g_codes.last() {
                            None => return,
                            Some(280) => self.values[usize::from(letter - b'A')] = Some(0.0),
                            Some(_) => {}
                        }
                        continue;
                    };
                    match letter {
                        b'G' => self.g_codes.push((number * 10.0).round() as u32),
                        _ => self.values[usize::from(letter - b'A')] = Some(number).filter(|number| number.is_finite()),
                    }
                    if letter == b'M' && !SHARING_M_CODES.contains(&number) {
                        return;
                    }
                }
                _ => {}
            }
        }
    }
}
