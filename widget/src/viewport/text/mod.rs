//! Text over the picture: its colours, and the cells that it takes.

pub(crate) mod ink;
pub(crate) mod layer;
