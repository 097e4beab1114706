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

    pub fn for_each<T: Send>(self, items: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        #[cfg(feature = "threads")]
        if self.0 > 1 {
            let slots: Vec<_> = items.map(|item| std::sync::Mutex::new(Some(item))).collect();
            // Each thread starts at the same rows in every pass, which are then still in its cache.
            let drain = |thread: usize| {
                let (before, from) = slots.split_at(thread * slots.len() / self.0);
                from.iter().chain(before.iter().rev()).filter_map(|slot| slot.lock().ok()?.take()).for_each(&work);
            };
            // The calling thread works too. The others sleep between passes: on a busy machine,
            // spinning instead made frames up to eight times as slow.
            return rayon::in_place_scope(|scope| {
                (1..self.0).for_each(|thread| scope.spawn(move |_| drain(thread)));
                drain(0);
            });
        }
        items.for_each(work);
    }
}
