//! The ways in which an app changes the objects of a scene, by topic.

mod appearance;
mod glide;
mod labeling;
mod live;
pub(super) mod parts;
mod robot;
