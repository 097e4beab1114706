//! One line of G-code as letters with numbers.

/// What follows these M codes is a message or a file's name, which may look like anything.
const M_CODES_WITH_TEXT: [u32; 7] = [23, 28, 32, 33, 36, 117, 118];

/// Whether an M code may share a line with a move: stops, the spindle, tools, coolant, outputs and subprograms.
/// The X, Y and Z after any other are its own parameters.
fn shares_its_line(code: u32) -> bool {
    matches!(code, 0..=14 | 30 | 60..=68 | 97..=99)
}

#[derive(Default)]
pub(super) struct Words<'a> {
    /// In tenths, so that G90.1 is 901.
    pub g_codes: Vec<u32>,
    pub m_codes: Vec<u32>,
    /// Whether a coordinate is a variable or an expression.
    pub has_expressions: bool,
    /// Whether `,C`, `,R` or `,A` asks the control to shape the corner at the end of the move.
    pub shapes_corner: bool,
    /// The rest of a line that starts with an O or its colon, or with a name such as `PRINT_START` or `GOTO`.
    pub statement: Option<&'a str>,
    /// What follows a `;` on a line that has nothing else.
    pub lone_comment: Option<&'a str>,
    /// A bit for each letter that is there, and its number.
    letters: u32,
    values: [f64; 26],
    has_values: bool,
}

impl<'a> Words<'a> {
    /// The number after an upper-case letter.
    #[inline]
    pub fn get(&self, letter: u8) -> Option<f64> {
        self.has_any(&[letter]).then(|| self.values[usize::from(letter - b'A')])
    }

    fn set(&mut self, letter: u8, number: f64) {
        self.letters |= 1 << (letter - b'A');
        self.values[usize::from(letter - b'A')] = number;
    }

    /// Whether the line has no word but its number.
    pub fn is_empty(&self) -> bool {
        !self.has_values && self.g_codes.is_empty() && self.m_codes.is_empty()
    }

    #[inline(always)]
    pub fn has_any(&self, letters: &[u8]) -> bool {
        self.letters & letters.iter().fold(0, |bits, letter| bits | 1 << (letter - b'A')) != 0
    }

    /// Whether its coordinates can be those of a move.
    pub fn may_move(&self) -> bool {
        !self.g_codes.is_empty() || self.m_codes.iter().copied().all(shares_its_line)
    }

    /// Blanks between words are optional, so `E` never starts an exponent.
    pub fn read(&mut self, line: &'a str) {
        self.g_codes.clear();
        self.m_codes.clear();
        self.letters = 0;
        self.has_values = false;
        self.has_expressions = false;
        self.shapes_corner = false;
        self.statement = None;
        self.lone_comment = line.trim_ascii_start().strip_prefix(';');
        let bytes = line.as_bytes();
        let mut at = 0;
        while let Some(letter) = bytes.get(at).map(u8::to_ascii_uppercase) {
            let next = match letter {
                b'(' => Some(span(bytes, at, |byte| byte != b')')),
                // A comment, a checksum, or the setting of a variable ends the line.
                b';' | b'*' | b'#' => None,
                b'A'..=b'Z' => self.read_word(line, at, letter),
                b',' if matches!(bytes.get(at + 1), Some(b'A' | b'C' | b'R')) => {
                    self.shapes_corner = true;
                    Some(at + 2)
                }
                b':' if at == 0 && is_program_number(&line[1..]) => {
                    self.statement = Some(line);
                    None
                }
                _ => Some(at + 1),
            };
            let Some(next) = next else { return };
            at = next;
        }
    }

    /// Returns where the next word may start, unless the rest of the line is no words.
    #[inline]
    fn read_word(&mut self, line: &'a str, at: usize, letter: u8) -> Option<usize> {
        let bytes = line.as_bytes();
        let is_first = self.is_empty();
        let start = span(bytes, at + 1, |byte| byte == b' ');
        let end = span(bytes, start, |byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+'));
        let number = line[start..end].parse::<f64>().ok().filter(|number| number.is_finite());
        let is_expression = number.is_none() && matches!(bytes.get(end), Some(b'#' | b'[' | b'{' | b'='));
        match (letter, number) {
            (b'O', _) if is_first => {
                self.statement = Some(&line[at..]);
                return None;
            }
            _ if is_expression => {
                self.has_expressions |= !b"FSTHD".contains(&letter);
                self.has_values = true;
                return Some(after_expression(bytes, end));
            }
            // Only G28 takes bare letters.
            (_, None) if self.g_codes.last() == Some(&280) => self.set(letter, 0.0),
            (_, None) if self.g_codes.is_empty() => {
                self.statement = is_first.then(|| &line[at..]);
                return None;
            }
            (_, None) => {}
            // A printer's M codes take G as a parameter.
            (b'G', Some(_)) if self.m_codes.iter().any(|&code| code >= 100) => {}
            (b'G', Some(number)) => self.g_codes.push((number * 10.0).round() as u32),
            (b'M', Some(number)) => {
                self.m_codes.push(number as u32);
                if is_first && M_CODES_WITH_TEXT.contains(&(number as u32)) {
                    return None;
                }
            }
            (_, Some(number)) => {
                self.set(letter, number);
                self.has_values |= letter != b'N';
            }
        }
        Some(end)
    }
}

/// With more words after it, such a number is only that of its line.
fn is_program_number(rest: &str) -> bool {
    rest.split('(').next().is_some_and(|number| number.trim().parse::<u32>().is_ok())
}

#[inline]
fn span(bytes: &[u8], from: usize, is_within: impl Fn(u8) -> bool) -> usize {
    from + bytes[from..].iter().take_while(|&&byte| is_within(byte)).count()
}

/// An expression lasts until a letter or a comment outside its brackets.
fn after_expression(bytes: &[u8], start: usize) -> usize {
    let mut depth = 0u32;
    let is_past = |byte: &u8| {
        match byte {
            b'[' | b'{' | b'<' => depth += 1,
            b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && (byte.is_ascii_alphabetic() || b";(".contains(byte))
    };
    bytes[start..].iter().position(is_past).map_or(bytes.len(), |length| start + length)
}
