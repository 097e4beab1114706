//! Adds to, replaces and reads the data of a series.

use glam::DVec4;

use super::{ChunkCache, Kind, Series};
use crate::basics::history::Chunk;
use crate::basics::mesh_error::MeshError;
use crate::numbers::{Number, collected};
use crate::plot::datum::{Datum, Extent};
use crate::plot::mesh_cache::MeshCache;

/// Its data.
impl Series {
    /// Adds one datum, and drops the oldest beyond the [history](Self::with_history).
    pub fn push(&mut self, datum: impl Into<Datum>) {
        self.extend([datum]);
    }

    /// Adds several. For points and lines, the work follows what is added, not what is there.
    pub fn extend(&mut self, data: impl IntoIterator<Item = impl Into<Datum>>) {
        let data = data.into_iter().map(Into::into).inspect(|datum| self.has_values |= datum.value.is_some());
        self.data.extend(data.map(Datum::stored));
        self.whole = MeshCache::default();
    }

    /// Replaces all data, and keeps the look. What was selected is gone; [`Self::set_heights`] keeps it.
    pub fn set_data(&mut self, data: impl IntoIterator<Item = impl Into<Datum>>) {
        self.clear();
        self.extend(data);
    }

    /// Replaces the z of each datum, as for a surface or bars that move.
    ///
    /// # Errors
    ///
    /// If there is not one height for each datum.
    pub fn set_heights(&mut self, heights: impl IntoIterator<Item = impl Number>) -> Result<(), MeshError> {
        self.set_each("heights", &collected(heights), |datum, z| datum.position[2] = z)
    }

    /// Gives each datum a value to be coloured by.
    ///
    /// # Errors
    ///
    /// If there is not one value for each datum.
    pub fn with_values(mut self, values: impl IntoIterator<Item = impl Number>) -> Result<Self, MeshError> {
        self.set_each("values", &collected(values), |datum, value| datum.value = Some(value)).map(|()| self)
    }

    fn set_each(&mut self, what: &'static str, numbers: &[f64], set: fn(&mut Datum, f64)) -> Result<(), MeshError> {
        MeshError::check_length(what, numbers.len(), self.len())?;
        let mut numbers = numbers.iter();
        let had_values = self.has_values;
        self.data.change_each(|stored| {
            let mut datum = unstored(*stored, had_values);
            numbers.next().inspect(|&&number| set(&mut datum, number));
            self.has_values |= datum.value.is_some();
            *stored = datum.stored();
        });
        self.whole = MeshCache::default();
        Ok(())
    }

    /// Removes all data.
    pub fn clear(&mut self) {
        self.data.clear();
        self.has_values = false;
        self.whole = MeshCache::default();
    }

    /// Keeps only this many of the latest data. At first it keeps all.
    #[must_use]
    pub fn with_history(mut self, history: usize) -> Self {
        self.data.set_limit(history);
        Self { whole: MeshCache::default(), ..self }
    }

    /// The most data that it keeps.
    #[must_use]
    pub fn history(&self) -> usize {
        self.data.limit()
    }

    /// How many data it holds, gaps included.
    #[must_use]
    pub fn len(&self) -> usize {
        self.data.len()
    }

    /// Whether it holds none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A datum, counted from the oldest that it holds.
    #[must_use]
    pub fn get(&self, index: usize) -> Option<Datum> {
        self.data.get(index).map(|&stored| unstored(stored, self.has_values))
    }

    pub(in crate::plot) fn extent(&self) -> Extent {
        self.data.chunks().map(|chunk| self.extent_of(&chunk)).fold(Extent::EMPTY, Extent::union)
    }

    /// A point that is a gap counts for nothing, but a hole in a grid still has its place.
    pub(in crate::plot) fn extent_of(&self, chunk: &Chunk<DVec4, ChunkCache>) -> Extent {
        let is_grid = matches!(self.kind, Kind::Surface { .. } | Kind::Bars);
        let data = chunk.before.into_iter().chain(chunk.items);
        *chunk.cache.extent.get_or_init(|| Extent::of(data.filter(|datum| is_grid || !datum.truncate().is_nan())))
    }
}

fn unstored(stored: DVec4, has_value: bool) -> Datum {
    Datum { position: stored.truncate().into(), value: has_value.then_some(stored.w) }
}
