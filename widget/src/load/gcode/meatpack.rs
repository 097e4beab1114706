//! MeatPack, which stores the commonest characters of G-code in four bits each.

const CHARACTERS: &[u8; 15] = b"0123456789. \nGX";
/// Two of these come before a command.
const SIGNAL: u8 = 0xff;
const START_PACKING: u8 = 251;
const STOP_PACKING: u8 = 250;
const RESET: u8 = 249;
/// Where blanks are left out, their code stands for `E`.
const OMIT_BLANKS: u8 = 247;
const KEEP_BLANKS: u8 = 246;

pub(super) fn unpack(mut packed: &[u8], text: &mut Vec<u8>) {
    let mut is_packing = false;
    let mut omits_blanks = false;
    while let Some(&byte) = packed.split_off_first() {
        if let (SIGNAL, &[SIGNAL, command, ..]) = (byte, packed) {
            match command {
                START_PACKING | STOP_PACKING | RESET => is_packing = command == START_PACKING,
                OMIT_BLANKS | KEEP_BLANKS => omits_blanks = command == OMIT_BLANKS,
                _ => {}
            }
            packed = &packed[2..];
        } else if is_packing {
            for code in [byte & 0xf, byte >> 4] {
                // The sixteenth code says that the character follows in full.
                let character = match CHARACTERS.get(usize::from(code)) {
                    Some(b' ') if omits_blanks => Some(&b'E'),
                    known => known.or_else(|| packed.split_off_first()),
                };
                text.extend(character);
                // What shares a byte with the end of a line, after it, is padding.
                if CHARACTERS.get(usize::from(code)) == Some(&b'\n') {
                    break;
                }
            }
        } else {
            text.push(byte);
        }
    }
}
