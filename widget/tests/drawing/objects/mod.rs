//! What a scene holds.

mod dense;
mod labels;
mod logos;
mod marks;
mod parts;
mod scene;
