//! What is worked out from a mesh only once it is needed: detail levels and edge lists.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// A value that is built at most once, by whichever thread comes first.
pub(crate) struct Derived<T> {
    value: OnceLock<T>,
    claimed: AtomicBool,
    /// Why a build in the background did not end.
    pub failure: OnceLock<String>,
}

impl<T> Default for Derived<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), claimed: AtomicBool::new(false), failure: OnceLock::new() }
    }
}

impl<T> Derived<T> {
    /// The value, if it has been built. This never waits.
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    pub fn get_or_build(&self, build: impl FnOnce() -> T) -> &T {
        self.value.get_or_init(build)
    }

    /// True for the first caller, who should then see that the value is built.
    pub fn claim(&self) -> bool {
        !self.claimed.swap(true, Ordering::Relaxed)
    }
}
