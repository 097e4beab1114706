//! Numbers, lines and headers, as exporters write them.

pub(crate) mod head;
pub(crate) mod numbers;
pub(crate) mod scalar;
