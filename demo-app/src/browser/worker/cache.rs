//! The models that were shown last, up to a size in memory.

use std::collections::VecDeque;
use std::sync::Arc;

use super::loaded::Loaded;
use crate::files::catalog::Source;

pub struct Cache {
    /// The most recently used is first.
    models: VecDeque<Arc<Loaded>>,
    most_bytes: usize,
}

impl Cache {
    const MOST_MODELS: usize = 64;

    pub fn new(most_bytes: usize) -> Self {
        Self { models: VecDeque::new(), most_bytes }
    }

    /// Takes a model out, unless its files have changed since.
    pub fn take(&mut self, source: &Source) -> Option<Arc<Loaded>> {
        let place = self.models.iter().position(|loaded| loaded.source == *source)?;
        self.models.remove(place).filter(|loaded| loaded.stamp.again() == loaded.stamp)
    }

    /// One that is too large by itself is not kept, and costs the others nothing.
    pub fn put(&mut self, loaded: Arc<Loaded>) {
        if loaded.subject.model.memory_bytes() > self.most_bytes {
            return;
        }
        self.models.push_front(loaded);
        let mut total = 0;
        let fits = |loaded: &&Arc<Loaded>| {
            total += loaded.subject.model.memory_bytes();
            total <= self.most_bytes
        };
        self.models.truncate(self.models.iter().take(Self::MOST_MODELS).take_while(fits).count());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::browser::worker::loaded::read;

    fn sample(number: usize) -> Arc<Loaded> {
        Arc::new(read(&Source::Sample(number), &Default::default(), false, &|_| true).ok().unwrap())
    }

    fn bytes(loaded: &Arc<Loaded>) -> usize {
        loaded.subject.model.memory_bytes()
    }

    #[test]
    fn the_oldest_model_goes_when_memory_is_full() {
        let models = [sample(0), sample(1), sample(2)];
        let mut cache = Cache::new(models.iter().map(bytes).sum::<usize>() - 1);
        models.into_iter().for_each(|loaded| cache.put(loaded));
        assert_eq!([0, 1, 2].map(|number| cache.take(&Source::Sample(number)).is_some()), [false, true, true]);
    }

    #[test]
    fn an_oversized_model_leaves_the_others_in() {
        let mut models = [sample(0), sample(3)];
        models.sort_by_key(bytes);
        let mut cache = Cache::new(bytes(&models[0]));
        models.iter().for_each(|loaded| cache.put(Arc::clone(loaded)));
        assert_eq!(models.map(|loaded| cache.take(&loaded.source).is_some()), [true, false]);
    }
}
