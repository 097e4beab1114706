//! The memory that a list holds.

/// What a list has taken, which may be more than it uses.
pub(crate) fn capacity_bytes<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
