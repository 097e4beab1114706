//! A bounded list that grows at one end, kept in chunks.
//!
//! Each chunk has a cache for what is built from it, such as a mesh. A push empties only the caches
//! of the chunks at the two ends, so the work that follows it does not grow with the list.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

/// Small enough to build again in a few microseconds, and large enough to be worth a draw.
const CHUNK: usize = 1024;

#[derive(Debug, Clone)]
pub(crate) struct History<T, Cache> {
    /// All but the last are full. The first still holds its items that were dropped.
    chunks: VecDeque<(Vec<T>, Cache)>,
    len: usize,
    limit: usize,
    dropped: u64,
    generation: u64,
}

/// The items of one chunk.
pub(crate) struct Chunk<'a, T, Cache> {
    /// The index of the first item.
    pub first: usize,
    pub items: &'a [T],
    /// The item before those, which a line comes from.
    pub before: Option<&'a T>,
    pub cache: &'a Cache,
}

impl<T, Cache: Default> History<T, Cache> {
    pub fn new(limit: usize) -> Self {
        static GENERATIONS: AtomicU64 = AtomicU64::new(0);
        let generation = GENERATIONS.fetch_add(1, Ordering::Relaxed);
        Self { chunks: VecDeque::new(), len: 0, limit, dropped: 0, generation }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// How many items have left at the front. With its index and the generation, this names an item for good.
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    /// Differs for each list that was started anew or cleared.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn set_limit(&mut self, limit: usize) {
        self.limit = limit;
        self.trim();
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.limit);
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        let mut items = items.into_iter();
        while let Some(first) = items.next() {
            let is_open = self.chunks.back().is_some_and(|(last, _)| last.len() < CHUNK);
            let (mut chunk, _) = is_open.then(|| self.chunks.pop_back()).flatten().unwrap_or_default();
            let before = chunk.len();
            chunk.reserve((items.size_hint().0.saturating_add(1)).min(CHUNK - before));
            chunk.push(first);
            chunk.extend(items.by_ref().take(CHUNK - before - 1));
            self.len += chunk.len() - before;
            self.chunks.push_back((chunk, Cache::default()));
            self.trim();
        }
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        let place = index.checked_add(self.start())?;
        self.chunks.get(place / CHUNK)?.0.get(place % CHUNK)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.chunks.iter().enumerate().flat_map(|(number, (items, _))| &items[self.start_in(number)..])
    }

    pub fn change_each(&mut self, mut change: impl FnMut(&mut T)) {
        for number in 0..self.chunks.len() {
            let start = self.start_in(number);
            let (items, cache) = &mut self.chunks[number];
            items[start..].iter_mut().for_each(&mut change);
            *cache = Cache::default();
        }
    }

    pub fn chunks(&self) -> impl Iterator<Item = Chunk<'_, T, Cache>> {
        self.chunks.iter().enumerate().map(|(number, (items, cache))| {
            let first = (number * CHUNK).saturating_sub(self.start());
            let items = &items[self.start_in(number)..];
            Chunk { first, items, before: first.checked_sub(1).and_then(|index| self.get(index)), cache }
        })
    }

    /// Where the first item is in its chunk.
    fn start(&self) -> usize {
        (self.dropped % CHUNK as u64) as usize
    }

    fn start_in(&self, chunk: usize) -> usize {
        if chunk == 0 { self.start() } else { 0 }
    }

    fn trim(&mut self) {
        let excess = self.len.saturating_sub(self.limit);
        if excess > 0 {
            self.chunks.drain(..(self.start() + excess) / CHUNK);
            self.len = self.limit;
            self.dropped += excess as u64;
            if let Some((_, cache)) = self.chunks.front_mut() {
                *cache = Cache::default();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::OnceCell;

    use super::*;

    #[test]
    fn it_holds_the_latest_items_and_its_caches_never_go_stale() {
        let mut random = fastrand::Rng::with_seed(1);
        for limit in [0, 1, 700, CHUNK, 3 * CHUNK + 5] {
            let mut history = History::<usize, OnceCell<Vec<usize>>>::new(limit);
            let mut count = 0;
            for _ in 0..60 {
                let added = [0, 1, random.usize(..300), random.usize(..5 * CHUNK)][random.usize(..4)];
                history.extend(count..count + added);
                count += added;
                let kept = count.saturating_sub(limit)..count;
                assert!(history.iter().copied().eq(kept.clone()) && history.get(kept.len()).is_none());
                for chunk in history.chunks() {
                    let joined = || chunk.before.into_iter().chain(chunk.items).copied().collect::<Vec<_>>();
                    assert_eq!(*chunk.cache.get_or_init(joined), joined());
                    assert_eq!(chunk.items.first(), history.get(chunk.first));
                }
            }
        }
    }

    #[test]
    fn a_push_empties_only_the_caches_at_the_ends() {
        let mut history = History::<usize, OnceCell<()>>::new(100_000);
        history.extend(0..100_000);
        history.chunks().for_each(|chunk| _ = chunk.cache.set(()));
        history.extend(0..10);
        assert_eq!(history.chunks().filter(|chunk| chunk.cache.get().is_none()).count(), 2);
    }
}
