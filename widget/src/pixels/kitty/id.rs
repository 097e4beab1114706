//! The number under which kitty keeps an image.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

/// A placeholder names its image by a colour and a mark. tmux rounds true colours for some terminals, so the colour is one
/// of the 256, and not of the first 16, which it writes in another way.
#[derive(Debug, Clone, Copy)]
pub(in crate::pixels) struct ImageId {
    pub color_index: u8,
    pub high_byte: u8,
}

const FIRST_COLOR: u32 = 16;
/// Konsole reads an id as a signed number.
const HIGH_BYTES: u32 = 128;

impl Default for ImageId {
    /// The next that is free. The first is random, since other programs share the terminal's ids.
    fn default() -> Self {
        static COUNTER: LazyLock<AtomicU32> = LazyLock::new(|| AtomicU32::new(RandomState::new().hash_one(0) as u32));
        let count = COUNTER.fetch_add(1, Ordering::Relaxed);
        let color_index = FIRST_COLOR + count / HIGH_BYTES % (256 - FIRST_COLOR);
        Self { color_index: color_index as u8, high_byte: (count % HIGH_BYTES) as u8 }
    }
}

impl ImageId {
    pub fn number(self) -> u32 {
        u32::from_be_bytes([self.high_byte, 0, 0, self.color_index])
    }
}
