//! The commands that print something and end.

pub mod bench;
pub mod check;
pub mod diff;
pub mod doctor;
pub mod info;
pub mod input;
mod kit;
pub mod manual;
pub mod output;
mod pairs;
mod picture;
pub mod render;
mod scene;
