//! What is worked out from a mesh only once it is needed: detail levels and edge lists.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

/// A value that is built at most once, by whichever thread comes first.
pub(crate) struct OnDemand<T> {
    value: OnceLock<T>,
    pub status: BuildStatus,
}

impl<T> Default for OnDemand<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), status: BuildStatus::default() }
    }
}

impl<T> OnDemand<T> {
    /// The value, if it has been built. This never waits.
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    pub fn get_or_build(&self, build: impl FnOnce() -> T) -> &T {
        self.value.get_or_init(build)
    }
}

/// How a build in the background stands.
#[derive(Default)]
pub(crate) struct BuildStatus {
    misses: AtomicU32,
    claimed: AtomicBool,
    /// Why it did not end.
    pub failure: OnceLock<String>,
}

impl BuildStatus {
    /// Counts a frame that lacked the value, and returns how many did before it.
    pub fn count_miss(&self) -> u32 {
        self.misses.fetch_add(1, Ordering::Relaxed)
    }

    /// True for the first caller, who should then see that the value is built.
    pub fn claim(&self) -> bool {
        !self.claimed.swap(true, Ordering::Relaxed)
    }
}
