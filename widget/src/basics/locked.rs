//! What a widget changes while it is drawn through a shared reference.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A value behind a lock. It is a cache, or is replaced whole, so a panic under the lock spoils nothing.
#[derive(Debug, Default)]
pub(crate) struct Locked<T>(Mutex<T>);

impl<T> Locked<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set(&self, value: T) {
        *self.lock() = value;
    }
}

impl<T: Clone> Locked<T> {
    /// A copy, so that no lock is held while it is used.
    pub fn get(&self) -> T {
        self.lock().clone()
    }
}

impl<T: Clone> Clone for Locked<T> {
    fn clone(&self) -> Self {
        Self::new(self.get())
    }
}

impl<T: Clone + PartialEq> PartialEq for Locked<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}
