//! Names among other names: finding one by typing, and shortening one so that it stays apart from the rest.

mod words;

mod distinct;
mod matching;

pub use self::distinct::distinct;
pub use self::matching::ranked;
