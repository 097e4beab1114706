//! The lights, the room that gloss mirrors, and the light that a surface sends on.

pub(crate) mod lights;
pub(crate) mod reflectance;
pub(crate) mod studio;
