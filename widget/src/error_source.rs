//! The error beneath one of ours, for `Error::source`.

use std::error::Error;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// It lets the error that holds it stay `Clone`, `Eq` and unwind safe, which `io::Error` is not.
#[derive(Debug, Clone, Default)]
pub(crate) struct ErrorSource(Option<Arc<AssertUnwindSafe<Box<dyn Error + Send + Sync>>>>);

impl ErrorSource {
    pub fn new(error: impl Error + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(AssertUnwindSafe(Box::new(error)))))
    }

    pub fn get(&self) -> Option<&(dyn Error + 'static)> {
        Some(&*self.0.as_ref()?.0)
    }
}

/// Errors are told apart by their messages, which hold those of their sources.
impl PartialEq for ErrorSource {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for ErrorSource {}
