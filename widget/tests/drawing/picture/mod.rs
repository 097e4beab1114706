//! What the rasterizer draws.

mod clouds;
mod detail;
mod light;
mod lines;
mod look;
mod materials;
#[cfg(feature = "pixels")]
mod pixels;
mod section;
mod surfaces;
mod transparency;
