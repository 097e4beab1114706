//! Small values and containers that know nothing of 3D.

pub(crate) mod angle;
pub(crate) mod capacity;
pub(crate) mod choice;
pub(crate) mod font;
pub(crate) mod history;
pub(crate) mod locked;
pub(crate) mod mesh_error;
pub(crate) mod sort;
pub(crate) mod text;
