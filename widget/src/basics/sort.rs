//! Sorting by a number.
//!
//! The standard sort is compiled anew for each comparison that it is given, and is large. Keys of one type share one copy.

use glam::DVec3;

/// Sorts by rising keys, and keeps the order of equal ones.
pub(crate) fn by_key<T>(items: &mut [T], key: impl Fn(&T) -> u64) {
    items.sort_by_cached_key(key);
}

/// A key that rises with a number, as by `total_cmp`.
pub(crate) fn rising(value: impl Into<f64>) -> u64 {
    let value: f64 = value.into();
    if value.is_sign_negative() { !value.to_bits() } else { value.to_bits() | 1 << 63 }
}

/// A key that falls as a number rises.
pub(crate) fn falling(value: impl Into<f64>) -> u64 {
    !rising(value)
}

/// A key that rises with the first number, and then with the second.
pub(crate) fn pair(first: u32, second: u32) -> u64 {
    u64::from(first) << 32 | u64::from(second)
}

/// The same key for both orders, as for the ends of an edge.
pub(crate) fn unordered_pair(one: u32, other: u32) -> u64 {
    pair(one.min(other), one.max(other))
}

/// On each axis, the coordinate that has this rank among the points. They are left in some order.
pub(crate) fn ranked(points: &mut [DVec3], rank: usize) -> DVec3 {
    let mut found = DVec3::ZERO;
    for axis in 0..3 {
        let (_, point, _) = points.select_nth_unstable_by(rank, |a, b| a[axis].total_cmp(&b[axis]));
        found[axis] = point[axis];
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_follow_the_numbers_across_zero() {
        let numbers = [f64::NEG_INFINITY, -2.0, -1e-300, -0.0, 0.0, 1e-300, 3.0, f64::INFINITY];
        assert!(numbers.is_sorted_by(|a, b| rising(*a) < rising(*b) && falling(*a) > falling(*b)));
    }
}
