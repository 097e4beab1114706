//! Shares work among rayon's threads, if the `threads` feature is on and the caller asks.

/// How many bands to cut a picture into.
pub(crate) fn band_count(parallel: bool) -> usize {
    #[cfg(feature = "threads")]
    if parallel && rayon::current_num_threads() > 1 {
        // More bands than threads even out a model that is wider at one end.
        return 3 * rayon::current_num_threads();
    }
    let _ = parallel;
    1
}

pub(crate) fn for_each<T: Send>(parallel: bool, items: impl Iterator<Item = T> + Send, work: impl Fn(T) + Send + Sync) {
    #[cfg(feature = "threads")]
    if parallel {
        // The calling thread works too, so a small frame need not wait for another to wake.
        let queue = std::sync::Mutex::new(items);
        let next = || queue.lock().ok()?.next();
        let drain = || std::iter::from_fn(next).for_each(&work);
        return rayon::in_place_scope(|scope| {
            (1..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| drain()));
            drain();
        });
    }
    let _ = parallel;
    items.for_each(work);
}
