//! What a scene holds.

mod labels;
mod logos;
mod marks;
mod scene;
