//! Shares work among rayon's threads, if the `threads` feature is on and the caller asks.

/// More bands than threads even out a model that is wider at one end.
const BANDS_PER_THREAD: usize = 3;

/// How many threads work on a frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Threads(usize);

impl Threads {
    pub fn new(parallel: bool) -> Self {
        match parallel {
            #[cfg(feature = "threads")]
            true => Self(rayon::current_num_threads()),
            _ => Self(1),
        }
    }

    /// How many bands to cut a picture into.
    pub fn band_count(self) -> usize {
        if self.0 > 1 { BANDS_PER_THREAD * self.0 } else { 1 }
    }

    pub fn for_each<T: Send>(self, items: impl Iterator<Item = T> + Send, work: impl Fn(T) + Send + Sync) {
        #[cfg(feature = "threads")]
        if self.0 > 1 {
            // The calling thread works too, so a small frame need not wait for another to wake.
            let queue = std::sync::Mutex::new(items);
            let next = || queue.lock().ok()?.next();
            let drain = || std::iter::from_fn(next).for_each(&work);
            return rayon::in_place_scope(|scope| {
                (1..self.0).for_each(|_| scope.spawn(|_| drain()));
                drain();
            });
        }
        items.for_each(work);
    }
}
